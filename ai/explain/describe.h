/* Values and expressions in words. Each adds to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"

#include <bestiary/node.h>

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
void bt_describe_entity(BtText *out, const BtAgent *agent, uint32_t id);
void bt_describe_number(BtText *out, double number, int digits);

/* Enough that rounding cannot make two numbers look equal, or swap their order. */
int bt_digits_to_tell_apart(double a, double b);

/* As it would be written, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);

/* "hp (3) was not < 2", given the values of its two sides, and the words before its operator. */
void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb);

#endif
