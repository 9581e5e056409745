/* Reads each node's fields, by its type's declaration. */

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/check/lint.h"
#include "ai/core/registry.h"
#include "ai/core/tick.h"
#include "ai/load/loader.h"
#include "ai/load/node_fields.h"
#include "ai/load/scope.h"

typedef struct {
    const char *name;
    const char *note;
    BtExpr if_holds;
    BtExpr while_holds;
    BtExpr weight;
    uint32_t allow;
    bool off;
    const BtJson *structure; // stands for the fields that expand.c has already read
} CommonFields;

#define STRUCTURE(field, shape, text)                                                        \
    {                                                                                        \
        .name = (field), .kind = BT_PARAM_JSON, .offset = offsetof(CommonFields, structure), \
        .content = BT_CONTENT_NODE, .doc = (text), .schema = (shape)                         \
    }

static const BtParam common_params[] = {
    {.name = "type",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(CommonFields, structure),
     .content = BT_CONTENT_NODE_TYPE,
     .doc = "What kind of node this is."},
    BT_STRING(CommonFields, name, .content = BT_CONTENT_NEW_NODE_NAME,
              .doc = "The node's label in traces and explanations. When the file is reloaded, "
                     "names are used to match the old nodes to the new ones."),
    BT_STRING(CommonFields, note, .doc = "Free text for readers."),
    {.name = "if",
     .kind = BT_PARAM_EXPRESSION,
     .offset = offsetof(CommonFields, if_holds),
     .doc = "Tested only when the node starts. If it is false, the node fails."},
    {.name = "while",
     .kind = BT_PARAM_EXPRESSION,
     .offset = offsetof(CommonFields, while_holds),
     .doc =
         "Tested on every tick. If it is false, the node fails, and is halted if it was running."},
    BT_EXPRESSION(CommonFields, weight,
                  .doc = "The node's weight in a weighted_selector or utility_selector parent. The "
                         "default is 1. An unset result counts as 0."),
    BT_PARAM(CommonFields, allow, BT_PARAM_CHOICE_SET, .choices = bt_warning_names,
             .doc = "The warnings to suppress, for this node and those below it."),
    STRUCTURE("child", "{'allOf': [{'$ref': '#/definitions/node'}]}", "A decorator's one child."),
    STRUCTURE("children",
              "{'type': 'array', 'minItems': 1, 'items': {'$ref': '#/definitions/node'}}",
              "A composite's children."),
    STRUCTURE("services", "{'type': 'array', 'items': {'$ref': '#/definitions/node'}}",
              "Nodes that keep keys up to date. They run before this node's `if` and `while`, at "
              "most once a turn."),
    STRUCTURE("finally", "{'type': 'array', 'items': {'$ref': '#/definitions/node'}}",
              "Leaves that take no time, such as `clear`. They run once when this node succeeds, "
              "fails or is halted."),
    BT_FLAG(CommonFields, off, .doc = "Switches the node off, so that its parent skips it."),
    {0},
};

const BtParam *bt_common_fields(void)
{
    return common_params;
}

static BtScoped value_of(const BtNodeReader *reader, const BtParam *param)
{
    return bt_scoped_field(reader->loader, reader->node, param->name);
}

/* Returns the value of a field that all nodes accept, such as "weight". Returns no value if the
 * node's type has its own field of that name. */
static BtScoped value_unless_hidden(const BtNodeReader *reader, const BtParam *param)
{
    return bt_find_param(reader->type->params, param->name) ? (BtScoped){0}
                                                            : value_of(reader, param);
}

static void read_common_fields(BtNodeReader *reader, BtNode *node)
{
    CommonFields common = {0};
    BT_EACH_PARAM (param, common_params) {

        if (param->offset != offsetof(CommonFields, structure))
            bt_read_field(reader, param, value_unless_hidden(reader, param), &common);
    }
    node->if_holds = common.if_holds;
    node->while_holds = common.while_holds;
    node->weight = common.weight;
    BtNodeSource *source = &reader->loader->tree->sources[node->id];
    source->name = common.name && *common.name ? common.name : NULL;
    source->note = common.note;
    source->allowed = common.allow;
    source->is_off = common.off;
}

