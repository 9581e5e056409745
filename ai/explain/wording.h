/* Puts the facts of a finished answer into words. */
#ifndef BT_EXPLAIN_WORDING_H
#define BT_EXPLAIN_WORDING_H

#include "ai/explain/fact.h"

/* Sets the text of each fact, merges duplicate causes, and returns the answer. */
BtFact *bt_put_into_words(BtFact *answer, const BtAgent *agent);

/* Brings the trace's reports up to date. Returns NULL if the trace can answer questions, or else an
 * answer that says why not. `when_blank` is the message for a trace with no tick, or NULL to accept
 * such a trace. */
BtFact *bt_excuse(const BtAgent *agent, const char *when_blank);

/* --- Functions that append their text directly to `out`, instead of returning facts. */

/* Writes the tests that decided a traced condition, with the values that they had. */
void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style);

/* Writes the reasons for the result of a node's latest visit. */
void bt_describe_reasons(BtText *out, const BtAgent *agent, const BtNode *node);

/* Writes the remark (see bt_remark) from a node's latest visit. Returns false if there was none. */
bool bt_describe_remark(BtText *out, const BtAgent *agent, const BtNode *node, BtStyle style);

/* A `say` callback that gives a key's current value. */
void bt_say_key_now(BtText *out, const BtAgent *agent, const BtFact *fact);
/* Like bt_say_key_now, for one entry of a table. It adds how the entry has faded. */
void bt_say_entry_now(BtText *out, const BtAgent *agent, const BtFact *fact);
void bt_say_table_now(BtText *out, const BtAgent *agent, const BtFact *fact);

/* --- key_words.c */
/* Describes a key that the host's senses set, with the key's `when_set` text: "it heard a noise on
 * turn 39". Returns false, and writes nothing, if no such text applies. */
bool bt_say_percept(BtText *out, const BtAgent *agent, const BtFact *fact);
/* Writes, for example, "noise was (15,5), heard on turn 39". `is_dated` adds the fact's own
 * turn. */
void bt_say_key(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style,
                bool is_dated);

/* Writes " (not asked again; hp is now 4)" for a condition that is not re-evaluated. */
void bt_say_latch(BtText *out, const BtAgent *agent, const BtFact *fact, BtStyle style);

#endif
