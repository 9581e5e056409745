#include "game/ui/modes/modes.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/random.h"
#include "game/content/meter.h"
#include "game/files/folders.h"
#include "game/session/game.h"
#include "game/session/progress.h"
#include "game/timeline/timeline.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/terminal.h"

#include <errno.h>
#include <string.h>

static void start_game(Ui *ui, GameOptions options)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    if (!game)
        ui_notify(ui, meter_take_stop() ? INK_ORANGE : INK_RED, "%s",
                  bt_diagnostics_gravest(diagnostics)->text);
    else if (ui_may_leave_game(ui))
        ui_switch_game(ui, game);
    else
        game_close(game);
    bt_diagnostics_destroy(diagnostics);
}

static GameOptions fresh_options(const Ui *ui)
{
    GameOptions options = ui->play->menu.options;
    options.map_path = options.save_path = NULL;
    options.is_dungeon = false;
    options.horde = 0;
    options.seed = bt_hash(options.seed, (uint64_t)clock_microseconds()) % 100000;
    return options;
}

static void open_map(Ui *ui, const MenuItem *item)
{
    GameOptions options = fresh_options(ui);
    options.map_path = ui->play->menu.files.items[item->value];
    start_game(ui, options);
}

void menu_load(Ui *ui, const char *path)
{
    // The save may be this game's own autosave, which must be up to date before it is read.
    const char *own = game_save_path(ui_game(ui));
    if (own && is_same_file(own, path) && !ui_may_leave_game(ui))
        return;
    GameOptions options = fresh_options(ui);
    options.save_path = path;
    start_game(ui, options);
}

static void list_folder(Ui *ui, char *folder)
{
    paths_release(&ui->play->menu.files);
    list_json_files(&ui->play->menu.files, folder, false);
    free(folder);
}

/* The path of the maps folder `part`: in the user's working folder if the first map came from such
 * a folder, and otherwise among the shipped files. */
static char *maps_folder(const Ui *ui, const char *part)
{
    static const char *const ways_up[] = {"", "../", "../../"};
    char *folder = NULL;
    for (int i = 0; ui->play->menu.options.map_path && !folder && i < BT_COUNT(ways_up); i++) {
        char *top = bt_path_beside(ui->play->menu.options.map_path, ways_up[i]);
        char *lessons = path_join(top, "maps/lessons");
        folder = is_folder(lessons) ? path_join(top, part) : NULL;
        free(lessons);
        free(top);
    }
    return folder ? folder : shipped_path(part);
}

/* Adds a menu item, with a check mark for a completed lesson. `file` is NULL if the map does not
 * load. */
static void add_map(Ui *ui, int index, const BtDocument *file, const Progress *progress)
{
    const char *path = ui->play->menu.files.items[index];
    const BtJson *top = file ? file->root : NULL;
    const BtJson *lesson = bt_json_field(top, "lesson");
    const char *tick = !lesson                                  ? ""
                       : progress_has_completed(progress, path) ? sign_or("✓ ", "+ ")
                                                                : "  ";
    char *label =
        bt_format("%s%s", tick,
                  *bt_json_text(top, "title") ? bt_json_text(top, "title") : bt_path_name(path));
    menu_add(ui, index, label, bt_json_text(lesson, "chapter"));
    free(label);
}

/* Lists the folder's maps, skipping creature files. The cursor starts on the map after the current
 * one. */
static void list_maps(Ui *ui, const char *title, const char *folder)
{
    list_folder(ui, maps_folder(ui, folder));
    ask_choice(ui, title, open_map);
    const char *in_play = ui_game(ui)->map ? bt_path_name(ui_game(ui)->map->file->path) : "";
    BtDiagnostics *ignored = bt_diagnostics_create();
    Progress progress = progress_load();
    bool is_next = false;
    for (int i = 0; i < ui->play->menu.files.count; i++) {
        const char *name = bt_path_name(ui->play->menu.files.items[i]);
        BtDocument *file =
            bt_document_load(ui->play->menu.files.items[i], MAX_MAP_MEBIBYTES, ignored);
        if (!file || bt_json_field(file->root, "rows") || is_dungeon_file(file)) {
            add_map(ui, i, file, &progress);
            if (is_next)
                menu_start_here(ui);
            is_next = strcmp(name, in_play) == 0;
        }
        bt_document_destroy(file);
    }
    progress_release(&progress);
    bt_diagnostics_destroy(ignored);
}

static void list_lessons(Ui *ui)
{
    list_maps(ui, "Lessons", "maps/lessons");
}

static void list_classics(Ui *ui)
{
    list_maps(ui, "The classics", "maps/classics");
}

static void list_arenas(Ui *ui)
{
    list_maps(ui, "Arenas", "maps/arenas");
}

static void list_sandboxes(Ui *ui)
{
    list_maps(ui, "Playgrounds", "maps");
}

