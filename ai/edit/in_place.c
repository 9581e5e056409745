/* Makes an edit directly in the node's own text. */
#include "ai/edit/edit_buffer.h"

#include "ai/base/fields.h"
#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "ai/core/rules.h"
#include "ai/core/tree.h"
#include "ai/edit/piece.h"
#include "ai/edit/splice.h"

#include <bestiary/tools.h>

#include <assert.h>
#include <string.h>

static bool is_in_list(BtSite site)
{
    return site.container && site.container->type == BT_JSON_ARRAY;
}

bool bt_is_linked(const BtTree *tree, BtNodeId node)
{
    const BtNode *parent = bt_ruler_of(tree, bt_node_at(tree, node));
    return parent && parent->type->rules->link;
}

/* The first "from" or "to" value in `json` that equals `name`, or NULL. */
static const BtJson *find_link_end(const BtJson *json, const char *name, bool is_end)
{
    if (is_end && json->text && strcmp(json->text, name) == 0)
        return json;
    BT_EACH_JSON (item, json) {
        const bool holds_end =
            item->name ? bt_same_word(item->name, "from") || bt_same_word(item->name, "to")
                       : is_end;
        const BtJson *found =
            bt_json_field(item, "type") ? NULL : find_link_end(item, name, holds_end);
        if (found)
            return found;
    }
    return NULL;
}

static BtSite site_around(const BtEditBuffer *buffer, const BtJson *value)
{
    return bt_edit_buffer_find(buffer, bt_edit_buffer_offset(buffer, value));
}

/* The offset of the parent whose transitions may name the node at `offset`, or -1. */
static int linking_parent(const BtEditBuffer *buffer, int offset, const BtTree *tree, BtNodeId node)
{
    const BtJson *list = node != BT_NO_NODE && bt_is_linked(tree, node)
                             ? bt_edit_buffer_find(buffer, offset).container
                             : NULL;
    const BtJson *parent = list ? site_around(buffer, list).container : NULL;
    return parent ? bt_edit_buffer_offset(buffer, parent) : -1;
}

/* Returns the buffer's text without the transition that contains `end`, which is a "from" or "to"
 * value. If `end` is one of several names in a list, only that name is removed. */
static char *without_link(const BtEditBuffer *buffer, const BtJson *end)
{
    BtSite site = site_around(buffer, end);
    while (site.container &&
           (!is_in_list(site) || (site.value == end && site.container->count == 1)))
        site = site_around(buffer, site.container);
    assert(site.container);
    return bt_splice_remove(buffer->file, site.container, site.value);
}

/* Renames a node in its parent's transitions. If `json` is NULL, removes those transitions. */
static void rename_link_ends(BtEditBuffer *buffer, int parent, const char *old, const char *json)
{
    char *quoted = bt_json_quote(old);
    const BtJson *end = NULL;
    for (int left = parent < 0 || (json && strcmp(quoted, json) == 0) ? 0
                                                                      : buffer->file->value_count;
         left > 0 && !buffer->problem &&
         (end = find_link_end(bt_edit_buffer_find(buffer, parent).value, old, false));
         left--)
        bt_edit_buffer_rewrite(buffer, json ? bt_splice_replace(buffer->file, end, json)
                                            : without_link(buffer, end));
    bt_free(quoted);
}

/* Removals are done last and in reverse order, so that list positions stay valid. */
static void set_fields(BtEditBuffer *buffer, int offset, const BtTree *tree, const BtEdit *edit)
{
    const char *new_name = NULL;
    for (int i = 0; i < edit->setting_count; i++) {
        if (edit->settings[i].value)
            bt_edit_buffer_set(buffer, offset, &edit->settings[i]);
        if (strcmp(edit->settings[i].route[0], "name") == 0)
            new_name = edit->settings[i].value;
    }
    for (int i = edit->setting_count - 1; i >= 0; i--) {
        if (!edit->settings[i].value)
            bt_edit_buffer_set(buffer, offset, &edit->settings[i]);
    }
    if (new_name)
        rename_link_ends(buffer, linking_parent(buffer, offset, tree, edit->node),
                         bt_node_label(tree, edit->node), new_name);
}

/* Whether the node's parent reads this field. Such a field must move to any replacement node. */
static bool is_for_parent(const BtTree *tree, BtNodeId node, const char *field)
{
    const BtNode *parent = bt_ruler_of(tree, bt_node_at(tree, node));
    if (!parent || bt_find_param(bt_node_type(tree, node)->params, field))
        return false;
    return bt_find_param(bt_child_fields(parent->type), field) ||
           (parent->type->rules->reads_weights && bt_same_word(field, "weight")) ||
           (bt_is_linked(tree, node) && bt_same_word(field, "name"));
}

