#include "game/session/game.h"

#include "game/files/writing.h"
#include "game/save/save.h"
#include "game/timeline/timeline.h"

#include <inttypes.h>

/* Whether the save file is unchanged. Another game, or the user, may have replaced it. */
static bool still_owns_slot(const Game *game, const char *folder)
{
    const SaveSlot *slot = &game->slot;
    char *slots_folder = slot->path ? path_folder(slot->path) : NULL;
    const bool owns =
        slots_folder && is_same_file(slots_folder, folder) && file_stamp(slot->path) == slot->stamp;
    free(slots_folder);
    return owns;
}

static char *choose_path(const Game *game, SaveReason reason)
{
    char *folder = user_path(USER_STATE, "");
    char *name = path_slug(game->title);
    char *stem = bt_format("%s%s-%" PRIu64, folder, name, game_world(game)->seed);
    const bool may_replace = reason == SAVED_BY_HAND || game->slot.reason == SAVED_ON_LEAVING;
    char *path = may_replace && still_owns_slot(game, folder) ? bt_duplicate_text(game->slot.path)
                                                              : unused_path(stem, ".json");
    free(stem);
    free(name);
    free(folder);
    return path;
}

static char *save_to_slot(Game *game, SaveReason reason)
{
    char *path = choose_path(game, reason);
    const SavedGame saved = game_as_saved(game, reason);
    char *problem = save_write(&saved, path);
    if (!problem)
        game_take_slot(game, path, reason);
    free(path);
    return problem;
}

char *save_by_hand(Game *game)
{
    return save_to_slot(game, SAVED_BY_HAND);
}

/* Undoes any unfinished rerun, and moves to the latest turn. A save holds no past to rewind to, so
 * if the player is dead this goes back REWOUND_TURNS turns. */
static void go_to_moment_worth_keeping(Game *game)
{
    Timeline *timeline = game->timeline;
    if (timeline_is_in_past(timeline))
        timeline_undo_reruns(timeline);
    timeline_seek(timeline, BT_LARGEST);
    game_adopt_trees(game);
    if (timeline->world->outcome == OUTCOME_DIED)
        timeline_seek(timeline, timeline->world->turn - REWOUND_TURNS);
}

char *save_on_leaving(Game *game)
{
    go_to_moment_worth_keeping(game);
    return game_has_unsaved_play(game) ? save_to_slot(game, SAVED_ON_LEAVING) : NULL;
}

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
        *BT_PUSH(saves) =
            (ListedSave){bt_duplicate_text(files.items[i]), file_time(files.items[i])};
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
