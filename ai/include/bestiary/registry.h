/* The vocabulary of a host's trees: node types, read-only keys and functions.
 *
 * The registry keeps the pointers that it is given, and must outlive its trees. While a tick runs,
 * do not load a tree, or call a function here that takes a non-const registry. */
#ifndef BESTIARY_REGISTRY_H
#define BESTIARY_REGISTRY_H

#include "node.h"

BT_BEGIN_DECLS

/* The values that a key or a function can have, so that a comparison that is always true or always
 * false gets a warning. Each part is optional. */
typedef struct {
    double least, most;       // the bounds, if the value is a number
    const char *const *texts; // ends with NULL
} BtRange;

/* A key that trees can read but not write, such as a percept. */
typedef struct {
    const char *name;
    const char *doc;
    const char *when_unset; // optional, for explanations: "it perceived no enemy"
    BtKinds holds;          // 0 for anything
    int id;                 // handed back to `read` and `forget`
    BtBelief (*read)(void *host, int id);
    void (*forget)(void *host, int id); // optional: lets `clear` work on this key
    const char *const *choices;         // optional: the only texts that it holds; ends with NULL
    BtRange range;
    const char *when_set; // optional, for short explanations: "it heard a noise at {value}"
} BtHostKey;

enum {
    BT_MAX_ARGUMENTS = 2, // a later release may raise it
};

/* A function for expressions. It must have no side effects. If an argument is unset, or is of a
 * kind that the function does not take, the function is not called and the result is unset. */
typedef struct BtFunction {
    const char *name;
    const char *doc;
    int min_arguments, max_arguments;
    BtKinds takes;              // 0 for anything
    BtKinds gives;              // 0 for anything
    const char *const *choices; // optional: the only texts that it takes; ends with NULL
    BtValue (*call)(void *host, const BtValue *arguments, int count);
    BtKinds takes_second;       // the kinds of the second argument; 0 for the same as the first
    const char *const *results; // optional: the only texts that it gives; ends with NULL
    BtRange range;
    /* Set this instead of `call` if one C function serves many BtFunctions, such as all the
     * functions of a script. */
    BtValue (*dispatch)(void *host, const struct BtFunction *function, const BtValue *arguments,
                        int count);
} BtFunction;

/* Things that `pick`, `count`, `sum` and `mean` go through, such as the enemies in view. */
typedef struct {
    const char *name;
    const char *doc;
    BtKinds holds; // 0 for anything
    int id;        // handed back to `members`
    /* Returns the members, and must have no side effects. The host owns the array, which must last
     * until the next call for this group. */
    const BtValue *(*members)(void *host, int id, int *count);
} BtGroup;

typedef struct {
    const char *name;   // "ear"
    const char *phrase; // "heard", as in "heard on turn 39"
    bool unsets;        // this source unsets a key, as "seen to die" does
    /* The keys from this source are always set, like a clock, so debug views list them last. */
    bool is_routine;
} BtSourceName;

typedef struct BtTableHooks BtTableHooks;

/* Optional callbacks for the host. */
typedef struct {
    /* Returns the storage for the key `pack.NAME`, which the agent shares with its group. `name` is
     * the symbol of the key's full name, including "pack.". If this hook is absent or returns NULL,
     * the agent does not share the key. */
    BtBelief *(*shared_key)(void *host, BtSymbol name, bool for_writing);
    /* A name for an entity in explanations, or NULL. It need only last until the next call. It may
     * be asked about an entity that has gone. */
    const char *(*entity_name)(void *host, uint32_t id);
    /* The ways in which the host's keys get their values, such as sight or hearing. They are
     * numbered from BT_SOURCE_HOST. The array ends with {0}. */
    const BtSourceName *sources;
    /* The agent as an entity or a place. A `pick` searches around it, and breaks ties by
     * distance. */
    BtValue (*self)(void *host);
    /* Lets a `pick` choose among `cells`. The place may lie off the map. */
    bool (*is_walkable)(void *host, BtPlace place);
    /* The value of `a.key`, where `a` is `entity`. It is unset unless that entity lets others read
     * the key ("shows" it), and the agent perceives the entity. */
    BtValue (*shown_key)(void *host, BtValue entity, const char *key);
    /* Lets files declare `tables`. See <bestiary/tools.h>. */
    const BtTableHooks *tables;
    /* Like `entity_name`, but for use in a sentence: "the wolf". */
    const char *(*entity_phrase)(void *host, uint32_t id);
    /* For a real-time host, whose `turn` is a clock. With "s" and 1000, explanations say "1.2 s
     * ago", and not "on turn 3800". */
    const char *time_unit;
    double turns_per_unit; // 0 counts as 1

} BtHooks;

/* Creates a registry that already has the engine's own node types. */
BtRegistry *bt_registry_create(void);
void bt_registry_destroy(BtRegistry *registry);

/* Each returns false, and adds nothing, if the host has already used the name, if the declaration
 * lacks a name or a function, or if hosts may not make such a declaration. If the host uses one of
 * the engine's own names, trees get the host's declaration instead of the engine's. */
bool bt_registry_add_node(BtRegistry *registry, const BtNodeType *type);
bool bt_registry_add_key(BtRegistry *registry, const BtHostKey *key);
bool bt_registry_add_function(BtRegistry *registry, const BtFunction *function);
bool bt_registry_add_group(BtRegistry *registry, const BtGroup *group);
/* Why the latest of those calls returned false, as a sentence; or NULL if it returned true. */
const char *bt_registry_refusal(const BtRegistry *registry);

void bt_registry_set_hooks(BtRegistry *registry, const BtHooks *hooks);

/* Each makes a value, and keeps a copy of its content for as long as the registry lives. */
BtValue bt_registry_text(BtRegistry *registry, const char *text);
BtValue bt_registry_route(BtRegistry *registry, const BtPlace *places, int count);
/* Returns "" for a symbol that the registry does not know. */
const char *bt_registry_text_of(const BtRegistry *registry, BtSymbol symbol);
/* Sets `count` to 0 for a symbol that the registry does not know. */
const BtPlace *bt_registry_route_of(const BtRegistry *registry, BtSymbol symbol, int *count);

BT_END_DECLS

#endif
