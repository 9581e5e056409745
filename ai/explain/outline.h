/* Nodes in words: the pieces of a tree's outline. */
#ifndef BT_EXPLAIN_OUTLINE_H
#define BT_EXPLAIN_OUTLINE_H

#include "ai/core/tree.h"
#include "ai/explain/describe.h"

/* As it would be written. */
void bt_describe_field(BtText *out, const BtTree *tree, BtField field);
/* A node in a few words: its name, or else its type and main fields, as in: move_to noise. */
void bt_describe_node(BtText *out, const BtTree *tree, BtNodeId node);
void bt_describe_type_and_fields(BtText *out, const BtTree *tree, BtNodeId node);
/* As bt_describe_node, but to stand in a sentence. */
void bt_mention_node(BtText *out, const BtTree *tree, BtNodeId node);
#endif
