/* Which lessons the user has completed, and which was opened last. It is kept between runs, as a
 * file of lines that is only ever added to. */
#ifndef GAME_SESSION_PROGRESS_H
#define GAME_SESSION_PROGRESS_H

#include "game/files/paths.h"

#include <stdbool.h>

/* A lesson goes by its file's name, so that a copy in a working folder counts as the same. */
typedef struct {
    Paths completed;
    char *last_opened; // or NULL
} Progress;

/* It is empty if nothing has been kept. */
Progress progress_load(void);
void progress_release(Progress *progress);
bool progress_has_completed(const Progress *progress, const char *map_path);
/* Returns false if it cannot be kept, with the cause in errno. */
bool progress_note(const char *map_path, bool is_complete);
/* The lesson of that folder at which to go on: the first that is not complete, from the one that
 * was opened last. Caller frees. NULL if all are. */
char *progress_next_lesson(const char *folder);

#endif
