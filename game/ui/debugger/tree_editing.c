#include "game/ui/debugger/tree_editing.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "game/files/mounts.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/ui_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_USERS_NAMED = 8,
};

static EditorState editor_state(const Ui *ui)
{
    return ui->source->editor->state(ui->source);
}

bool takes_children(const BtNodeType *type)
{
    return !bt_type_is_leaf(type) && !bt_type_includes_file(type);
}

static void announce(Ui *ui, const char *path, const char *copied)
{
    const BtDiagnostics *problems = editor_state(ui).problems;
    char *written = mounts_source(editor_state(ui).mounts, path);
    const bool is_copy = strcmp(written, path) != 0;
    ui_notify(ui, INK_GREEN, "Wrote %s%s.", is_copy ? "your own copy of " : "", bt_path_name(path));
    if (copied) {
        ui->notice_ink = INK_YELLOW;
        bt_text_format(
            &ui->notice,
            " This copied all of \"%s\", so that branch no longer follows the base. u undoes it.",
            copied);
    } else if (problems && bt_diagnostics_count(problems) > 0) {
        ui->notice_ink = INK_YELLOW;
        bt_text_format(&ui->notice, " A %s: %s",
                       bt_severity_name(bt_diagnostics_gravest(problems)->severity),
                       bt_diagnostics_gravest(problems)->message);
    } else {
        bt_text_add(&ui->notice, ui_time(ui).moment > 1 && ui_has_key(ui, "r")
                                     ? " r replays with it; u undoes it."
                                     : " u undoes it.");
    }
    free(written);
}

/* Finds the edited node in the new tree. */
static BtNodeId subject_of(const BtTree *old, const BtEdit *edit, const BtTree *tree)
{
    const bool is_inside = edit->kind == BT_EDIT_APPEND || edit->kind == BT_EDIT_SERVE;
    const BtNodeId parent = is_inside ? edit->node : bt_node_parent(old, edit->node);
    if (parent == BT_NO_NODE)
        return 0;
    int position =
        position_among_siblings(old, edit->node) + (edit->kind == BT_EDIT_FOLLOW) + edit->places;
    if (is_inside) {
        position = 0;
        for (BtNodeId child = parent + 1; child < bt_node_end(old, parent);
             child = bt_node_end(old, child))
            position +=
                edit->kind == BT_EDIT_APPEND || (bt_node_is_service(old, child) &&
                                                 (edit->is_final || !bt_node_is_final(old, child)));
    }
    return child_at(tree, counterpart_of(old, parent, tree), position);
}

void apply_edit(Ui *ui, const BtTree *tree, const BtEdit *edit)
{
    const int done = editor_state(ui).log->done;
    const BtNodeId chosen_before = ui->diagram.chosen;
    const BtEdited edited = bt_tree_edit(tree, edit);
    char *problem = ui->source->editor->apply(ui->source, tree, edited);
    free(edited.text);
    if (problem)
        ui_notify(ui, INK_ORANGE, "Not written: %s.", problem);
    else if (editor_state(ui).log->done > done)
        announce(ui, editor_state(ui).log->revisions.items[done].path, edited.copied);
    free(problem);

    ui->diagram.shows_latest = true;
    const BtTree *latest = diagram_tree(ui);
    if (latest && latest != tree && edit->node != BT_NO_NODE)
        ui->diagram.chosen = subject_of(tree, edit, latest);
    if (latest && editor_state(ui).log->done > done)
        *BT_PUSH(ui->tree_editing.edited) =
            (EditedNode){done, ui_chosen_id(ui), chosen_before, ui->diagram.chosen};
}

static BtEdit edit_of_chosen(const Ui *ui, BtEditKind kind)
{
    return (BtEdit){kind, ui->diagram.chosen, .spares_base = ui->tree_editing.spares_base};
}

/* Returns the edit that adds a node after the chosen node, or inside it if it cannot have siblings.
 * If the new node would follow a last child that has only a type and never fails, such as a
 * placeholder `wait`, it goes before that child so that it can be reached. */
