#include "game/ui/modes/editing.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "game/session/editor.h"
#include "game/tools/judge.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/terminal.h"

#include <string.h>

/* Opens the file in the user's editor. A lesson's file or an installed file is copied first. */
static void edit_file(Ui *ui, BtPosition where)
{
    const ContentStore *content = ui_game(ui)->content;
    char *copy = mounts_copy_path(&content->mounts, where.path);
    char *problem = prepare_for_editor(&content->mounts, where.path);

    bt_text_clear(&ui->play->editing.whereabouts);
    if (problem) {
        ui_notify(ui, INK_RED,
                  "That file is edited through a copy, and the copy could not be made: %s.",
                  problem);
    } else {
        where.path = copy ? copy : where.path;
        char *shown = path_shorten(where.path);
        ui_notify(ui, INK_GREEN, "%s is %s", copy ? "Your own copy" : "The file", shown);
        free(shown);
        bt_text_add(&ui->play->editing.whereabouts, copy ? ui->notice.chars : "");
        open_text_editor(ui, where);
    }
    free(problem);
    free(copy);
}

void edit_node(Ui *ui, BtNodeId node)
{
    const BtDiagnostics *problems = ui_game(ui)->reloader.problems;
    const Actor *actor = ui_chosen(ui);
    if (problems && bt_diagnostics_errors(problems) > 0)
        edit_file(ui, bt_diagnostics_gravest(problems)->where);
    else
        edit_file(ui, bt_node_position(species_of(ui_world(ui), actor)->tree,
                                       node == BT_NO_NODE ? deciding_branch(ui_agent(ui)) : node));
}

/* The tunable numbers in the creature's latest version, which may be newer than the one in view. */
static Tunables current_tunables(const Ui *ui)
{
    const Species *species = ui_game(ui)->content->latest.items[ui->play->editing.tuning.species];
    return find_tunables(species, ui->play->editing.tuning.node < bt_tree_node_count(species->tree)
                                      ? ui->play->editing.tuning.node
                                      : BT_NO_NODE);
}

static void tune_chosen_number(Ui *ui)
{
    Tunables tunables = current_tunables(ui);
    char *problem =
        ui->play->editing.tuning.tunable < tunables.count
            ? tune_number(ui_game(ui), &tunables.items[ui->play->editing.tuning.tunable],
                          ui->play->editing.tuning.way)
            : bt_format("that number is gone");
    tunables_release(&tunables);
    tunables = current_tunables(ui);
    if (problem)
        ui_notify(ui, INK_ORANGE, "Not changed: %s.", problem);
    else if (ui->play->editing.tuning.tunable < tunables.count)
        ui_notify(ui, INK_GREEN,
                  "Trying %s. The file is untouched: ! keeps it, r replays with it, and = picks "
                  "another number.",
                  tunables.items[ui->play->editing.tuning.tunable].label);
    free(problem);
    tunables_release(&tunables);
}

static void pick_number(Ui *ui, const MenuItem *item)
{
    ui->play->editing.tuning.tunable = item->value;
    ui->play->editing.tuning.has_number = true;
    if (ui->play->editing.tuning.node != BT_NO_NODE)
        ui->mode = &why_mode;
    if (ui->play->editing.tuning.way != 0)
        tune_chosen_number(ui);
    else
        ui_notify(ui, INK_GREEN, "+ and - now change %s.", item->label);
}

void edit_number(Ui *ui, BtNodeId node, int way)
{
    Tuning *tuning = &ui->play->editing.tuning;
    const int species = ui_chosen(ui)->species;
    const bool is_same = tuning->has_number && tuning->species == species &&
                         (node == BT_NO_NODE || node == tuning->node);
    if (is_same && way != 0) {
        tuning->way = way;
        tune_chosen_number(ui);
        return;
    }
    *tuning = (Tuning){.species = species, .node = node, .way = way};
    Tunables tunables = current_tunables(ui);
    if (tunables.count == 0) {
        ui_notify(ui, INK_ORANGE, "No number is written there. Press e to add one.");
    } else if (tunables.count == 1) {
        pick_number(ui, &(MenuItem){.label = tunables.items[0].label});
    } else {
        ask_choice(ui, "Change which number?", pick_number);
        for (int i = 0; i < tunables.count; i++)
            menu_add(ui, i, tunables.items[i].label, NULL);
    }
    tunables_release(&tunables);
}

