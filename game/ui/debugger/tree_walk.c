#include "game/ui/debugger/node_look.h"

#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

int position_among_siblings(const BtTree *tree, BtNodeId node)
{
    int position = 0;
    for (BtNodeId sibling = bt_node_parent(tree, node) + 1; sibling < node;
         sibling = bt_node_end(tree, sibling))
        position++;
    return position;
}

BtNodeId child_at(const BtTree *tree, BtNodeId parent, int position)
{
    const BtNodeId end = bt_node_end(tree, parent);
    BtNodeId child = parent + 1;
    for (; position > 0 && child < end && bt_node_end(tree, child) < end; position--)
        child = bt_node_end(tree, child);
    return child < end ? child : parent;
}

BtNodeId counterpart_of(const BtTree *old, BtNodeId node, const BtTree *tree)
{
    if (node <= 0)
        return 0;
    const BtNodeId parent = counterpart_of(old, bt_node_parent(old, node), tree);
    const BtNodeId by_position = child_at(tree, parent, position_among_siblings(old, node));
    const char *name = bt_node_name(old, node);
    if (!name || strcmp(name, bt_node_label(tree, by_position)) == 0)
        return by_position;
    for (BtNodeId child = parent + 1; child < bt_node_end(tree, parent);
         child = bt_node_end(tree, child)) {
        if (strcmp(name, bt_node_label(tree, child)) == 0)
            return child;
    }
    return by_position;
}

static bool has_words(const BtTree *tree, BtNodeId node, const char *words, bool in_title)
{
    char *text = in_title ? bt_node_text(tree, node) : node_condition(tree, node);
    const bool has = bt_find_words(text, words) ||
                     (!in_title && bt_find_words(bt_node_type(tree, node)->name, words));
    free(text);
    return has;
}

BtNodeId find_node_by_words(const BtTree *tree, BtNodeId from, const char *words)
{
    const int count = bt_tree_node_count(tree);
    for (int tried = 0; tried < 2 * count; tried++) {
        const BtNodeId node = (from + 1 + tried) % count;
        if (has_words(tree, node, words, tried < count))
            return node;
    }
    return BT_NO_NODE;
}
