#include "game/timeline/state_difference.h"

#include "game/narration/causes.h"
#include "game/narration/narrate.h"
#include "game/sim/world/items.h"

#include <string.h>

/* One slot of one world. */
typedef struct {
    const World *world;
    const Actor *actor; // NULL unless it is alive
} Party;

static Party party_in(const World *world, int slot)
{
    const bool is_alive = slot < world->actors.count && world->actors.items[slot].body != BODY_DEAD;
    return (Party){world, is_alive ? &world->actors.items[slot] : NULL};
}

static int carried_by_name(Party party, const char *name)
{
    const Item item = item_named(party.world->cast, name);
    return item == NO_ITEM ? 0 : party.actor->carried[item];
}

/* An item that `one` carries, and `other` has another number of; or NULL. */
static const Species *odd_item(Party one, Party other)
{
    for (Item item = 0; item < one.world->cast->item_count; item++) {
        const int count = one.actor->carried[item];
        if (count > 0 && carried_by_name(other, item_of(one.world, item)->name) != count)
            return item_of(one.world, item);
    }
    return NULL;
}

static bool have_same_statuses(Party one, Party other)
{
    for (int i = 0; i < one.actor->status_count && i < other.actor->status_count; i++) {
        const Status *a = &one.actor->statuses[i];
        const Status *b = &other.actor->statuses[i];
        if (a->until != b->until || strcmp(one.world->cast->species[a->species]->name,
                                           other.world->cast->species[b->species]->name) != 0)
            return false;
    }
    return one.actor->status_count == other.actor->status_count;
}

static void add_statuses_or_none(BtText *out, Party party)
{
    add_statuses(out, party.world, party.actor);
    bt_text_add(out, party.actor->status_count == 0 ? "no status" : "");
}

static void add_body(BtText *out, const Actor *actor)
{
    bt_text_add(out, actor->body == BODY_WINDING_UP ? "winding up" : body_names[actor->body]);
    if (actor->body != BODY_READY && actor->body_until > 0)
        bt_text_format(out, " until turn %d", actor->body_until);
}

/* Adds what follows the name of one who is alive in both, or nothing. */
static void add_difference(BtText *out, Party now, Party before)
{
    const Actor *a = now.actor;
    const Actor *b = before.actor;
    const Species *item = odd_item(now, before) ? odd_item(now, before) : odd_item(before, now);
    if (strcmp(actor_name(now.world, a), actor_name(before.world, b)) != 0) {
        bt_text_format(out, "is there in place of the %s", actor_name(before.world, b));
    } else if (!same_cell(a->at, b->at) || a->level != b->level) {
        bt_text_format(out, "is at (%d,%d); before, at (%d,%d)%s", a->at.x, a->at.y, b->at.x,
                       b->at.y, a->level != b->level ? " on another level" : "");
    } else if (a->hp != b->hp || a->max_hp != b->max_hp) {
        bt_text_format(out, "has %d health of %d; before, %d of %d", a->hp, a->max_hp, b->hp,
                       b->max_hp);
    } else if (item) {
        const int count = carried_by_name(now, item->name);
        bt_text_format(out, "carries %d %s; before, %d", count,
                       count == 1 ? item->name : item->item.many,
                       carried_by_name(before, item->name));
    } else if (!have_same_statuses(now, before)) {
        bt_text_add(out, "has ");
        add_statuses_or_none(out, now);
        bt_text_add(out, "; before, ");
        add_statuses_or_none(out, before);
    } else if (a->body != b->body || (a->body != BODY_READY && a->body_until != b->body_until)) {
        bt_text_add(out, "is ");
        add_body(out, a);
        bt_text_add(out, "; before, ");
        add_body(out, b);
    }
}

static StateDifference slot_difference(const World *now_world, const World *before_world, int slot)
{
    const Party now = party_in(now_world, slot);
    const Party before = party_in(before_world, slot);
    BtText how = {0};
    if (now.actor && before.actor)
        add_difference(&how, now, before);
    else if (now.actor)
        bt_text_format(&how, "is alive at (%d,%d); before, it was not", now.actor->at.x,
                       now.actor->at.y);
    else if (before.actor)
        bt_text_format(&how, "is dead or gone; before, it had %d health", before.actor->hp);
    if (how.length == 0)
        return (StateDifference){0};

    const Party subject = now.actor ? now : before;
    BtText text = {0};
    add_exact_phrase(&text, subject.world, subject.actor);
    bt_text_format(&text, " %s", how.chars);
    bt_text_release(&how);
    return (StateDifference){bt_text_take(&text), subject.actor->id};
}

static bool are_same_piles(const World *now, Pile a, const World *before, Pile b)
{
    return a.count == b.count &&
           (a.count == 0 || strcmp(item_of(now, a.item)->name, item_of(before, b.item)->name) == 0);
}

static void add_pile(BtText *out, const World *world, Pile pile)
{
    if (pile.count > 1)
        bt_text_format(out, "%d %s", pile.count, item_of(world, pile.item)->item.many);
    else
        bt_text_add(out, pile.count == 0 ? "nothing" : item_of(world, pile.item)->item.one);
}

static char *ground_difference(const World *now, const World *before)
{
    const Level *a = world_level(now);
    const Level *b = &before->levels.items[now->level];
    for (int i = 0; i < level_size(a) && level_size(a) == level_size(b); i++) {
        if (a->terrain[i] == b->terrain[i] &&
            are_same_piles(now, a->tiles[i].pile, before, b->tiles[i].pile))
            continue;
        const Cell cell = level_cell(a, i);
        if (a->terrain[i] != b->terrain[i])
            return bt_format("(%d,%d) is %s; before, %s", cell.x, cell.y,
                             terrain_info[a->terrain[i]].phrase,
                             terrain_info[b->terrain[i]].phrase);
        BtText text = {0};
        bt_text_format(&text, "at (%d,%d) lies ", cell.x, cell.y);
        add_pile(&text, now, a->tiles[i].pile);
        bt_text_add(&text, "; before, ");
        add_pile(&text, before, b->tiles[i].pile);
        return bt_text_take(&text);
    }
    return NULL;
}

StateDifference state_difference(const World *now, const World *before, ActorId suspect)
{
    StateDifference found =
        suspect ? slot_difference(now, before, actor_slot(suspect)) : (StateDifference){0};
    for (int slot = 0; !found.text && (slot < now->actors.count || slot < before->actors.count);
         slot++)
        found = slot_difference(now, before, slot);
    return found.text ? found : (StateDifference){.text = ground_difference(now, before)};
}
