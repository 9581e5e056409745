/* Writes edits to tree files, with undo and redo. No version of a file is ever lost. */
#ifndef GAME_FILES_EDIT_LOG_H
#define GAME_FILES_EDIT_LOG_H

#include "ai/base/memory.h"
#include "game/files/copies.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *path; // the original's path, even if the user's copy is what is written
    char *before, *after;
} Revision;

/* Zero-initialize this struct before use. */
typedef struct {
    BT_LIST(Revision) revisions;
    int done; // the revisions from this index on have been undone
} EditLog;

typedef struct {
    char *problem;    // an error message (caller frees); NULL if the file was written
    bool is_conflict; // the file has been changed by somebody else
} Writing;

/* Writes an edit. `known` is the hash of the file's text before the edit. If the file has changed
 * since then, the edit goes to a new file beside it, and `problem` names the new file. */
Writing edit_log_write(EditLog *log, const Mounts *mounts, const char *path, uint64_t known,
                       const char *text);

/* Undoes the latest edit if `way` is -1, or redoes an edit if `way` is 1. Returns the file's path.
 * On failure, returns NULL and sets `*problem`, which the caller frees. */
const char *edit_log_step(EditLog *log, const Mounts *mounts, int way, char **problem);

void edit_log_release(EditLog *log);

#endif
