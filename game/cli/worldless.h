/* Stub registries for commands that run without a world, from the game or from a --nodes file. */
#ifndef GAME_CLI_WORLDLESS_H
#define GAME_CLI_WORLDLESS_H

#include "ai/base/memory.h"
#include "game/cli/call.h"
#include "game/sim/world/table.h"

#include <bestiary/tools.h>

/* A registry of stubs. Each leaf returns the BtStatus that its type's `context` points to, which
 * starts as BT_FAILURE. Functions
 * return unset values, groups are empty, and every cell is walkable. */
typedef struct {
    BtRegistry *registry;
    bool is_foreign;                // the vocabulary was read from a --nodes file
    const char *const *file_fields; // the `host_fields` from --nodes; or NULL
    BtDocument *file;
    BtArena arena;
} Worldless;

/* The `host` of an agent without a world. Its tables do not spread or fade. */
typedef struct {
    BtBelief *percepts; // indexed by the host key's id
    Table *tables;      // indexed by BtKey
} StubHost;

/* Opens the vocabulary that --nodes names, or else the game's. On an error, prints it and returns
 * false. Call worldless_close in either case. */
bool worldless_open(Worldless *worldless, const Call *call);
/* Opens the vocabulary in a nodes file. Returns false after reporting an error. */
bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics);
void worldless_close(Worldless *worldless);
/* Loads a tree that uses this vocabulary. Returns NULL after reporting an error. */
BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics);
bool is_stub_leaf(const BtNodeType *type);

/* --- The file of --nodes: another host's vocabulary, as bt_vocabulary_to_json writes it. */

typedef struct {
    BtVocabulary vocabulary; // only declarations: the function pointers are NULL
    bool cells, shown_keys, tables;
    const char *const *file_fields; // or NULL
} NodesFile;

extern const BtParam nodes_file_params[], foreign_node_params[], foreign_field_params[],
    foreign_key_params[], foreign_function_params[], foreign_group_params[];

/* The result is owned by `arena` and by the document of `top`. Errors are reported. */
NodesFile nodes_file_read(const BtJson *top, BtArena *arena, BtDiagnostics *diagnostics);

#endif
