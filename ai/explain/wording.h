/* Puts the facts of a finished answer into words. */
#ifndef BT_EXPLAIN_WORDING_H
#define BT_EXPLAIN_WORDING_H

#include "ai/explain/fact.h"

/* Sets the text of each fact, merges duplicate causes, and returns the answer. */
BtFact *bt_put_into_words(BtFact *answer, const BtAgent *agent);

/* Brings the trace up to date. Returns NULL if it can answer questions, or else an answer that says
 * why not. `when_blank` is the message for a trace with no tick; NULL accepts such a trace. */
BtFact *bt_excuse(const BtAgent *agent, const char *when_blank);

/* --- For words that are made in one piece. Each adds to `out`. */

/* The tests that decided a traced condition, with the values that they had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

/* Why a node's latest visit ended as it did. */
void bt_describe_reasons(BtText *out, const BtAgent *agent, const BtNode *node);

/* What a node said in its latest visit. Returns false if it said nothing. */
bool bt_describe_remark(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);

/* A `say` callback that gives a key's current value. */
void bt_say_key_now(BtText *out, const BtAgent *agent, const BtFact *fact);

/* --- key_words.c */
/* Writes, for example, "noise was (15,5), heard on turn 39". `is_dated` adds the fact's own
 * turn. */
void bt_say_key(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                bool is_dated);

/* Writes " (not asked again; hp is now 4)" for a condition that is not re-evaluated. */
void bt_say_latch(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style);

#endif
