/* The menu of saved games. */
#include "game/ui/modes/state.h"

#include "ai/base/file.h"
#include "game/files/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The values of the items that are not saves. */
enum {
    ITEM_COPY = -2,
    ITEM_DELETE = -1,
};

char *describe_save(const ListedSave *save)
{
    char when[32] = "";
    struct tm local;
    if (localtime_r(&save->written.tv_sec, &local))
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", &local);
    char *name = path_stem(save->path);
    // Turns are appended to an autosave after its summary is written, so the summary's turn may be
    // out of date.
    char *description = save->summary.is_automatic
                            ? bt_format("%s, %s (autosave)", name, when)
                            : bt_format("%s, turn %d, %s", name, save->summary.turn, when);
    free(name);
    return description;
}

/* Opens a menu of the saves. Returns false, with a notice, if there are none. */
static bool ask_which_save(Ui *ui, const char *title,
                           void (*on_choice)(Ui *ui, const MenuItem *item))
{
    ListedSaves saves = list_saves();
    Paths *files = &ui->play->menu.files;
    paths_release(files);
    if (saves.count == 0)
        ui_notify(ui, INK_GRAY, "There is no saved game yet. S saves this one.");
    else
        ask_choice(ui, title, on_choice);
    for (int i = 0; i < saves.count; i++) {
        char *label = describe_save(&saves.items[i]);
        paths_add(files, saves.items[i].path);
        menu_add(ui, i, label, NULL);
        free(label);
    }
    listed_saves_release(&saves);
    return files->count > 0;
}

static void copy_to(Ui *ui, const char *typed)
{
    if (!*typed)
        return;
    const Menu *menu = &ui->play->menu;
    char *destination = path_expand_home(typed);
    char *copy = NULL;
    char *problem = copy_save(menu->files.items[menu->chosen], destination, &copy);
    if (problem) {
        ui_notify(ui, INK_RED, "Not copied: %s.", problem);
    } else {
        ui_notify(ui, INK_GREEN, "Copied. Anybody can open it with: bestiary play --load");
        add_shell_path(&ui->notice, copy);
    }
    free(problem);
    free(copy);
    free(destination);
}

static void ask_where_to_copy(Ui *ui, const MenuItem *item)
{
    ui->play->menu.chosen = item->value;
    ask_text(ui, "Copy it to which folder, or new file?", copy_to);
}

static void delete_save(Ui *ui, int index)
{
    const char *path = ui->play->menu.files.items[index];
    if (unlink(path) != 0) {
        ui_notify(ui, INK_RED, "Not deleted: %s.", strerror(errno));
        return;
    }
    game_forget_save(ui_game(ui), path);
    ui_notify(ui, INK_GREEN, "Deleted %s.", bt_path_name(path));
}

static void ask_to_delete(Ui *ui, const MenuItem *item)
{
    char *question =
        bt_format("Delete %s for good?", bt_path_name(ui->play->menu.files.items[item->value]));
    ask_yes_or_no(ui, question, delete_save, item->value);
    free(question);
}

static void open_item(Ui *ui, const MenuItem *item)
{
    if (item->value == ITEM_COPY)
        ask_which_save(ui, "Copy which save?", ask_where_to_copy);
    else if (item->value == ITEM_DELETE)
        ask_which_save(ui, "Delete which save?", ask_to_delete);
    else
        menu_load(ui, ui->play->menu.files.items[item->value]);
}

void saved_games_open(Ui *ui)
{
    if (!ask_which_save(ui, "Saved games", open_item))
        return;
    if (terminal_has_shell) {
        menu_add(ui, ITEM_COPY, "Copy a save", "to send it to somebody");
        menu_set_key(ui, 'C');
    }
    menu_add(ui, ITEM_DELETE, "Delete a save", "after asking");
    menu_set_key(ui, 'D');
}
