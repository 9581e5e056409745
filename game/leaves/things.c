#include "game/leaves/leaves.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"

#include <math.h>

/* Whether `thing` is what `it` or `other` stands for in the ability being evaluated. */
static bool is_in_hand(const Self *self, BtValue thing)
{
    return self->given && (bt_value_same(thing, self->given[GIVEN_IT]) ||
                           bt_value_same(thing, self->given[GIVEN_OTHER]));
}

Actor *known_actor(const Self *self, BtValue thing)
{
    Actor *other = value_actor(self->world, thing);
    if (!other || is_in_hand(self, thing) || (self->given && other == self->actor))
        return other;
    return other->body != BODY_DEAD &&
                   (other == self->actor || perceives(self->world, self->actor, other))
               ? other
               : NULL;
}

/* Whether `thing` is a pile of items that the creature perceives now. If so, sets `item` to the
 * kind of item in it. */
static bool is_known_item(const Self *self, BtValue thing, Item *item)
{
    return entity_item(self->world, thing.entity.id, item) &&
           finds_cell(self->world, self->actor, thing.place) &&
           bt_value_same(pile_value(self->world, thing.place), thing);
}

static bool is_fooled_by(const Self *self, const Actor *other)
{
    return other != self->actor && disguise_of(self->world, other);
}

static BtValue health(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Actor *other = known_actor(host, arguments[0]);
    return other ? bt_number((double)other->hp / other->max_hp) : bt_unset();
}

static BtValue body_of(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Actor *other = known_actor(host, arguments[0]);
    return other ? bt_known_text(body_names[other->body]) : bt_unset();
}

static BtValue heading(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Actor *other = known_actor(host, arguments[0]);
    return other ? bt_place(cell_step((Cell){0, 0}, (int)other->facing)) : bt_unset();
}

/* The last step may be 2 turns old, because a slow creature steps only on every other turn. */
static BtValue walking(void *host, BT_UNUSED const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_boolean(plan_is_usable(self->world, self->actor) &&
                      self->actor->plan.blocked_for == 0 &&
                      self->world->turn - self->actor->plan.used_on <= 2);
}

static BtValue kind(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const Actor *other = known_actor(self, arguments[0]);
    Item item = 0;
    if (other)
        return bt_known_text((is_fooled_by(self, other) ? disguise_of(self->world, other)
                                                        : species_of(self->world, other))
                                 ->name);
    return is_known_item(self, arguments[0], &item)
               ? bt_known_text(item_of(self->world, item)->name)
               : bt_unset();
}

static BtValue faction(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const Actor *other = known_actor(self, arguments[0]);
    if (!other)
        return bt_unset();
    return bt_known_text(is_fooled_by(self, other) ? disguise_of(self->world, other)->faction
                                                   : actor_faction(self->world, other));
}

static BtValue has_stance(const Self *self, BtValue thing, Stance stance)
{
    const Actor *other = known_actor(self, thing);
    return other ? bt_boolean(stance_of(self->world, self->actor, other) == stance) : bt_unset();
}

static BtValue hostile(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    return has_stance(host, arguments[0], STANCE_ENEMY);
}

static BtValue friendly(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    return has_stance(host, arguments[0], STANCE_FRIEND);
}

static BtValue carries(void *host, const BtValue *arguments, int count)
{
    const Self *self = host;
    const bool names_carrier = count > 0 && arguments[0].kind == BT_ENTITY;
    const Actor *carrier = names_carrier ? value_actor(self->world, arguments[0]) : self->actor;
    if (!carrier || (carrier != self->actor && !is_in_hand(self, arguments[0])) ||
        count > names_carrier + 1)
        return bt_unset();
    int total = 0;
    for (Item item = 0; item < self->world->cast->item_count; item++) {
        if (carrier->carried[item] > 0 &&
            (count == names_carrier ||
             arguments[count - 1].symbol == bt_symbol(item_of(self->world, item)->name)))
            total += carrier->carried[item];
    }
    return bt_number(total);
}

static BtValue has(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const char *word = bt_registry_text_of(self->world->cast->registry, arguments[1].symbol);
    const Actor *other = known_actor(self, arguments[0]);
    Item item = 0;
    if (arguments[0].entity.id == EVENT_ID)
        return self->event && self->event->type ? bt_boolean(event_has_word(self->event, word))
                                                : bt_unset();
    if (other)
        return bt_boolean(actor_has_word(self->world, other, word, is_fooled_by(self, other)));
    return is_known_item(self, arguments[0], &item)
               ? bt_boolean(item_has_tag(self->world, item, word))
               : bt_unset();
}

