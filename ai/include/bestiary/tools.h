/* The parts of the library that were made for Bestiary's own debugger, editor and checker.
 *
 * A host may use them too, but unlike <bestiary/ai.h>, this header may change in any release. A
 * function that returns `char *` returns a new string, for the caller to free. */
#ifndef BESTIARY_TOOLS_H
#define BESTIARY_TOOLS_H

#include "ai.h"

BT_BEGIN_DECLS

/* --- The vocabulary */

/* A view of a registry. Adding anything to the registry invalidates it. */
typedef struct {
    const BtNodeType *const *nodes;
    const BtHostKey *const *keys;
    const BtFunction *const *functions;
    int node_count, key_count, function_count;
    const BtGroup *const *groups;
    int group_count;
} BtVocabulary;

BtVocabulary bt_registry_vocabulary(const BtRegistry *registry);
/* Each lookup returns NULL if there is no match. The engine's functions are numbered from 0. */
const BtFunction *bt_engine_function(int index);
const BtNodeType *bt_registry_find_node(const BtRegistry *registry, const char *name);
const BtSourceName *bt_registry_source(const BtRegistry *registry, int source);

/* The names that bt_vocabulary_to_json uses. Each list ends with NULL. */
extern const char *const bt_role_names[],
    *const bt_param_kind_names[], *const bt_key_use_names[], *const bt_value_kind_names[],
                                                                 *const bt_outlook_names[],
                                                                     *const bt_habit_names[];

/* These three functions return the fields of a file's top level, the fields that every node has,
 * and the extra fields that a child of `type` may have (NULL if there are none). */
const BtParam *bt_file_fields(void);
const BtParam *bt_common_fields(void);
const BtParam *bt_child_fields(const BtNodeType *type);
/* Whether this type of node reads its children's `weight`. */
bool bt_reads_weights(const BtNodeType *type);
/* Whether a file may give one of the type's own fields as an expression. */
bool bt_takes_expression(const BtNodeType *type, const BtParam *param);
/* "a number", "a place or an entity", and so on. */
const char *bt_kinds_name(BtKinds kinds);
/* Whether nodes of this type include another file. */
bool bt_type_includes_file(const BtNodeType *type);

static inline bool bt_type_is_leaf(const BtNodeType *type)
{
    return type->role != BT_DECORATOR && type->role != BT_COMPOSITE;
}

static inline bool bt_param_is_number(const BtParam *param)
{
    return param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_REAL;
}

enum {
    BT_SCHEMA_LEVELS = 4, // a schema is printed with one item per line, down to this nesting depth
};

/* A JSON Schema for a file with the fields `params`, or for part of a file if `title` is NULL. */
char *bt_file_schema(const char *title, const BtParam *params);

/* --- Times, in turns or in the host's `time_unit` */

typedef struct {
    char text[64];
} BtTimeText;

/* Returns 0 if the host counts in turns. */
double bt_turns_per_unit(const BtRegistry *registry);
BtTimeText bt_duration_text(const BtRegistry *registry, int32_t turns); // "3 turns", or "0.3 s"
BtTimeText bt_time_text(const BtRegistry *registry, int32_t turn);      // "turn 39", or "3.9 s"
BtTimeText bt_date_text(const BtRegistry *registry, int32_t turn); // "on turn 39", or "at 3.9 s"

/* --- A tree */

enum {
    BT_MAX_FILE_MEBIBYTES = 2,
};

/* A table as a file declares it: a key with one value for each entity, place or text. */
typedef struct {
    BtValue otherwise;   // its "default"
    double spread, fade; // the defaults are 0 and 1, respectively
    bool has_seen;
    BtValue seen;
    /* The table's indexes as a group to loop over. `id` is the table's key, and `members` is
     * NULL. */
    BtGroup indexes;
} BtTable;

#define BT_INDEX_KINDS (BT_SOMEWHERE | BT_KINDS(BT_TEXT))

