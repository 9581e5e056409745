/* A source with one agent that is never ticked, for editing a tree alone. */
#ifndef GAME_DEBUGGER_LONE_SOURCE_H
#define GAME_DEBUGGER_LONE_SOURCE_H

#include "game/debugger/file_editor.h"

#include <bestiary/stubs.h>

typedef struct {
    FileSource files;
    const char *path;
    BtAgent agent;
} LoneSource;

/* Open `files` first, with a registry of stubs. Returns false after reporting an error. */
bool lone_source_open(LoneSource *lone, const char *path, BtDiagnostics *diagnostics);
void lone_source_close(LoneSource *lone);

#endif
