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

#endif
