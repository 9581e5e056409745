/* Values, expressions and remarks in words. Each adds to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"

#include <bestiary/ai.h>

typedef enum {
    BT_STYLE_BRIEF, // for a column: "enemy is unset"
    BT_STYLE_FULL,  // for a sentence, with sources: "noise was (15,5), heard on turn 39"
} BtStyle;

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
/* "noise was (15,5), heard on turn 39". */
void bt_describe_belief(BtText *out, const BtAgent *agent, BtKey key, const BtBelief *belief,
                        BtStyle style);
/* As it would be written, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);
/* The part of a traced condition that decided it, with the values that it had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

#endif
