/* A lesson edits copies of its own, so that one exercise spoils neither another lesson nor the
 * game.
 *
 * A copy stands in for its original under the original's name, so its subtrees are still found, and
 * only the files that were opened for editing need be copied. */
#ifndef GAME_FILES_LESSON_COPIES_H
#define GAME_FILES_LESSON_COPIES_H

#include <stdbool.h>

/* Outside a lesson it is {0}, and no file has a copy. */
typedef struct {
    char *map_path; // of the lesson, from the root
    char *folder;
} LessonCopies;

LessonCopies lesson_copies_for(const char *map_path, const char *title);
void lesson_copies_release(LessonCopies *copies);

/* Where the file's copy belongs, whether or not it has been made. To free; NULL outside a lesson.
 */
char *lesson_copy_path(const LessonCopies *copies, const char *path);
/* The same; but outside a lesson, where the user's copy of an installed file belongs. NULL for a
 * file that may be changed where it is. */
char *own_copy_path(const LessonCopies *copies, const char *path);
/* The file that is read for `path`: its copy if it has one, or else itself. To free. */
char *file_in_force(const LessonCopies *copies, const char *path);
bool lesson_has_copies(const LessonCopies *copies);
/* Moves the copies aside. Gives the place, to free; NULL on failure, with the cause in errno. */
char *lesson_copies_retire(const LessonCopies *copies);

#endif
