/* The vocabulary of a command that runs without a world: the game's, or that of a --nodes file. */
#ifndef GAME_CONTENT_WORLDLESS_H
#define GAME_CONTENT_WORLDLESS_H

#include <bestiary/stubs.h>

typedef struct {
    BtStubs *stubs;
    BtRegistry *registry;
    const char *path;               // the --nodes file, or NULL for the game's vocabulary
    const char *const *file_fields; // the `host_fields` for its trees; or NULL
} Worldless;

void worldless_open_game(Worldless *worldless);
/* Opens the vocabulary in a nodes file. Returns false after reporting an error. */
bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics);
void worldless_close(Worldless *worldless);

/* Loads a tree that uses this vocabulary. Returns NULL after reporting an error. */
BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics);

#endif
