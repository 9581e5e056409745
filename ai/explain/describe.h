/* Values, expressions and remarks in words. Each adds to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"
#include "ai/core/rules.h"

#include <bestiary/ai.h>

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
/* "noise was (15,5), heard on turn 39". */
void bt_describe_belief(BtText *out, const BtAgent *agent, BtKey key, const BtBelief *belief,
                        BtStyle style);
/* As it would be written, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);
/* "hp (3) was not < 2", given the values of its two sides, and the words before its operator. */
void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb);
/* The part of a traced condition that decided it, with the values that it had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

/* The node that chose what a key holds, if its sheet still says why; or NULL. Such a sheet's first
 * cell is the value that was written. */
const BtNode *bt_chooser_of(const BtAgent *agent, BtKey key, const BtBelief *belief);
/* The first term that has such a key, among those from which the value was worked out; or 0. */
BtExpr bt_chosen_key_in(const BtAgent *agent, BtExpr expression);

#endif