static BtEdit edit_that_adds(const Ui *ui, const BtTree *tree)
{
    BtEdit edit = edit_of_chosen(ui, BT_EDIT_FOLLOW);
    const bool goes_inside =
        bt_node_json(tree, edit.node)->name && bt_node_type(tree, edit.node)->role == BT_COMPOSITE;
    const BtNodeId neighbour = goes_inside ? child_at(tree, edit.node, BT_LARGEST) : edit.node;
    const BtJson *json = bt_node_json(tree, neighbour);
    BtOutlook *outcomes = bt_tree_outcomes(tree);
    const bool never_fails = !(outcomes[neighbour] & BT_MAY_FAIL);
    free(outcomes);
    if (json->count == 1 && !json->next && !json->name && never_fails) {
        edit.node = neighbour;
        edit.places = -1;
    } else if (goes_inside) {
        edit.kind = BT_EDIT_APPEND;
    }
    return edit;
}

/* Whether `tree` is still shown. Its file may have been edited elsewhere during a dialog. */
static bool is_still_about(Ui *ui, const BtTree *tree)
{
    if (diagram_tree(ui) != tree)
        ui_notify(ui, INK_ORANGE, "Its tree has just been reloaded. Try again.");
    return diagram_tree(ui) == tree;
}

static void fill_in_new_node(Ui *ui, const MenuItem *item)
{
    const TreeEditing *editing = &ui->tree_editing;
    const BtRegistry *registry = ui->source->registry;
    if (!is_still_about(ui, editing->tree))
        return;
    node_form_open(ui, editing->tree, editing->adding,
                   bt_registry_vocabulary(registry).nodes[abs(item->value)]);
    if (item->value < 0)
        form_fill_in(ui, "file", item->label);
}

/* Adds a menu item for each library subtree. `type` is the index of the `subtree` node type. Each
 * item's value is -type, and the sign tells it apart from an item for a plain node type. */
static void offer_library(Ui *ui, int type)
{
    Paths names = library_names(editor_state(ui).mounts);
    for (int i = 0; i < names.count; i++) {
        char *about = library_about(editor_state(ui).mounts, names.items[i]);
        menu_add(ui, -type, names.items[i], about);
        free(about);
    }
    paths_release(&names);
}

static void ask_for_type(Ui *ui, BtEdit adding, const char *title)
{
    const BtEditKind kind = adding.kind;
    const BtVocabulary vocabulary = bt_registry_vocabulary(ui->source->registry);
    ui->tree_editing.adding = adding;
    ask_search(ui, title, fill_in_new_node);
    for (int i = 0; i < vocabulary.node_count; i++) {
        const BtNodeType *type = vocabulary.nodes[i];
        if (kind == BT_EDIT_WRAP ? takes_children(type)
                                 : kind != BT_EDIT_SERVE || type->role != BT_ACTION)
            menu_add(ui, i, type->name, type->doc);
        if (kind != BT_EDIT_WRAP && type->role == BT_DECORATOR && !takes_children(type))
            offer_library(ui, i);
    }
}

static void copy_chosen(Ui *ui, const BtTree *tree)
{
    clipboard_copy(&ui->tree_editing.clipboard, tree, ui->diagram.chosen);
    ui_notify(ui, INK_GREEN, "Copied \"%s\". p pastes it, here or in another creature.",
              bt_node_label(tree, ui->diagram.chosen));
}

static void paste(Ui *ui, const BtTree *tree)
{
    const Clipboard *clipboard = &ui->tree_editing.clipboard;
    BtEdit edit = edit_that_adds(ui, tree);
    const bool stays_in_own_file = edit.spares_base && bt_node_is_inherited(tree, edit.node);
    const char *path =
        stays_in_own_file ? bt_tree_file_path(tree, 0) : bt_node_position(tree, edit.node).path;
    char *text = clipboard_text_for(clipboard, editor_state(ui).mounts, path);
    edit.json = text;
    edit.keys = clipboard->keys;
    apply_edit(ui, tree, &edit);
    free(text);
}

