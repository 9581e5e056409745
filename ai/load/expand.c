/* Reads a tree's files, and lays out its nodes in pre-order with every subtree in place. */

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include <string.h>

static BtStatus always_fail(BtTick *tick, BT_UNUSED const void *args)
{
    return bt_fail(tick, "it stands for a parameter that was not given");
}

const BtNodeType bt_placeholder = {.name = "placeholder", .role = BT_ACTION, .tick = always_fail};

/* The position in the tree at which a node is added. */
typedef struct {
    BtNodeId parent;
    int depth;
    bool is_service, is_final;
} Slot;

static void expand_node(BtLoader *loader, BtScoped written, Slot slot);

/* Creates the scope for one use of `file`, and returns the file's root node. `use` is the subtree
 * node that includes the file, and is empty for the tree's own file. */
static BtScoped enter_file(BtLoader *loader, const BtDocument *file, BtScoped use)
{
    const BtJson *top = bt_inherit(loader, file);
    if (!top) {
        *BT_PUSH(loader->broken_paths) = file->path;
        return (BtScoped){.is_unknown = true};
    }
    BtScope *scope = bt_arena_allocate(&loader->scratch, 1, sizeof *scope);
    *scope = (BtScope){.file = file, .top = top, .params = bt_json_field(top, "params")};
    if (use.json) {
        scope->outer = use.scope;
        scope->depth = use.scope->depth + 1;
        scope->with = bt_scoped_field(loader, use, "with");
    }
    if (scope->with.json &&
        !bt_json_expect(scope->with.json, BT_JSON_OBJECT, "\"with\"", loader->diagnostics))
        scope->with = (BtScoped){.is_unknown = true};
    bt_check_parameters(loader, scope, use.json);
    *BT_PUSH(loader->scopes) = scope;
    if (use.json && !bt_json_field(top, "root")) {
        bt_error(loader->diagnostics, use.json->at, "%s has no \"root\", so it cannot be a subtree",
                 bt_path_name(file->path));
        return (BtScoped){.is_unknown = true};
    }
    return bt_scoped_field(loader, (BtScoped){.json = top, .scope = scope}, "root");
}

static bool is_cycle(BtLoader *loader, const BtScope *scope, const BtDocument *file,
                     BtPosition where)
{
    for (const BtScope *user = scope; user; user = user->outer) {
        if (user->file == file) {
            bt_error(loader->diagnostics, where, "a cycle of subtrees: %s would include itself",
                     file->path);
            return true;
        }
    }
    return false;
}

/* The root of the file that a subtree node names. */
static BtScoped included_root(BtLoader *loader, BtScoped use)
{
    const BtScoped name = bt_scoped_field(loader, use, "file");
    if (!name.json || !name.json->text)
        return (BtScoped){.is_unknown = true}; // compile.c reports the error
    const BtDocument *file = bt_open_named_file(loader, name.json);
    if (!file || is_cycle(loader, use.scope, file, name.json->at))
        return (BtScoped){.is_unknown = true};
    return enter_file(loader, file, use);
}

static const BtNodeType *type_of(BtLoader *loader, BtScoped node)
{
    if (!node.json || !bt_json_expect(node.json, BT_JSON_OBJECT, "a node", loader->diagnostics))
        return &bt_placeholder;
    const BtScoped name = bt_scoped_field(loader, node, "type");
    if (!name.json && !name.is_unknown)
        bt_error(loader->diagnostics, node.json->at,
                 "a node needs \"type\", such as \"type\": \"sequence\"");
    if (!name.json || !bt_json_expect(name.json, BT_JSON_STRING, "\"type\"", loader->diagnostics))
        return &bt_placeholder;
    const BtNodeType *type = bt_registry_find_node(loader->registry, name.json->text);
    if (type)
        return type;
    const BtSuggestion suggestion = bt_type_suggestion(loader->registry, name.json->text);
    bt_report_unknown(loader->diagnostics, name.json->at, "node type", &suggestion);
    return &bt_placeholder;
}

/* Reports a node whose `child` or `children` does not suit its type. */
static void check_family(BtLoader *loader, const BtNodeType *type, const BtJson *node)
{
    const BtJson *child = bt_json_field(node, "child");
    const BtJson *children = bt_json_field(node, "children");
    const bool takes_child = type->role == BT_DECORATOR && !type->rules->includes_file;
    BtDiagnostics *diagnostics = loader->diagnostics;
    if (type->role == BT_COMPOSITE && child)
        bt_error(diagnostics, child->name_at, "%s takes a list, \"children\", not one \"child\"",
                 type->name);
    else if (type->role == BT_COMPOSITE &&
             (!children || (children->type == BT_JSON_ARRAY && !children->first)))
        bt_error(diagnostics, (children ? children : node)->at,
                 "%s needs \"children\", with at least one node", type->name);
    else if (takes_child && children)
        bt_error(
            diagnostics, children->name_at,
            "%s takes one \"child\", not \"children\"; to run several, make that child a sequence",
            type->name);
    else if (takes_child && !child)
        bt_error(diagnostics, node->at, "%s needs a \"child\"", type->name);
    else if (type->role != BT_COMPOSITE && !takes_child && (child || children))
        bt_error(diagnostics, (child ? child : children)->name_at,
                 "%s has no child or children of its own; put them in a sequence with it",
                 type->name);
}

