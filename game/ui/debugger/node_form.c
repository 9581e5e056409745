#include "game/ui/debugger/node_form.h"

#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "game/debugger/completion.h"
#include "game/ui/debugger/ui_state.h"

#include <stdlib.h>
#include <string.h>

static void add_one_field(Ui *ui, const BtJson *object, const BtParam *param)
{
    const BtParam *alone =
        bt_arena_adopt(&ui->form.arena, bt_duplicate((BtParam[]){*param, {0}}, 2, sizeof *param));
    add_field_rows(&ui->node_form.rows, &ui->form, (BtSetting){0}, object, alone);
}

static void add_common_field(Ui *ui, const BtJson *object, const char *name)
{
    add_one_field(ui, object, bt_find_param(bt_common_fields(), name));
}

/* The type of the edited node's parent (or of a new node's future parent), or NULL. */
static const BtNodeType *parents_type(const NodeForm *form)
{
    const BtNodeId parent = form->edit.kind == BT_EDIT_APPEND
                                ? form->edit.node
                                : bt_node_parent(form->tree, form->edit.node);
    return parent == BT_NO_NODE || form->edit.kind == BT_EDIT_SERVE ||
                   form->edit.kind == BT_EDIT_WRAP
               ? NULL
               : bt_node_type(form->tree, parent);
}

static void add_node_rows(Ui *ui, const BtNodeType *type)
{
    NodeForm *form = &ui->node_form;
    const BtJson *node = form->type ? NULL : bt_node_json(form->tree, form->edit.node);
    const BtNodeType *parent = parents_type(form);
    add_common_field(ui, node, "name");
    add_common_field(ui, node, "if");
    add_common_field(ui, node, "while");
    add_field_rows(&form->rows, &ui->form, (BtSetting){0}, node, type->params);
    if (bt_json_field(node, "weight") || (parent && bt_reads_weights(parent)))
        add_common_field(ui, node, "weight");
    add_field_rows(&form->rows, &ui->form, (BtSetting){0}, node,
                   parent ? bt_child_fields(parent) : NULL);
    add_common_field(ui, node, "note");
    if (node) {
        add_common_field(ui, node, "allow");
        add_common_field(ui, node, "type");
    }
}

static void add_body_rows(Ui *ui)
{
    const BtJson *top = bt_tree_json(ui->node_form.tree);
    add_one_field(ui, top, bt_find_param(bt_file_fields(), "about"));
    const BtParam *section = ui->source->editor->body_fields(ui->source, ui_chosen_id(ui));
    if (section) {
        BtParam body = *section;
        body.kind = BT_PARAM_GROUP;
        add_one_field(ui, top, &body);
    }
    add_one_field(ui, top, bt_find_param(bt_file_fields(), "tables"));
    add_one_field(ui, top, bt_find_param(bt_file_fields(), "blackboard"));
}

/* Takes ownership of `json`. */
static char *with_setting(char *json, BtSetting setting)
{
    char *edited = bt_json_edit(json, &setting);
    if (!edited)
        return json;
    free(json);
    return edited;
}

/* The JSON for a new node. A new composite or decorator gets a placeholder child. */
static char *new_node_json(const NodeForm *form, Settings settings)
{
    const char *child = form->edit.kind == BT_EDIT_SERVE ||
                                bt_node_service(form->tree, form->edit.node) != BT_NO_NODE
                            ? "{ \"type\": \"check\", \"that\": true }"
                            : "{ \"type\": \"wait\" }";
    char *json = bt_format("{ \"type\": \"%s\" }", form->type->name);
    for (int i = 0; i < settings.count; i++)
        json = with_setting(json, settings.items[i]);
    if (form->edit.kind == BT_EDIT_WRAP || !takes_children(form->type))
        return json;
    char *list = bt_format("[\n  %s\n]", child);
    json = with_setting(json, form->type->role == BT_COMPOSITE ? (BtSetting){{"children"}, list}
                                                               : (BtSetting){{"child"}, child});
    free(list);
    return json;
}

/* The blackboard keys that the node would write, as JSON, so that new keys can be declared. */
static char *written_keys(const Ui *ui)
{
    char *keys = bt_duplicate_text("{}");
    for (int i = 0; i < ui->node_form.rows.count; i++) {
        const BtParam *param = ui->node_form.rows.items[i].param;
        const char *typed = bt_text_view(&ui->form.rows.items[i].line.text);
        if (param && param->kind == BT_PARAM_KEY && param->use == BT_KEY_WRITES && *typed &&
            *typed != '$' && !strchr(typed, '[') && strcmp(typed, ui->form.rows.items[i].was) != 0)
            keys = with_setting(keys, (BtSetting){{typed}, "null"});
    }
    return keys;
}

static BtEdit edit_as_typed(const Ui *ui, BtArena *arena)
{
    const NodeForm *form = &ui->node_form;
    const Settings settings = changed_settings(&form->rows, &ui->form, arena);
    BtEdit edit = form->edit;
    edit.settings = bt_arena_adopt(arena, settings.items);
    edit.setting_count = settings.count;
    edit.keys = bt_arena_adopt(arena, written_keys(ui));
    edit.json = form->type ? bt_arena_adopt(arena, new_node_json(form, settings)) : NULL;

    // If the file extends another, set a removed field of the creature to null. Simply deleting the
    // field would make it inherit the other file's value.
    const bool is_heir = edit.node == BT_NO_NODE && bt_node_is_inherited(form->tree, 0);
    for (int i = 0; is_heir && i < settings.count; i++)
        settings.items[i].value = settings.items[i].value ? settings.items[i].value : "null";
    return edit;
}

