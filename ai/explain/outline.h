/* Describes nodes, for a tree's outline and for explanations. */
#ifndef BT_EXPLAIN_OUTLINE_H
#define BT_EXPLAIN_OUTLINE_H

#include "ai/core/tree.h"
#include "ai/explain/describe.h"

/* Writes the field's value as source text. */
void bt_describe_field(BtText *out, const BtTree *tree, BtField field);
/* A node in a few words: its name, or else its type and main fields, as in: move_to noise. */
void bt_describe_node(BtText *out, const BtTree *tree, BtNodeId node);
void bt_describe_type_and_fields(BtText *out, const BtTree *tree, BtNodeId node);
/* Like bt_describe_node, but for use inside a sentence. */
void bt_mention_node(BtText *out, const BtTree *tree, BtNodeId node);
#endif
