/* Answers a hover with text from the reference. The answer is plain text, since parts of it come
 * from the user's files. */
#include "game/content/vocabulary.h"
#include "game/lsp/request.h"
#include "game/sim/rules/effects.h"

#include <stdlib.h>
#include <string.h>

static void describe_field(BtText *text, const BtNodeType *type, const BtParam *param)
{
    const bool is_own = type && bt_find_param(type->params, param->name);
    const bool is_section = param->fields && param->kind == BT_PARAM_INTEGER;
    char *takes =
        is_section ? bt_duplicate_text("an object") : describe_param(is_own ? type : NULL, param);
    bt_text_format(text, "%s: %s", param->name, takes);
    if (param->required)
        bt_text_add(text, "; required");
    else if (param->fallback)
        bt_text_format(text, "; %s if left out", param->fallback);
    bt_text_format(text, "\n%s", param->doc ? param->doc : "");
    free(takes);
}

static void describe_type(BtText *text, const char *doc, const BtNodeType *type,
                          const BtParam *params)
{
    bt_text_add(text, doc ? doc : "");
    BT_EACH_PARAM (param, params) {
        bt_text_add(text, "\n\n");
        describe_field(text, type, param);
    }
}

static void add_source(BtText *text, const BtJson *json)
{
    bt_text_add_part(text, json->source, json->source_length);
}

static void describe_file(BtText *text, const SourceFile *file)
{
    const char *about = bt_json_text(file->root, "about");
    bt_text_add(text, *about ? about : bt_path_name(file->path));
    const BtJson *params = bt_json_field(file->root, "params");
    bt_text_add(text, params ? "\n\nParameters:" : "");
    BT_EACH_JSON (param, params) {
        bt_text_format(text, "\n%s: ", param->name ? param->name : "");
        if (param->type == BT_JSON_NULL)
            bt_text_add(text, "required");
        else
            add_source(text, param);
    }
}

/* Appends the source text of the field that defines a key, an ability or a parameter. */
static void describe_definition(BtText *text, Request *request, const Occurrence *occurrence)
{
    References definitions = visible_definitions(request, occurrence);
    const SourceFile *file = definitions.count > 0 ? definitions.items[0].file : NULL;
    const char *name = file ? definitions.items[0].occurrence->span.start : NULL;
    const Slot *object = file ? slot_at(file, name) : NULL;
    const BtJson *field = object ? field_named_at(object, name) : NULL;
    if (field) {
        bt_text_format(text, "Declared in %s:\n%s: ", bt_path_name(file->path), field->name);
        add_source(text, field);
    }
    free(definitions.items);
}

/* Appends the documentation of the percept called `name`, or else of the group with that name. */
static void describe_host_key(BtText *text, const BtVocabulary *vocabulary, const char *name)
{
    for (int i = 0; i < vocabulary->key_count; i++) {
        const BtHostKey *key = vocabulary->keys[i];
        if (strcmp(key->name, name) == 0)
            bt_text_format(text, "%s: %s, read-only\n%s", name, bt_kinds_name(key->holds),
                           key->doc ? key->doc : "");
    }
    for (int i = 0; i < vocabulary->group_count && text->length == 0; i++) {
        const BtGroup *group = vocabulary->groups[i];
        if (strcmp(group->name, name) == 0)
            bt_text_format(text, "%s: a group\n%s", name, group->doc ? group->doc : "");
    }
}

static const char *function_doc(const BtVocabulary *vocabulary, const char *name)
{
    for (int i = 0; i < vocabulary->function_count; i++) {
        if (bt_same_word(name, vocabulary->functions[i]->name))
            return vocabulary->functions[i]->doc;
    }
    for (int i = 0; bt_engine_function(i); i++) {
        if (bt_same_word(name, bt_engine_function(i)->name))
            return bt_engine_function(i)->doc;
    }
    return NULL;
}

static void describe_occurrence(BtText *text, Request *request, const Occurrence *occurrence)
{
    const BtRegistry *registry = request->workspace.host->registry;
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    const BtContent content = occurrence->content;
    const char *name = occurrence->name;
    const SourceFile *target = target_of(&request->workspace, request->file, occurrence);
    const BtNodeType *type =
        content == BT_CONTENT_NODE_TYPE ? bt_registry_find_node(registry, name) : NULL;

    if (type)
        describe_type(text, type->doc, type, type->params);
    else if (content == BT_CONTENT_FUNCTION)
        describe_type(text, function_doc(&vocabulary, name), NULL, NULL);
    else if (target && content != BT_CONTENT_PARAMETER)
        describe_file(text, target);
    else
        describe_definition(text, request, occurrence);

    if (content == BT_CONTENT_KEY && text->length == 0)
        describe_host_key(text, &vocabulary, name);
    for (int i = 0; content == CONTENT_EFFECT_TYPE && effect_type_at(i); i++) {
        if (bt_same_word(name, effect_type_at(i)->name))
            describe_type(text, effect_type_at(i)->doc, NULL, effect_type_at(i)->params);
    }
}

void answer_hover(Request *request)
{
    const Occurrence *occurrence = occurrence_at(request->file, request->cursor);
    const Slot *slot = slot_at(request->file, request->cursor);
    const BtJson *field = slot ? field_named_at(slot, request->cursor) : NULL;
    const BtParam *param = field ? bt_find_param_among(slot->fields, field->name) : NULL;
    BtText text = {0};
    Span span = {0};
    if (occurrence) {
        describe_occurrence(&text, request, occurrence);
        span = occurrence->span;
    } else if (param) {
        describe_field(&text, slot->type, param);
        span = word_span(field->name_source);
    }

    if (text.length > 0) {
        bt_put_open(&request->result, NULL, '{');
        bt_put_open(&request->result, "contents", '{');
        bt_put_text(&request->result, "kind", "plaintext");
        bt_put_text(&request->result, "value", bt_text_view(&text));
        bt_put_close(&request->result, '}');
        put_range(request, "range", request->file, span);
        bt_put_close(&request->result, '}');
    }
    bt_text_release(&text);
}
