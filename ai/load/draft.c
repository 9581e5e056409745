#include "ai/load/draft.h"

#include "ai/base/json.h"
#include "ai/load/scope.h"

/* BtJson's links are const for all other code, so editing a draft (a mutable copy of some JSON)
 * needs this cast. */
static BtJson *writable(const BtJson *draft)
{
    return (BtJson *)draft;
}

BtJson *bt_draft_copy(BtLoader *loader, const BtJson *json)
{
    BtJson *copy = bt_arena_allocate(&loader->tree->arena, 1, sizeof *copy);
    *copy = *json;
    copy->next = NULL;
    const BtJson **link = &copy->first;
    BT_EACH_JSON (item, json) {
        BtJson *copied = bt_draft_copy(loader, item);
        *link = copied;
        link = &copied->next;
    }
    bt_loader_charge(loader, json);
    return copy;
}

static const BtJson **link_to(const BtJson *container, const BtJson *item)
{
    const BtJson **link = &writable(container)->first;
    while (*link != item)
        link = &writable(*link)->next;
    return link;
}

void bt_draft_insert(const BtJson *container, BtJson *item, const BtJson *next)
{
    *link_to(container, next) = item;
    item->next = next;
    writable(container)->count++;
}

void bt_draft_remove(const BtJson *container, const BtJson *item)
{
    *link_to(container, item) = item->next;
    writable(container)->count--;
}

void bt_draft_replace(const BtJson *container, const BtJson *item, BtJson *fresh)
{
    if (!fresh->name || !item->name || !bt_same_word(fresh->name, item->name)) {
        fresh->name = item->name;
        fresh->name_at = item->name_at;
    }
    bt_draft_insert(container, fresh, item);
    bt_draft_remove(container, item);
}

/* Chooses how to merge a field. Returns false if it holds a node, which is replaced whole. */
static bool find_merging(const char *field, BtMerging *merging)
{
    static const char *const holding_names[] = {"params", "with", "score", "facts"};
    *merging = bt_same_word(field, "blackboard") ? BT_MERGE_KEYS : BT_MERGE_FIELDS;
    for (int i = 0; i < BT_COUNT(holding_names); i++) {
        if (bt_same_word(field, holding_names[i]))
            *merging = BT_MERGE_NAMES;
    }
    return !bt_same_word(field, "root") && !bt_same_word(field, "child");
}

void bt_draft_merge(BtLoader *loader, const BtJson *object, const BtJson *over, BtMerging merging)
{
    if (merging == BT_MERGE_FIELDS &&
        bt_json_field(over, "type")) // `over` sets the type, so errors should point at `over`
        writable(object)->at = over->at;
    BT_EACH_JSON (field, over) {
        if (!bt_loader_charge(loader, object))
            return;
        const BtJson *old = merging == BT_MERGE_FIELDS ? bt_json_field(object, field->name)
                                                       : bt_json_item(object, field->name);
        BtMerging inner = BT_MERGE_FIELDS;
        if (!old)
            bt_draft_insert(object, bt_draft_copy(loader, field), NULL);
        else if (field->type == BT_JSON_NULL && merging != BT_MERGE_KEYS)
            bt_draft_remove(object, old);
        else if (merging == BT_MERGE_FIELDS && old->type == BT_JSON_OBJECT &&
                 field->type == BT_JSON_OBJECT && find_merging(field->name, &inner))
            bt_draft_merge(loader, old, field, inner);
        else
            bt_draft_replace(object, old, bt_draft_copy(loader, field));
    }
}
