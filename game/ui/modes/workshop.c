/* The "Create" menu: a working folder, and the maps that the user builds in it. */
#include "game/ui/modes/modes.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/files/folders.h"
#include "game/files/writing.h"
#include "game/ui/modes/state.h"

#include <string.h>

/* In the user's state folder, this file holds the path of the working folder. */
#define WORKSHOP_FILE "workshop.txt"

enum {
    ITEM_NEW_MAP = -1,
    BLANK_WIDTH = 28, // as wide as an 80x24 screen shows in square cells
    BLANK_HEIGHT = 14,
};

char *workshop_maps_folder(const Ui *ui)
{
    char *folder = maps_folder(ui, "maps");
    char *shipped = shipped_path("maps");
    char *note = user_path(USER_STATE, WORKSHOP_FILE);
    char *remembered = bt_file_read(note, 1).bytes;
    if (is_same_file(folder, shipped)) {
        free(folder);
        folder = remembered && is_folder(remembered) ? path_join(remembered, "maps") : NULL;
    }
    free(remembered);
    free(note);
    free(shipped);
    return folder;
}

static char *blank_map(const char *title)
{
    BtText text = {0};
    bt_text_add(&text, "{\n  \"$schema\": \"./map.schema.json\",\n  \"title\": ");
    bt_text_add_owned(&text, bt_json_quote(title));
    bt_text_add(&text, ",\n  \"rows\": [");
    for (int y = 0; y < BLANK_HEIGHT; y++) {
        bt_text_add(&text, y == 0 ? "\n    \"" : "\",\n    \"");
        for (int x = 0; x < BLANK_WIDTH; x++) {
            const bool is_border =
                x == 0 || y == 0 || x == BLANK_WIDTH - 1 || y == BLANK_HEIGHT - 1;
            bt_text_add(&text, is_border ? "#" : x == 2 && y == 2 ? "@" : ".");
        }
    }
    bt_text_add(&text, "\"\n  ],\n  \"legend\": {}\n}\n");
    return bt_text_take(&text);
}

static void build(Ui *ui, const char *path)
{
    if (menu_open_map(ui, path) && ui_game(ui)->map)
        brush_begin_building(ui);
}

static void create_map(Ui *ui, const char *typed)
{
    const char *title = typed + strspn(typed, " ");
    char *folder = workshop_maps_folder(ui);
    if (!*title || !folder) {
        free(folder);
        return;
    }
    char *slug = path_slug(title);
    char *stem = path_join(folder, slug);
    char *path = unused_path(stem, ".json");
    char *text = blank_map(title);
    char *problem = create_file(path, text);
    if (problem)
        ui_notify(ui, INK_RED, "Not made: %s.", problem);
    else
        build(ui, path);
    free(problem);
    free(text);
    free(path);
    free(stem);
    free(slug);
    free(folder);
}

static void ask_for_title(Ui *ui)
{
    ask_text(ui, "What is the new map called?", create_map);
}

static void create_folder(Ui *ui, const char *typed)
{
    if (!*typed)
        return;
    char *expanded = path_expand_home(typed);
    char *folder = path_absolute(expanded);
    char *note = user_path(USER_STATE, WORKSHOP_FILE);
    char *problem = make_working_folder(folder).problem;
    problem = problem ? problem : replace_file(note, folder);
    if (problem)
        ui_notify(ui, INK_RED, "Not made: %s.", problem);
    else
        ask_for_title(ui);
    free(problem);
    free(note);
    free(folder);
    free(expanded);
}

static void build_listed(Ui *ui, int index)
{
    build(ui, ui->play->menu.files.items[index]);
}

static void open_item(Ui *ui, const MenuItem *item)
{
    if (item->value == ITEM_NEW_MAP)
        ask_for_title(ui);
    else
        ask_yes_or_no(ui, "Each change replaces the rows and the legend in the map's file. Go on?",
                      build_listed, item->value);
}

void workshop_open(Ui *ui)
{
    char *folder = workshop_maps_folder(ui);
    if (!folder) {
        ask_text(ui, "Your maps and creatures need a folder. Make it where?", create_folder);
        suggest_text(ui, "~/my-bestiary");
        return;
    }
    char *shown = path_shorten(folder);
    char *title = bt_format("Create, in %s", shown);
    ask_choice(ui, title, open_item);
    paths_release(&ui->play->menu.files);
    menu_add(ui, ITEM_NEW_MAP, "A new map", "An empty room, to paint and to fill");
    menu_add_maps(ui, folder, is_users_own_map);
    free(title);
    free(shown);
    free(folder);
}