static void carry_out(Ui *ui, const BtTree *tree, Command command)
{
    const BtNodeId node = ui->diagram.chosen;
    const BtJson *off = bt_node_field(tree, node, "off");
    const BtSetting toggle = {{"off"}, off && off->truth ? NULL : "true"};
    BtEdit edit = edit_of_chosen(ui, BT_EDIT_SET);
    switch (command) {
    case COMMAND_FIELDS:
        node_form_open(ui, tree, edit, NULL);
        return;
    case COMMAND_NEW_NODE:
        ask_for_type(ui, edit_that_adds(ui, tree), "A new node, of which type?");
        return;
    case COMMAND_NEW_SERVICE:
        ask_for_type(ui, edit_of_chosen(ui, BT_EDIT_SERVE), "A new service, of which type?");
        return;
    case COMMAND_NEW_FINAL:
        edit.kind = BT_EDIT_SERVE;
        edit.is_final = true;
        ask_for_type(ui, edit, "A new node for its \"finally\", of which type?");
        return;
    case COMMAND_WRAP:
        ask_for_type(ui, edit_of_chosen(ui, BT_EDIT_WRAP), "Wrap it in which parent?");
        return;
    case COMMAND_SWITCH:
        edit.settings = &toggle;
        edit.setting_count = 1;
        break;
    case COMMAND_PASTE:
        paste(ui, tree);
        return;
    case COMMAND_CUT:
    case COMMAND_DELETE:
        if (command == COMMAND_CUT)
            copy_chosen(ui, tree);
        edit.kind = BT_EDIT_DELETE;
        break;
    default:
        edit.kind = BT_EDIT_MOVE;
        edit.places = ui->diagram.places;
    }
    apply_edit(ui, tree, &edit);
}

static void go_on_as_agreed(Ui *ui, const MenuItem *item)
{
    TreeEditing *editing = &ui->tree_editing;
    if (item->value < 0 || !is_still_about(ui, editing->tree))
        return;
    free(editing->agreed_file);
    editing->agreed_file =
        bt_duplicate_text(bt_node_position(editing->tree, ui->diagram.chosen).path);
    editing->spares_base = item->value > 0;
    carry_out(ui, editing->tree, editing->pending);
}

/* Names the other creatures that use the file: "archer, goblin and 3 more", or "". Caller frees. */
static char *other_users(const Ui *ui, const BtTree *tree, const char *path)
{
    Paths users = ui->source->editor->users_of(ui->source, path);
    BtText names = {0};
    int count = 0;
    for (int i = 0; i < users.count; i++) {
        if (strcmp(users.items[i], bt_tree_file_path(tree, 0)) == 0 || ++count > MOST_USERS_NAMED)
            continue;
        bt_text_separate(&names, ", ");
        bt_text_add_owned(&names, path_stem(users.items[i]));
    }
    if (count > MOST_USERS_NAMED)
        bt_text_format(&names, " and %d more", count - MOST_USERS_NAMED);
    paths_release(&users);
    return bt_text_take(&names);
}

/* Asks for confirmation, once per file, before editing a shared file. Returns whether it asked. */
static bool ask_about_others(Ui *ui, const BtTree *tree)
{
    const char *path = bt_node_position(tree, ui->diagram.chosen).path;
    const char *agreed = ui->tree_editing.agreed_file;
    if (path == bt_tree_file_path(tree, 0) || (agreed && strcmp(agreed, path) == 0))
        return false;

    char *users = other_users(ui, tree, path);
    char *title = bt_format("This node is in %s", bt_path_name(path));

    const bool is_inherited = bt_node_is_inherited(tree, ui->diagram.chosen);
    const bool has_asked = is_inherited || *users;
    if (has_asked) {
        ask_choice(ui, title, go_on_as_agreed);
        if (is_inherited)
            menu_add(ui, 1, "Change it here", "for this creature alone, among its \"changes\"");
        menu_add(ui, 0, "Change it there", "for every creature that uses that file");
        menu_add(ui, -1, "Leave it", NULL);
        ui_notify(ui, INK_YELLOW, "Who else uses %s: %s.", bt_path_name(path),
                  *users ? users : "nobody");
    }

    free(title);
    free(users);
    return has_asked;
}

