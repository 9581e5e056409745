/* The steps of a load, and what they share.
 *
 *   expand.c   reads the files, and lays out the nodes with every subtree in place
 *   keys.c     gathers the files' blackboards, and resolves keys
 *   compile.c  reads each node's fields (and expr/parse.c its expressions)
 *   expr/kinds.c  checks that the kinds of values fit together
 *
 * Each step reports what it can and goes on, so that one load finds as much as possible. */
#ifndef BT_LOAD_LOADER_H
#define BT_LOAD_LOADER_H

#include "ai/core/tree.h"

typedef struct BtScope BtScope;

/* A piece of JSON, with the use of a file in which its $parameters have their meaning. */
typedef struct {
    const BtJson *json; // NULL if it is absent or cannot be known
    const BtScope *scope;
    bool is_unknown; // it is a parameter that has no value; any error is already reported
} BtScoped;

/* One use of a file. */
struct BtScope {
    const BtDocument *file;
    const BtJson *params;
    BtScoped with;        // the values given for them
    const BtScope *outer; // the use that includes this one
    int depth;
};

/* Stands in for a node that could not be read. */
extern const BtNodeType bt_placeholder;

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
    bool gave_up; // a limit was passed
};

// expand.c
void bt_expand(BtLoader *loader, const char *path);

// scope.c
/* Checks the values that a use of a file gives against its `params`. `use` is the subtree node. */
void bt_check_parameters(BtLoader *loader, const BtScope *scope, const BtJson *use);
/* Gives false after reporting. */
bool bt_find_parameter(BtLoader *loader, const BtScope *scope, const char *name, BtPosition where,
                       BtScoped *value);
/* Follows "$name" to the value that it stands for. */
BtScoped bt_resolve(BtLoader *loader, BtScoped value);
/* An object's field, resolved. */
BtScoped bt_scoped_field(BtLoader *loader, BtScoped object, const char *name);
/* Counts the work of reading `json` once more, since subtrees and parameters can multiply a small
 * file's cost. Gives false, having reported it, when there has been too much. */
bool bt_loader_charge(BtLoader *loader, const BtJson *json);
/* The same for holding a whole file, most of which may never be used. */
bool bt_loader_charge_file(BtLoader *loader, const BtDocument *file);

// keys.c
void bt_declare_keys(BtLoader *loader);
/* BT_NO_KEY after reporting. */
BtKey bt_use_key(BtLoader *loader, const char *name, BtPosition where);

// compile.c
void bt_compile_nodes(BtLoader *loader);

// expr/parse.c
/* 0 after reporting. */
BtExpr bt_parse_expression(BtLoader *loader, BtScoped source);

// expr/kinds.c
void bt_check_kinds(BtLoader *loader);
/* The part of that which is about expressions alone. */
void bt_check_terms(BtLoader *loader);

#endif
