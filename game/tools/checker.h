/* Finds the mistakes in files, for `bestiary check` and for the language server. */
#ifndef GAME_TOOLS_CHECKER_H
#define GAME_TOOLS_CHECKER_H

#include "game/content/worldless.h"
#include "game/files/mounts.h"

typedef struct {
    const Worldless *host;
    const Paths *overrides; // the folders of --trees; or NULL
    Mounts unsaved;         // buffers to read in place of files
    Paths preset_keys;      // keys that are set by maps other than those being checked
    Paths other_files;      // more files in which to look for the names of creatures, tags and keys
} CheckOptions;

/* Checks the files together, so that a subtree is checked where it is used. */
void check_files(const CheckOptions *options, const Paths *files, BtDiagnostics *diagnostics);

#endif
