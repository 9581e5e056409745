/* A mind is all that one agent owns: node state, blackboard values and a random stream.
 *
 * It is plain bytes without pointers. Keep it wherever you like, aligned as for a double, and copy
 * it to take a snapshot. */
#ifndef BESTIARY_MIND_H
#define BESTIARY_MIND_H

#include "tree.h"
#include "value.h"

#include <stddef.h>

BT_BEGIN_DECLS

typedef struct BtMind BtMind;
typedef struct BtTrace BtTrace;

typedef enum {
    BT_FAILURE,
    BT_SUCCESS,
    BT_RUNNING,
} BtStatus;

/* One agent at one moment. Fill it in for each call. */
typedef struct {
    const BtTree *tree;
    BtMind *mind;
    void *host;     // handed to the host's leaves, keys and functions
    BtTrace *trace; // optional; must be made for the same tree
    int32_t turn;   // from 0 to BT_LARGEST
} BtAgent;

typedef struct {
    BtStatus status;
    BtNodeId spender; // the leaf that spent the turn, or BT_NO_NODE
    /* How many expression terms and plans were evaluated. Above BT_MAX_WORK, the tick's limit,
     * nodes may have failed because of that limit. */
    int64_t work;
} BtResult;

/* The size is a multiple of 8, so that minds can be stored one after another. */
size_t bt_mind_size(const BtTree *tree);
/* Resets the agent's mind. Its initial values are dated with the agent's turn. */
void bt_mind_reset(const BtAgent *agent, uint64_t seed);

/* Creates a mind on the heap, as it is on turn 0. Release it with bt_free. */
BtMind *bt_mind_create(const BtTree *tree, uint64_t seed);

/* Allocates nothing. Threads may tick at once on one tree, each with its own mind and trace. */
BtResult bt_tick(const BtAgent *agent);
/* Ticks again in the same turn, and adds to the same trace. Use it when a tick did not act. */
BtResult bt_tick_again(const BtAgent *agent);
/* Runs only the root's services, for a turn in which the agent is not ticked. A tick runs them
 * itself, and they never run twice in one turn. Returns false if their work exceeded
 * BT_MAX_WORK. */
bool bt_serve(const BtAgent *agent);
/* Halts whatever is running. */
void bt_halt(const BtAgent *agent);

bool bt_is_running(const BtAgent *agent, BtNodeId node);
bool bt_is_detached(const BtAgent *agent, BtNodeId node);

/* Reads any key, as the tree would read it now. The value is unset for BT_NO_KEY. */
BtBelief bt_board_get(const BtAgent *agent, BtKey key);
/* Writes a key from outside the tree. Returns false for BT_NO_KEY, for a table, and for a host key,
 * which is read-only. */
bool bt_board_set(const BtAgent *agent, BtKey key, BtValue value);

/* A plan for moving minds from one version of a tree to the next. Both trees must outlive it. */
typedef struct BtReload BtReload;

BtReload *bt_reload_create(const BtTree *from, const BtTree *to);
void bt_reload_destroy(BtReload *reload);

/* Fills the mind of `to` from the mind of `from`; the two must not overlap. The blackboard carries
 * over, and so does node state that outlasts a run, such as a cooldown. A running node continues if
 * its part of the tree kept its shape. Otherwise it is halted in `from`. If both agents have
 * traces, the history is copied too. */
void bt_reload_apply(const BtReload *reload, const BtAgent *from, const BtAgent *to);

/* The mind as JSON with named fields, which every later release can load. Caller frees. */
char *bt_mind_save(const BtAgent *agent);
/* Loads a saved mind. The tree's nodes must have the same types, names and positions as when the
 * mind was saved. If there is an error, this reports it, changes nothing and returns false. */
bool bt_mind_load(BtRegistry *registry, const BtAgent *agent, const char *text,
                  BtDiagnostics *diagnostics);

/* Minds that will behave alike have the same hash, on any machine. */
uint64_t bt_mind_hash(const BtAgent *agent);

BT_END_DECLS

#endif
