/* The main menu, which the title screen also shows. */
#include "game/ui/modes/modes.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/random.h"
#include "game/content/meter.h"
#include "game/files/copies.h"
#include "game/files/folders.h"
#include "game/session/game.h"
#include "game/session/progress.h"
#include "game/timeline/timeline.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/terminal.h"

#include <errno.h>
#include <string.h>

static void open_faulty_copy(Ui *ui, int line)
{
    const Paths *files = &ui->play->menu.files;
    open_text_editor(ui, (BtPosition){files->items[files->count - 1], line});
}

/* Shows why a game could not be opened. If the error is in the user's edited copy of a file, offers
 * to open the copy, since the user may not know where it is. */
static void report_failure(Ui *ui, const BtDiagnostic *problem)
{
    const BtPosition where = problem->where;
    char *original = where.line > 0 ? original_of_copy(where.path) : NULL;
    if (original) {
        char *question = bt_format("Your copy of %s has a mistake on line %d. Open it?",
                                   bt_path_name(where.path), where.line);
        paths_add(&ui->play->menu.files, where.path);
        ask_yes_or_no(ui, question, open_faulty_copy, where.line);
        free(question);
    }
    ui_notify(ui, meter_take_stop() ? INK_ORANGE : INK_RED, "%s", problem->text);
    free(original);
}

bool menu_start_game(Ui *ui, GameOptions options)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    const bool may_start = game && ui_may_leave_game(ui);
    if (!game)
        report_failure(ui, bt_diagnostics_gravest(diagnostics));
    else if (may_start)
        ui_switch_game(ui, game);
    else
        game_close(game);
    bt_diagnostics_destroy(diagnostics);
    return may_start;
}

GameOptions menu_fresh_options(const Ui *ui)
{
    GameOptions options = ui->play->menu.options;
    options.map_path = options.save_path = NULL;
    options.is_dungeon = false;
    options.horde = 0;
    options.seed = bt_hash(options.seed, (uint64_t)clock_microseconds()) % 100000;
    return options;
}

bool menu_open_map(Ui *ui, const char *path)
{
    GameOptions options = menu_fresh_options(ui);
    options.map_path = path;
    return menu_start_game(ui, options);
}

void menu_load(Ui *ui, const char *path)
{
    // The save may be this game's own autosave, which must be up to date before it is read.
    const char *own = game_save_path(ui_game(ui));
    if (own && is_same_file(own, path) && !ui_may_leave_game(ui))
        return;
    GameOptions options = menu_fresh_options(ui);
    options.save_path = path;
    menu_start_game(ui, options);
}

/* Saves the game before moving the lesson's edited files away, since the save refers to them. */
static void reset_lesson(Ui *ui, BT_UNUSED int key)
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
    char *map_path = bt_duplicate_text(copies->lesson);
    if (menu_open_map(ui, map_path) && place) {
        ui_notify(ui, INK_GREEN, "Reset. Your edits were moved to ");
        bt_text_add_owned(&ui->notice, path_shorten(place));
    }
    free(map_path);
    free(place);
}

static void ask_to_reset_lesson(Ui *ui)
{
    ask_yes_or_no(ui, "Start this lesson again? Your edits to it are put aside.", reset_lesson,
                  PRESS_NONE);
}

static bool is_in_course(const Ui *ui)
{
    return lesson_of(ui_game(ui)) && lesson_of(ui_game(ui))->chapter;
}

static void open_next_lesson(Ui *ui)
{
    char *folder = maps_folder(ui, "maps/lessons");
    GameOptions options = menu_fresh_options(ui);
    char *lesson = progress_next_lesson(folder);
    options.map_path = lesson;
    options.is_dungeon = !lesson;
    menu_start_game(ui, options);
    free(lesson);
    free(folder);
}

/* What Continue opens. */
typedef struct {
    char *save;        // or NULL for the next lesson
    char *description; // or NULL if there is nothing to continue
} LastGame;

/* Decides what Continue opens: the newest save other than this game's, or the course if a lesson
 * was opened more recently. */
static LastGame find_last_game(const Ui *ui)
{
    const char *in_play = game_save_path(ui_game(ui));
    const struct timespec course = progress_time();
    ListedSaves saves = list_saves();
    const ListedSave *save = saves.items;
    while (save < saves.items + saves.count && in_play && is_same_file(save->path, in_play))
        save++;
    LastGame last = {0};
    const bool has_save = save < saves.items + saves.count;
    const bool is_on_course = course.tv_sec > 0 && !is_in_course(ui);
    if (has_save && (!is_on_course || is_later(save->written, course)))
        last = (LastGame){bt_duplicate_text(save->path), describe_save(save)};
    else if (course.tv_sec > 0)
        last.description = bt_duplicate_text("the course, where you left it");
    listed_saves_release(&saves);
    return last;
}

char *menu_describe_last_game(const Ui *ui)
{
    const LastGame last = find_last_game(ui);
    free(last.save);
    return last.description;
}

static void continue_game(Ui *ui)
{
    const LastGame last = find_last_game(ui);
    if (last.save)
        menu_load(ui, last.save);
    else if (last.description)
        open_next_lesson(ui);
    else
        ui_notify(ui, INK_GRAY, "There is nothing to continue yet.");
    free(last.save);
    free(last.description);
}

static void show_recap(Ui *ui)
{
    travel_by(ui, timeline_last_turn(ui_game(ui)->timeline) - ui_world(ui)->turn);
    if (ui_world(ui)->outcome != OUTCOME_PLAYING)
        ending_show(ui);
}

static bool is_in_lesson(const Ui *ui)
{
    return ui->screen != &title_screen && lesson_copies(&ui_game(ui)->content->mounts);
}

static bool has_ended(const Ui *ui)
{
    return ui->play->guide.has_shown_ending;
}

static bool has_completed_lesson(const Ui *ui)
{
    return is_in_course(ui) && lesson_is_complete(ui_game(ui));
}

const MenuEntry menu_entries[] = {
    {'c', "Continue", "nothing yet", .open = continue_game},
    {'l', "Learn", "a course in game AI, from a first tick to a planner", .open = list_lessons},
    {'p', "Play", "a dungeon that you win by understanding its creatures", .open = list_games},
    {'w', "Watch", "famous ideas of game AI, rebuilt in JSON", .open = list_shows},
    {'r', "Create", "a map and creatures of your own", .open = workshop_open},
    {'b', "The bestiary", "each creature, with its senses and its tree", .open = catalogue_open},
    {'s', "Saved games", "open, copy or delete a save", .open = saved_games_open},
    {'n', "Next lesson", "the first that you have not completed", open_next_lesson,
     has_completed_lesson, true},
    {'a', "This lesson again", "from the start, without your edits", ask_to_reset_lesson,
     is_in_lesson},
    {'e', "The ending", "the recap of the game that has ended", show_recap, has_ended},
    {'q', "Quit", "any game in play is saved", .open = ui_ask_to_quit},
};

static void open_entry(Ui *ui, const MenuItem *item)
{
    menu_entries[item->value].open(ui);
}

void menu_open(Ui *ui)
{
    ask_choice(ui, "Bestiary", open_entry);
    char *last_game = menu_describe_last_game(ui);
    for (int i = 0; i < BT_COUNT(menu_entries); i++) {
        const MenuEntry *entry = &menu_entries[i];
        if (entry->is_offered && !entry->is_offered(ui))
            continue;
        menu_add(ui, i, entry->label, i == MENU_CONTINUE && last_game ? last_game : entry->detail);
        menu_set_key(ui, entry->key);
        if (entry->is_suggested)
            menu_start_here(ui);
    }
    free(last_game);
}
