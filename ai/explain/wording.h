/* Puts facts into words, once an answer is whole. */
#ifndef BT_EXPLAIN_WORDING_H
#define BT_EXPLAIN_WORDING_H

#include "ai/explain/fact.h"

/* Returns each of its facts a text, and gives it back. Causes that say the same are told once. */
BtFact *bt_put_into_words(BtFact *answer, const BtAgent *agent);

/* Digests the trace. Returns NULL if there is an answer to be had from it, or else one that says
 * why not. `when_blank` is what to say if it has seen no tick, or NULL if that does not matter. */
BtFact *bt_excuse(const BtAgent *agent, const char *when_blank);

/* --- For words that are made in one piece. Each adds to `out`. */

/* The tests that decided a traced condition, with the values that they had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

/* Why a node's latest visit ended as it did. */
void bt_describe_reasons(BtText *out, const BtAgent *agent, const BtNode *node);

/* What a node said in its latest visit. Returns false if it said nothing. */
bool bt_describe_remark(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);

/* A `say` for what a key holds now. */
void bt_say_key_now(BtText *out, const BtAgent *agent, const BtFact *fact);

/* --- key_words.c */
/* "noise was (15,5), heard on turn 39". With `is_dated`, it says on which turn that was so. */
void bt_say_key(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                bool is_dated);

/* For a fact that is not asked again: " (not asked again; hp is now 4)". */
void bt_say_latch(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style);

#endif
