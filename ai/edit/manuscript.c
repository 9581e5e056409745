#include "ai/edit/manuscript.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "ai/edit/piece.h"
#include "ai/edit/splice.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

BtManuscript bt_manuscript_open(const char *text)
{
    BtDocument *file = bt_document_parse_quietly(text);
    return (BtManuscript){file ? file : bt_document_parse_quietly("{}"),
                          file ? NULL : "that is not JSON"};
}

char *bt_manuscript_close(BtManuscript *manuscript)
{
    char *text = manuscript->problem ? NULL : bt_duplicate_text(manuscript->file->text);
    bt_document_destroy(manuscript->file);
    manuscript->file = NULL;
    return text;
}

int bt_manuscript_offset(const BtManuscript *manuscript, const BtJson *value)
{
    return (int)(value->source - manuscript->file->text);
}

int bt_manuscript_top(const BtManuscript *manuscript)
{
    return bt_manuscript_offset(manuscript, manuscript->file->root);
}

BtSite bt_manuscript_find(const BtManuscript *manuscript, int offset)
{
    BtSite site = {.value = manuscript->file->root};
    while (site.value && bt_manuscript_offset(manuscript, site.value) != offset) {
        const BtJson *item = site.value->first;
        while (item && bt_manuscript_offset(manuscript, item) + item->source_length <= offset)
            item = item->next;
        site = (BtSite){item, site.value};
    }
    return site;
}

void bt_manuscript_refuse(BtManuscript *manuscript, const char *problem)
{
    manuscript->problem = manuscript->problem ? manuscript->problem : problem;
}

void bt_manuscript_rewrite(BtManuscript *manuscript, char *text)
{
    BtDocument *file = manuscript->problem ? NULL : bt_document_parse_quietly(text);
    if (file) {
        bt_document_destroy(manuscript->file);
        manuscript->file = file;
    } else {
        bt_manuscript_refuse(manuscript, "the file would no longer be JSON");
    }
    bt_free(text);
}

/* Even if it is null. Keys and parameters may differ by letter case alone; fields may not. */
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

/* What is long comes last in an object, so a new field goes in front of that. */
static const BtJson *field_to_follow(const BtJson *object, const char *name)
{
    static const char *const last_ones[] = {"services", "child", "children", "root", "changes"};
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

/* The value, inside an object for each name of the route from `step` on. To free. */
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

void bt_manuscript_set(BtManuscript *manuscript, int offset, const BtSetting *setting)
{
    const BtDocument *file = manuscript->file;
    const BtJson *container = bt_manuscript_find(manuscript, offset).value;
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
            bt_manuscript_rewrite(manuscript, bt_splice_remove(file, container, item));
        return;
    }

    const char *name = container->type == BT_JSON_OBJECT ? setting->route[step] : NULL;
    char *value = nested_value(setting, step + 1);
    bt_manuscript_rewrite(manuscript,
                          item ? bt_splice_replace(file, item, value)
                               : bt_splice_insert(file, container,
                                                  field_to_follow(container, name ? name : ""),
                                                  name, value));
    bt_free(value);
}

void bt_manuscript_append(BtManuscript *manuscript, int offset, const char *field, const char *json)
{
    const BtDocument *file = manuscript->file;
    const BtJson *list = bt_json_field(bt_manuscript_find(manuscript, offset).value, field);
    if (list && list->type != BT_JSON_ARRAY) {
        bt_manuscript_refuse(manuscript, "that list is a parameter; add to it where it is given");
    } else if (list) {
        bt_manuscript_rewrite(manuscript,
                              bt_splice_insert(file, list, bt_last_item(list), NULL, json));
    } else {
        char *value = bt_splice_list_of(file, json);
        bt_manuscript_set(manuscript, offset, &(BtSetting){{field}, value});
        bt_free(value);
    }
}

char *bt_json_edit(const char *text, const BtSetting *setting)
{
    BtManuscript manuscript = bt_manuscript_open(text);
    if (manuscript.file->root->type == BT_JSON_OBJECT)
        bt_manuscript_set(&manuscript, bt_manuscript_top(&manuscript), setting);
    else
        bt_manuscript_refuse(&manuscript, "that is no object");
    return bt_manuscript_close(&manuscript);
}
