#include "game/files/lesson_copies.h"

#include "game/files/folders.h"
#include "game/files/shipped.h"
#include "game/files/writing.h"

#include <stdio.h>
#include <stdlib.h>

LessonCopies lesson_copies_for(const char *map_path, const char *title)
{
    char *data = user_folder("XDG_DATA_HOME", ".local/share");
    char *name = path_slug(title);
    const LessonCopies copies = {path_absolute(map_path), bt_format("%s/lessons/%s", data, name)};
    free(name);
    free(data);
    return copies;
}

void lesson_copies_release(LessonCopies *copies)
{
    free(copies->map_path);
    free(copies->folder);
    *copies = (LessonCopies){0};
}

char *lesson_copy_path(const LessonCopies *copies, const char *path)
{
    if (!copies->folder)
        return NULL;
    char *absolute = path_absolute(path);
    char *copy =
        path_join(copies->folder, absolute + path_shared_length(absolute, copies->map_path));
    free(absolute);
    return copy;
}

char *own_copy_path(const LessonCopies *copies, const char *path)
{
    return copies->folder ? lesson_copy_path(copies, path) : users_copy_of(path);
}

char *file_in_force(const LessonCopies *copies, const char *path)
{
    char *copy = own_copy_path(copies, path);
    if (copy && file_exists(copy))
        return copy;
    free(copy);
    return bt_duplicate_text(path);
}

bool lesson_has_copies(const LessonCopies *copies)
{
    return copies->folder && is_folder(copies->folder);
}

char *lesson_copies_retire(const LessonCopies *copies)
{
    char *place = unused_path(copies->folder, ".old");
    if (rename(copies->folder, place) == 0)
        return place;
    free(place);
    return NULL;
}