Actor *actor_who_shows(const Self *self, BtValue thing, const char *key)
{
    Actor *other = known_actor(self, thing);
    const bool shows = other && (other == self->actor || is_in_hand(self, thing) ||
                                 words_have(traits_of(self->world, other)->shows, key));
    return shows ? other : NULL;
}

BtValue shown_key(void *host, BtValue thing, const char *key)
{
    const Self *self = host;
    Actor *other = actor_who_shows(self, thing, key);
    if (!other)
        return bt_unset();
    const BtAgent agent = AGENT_OF(self->world, other, NULL);
    return agent.tree ? bt_board_get(&agent, bt_tree_find_key(agent.tree, key)).value
                      : body_key(self->world, other, key);
}

static const BtValue *members(void *host, int group, int *count)
{
    const Self *self = host;
    const Values *found = perceived_group(self->world, self->actor, (Group)group);
    *count = found->count;
    return found->items;
}

#define ENTITY BT_KINDS(BT_ENTITY)
#define TEXT BT_KINDS(BT_TEXT)

static const BtGroup groups[] = {
    {"enemies", "The creature's enemies. The group is empty until the creature is alert.", ENTITY,
     GROUP_ENEMIES, members},
    {"friends", "Its friends.", ENTITY, GROUP_FRIENDS, members},
    {"creatures", "Its enemies, its friends and everybody else.", ENTITY, GROUP_CREATURES, members},
    {"items", "The piles of items.", ENTITY, GROUP_ITEMS, members},
    {"objects", "The objects, solid or not. They are in no other group.", ENTITY, GROUP_OBJECTS,
     members},
    {"doors", "The places of doors, open or not.", BT_KINDS(BT_PLACE), GROUP_DOORS, members},
};

static const BtFunction functions[] = {
    {"health", "`health(a)`: a creature's health, from 0 to 1.", 1, 1, ENTITY, BT_KINDS(BT_NUMBER),
     .call = health, .range = {0, 1}},
    {"body_of", "`body_of(a)`: the value of a creature's `body` key, such as `'asleep'`.", 1, 1,
     ENTITY, TEXT, .call = body_of, .range = {.texts = body_names}},
    {"heading", "`heading(a)`: the way that a creature faces, as a step such as `place(1, 0)`.", 1,
     1, ENTITY, BT_KINDS(BT_PLACE), .call = heading},
    {"walking",
     "`walking()`: whether this creature has an unfinished path, and followed it within the last 2 "
     "turns.",
     0, 0, 0, BT_KINDS(BT_BOOLEAN), .call = walking},
    {"kind",
     "`kind(a)`: the name of the file that defines the creature or item `a`, such as `'wolf'`. For "
     "the player, the result is `'player'`.",
     1, 1, ENTITY, TEXT, .call = kind},
    {"faction", "`faction(a)`: a creature's faction.", 1, 1, ENTITY, TEXT, .call = faction},
    {"hostile", "`hostile(a)`: whether `a` is now an enemy of this creature.", 1, 1, ENTITY,
     BT_KINDS(BT_BOOLEAN), .call = hostile},
    {"friendly", "`friendly(a)`: whether `a` is now a friend of this creature.", 1, 1, ENTITY,
     BT_KINDS(BT_BOOLEAN), .call = friendly},
    {"carries",
     "`carries('potion')`: how many of that item this creature has. `carries()` counts all its "
     "items. In an ability, the first argument may be `it` (the target) or `other`: `carries(it, "
     "'gold')` counts the target's gold.",
     0, 2, TEXT | ENTITY, BT_KINDS(BT_NUMBER), .call = carries, .takes_second = TEXT,
     .range = {0, INFINITY}},
    {"has",
     "`has(a, 'word')`: whether `a` has a tag or a status of that name. In a rule or a trigger, "
     "`has(event, 'word')` asks about the effect that set it off.",
     2, 2, ENTITY, BT_KINDS(BT_BOOLEAN), .call = has, .takes_second = TEXT},
};

void add_things(BtRegistry *registry)
{
    for (int i = 0; i < BT_COUNT(groups); i++)
        bt_registry_add_group(registry, &groups[i]);
    for (int i = 0; i < BT_COUNT(functions); i++)
        bt_registry_add_function(registry, &functions[i]);
}
