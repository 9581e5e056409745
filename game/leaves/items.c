/* The leaves that handle items. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

enum {
    ANY_ITEM = -1,
};

/* A deed on the pile that a key points to. */
static BtStatus handle_pile(BtTick *tick, const TargetArgs *args, ActionKind deed)
{
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    Item item = 0;
    if (target.kind != BT_ENTITY || !entity_item(target.entity.id, &item))
        item = level_pile(world_level(self_of(tick)->world), target.place).item;
    return attempt(tick, (Action){deed, target.place, .item = item}, BT_SUCCESS);
}

static BtStatus eat(BtTick *tick, const void *raw)
{
    const TargetArgs *args = raw;
    const Actor *actor = self_of(tick)->actor;
    const BtValue target = bt_read(tick, args->target);
    const bool is_self = target.kind == BT_ENTITY && target.entity.id == actor->id;
    for (Item item = 0; is_self && item < ITEM_COUNT; item++) {
        if (item_info[item].is_food && actor->carried[item] > 0)
            return attempt(tick, (Action){ACTION_EAT, actor->at, .item = item}, BT_SUCCESS);
    }
    return is_self ? bt_fail(tick, "it carries no food") : handle_pile(tick, args, ACTION_EAT);
}

static const BtNodeType leaf_eat = {
    .name = "eat",
    .doc = "Eats food under or beside it, which heals it a little.",
    .example = "`target`: `food`",
    .tick = eat,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .args_size = sizeof(TargetArgs),
    .params = (const BtParam[]){TARGET(TargetArgs, .fallback = "food",
                                       .doc = "The food; `self` for some that it carries."),
                                {0}},
};

static BtStatus drink(BtTick *tick, BT_UNUSED const void *args)
{
    return attempt(tick, (Action){ACTION_DRINK, self_of(tick)->actor->at, .item = ITEM_POTION},
                   BT_SUCCESS);
}

static const BtNodeType leaf_drink = {
    .name = "drink",
    .doc = "Drinks a potion that it carries, and fails without one.",
    .example = "`if`: `hp < 4`",
    .tick = drink,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
};

static BtStatus pick_up(BtTick *tick, const void *args)
{
    return handle_pile(tick, args, ACTION_PICK_UP);
}

static const BtNodeType leaf_pick_up = {
    .name = "pick_up",
    .doc = "Picks up what lies under or beside it.",
    .example = "`target`: `item`",
    .tick = pick_up,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .args_size = sizeof(TargetArgs),
    .params =
        (const BtParam[]){TARGET(TargetArgs, .fallback = "item", .doc = "What to take."), {0}},
};

typedef struct {
    BtKey target;
    int item; // an Item, or ANY_ITEM
} PartArgs;

static BtStatus part_with(BtTick *tick, int wanted, ActionKind deed, Cell at)
{
    const Actor *actor = self_of(tick)->actor;
    for (Item item = 0; item < ITEM_COUNT; item++) {
        if (actor->carried[item] > 0 && (wanted == ANY_ITEM || wanted == (int)item))
            return attempt(tick, (Action){deed, at, .item = item}, BT_SUCCESS);
    }
    return bt_fail(tick, wanted == ANY_ITEM ? "it carries nothing" : "it carries no {item}");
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
    .args_size = sizeof(PartArgs),
    .params =
        (const BtParam[]){
            BT_CHOICE(PartArgs, item, .choices = item_names, .absent = ANY_ITEM,
                      .doc = "Which; any, if left out."),
            {0},
        },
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
    .args_size = sizeof(PartArgs),
    .params =
        (const BtParam[]){
            TARGET(PartArgs, .fallback = "enemy", .doc = "Where to throw it."),
            BT_CHOICE(PartArgs, item, .choices = item_names, .fallback = "stone", .doc = "Which."),
            {0},
        },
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
    .doc = "Takes the finest item that a creature beside it carries. Whoever sees that remembers "
           "the `thief`.",
    .example = "`target`: `player`",
    .tick = steal,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    .args_size = sizeof(TargetArgs),
    .params =
        (const BtParam[]){TARGET(TargetArgs, .fallback = "enemy", .doc = "Whom to rob."), {0}},
};

const BtNodeType *const item_leaves[] = {
    &leaf_eat, &leaf_drink, &leaf_pick_up, &leaf_drop, &leaf_throw, &leaf_steal, NULL,
};
