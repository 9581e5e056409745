/* Edits tree files outside a Bestiary game: another host's files, or a tree opened alone. */
#ifndef GAME_DEBUGGER_FILE_EDITOR_H
#define GAME_DEBUGGER_FILE_EDITOR_H

#include "game/content/store.h"
#include "game/debugger/source.h"

/* The first member of any source struct whose trees are edited in this way. */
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

/* Fills in `source.registry`, `editor`, `chosen` and `choose`. Takes ownership of `mounts`. `files`
 * must not move in memory afterwards. */
void file_source_open(FileSource *files, BtRegistry *registry, Mounts mounts,
                      const char *const *file_fields);
/* Reloads the files that other programs have edited. */
void file_source_poll(FileSource *files);
void file_source_close(FileSource *files);

#endif