static void read_own_fields(BtNodeReader *reader, BtNode *node)
{
    BtLoader *loader = reader->loader;
    const BtNodeType *type = node->type;
    void *args = bt_arena_allocate(&loader->tree->arena, 1, type->args_size);
    node->args = args;
    const int errors = bt_diagnostics_errors(loader->diagnostics);
    BT_EACH_PARAM (param, type->params)
        bt_read_own_field(reader, param, args);
    node->formulas = bt_arena_adopt(&loader->tree->arena, reader->formulas.items);
    node->formula_count = reader->formulas.count;
    if (type->start) {
        node->tick = bt_tick_with_start;
        loader->tree->has_start_hooks = true;
    } else if (node->formula_count > 0) {
        node->tick = bt_tick_with_formulas;
    }
    if (type->rules && type->rules->compile)
        type->rules->compile(loader, node, args);
    node->spends_turn = type->spends_turn_if ? type->spends_turn_if(args) : type->spends_turn;

    const bool can_verify =
        reader->is_complete && bt_diagnostics_errors(loader->diagnostics) == errors;
    const char *problem = can_verify && type->verify ? type->verify(args) : NULL;
    if (problem)
        bt_error(loader->diagnostics, reader->node.json->at, "%s", problem);
}

static void read_fields_as_child(BtNodeReader *reader, BtNode *node)
{
    BtTree *tree = reader->loader->tree;
    const BtParam *params = bt_params_as_child(tree, node);
    if (!params)
        return;
    void *args =
        bt_arena_allocate(&tree->arena, 1, bt_parent_of(tree, node)->type->rules->child_args_size);
    node->args_as_child = args;
    BT_EACH_PARAM (param, params)
        bt_read_field(reader, param, value_unless_hidden(reader, param), args);
}

/* Reports a field that is meant for another type of parent. Returns whether there was one. */
static bool report_stray_field(const BtNodeReader *reader, const BtParam *const *known)
{
    const BtRegistry *registry = reader->loader->registry;
    for (int i = 0; i < registry->types.count; i++) {
        const BtNodeType *parent = registry->types.items[i];
        BT_EACH_PARAM (param, bt_child_fields(parent)) {
            const BtJson *field = bt_json_field(reader->node.json, param->name);
            if (!field || bt_find_param_among(known, param->name))
                continue;
            bt_error(reader->loader->diagnostics, field->name_at,
                     "\"%s\" belongs on a direct child of a %s", param->name, parent->name);
            return true;
        }
    }
    return false;
}

static void check_field_names(const BtNodeReader *reader, const BtNode *node)
{
    static const BtParam none[] = {{0}};
    const BtParam *own = node->type->params ? node->type->params : none;
    const BtParam *const known[] = {own, common_params,
                                    bt_params_as_child(reader->loader->tree, node), NULL};
    if (node->type != &bt_placeholder && !report_stray_field(reader, known))
        bt_fields_check(reader->node.json, known, node->type->name, reader->loader->diagnostics);
}

static void compile_node(BtLoader *loader, BtNode *node)
{
    BtTree *tree = loader->tree;
    BtNodeSource *source = &tree->sources[node->id];
    BtScoped written = loader->nodes.items[node->id];
    const bool is_written = written.json && written.json->type == BT_JSON_OBJECT;
    if (!is_written)
        written.json = NULL;
    source->where = (is_written ? written.json : tree->files.items[0]->root)->at;
    source->json = written.json;
    source->first_term = tree->terms.count;

    BtNodeReader reader = {loader, written, node->type, source->where, .is_complete = true};
    if (is_written) {
        check_field_names(&reader, node);
        read_common_fields(&reader, node);
        read_own_fields(&reader, node);
    }
    read_fields_as_child(&reader, node);
    source->end_term = tree->terms.count;
    source->fields = bt_arena_adopt(&tree->arena, reader.written.items);
    source->field_count = reader.written.count;
}

void bt_compile_nodes(BtLoader *loader)
{
    BtTree *tree = loader->tree;
    tree->sources = bt_arena_allocate(&tree->arena, tree->nodes.count, sizeof *tree->sources);
    // Compile children first, so that a parent's `compile` can see their names and fields.
    for (BtNodeId id = tree->nodes.count - 1; id >= 0 && !loader->gave_up; id--)
        compile_node(loader, &tree->nodes.items[id]);
}