typedef struct {
    const char *name;
    BtSymbol symbol;
    const BtHostKey *host; // NULL for a key that a file declares
    bool is_shared;        // pack.NAME
    bool is_used;          // some node names it
    BtValue first_value;
    BtKinds holds;
    BtPosition where;
    /* If a key field was given as an expression, this key stands in for that expression. Otherwise
     * 0. */
    BtExpr formula;
    const BtTable *table; // NULL unless the key is a table, whose value in a mind stays unset
} BtKeyInfo;

/* The `extends` or `file` field that first named file number `file`. NULL for the tree's own
 * file. */
const BtJson *bt_tree_file_request(const BtTree *tree, int file);
/* A hash of the paths and the texts of the tree's files. */
uint64_t bt_tree_fingerprint(const BtTree *tree);
const BtRegistry *bt_tree_registry(const BtTree *tree);
/* Keys from 1 to this count are declared in the tree's files. */
int bt_tree_own_key_count(const BtTree *tree);

/* For BT_NO_KEY, it returns a BtKeyInfo with no name and no `host`. */
const BtKeyInfo *bt_key_info(const BtTree *tree, BtKey key);

/* One of a node's fields as it was written, or NULL. */
const BtJson *bt_node_field(const BtTree *tree, BtNodeId node, const char *name);
/* A short description of the node: its name, or else its type and main fields, as in "move_to
 * noise". */
char *bt_node_text(const BtTree *tree, BtNodeId node);
/* The name of the outermost named node below the root on the way to `node`, or else the node's own
 * label. */
const char *bt_branch_label(const BtTree *tree, BtNodeId node);
/* The outermost service that contains the node, which may be the node itself; or BT_NO_NODE. Here
 * and below, a node in a `finally` counts as a service. */
BtNodeId bt_node_service(const BtTree *tree, BtNodeId node);
/* Whether the node is a service of its parent, rather than a child. */
bool bt_node_is_service(const BtTree *tree, BtNodeId node);
/* Whether the node is in its parent's `finally`. */
bool bt_node_is_final(const BtTree *tree, BtNodeId node);
/* Whether the node is switched off: by its own `off`, by an ancestor's `off`, or because all its
 * children are off. */
bool bt_node_is_off(const BtTree *tree, BtNodeId node);
/* Whether the node is written in the tree's own file or a base file, and not in a subtree. A tree
 * whose root is a subtree counts that file as its own. */
bool bt_node_is_own(const BtTree *tree, BtNodeId node);
/* The node's symbol in a drawing, such as "?" for a selector; "" for most leaves. */
const char *bt_node_sign(const BtTree *tree, BtNodeId node, bool in_ascii);

/* Whether an outline can leave out this parent node. Such a node has no name or condition, and only
 * converts its child's result or is the root of a subtree's file. */
bool bt_node_is_plumbing(const BtTree *tree, BtNodeId node);
/* The results that each node may have. A bit may be set needlessly, but is never wrongly missing.
 * Caller frees. */
BtOutlook *bt_tree_outcomes(const BtTree *tree);

/* Iterates over the constant strings that the tree passes to `function`. It looks at the second
 * argument of each call, or at the first if there is only one. Start `*cursor` at 0. Returns NULL
 * after the last string. */
const char *bt_next_text_argument(const BtTree *tree, const char *function, BtExpr *cursor,
                                  BtPosition *where);
/* The expression's source text, with its parameters filled in. */
char *bt_expression_text(const BtTree *tree, BtExpr expression);

/* Finds the first number in an expression's text, and sets `length`. Returns NULL if there is
 * none. */
const char *bt_expression_next_number(const char *text, int *length);

/* --- An agent */

/* Returns where the mind stores a key that the tree declares, so that a host can update an entity
 * held in it. For a shared key, the result is not the group's value: it holds where this agent last
 * saw the shared entity. A mind's beliefs form an array in key order, and so do the tree's
 * BtKeyInfo structs. */
