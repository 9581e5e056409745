/* Values, expressions and remarks in words. Each adds to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"
#include "ai/core/trace.h"

typedef enum {
    BT_STYLE_BRIEF, // for a column: "enemy is unset"
    BT_STYLE_FULL,  // for a sentence, with sources: "noise was (15,5), heard on turn 39"
} BtStyle;

// describe.c
void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
/* "noise was (15,5), heard on turn 39". */
void bt_describe_belief(BtText *out, const BtAgent *agent, BtKey key, const BtBelief *belief,
                        BtStyle style);
/* As it would be written, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);
/* The part of a traced condition that decided it, with the values that it had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

// outline.c
/* A node in a few words: its name, or else its type and main fields, as in: move_to noise. */
void bt_describe_node(BtText *out, const BtTree *tree, BtNodeId node);
void bt_describe_type_and_fields(BtText *out, const BtTree *tree, BtNodeId node);
/* As bt_describe_node, but to stand in a sentence. */
void bt_mention_node(BtText *out, const BtTree *tree, BtNodeId node);
/* The remark that a node left with its latest result. Gives false if it left none. */
bool bt_describe_remark(BtText *out, const BtAgent *agent, BtNodeId node, BtStyle style);
/* A few words on a node's latest visit, to stand beside it in an outline. May add nothing. */
void bt_describe_visit(BtText *out, const BtAgent *agent, BtNodeId node);

#endif
