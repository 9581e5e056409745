/* The steps of a load, and what they share.
 *
 *   expand.c   lays out the nodes with every subtree in place, through files.c and extends.c
 *   keys.c     gathers the files' blackboards, and resolves keys
 *   compile.c  reads each node's fields (and expr/parse.c its expressions)
 *   expr/kinds.c  checks that the kinds of values fit together
 *
 * Each step reports its errors and continues, so that one load finds as many errors as possible. */
#ifndef BT_LOAD_LOADER_H
#define BT_LOAD_LOADER_H

#include "ai/base/json.h"
#include "ai/core/tree.h"
#include <assert.h>
#include <bestiary/ai.h>

typedef struct BtScope BtScope;

/* A piece of JSON, with the scope that gives its $parameters their values. */
typedef struct {
    const BtJson *json; // NULL if it is absent or cannot be known
    const BtScope *scope;
    bool is_unknown; // true for a parameter with no value; any error is already reported
} BtScoped;

/* One use of a file, as the main tree or as a subtree, with the values of its parameters. */
struct BtScope {
    const BtDocument *file;
    const BtJson *top; // the file's top level, merged with what it inherits
    const BtJson *params;
    BtScoped with;        // the values given for its parameters
    const BtScope *outer; // the scope that includes this one
    int depth;
};

/* A requirement that a field's key or expression can hold at least one of `kinds`. */
typedef struct {
    const char *field;
    BtPosition where;
    BtKinds kinds;
    BtKey key; // or BT_NO_KEY
    BtExpr expression;
} BtNeed;

struct BtLoader {
    BtRegistry *registry;
    BtTree *tree;
    BtDiagnostics *diagnostics;
    const BtLoadOptions *options;
    BT_LIST(BtScoped) nodes; // each node's JSON
    BT_LIST(const BtScope *) scopes;
    BT_LIST(const char *) broken_paths;
    BtArena scratch;
    long long work;
    bool gave_up;          // a limit was exceeded, so loading stopped
    BT_LIST(BtNeed) needs; // checked once the type of every key is known

    // The loops around the expression that is being read, from the outermost.
    int loop_depth;
    const char *bound_names[BT_MAX_LOOPS];
    const BtGroup *bound_groups[BT_MAX_LOOPS]; // NULL for an unknown group
    int foreign_loops;    // how many loops were open when the parser entered the current $parameter
    const BtGiven *given; // variables that the host supplies to this expression, or NULL
};

/* Enters a loop. `name` must last as long as the tree. To leave the loop, lower `loop_depth`. */
static inline void bt_loader_bind(BtLoader *loader, const char *name, const BtGroup *group)
{
    assert(loader->loop_depth < BT_MAX_LOOPS);
    loader->bound_names[loader->loop_depth] = name;
    loader->bound_groups[loader->loop_depth++] = group;
}

/* --- files.c */
/* Reads a file, only once per load, and checks its top level. `request` is the field that names the
 * file, or NULL for the tree's own file. Returns NULL after reporting an error. */
const BtDocument *bt_open_file(BtLoader *loader, const char *path, const BtJson *request);
/* Opens the file that the field `request` names. The name is relative to the file that contains the
 * field, unless the host's `locate` gives a path. */
const BtDocument *bt_open_named_file(BtLoader *loader, const BtJson *request);

/* Whether the file's top-level object has one of the `host_fields` in the load options. Such a file
 * needs no "root". */
bool bt_has_host_field(const BtLoader *loader, const BtJson *top);

/* --- extends.c */
extern const BtParam bt_change_params[];

/* Returns the file's top-level object, merged with the files that it extends, and with its
 * "changes" applied. The result lasts as long as the tree. Returns NULL after reporting an
 * error. */
const BtJson *bt_inherit(BtLoader *loader, const BtDocument *file);

/* --- expand.c */
/* Stands in for a node that could not be read. */
extern const BtNodeType bt_placeholder;

void bt_expand(BtLoader *loader, const char *path);

/* --- keys.c */
void bt_declare_keys(BtLoader *loader);
/* Finds a key and marks it as used. Returns BT_NO_KEY for an unknown key, which fails the load. */
BtKey bt_use_key(BtLoader *loader, const char *name, BtPosition where);

/* Reports a name that has an index, but is not a table. */
void bt_report_no_table(BtLoader *loader, const char *name, BtPosition where);

/* Adds a hidden key whose value is the expression. Returns BT_NO_KEY for no expression. */
BtKey bt_add_computed_key(BtLoader *loader, BtExpr expression);

/* --- tables.c */

extern const BtParam bt_table_params[];

/* Reads one field of a file's "tables". The result lasts as long as the tree. */
BtTable *bt_read_table(BtLoader *loader, const BtScope *scope, const BtJson *entry);

/* --- compile.c */
void bt_compile_nodes(BtLoader *loader);

/* --- expr/kinds.c */
void bt_check_kinds(BtLoader *loader);
/* Checks the types in the expressions only, without inferring or checking those of the keys. */
void bt_check_terms(BtLoader *loader);

#endif
