/* Reads each node's fields, by its type's declaration. */
#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/explain/lint.h"
#include "ai/load/loader.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    const char *note;
    BtExpr if_holds;
    BtExpr while_holds;
    BtExpr weight;
    uint32_t allow;
    const BtJson *structure; // expand.c has read these fields already
} CommonFields;

#define STRUCTURE(field, shape, text)                                                        \
    {                                                                                        \
        .name = (field), .kind = BT_PARAM_JSON, .offset = offsetof(CommonFields, structure), \
        .doc = (text), .schema = (shape)                                                     \
    }

static const BtParam common_params[] = {
    STRUCTURE("type", NULL, "What kind of node this is."),
    BT_STRING(CommonFields, name,
              .doc = "Its label in traces and explanations. A reload matches nodes by it."),
    BT_STRING(CommonFields, note, .doc = "Free text for readers."),
    {.name = "if",
     .kind = BT_PARAM_EXPRESSION,
     .offset = offsetof(CommonFields, if_holds),
     .doc = "Asked only when the node is not yet running. When false, the node fails."},
    {.name = "while",
     .kind = BT_PARAM_EXPRESSION,
     .offset = offsetof(CommonFields, while_holds),
     .doc = "Asked on every tick. When false, the node is halted if it was running, and fails."},
    BT_EXPRESSION(
        CommonFields, weight,
        .doc =
            "Read by a weighted_selector or utility_selector parent. 1 if left out; 0 if unset."),
    BT_PARAM(CommonFields, allow, BT_PARAM_CHOICE_SET, .choices = bt_warning_names,
             .doc = "The names of warnings that are meant, here and below."),
    STRUCTURE("child", "{'allOf': [{'$ref': '#/definitions/node'}]}", "A decorator's one child."),
    STRUCTURE("children",
              "{'type': 'array', 'minItems': 1, 'items': {'$ref': '#/definitions/node'}}",
              "A composite's children."),
    {0},
};

const BtParam *bt_common_fields(void)
{
    return common_params;
}

typedef struct {
    BtLoader *loader;
    BtScoped node;
    const char *owner;
    BT_LIST(BtWrittenField) written;
    bool is_complete;
} NodeReader;

static BtKey read_key(BtLoader *loader, const BtParam *param, const BtJson *name)
{
    if (name->type != BT_JSON_STRING) {
        bt_error(
            loader->diagnostics, name->at,
            "\"%s\" must be the name of a blackboard key, not %s; declare a key that holds this",
            param->name, bt_json_type_name(name->type));
        return BT_NO_KEY;
    }
    const BtKey key = bt_use_key(loader, name->text, name->at);
    const BtHostKey *host = loader->tree->keys.items[key].host;
    if (!host || param->use == BT_KEY_READS || (param->use == BT_KEY_CLEARS && host->forget))
        return key;
    bt_error(loader->diagnostics, name->at,
             "\"%s\" is read-only; copy it to a key that \"blackboard\" declares", name->text);
    return BT_NO_KEY;
}

static void read_field(NodeReader *reader, const BtParam *param, void *out)
{
    BtLoader *loader = reader->loader;
    BtScoped value = bt_scoped_field(loader, reader->node, param->name);
    if (value.json)
        *BT_PUSH(reader->written) = (BtWrittenField){param->name, value.json};
    else if (param->required && !value.is_unknown)
        bt_report_missing(reader->node.json, param, reader->owner, loader->diagnostics);
    if (!value.json && (param->required || value.is_unknown))
        reader->is_complete = false;

    if (param->kind != BT_PARAM_KEY && param->kind != BT_PARAM_EXPRESSION) {
        bt_field_read(param, value.json, out, loader->diagnostics);
        return;
    }
    const BtJson fallback = {
        .type = BT_JSON_STRING, .text = param->fallback, .at = reader->node.json->at};
    if (!value.json && !value.is_unknown && param->fallback)
        value = (BtScoped){.json = &fallback, .scope = reader->node.scope};
    int *place = (int *)((char *)out + param->offset);
    if (param->kind == BT_PARAM_EXPRESSION && (value.json || value.is_unknown))
        *place = bt_parse_expression(loader, value);
    else if (value.json && bt_loader_charge(loader, value.json))
        *place = read_key(loader, param, value.json);
}

static void read_common_fields(NodeReader *reader, BtNode *node)
{
    CommonFields common = {0};
    BT_EACH_PARAM (param, common_params) {
        if (param->offset != offsetof(CommonFields, structure))
            read_field(reader, param, &common);
    }
    node->if_holds = common.if_holds;
    node->while_holds = common.while_holds;
    node->weight = common.weight;
    BtNodeSource *source = &reader->loader->tree->sources[node->id];
    source->name = common.name && *common.name ? common.name : NULL;
    source->note = common.note;
    source->allowed = common.allow;
}

static void read_own_fields(NodeReader *reader, BtNode *node)
{
    BtLoader *loader = reader->loader;
    const BtNodeType *type = node->type;
    void *args = bt_arena_allocate(&loader->tree->arena, 1, type->args_size);
    node->args = args;
    const int errors = bt_diagnostics_errors(loader->diagnostics);
    BT_EACH_PARAM (param, type->params)
        read_field(reader, param, args);
    if (type->rules && type->rules->order == BT_ORDER_STATE)
        bt_compile_transitions(loader, node, args);
    node->spends_turn = type->spends_turn_if ? type->spends_turn_if(args) : type->spends_turn;

    const bool can_verify =
        reader->is_complete && bt_diagnostics_errors(loader->diagnostics) == errors;
    const char *problem = can_verify && type->verify ? type->verify(args) : NULL;
    if (problem)
        bt_error(loader->diagnostics, reader->node.json->at, "%s", problem);
}

static void compile_node(BtLoader *loader, BtNode *node)
{
    BtTree *tree = loader->tree;
    BtNodeSource *source = &tree->sources[node->id];
    const BtScoped written = loader->nodes.items[node->id];
    if (!written.json || written.json->type != BT_JSON_OBJECT) {
        source->where = tree->files.items[0]->root->at;
        return;
    }
    source->where = written.json->at;
    NodeReader reader = {loader, written, node->type->name, .is_complete = true};
    if (node->type != &bt_placeholder)
        bt_fields_check(written.json, node->type->params, common_params, reader.owner,
                        loader->diagnostics);
    read_common_fields(&reader, node);
    read_own_fields(&reader, node);
    source->fields = bt_arena_adopt(&tree->arena, reader.written.items);
    source->field_count = reader.written.count;
}

void bt_compile_nodes(BtLoader *loader)
{
    BtTree *tree = loader->tree;
    tree->sources = bt_arena_allocate(&tree->arena, tree->nodes.count, sizeof *tree->sources);
    // Children first, since a state machine needs its states' names.
    for (BtNodeId id = tree->nodes.count - 1; id >= 0 && !loader->gave_up; id--)
        compile_node(loader, &tree->nodes.items[id]);
}
