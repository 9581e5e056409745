/* A DebugSource for editing a tree without a game. It has one agent, which is never ticked. */
#ifndef GAME_DEBUGGER_LONE_SOURCE_H
#define GAME_DEBUGGER_LONE_SOURCE_H

#include "game/debugger/file_editor.h"

#include <bestiary/stubs.h>

typedef struct {
    FileSource files;
    const char *path;
    BtAgent agent;
} LoneSource;

/* Call file_source_open on `lone->files` first, with a registry of stubs for the host's leaves
 * (see stubs.h). Returns false after reporting an error. */
bool lone_source_open(LoneSource *lone, const char *path, BtDiagnostics *diagnostics);
void lone_source_close(LoneSource *lone);

#endif