BtBelief *bt_board_slot(const BtAgent *agent, BtKey key);

/* The node's status after the latest tick: + succeeded, x failed, > running, ! interrupted, -
 * detached, . not reached. Unless bt_trace_digest has been called, it uses only the mind. */
char bt_node_mark(const BtAgent *agent, BtNodeId node);
/* How much bt_plain_reason says. */
typedef enum {
    BT_REASON_SHORT, // the main reasons, with a line feed between the sentences
    BT_REASON_WHOLE, // every reason, on one line
} BtReasonLength;

/* The answer of bt_why in one or two ordinary sentences, in the words of the tree's own file. It
 * has no first capital and no last full stop. */
char *bt_plain_reason(const BtTree *tree, const BtFact *why, BtReasonLength length);
/* Whether the trace has not recorded a tick yet. */
bool bt_trace_is_blank(const BtTrace *trace);

/* The parent's rating of the node in the latest tick, such as "weight 3". It may be empty. */
char *bt_rating_text(const BtAgent *agent, BtNodeId node);
/* The node's weight in the latest tick, divided by the largest among its siblings. Negative if its
 * parent has not weighed it. */
double bt_node_share(const BtAgent *agent, BtNodeId node);

/* A link from one of a node's children to another, such as a state machine's transition. */
typedef struct {
    BtNodeId from; // a child, or the node itself to mean "any child"
    BtNodeId to;
    char *label;   // caller frees
    bool is_taken; // the node followed this link last
} BtArrow;

/* Returns false if the node has no such arrow. It needs a trace. */
bool bt_node_arrow(const BtAgent *agent, BtNodeId node, int index, BtArrow *arrow);

/* For a node that has just failed: the node, at or below it, where the failure began. */
BtNodeId bt_failure_origin(const BtAgent *agent, BtNodeId node);
/* Whether the node is a `pick`. */
bool bt_node_has_candidates(const BtTree *tree, BtNodeId node);

/* Whether the event means that the node was called, and returned failure, success or running. */
static inline bool bt_event_is_result(BtEvent event)
{
    return event == BT_EVENT_FAILED || event == BT_EVENT_SUCCEEDED || event == BT_EVENT_RAN;
}

bool bt_has_root_services(const BtTree *tree);

/* Whether halting an agent with this tree may run a `finally`. */
bool bt_has_any_finally(const BtTree *tree);
/* The node of the new tree that takes over from `node` of the old tree, or BT_NO_NODE. */
BtNodeId bt_reload_node(const BtReload *reload, BtNodeId node);
/* Records in the trace that the agent was halted while tracing was off. It does not count as a new
 * tick. */
void bt_trace_note_halt(BtTrace *trace);
size_t bt_tree_size(const BtTree *tree);

/* Compiles the expression `question` against the tree's keys. If it has an error, this reports the
 * error and returns false. */
bool bt_query_check(BtRegistry *registry, const BtTree *tree, const BtJson *question,
                    BtDiagnostics *diagnostics);
/* Whether the expression `question` holds now; false if it has an error. If `reason` is not NULL,
 * it receives the deciding values as text, for the caller to free. */
bool bt_query_holds(BtRegistry *registry, const BtAgent *agent, const BtJson *question,
                    char **reason);

/* The expression's current value as text, or NULL if it has an error. */
char *bt_query_text(BtRegistry *registry, const BtAgent *agent, const BtJson *question);

/* --- Tables. A mind has a fixed size, so the host stores the entries. It also makes them expire,
 * spread and fade. */

struct BtTableHooks {
    /* Returns NULL if the table has no entry for that index. */
    const BtBelief *(*find)(void *host, const BtKeyInfo *table, BtValue index);
    /* A value that is unset, or the same as the default, removes the entry. */
    void (*write)(void *host, const BtKeyInfo *table, BtValue index, BtBelief belief);
    /* The array must last until the table changes. Removing an entry keeps the order of the rest.
     */
    const BtValue *(*indexes)(void *host, const BtKeyInfo *table, int *count);
    /* Optional: the value of `a.table[index]`. */
    BtValue (*shown)(void *host, BtValue entity, const char *table, BtValue index);
};

