/* Describes values and expressions. Each function appends to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"

#include <bestiary/node.h>

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
void bt_describe_entity(BtText *out, const BtAgent *agent, uint32_t id);
void bt_describe_number(BtText *out, double number, int digits);

/* How many digits are needed so that rounding neither makes two numbers equal nor swaps them. */
int bt_digits_to_tell_apart(double a, double b);

/* Writes the expression as source text, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);

/* Writes, for example, "hp (3) was not < 2", given both values and the words before the
 * operator. */
void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb);

#endif
