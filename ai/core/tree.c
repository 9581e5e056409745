#include "ai/core/tree.h"

#include "ai/base/json.h"

#include <assert.h>
#include <string.h>

void bt_tree_destroy(BtTree *tree)
{
    if (!tree)
        return;
    for (int i = 0; i < tree->files.count; i++)
        bt_document_destroy(tree->files.items[i]);
    bt_free(tree->files.items);
    bt_free(tree->requests.items);
    bt_free(tree->nodes.items);
    bt_free(tree->terms.items);
    bt_free(tree->keys.items);
    bt_free(tree->used_host_keys.items);
    bt_arena_release(&tree->arena);
    bt_free(tree);
}

int bt_tree_file_count(const BtTree *tree)
{
    return tree->files.count;
}

const char *bt_tree_file_path(const BtTree *tree, int file)
{
    return tree->files.items[file]->path;
}

const char *bt_tree_file_text(const BtTree *tree, int file)
{
    return tree->files.items[file]->text;
}

size_t bt_tree_size(const BtTree *tree)
{
    size_t size = (size_t)tree->nodes.capacity * (sizeof(BtNode) + sizeof(BtNodeSource)) +
                  (size_t)tree->terms.capacity * sizeof(BtTerm);
    for (int i = 0; i < tree->files.count; i++)
        size += bt_document_size(tree->files.items[i]);
    return size;
}

static BtStatus have_no_tree(BT_UNUSED BtTick *tick, BT_UNUSED const void *args)
{
    return BT_FAILURE;
}

const BtNodeType bt_no_root = {.name = "none", .role = BT_ACTION, .tick = have_no_tree};

int bt_tree_node_count(const BtTree *tree)
{
    return bt_is_empty(tree) ? 0 : tree->nodes.count;
}

BtNodeId bt_tree_find_node(const BtTree *tree, const char *label)
{
    for (BtNodeId node = 0; node < tree->nodes.count; node++) {
        if (strcmp(label, bt_node_label(tree, node)) == 0)
            return node;
    }
    return BT_NO_NODE;
}

BtNodeId bt_node_parent(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->parent;
}

BtNodeId bt_node_end(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->end;
}

const BtNodeType *bt_node_type(const BtTree *tree, BtNodeId node)
{
    return bt_node_at(tree, node)->type;
}

const char *bt_node_name(const BtTree *tree, BtNodeId node)
{
    return tree->sources[node].name;
}

const char *bt_node_label(const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return "";
    const char *name = bt_node_name(tree, node);
    return name ? name : bt_node_type(tree, node)->name;
}

BtPosition bt_node_position(const BtTree *tree, BtNodeId node)
{
    return tree->sources[node].where;
}

int bt_tree_key_count(const BtTree *tree)
{
    return tree->named_keys;
}

BtKey bt_tree_find_key(const BtTree *tree, const char *name)
{
    const BtSymbol symbol = bt_symbol(name);
    for (BtKey key = 1; key <= tree->named_keys; key++) {
        if (tree->keys.items[key].symbol == symbol)
            return key;
    }
    return BT_NO_KEY;
}

const char *bt_key_name(const BtTree *tree, BtKey key)
{
    return tree->keys.items[key].name;
}

int bt_child_count(const BtTree *tree, const BtNode *parent)
{
    int count = 0;
    BT_EACH_CHILD (child, tree, parent)
        count++;
    return count;
}

const BtNode *bt_nth_child(const BtTree *tree, const BtNode *parent, int position)
{
    BT_EACH_CHILD (child, tree, parent) {
        if (position-- == 0)
            return child;
    }
    return NULL;
}

int bt_child_position(const BtTree *tree, const BtNode *child)
{
    assert(bt_ruler_of(tree, child));
    int position = 0;
    for (BtNodeId at = bt_parent_of(tree, child)->first_child; at < child->id;
         at = bt_node_end(tree, at))
        position++;
    return position;
}

const BtNode *bt_next_sibling(const BtTree *tree, const BtNode *child)
{
    BT_EACH_FROM (sibling, tree, child->end, bt_parent_of(tree, child)->end) {
        if (!sibling->is_off)
            return sibling;
    }
    return NULL;
}

static bool inverts(const BtNode *node)
{
    const BtRules *rules = node->type->rules;
    return rules && rules->becomes[BT_SUCCESS] == BT_FAILURE &&
           rules->becomes[BT_FAILURE] == BT_SUCCESS;
}

const BtNode *bt_under_inverts(const BtNode *node)
{
    while (inverts(node))
        node = bt_first_child(node);
    return node;
}

bool bt_is_guard(const BtNode *node)
{
    return bt_under_inverts(node)->type->role == BT_CONDITION;
}

const BtJson *bt_node_field(const BtTree *tree, BtNodeId node, const char *name)
{
    const BtNodeSource *source = &tree->sources[node];
    for (int i = 0; i < source->field_count; i++) {
        if (strcmp(source->fields[i].name, name) == 0)
            return source->fields[i].value;
    }
    return NULL;
}

BtExpr bt_copied_expression(const BtNode *node, const BtParam *key_param)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (key_param->copies && strcmp(param->name, key_param->copies) == 0)
            return bt_argument(node, param);
    }
    return 0;
}

bool bt_type_includes_file(const BtNodeType *type)
{
    return type->rules && type->rules->includes_file;
}

const char *bt_branch_label(const BtTree *tree, BtNodeId node)
{
    if (node == BT_NO_NODE)
        return "nothing";
    const char *label = bt_node_label(tree, node);
    for (; node > 0; node = bt_node_parent(tree, node)) {
        if (bt_node_name(tree, node))
            label = bt_node_name(tree, node);
    }
    return label;
}

const BtRegistry *bt_tree_registry(const BtTree *tree)
{
    return tree->registry;
}

uint64_t bt_tree_fingerprint(const BtTree *tree)
{
    return tree->fingerprint;
}
