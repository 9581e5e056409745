/* Declaring a node type, and what a leaf may do while it is ticked.
 *
 * The loader, its errors, the explanations and the reference all read this one declaration. */
#ifndef BESTIARY_NODE_H
#define BESTIARY_NODE_H

#include "mind.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C++" {
#include <type_traits>
}
extern "C" {
#endif

/* A compiled expression. 0 means that there is no expression. */
typedef int BtExpr;

typedef enum {
    BT_PARAM_INTEGER,    // int32_t, from `min` to `max`
    BT_PARAM_REAL,       // double, from `min` to `max`
    BT_PARAM_FLAG,       // bool
    BT_PARAM_STRING,     // const char *, owned by the tree
    BT_PARAM_CHOICE,     // an enum: the index of one of `choices`
    BT_PARAM_KEY,        // BtKey; a key that is only read may be given as an expression
    BT_PARAM_EXPRESSION, // BtExpr
    BT_PARAM_CHOICE_SET, // uint32_t: a bit for each of `choices` that a list names
    BT_PARAM_GROUP,      // a struct described by `fields`, which has no keys or expressions
    BT_PARAM_JSON,       // not for hosts
} BtParamKind;

typedef enum {
    BT_KEY_READS,
    BT_KEY_WRITES,
    BT_KEY_CLEARS,
} BtKeyUse;

/* When a number field is evaluated, if a file gives it as an expression. The tick always gets a
 * plain number, rounded for an integer and clamped to the field's range. If the expression is
 * unset, the node fails without being called, and is halted if it was running. */
typedef enum {
    /* On each tick. But if the type has a hook that reads the arguments at load time (`verify`,
     * `spends_turn_if` or `outlook_of`), the field takes no expression. */
    BT_ASKED_AS_USUAL,
    /* On each tick, even if the type has such hooks. `verify` then runs on each tick too, and the
     * other two hooks see the field's `min` as its value. */
    BT_ASKED_EACH_TICK,
    BT_ASKED_AT_START,  // once per run; only for an integer whose `min` is 0 or more
    BT_ASKED_AT_LOAD,   // the field takes no expression
    BT_ASKED_ON_DEMAND, // not for hosts
} BtAsking;

/* Not for hosts: what a value in a file means, such as a key's name or a file's name. An editor
 * uses this to offer completions. */
typedef int BtContent;

/* One field of a node in the file, and where it goes in the node's arguments. A field that is
 * absent and has no fallback is zero. */
typedef struct BtParam {
    const char *name;
    BtParamKind kind;
    size_t offset;
    const char *doc;
    const char *fallback; // the default, as a user would write it, without quotes
    bool required;
    int32_t absent;             // the value of an omitted integer that has no fallback
    double min, max;            // a `max` of 0 stands for BT_LARGEST
    const char *const *choices; // ends with NULL
    BtKeyUse use;
    BtKinds holds; // what the key or expression must be able to hold; 0 for anything
    const struct BtParam *fields;
    const char *schema; // not for hosts: a BT_PARAM_JSON's schema, written with ' for quotes
    const char *copies; // for a key that is written: the expression field whose value it gets
    BtAsking asked;
    const char *takes; // not for hosts: what a BT_PARAM_JSON takes, in words
    BtContent content; // not for hosts: what the value is, or each value in a list or an object
    BtContent names;   // not for hosts: what an object's field names mean, if the author picks them
} BtParam;

/* The largest number in a field. A turn plus any field then fits in an int32_t. */
#define BT_LARGEST 1000000000

/* Not for hosts: these macros give a compile error if a member's type does not suit its kind. */
#ifdef __cplusplus
#define BT_MEMBER_IS(Args, field, Type) std::is_same<decltype(((Args *)0)->field), Type>::value
#elif defined(__GNUC__) // lets a host be written in C99
#define BT_MEMBER_IS(Args, field, Type) \
    (__extension__ _Generic(((Args *)0)->field, Type : 1, default : 0))
#else
#define BT_MEMBER_IS(Args, field, Type) _Generic(((Args *)0)->field, Type : 1, default : 0)
#endif
#define BT_KIND_SIZE(kind)                                                \
    ((kind) == BT_PARAM_FLAG || (kind) == BT_PARAM_GROUP ? 1              \
     : (kind) == BT_PARAM_STRING                         ? sizeof(char *) \
                                                         : sizeof(int32_t))
#define BT_MEMBER_HOLDS(Args, field, kind)                                                    \
    (sizeof(((Args *)0)->field) >= BT_KIND_SIZE(kind) && !BT_MEMBER_IS(Args, field, float) && \
     BT_MEMBER_IS(Args, field, double) == ((kind) == BT_PARAM_REAL))
#define BT_CHECKED_OFFSET(Args, field, kind) \
    (offsetof(Args, field) +                 \
     0 * sizeof(char[BT_MEMBER_HOLDS(Args, field, kind) ? 1 : -1 /* wrong type of member */]))

#define BT_PARAM(Args, field, param_kind, ...)                            \
    {                                                                     \
        .name = #field, .kind = (param_kind),                             \
        .offset = BT_CHECKED_OFFSET(Args, field, param_kind), __VA_ARGS__ \
    }
#define BT_INTEGER(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_INTEGER, __VA_ARGS__)
#define BT_REAL(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_REAL, __VA_ARGS__)
#define BT_FLAG(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_FLAG, __VA_ARGS__)
#define BT_STRING(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_STRING, __VA_ARGS__)
#define BT_CHOICE(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_CHOICE, __VA_ARGS__)
#define BT_KEY(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_KEY, __VA_ARGS__)
#define BT_EXPRESSION(Args, field, ...) BT_PARAM(Args, field, BT_PARAM_EXPRESSION, __VA_ARGS__)

/* Sets a type's `args_size` and `params` at once. */
#define BT_FIELDS(Args, ...) \
    .args_size = sizeof(Args), .params = ((const BtParam[]){__VA_ARGS__, {0}})

/* Describes one member of a node's state in a mind. The state is a struct of int32_t, each from 0
 * to BT_LARGEST, with a BtStateField for each member, in order. Saves store the members by name. */
typedef struct {
    const char *name;
    bool lasting;  // survives the end of a run; other members return to 0
    bool is_child; // holds a child's position, so a reload updates it if that child moves
} BtStateField;

typedef enum {
    BT_ACTION,    // may run for many ticks, and may spend the turn
    BT_CONDITION, // only tests something
    BT_EFFECT,    // an instant leaf: finishes at once, without spending the turn
    BT_DECORATOR, // this role and BT_COMPOSITE are only for the engine
    BT_COMPOSITE,
} BtRole;

/* The set of results that a node can have. The warnings about a tree are based on it. */
typedef unsigned BtOutlook;
enum {
    BT_MAY_FAIL = 1,
    BT_MAY_SUCCEED_FREE = 2, // it may succeed without spending the turn
    BT_MAY_SUCCEED_SPENDING = 4,
    BT_MAY_RUN = 8,
    BT_MAY_SPEND = 16,
    BT_MAY_SUCCEED = BT_MAY_SUCCEED_FREE | BT_MAY_SUCCEED_SPENDING,
    BT_MAY_ANYTHING = 31,
    /* An action that spends the turn whenever it does not fail. */
    BT_ONE_DEED = BT_MAY_FAIL | BT_MAY_SUCCEED_SPENDING | BT_MAY_SPEND,
    BT_LONG_DEED = BT_ONE_DEED | BT_MAY_RUN,
};

/* The set of things that a leaf usually does. The checker uses it to spot nodes that are probably
 * in the wrong order. */
typedef unsigned BtHabits;
enum {
    BT_SELDOM_FAILS = 1, // the leaf seldom fails once its target key is set
    BT_APPROACHES = 2,   // the leaf walks to the place in its target key, and succeeds there
    BT_NEEDS_REACH = 4,  // the agent must be within reach of the place in the leaf's target key
};

/* Given to a node while it is ticked. Leaves may read `agent` and `spender`. */
typedef struct {
    BtAgent agent;
    const struct BtNode *node; // not for hosts
    BtNodeId spender;          // the leaf that has spent the turn, or BT_NO_NODE
    struct BtFrame *frame;     // not for hosts
} BtTick;

typedef struct BtNodeType {
    const char *name;
    const char *doc;
    BtRole role;
    BtStatus (*tick)(BtTick *tick, const void *args);
    void (*halt)(BtTick *tick,
                 const void *args); // optional: called when a running leaf is interrupted
    bool spends_turn;               // true for an action that calls bt_spend_turn
    size_t args_size;
    const BtParam *params;     // ends with {0}
    const BtStateField *state; // ends with {0}
    /* Optional: what is wrong with this combination of fields, or NULL. */
    const char *(*verify)(const void *args);
    /* Optional: overrides `spends_turn` for one node. */
    bool (*spends_turn_if)(const void *args);
    BtOutlook outlook; // optional: narrows the results that its role allows
    /* Optional: overrides `outlook` for one node. */
    BtOutlook (*outlook_of)(const BtTree *tree, const void *args);
    /* Optional: the JSON fields of an example node, apart from its "type", with ` for quotes. */
    const char *example;
    const struct BtRules *rules; // not for hosts
    BtHabits habits;             // optional
    const char *signs[2];        // optional: its symbol in a drawing, in Unicode and in ASCII
    void *context; // optional: for the host, so that one function can serve many types
    /* Optional: called when the leaf has returned RUNNING for the first time in a run. The call
     * comes at the end of that tick. So it is after the `halt` of any node that the leaf
     * interrupted, and always before the leaf's own `halt`. */
    void (*start)(BtTick *tick, const void *args);
} BtNodeType;

/* The node being ticked, started or halted. */
BtNodeId bt_current_node(const BtTick *tick);
/* The `context` of the current node's type. */
void *bt_type_context(const BtTick *tick);
/* The current node's state, as its type's `state` describes it. */
void *bt_state(const BtTick *tick);
/* Whether the node being ticked returned RUNNING last time, and has not been halted since. */
bool bt_is_resuming(const BtTick *tick);
/* Says that this leaf has used the turn's one action. Its type must set `spends_turn`. */
void bt_spend_turn(BtTick *tick);
BtValue bt_read(const BtTick *tick, BtKey key);
/* The value becomes unset on turn `expires`, or never if that is 0. */
void bt_write(const BtTick *tick, BtKey key, BtValue value, int32_t expires);
BtValue bt_evaluate(const BtTick *tick, BtExpr expression);
/* A random number below `bound`, from the agent's own stream. */
int bt_draw(const BtTick *tick, int bound);

/* Copies `text` into the trace as a remark: the node's own words on what it did, for explanations.
 * When the remark is shown, {n} becomes `number`, and {s} becomes a plural ending. {n_turns} and
 * {turn_n} give `number` as a duration and as a time, in the host's unit. A field's name, as in
 * {target}, becomes that field of the node. With a question mark, as in {that?}, it becomes the
 * reason why the field's expression held or did not, or the value of the key that the field reads.
 * Other text stays as it is. */
void bt_remark(const BtTick *tick, const char *text, int32_t number);
/* Like bt_remark, but {about} becomes the value `about`, such as the creature that is in the way.
 * If the leaf did not fail, this remark is included in the reasons for what the leaf did. */
void bt_remark_about(const BtTick *tick, const char *text, int32_t number, BtValue about);

/* Leaves `reason` as a remark, and returns BT_FAILURE. */
BtStatus bt_fail(const BtTick *tick, const char *reason);

BT_END_DECLS

#endif