static void offer_words(Ui *ui, const FieldRow *row)
{
    const BtTree *tree = ui->node_form.tree;
    CompletionScope scope = {ui->source->registry, ui->source->editor->state(ui->source).mounts};
    for (BtKey key = 1; key <= bt_tree_own_key_count(tree); key++)
        paths_add(&scope.keys, bt_key_name(tree, key));

    BtContent content = row->param ? field_content(NULL, row->param) : BT_CONTENT_PLAIN;
    if (content == BT_CONTENT_PLAIN && is_for_expression(row) &&
        ui->node_form.edit.node != BT_NO_NODE && !(row->param && row->param->choices))
        content = BT_CONTENT_EXPRESSION;
    Completions completions = {0};
    complete_field(&completions, &scope, row->param, content);
    for (int i = 0; i < completions.list.count; i++)
        paths_add(&ui->form.words, completions.list.items[i].word);
    completions_release(&completions);
    paths_release(&scope.keys);
}

static void remark_on_value(Ui *ui, const FieldRow *row, const char *typed)
{
    const BtAgent agent = ui_agent(ui);
    const bool is_number = typed[strspn(typed, "-0123456789.")] == '\0';
    if (!agent.tree || ui->node_form.edit.node == BT_NO_NODE || is_number)
        return;

    char *value = is_for_expression(row)
                      ? bt_query_text(ui->source->registry, &agent,
                                      &(BtJson){BT_JSON_STRING, .text = typed, .at = {.path = ""}})
                      : NULL;
    if (value)
        bt_text_format(&ui->form.remark, "Now: %s", value);
    else if (row->param && row->param->kind == BT_PARAM_KEY && row->param->use == BT_KEY_WRITES &&
             bt_tree_find_key(ui->node_form.tree, typed) == BT_NO_KEY)
        bt_text_format(&ui->form.remark, "%s will be a new key.", typed);
    free(value);
}

static void review(Ui *ui)
{
    const NodeForm *form = &ui->node_form;
    const FormRow *row = &ui->form.rows.items[ui->form.cursor];
    const char *typed = bt_text_view(&row->line.text);
    const BtNodeType *new_type =
        strcmp(row->label, "type") == 0 ? bt_registry_find_node(ui->source->registry, typed) : NULL;
    if (new_type && form->edit.node != BT_NO_NODE)
        add_node_rows(ui, new_type);

    BtArena arena = {0};
    const BtEdit edit = edit_as_typed(ui, &arena);
    char *problem = ui->source->editor->try_edit(ui->source, form->tree, &edit);
    if (problem)
        bt_text_add_owned(&ui->form.problem, problem);
    bt_arena_release(&arena);
    offer_words(ui, &form->rows.items[ui->form.cursor]);
    remark_on_value(ui, &form->rows.items[ui->form.cursor], typed);
}

static void submit(Ui *ui)
{
    BtArena arena = {0};
    const BtEdit edit = edit_as_typed(ui, &arena);
    if (edit.json || edit.setting_count > 0)
        apply_edit(ui, ui->node_form.tree, &edit);
    bt_arena_release(&arena);
}

/* Returns the row that the lesson's hint is about, or else the first required field, or else the
 * first row. */
static int row_to_start_on(const Ui *ui)
{
    int start = 0;
    for (int i = ui->node_form.rows.count - 1; i >= 0; i--) {
        const FieldRow *row = &ui->node_form.rows.items[i];
        if (row->param && row->param->required && !row->is_in_item &&
            strcmp(row->param->name, "type") != 0)
            start = i;
    }
    const char *label = ui_spotlight(ui).field;
    for (int i = 0; label && i < ui->form.rows.count; i++)
        start = strcmp(ui->form.rows.items[i].label, label) == 0 ? i : start;
    return start;
}

void node_form_open(Ui *ui, const BtTree *tree, BtEdit edit, const BtNodeType *type)
{
    free(ui->node_form.rows.items);
    ui->node_form = (NodeForm){tree, edit, .type = type};
    const bool is_body = edit.node == BT_NO_NODE;
    const bool is_own = is_body || (edit.spares_base && bt_node_is_inherited(tree, edit.node));
    const char *file =
        bt_path_name(is_own ? bt_tree_file_path(tree, 0) : bt_node_position(tree, edit.node).path);
    char *title = is_body ? bt_format("%s: body, senses and keys", file)
                  : type  ? bt_format("A new %s, in %s", type->name, file)
                          : bt_format("%s, in %s", bt_node_type(tree, edit.node)->name, file);
    form_open(ui, title, review, submit);
    free(title);
    if (is_body)
        add_body_rows(ui);
    else
        add_node_rows(ui, type ? type : bt_node_type(tree, edit.node));
    ui->form.cursor = row_to_start_on(ui);
    form_review(ui);
}
