/* The difference between two texts that differ in one stretch. */
#ifndef GAME_FILES_DIFF_H
#define GAME_FILES_DIFF_H

/* A unified diff of one hunk, with a line of context on each side. Caller frees. */
char *unified_diff(const char *path, const char *old_text, const char *new_text);

#endif
