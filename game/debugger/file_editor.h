/* Edits tree files that no game of ours is playing: a host's, or one that is opened alone. */
#ifndef GAME_DEBUGGER_FILE_EDITOR_H
#define GAME_DEBUGGER_FILE_EDITOR_H

#include "game/content/store.h"
#include "game/debugger/source.h"

/* The start of a source whose trees are edited in this way. */
typedef struct {
    DebugSource source;
    AgentId chosen;
    Mounts mounts;
    TreeLoad load;
    BtLoadOptions options;
    BtWatcher *watcher; // has the trees as they are on disk
    EditLog log;
    BtDiagnostics *problems;
    const ContentStore *content; // optional: checks the bodies of this game's creatures
} FileSource;

/* Fills in `source.registry`, `editor`, `chosen` and `choose`. It takes the mounts over. The source
 * must not move. */
void file_source_open(FileSource *files, BtRegistry *registry, Mounts mounts,
                      const char *const *file_fields);
/* Takes in edits from outside. */
void file_source_poll(FileSource *files);
void file_source_close(FileSource *files);

#endif
