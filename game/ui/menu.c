/* The menu of things to play. */
#include "ai/load/file.h"
#include "game/timeline/save.h"
#include "game/ui/screen.h"

#include <string.h>

/* A dungeon takes long enough to be worth keeping. */
static void start_game(Ui *ui, GameOptions options)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    const World *world = ui_world(ui);
    const bool is_worth_saving =
        world->levels.count > 1 && world->turn > 0 && world->outcome == OUTCOME_PLAYING;
    if (!game) {
        ui_notify(ui, INK_RED, "%s", first_problem(diagnostics)->text);
    } else if (is_worth_saving && !options.save_path && !ui_save(ui)) {
        game_close(game);
    } else {
        ui_switch_game(ui, game);
    }
    bt_diagnostics_destroy(diagnostics);
}

static GameOptions fresh_options(const Ui *ui)
{
    GameOptions options = ui->options;
    options.map_path = options.save_path = NULL;
    options.is_dungeon = false;
    options.horde = 0;
    options.seed = bt_hash(options.seed, (uint64_t)clock_microseconds()) % 100000;
    return options;
}

static void open_map(Ui *ui, const MenuItem *item)
{
    GameOptions options = fresh_options(ui);
    options.map_path = ui->listed.items[item->value];
    start_game(ui, options);
}

static void open_save(Ui *ui, const MenuItem *item)
{
    GameOptions options = fresh_options(ui);
    options.save_path = ui->listed.items[item->value];
    start_game(ui, options);
}

static void list_folder(Ui *ui, char *folder)
{
    paths_release(&ui->listed);
    list_json_files(&ui->listed, folder, false);
    free(folder);
}

/* A game that was started in a working folder, as `init` makes one, lists that folder's maps. */
static char *maps_folder(const Ui *ui, const char *part)
{
    static const char *const ways_up[] = {"", "../", "../../"};
    char *folder = NULL;
    for (int i = 0; ui->options.map_path && !folder && i < BT_COUNT(ways_up); i++) {
        char *top = bt_path_beside(ui->options.map_path, ways_up[i]);
        char *lessons = path_join(top, "maps/lessons");
        folder = is_folder(lessons) ? path_join(top, part) : NULL;
        free(lessons);
        free(top);
    }
    return folder ? folder : shipped_path(part);
}

/* It opens at the map after the one in play. A folder of maps may hold their creatures too. */
static void list_maps(Ui *ui, const char *title, const char *folder)
{
    list_folder(ui, maps_folder(ui, folder));
    ask_choice(ui, title, open_map);
    const char *in_play = ui->game->map ? bt_path_name(ui->game->map->file->path) : "";
    BtDiagnostics *ignored = bt_diagnostics_create();
    for (int i = 0; i < ui->listed.count; i++) {
        const char *name = bt_path_name(ui->listed.items[i]);
        BtDocument *file = bt_document_load(ui->listed.items[i], MAX_MAP_MEBIBYTES, ignored);
        const BtJson *own_title = file ? bt_json_field(file->root, "title") : NULL;
        if (!file || bt_json_field(file->root, "rows"))
            menu_add(ui, i, own_title && own_title->text ? own_title->text : name, NULL);
        if (strcmp(name, in_play) == 0)
            ui->dialog.cursor = ui->dialog.items.count;
        bt_document_destroy(file);
    }
    if (ui->dialog.cursor == ui->dialog.items.count)
        ui->dialog.cursor = 0;
    bt_diagnostics_destroy(ignored);
}

static void list_lessons(Ui *ui)
{
    list_maps(ui, "Lessons", "maps/lessons");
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

static void list_saves(Ui *ui)
{
    list_folder(ui, save_folder());
    if (ui->listed.count == 0) {
        ui_notify(ui, INK_GRAY, "There is no saved game yet. S saves this one.");
        return;
    }
    ask_choice(ui, "Saved games", open_save);
    for (int i = 0; i < ui->listed.count; i++)
        menu_add(ui, i, bt_path_name(ui->listed.items[i]), NULL);
}

static const struct {
    const char *label;
    const char *detail;
    void (*open)(Ui *ui);
} entries[] = {
    {"Lessons", "one idea at a time, with hints", list_lessons},
    {"The dungeon", "outwit its creatures, and bring out the amulet", enter_dungeon},
    {"Arenas", "watch creatures fight it out", list_arenas},
    {"Playgrounds", "maps with no goal", list_sandboxes},
    {"The bestiary", "each creature, with its senses and its tree", catalogue_open},
    {"Saved games", NULL, list_saves},
    {"The horde", "walk as a ghost among 10,000 creatures", enter_horde},
};

static void open_entry(Ui *ui, const MenuItem *item)
{
    entries[item->value].open(ui);
}

void menu_open(Ui *ui)
{
    ask_choice(ui, "Bestiary", open_entry);
    for (int i = 0; i < BT_COUNT(entries); i++)
        menu_add(ui, i, entries[i].label, entries[i].detail);
}
