#include "game/session/progress.h"

#include "ai/base/file.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRESS_FILE "progress.txt"
#define COMPLETED "completed "
#define OPENED "opened "

Progress progress_load(void)
{
    Progress progress = {0};
    char *path = user_path(USER_STATE, PROGRESS_FILE);
    FILE *file = fopen(path, "r");
    free(path);
    char *line = NULL;
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strncmp(line, COMPLETED, strlen(COMPLETED)) == 0) {
            paths_add(&progress.completed, line + strlen(COMPLETED));
        } else if (strncmp(line, OPENED, strlen(OPENED)) == 0) {
            free(progress.last_opened);
            progress.last_opened = bt_duplicate_text(line + strlen(OPENED));
        }
    }
    free(line);
    if (file)
        fclose(file);
    return progress;
}

void progress_release(Progress *progress)
{
    paths_release(&progress->completed);
    free(progress->last_opened);
}

bool progress_has_completed(const Progress *progress, const char *map_path)
{
    return paths_contain(&progress->completed, bt_path_name(map_path));
}

static bool was_opened_last(const Progress *progress, const char *map_path)
{
    return progress->last_opened && strcmp(progress->last_opened, bt_path_name(map_path)) == 0;
}

bool progress_note(const char *map_path, bool is_complete)
{
    Progress progress = progress_load();
    const bool is_known = is_complete ? progress_has_completed(&progress, map_path)
                                      : was_opened_last(&progress, map_path);
    progress_release(&progress);
    if (is_known)
        return true;
    char *path = user_path(USER_STATE, PROGRESS_FILE);
    make_folders_for(path);
    FILE *file = fopen(path, "a");
    free(path);
    if (!file)
        return false;
    fprintf(file, "%s%s\n", is_complete ? COMPLETED : OPENED, bt_path_name(map_path));
    return fclose(file) == 0;
}

char *progress_next_lesson(const char *folder)
{
    Progress progress = progress_load();
    Paths files = {0};
    list_json_files(&files, folder, false);
    int start = 0;
    for (int i = 0; i < files.count; i++)
        start = was_opened_last(&progress, files.items[i]) ? i : start;
    char *next = NULL;
    for (int i = 0; i < files.count && !next; i++) {
        const char *path = files.items[(start + i) % files.count];
        next = !progress_has_completed(&progress, path) && is_map_file(path)
                   ? bt_duplicate_text(path)
                   : NULL;
    }
    paths_release(&files);
    progress_release(&progress);
    return next;
}

struct timespec progress_time(void)
{
    char *path = user_path(USER_STATE, PROGRESS_FILE);
    const struct timespec written = file_time(path);
    free(path);
    return written;
}
