/* The node types, keys and functions that trees may use in a command that runs no game. They are
 * either the game's own, or those that a --nodes file declares. */
#ifndef GAME_CONTENT_WORLDLESS_H
#define GAME_CONTENT_WORLDLESS_H

#include <bestiary/stubs.h>

typedef struct {
    BtStubs *stubs;
    BtRegistry *registry;
    const char *path;               // the --nodes file, or NULL for the game's vocabulary
    const char *const *file_fields; // top-level fields that the host adds to a tree file; or NULL
} Worldless;

void worldless_open_game(Worldless *worldless);
/* Opens the vocabulary in a nodes file. Returns false after reporting an error. */
bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics);
void worldless_close(Worldless *worldless);

/* Loads a tree that uses this vocabulary. Returns NULL after reporting an error. */
BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics);

#endif
