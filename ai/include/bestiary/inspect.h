/* For a host's own tools, such as debug views and checkers. A function that returns `char *`
 * returns a new string, for the caller to free. */
#ifndef BESTIARY_INSPECT_H
#define BESTIARY_INSPECT_H

#include "json.h"
#include "registry.h"
#include "trace.h"

BT_BEGIN_DECLS

/* --- The vocabulary */

/* Describes what the host has registered, as JSON for the --nodes option of the `bestiary` program.
 * `host_fields` is as in BtLoadOptions, and may be NULL. */
char *bt_vocabulary_to_json(const BtRegistry *registry, const char *const *host_fields);

/* `params` may be NULL. */
#define BT_EACH_PARAM(param, params) \
    for (const BtParam *param = (params); param && param->name; param++)

/* A JSON Schema for tree files. `creature` lists the fields that the host allows in a file's
 * "creature" object. If it is NULL, any fields are allowed. */
char *bt_tree_schema(const BtRegistry *registry, const BtParam *creature);

/* --- A tree */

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

/* The top-level object of the tree's file, merged with the files that it extends. It includes the
 * host's `creature` field. Each value has the position at which it was written. */
const BtJson *bt_tree_json(const BtTree *tree);

const BtWrittenField *bt_node_fields(const BtTree *tree, BtNodeId node, int *count);

/* Draws the tree. Labels are escaped for the format. */
char *bt_tree_graph(const BtTree *tree, BtGraphFormat format);

/* Knowledge that only the host has. Each field is optional. */
typedef struct {
    const void *context;
    /* `key_lack` returns why the host never sets this key for the agent. `node_lack` returns why
     * this type of leaf always fails for the agent. The text also says how to fix the problem, and
     * is NULL if there is none. */
    const char *(*key_lack)(const void *context, const BtHostKey *key);
    const char *(*node_lack)(const void *context, const BtNodeType *type);
    /* Whether something outside the tree, such as a map, may write this key of the tree. */
    bool (*is_written_outside)(const void *context, const char *key);
    bool is_fragment; // the tree is a subtree, checked without its parent
    bool wants_notes; // also report what is only probably a mistake
    /* Like `key_lack` and `node_lack`, for problems that are only probable. */
    const char *(*key_doubt)(const void *context, const BtHostKey *key);
    const char *(*node_doubt)(const void *context, const BtNodeType *type);
    /* Whether this node never reads the keys that its fields name. */
    bool (*ignores_keys)(const void *context, BtNodeId node);
    /* Returns a warning for the library to free, or NULL if all is well. It is called for each read
     * of another entity's key, such as `enemy.mood`. */
    char *(*shown_key_lack)(const void *context, const char *key);
    /* Like `shown_key_lack`, but called for each quoted text that is passed to a function or
     * compared with its result, such as 'wolf' in `kind(it) == 'wolf'`. */
    char *(*text_lack)(const void *context, const BtFunction *function, const char *text);
} BtLintHost;

/* Like bt_tree_check, but also uses the host's knowledge. */
void bt_tree_lint(const BtTree *tree, const BtLintHost *host, BtDiagnostics *diagnostics);

/* --- An agent */

char *bt_value_text(const BtAgent *agent, BtValue value);

/* Like bt_tree_graph, but shows each node's status and a few words on its visit, with colours in
 * DOT. It shows more if the agent has a trace. */
char *bt_agent_graph(const BtAgent *agent, BtGraphFormat format);

/* A few words on a node's latest visit, such as "3 steps left", or "". Call bt_trace_digest
 * first. */
char *bt_visit_text(const BtAgent *agent, BtNodeId node);

/* A candidate that a `pick` node considered, the last time that it ran. */
typedef struct {
    BtValue value;
    bool is_kept, is_chosen;
    double score; // valid only if `is_kept`
} BtCandidate;

/* Returns 0 without a trace, or if the node is not a pick. A trace keeps only the best 128
 * candidates from a group. */
int bt_candidate_count(const BtAgent *agent, BtNodeId node);
BtCandidate bt_candidate(const BtAgent *agent, BtNodeId node, int index);
/* The candidate's score with its parts, or the clause that rejected it. */
char *bt_candidate_text(const BtAgent *agent, BtNodeId node, int index);

BT_END_DECLS

#endif