static void enter_dungeon(Ui *ui)
{
    GameOptions options = fresh_options(ui);
    options.is_dungeon = true;
    start_game(ui, options);
}

static void enter_horde(Ui *ui)
{
    GameOptions options = fresh_options(ui);
    options.horde = 10000;
    start_game(ui, options);
}

static void continue_game(Ui *ui)
{
    menu_load(ui, ui->play->menu.files.items[0]);
}

/* Saves the game before moving the lesson's edited files away, since the save refers to them. */
static void reset_lesson(Ui *ui)
{
    const Mounts *mounts = &ui_game(ui)->content->mounts;
    const Mount *copies = lesson_copies(mounts);
    if (!ui_may_leave_game(ui))
        return;
    char *place = lesson_has_copies(mounts) ? retire_lesson_copies(mounts) : NULL;
    if (!place && lesson_has_copies(mounts)) {
        ui_notify(ui, INK_RED, "Not reset: cannot move %s: %s.", copies->path, strerror(errno));
        return;
    }
    GameOptions options = fresh_options(ui);
    char *map_path = bt_duplicate_text(copies->lesson);
    options.map_path = map_path;
    start_game(ui, options);
    if (place && ui->notice.length == 0)
        ui_notify(ui, INK_GREEN, "Reset. Your edits were moved to %s", place);
    free(map_path);
    free(place);
}

static void open_next_lesson(Ui *ui)
{
    char *folder = maps_folder(ui, "maps/lessons");
    char *lesson = progress_next_lesson(folder);
    GameOptions options = fresh_options(ui);
    options.map_path = lesson;
    options.is_dungeon = !lesson;
    start_game(ui, options);
    free(lesson);
    free(folder);
}

static void show_recap(Ui *ui)
{
    travel_by(ui, timeline_last_turn(ui_game(ui)->timeline) - ui_world(ui)->turn);
    if (ui_world(ui)->outcome != OUTCOME_PLAYING)
        ending_show(ui);
}

static bool is_in_lesson(const Ui *ui)
{
    return lesson_copies(&ui_game(ui)->content->mounts);
}

static bool has_ended(const Ui *ui)
{
    return ui->play->guide.has_shown_ending;
}

static bool has_completed_lesson(const Ui *ui)
{
    return lesson_is_complete(ui_game(ui)) && lesson_of(ui_game(ui))->chapter;
}

static bool has_save_to_continue(const Ui *ui)
{
    return ui->play->menu.files.count > 0;
}

static const struct {
    const char *label;
    const char *detail; // NULL to describe the newest save
    void (*open)(Ui *ui);
    bool (*is_offered)(const Ui *ui); // NULL for always
    bool is_suggested;                // the cursor starts on this entry
} entries[] = {
    {"Lessons", "a course, from a first tick to a planner", .open = list_lessons},
    {"The classics", "the famous ideas of game AI, rebuilt in JSON", .open = list_classics},
    {"The dungeon", "outwit its creatures, and bring out the amulet", .open = enter_dungeon},
    {"Arenas", "watch creatures fight it out", .open = list_arenas},
    {"Playgrounds", "maps with no goal", .open = list_sandboxes},
    {"The horde", "walk as a ghost among 10,000 creatures", .open = enter_horde},
    {"The bestiary", "each creature, with its senses and its tree", .open = catalogue_open},
    {"Saved games", "open, copy or delete a save", .open = saved_games_open},
    {"Continue", NULL, continue_game, has_save_to_continue},
    {"Reset this lesson", "start it again without your edits", reset_lesson, is_in_lesson},
    {"The recap", "of the game that has ended", show_recap, has_ended},
    {"Next lesson", "the first that you have not completed", open_next_lesson, has_completed_lesson,
     true},
};

static void open_entry(Ui *ui, const MenuItem *item)
{
    entries[item->value].open(ui);
}

/* Puts the newest save in the menu's file list, unless it is the current game's. Returns its
 * description (caller frees), or NULL if there is none. */
static char *find_save_to_continue(Ui *ui)
{
    const char *in_play = game_save_path(ui_game(ui));
    ListedSaves saves = list_saves();
    paths_release(&ui->play->menu.files);
    char *description = NULL;
    for (int i = 0; i < saves.count && !description; i++) {
        if (in_play && is_same_file(saves.items[i].path, in_play))
            continue;
        description = describe_save(&saves.items[i]);
        paths_add(&ui->play->menu.files, saves.items[i].path);
    }
    listed_saves_release(&saves);
    return description;
}

void menu_open(Ui *ui)
{
    ask_choice(ui, "Bestiary", open_entry);
    char *newest_save = find_save_to_continue(ui);
    for (int i = 0; i < BT_COUNT(entries); i++) {
        if (entries[i].is_offered && !entries[i].is_offered(ui))
            continue;
        menu_add(ui, i, entries[i].label, entries[i].detail ? entries[i].detail : newest_save);
        if (entries[i].is_suggested)
            menu_start_here(ui);
    }
    free(newest_save);
}
