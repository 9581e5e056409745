#include "game/sim/rules/actions.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/world/world.h"

static void fall_asleep(World *world, Actor *actor, Action action)
{
    actor->body = BODY_ASLEEP;
    actor->body_until = action.amount > 0 ? world->turn + action.amount : 0;
}

static const ActionRules rules_none = {.name = "none", .did = "did nothing"};
static const ActionRules rules_wait = {.name = "wait", .did = "waited"};
static const ActionRules rules_sleep = {
    .name = "sleep", .did = "fell asleep", .apply = fall_asleep};

const ActionRules *action_rules(ActionKind kind)
{
    static const ActionRules *const rules[ACTION_COUNT] = {
        [ACTION_NONE] = &rules_none,
        [ACTION_WAIT] = &rules_wait,
        [ACTION_MOVE] = &rules_move,
        [ACTION_SWAP] = &rules_swap,
        [ACTION_BUMP] = &rules_bump,
        [ACTION_LOOK] = &rules_look,
        [ACTION_SLEEP] = &rules_sleep,
        [ACTION_OPEN_DOOR] = &rules_open_door,
        [ACTION_CLOSE_DOOR] = &rules_close_door,
        [ACTION_BASH_DOOR] = &rules_bash_door,
        [ACTION_WIND_UP] = &rules_wind_up,
        [ACTION_ATTACK] = &rules_attack,
        [ACTION_SHOOT] = &rules_shoot,
        [ACTION_HEAL] = &rules_heal,
        [ACTION_SUMMON] = &rules_summon,
        [ACTION_PICK_UP] = &rules_pick_up,
        [ACTION_DROP] = &rules_drop,
        [ACTION_THROW] = &rules_throw,
        [ACTION_EAT] = &rules_eat,
        [ACTION_DRINK] = &rules_drink,
        [ACTION_STEAL] = &rules_steal,
        [ACTION_ORDER] = &rules_order,
        [ACTION_USE] = &rules_use,
        [ACTION_STAIRS] = &rules_stairs,
        [ACTION_PERFORM] = &rules_perform,
        [ACTION_OPERATE] = &rules_operate,
    };
    return rules[kind];
}

const char *action_check(const World *world, const Actor *actor, Action action)
{
    const ActionRules *rules = action_rules(action.kind);
    return rules->check ? rules->check(world, actor, action) : NULL;
}

static bool reaches_for_false_item(const World *world, const Actor *actor, Action action)
{
    const Actor *other = action.kind == ACTION_PICK_UP || action.kind == ACTION_EAT
                             ? world_actor_at(world, action.at)
                             : NULL;
    return other && other != actor && is_false_item(world, other);
}

Action action_apply(World *world, Actor *actor, Action action)
{
    assert(actor->body != BODY_DEAD);
    if (reaches_for_false_item(world, actor, action))
        action = (Action){ACTION_BUMP, .at = action.at};
    if (world->watcher) // for speed, build the event only if somebody is watching
        world_emit(world, (Event){EVENT_ACTION, actor, .action = action, .at = actor->at});
    if (actor->body == BODY_WINDING_UP && action.kind != ACTION_WIND_UP) {
        actor->body = BODY_READY;
        actor->body_until = 0;
    }
    const ActionRules *rules = action_rules(action.kind);
    if (!rules->apply)
        return action;
    if (action.kind != ACTION_SLEEP && !same_cell(actor->at, action.at))
        actor->facing = (Direction)direction_towards(actor->at, action.at);
    const int carried = action.kind == ACTION_PICK_UP ? actor->carried[action.item] : 0;
    rules->apply(world, actor, action);
    if (action.kind == ACTION_PICK_UP) // report how many it took
        action.amount = actor->carried[action.item] - carried;
    return action;
}