static void wrap(BtEditBuffer *buffer, BtSite site, const BtTree *tree, const BtEdit *edit)
{
    char *old = bt_splice_copy(buffer->file, NULL, site.value);
    BtEditBuffer child = bt_edit_buffer_open(old);
    BtEditBuffer parent = bt_edit_buffer_open(edit->json);
    const int top = bt_edit_buffer_top(&parent);
    BT_EACH_JSON (field, site.value) {
        if (!is_for_parent(tree, edit->node, field->name))
            continue;
        char *value = bt_splice_copy(buffer->file, NULL, field);
        bt_edit_buffer_set(&parent, top, &(BtSetting){{field->name}, value});
        bt_edit_buffer_set(&child, 0, &(BtSetting){{field->name}, NULL});
        bt_free(value);
    }

    const BtNodeType *type =
        bt_registry_find_node(tree->registry, bt_json_text(parent.file->root, "type"));
    char *list = bt_splice_list_of(buffer->file, child.file->text);
    if (!type || bt_type_is_leaf(type))
        bt_edit_buffer_refuse(&parent, "only a composite or a decorator can be a parent");
    else if (type->role == BT_COMPOSITE)
        bt_edit_buffer_set(&parent, top, &(BtSetting){{"children"}, list});
    else
        bt_edit_buffer_set(&parent, top, &(BtSetting){{"child"}, child.file->text});
    bt_edit_buffer_refuse(buffer, child.problem);
    bt_edit_buffer_refuse(buffer, parent.problem);
    bt_edit_buffer_rewrite(buffer, bt_splice_replace(buffer->file, site.value, parent.file->text));
    bt_free(bt_edit_buffer_close(&parent));
    bt_free(bt_edit_buffer_close(&child));
    bt_free(list);
    bt_free(old);
}

static void move(BtEditBuffer *buffer, BtSite site, int places)
{
    const int list_offset = bt_edit_buffer_offset(buffer, site.container);
    int position = 0;
    for (const BtJson *item = site.container->first; item != site.value; item = item->next)
        position++;
    if (position + places < 0 || position + places >= site.container->count) {
        bt_edit_buffer_refuse(buffer,
                              places < 0 ? "it is already the first" : "it is already the last");
        return;
    }

    for (const int goal = position + places; position != goal; position += places < 0 ? -1 : 1) {
        const BtJson *list = bt_edit_buffer_find(buffer, list_offset).value;
        const BtJson *item = list->first;
        for (int i = places < 0; i < position; i++)
            item = item->next;
        bt_edit_buffer_rewrite(buffer, bt_splice_swap(buffer->file, list, item));
    }
}

/* Deleting the only node in "services" or "finally" also deletes that list. Deleting the "node" of
 * an entry in "changes" deletes the whole entry. */
static void delete_node(BtEditBuffer *buffer, BtSite site)
{
    const BtJson *holder = site.container;
    const bool goes_too = is_in_list(site) ? holder->count == 1 && holder->name &&
                                                 (bt_same_word(holder->name, "services") ||
                                                  bt_same_word(holder->name, "finally"))
                                           : holder && bt_same_word(site.value->name, "node");
    if (goes_too)
        site = bt_edit_buffer_find(buffer, bt_edit_buffer_offset(buffer, holder));
    if (goes_too || (is_in_list(site) && holder->count > 1))
        bt_edit_buffer_rewrite(buffer, bt_splice_remove(buffer->file, site.container, site.value));
    else
        bt_edit_buffer_refuse(buffer, "it is a root or an only child, so it cannot be removed");
}

void bt_edit_in_place(BtEditBuffer *buffer, int offset, const BtTree *tree, const BtEdit *edit)
{
    const BtSite site = bt_edit_buffer_find(buffer, offset);
    const int parent = linking_parent(buffer, offset, tree, edit->node);
    if ((edit->kind == BT_EDIT_FOLLOW || edit->kind == BT_EDIT_MOVE) && !is_in_list(site)) {
        bt_edit_buffer_refuse(buffer,
                              "it has no siblings; wrap it in a sequence or a selector first");
        return;
    }
    switch (edit->kind) {
    case BT_EDIT_SET:
        set_fields(buffer, offset, tree, edit);
        break;
    case BT_EDIT_FOLLOW:
        bt_edit_buffer_rewrite(
            buffer, bt_splice_insert(buffer->file, site.container,
                                     edit->places < 0 ? bt_item_before(site.container, site.value)
                                                      : site.value,
                                     NULL, edit->json));
        break;
    case BT_EDIT_APPEND:
        bt_edit_buffer_append(buffer, offset, "children", edit->json);
        break;
    case BT_EDIT_SERVE:
        bt_edit_buffer_append(buffer, offset, edit->is_final ? "finally" : "services", edit->json);
        break;
    case BT_EDIT_WRAP:
        wrap(buffer, site, tree, edit);
        break;
    case BT_EDIT_MOVE:
        move(buffer, site, edit->places);
        break;
    case BT_EDIT_DELETE:
        delete_node(buffer, site);
        rename_link_ends(buffer, parent, bt_node_label(tree, edit->node), NULL);
        break;
    }
}