static void expand_list(BtLoader *loader, BtScoped list, const char *field, Slot slot)
{
    if (list.is_unknown)
        expand_node(loader, list, slot);
    if (!list.json || !bt_json_expect(list.json, BT_JSON_ARRAY, field, loader->diagnostics))
        return;
    BT_EACH_JSON (item, list.json)
        expand_node(loader, bt_resolve(loader, (BtScoped){.json = item, .scope = list.scope}),
                    slot);
}

static void expand_children(BtLoader *loader, BtScoped node, Slot slot)
{
    const BtScoped child = bt_scoped_field(loader, node, "child");
    const BtScoped children = bt_scoped_field(loader, node, "children");
    if (child.json || child.is_unknown)
        expand_node(loader, child, slot);
    if (children.json && children.scope != node.scope && children.json->type == BT_JSON_ARRAY &&
        !children.json->first)
        bt_error(loader->diagnostics, children.json->at,
                 "this list is used as \"children\", so it needs at least one node");
    expand_list(loader, children, "\"children\"", slot);
}

/* Expands the list in a node's "services" or "finally". */
static void expand_attached(BtLoader *loader, BtScoped node, const BtNodeType *type, Slot slot)
{
    const char *field = slot.is_final ? "finally" : "services";
    slot.is_service = true;
    if (!bt_find_param(type->params, field)) // a host's field with this name takes priority
        expand_list(loader, bt_scoped_field(loader, node, field),
                    slot.is_final ? "\"finally\"" : "\"services\"", slot);
}

static bool has_room(BtLoader *loader, BtScoped node, BtNodeId parent, int depth)
{
    if (loader->gave_up || (node.json && !bt_loader_charge(loader, node.json)))
        return false;
    if (depth <= BT_MAX_DEPTH && loader->tree->nodes.count < BT_MAX_NODES)
        return true;
    const BtPosition where = (node.json ? node.json : loader->nodes.items[parent].json)->at;
    if (depth > BT_MAX_DEPTH)
        bt_error(loader->diagnostics, where, "a tree may be at most %d nodes deep", BT_MAX_DEPTH);
    else
        bt_error(loader->diagnostics, where,
                 "a tree may have at most 20,000 nodes, with its subtrees expanded");
    loader->gave_up = true;
    return false;
}

/* Reports an error for an action in "services" or "finally". If the action comes from a subtree's
 * file, the error points at the service that includes it, since that file is not at fault. */
static void refuse_action(BtLoader *loader, const BtNodeType *type, BtPosition where,
                          BtNodeId service)
{
    const BtJson *head = loader->nodes.items[service].json;
    const bool is_included = head && head->at.path != where.path;
    bt_error(loader->diagnostics, is_included ? head->at : where,
             "%s%s%s is an action, and cannot be among \"%s\"; those must be conditions or "
             "instant leaves, such as set and pick",
             type->name, is_included ? " in " : "", is_included ? bt_path_name(where.path) : "",
             bt_node_at(loader->tree, service)->is_final ? "finally" : "services");
}

static void expand_node(BtLoader *loader, BtScoped written, Slot slot)
{
    if (!has_room(loader, written, slot.parent, slot.depth))
        return;
    BtTree *tree = loader->tree;
    const BtNodeId id = tree->nodes.count;
    const bool is_rootless = id == 0 && !bt_json_field(tree->top, "root");
    const BtNodeType *type = is_rootless ? &bt_no_root : type_of(loader, written);
    BtNodeId service = id > 0 ? bt_node_at(tree, slot.parent)->service : BT_NO_NODE;
    if (slot.is_service && service == BT_NO_NODE)
        service = id;
    *BT_PUSH(tree->nodes) = (BtNode){.id = id,
                                     .parent = slot.parent,
                                     .service = service,
                                     .is_service = slot.is_service,
                                     .is_final = slot.is_final,
                                     .type = type,
                                     .tick = type->tick};
    *BT_PUSH(loader->nodes) = written;

    if (written.json && type != &bt_placeholder) {
        check_family(loader, type, written.json);
        if (service != BT_NO_NODE && type->role == BT_ACTION)
            refuse_action(loader, type, written.json->at, service);
    }
    const Slot below = {id, .depth = slot.depth + 1};
    expand_attached(loader, written, type, below);
    tree->nodes.items[id].first_final = tree->nodes.count;
    expand_attached(loader, written, type, (Slot){id, below.depth, .is_final = true});
    tree->has_finally |= slot.is_final;
    tree->nodes.items[id].first_child = tree->nodes.count;
    if (type->rules && type->rules->includes_file)
        expand_node(loader, included_root(loader, written), below);
    else if (written.json)
        expand_children(loader, written, below);
    tree->nodes.items[id].end = tree->nodes.count;
}

void bt_expand(BtLoader *loader, const char *path)
{
    const BtDocument *file = bt_open_file(loader, path, NULL);
    const BtScoped root = file ? enter_file(loader, file, (BtScoped){0}) : (BtScoped){0};
    if (loader->scopes.count == 0)
        return;
    loader->tree->top = loader->scopes.items[0]->top;
    expand_node(loader, root, (Slot){BT_NO_NODE, .depth = 1});
}
