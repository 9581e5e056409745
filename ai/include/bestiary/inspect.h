/* For a host's own tools: debug views, checkers and references. The game's are built on this.
 *
 * A function that gives `char *` gives a new string, to release with free. */
#ifndef BESTIARY_INSPECT_H
#define BESTIARY_INSPECT_H

#include "json.h"
#include "registry.h"
#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* --- What trees can say */

/* It is stale once something is added to the registry. */
typedef struct {
    const BtNodeType *const *nodes;
    const BtHostKey *const *keys;
    const BtFunction *const *functions;
    int node_count, key_count, function_count;
    const BtGroup *const *groups;
    int group_count;
} BtVocabulary;

BtVocabulary bt_registry_vocabulary(const BtRegistry *registry);
/* Each gives NULL if there is none. The engine's functions count from 0, and are only to read. */
const BtFunction *bt_engine_function(int index);
const BtNodeType *bt_registry_find_node(const BtRegistry *registry, const char *name);
const BtSourceName *bt_registry_source(const BtRegistry *registry, int source);

/* What the host has added, as JSON for the option --nodes of the `bestiary` program. `host_fields`
 * is as in BtLoadOptions, and may be NULL. */
char *bt_vocabulary_to_json(const BtRegistry *registry, const char *const *host_fields);
/* The words of that JSON. Each list ends with NULL. */
extern const char *const bt_role_names[],
    *const bt_param_kind_names[], *const bt_key_use_names[], *const bt_value_kind_names[],
                                                                 *const bt_outlook_names[],
                                                                     *const bt_habit_names[];

/* `params` may be NULL. */
#define BT_EACH_PARAM(param, params) \
    for (const BtParam *param = (params); param && param->name; param++)

/* The fields of a tree file's top level; those of any node; and those that this type reads from
 * each of its children, or NULL. */
const BtParam *bt_file_fields(void);
const BtParam *bt_common_fields(void);
const BtParam *bt_child_fields(const BtNodeType *type);
/* Whether it reads its children's `weight`. */
bool bt_reads_weights(const BtNodeType *type);
/* Whether a file may give one of the type's own fields as an expression. */
bool bt_takes_expression(const BtNodeType *type, const BtParam *param);
/* "a number", "a place or an entity", and so on. */
const char *bt_kinds_name(BtKinds kinds);
/* JSON Schemas: for a tree file, whose `creature` has the host's fields; and for a file of its own.
 */
char *bt_tree_schema(const BtRegistry *registry, const BtParam *creature);

/* One type of a host's own objects, such as its effects. The object's "type" field names it. */
typedef struct {
    const char *name, *doc;
    const BtParam *params;
} BtVariant;

typedef struct {
    const char *name; // a field's schema refers to these as #/definitions/NAME
    const BtParam *common;
    const BtVariant *types;
    int count;
} BtVariants;

/* For a host with `host_fields`: `sections` are groups, one for `creature` and one for each of
 * those. One with no `fields` may hold anything. */
char *bt_tree_schema_with(const BtRegistry *registry, const BtParam *sections,
                          const BtVariants *variants);
char *bt_file_schema(const char *title, const BtParam *params);

/* --- A tree */

enum {
    BT_MAX_FILE_MEBIBYTES = 2,
};

typedef struct {
    const char *name;
    BtSymbol symbol;
    const BtHostKey *host; // NULL for a key that a file declares
    bool is_shared;        // pack.NAME
    bool is_used;          // some node names it
    BtValue first_value;
    BtKinds holds;
    BtPosition where;
    BtExpr formula; // for a key beyond bt_tree_key_count, which stands for a field's expression
} BtKeyInfo;

/* A node's field as it was written, after parameters are filled in. */
typedef struct {
    const char *name;
    const BtJson *value;
} BtWrittenField;

typedef enum {
    BT_GRAPH_TEXT,
    BT_GRAPH_DOT,
    BT_GRAPH_MERMAID,
} BtGraphFormat;

