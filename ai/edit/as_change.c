/* Writes an edit as an entry in the `changes` of a file that extends another. */

#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "ai/core/tree.h"
#include "ai/edit/edit_buffer.h"
#include "ai/edit/piece.h"
#include "ai/edit/splice.h"

#include <bestiary/tools.h>

#include <string.h>

bool bt_json_holds(const BtJson *container, const BtJson *value)
{
    BT_EACH_JSON (item, container) {
        if (item == value || bt_json_holds(item, value))
            return true;
    }
    return false;
}

static int count_named(const BtJson *json, const char *name)
{
    int count = bt_json_field(json, "type") && strcmp(bt_json_text(json, "name"), name) == 0;
    BT_EACH_JSON (item, json)
        count += count_named(item, name);
    return count;
}

/* Returns the name by which an entry in "changes" can refer to the node, or NULL. */
static const char *handle_of(const BtTree *tree, BtNodeId node)
{
    const BtJson *root = bt_json_field(tree->top, "root");
    const char *name = bt_json_text(bt_node_json(tree, node), "name");
    if (node == 0)
        return "root";
    return *name && strcmp(name, "root") != 0 && count_named(root, name) == 1 &&
                   bt_json_holds(root, bt_node_json(tree, node))
               ? name
               : NULL;
}

static int add_change(BtEditBuffer *buffer, const char *verb, const char *name, const char *node)
{
    char *quoted = bt_json_quote(name);
    // If the node ends in a comment, the closing brace must go on a new line.
    const bool ends_plainly = !node || strchr(node, '\0')[-1] == '}';
    char *change = bt_format("{ \"%s\": %s%s%s%s}", verb, quoted, node ? ", \"node\": " : "",
                             node ? node : "", ends_plainly ? " " : "\n");
    bt_edit_buffer_append(buffer, bt_edit_buffer_top(buffer), "changes", change);
    bt_free(change);
    bt_free(quoted);
    const BtJson *changes = bt_json_field(buffer->file->root, "changes");
    return buffer->problem ? 0 : bt_edit_buffer_offset(buffer, bt_last_item(changes));
}

/* Writes the edit's field values as an entry in "changes". If the last entry already changes the
 * same node, they are added to that entry. */
static void change_fields(BtEditBuffer *buffer, const char *name, const BtEdit *edit)
{
    const BtJson *changes = bt_json_field(buffer->file->root, "changes");
    const BtJson *last = changes ? bt_last_item(changes) : NULL;
    const int change = strcmp(bt_json_text(last, "change"), name) == 0
                           ? bt_edit_buffer_offset(buffer, last)
                           : add_change(buffer, "change", name, NULL);
    for (int i = 0; i < edit->setting_count && !buffer->problem; i++) {
        const BtSetting *setting = &edit->settings[i];
        bt_edit_buffer_set(buffer, change,
                           &(BtSetting){{"fields", setting->route[0], setting->route[1]},
                                        setting->value ? setting->value : "null"});
    }
}

/* Whether the edit can be written as the "fields" of an entry in "changes". Those are merged into
 * the node's JSON object, so they cannot edit a list or rename a state of a state machine. */
static bool can_be_merged(const BtTree *tree, const BtEdit *edit)
{

    for (int i = 0; i < edit->setting_count; i++) {
        const BtSetting *setting = &edit->settings[i];
        const BtJson *old = bt_json_field(bt_node_json(tree, edit->node), setting->route[0]);
        if ((old && (setting->route[1] ? old->type != BT_JSON_OBJECT
                                       : old->type == BT_JSON_OBJECT && setting->value)) ||
            (bt_is_linked(tree, edit->node) && strcmp(setting->route[0], "name") == 0))
            return false;
    }
    return true;
}

/* The last resort: replaces the nearest named ancestor with an edited copy of it. */
static const char *replace_branch(BtEditBuffer *buffer, const BtTree *tree, const BtEdit *edit)
{
    const bool stays_within = edit->kind == BT_EDIT_APPEND || edit->kind == BT_EDIT_SERVE ||
                              (edit->kind == BT_EDIT_WRAP && edit->node == 0);
    BtNodeId branch =
        stays_within || edit->node == 0 ? edit->node : bt_node_parent(tree, edit->node);
    while (!handle_of(tree, branch))
        branch = bt_node_parent(tree, branch);

    BtPrinter printer = {.breaks_lines = true, .sought = bt_node_json(tree, edit->node)};
    bt_print_value(&printer, bt_node_json(tree, branch), 0);
    BtEditBuffer copy = bt_edit_buffer_open(printer.out.chars);
    bt_edit_in_place(&copy, printer.offset, tree, edit);
    bt_edit_buffer_refuse(buffer, copy.problem);
    add_change(buffer, "replace", handle_of(tree, branch), copy.file->text);
    bt_free(bt_edit_buffer_close(&copy));
    bt_text_release(&printer.out);
    return handle_of(tree, branch);
}

static BtNodeId last_child(const BtTree *tree, BtNodeId node)
{
    BtNodeId last = node;
    BT_EACH_CHILD (child, tree, bt_node_at(tree, node))
        last = child->id;
    return last;
}

const char *bt_edit_as_change(BtEditBuffer *buffer, const BtTree *tree, const BtEdit *edit)
{
    const BtNodeId subject =
        edit->kind == BT_EDIT_APPEND ? last_child(tree, edit->node) : edit->node;
    const char *name = handle_of(tree, subject);
    const bool is_in_list = !bt_node_json(tree, subject)->name;
    if (name && edit->kind == BT_EDIT_SET && can_be_merged(tree, edit))
        change_fields(buffer, name, edit);
    else if (name && is_in_list &&
             (edit->kind == BT_EDIT_FOLLOW ||
              (edit->kind == BT_EDIT_APPEND && subject != edit->node)))
        add_change(buffer, edit->kind == BT_EDIT_FOLLOW && edit->places < 0 ? "before" : "after",
                   name, edit->json);
    else if (name && edit->kind == BT_EDIT_SERVE && !edit->is_final)
        add_change(buffer, "serve", name, edit->json);
    else if (name && is_in_list && edit->kind == BT_EDIT_DELETE && !bt_is_linked(tree, subject))
        add_change(buffer, "remove", name, NULL);
    else
        return replace_branch(buffer, tree, edit);
    return NULL;
}
