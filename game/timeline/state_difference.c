#include "game/timeline/comparison.h"

#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/sim/world/items.h"

#include <stdlib.h>
#include <string.h>

/* The actor at one index of the actor array, in one of the two worlds. */
typedef struct {
    const World *world;
    const Actor *actor; // NULL unless the slot holds a living actor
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

/* Returns an item that `one` carries and `other` carries in a different quantity, or NULL. */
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

static Self self_of_party(Party party)
{
    return (Self){(World *)party.world, .actor = (Actor *)party.actor};
}

/* A tag that `one` has and `other` lacks, or NULL. */
static const char *odd_tag(Party one, Party other)
{
    const Words tags = species_of(one.world, one.actor)->tags;
    for (int i = 0; i < tags.count; i++) {
        if (!words_have(species_of(other.world, other.actor)->tags, tags.items[i]))
            return tags.items[i];
    }
    return NULL;
}

static void add_last_turn(BtText *out, int32_t turn)
{
    if (turn == 0)
        bt_text_add(out, "for good");
    else
        bt_text_format(out, "until turn %d", turn);
}

/* Describes differences that other creatures can see now, or will see when a timer ends. */
static void add_difference_in_looks(BtText *out, Party now, Party before)
{
    const Actor *a = now.actor;
    const Actor *b = before.actor;
    const char *faction = actor_faction(now.world, a);
    const char *old_faction = actor_faction(before.world, b);
    if (a->facing != b->facing) {
        bt_text_format(out, "faces %s; before, %s", direction_names[a->facing],
                       direction_names[b->facing]);
    } else if (a->light != b->light) {
        bt_text_format(out, "gives a light of %d; before, %d", a->light, b->light);
    } else if (a->gone_after != b->gone_after) {
        bt_text_add(out, "stays ");
        add_last_turn(out, a->gone_after);
        bt_text_add(out, "; before, ");
        add_last_turn(out, b->gone_after);
    } else if (strcmp(faction, old_faction) != 0) {
        bt_text_format(out, "is of the faction \"%s\"; before, \"%s\"", faction, old_faction);
    } else if (odd_tag(now, before)) {
        bt_text_format(out, "has the tag \"%s\"; before, it did not", odd_tag(now, before));
    } else if (odd_tag(before, now)) {
        bt_text_format(out, "lacks the tag \"%s\"; before, it had that", odd_tag(before, now));
    } else {
        const Self selves[] = {self_of_party(now), self_of_party(before)};
        char *shown = shown_key_difference(&selves[0], &selves[1]);
        if (shown)
            bt_text_add_owned(out, shown);
    }
}

/* Appends how an actor that is alive in both worlds differs, or nothing. */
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
    } else {
        add_difference_in_looks(out, now, before);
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

/* Where and when a timed change of terrain ends, or a spawned pile vanishes. */
typedef struct {
    Cell at;
    int32_t turn;
} Deadline;

typedef BT_LIST(Deadline) Deadlines;

static int by_cell_and_turn(const void *raw_a, const void *raw_b)
{
    const Deadline *a = raw_a;
    const Deadline *b = raw_b;
    return a->at.y != b->at.y   ? a->at.y - b->at.y
           : a->at.x != b->at.x ? a->at.x - b->at.x
                                : a->turn - b->turn;
}

static Deadlines deadlines_of(const Level *level)
{
    Deadlines list = {0};
    for (int i = 0; i < level->timed.count; i++)
        *BT_PUSH(list) = (Deadline){level->timed.items[i].at, level->timed.items[i].until};
    for (int i = 0; i < level->fleeting.count; i++)
        *BT_PUSH(list) =
            (Deadline){level->fleeting.items[i].at, level->fleeting.items[i].gone_after};
    // Both lists end with the same sentinel, which sorts after every cell.
    *BT_PUSH(list) = (Deadline){.at = cell_at(0, MAX_LEVEL_SIDE)};
    qsort(list.items, (size_t)list.count, sizeof *list.items, by_cell_and_turn);
    return list;
}

static char *timer_difference(const World *now, const World *before)
{
    const Deadlines a = deadlines_of(world_level(now));
    const Deadlines b = deadlines_of(&before->levels.items[now->level]);
    int i = 0;
    while (i < a.count && by_cell_and_turn(&a.items[i], &b.items[i]) == 0)
        i++;
    BtText text = {0};
    if (i < a.count) {
        const Cell cell = (by_cell_and_turn(&a.items[i], &b.items[i]) < 0 ? a : b).items[i].at;
        bt_text_format(&text, "what is at (%d,%d) stays ", cell.x, cell.y);
        add_last_turn(&text, same_cell(a.items[i].at, cell) ? a.items[i].turn : 0);
        bt_text_add(&text, "; before, ");
        add_last_turn(&text, same_cell(b.items[i].at, cell) ? b.items[i].turn : 0);
    }
    free(a.items);
    free(b.items);
    return text.chars;
}

StateDifference state_difference(const World *now, const World *before, ActorId suspect)
{
    StateDifference found =
        suspect ? slot_difference(now, before, actor_slot(suspect)) : (StateDifference){0};
    for (int slot = 0; !found.text && (slot < now->actors.count || slot < before->actors.count);
         slot++)
        found = slot_difference(now, before, slot);
    if (!found.text)
        found.text = ground_difference(now, before);
    if (!found.text)
        found.text = timer_difference(now, before);
    if (!found.text)
        found.text = pack_key_difference(now, before, &found.subject);
    return found;
}

char *private_difference(const World *now, const World *before)
{
    for (int slot = 0; slot < now->actors.count; slot++) {
        const Party parties[] = {party_in(now, slot), party_in(before, slot)};
        const Self selves[] = {self_of_party(parties[0]), self_of_party(parties[1])};
        char *how = selves[0].actor && selves[1].actor
                        ? private_key_difference(&selves[0], &selves[1])
                        : NULL;
        if (!how)
            continue;
        BtText text = {0};
        add_exact_phrase(&text, now, parties[0].actor);
        bt_text_add(&text, " ");
        bt_text_add_owned(&text, how);
        return bt_text_take(&text);
    }
    return NULL;
}
