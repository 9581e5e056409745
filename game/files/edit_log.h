/* Writing edits to tree files, and taking them back. No version of a file is ever lost. */
#ifndef GAME_FILES_EDIT_LOG_H
#define GAME_FILES_EDIT_LOG_H

#include "ai/base/memory.h"
#include "game/files/copies.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *path; // as trees know it; what is written may be the user's copy
    char *before, *after;
} Revision;

/* It starts as {0}. */
typedef struct {
    BT_LIST(Revision) revisions;
    int done; // those after this have been undone
} EditLog;

typedef struct {
    char *problem;    // to free; NULL if it was written
    bool is_conflict; // the file has been changed by somebody else
} Writing;

/* `known` is the hash of the text from which the edit was made. After a conflict, the edit is in a
 * file beside the other, which the problem names. */
Writing edit_log_write(EditLog *log, const Mounts *mounts, const char *path, uint64_t known,
                       const char *text);

/* Undoes the latest edit; or with a `way` of 1, makes it again. Returns its path; or NULL, and a
 * `problem` to free. */
const char *edit_log_step(EditLog *log, const Mounts *mounts, int way, char **problem);

void edit_log_release(EditLog *log);

#endif
