#include "game/ui/debugger/ui_state.h"

#include "game/files/paths.h"

#include <stdlib.h>

void ui_choose(Ui *ui, AgentId id)
{
    ui->source->choose(ui->source, id);
    ui->asked_node = BT_NO_NODE;
    ui->asked_key = BT_NO_KEY;
}

static void choose_next(Ui *ui, int way)
{
    ui_choose(ui, ui->source->next_agent(ui->source, ui_chosen_id(ui), way));
}

void ui_keep_choice(Ui *ui)
{
    if (ui->shows_overlay && !ui_agent(ui).tree)
        choose_next(ui, 1);
    // A reload, or a step in time, may have given the agent a smaller tree.
    const BtTree *tree = ui_agent(ui).tree;
    if (tree &&
        (ui->asked_node >= bt_tree_node_count(tree) || ui->asked_key > bt_tree_key_count(tree)))
        ui_choose(ui, ui_chosen_id(ui));
}

bool ui_study_somebody(Ui *ui)
{
    ui->shows_overlay = true;
    ui_keep_choice(ui);
    if (!ui_agent(ui).tree)
        ui_notify(ui, INK_GRAY, "%s", ui->host->why_nobody(ui));
    return ui_agent(ui).tree != NULL;
}

Question ui_question(const Ui *ui)
{
    const BtAgent agent = ui_agent(ui);
    Question question = {ABOUT_ACTION, ui_chosen_id(ui), agent.turn,
                         agent.tree,   ui->asked_node,   .key = ui->asked_key};
    if (ui->is_asking && question.node != BT_NO_NODE)
        question.topic = ABOUT_NODE;
    else if (ui->is_asking && question.key != BT_NO_KEY)
        question.topic = ABOUT_KEY;
    return question;
}

char *ui_answer_line(const Ui *ui, Question question)
{
    Answer answer = ui->source->ask(ui->source, question);
    char *line = bt_duplicate_text(answer.line);
    answer_release(&answer);
    return line;
}

bool ui_press_common(Ui *ui, int key, BtNodeId node, BtKey board_key)
{
    const Command command = key_command(key);
    switch (command) {
    case COMMAND_BACK:
    case COMMAND_FORWARD:
        travel_by(ui, command == COMMAND_BACK ? -1 : 1);
        return true;
    case COMMAND_FAR_BACK:
    case COMMAND_FAR_FORWARD:
        travel_by(ui, command == COMMAND_FAR_BACK ? -10 : 10);
        return true;
    case COMMAND_NEXT:
    case COMMAND_PREVIOUS:
        if (ui->shows_overlay)
            choose_next(ui, command == COMMAND_NEXT ? 1 : -1);
        ui->shows_overlay = true;
        return true;
    case COMMAND_UNFOLD:
        ui->is_unfolded = !ui->is_unfolded;
        ui->shows_overlay = true;
        return true;
    case COMMAND_DIAGRAM:
        diagram_open(ui, node);
        return true;
    case COMMAND_WHY_RANGE:
        why_ask_range(ui, node, board_key);
        return true;
    case COMMAND_WHY_GONE:
        why_choose_departed(ui);
        return true;
    case COMMAND_TIMELINE:
        timeline_view_open(ui, node);
        return true;
    default:
        return ui->host->press_on_agent(ui, key, node, board_key);
    }
}

void ui_notify(Ui *ui, Ink ink, const char *format, ...)
{
    bt_text_clear(&ui->notice);
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&ui->notice, format, arguments);
    va_end(arguments);
    ui->notice_ink = ink;
}

void ui_release(Ui *ui)
{
    free(ui->departures.items);
    diagram_release(&ui->diagram);
    dialog_release(&ui->dialog);
    facts_release(&ui->facts);
    form_release(&ui->form);
    free(ui->node_form.rows.items);
    tracks_release(&ui->timeline_view.tracks);
    tree_editing_release(&ui->tree_editing);
    bt_text_release(&ui->notice);
}

void open_text_editor(Ui *ui, BtPosition where)
{
    const char *failed_command = terminal_edit(where.path, where.line);
    char *shown = path_shorten(where.path);
    if (failed_command)
        ui_notify(ui, INK_ORANGE,
                  "Cannot start \"%s\". Press D to edit the tree here, set $EDITOR, or edit %s in "
                  "another window.",
                  failed_command, shown);
    free(shown);
}
