/* Notices edits to the creatures' files, and reloads them. The reloader polls the files' contents,
 * because system notifications miss editors that save by renaming, and timestamps miss two saves in
 * one second. */
#ifndef GAME_SESSION_RELOADER_H
#define GAME_SESSION_RELOADER_H

#include "game/content/store.h"

#include <bestiary/diagnostics.h>

typedef struct {
    char *path;
    uint64_t loaded; // a hash of what the game last tried to load
    uint64_t seen;   // a hash of what the latest poll found
    bool has_changed;
} WatchedFile;

/* Zero-initialize it. */
typedef struct {
    BT_LIST(WatchedFile) files;
    int known_files; // how many of the store's opened files are already watched
    BT_LIST(bool)
    is_broken; // for each species: true if its files have errors, so its old version is in use
    BtDiagnostics *problems; // errors in those files, and the latest reload's warnings; or NULL
} Reloader;

/* Reads each file once. An edit counts only when two polls in a row agree, because an editor may be
 * halfway through saving. Returns the names of the edited files (caller frees), or NULL if there
 * were none. The store then has the new version of each creature that loaded. */
char *reloader_poll(Reloader *reloader, ContentStore *content);
/* Reloads the creatures that use this file. If `text` is not NULL, it replaces the file's content
 * until the file is next edited on disk. With NULL, any earlier replacement stays. */
void reloader_load_again(Reloader *reloader, ContentStore *content, const char *path,
                         const char *text);
/* Reloads a file that the game has just written, without waiting for a poll. */
void reloader_take_file(Reloader *reloader, ContentStore *content, const char *path);
void reloader_release(Reloader *reloader);

#endif
