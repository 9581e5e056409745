/* A stub host stores every answer that a real host could give one agent. A dry run fills it in from
 * its options, a recorder from the real host, and a playback from a recording. */
#ifndef BT_STUBS_HOST_H
#define BT_STUBS_HOST_H

#include "ai/core/tree.h"

#include <bestiary/stubs.h>

typedef struct {
    BtBelief belief;
    bool is_unknown; // the host changed the key during the tick, and the new value was not recorded
} BtStubPercept;

/* What the host stores for a key that the tree declares: the value of a shared `pack.` key, or a
 * table's entries. */
typedef struct {
    bool is_shared;
    BtBelief shared;
    BT_LIST(BtValue) indexes;
    BT_LIST(BtBelief) entries; // one for each index
} BtStubKey;

typedef struct {
    uint32_t id;
    char *name, *phrase; // either may be NULL
} BtEntityName;

typedef enum {
    BT_CALL_FUNCTION, // `subject` is the function's position in the registry
    BT_CALL_GROUP,    // `subject` is the group's position, and the members are the result
    BT_CALL_WALKABLE,
    BT_CALL_SHOWN, // a read of another entity's key or table, whose symbol is `subject`
    BT_CALL_KINDS,
} BtCallKind;

/* A question that a tick put to the host, and the answer. */
typedef struct {
    BtCallKind kind;
    uint64_t subject;
    BtValue arguments[BT_MAX_ARGUMENTS];
    BtValue result;
    int first_member, member_count; // the range of the result in the host's `members`
    bool takes_anything;            // the result applies to any arguments
} BtCall;

struct BtStubHost {
    const BtTree *tree;
    BtStubPercept *percepts; // in the order of the registry's keys
    BtStubKey *keys;         // by BtKey, for the tree's own keys
    int key_count;           // a copy, so that the host can be destroyed after the tree
    BtValue self;
    BT_LIST(BtEntityName) names; // in order of id
    BT_LIST(BtCall) calls;
    BT_LIST(BtValue) members;
    int next_call;     // where the search for a call starts, since most come in order
    BtStatus *results; // by node

    /* Optional: gives a leaf's result, instead of `results`. */
    BtStatus (*tick_leaf)(void *context, BtTick *tick);
    void *context;
    char *missing; // the first question that this host had no answer for, or NULL
};

/* The entity's entry in `names`, which is added if there is none. */
BtEntityName *bt_stub_name(BtStubHost *host, uint32_t id);
void bt_stub_forget_names(BtStubHost *host);
/* The first function copies the percepts and the keys. The second copies the calls, and adds the
 * names. `from` may be for another version of the tree. */
void bt_stub_host_copy(BtStubHost *to, const BtStubHost *from);
void bt_stub_host_copy_calls(BtStubHost *to, const BtStubHost *from);

/* Makes the BtCall for a function call, without its result. For one of the engine's functions,
 * `subject` is the number of functions in the registry. */
BtCall bt_function_call(const BtRegistry *registry, const BtFunction *function,
                        const BtValue *arguments, int count);

/* --- The stubs themselves */

BtStatus bt_stub_tick(BtTick *tick, const void *args);
BtBelief bt_stub_read(void *host, int id);
void bt_stub_forget(void *host, int id);
BtValue bt_stub_call(void *host, const BtFunction *function, const BtValue *arguments, int count);
const BtValue *bt_stub_members(void *host, int id, int *count);
/* Returns a stub for each hook that would call the host's code. */
BtHooks bt_stub_hooks(void);

#endif
