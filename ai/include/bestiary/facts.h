/* An explanation as data: a fact that answers the question, with the facts that caused it below.
 *
 * Each fact is read from the agent's trace, with the turn on which it was true, and is put into
 * words last. If the agent has no trace, the answer says so. An answer owns all its data, and is
 * freed with bt_fact_destroy. */
#ifndef BESTIARY_FACTS_H
#define BESTIARY_FACTS_H

#include "node.h"
#include "trace.h"

BT_BEGIN_DECLS

typedef enum {
    BT_CAUSE_NOT_TICKED, // the agent has not been ticked under this tree
    BT_CAUSE_RAN,
    BT_CAUSE_FAILED, // the node was tried; a cooldown or a timeout may have stopped it
    BT_CAUSE_CONDITION_FALSE,
    BT_CAUSE_DEFERRED,
    BT_CAUSE_DETACHED,
    BT_CAUSE_OUTRANKED,
    BT_CAUSE_EARLIER_STEP_FAILED,
    BT_CAUSE_EARLIER_STEP_RUNNING,
    BT_CAUSE_ALREADY_FINISHED, // the node finished earlier in its parent's current run
    BT_CAUSE_NOT_DRAWN,
    BT_CAUSE_LOWER_WEIGHT,
    BT_CAUSE_ANOTHER_STATE,
    BT_CAUSE_NOT_PLANNED,
} BtCause;

typedef enum {
    BT_FACT_DECISION, // the tick chose `node`
    BT_FACT_RESULT,   // a visit to `node` ended with `event`
    BT_FACT_RULING,   // `node` was chosen or passed over, for `cause`; `other` may be its rival
    BT_FACT_TEST,     // `expression` gave `values[0]`; a comparison's operands follow in `values`
    BT_FACT_KEY,      // `key` held `belief` when `node`, if any, read it
    BT_FACT_WRITE,    // `node` put `belief` in `key`
    BT_FACT_REMARK,   // `node` called bt_remark; `values` holds `number`, and then any `about`
    BT_FACT_OTHER,    // a free-text fact about its `topic`
} BtFactKind;

/* How a fact relates to its parent fact. */
typedef enum {
    BT_FACT_DECIDES,
    BT_FACT_SUPPORTS,
    BT_FACT_MISSED, // a branch that would have won if it had not failed; the closest comes first
    BT_FACT_FOLLOWS,
    BT_FACT_DETAIL, // the fact is left out of one-line answers
} BtFactRole;

typedef struct BtFact {
    BtFactKind kind;
    BtFactRole role;
    int32_t turn;
    BtNodeId node, other;
    BtEvent event;
    BtCause cause;
    BtExpr expression; // also set for a key that decided a test
    BtKey key;
    BtBelief belief;
    BtValue values[3];
    const char *topic; // a string constant

    char *text;         // the fact without its causes: "noise was (15,5), heard on turn 39"
    char *brief;        // the same in fewer or plainer words, or NULL
    const char *joiner; // the words before its causes, such as ", as "; NULL omits the causes

    struct BtFact *causes; // the first cause; `next` links the rest
    struct BtFact *next;

    /* In an answer about a node: the fact that decided whether it ran, and the node at which that
     * was decided. */
    const struct BtFact *obstacle;
    BtNodeId culprit;

    struct BtFact *last_cause; // not for hosts
    struct BtWording *wording; // not for hosts

    BtValue index; // if `key` is a table: which entry, or unset for the whole table
} BtFact;

/* Why the latest tick did what it did. */
BtFact *bt_why(const BtAgent *agent);

/* Why `node` ran in the latest tick, or why it did not. `node` may be BT_NO_NODE. */
BtFact *bt_why_node(const BtAgent *agent, BtNodeId node);

/* What a key holds now, and where its value came from or how it was lost. This needs no trace. */
BtFact *bt_why_key(const BtAgent *agent, BtKey key);

/* Creates a host's own fact. It takes ownership of `text`, and will release it with bt_free. */
BtFact *bt_fact_create(const char *topic, int32_t turn, char *text);

/* Appends `cause` to the fact's causes, and returns `cause`. */
BtFact *bt_fact_add(BtFact *fact, BtFactRole role, BtFact *cause);

/* Frees the fact and all its causes. */
void bt_fact_destroy(BtFact *fact);

/* How much of an answer a sentence includes. */
typedef struct {
    bool is_brief;
    int depth;          // how many levels of causes to include
    int most;           // the most causes to list for one fact; the rest are only counted
    bool skips_names;   // omit the names of nodes between a failure and its reasons
    bool skips_origins; // omit how a key came to hold its value
} BtTelling;

/* Caller frees. The text has no capital or full stop. If `telling` is NULL, default limits keep the
 * sentence short enough to read. */
char *bt_fact_sentence(const BtFact *fact, const BtTelling *telling);

/* --- What would it take? */

typedef struct {
    void *context;

    /* Returns a new copy of the agent, and of everything that its leaves can change, as they were
     * just before the tick. The copy must last until the next call. The library never writes to the
     * copy's trace. */
    BtAgent (*copy)(void *context);

    /* Optional: prepares the agent returned by `copy` to act, and returns whether it should be
     * ticked. It may be called again for later turns. */
    bool (*begin_go)(BtAgent *copy);

    /* Optional: gives an unset key a value in all later copies. Returns a fact that says what was
     * assumed, or NULL if the key was left unset. */
    BtFact *(*supply)(void *context, BtKey key);

    /* Whether the host calls bt_tick_again when a run ends without having spent the turn. */
    bool ticks_again;
} BtRehearsal;

/* Ticks one copy of the agent after another, removing one more obstacle each time, until the node
 * is reached. The answer's causes are those obstacles, and then the node's result. The answer's
 * `cause` is BT_CAUSE_RAN if removing the obstacles is enough. */
BtFact *bt_what_would_it_take(const BtRehearsal *attempt, BtNodeId node);

BT_END_DECLS

#endif
