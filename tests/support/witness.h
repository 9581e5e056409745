/* Keeps its own books on one creature's tree, so that a trace is not its own witness. It tampers
 * with the tree, so it watches a twin of the game under test. */
#ifndef TESTS_SUPPORT_WITNESS_H
#define TESTS_SUPPORT_WITNESS_H

#include "game/session/game.h"

typedef enum {
    SEEN_CALL,   // of a node, which gave `status`
    SEEN_TERM,   // of an expression, which gave `value`
    SEEN_KEY,    // which held `value` as a node or a term came to it
    SEEN_ACTION, // of a leaf
} Seen;

typedef struct {
    Seen what;
    int32_t turn;
    BtNodeId node;
    int index; // of the term or the key
    BtStatus status;
    BtValue value;
} Entry;

/* It lasts until the next one starts. */
void witness_start(Game *twin, ActorId subject);

/* Whether it saw that. A node is not compared for a term, nor a value for a call or an action. */
bool witness_saw(Entry entry);

#endif
