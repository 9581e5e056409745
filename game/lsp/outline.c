/* Answers a request for a file's symbols: its keys and abilities, and the outline of its tree. */
#include "game/lsp/request.h"

#include <string.h>

/* The protocol's SymbolKind. */
typedef enum {
    SYMBOL_NAMESPACE = 3,
    SYMBOL_METHOD = 6,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
} SymbolKind;

/* Starts a symbol's JSON object, which the caller must close. A blank name becomes "?", since the
 * protocol forbids blank names. */
static void open_symbol(Request *request, const char *name, SymbolKind kind, Span whole,
                        Span selection)
{
    bt_put_open(&request->result, NULL, '{');
    bt_put_text(&request->result, "name", name[strspn(name, " \t\r\n")] ? name : "?");
    bt_put_number(&request->result, "kind", kind);
    put_range(request, "range", request->file, whole);
    put_range(request, "selectionRange", request->file, selection);
}

/* Writes a symbol for each tree node inside `parent`. `*next` is the index in the file's `slots` to
 * start from, and is advanced past them. */
static void put_nodes(Request *request, int *next, const BtJson *parent)
{
    const SourceFile *file = request->file;
    while (*next < file->slots.count &&
           span_contains(whole_span(parent), file->slots.items[*next].json->source)) {
        const Slot *slot = &file->slots.items[(*next)++];
        const BtJson *node = slot->json;
        if (slot->meaning.content != BT_CONTENT_NODE || node->type != BT_JSON_OBJECT)
            continue;
        const BtJson *label = bt_json_field(node, *bt_json_text(node, "name") ? "name" : "type");
        const bool is_leaf = slot->type && bt_type_is_leaf(slot->type);
        open_symbol(request, label && label->text ? label->text : "",
                    is_leaf ? SYMBOL_FUNCTION : SYMBOL_NAMESPACE, whole_span(node),
                    whole_span(label ? label : node));
        if (bt_json_field(node, "name") || bt_json_field(node, "file"))
            bt_put_text(&request->result, "detail",
                        bt_json_text(node, bt_json_field(node, "file") ? "file" : "type"));
        bt_put_open(&request->result, "children", '[');
        put_nodes(request, next, node);
        bt_put_close(&request->result, ']');
        bt_put_close(&request->result, '}');
    }
}

void answer_document_symbols(Request *request)
{
    bt_put_open(&request->result, NULL, '[');
    EACH_OCCURRENCE(occurrence, request->file)
    {
        if (!occurrence->is_definition || occurrence->content == BT_CONTENT_NODE_NAME)
            continue;
        const bool is_ability =
            occurrence->content == CONTENT_ABILITY || occurrence->content == CONTENT_OFFER;
        open_symbol(request, occurrence->name, is_ability ? SYMBOL_METHOD : SYMBOL_VARIABLE,
                    occurrence->span, occurrence->span);
        bt_put_close(&request->result, '}');
    }
    put_nodes(request, &(int){0}, request->file->root);
    bt_put_close(&request->result, ']');
}
