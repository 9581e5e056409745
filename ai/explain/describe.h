/* Puts values, expressions and nodes into words. Each function appends to `out`. */
#ifndef BT_EXPLAIN_DESCRIBE_H
#define BT_EXPLAIN_DESCRIBE_H

#include "ai/base/text.h"
#include "ai/core/tree.h"

#include <bestiary/facts.h>
#include <bestiary/node.h>

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value);
/* Like bt_describe_value, but writes an entity without its position: "the wolf". */
void bt_describe_briefly(BtText *out, const BtAgent *agent, BtValue value);
void bt_describe_entity(BtText *out, const BtAgent *agent, uint32_t id);
/* The name of the key that a fact is about, with any index: "opinion[wolf #3]". */
void bt_describe_key(BtText *out, const BtAgent *agent, const BtFact *fact);
void bt_describe_number(BtText *out, double number, int digits);

/* How many digits are needed so that rounding neither makes two numbers equal nor swaps them. */
int bt_digits_to_tell_apart(double a, double b);

/* Writes the expression as source text, with its parameters filled in. */
void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression);

/* Writes, for example, "hp (3) was not < 2". `sides` holds the two values, and `verb` holds the
 * words that go before the operator. */
void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb);

/* Writes, for example, "hp was 3 (less than 4)". `values` holds the comparison's result, and then
 * its two operands. */
void bt_describe_comparison_plainly(BtText *out, const BtAgent *agent, BtExpr comparison,
                                    const BtValue values[3]);

/* --- time_words.c: words for a time, relative to the agent's current turn. */

BtTimeText bt_when_text(const BtAgent *agent, int32_t turn);      // "on turn 39", or "1.2 s ago"
BtTimeText bt_since_text(const BtAgent *agent, int32_t turn);     // "since turn 39", or "for 1.2 s"
BtTimeText bt_expiry_text(const BtAgent *agent, int32_t expires); // "after turn 39", or "1.2 s ago"
/* Appends a space and bt_when_text. A comma goes first if two numbers would otherwise be
 * adjacent. */
void bt_add_when(BtText *out, const BtAgent *agent, int32_t turn);

/* --- Describes nodes, for a tree's outline and for explanations. */

/* Writes the field's value as source text. */
void bt_describe_field(BtText *out, const BtTree *tree, BtField field);
/* Writes the node's name, or else its type and main fields, as in: move_to noise. */
void bt_describe_node(BtText *out, const BtTree *tree, BtNodeId node);
void bt_describe_type_and_fields(BtText *out, const BtTree *tree, BtNodeId node);
/* Like bt_describe_node, but for use inside a sentence. */
void bt_mention_node(BtText *out, const BtTree *tree, BtNodeId node);

#endif
