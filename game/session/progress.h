/* Which lessons the user has completed, and which was opened last. The progress is kept between
 * runs in a text file, to which lines are only ever appended. */
#ifndef GAME_SESSION_PROGRESS_H
#define GAME_SESSION_PROGRESS_H

#include "game/files/paths.h"

#include <stdbool.h>
#include <time.h>

/* A lesson is identified by its file name, so that a copy in a working folder counts as the same
 * lesson. */
typedef struct {
    Paths completed;
    char *last_opened; // or NULL
} Progress;

/* Returns empty progress if there is no file. */
Progress progress_load(void);
void progress_release(Progress *progress);
bool progress_has_completed(const Progress *progress, const char *map_path);
/* When the progress last changed; zero if there is none. */
struct timespec progress_time(void);
/* Records that a lesson was opened or completed. Returns false on failure, with errno set. */
bool progress_note(const char *map_path, bool is_complete);
/* The first incomplete lesson in the folder, starting from the one opened last. Caller frees. NULL
 * if all are complete. */
char *progress_next_lesson(const char *folder);

#endif
