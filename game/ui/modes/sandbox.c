#include "game/ui/modes/modes.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/values.h"
#include "game/content/file_kinds.h"
#include "game/content/map.h"
#include "game/session/controls.h"
#include "game/session/editor.h"
#include "game/ui/modes/state.h"

#include <string.h>

static void spawn_of_kind(Ui *ui, Kind kind, const char *name)
{
    ContentStore *content = ui_game(ui)->content;
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const int species =
        content_need(content, kind, name, (BtPosition){.path = "spawn"}, diagnostics);
    if (species == NO_SPECIES) {
        ui_notify(ui, INK_ORANGE, "%s", bt_diagnostics_gravest(diagnostics)->text);
    } else if (kind == KIND_ITEM) {
        brush_take(ui, INPUT_PUT_ITEM,
                   content_need_item(content, name, (BtPosition){0}, diagnostics));
    } else {
        brush_take(ui, kind == KIND_STATUS ? INPUT_AFFLICT : INPUT_SPAWN, species);
        ui->play->sandbox.brush.is_loose =
            kind == KIND_OBJECT && !content->latest.items[species]->body.solid;
    }
    bt_diagnostics_destroy(diagnostics);
}

static void create_creature(Ui *ui, const MenuItem *base)
{
    const char *name = bt_text_view(&ui->play->sandbox.new_name);
    char *problem = editor_create(ui_game(ui), name, base->value < 0 ? NULL : base->label);
    if (problem) {
        ui_notify(ui, INK_ORANGE, "Not made: %s.", problem);
    } else {
        ui_notify(ui, INK_GREEN,
                  "Move the cursor to a free cell, and press Enter to put the %s there.", name);
        spawn_of_kind(ui, KIND_CREATURE, name);
        ui->play->sandbox.is_newborn = true;
    }
    free(problem);
}

static void ask_for_base(Ui *ui, const char *name)
{
    bt_text_clear(&ui->play->sandbox.new_name);
    bt_text_add(&ui->play->sandbox.new_name, name + strspn(name, " "));
    char *problem = editor_check_name(ui_game(ui), ui->play->sandbox.new_name.chars);
    if (problem) {
        char *title = bt_format("Another name, since %s", problem);
        ask_text(ui, title, ask_for_base);
        free(title);
        free(problem);
        return;
    }

    ask_search(ui, "Start from nothing, or extend another?", create_creature);
    menu_add(ui, -1, "(blank)", "A plain body, and a tree that only waits.");
    Paths names = names_of_kind(&ui_game(ui)->content->mounts, KIND_CREATURE);
    for (int i = 0; i < names.count; i++)
        menu_add(ui, i, names.items[i], "Its body and its tree, with your changes.");
    paths_release(&names);
}

static void ask_for_name(Ui *ui)
{
    ask_text(ui, "What is the new creature called?", ask_for_base);
}

static void spawn_listed(Ui *ui, const MenuItem *item)
{
    if (item->value == KIND_COUNT)
        ask_for_name(ui);
    else
        spawn_of_kind(ui, (Kind)item->value, item->label);
}

void sandbox_ask_thing(Ui *ui)
{
    ask_search(ui, "Place what?", spawn_listed);
    menu_add(ui, KIND_COUNT, "(a new creature)", "Make one of your own.");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Paths names = names_of_kind(&ui_game(ui)->content->mounts, kind);
        for (int i = 0; i < names.count; i++)
            menu_add(ui, (int)kind, names.items[i], kind_names[kind]);
        paths_release(&names);
    }
}

static void start_removing(Ui *ui)
{
    brush_take(ui, INPUT_REMOVE, 0);
}

static void paint_chosen(Ui *ui, const MenuItem *item)
{
    if (item->value < TERRAIN_COUNT)
        brush_take(ui, INPUT_PAINT, item->value);
    else
        brush_take(ui, INPUT_DARKEN, item->value == TERRAIN_COUNT);
}