static void settle_trial(Ui *ui, const MenuItem *item)
{
    if (item->value)
        ui->host->press_on_agent(ui, command_key(COMMAND_KEEP_NUMBER), BT_NO_NODE, BT_NO_KEY);
    else
        ui->source->editor->drop_trials(ui->source);
    if (!editor_state(ui).path_on_trial && diagram_tree(ui))
        edit_tree(ui, ui->tree_editing.pending);
}

/* Asks whether to keep or drop the numbers that were tuned with + and - but not saved. Otherwise
 * the next edit would silently write them to the file. */
static void ask_about_trial(Ui *ui)
{
    char *title = bt_format("%s has a tuned value that is not written yet",
                            bt_path_name(editor_state(ui).path_on_trial));
    ask_choice(ui, title, settle_trial);
    menu_add(ui, true, "Keep it", "write it, and then go on");
    menu_add(ui, false, "Drop it", "go on from the file as it is written");
    free(title);
}

static void choose_as_then(Ui *ui, int revision, int way)
{
    const BtTree *tree = diagram_tree(ui);
    for (int i = 0; tree && i < ui->tree_editing.edited.count; i++) {
        const EditedNode *edited = &ui->tree_editing.edited.items[i];
        const BtNodeId node = way < 0 ? edited->before : edited->after;
        if (edited->revision == revision && edited->who == ui_chosen_id(ui) &&
            node < bt_tree_node_count(tree))
            ui->diagram.chosen = node;
    }
}

static void undo_or_redo(Ui *ui, int way)
{
    char *problem = ui->source->editor->step(ui->source, way);
    ui->diagram.shows_latest = true;
    if (problem) {
        ui_notify(ui, INK_ORANGE, "Not done: %s.", problem);
        free(problem);
        return;
    }
    const int revision = editor_state(ui).log->done - (way > 0);
    ui_notify(ui, INK_GREEN, "%s, in %s.", way < 0 ? "Undone" : "Redone",
              bt_path_name(editor_state(ui).log->revisions.items[revision].path));
    choose_as_then(ui, revision, way);
}

bool edit_tree(Ui *ui, Command command)
{
    if (!command_has(command, KEY_EDITS_TREE) || !ui->source->editor)
        return false;
    const BtTree *shown = diagram_tree(ui);
    if (command == COMMAND_COPY) {
        copy_chosen(ui, shown);
        return true;
    }

    ui->diagram.shows_latest = true;
    const BtTree *tree = ui->tree_editing.tree = diagram_tree(ui);
    ui->tree_editing.pending = command;
    const BtDiagnostics *problems = editor_state(ui).problems;
    if (editor_state(ui).path_on_trial)
        ask_about_trial(ui);
    else if (command == COMMAND_UNDO || command == COMMAND_REDO)
        undo_or_redo(ui, command == COMMAND_UNDO ? -1 : 1);
    else if (problems && bt_diagnostics_errors(problems) > 0)
        ui_notify(ui, INK_ORANGE, "Fix the broken file first: e opens it.");
    else if (tree != shown)
        ui_notify(ui, INK_YELLOW, "The tree has changed since that turn. This is how it is now.");
    else if (command == COMMAND_PASTE && !ui->tree_editing.clipboard.text)
        ui_notify(ui, INK_GRAY, "There is nothing to paste. y copies a node, and x cuts one.");
    else if (command == COMMAND_BODY)
        node_form_open(ui, tree, (BtEdit){BT_EDIT_SET, .node = BT_NO_NODE}, NULL);
    else if (!ask_about_others(ui, tree))
        carry_out(ui, tree, command);
    return true;
}

void tree_editing_release(TreeEditing *editing)
{
    clipboard_release(&editing->clipboard);
    free(editing->edited.items);
    free(editing->agreed_file);
    *editing = (TreeEditing){0};
}
