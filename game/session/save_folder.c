/* The folder of saves: listing it, keeping it tidy, and copying from it. */
#include "game/session/saves.h"

#include "ai/base/file.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An autosave that is still being written is named with this prefix and its game's process id. */
#define DRAFT_PREFIX ".draft-"

enum {
    KEPT_AUTOSAVES = 5,    // for each title
    LONG_GAME_TURNS = 200, // an unfinished game of this length is always kept
};

static int newest_first(const void *raw_a, const void *raw_b)
{
    const struct timespec *a = &((const ListedSave *)raw_a)->written;
    const struct timespec *b = &((const ListedSave *)raw_b)->written;
    if (a->tv_sec != b->tv_sec)
        return a->tv_sec < b->tv_sec ? 1 : -1;
    return (a->tv_nsec < b->tv_nsec) - (a->tv_nsec > b->tv_nsec);
}

ListedSaves list_saves(void)
{
    char *folder = user_path(USER_STATE, "");
    Paths files = {0};
    list_json_files(&files, folder, false);
    ListedSaves saves = {0};
    for (int i = 0; i < files.count; i++)
        *BT_PUSH(saves) = (ListedSave){bt_duplicate_text(files.items[i]), file_time(files.items[i]),
                                       save_summary(files.items[i])};
    if (saves.count > 0)
        qsort(saves.items, (size_t)saves.count, sizeof *saves.items, newest_first);
    paths_release(&files);
    free(folder);
    return saves;
}

void listed_saves_release(ListedSaves *saves)
{
    for (int i = 0; i < saves->count; i++)
        free(saves->items[i].path);
    free(saves->items);
    *saves = (ListedSaves){0};
}

char *draft_path(void)
{
    char *name = bt_format(DRAFT_PREFIX "%ld", (long)getpid());
    char *path = user_path(USER_STATE, name);
    unlink(path);
    free(name);
    return path;
}

static void remove_abandoned_drafts(void)
{
    char *folder = user_path(USER_STATE, "");
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0)
            continue;
        const pid_t owner = (pid_t)strtol(entry->d_name + strlen(DRAFT_PREFIX), NULL, 10);
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH)
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    if (listing)
        closedir(listing);
    free(folder);
}

void prune_autosaves(const char *title)
{
    ListedSaves saves = list_saves();
    int newer = 0;
    for (int i = 0; i < saves.count; i++) {
        const SaveSummary *summary = &saves.items[i].summary;
        if (!summary->is_automatic || summary->title != bt_symbol(title))
            continue;
        if (++newer > KEPT_AUTOSAVES && (summary->is_over || summary->turn < LONG_GAME_TURNS))
            unlink(saves.items[i].path);
    }
    listed_saves_release(&saves);
    remove_abandoned_drafts();
}

typedef struct {
    SavedGame game;
    const char *path;
} Copy;

static bool write_copy(FILE *stream, const void *raw_copy)
{
    const Copy *copy = raw_copy;
    return save_write_stream(stream, &copy->game, copy->path);
}

/* Loads the save and writes it to `new_path`, so that its file references work from there. Returns
 * false if it does not load completely, or cannot be written. */
static bool rewrite_save(const char *path, const char *new_path)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtText caveat = {0};
    Copy copy = {{.content = content_create(mounts_for_map(NULL, NULL))}, new_path};
    SaveFile *file = save_file_open(path, ignored);
    const LoadOptions options = {TRACING_NEARBY, LEAST_HISTORY_BUDGET, .keeps_log = true};
    const bool is_whole =
        file && save_read(&copy.game, file, options, &caveat, ignored) && caveat.length == 0;
    copy.game.is_automatic = false;
    const bool is_written = is_whole && write_new_file(new_path, write_copy, &copy) == 0;
    save_file_close(file);
    timeline_destroy(copy.game.timeline);
    content_destroy(copy.game.content);
    free(copy.game.title);
    bt_text_release(&caveat);
    bt_diagnostics_destroy(ignored);
    return is_written;
}

char *copy_save(const char *path, const char *destination, char **copy)
{
    const bool is_a_folder = is_folder(destination) || has_ending(destination, "/");
    *copy =
        is_a_folder ? path_join(destination, bt_path_name(path)) : bt_duplicate_text(destination);
    return rewrite_save(path, *copy) ? NULL : copy_file(path, *copy);
}
