/* The menus that list maps: the course, the games to play, and the scenes to watch. */
#include "game/ui/modes/modes.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/files/folders.h"
#include "game/session/game.h"
#include "game/session/progress.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"

#include <string.h>

/* The values of the items that are not files. */
enum {
    ITEM_DUNGEON = -2,
    ITEM_HORDE = -1,
    HORDE_SIZE = 10000,
};

char *maps_folder(const Ui *ui, const char *part)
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

static void open_item(Ui *ui, const MenuItem *item)
{
    GameOptions options = menu_fresh_options(ui);
    options.is_dungeon = item->value == ITEM_DUNGEON;
    options.horde = item->value == ITEM_HORDE ? HORDE_SIZE : 0;
    options.map_path = item->value >= 0 ? ui->play->menu.files.items[item->value] : NULL;
    menu_start_game(ui, options);
}

/* Adds a map to the menu. A lesson shows its chapter, and a check mark once it is complete. Any
 * other map shows the first sentence of its intro. */
static void add_map(Ui *ui, const char *path, const BtJson *top, const Progress *progress)
{
    const char *chapter = bt_json_text(bt_json_field(top, "lesson"), "chapter");
    const char *tick = !*chapter ? "" : progress_has_completed(progress, path) ? "✓ " : "  ";
    const char *title = bt_json_text(top, "title");
    const char *intro = bt_json_text(top, "intro");
    const char *stop = strstr(intro, ". ");
    char *stem = path_stem(path);
    char *label = bt_format("%s%s", tick, *title ? title : stem);
    char *detail = bt_format("%.*s", stop ? (int)(stop - intro) : (int)strlen(intro), intro);
    menu_add(ui, ui->play->menu.files.count, label, *chapter ? chapter : detail);
    paths_add(&ui->play->menu.files, path);
    free(detail);
    free(label);
    free(stem);
}

void menu_add_maps(Ui *ui, const char *folder, bool (*is_wanted)(const char *path))
{
    Paths files = {0};
    list_json_files(&files, folder, false);
    BtDiagnostics *ignored = bt_diagnostics_create();
    Progress progress = progress_load();
    char *next_lesson = progress_next_lesson(folder);
    for (int i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        BtDocument *file = bt_document_load(path, MAX_MAP_MEBIBYTES, ignored);
        const BtJson *top = file ? file->root : NULL; // a broken map is listed, to show its error
        const bool is_title = bt_json_field(bt_json_field(top, "opening"), "shots");
        if ((!file || bt_json_field(top, "rows") || is_dungeon_file(file)) && !is_title &&
            (!is_wanted || is_wanted(path))) {
            add_map(ui, path, top, &progress);
            if (next_lesson && strcmp(path, next_lesson) == 0 &&
                bt_json_field(bt_json_field(top, "lesson"), "chapter"))
                menu_start_here(ui);
        }
        bt_document_destroy(file);
    }
    free(next_lesson);
    progress_release(&progress);
    bt_diagnostics_destroy(ignored);
    paths_release(&files);
}

static void begin_list(Ui *ui, const char *title)
{
    ask_choice(ui, title, open_item);
    paths_release(&ui->play->menu.files);
}

static void add_part(Ui *ui, const char *part, bool (*is_wanted)(const char *path))
{
    char *folder = maps_folder(ui, part);
    menu_add_maps(ui, folder, is_wanted);
    free(folder);
}

void list_lessons(Ui *ui)
{
    begin_list(ui, "Learn");
    add_part(ui, "maps/lessons", NULL);
}

void list_shows(Ui *ui)
{
    begin_list(ui, "Watch");
    add_part(ui, "maps/classics", NULL);
    add_part(ui, "maps/arenas", NULL);
}

bool is_users_own_map(const char *path)
{
    char *name = path_join("maps", bt_path_name(path));
    char *shipped = shipped_path(name);
    const bool is_own = !file_exists(shipped);
    free(shipped);
    free(name);
    return is_own;
}

static bool is_not_the_dungeon(const char *path)
{
    return strcmp(bt_path_name(path), "dungeon.json") != 0;
}

void list_games(Ui *ui)
{
    begin_list(ui, "Play");
    menu_add(ui, ITEM_DUNGEON, "The dungeon", "Outwit its creatures, and bring out the amulet");
    menu_add(ui, ITEM_HORDE, "The horde", "Walk as a ghost among 10,000 creatures");
    add_part(ui, "maps", is_not_the_dungeon);
    char *listed = maps_folder(ui, "maps");
    char *workshop = workshop_maps_folder(ui);
    if (workshop && !is_same_file(workshop, listed))
        menu_add_maps(ui, workshop, is_users_own_map);
    free(workshop);
    free(listed);
}
