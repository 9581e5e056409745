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

/* Zero-initialize it. */
typedef struct {
    BT_LIST(Revision) revisions;
    int done; // entries from here on have been undone
} EditLog;

typedef struct {
    char *problem;    // to free; NULL if it was written
    bool is_conflict; // the file has been changed by somebody else
} Writing;

/* `known` is the hash of the text that was edited. If the file has changed since, the edit is saved
 * in a file beside it, and `problem` names that file. */
Writing edit_log_write(EditLog *log, const Mounts *mounts, const char *path, uint64_t known,
                       const char *text);

/* Undoes the latest edit, or redoes it if `way` is 1. Returns the file's path, or NULL with a
 * `problem` to free. */
const char *edit_log_step(EditLog *log, const Mounts *mounts, int way, char **problem);

void edit_log_release(EditLog *log);

#endif
