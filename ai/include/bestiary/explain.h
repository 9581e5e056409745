/* Explanations in plain words. Each function gives an answer from facts.h as one sentence.
 *
 * Each function returns a new string for the caller to free. The string has no capital or full
 * stop, so it fits inside a sentence. It may quote a file's text, including control codes. */
#ifndef BESTIARY_EXPLAIN_H
#define BESTIARY_EXPLAIN_H

#include "facts.h"

BT_BEGIN_DECLS

typedef struct {
    BtCause cause;
    BtNodeId culprit; // the node that decided the outcome
} BtVerdict;

/* Why the latest tick chose what it did, as in: it chose "investigate" because noise was (15,5),
 * heard on turn 39; not "fight", as it perceived no enemy */
char *bt_explain_tick(const BtAgent *agent);
/* Why `node` ran in the latest tick, or why it did not. `node` may be BT_NO_NODE, and `verdict` may
 * be NULL. */
char *bt_explain_node(const BtAgent *agent, BtNodeId node, BtVerdict *verdict);
/* What a key holds now, and where the value came from. This needs no trace. */
char *bt_explain_key(const BtAgent *agent, BtKey key);

BT_END_DECLS

#endif
