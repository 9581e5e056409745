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

/* --- The vocabulary */

/* What the host has added, as JSON for the option --nodes of the `bestiary` program. `host_fields`
 * is as in BtLoadOptions, and may be NULL. */
char *bt_vocabulary_to_json(const BtRegistry *registry, const char *const *host_fields);

/* `params` may be NULL. */
#define BT_EACH_PARAM(param, params) \
    for (const BtParam *param = (params); param && param->name; param++)

/* A JSON Schema for tree files. `creature` has the host's fields; NULL allows any. */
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

/* The top level of its own file, with the `creature` that the engine leaves to the host, and with
 * all that it inherits. Each value has the place at which it was written. */
const BtJson *bt_tree_json(const BtTree *tree);

const BtWrittenField *bt_node_fields(const BtTree *tree, BtNodeId node, int *count);

/* Whatever a label holds, it stays a label. */
char *bt_tree_graph(const BtTree *tree, BtGraphFormat format);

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

char *bt_value_text(const BtAgent *agent, BtValue value);

/* As bt_tree_graph, with each node's mark and a few words on its visit; and in DOT, with colours.
 * For a debug view. A trace makes it fuller. */
char *bt_agent_graph(const BtAgent *agent, BtGraphFormat format);

/* It needs a digested trace. A few words on a node's latest visit, or none: "3 steps left".
 */
char *bt_visit_text(const BtAgent *agent, BtNodeId node);

/* One of those that a pick weighed, the last time that it ran. */
typedef struct {
    BtValue value;
    bool is_kept, is_chosen;
    double score; // if it was kept
} BtCandidate;

/* 0 for a node that is no pick, or with no trace. Of a group, a trace keeps the best 128. */
int bt_candidate_count(const BtAgent *agent, BtNodeId node);
BtCandidate bt_candidate(const BtAgent *agent, BtNodeId node, int index);
/* Its score and the parts of that, or the clause that dropped it. */
char *bt_candidate_text(const BtAgent *agent, BtNodeId node, int index);

#ifdef __cplusplus
}
#endif

#endif
