/* Building an answer. Its facts have no words until it is whole: see wording.h. */
#ifndef BT_EXPLAIN_FACT_H
#define BT_EXPLAIN_FACT_H

#include "ai/core/trace.h"

#include <bestiary/facts.h>

#define BT_EACH_CAUSE(cause, fact) for (BtFact *cause = (fact)->causes; cause; cause = cause->next)

/* How a fact is to be put, beyond what its kind says. */
typedef struct BtWording {
    /* Its blanks are {node} and {other}; {it} and {its}, for the node; {parent}, for the type of
     * that one's parent; {0}, {1} and {2}, for the values; and {turn}. */
    const char *phrase;
    void (*say)(BtText *out, const BtAgent *agent, const BtFact *fact); // in place of a phrase
    const char *preface;
    int32_t activation; // which of the turn's activations it is about, if there were several; or 0
    bool is_subject;    // its node is the one that was asked about, and so is "it"
    bool is_old;        // from before the latest tick
    bool is_latched;    // and still in force
    bool is_negated;    // a test under a `not`
    bool ran_out;       // a test that the tick had done too much to finish
} BtWording;

/* `node` may be NULL. It is added to the causes of `to`, as deciding, unless that is NULL. */
BtFact *bt_new_fact(BtFact *to, BtFactKind kind, const BtNode *node, int32_t turn);

/* The same, for something that the trace has noted. */
BtFact *bt_noted_fact(BtFact *to, BtFactKind kind, const BtAgent *agent, const BtNode *node,
                      BtMoment moment);

/* A ruling on `node`, in the latest tick. `other` may be NULL. */
BtFact *bt_add_ruling(BtFact *to, const BtAgent *agent, const BtNode *node, BtCause cause,
                      const BtNode *other, const char *phrase);

/* Moves all the causes of `from` to `to`, in that role. */
void bt_move_causes(BtFact *to, BtFactRole role, BtFact *from);

/* Frees a fact's causes. A BtFact of {0} can hold some for a while, and ends with this. */
void bt_drop_causes(BtFact *fact);

#endif