/* The top level of its own file, with the `creature` that the engine leaves to the host, and with
 * all that it inherits. Each value has the place at which it was written. */
const BtJson *bt_tree_json(const BtTree *tree);
/* The `extends` or the `file` that first named one of its files; NULL for its own. */
const BtJson *bt_tree_file_request(const BtTree *tree, int file);
/* Keys 1 to this are the files' own. */
int bt_tree_own_key_count(const BtTree *tree);
/* Whether some expression reads a key of this name from an entity, as `a.name`. */
bool bt_tree_reads_shown_key(const BtTree *tree, const char *name);
/* For BT_NO_KEY, one with no name and no host. */
const BtKeyInfo *bt_key_info(const BtTree *tree, BtKey key);
const BtWrittenField *bt_node_fields(const BtTree *tree, BtNodeId node, int *count);
/* One of those, or NULL. */
const BtJson *bt_node_field(const BtTree *tree, BtNodeId node, const char *name);
/* In a few words: its name, or else its type and main fields, as in: move_to noise. */
char *bt_node_text(const BtTree *tree, BtNodeId node);
/* The outermost service that the node is, or lies in; or BT_NO_NODE. */
BtNodeId bt_node_service(const BtTree *tree, BtNodeId node);
/* Whether it is itself one of its parent's services, and not a child. */
bool bt_node_is_service(const BtTree *tree, BtNodeId node);
/* Whether `off` has switched it off: its own, one above it, or those of all its children. */
bool bt_node_is_off(const BtTree *tree, BtNodeId node);
/* What stands for its kind in a drawing, such as "?" for a selector; "" for most leaves. */
const char *bt_node_sign(const BtTree *tree, BtNodeId node, bool in_ascii);

/* Whether an outline can leave this parent out: it has no name or condition, and only converts its
 * child's result or heads a subtree's file. */
bool bt_node_is_plumbing(const BtTree *tree, BtNodeId node);
/* For each node, all that it may give. It errs on the side of "may", so a missing bit is a fact. To
 * free. */
BtOutlook *bt_tree_outcomes(const BtTree *tree);
/* Whatever a label holds, it stays a label. */
char *bt_tree_graph(const BtTree *tree, BtGraphFormat format);
/* The texts that its expressions give that function as its first argument, from `*cursor` on, which
 * starts at 0. Gives NULL after the last. */
const char *bt_next_text_argument(const BtTree *tree, const char *function, BtExpr *cursor,
                                  BtPosition *where);
/* As it would be written, with its parameters filled in. */
char *bt_expression_text(const BtTree *tree, BtExpr expression);

/* The first number in an expression's text, and its length; or NULL. */
const char *bt_expression_next_number(const char *text, int *length);

/* What only the host knows. Each is optional. */
typedef struct {
    const void *context;
    /* Why this agent's host key is never set, or why this leaf always fails for it, with the cure;
     * or NULL. */
    const char *(*key_lack)(const void *context, const BtHostKey *key);
    const char *(*node_lack)(const void *context, const BtNodeType *type);
    /* Whether something outside the tree, such as a map, may write one of its keys. */
    bool (*is_written_outside)(const void *context, const char *key);
    bool is_fragment; // a subtree on its own, whose surroundings are not known
    bool wants_notes; // on what is probably a mistake, besides the warnings
    /* As the two above, for what is probably lacking. */
    const char *(*key_doubt)(const void *context, const BtHostKey *key);
    const char *(*node_doubt)(const void *context, const BtNodeType *type);
    /* Whether this node never reads the keys that its fields name. */
    bool (*ignores_keys)(const void *context, BtNodeId node);
    /* Why no entity shows this key, as `a.key` asks; or why this function never takes or gives this
     * text. Each gives a text for the library to free, with the cure; or NULL. */
    char *(*shown_key_lack)(const void *context, const char *key);
    char *(*text_lack)(const void *context, const BtFunction *function, const char *text);
} BtLintHost;