void sandbox_ask_terrain(Ui *ui)
{
    ask_choice(ui, "Paint", paint_chosen);
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        menu_add(ui, (int)terrain, terrain_info[terrain].phrase,
                 (const char[]){terrain_info[terrain].glyph, '\0'});
    menu_add(ui, TERRAIN_COUNT, "darkness", NULL);
    menu_add(ui, TERRAIN_COUNT + 1, "light", NULL);
}

static void start_moving_player(Ui *ui)
{
    brush_take(ui, INPUT_MOVE_PLAYER, 0);
}

static void start_noises(Ui *ui)
{
    brush_take(ui, INPUT_NOISE, 0);
}

static void set_typed_value(Ui *ui, const char *typed)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtDocument *json = bt_document_parse("value", typed, (int)strlen(typed), diagnostics);
    if (json && bt_json_to_value(ui_game(ui)->content->registry, json->root,
                                 &ui->play->sandbox.brush.value, diagnostics))
        brush_apply(ui);
    else
        ui_notify(ui, INK_ORANGE,
                  "Not set: write a value as in a file, such as 3, \"sit\" or [20, 5] (%s).",
                  bt_diagnostics_gravest(diagnostics)->message);
    bt_document_destroy(json);
    bt_diagnostics_destroy(diagnostics);
}

static void ask_for_value(Ui *ui, const MenuItem *item)
{
    ui->play->sandbox.brush =
        (Input){INPUT_SET_KEY, .whom = ui_game(ui)->timeline->focus,
                .key = bt_registry_text(ui_game(ui)->content->registry, item->label).symbol};
    ask_text(ui, "Its new value: 3, true, \"text\", [x, y] or null", set_typed_value);
}

static void ask_which_key(Ui *ui)
{
    if (!ui_study_somebody(ui))
        return;
    const BtTree *tree = species_of(ui_world(ui), ui_chosen(ui))->tree;
    ask_choice(ui, "Set which of its keys?", ask_for_value);
    for (BtKey key = 1; key <= bt_tree_key_count(tree); key++) {
        const BtHostKey *host = bt_key_info(tree, key)->host;
        if (!host || host->forget)
            menu_add(ui, key, bt_key_name(tree, key), host ? host->doc : NULL);
    }
}

static void write_map(Ui *ui, const char *typed)
{
    typed += strspn(typed, " ");
    char *name = path_expand_home(*typed ? typed : "scene");
    char *path = has_ending(typed, "/") || strcmp(typed, "~") == 0
                     ? path_join(name, "scene.json")
                     : bt_format("%s%s", name, has_ending(name, ".json") ? "" : ".json");
    char *shown = path_shorten(path);
    char *problem = scene_write(ui_world(ui), ui_game(ui)->content, path);
    if (problem)
        ui_notify(ui, INK_ORANGE, "Not written: %s.", problem);
    else
        ui_notify(ui, INK_GREEN, "Wrote %s.", shown);
    free(problem);
    free(shown);
    free(path);
    free(name);
}

static void ask_where_to_write(Ui *ui)
{
    ask_text(ui, "Write the scene to which new file?", write_map);
}

static const struct {
    const char *label;
    const char *detail;
    void (*start)(Ui *ui);
} tools[] = {
    {"Place", "a creature, an object or an item; or give a status", sandbox_ask_thing},
    {"Move the player", "to any free cell", start_moving_player},
    {"Remove", "a creature or a thing", start_removing},
    {"Paint", "terrain, darkness or light", sandbox_ask_terrain},
    {"Make a noise", "as loud as a thrown stone", start_noises},
    {"Set a blackboard value", "of the creature under study", ask_which_key},
    {"Write the scene out", "as a map file", ask_where_to_write},
    {"New creature", "blank, or extending another", ask_for_name},
};

static void start_tool(Ui *ui, const MenuItem *item)
{
    tools[item->value].start(ui);
}

void sandbox_open(Ui *ui)
{
    ui->play->view.controls.asking = ASKING_NOTHING;
    ask_choice(ui, "Sandbox", start_tool);
    for (int i = 0; i < BT_COUNT(tools); i++)
        menu_add(ui, i, tools[i].label, tools[i].detail);
}
