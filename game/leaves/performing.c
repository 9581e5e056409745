/* The leaves that use abilities, objects and items. */
#include "game/leaves/attempt.h"
#include "game/leaves/leaves.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

typedef struct {
    const char *ability;
    BtKey target;
} PerformArgs;

static BtStatus perform(BtTick *tick, const void *raw)
{
    const PerformArgs *args = raw;
    const Self *self = self_of(tick);
    const Actor *actor = self->actor;
    Action action = {ACTION_PERFORM, actor->aim, .ability = bt_symbol(args->ability)};
    if (bt_is_resuming(tick) && actor->body == BODY_WINDING_UP && actor->winding == action.ability)
        return go_on_winding(tick, action);

    const Ability *ability =
        abilities_find(traits_of(self->world, actor)->abilities, action.ability);
    BtValue target = actor_value(self->world, actor);
    if (ability && ability->range > 0 && !read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const Actor *named = value_actor(self->world, target);
    action.at = target.place;
    action.target = named ? named->id : 0;
    if (!ability || ability->windup == 0)
        return attempt(tick, action, BT_SUCCESS);
    take_aim(self, target);
    action.kind = ACTION_WIND_UP;
    action.amount = ability->windup;
    remark_on_wind_up(tick, ability->windup);
    return attempt(tick, action, BT_RUNNING);
}

static const BtNodeType leaf_perform = {
    .name = "perform",
    .doc = "Uses one of the creature's `abilities`. Fails if the target is out of range, the line "
           "to the target is blocked, or the ability's `if` is false. Also fails if the ability "
           "has only `spawn` effects and no cell is free.",
    .example = "`ability`: `slam`, `target`: `enemy`",
    .tick = perform,
    .outlook = BT_LONG_DEED,
    .halt = cancel_wind_up,
    .spends_turn = true,
    BT_FIELDS(PerformArgs,
              BT_STRING(PerformArgs, ability, .required = true, .content = CONTENT_ABILITY,
                        .doc = "Its name."),
              TARGET(PerformArgs, .fallback = "enemy",
                     .doc = "Where to aim the ability. An ability of range 0 is aimed at the "
                            "creature that uses it.")),
};

typedef struct {
    BtKey target;
    const char *offer;
    const char *item;
} UseArgs;

/* The object that the value refers to. For a place, the first usable object perceived there. */
static const Actor *object_meant(const Self *self, BtValue target)
{
    const Actor *named = value_actor(self->world, target);
    if (named)
        return named;
    EACH_OBJECT_AT (object, self->world, target.place) {
        if (traits_of(self->world, object)->offers.count > 0 &&
            perceives(self->world, self->actor, object))
            return object;
    }
    return perceived_at(self->world, self->actor, target.place);
}

static BtStatus use(BtTick *tick, const void *raw)
{
    const UseArgs *args = raw;
    const Self *self = self_of(tick);
    const Item item = item_named(self->world->cast, args->item);
    if (args->item && (item == NO_ITEM || self->actor->carried[item] == 0))
        return bt_fail(tick, "it carries no {item}");
    if (args->item)
        return attempt(tick, action_to_use(self->world, self->actor, item), BT_SUCCESS);
    BtValue target;
    if (!read_target(tick, args->target, &target))
        return fail_for_target(tick);
    const Actor *object = object_meant(self, target);
    Action action = action_to_operate(self->world, self->actor, object);
    action.at = target.place;
    if (args->offer)
        action.ability = bt_symbol(args->offer);
    return attempt(tick, action, BT_SUCCESS);
}

static const char *verify_use(const void *raw)
{
    const UseArgs *args = raw;
    if ((args->item != NULL) == (args->target != BT_NO_KEY))
        return "use needs either an \"item\" or a \"target\"";
    return args->offer && !args->target ? "\"offer\" goes with an object, in \"target\"" : NULL;
}

static const BtNodeType leaf_use = {
    .name = "use",
    .doc = "Uses a carried item, or one of the `offers` of an object or a creature. That object or "
           "creature must be adjacent, or on the same cell.",
    .example = "`item`: `potion`",
    .tick = use,
    .verify = verify_use,
    .outlook = BT_ONE_DEED,
    .spends_turn = true,
    BT_FIELDS(UseArgs, TARGET(UseArgs, .doc = "The object or the creature."),
              BT_STRING(UseArgs, offer, .content = CONTENT_OTHERS_OFFER,
                        .doc = "Which of the target's `offers` to use. The default is the first "
                               "offer whose `if` is true."),
              BT_STRING(UseArgs, item, .content = CONTENT_ITEM, .doc = "The item.")),
};

const BtNodeType *const performing_leaves[] = {&leaf_perform, &leaf_use, NULL};
