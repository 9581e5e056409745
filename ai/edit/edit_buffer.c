#include "ai/edit/edit_buffer.h"

#include "ai/base/json_writer.h"
#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "ai/edit/piece.h"
#include "ai/edit/splice.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

BtEditBuffer bt_edit_buffer_open(const char *text)
{
    BtDocument *file = bt_document_parse_quietly(text);
    return (BtEditBuffer){file ? file : bt_document_parse_quietly("{}"),
                          file ? NULL : "that is not JSON"};
}

char *bt_edit_buffer_close(BtEditBuffer *buffer)
{
    char *text = buffer->problem ? NULL : bt_duplicate_text(buffer->file->text);
    bt_document_destroy(buffer->file);
    buffer->file = NULL;
    return text;
}

int bt_edit_buffer_offset(const BtEditBuffer *buffer, const BtJson *value)
{
    return (int)(value->source - buffer->file->text);
}

int bt_edit_buffer_top(const BtEditBuffer *buffer)
{
    return bt_edit_buffer_offset(buffer, buffer->file->root);
}

BtSite bt_edit_buffer_find(const BtEditBuffer *buffer, int offset)
{
    BtSite site = {.value = buffer->file->root};
    while (site.value && bt_edit_buffer_offset(buffer, site.value) != offset) {
        const BtJson *item = site.value->first;
        while (item && bt_edit_buffer_offset(buffer, item) + item->source_length <= offset)
            item = item->next;
        site = (BtSite){item, site.value};
    }
    return site;
}

void bt_edit_buffer_refuse(BtEditBuffer *buffer, const char *problem)
{
    buffer->problem = buffer->problem ? buffer->problem : problem;
}

void bt_edit_buffer_rewrite(BtEditBuffer *buffer, char *text)
{
    BtDocument *file = buffer->problem ? NULL : bt_document_parse_quietly(text);
    if (file) {
        bt_document_destroy(buffer->file);
        buffer->file = file;
    } else {
        bt_edit_buffer_refuse(buffer, "the file would no longer be JSON");
    }
    bt_free(text);
}

/* Finds an item, even a null one. Keys and parameters are case-sensitive, but fields are not. */
static const BtJson *item_named(const BtJson *container, const char *name, bool is_field)
{
    long position = container->type == BT_JSON_ARRAY ? strtol(name, NULL, 10) : -1;
    BT_EACH_JSON (item, container) {
        if (position-- == 0 ||
            (item->name && (is_field ? bt_same_word(item->name, name) : !strcmp(item->name, name))))
            return item;
    }
    return NULL;
}

/* The field after which a new field goes. Fields with long values stay last in the object. */
static const BtJson *field_to_follow(const BtJson *object, const char *name)
{
    static const char *const last_ones[] = {"services", "finally", "child",
                                            "children", "root",    "changes"};
    int first_later = 0;
    for (int i = 0; i < BT_COUNT(last_ones); i++)
        first_later = strcmp(name, last_ones[i]) == 0 ? i + 1 : first_later;
    BT_EACH_JSON (field, object) {
        for (int i = first_later; field->name && i < BT_COUNT(last_ones); i++) {
            if (bt_same_word(field->name, last_ones[i]))
                return bt_item_before(object, field);
        }
    }
    return bt_last_item(object);
}

/* Wraps the setting's value in one object for each name in its `route`, from index `step` on. The
 * names a and b give { "a": { "b": value } }. Caller frees. */
static char *nested_value(const BtSetting *setting, int step)
{
    if (step == BT_MAX_ROUTE || !setting->route[step])
        return bt_duplicate_text(setting->value);
    char *name = bt_json_quote(setting->route[step]);
    char *inner = nested_value(setting, step + 1);
    char *value = bt_format("{ %s: %s }", name, inner);
    bt_free(inner);
    bt_free(name);
    return value;
}

void bt_edit_buffer_set(BtEditBuffer *buffer, int offset, const BtSetting *setting)
{
    const BtDocument *file = buffer->file;
    const BtJson *container = bt_edit_buffer_find(buffer, offset).value;
    assert(container);
    const BtJson *item = NULL;
    int step = 0;
    bool is_last = false;
    for (;; step++, container = item) {
        const bool is_field = step == 0 || bt_same_word(setting->route[0], "creature");
        item = item_named(container, setting->route[step], is_field);
        is_last = step + 1 == BT_MAX_ROUTE || !setting->route[step + 1];
        if (is_last || !item || item->type < BT_JSON_ARRAY)
            break;
    }
    if (!setting->value) {
        if (item && is_last)
            bt_edit_buffer_rewrite(buffer, bt_splice_remove(file, container, item));
        return;
    }

    const char *name = container->type == BT_JSON_OBJECT ? setting->route[step] : NULL;
    char *value = nested_value(setting, step + 1);
    bt_edit_buffer_rewrite(
        buffer, item ? bt_splice_replace(file, item, value)
                     : bt_splice_insert(file, container,
                                        field_to_follow(container, name ? name : ""), name, value));
    bt_free(value);
}

void bt_edit_buffer_append(BtEditBuffer *buffer, int offset, const char *field, const char *json)
{
    const BtDocument *file = buffer->file;
    const BtJson *list = bt_json_field(bt_edit_buffer_find(buffer, offset).value, field);
    if (list && list->type != BT_JSON_ARRAY) {
        bt_edit_buffer_refuse(buffer, "that list is a parameter; add to it where it is given");
    } else if (list) {
        bt_edit_buffer_rewrite(buffer,
                               bt_splice_insert(file, list, bt_last_item(list), NULL, json));
    } else {
        char *value = bt_splice_list_of(file, json);
        bt_edit_buffer_set(buffer, offset, &(BtSetting){{field}, value});
        bt_free(value);
    }
}

char *bt_json_edit(const char *text, const BtSetting *setting)
{
    BtEditBuffer buffer = bt_edit_buffer_open(text);
    if (buffer.file->root->type == BT_JSON_OBJECT)
        bt_edit_buffer_set(&buffer, bt_edit_buffer_top(&buffer), setting);
    else
        bt_edit_buffer_refuse(&buffer, "that is no object");
    return bt_edit_buffer_close(&buffer);
}