void keep_numbers(Ui *ui)
{
    Paths written = {0};
    char *problem = editor_keep(ui_game(ui), &written);
    if (problem)
        ui_notify(ui, INK_ORANGE, "Not kept: %s.", problem);
    else if (written.count == 0)
        ui_notify(ui, INK_GRAY, "There is no tuned number to keep. + and - tune one.");
    else
        ui_notify(ui, INK_GREEN, "Kept in");
    for (int i = 0; i < written.count && !problem; i++) {
        bt_text_add(&ui->notice, " ");
        bt_text_add_owned(&ui->notice, path_shorten(written.items[i]));
        bt_text_add(&ui->notice, i + 1 < written.count ? "," : ".");
    }
    free(problem);
    paths_release(&written);
}

void keep_as_test(Ui *ui, BtNodeId node)
{
    Game *game = ui_game(ui);
    Actor *actor = ui_chosen(ui);
    KeptTest kept =
        keep_moment(game, actor, node == BT_NO_NODE ? deciding_branch(ui_agent(ui)) : node);
    if (kept.problem) {
        ui_notify(ui, INK_ORANGE, "No test was kept: %s.", kept.problem);
    } else {
        ui_notify(ui, INK_GREEN, "Kept as a test that %s. It passes: bestiary test", kept.claim);
        add_shell_path(&ui->notice, kept.path);
    }
    kept_test_release(&kept);
}

static void announce_reload(Ui *ui, const char *names)
{
    const BtDiagnostics *problems = ui_game(ui)->reloader.problems;
    const BtDiagnostic *first =
        bt_diagnostics_count(problems) > 0 ? bt_diagnostics_gravest(problems) : NULL;
    const int count = first ? bt_diagnostics_of(problems, first->severity) : 0;
    if (!first)
        ui_notify(ui, INK_GREEN, "%s reloaded.%s", names,
                  ui_game(ui)->timeline->position > 1 ? " Press r to replay the last turns with it."
                                                      : "");
    else if (first->severity != BT_ERROR)
        ui_notify(ui, INK_YELLOW, "%s reloaded, with %d %s%s. %s:%d: %s", names, count,
                  bt_severity_name(first->severity), count == 1 ? "" : "s",
                  bt_path_name(first->where.path), first->where.line, first->message);
    else
        bt_text_clear(&ui->notice); // the footer already shows the error until it is fixed
    if (ui->play->editing.whereabouts.length > 0)
        bt_text_format(&ui->notice, " %s", ui->play->editing.whereabouts.chars);
    bt_text_clear(&ui->play->editing.whereabouts);
}

bool notice_outdated_copy(Ui *ui)
{
    const ContentStore *content = ui_game(ui)->content;
    char *warning = describe_outdated_copy(&content->mounts, &content->opened);
    const bool is_news = warning && !ui->play->editing.has_outdated_copy;
    if (is_news)
        ui_notify(ui, INK_ORANGE, "%s", warning);
    ui->play->editing.has_outdated_copy = warning != NULL;
    free(warning);
    return is_news;
}

bool take_in_edits(Ui *ui)
{
    const bool had_trial = editor_on_trial(ui_game(ui)) != NULL;
    char *names = reloader_poll(&ui_game(ui)->reloader, ui_game(ui)->content);
    if (!names)
        return false;
    game_adopt_trees(ui_game(ui));
    announce_reload(ui, names);
    if (had_trial && !editor_on_trial(ui_game(ui)))
        bt_text_add(&ui->notice, " That discards your tuned number.");
    guide_follow(ui, PRESS_NONE);
    free(names);
    return true;
}

void editing_release(Editing *editing)
{
    bt_text_release(&editing->whereabouts);
    *editing = (Editing){0};
}