/* As bt_tree_check, with the host's knowledge. */
void bt_tree_lint(const BtTree *tree, const BtLintHost *host, BtDiagnostics *diagnostics);

/* --- An agent */

/* Where the mind keeps one of the tree's own keys, for a host that brings its entities up to date.
 * For a shared key, this is not the group's value but the agent's own sighting of the entity in it.
 * The slots lie side by side, in the order of their keys, as the keys' BtKeyInfo do. */
BtBelief *bt_board_slot(const BtAgent *agent, BtKey key);
/* Whether the node has succeeded in its parent's current run. */
bool bt_has_succeeded(const BtAgent *agent, BtNodeId node);
char *bt_value_text(const BtAgent *agent, BtValue value);

/* How the node stands after the latest tick: + succeeded, x failed, > running, ! interrupted,
 * - detached, . not reached. It needs a digested trace, or else tells only what the mind knows. */
char bt_node_mark(const BtAgent *agent, BtNodeId node);
/* As bt_tree_graph, with each node's mark and a few words on its visit; and in DOT, with colours.
 * For a debug view. A trace makes it fuller. */
char *bt_agent_graph(const BtAgent *agent, BtGraphFormat format);

/* Whether it has yet to see a tick. */
bool bt_trace_is_blank(const BtTrace *trace);
/* These three need a digested trace. A few words on a node's latest visit, or none: "3 steps left".
 */
char *bt_visit_text(const BtAgent *agent, BtNodeId node);
/* How its parent rated it in the latest tick, or nothing: "weight 3", "step 2, cost 5". */
char *bt_rating_text(const BtAgent *agent, BtNodeId node);
/* Its weight in the latest tick, over that of the heaviest of its siblings; negative if its parent
 * has not weighed it. */
double bt_node_share(const BtAgent *agent, BtNodeId node);

/* A way from one of a node's children to another, as a state machine has. */
typedef struct {
    BtNodeId from; // a child; or the node itself, for any child
    BtNodeId to;
    char *label;   // to free
    bool is_taken; // it is the one that was followed last
} BtArrow;

/* Gives false if the node has not that many. It needs a trace. */
bool bt_node_arrow(const BtAgent *agent, BtNodeId node, int index, BtArrow *arrow);

/* The node, at or below one that has just failed, at which the failure began. */
BtNodeId bt_failure_origin(const BtAgent *agent, BtNodeId node);

/* One of those that a pick weighed, the last time that it ran. */
typedef struct {
    BtValue value;
    bool is_kept, is_chosen;
    double score; // if it was kept
} BtCandidate;

/* Whether it is a pick. */
bool bt_node_has_candidates(const BtTree *tree, BtNodeId node);
/* 0 for any other node, or with no trace. Of a group, a trace keeps the best 128. */
int bt_candidate_count(const BtAgent *agent, BtNodeId node);
BtCandidate bt_candidate(const BtAgent *agent, BtNodeId node, int index);
/* Its score and the parts of that, or the clause that dropped it. */
char *bt_candidate_text(const BtAgent *agent, BtNodeId node, int index);

/* Compiles an expression against the tree's keys, and gives false after reporting if it is wrong.
 */
bool bt_query_check(BtRegistry *registry, const BtTree *tree, const BtJson *question,
                    BtDiagnostics *diagnostics);
/* Whether it holds now; false if it is wrong. `reason` may be NULL, or gets the values that decided
 * it, to free. */
bool bt_query_holds(BtRegistry *registry, const BtAgent *agent, const BtJson *question,
                    char **reason);

/* What it comes to now, in words; NULL if it is wrong. */
char *bt_query_text(BtRegistry *registry, const BtAgent *agent, const BtJson *question);

#ifdef __cplusplus
}
#endif

#endif
