#include "game/files/edit_log.h"

#include "ai/base/file.h"
#include "ai/base/text.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <bestiary/tools.h>

#include <stdlib.h>
#include <string.h>

/* The file's text (caller frees), or NULL if there is no file. An unreadable file gives "", so that
 * it counts as changed. */
static char *text_on_disk(const Mounts *mounts, const char *path)
{
    char *source = mounts_source(mounts, path);
    char *text = bt_file_read(source, BT_MAX_FILE_MEBIBYTES).bytes;
    if (!text && file_exists(source))
        text = bt_duplicate_text("");
    free(source);
    return text;
}

static char *set_aside(const Mounts *mounts, const char *path, const char *text)
{
    char *copy = mounts_copy_path(mounts, path);
    char *side = unused_path(copy ? copy : path, ".mine");
    char *failure = create_file(side, text);
    char *problem =
        bt_format("%s has been changed outside, and stays as it is; %s%s", bt_path_name(path),
                  failure ? "" : "your version is in ", failure ? failure : side);
    free(failure);
    free(side);
    free(copy);
    return problem;
}

static void drop_revisions_from(EditLog *log, int first)
{
    for (; log->revisions.count > first; log->revisions.count--) {
        Revision *last = &log->revisions.items[log->revisions.count - 1];
        free(last->path);
        free(last->before);
        free(last->after);
    }
}

Writing edit_log_write(EditLog *log, const Mounts *mounts, const char *path, uint64_t known,
                       const char *text)
{
    char *before = text_on_disk(mounts, path);
    const bool is_conflict = before && text_hash(before) != known;
    char *problem =
        is_conflict ? set_aside(mounts, path, text) : write_file_or_copy(mounts, path, text);
    if (problem || !before) {
        free(before);
        return (Writing){problem, is_conflict};
    }
    drop_revisions_from(log, log->done++);
    *BT_PUSH(log->revisions) = (Revision){bt_duplicate_text(path), before, bt_duplicate_text(text)};
    return (Writing){0};
}

const char *edit_log_step(EditLog *log, const Mounts *mounts, int way, char **problem)
{
    const int index = way > 0 ? log->done : log->done - 1;
    if (index < 0 || index == log->revisions.count) {
        *problem = bt_format("there is nothing to %s", way > 0 ? "redo" : "undo");
        return NULL;
    }

    const Revision *revision = &log->revisions.items[index];
    const char *wanted = way > 0 ? revision->after : revision->before;
    char *now = text_on_disk(mounts, revision->path);
    *problem = now && strcmp(now, way > 0 ? revision->before : revision->after) != 0
                   ? set_aside(mounts, revision->path, wanted)
                   : write_file_or_copy(mounts, revision->path, wanted);
    free(now);
    log->done += *problem ? 0 : way;
    return *problem ? NULL : revision->path;
}

void edit_log_release(EditLog *log)
{
    drop_revisions_from(log, 0);
    free(log->revisions.items);
    *log = (EditLog){0};
}
