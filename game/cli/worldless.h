/* Vocabularies for the tools that have no world: the game's, or another host's from its file. */
#ifndef GAME_CLI_WORLDLESS_H
#define GAME_CLI_WORLDLESS_H

#include "ai/base/memory.h"
#include "game/cli/call.h"

#include <bestiary/tools.h>

/* Each leaf returns the BtStatus that its type's `context` points to, which starts as a failure. An
 * agent's `host` is an array of BtBelief, by the id of each key. Functions return unset values,
 * groups are empty, and the ground is an endless plain. */
typedef struct {
    BtRegistry *registry;
    bool is_foreign;                // it was read from --nodes
    const char *const *file_fields; // the `host_fields` from --nodes; or NULL
    BtDocument *file;
    BtArena arena;
} Worldless;

/* Opens the vocabulary that --nodes names, or the game's. Returns false after printing why not.
 * Close it in either case. */
bool worldless_open(Worldless *worldless, const Call *call);
/* Opens the vocabulary in a nodes file. Returns false after reporting. */
bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics);
void worldless_close(Worldless *worldless);
/* Returns NULL after reporting. */
BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics);
bool is_stub_leaf(const BtNodeType *type);

/* --- The file of --nodes: another host's vocabulary, as bt_vocabulary_to_json writes it. */

typedef struct {
    BtVocabulary vocabulary; // declarations alone, with no functions to call
    bool cells, shown_keys;
    const char *const *file_fields; // or NULL
} NodesFile;

extern const BtParam nodes_file_params[], foreign_node_params[], foreign_field_params[],
    foreign_key_params[], foreign_function_params[], foreign_group_params[];

/* The result is owned by `arena` and by the document of `top`. Errors are reported. */
NodesFile nodes_file_read(const BtJson *top, BtArena *arena, BtDiagnostics *diagnostics);

#endif