typedef struct {
    BtValue index;
    BtBelief belief;
    int position; // in the host's order
} BtEntry;

/* The fields of one table's declaration. */
const BtParam *bt_table_fields(void);
int bt_tree_table_count(const BtTree *tree);

/* The table's entry for `index`, or else the table's default. */
BtBelief bt_table_get(const BtAgent *agent, BtKey table, BtValue index);
const BtValue *bt_table_indexes(const BtAgent *agent, BtKey table, int *count);

/* All the entries, with the largest numbers first. Caller frees. */
BtEntry *bt_table_entries(const BtAgent *agent, BtKey table, int *count);

/* Like bt_why_key, for one entry. */
BtFact *bt_why_entry(const BtAgent *agent, BtKey table, BtValue index);

/* An index as explanations give it: a place, a quoted text, or an entity's name. */
char *bt_index_text(const BtAgent *agent, BtValue index);

/* Compiles the index in a host's field that names a table entry, such as `other` in
 * "opinion[other]". It works as bt_expression_compile does. The table need not be declared in this
 * tree. */
BtExpr bt_index_compile(struct BtLoader *loader, const BtJson *field, const BtGiven *given);

/* --- Values in a save */

/* The value as a file would give it. An entity is written as its place. */
char *bt_value_to_json(const BtRegistry *registry, BtValue value);
/* Whether the belief has never been set, and so need not be stored. */
bool bt_belief_is_blank(const BtBelief *belief);
char *bt_belief_to_json(const BtRegistry *registry, const BtBelief *belief);
BtBelief bt_belief_from_json(const BtReader *reader, const BtJson *json);
/* Beliefs that will behave alike have the same hash, on any machine. */
uint64_t bt_belief_hash(const BtBelief *belief);

/* --- Editing */

/* The node's JSON after `changes` are applied, but before $parameters are filled in. NULL for a
 * node that stands for a missing parameter. */
const BtJson *bt_node_json(const BtTree *tree, BtNodeId node);
/* Whether the node comes from a base file, which the tree's own file extends. */
bool bt_node_is_inherited(const BtTree *tree, BtNodeId node);
/* The first returns the node's text with its comments, for BtEdit's `json`. The second returns the
 * keys that the node names, for BtEdit's `keys`. The caller frees both. */
char *bt_node_copy(const BtTree *tree, BtNodeId node);
char *bt_node_copy_keys(const BtTree *tree, BtNodeId node);
/* Applies a setting to a JSON object's text. Caller frees. NULL if `text` is not an object. */
char *bt_json_edit(const char *text, const BtSetting *setting);
/* Prints the value on one line. Caller frees. */
char *bt_json_print(const BtJson *json);

/* Evaluates the expression as bt_expression_value does, and gives the values that decided its
 * result: "mana was 1 (less than 3)". Caller frees. */
char *bt_expression_reason(const BtAgent *agent, BtExpr expression,
                           const BtValue given[BT_MAX_GIVEN]);

typedef struct {
    BtNodeId node;
    /* If the key is a table, the index of the entry that was written. */
    BtValue index;
    BtValue value;   // unset if the node cleared the key
    int64_t order;   // higher for a later write by the same agent
    int32_t expires; // as in BtBelief
    bool is_final;   // the node is in a `finally`
} BtKeyWrite;

/* Whether a pick's `where` holds for the candidate now. True if the pick has no `where`. */
bool bt_pick_accepts(const BtAgent *agent, BtNodeId pick, BtValue candidate);

/* Lists each node's latest write to the key, if that write was on the agent's current turn. The
 * earliest write comes first. Caller frees. */
BtKeyWrite *bt_writes_of(const BtAgent *agent, BtKey key, int *count);

BT_END_DECLS

#endif
