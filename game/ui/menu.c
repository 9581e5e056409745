/* The menu, and the bestiary. */
#include "ai/explain/graph.h"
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

/* It opens at the map after the one in play. */
static void list_maps(Ui *ui, const char *title, const char *folder)
{
    list_folder(ui, shipped_path(folder));
    ask_choice(ui, title, open_map);
    BtDiagnostics *ignored = bt_diagnostics_create();
    for (int i = 0; i < ui->listed.count; i++) {
        BtDocument *file = bt_document_load(ui->listed.items[i], MAX_MAP_MEBIBYTES, ignored);
        const BtJson *name = file ? bt_json_field(file->root, "title") : NULL;
        menu_add(ui, i, name && name->text ? name->text : bt_path_name(ui->listed.items[i]), NULL);
        if (ui->game->map &&
            strcmp(bt_path_name(ui->listed.items[i]), bt_path_name(ui->game->map->file->path)) == 0)
            ui->dialog.cursor = (i + 1) % ui->listed.count;
        bt_document_destroy(file);
    }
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

static void describe_species(BtText *page, const Species *species)
{
    const Senses *senses = &species->senses;
    bt_text_format(page, "%s  %s\n\n%s\n\nHealth %d, speed %d, damage %d", species->glyph,
                   species->name, species->about, species->hp, species->speed,
                   species->attack.damage);
    if (species->ranged.range > 0)
        bt_text_format(page, "; shoots %d steps for %d", species->ranged.range,
                       species->ranged.damage);
    if (species->depths.first > 0)
        bt_text_format(page, ". Lives on levels %d to %d", species->depths.first,
                       species->depths.last);
    bt_text_format(page, ".\nSight %d over %d degrees, hearing %d, smell %d, memory %d%s.\n\n",
                   senses->sight, senses->cone, senses->hearing, senses->smell, senses->memory,
                   senses->awareness.rise > 0 ? "; slow to notice" : "");
    char *tree = bt_tree_graph(species->tree, BT_GRAPH_TEXT);
    bt_text_format(page, "%s\n%s", tree, bt_tree_file_path(species->tree, 0));
    free(tree);
}

/* Loads into a library of its own, so that the game's cast stays as it is. With no name, it lists.
 */
static void browse(Ui *ui, const char *name);

static void show_creature(Ui *ui, const MenuItem *item)
{
    browse(ui, item->label);
}

static void browse(Ui *ui, const char *name)
{
    Library *library = library_create(creature_folders(&ui->game->library->folders, NULL));
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Paths names = library_creature_names(library);
    if (!name)
        ask_choice(ui, "The bestiary", show_creature);
    for (int i = 0; i < names.count; i++) {
        const bool is_wanted = !name || strcmp(name, names.items[i]) == 0;
        const int species =
            is_wanted ? library_need(library, names.items[i], (BtPosition){.path = ""}, diagnostics)
                      : NO_SPECIES;
        if (species != NO_SPECIES && !name)
            menu_add(ui, i, names.items[i], library->latest.items[species]->about);
        else if (species != NO_SPECIES)
            describe_species(open_text_page(ui), library->latest.items[species]);
    }
    paths_release(&names);
    bt_diagnostics_destroy(diagnostics);
    library_destroy(library);
}

static void list_creatures(Ui *ui)
{
    browse(ui, NULL);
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
    {"The bestiary", "each creature, with its senses and its tree", list_creatures},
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
