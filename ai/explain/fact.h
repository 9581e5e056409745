/* Builds the tree of facts that answers a question. wording.h adds their text afterwards. */
#ifndef BT_EXPLAIN_FACT_H
#define BT_EXPLAIN_FACT_H

#include "ai/core/trace.h"

#include <bestiary/facts.h>

#define BT_EACH_CAUSE(cause, fact) for (BtFact *cause = (fact)->causes; cause; cause = cause->next)

/* Details that decide how a fact is worded. */
typedef struct BtWording {
    /* A template for the fact's text. {node} and {other} name the fact's two nodes, {it} and {its}
     * are pronouns for {node}, and {parent} is the type of that node's parent. {0}, {1} and {2} are
     * the fact's values, and {when} is its turn. {since} reads value 0 as a turn: "since turn
     * 39". */
    const char *phrase;
    void (*say)(BtText *out, const BtAgent *agent,
                const BtFact *fact); // optional: writes the text instead of `phrase`
    const char *brief_phrase;        // optional: replaces `phrase` in the brief text
    const char *preface;
    /* If the agent had several chances to act in the turn, which one the fact is from; otherwise
     * 0. */
    int32_t activation;
    bool is_subject;    // the question is about this node, so it is called "it"
    bool is_old;        // the fact is from before the latest tick
    bool is_latched;    // the fact is from an earlier tick, but still applies
    bool is_negated;    // the fact is a test inside a `not`
    bool has_no_setter; // the fact is about a key that no node of the tree sets
    bool ran_out;       // the tick's work limit cut the test short
} BtWording;

/* Creates a fact and, unless `to` is NULL, adds it as a deciding cause of `to`. `node` may be
 * NULL. */
BtFact *bt_new_fact(BtFact *to, BtFactKind kind, const BtNode *node, int32_t turn);

/* Like bt_new_fact, but for something that the trace recorded at `moment`. */
BtFact *bt_noted_fact(BtFact *to, BtFactKind kind, const BtAgent *agent, const BtNode *node,
                      BtMoment moment);

/* Adds a parent's decision about `node` in the latest tick. `other` may be NULL. */
BtFact *bt_add_ruling(BtFact *to, const BtAgent *agent, const BtNode *node, BtCause cause,
                      const BtNode *other, const char *phrase);

/* Moves all the causes of `from` to `to`, and gives each of them `role`. */
void bt_move_causes(BtFact *to, BtFactRole role, BtFact *from);

/* Frees a fact's causes. Use it to clean up a zeroed BtFact that served as a temporary list. */
void bt_drop_causes(BtFact *fact);

#endif
