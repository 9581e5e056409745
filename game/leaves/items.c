/* The leaves that handle items. */
#include "game/sim/world/items.h"
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

/* Does an action on the pile that the `target` key points to. */
static BtStatus handle_pile(BtTick *tick, BtKey key, ActionKind action, int32_t count)
{
    BtValue target;
    if (!read_target(tick, key, &target))
        return fail_for_target(tick);
    Item item = 0;
    if (target.kind != BT_ENTITY || !entity_item(self_of(tick)->world, target.entity.id, &item))
        item = apparent_pile(self_of(tick)->world, target.place).item;
    return attempt(tick, (Action){action, target.place, item, .amount = count}, BT_SUCCESS);
}

static BtStatus eat(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    const Actor *actor = self_of(tick)->actor;
    const BtValue target = bt_read(tick, args->target);
    const bool is_self = target.kind == BT_ENTITY && target.entity.id == actor->id;
    const Item own = is_self ? carried_with_tag(self_of(tick)->world, actor, TAG_FOOD) : NO_ITEM;
    if (own != NO_ITEM)
        return attempt(tick, (Action){ACTION_EAT, actor->at, .item = own}, BT_SUCCESS);
    return is_self ? bt_fail(tick, "it carries no food")
                   : handle_pile(tick, args->target, ACTION_EAT, 0);
}

static const BtNodeType leaf_eat = {
    .name = "eat",
    .doc = "Eats food on the creature's cell or an adjacent one. This heals the creature a little.",
    .example = "`target`: `food`",
    .tick = eat,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .fallback = "food",
                                 .doc = "The food, or `self` for food that it carries.")),
};

static BtStatus drink(BtTick *tick, BT_UNUSED const void *args)
{
    const Self *self = self_of(tick);
    const Item item = carried_with_tag(self->world, self->actor, TAG_DRINK);
    return attempt(tick, (Action){ACTION_DRINK, self->actor->at, .item = item}, BT_SUCCESS);
}

static const BtNodeType leaf_drink = {
    .name = "drink",
    .doc = "Drinks an item with the tag `drink`, such as a potion. Fails if the creature carries "
           "no such item.",
    .example = "`if`: `hp < 4`",
    .tick = drink,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
};

typedef struct {
    BtKey target;
    int32_t count;
} PickUpArgs;

static BtStatus pick_up(BtTick *tick, const void *raw)
{
    const PickUpArgs *args = raw;
    return handle_pile(tick, args->target, ACTION_PICK_UP, args->count);
}

static const BtNodeType leaf_pick_up = {
    .name = "pick_up",
    .doc = "Picks up items from the creature's cell or an adjacent one.",
    .example = "`target`: `item`",
    .tick = pick_up,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    BT_FIELDS(PickUpArgs, TARGET(PickUpArgs, .fallback = "item", .doc = "What to take."),
              BT_INTEGER(PickUpArgs, count, .min = 1, .max = MAX_STACK,
                         .doc = "The most to take; the whole pile, if left out.",
                         .asked = BT_ASKED_EACH_TICK)),
};

typedef struct {
    BtKey target;
    const char *item;
} PartArgs;

/* Drops or throws an item. If `name` is NULL, drops any carried item or throws any missile. */
static BtStatus part_with(BtTick *tick, const char *name, ActionKind action, Cell at)
{
    const Self *self = self_of(tick);
    const Item named = item_named(self->world->cast, name);
    EACH_ITEM (item, self->world->cast) {
        const bool fits =
            name ? item == named
                 : action == ACTION_DROP || item_has_tag(self->world, item, TAG_MISSILE);
        if (fits && self->actor->carried[item] > 0)
            return attempt(tick, (Action){action, at, .item = item}, BT_SUCCESS);
    }
    if (name)
        return bt_fail(tick, "it carries no {item}");
    return bt_fail(tick, action == ACTION_DROP ? "it carries nothing" : "it carries no missile");
}

static BtStatus drop(BtTick *tick, const void *raw)
{
    const PartArgs *args = raw;
    return part_with(tick, args->item, ACTION_DROP, self_of(tick)->actor->at);
}

static const BtNodeType leaf_drop = {
    .name = "drop",
    .doc = "Puts down one item that it carries.",
    .example = "`item`: `gold`",
    .tick = drop,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    BT_FIELDS(PartArgs, BT_STRING(PartArgs, item, .content = CONTENT_ITEM,
                                  .doc = "Which item; any, if left out.")),
};

static BtStatus throw_at(BtTick *tick, const void *raw)
{
    const PartArgs *args = raw;
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    return part_with(tick, args->item, ACTION_THROW, target.place);
}

static const BtNodeType leaf_throw = {
    .name = "throw",
    .doc = "Throws one item that it carries, up to 12 steps.",
    .example = "`target`: `enemy`, `item`: `stone`",
    .tick = throw_at,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    BT_FIELDS(
        PartArgs, TARGET(PartArgs, .fallback = "enemy", .doc = "Where to throw it."),
        BT_STRING(PartArgs, item, .content = CONTENT_ITEM,
                  .doc = "Which item to throw. The default is an item with the tag `missile`.")),
};

static BtStatus steal(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    BtValue victim;
    if (!read_target(tick, args->target, &victim))
        return fail_for_target(tick);
    return attempt(tick, (Action){ACTION_STEAL, .at = victim.place}, BT_SUCCESS);
}

static const BtNodeType leaf_steal = {
    .name = "steal",
    .doc = "Takes the item with the highest `worth` from an adjacent creature. Anyone who sees the "
           "theft remembers the culprit in the `thief` key.",
    .example = "`target`: `player`",
    .tick = steal,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .habits = BT_NEEDS_REACH,
    BT_FIELDS(TargetArgs, TARGET(TargetArgs, .fallback = "enemy", .doc = "Whom to rob.")),
};

const BtNodeType *const item_leaves[] = {
    &leaf_eat, &leaf_drink, &leaf_pick_up, &leaf_drop, &leaf_throw, &leaf_steal, NULL,
};
