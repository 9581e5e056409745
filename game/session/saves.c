#include "game/session/game.h"

#include "game/files/folders.h"
#include "game/files/writing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

void saves_release(Saves *saves)
{
    autosave_cancel(saves);
    free(saves->manual.path);
    free(saves->automatic.path);
}

SaveMark game_mark(const Game *game)
{
    const Timeline *timeline = game->timeline;
    return (SaveMark){
        timeline->revision,
        timeline->rewrites,
        timeline->inputs.count,
        {timeline->position, timeline->focus, game->shows_overlay, game->lesson_step}};
}

SavedGame game_as_saved(const Game *game, bool is_automatic)
{
    return (SavedGame){game->title, is_automatic, game_mark(game).view, game->content,
                       game->timeline};
}

void slot_take(SaveSlot *slot, const char *path)
{
    char *own_path = path ? bt_duplicate_text(path) : NULL;
    free(slot->path);
    *slot = (SaveSlot){own_path, own_path ? file_stamp(own_path) : 0};
}

bool slot_is_owned(const SaveSlot *slot)
{
    if (!slot->path || slot->stamp == 0 || file_stamp(slot->path) != slot->stamp)
        return false;
    char *saves_folder = user_path(USER_STATE, "");
    char *folder = path_folder(slot->path);
    const bool is_owned = is_same_file(folder, saves_folder);
    free(folder);
    free(saves_folder);
    return is_owned;
}

char *slot_choose_path(const SaveSlot *slot, const Game *game)
{
    if (slot_is_owned(slot))
        return bt_duplicate_text(slot->path);
    char *folder = user_path(USER_STATE, "");
    char *name = path_slug(game->title);
    char *stem = bt_format("%s%s-%" PRIu64, folder, name, game_world(game)->seed);
    char *path = unused_path(stem, ".json");
    free(stem);
    free(name);
    free(folder);
    return path;
}

void game_adopt_save(Game *game, const char *path, bool is_automatic)
{
    slot_take(is_automatic ? &game->saves.automatic : &game->saves.manual, path);
}

void game_forget_save(Game *game, const char *path)
{
    Saves *saves = &game->saves;
    if (saves->manual.path && is_same_file(saves->manual.path, path))
        slot_take(&saves->manual, NULL);
    if (!saves->automatic.path || !is_same_file(saves->automatic.path, path))
        return;
    autosave_cancel(saves);
    slot_take(&saves->automatic, NULL);
    saves->mark = game_mark(game);
    saves->can_append = saves->has_updates = false;
}

const char *game_save_path(const Game *game)
{
    return game->saves.automatic.path ? game->saves.automatic.path : game->saves.manual.path;
}

char *game_save(const Game *game, const char *path)
{
    const SavedGame saved = game_as_saved(game, false);
    return save_write(&saved, path);
}

char *save_by_hand(Game *game)
{
    Saves *saves = &game->saves;
    autosave_cancel(saves);
    char *path =
        slot_choose_path(slot_is_owned(&saves->manual) ? &saves->manual : &saves->automatic, game);
    char *problem = game_save(game, path);
    if (!problem) {
        if (slot_is_owned(&saves->automatic))
            unlink(saves->automatic.path);
        slot_take(&saves->automatic, NULL);
        slot_take(&saves->manual, path);
        saves->mark = game_mark(game);
        saves->can_append = saves->has_updates = false;
    }
    free(path);
    return problem;
}
