/* Decides which file an edit goes into, and in what form. */
#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "ai/base/token.h"
#include "ai/core/tree.h"
#include "ai/edit/edit_buffer.h"
#include "ai/edit/splice.h"

#include <bestiary/tools.h>

#include <assert.h>
#include <stdint.h>
#include <string.h>

/* The index of the file that contains the value, or -1 if the loader generated it. */
static int file_of(const BtTree *tree, const BtJson *json)
{
    for (int file = 0; json && json->source && file < tree->files.count; file++) {
        const BtJson *root = tree->files.items[file]->root;
        if ((uintptr_t)json->source - (uintptr_t)root->source < (uintptr_t)root->source_length)
            return file;
    }
    return -1;
}

static int offset_in(const BtTree *tree, int file, const BtJson *json)
{
    return (int)(json->source - bt_tree_file_text(tree, file));
}

const BtJson *bt_node_json(const BtTree *tree, BtNodeId node)
{
    return tree->sources[node].json;
}

static bool is_in_own_root(const BtTree *tree, BtNodeId node)
{
    return bt_json_holds(tree->top, bt_node_json(tree, node));
}

bool bt_node_is_inherited(const BtTree *tree, BtNodeId node)
{
    return file_of(tree, bt_node_json(tree, node)) > 0 && is_in_own_root(tree, node);
}

/* Whether `draft`, a value as it was loaded, still equals `written`, the value in the file, down to
 * `depth` levels. They differ if a "changes" list has altered the value. */
static bool is_as_written(const BtJson *draft, const BtJson *written, int depth)
{
    if (!written || draft->source != written->source || draft->count != written->count)
        return false;
    const BtJson *counterpart = written->first;
    for (const BtJson *item = depth > 0 ? draft->first : NULL; item; item = item->next) {
        if (!is_as_written(item, counterpart, depth - 1))
            return false;
        counterpart = counterpart->next;
    }
    return true;
}

/* Where the node is written in its file. */
static BtSite site_of(const BtTree *tree, BtNodeId node)
{
    const BtJson *json = bt_node_json(tree, node);
    const int file = file_of(tree, json);
    return file < 0 ? (BtSite){0}
                    : bt_edit_buffer_find(&(BtEditBuffer){.file = tree->files.items[file]},
                                          offset_in(tree, file, json));
}

/* Whether a "changes" list overrides the part to be edited, so that editing that part's original
 * text would have no effect. */
static bool is_overlaid(const BtTree *tree, const BtEdit *edit)
{
    const BtJson *json = bt_node_json(tree, edit->node);
    const BtSite site = site_of(tree, edit->node);
    assert(site.value);
    if (edit->kind == BT_EDIT_DELETE &&
        site.value->name) // deleting a "replace" change would restore the inherited node
        return bt_json_field(site.container, "replace") != NULL;
    if (edit->kind != BT_EDIT_MOVE && edit->kind != BT_EDIT_FOLLOW && edit->kind != BT_EDIT_DELETE)
        return !is_as_written(json, site.value, edit->kind == BT_EDIT_SET ? 1 : 2);

    const BtNodeId parent = bt_node_parent(tree, edit->node);
    const bool is_added = !json->name && site.value->name;
    return is_added || (parent != BT_NO_NODE &&
                        !is_as_written(bt_node_json(tree, parent), site_of(tree, parent).value, 2));
}

static void declare_keys(BtEditBuffer *buffer, const BtTree *tree, const char *keys)
{
    BtDocument *wanted = bt_document_parse_quietly(keys);
    BT_EACH_JSON (key, wanted ? wanted->root : NULL) {
        char *value = bt_json_print(key);
        if (key->name && bt_tree_find_key(tree, key->name) == BT_NO_KEY)
            bt_edit_buffer_set(buffer, bt_edit_buffer_top(buffer),
                               &(BtSetting){{"blackboard", key->name}, value});
        bt_free(value);
    }
    bt_document_destroy(wanted);
}

BtEdited bt_tree_edit(const BtTree *tree, const BtEdit *edit)
{
    const BtJson *json =
        edit->node == BT_NO_NODE ? tree->files.items[0]->root : bt_node_json(tree, edit->node);
    int file = file_of(tree, json);
    if (file < 0)
        return (BtEdited){.problem = "its file has no \"root\" yet; give it one first"};

    const bool is_change = edit->node != BT_NO_NODE &&
                           bt_json_field(tree->files.items[0]->root, "extends") &&
                           is_in_own_root(tree, edit->node) &&
                           ((file > 0 && edit->spares_base) || is_overlaid(tree, edit));
    file = is_change ? 0 : file;
    BtEditBuffer buffer = bt_edit_buffer_open(bt_tree_file_text(tree, file));
    const char *copied = NULL;
    if (is_change)
        copied = bt_edit_as_change(&buffer, tree, edit);
    else
        bt_edit_in_place(&buffer, offset_in(tree, file, json), tree, edit);
    if (edit->keys)
        declare_keys(&buffer, tree, edit->keys);
    const char *problem = buffer.problem;
    return (BtEdited){file, bt_edit_buffer_close(&buffer), problem, copied};
}

char *bt_node_copy(const BtTree *tree, BtNodeId node)
{
    const BtJson *json = bt_node_json(tree, node);
    const BtSite site = site_of(tree, node);
    if (!json) // a placeholder for a parameter that was not given
        return bt_duplicate_text("null");
    if (site.container && is_as_written(json, site.value, INT32_MAX))
        return bt_splice_copy(tree->files.items[file_of(tree, json)],
                              site.container->type == BT_JSON_ARRAY ? site.container : NULL,
                              site.value);
    BtPrinter printer = {.breaks_lines = true};
    bt_print_value(&printer, json, 0);
    return bt_text_take(&printer.out);
}

static bool names_key(const BtJson *json, const char *key)
{
    const size_t length = strlen(key);
    for (BtToken token = bt_token_next(json->text ? json->text : ""); *token.start;
         token = bt_token_next(token.start + (token.length > 0 ? token.length : 1))) {
        if (strncmp(token.start, key, length) == 0 &&
            ((size_t)token.length == length || token.start[length] == '.'))
            return true;
    }
    BT_EACH_JSON (item, json) {
        if (names_key(item, key))
            return true;
    }
    return false;
}

char *bt_node_copy_keys(const BtTree *tree, BtNodeId node)
{
    const BtJson *json = bt_node_json(tree, node);
    BtText keys = {0};
    bt_text_add(&keys, "{");
    for (int file = 0; file < tree->files.count; file++) {
        BT_EACH_JSON (key, bt_json_field(tree->files.items[file]->root, "blackboard")) {
            char *name = bt_json_quote(key->name);
            char *value = bt_json_print(key);
            if (json && names_key(json, key->name) && !strstr(keys.chars, name))
                bt_text_format(&keys, "%s: %s,", name, value);
            bt_free(value);
            bt_free(name);
        }
    }
    bt_text_add(&keys, "}");
    return bt_text_take(&keys);
}
