/* The rules for moving, and for using doors. */
#include "game/sim/rules/actions.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

enum {
    BLOWS_TO_BREAK_A_DOOR = 3,
};

static const char *check_move(const World *world, const Actor *actor, Action action)
{
    const char *problem = check_step(world, actor, action);
    const bool passes_through = world->is_ghost && is_player(world, actor);
    return !problem && !passes_through && world_actor_at(world, action.at)
               ? "somebody is in the way"
               : problem;
}

static void make_footfall(World *world, const Actor *actor)
{
    const bool is_wet = level_terrain(world_level(world), actor->at) == TERRAIN_WATER &&
                        !has_skill(stats_of(world, actor), SKILL_FLY);
    if (!is_wet && has_skill(stats_of(world, actor), SKILL_STEP_SOFTLY))
        return;
    make_noise(world, &(Noise){actor->at, is_wet ? LOUDNESS_SPLASH : LOUDNESS_STEP, actor,
                               .is_routine = true});
}

static void step(World *world, Actor *actor, Action action)
{
    world_lift(world, actor);
    world_place(world, actor, action.at);
    trigger_entry(world, actor);
    make_footfall(world, actor);
}

const ActionRules rules_move = {"move", "stepped", check_move, step};

static void swap(World *world, Actor *actor, Action action)
{
    Actor *other = world_actor_at(world, action.at);
    const Cell from = actor->at;
    world_lift(world, other);
    world_lift(world, actor);
    world_place(world, other, from);
    world_place(world, actor, action.at);
    trigger_entry(world, actor);
    trigger_entry(world, other);
    make_footfall(world, actor);
}

const ActionRules rules_swap = {"swap", "swapped places", check_swap, swap};

static void bump(World *world, Actor *actor, Action action)
{
    Actor *other = world_actor_at(world, action.at);
    if (!other)
        return;
    for (int i = other->status_count - 1; i >= 0 && is_false_item(world, other); i--) {
        if (world->cast->species[other->statuses[i].species]->status.looks_like)
            end_status(world, other, &other->statuses[i]);
    }
    touch(world, actor, other);
    if (stance_of(world, actor, other) == STANCE_ENEMY)
        alarm_actor(world, actor, ALERTNESS_ALERT);
    if (stance_of(world, other, actor) == STANCE_ENEMY)
        alarm_actor(world, other, ALERTNESS_ALERT);
}

const ActionRules rules_bump = {"bump", "bumped into somebody", check_step, bump};

/* This function is empty because action_apply has already turned the actor to face the cell. */
static void look(BT_UNUSED World *world, BT_UNUSED Actor *actor, BT_UNUSED Action action)
{
}

const ActionRules rules_look = {"look", "looked", NULL, look};

static const char *check_door(const World *world, const Actor *actor, Action action, Terrain needed)
{
    const Terrain terrain = level_terrain(world_level(world), action.at);
    if (terrain == needed || (terrain == TERRAIN_LOCKED_DOOR && needed == TERRAIN_CLOSED_DOOR))
        return check_reach(world, actor, action);
    if (!terrain_info[terrain].is_door)
        return "there is no door there";
    return terrain == TERRAIN_BROKEN_DOOR ? "the door is broken"
           : terrain == TERRAIN_OPEN_DOOR ? "the door is open already"
                                          : "the door is closed already";
}

static const char *check_open(const World *world, const Actor *actor, Action action)
{
    if (!has_skill(stats_of(world, actor), SKILL_OPEN_DOORS))
        return "it cannot open doors";
    if (level_terrain(world_level(world), action.at) == TERRAIN_LOCKED_DOOR &&
        carried_with_tag(world, actor, TAG_UNLOCKS) == NO_ITEM)
        return "the door is locked, and needs a key";
    return check_door(world, actor, action, TERRAIN_CLOSED_DOOR);
}

static void swing_door(World *world, Actor *actor, Action action)
{
    if (level_terrain(world_level(world), action.at) == TERRAIN_LOCKED_DOOR)
        actor->carried[carried_with_tag(world, actor, TAG_UNLOCKS)]--;
    world_set_terrain(world, action.at,
                      action.kind == ACTION_OPEN_DOOR ? TERRAIN_OPEN_DOOR : TERRAIN_CLOSED_DOOR);
    make_noise(world, &(Noise){action.at, LOUDNESS_DOOR, actor, .is_routine = true,
                               .sounds_like = "a door"});
}

const ActionRules rules_open_door = {"open_door", "opened a door", check_open, swing_door};

static const char *check_close(const World *world, const Actor *actor, Action action)
{
    if (!has_skill(stats_of(world, actor), SKILL_OPEN_DOORS))
        return "it cannot work doors";
    const char *problem = check_door(world, actor, action, TERRAIN_OPEN_DOOR);
    const bool is_blocked =
        world_actor_at(world, action.at) || level_pile(world_level(world), action.at).count > 0;
    return !problem && is_blocked ? "something is in the doorway" : problem;
}

const ActionRules rules_close_door = {"close_door", "closed a door", check_close, swing_door};

static const char *check_bash(const World *world, const Actor *actor, Action action)
{
    if (!has_skill(stats_of(world, actor), SKILL_BASH_DOORS))
        return "it cannot bash doors";
    return check_door(world, actor, action, TERRAIN_CLOSED_DOOR);
}

static void bash(World *world, Actor *actor, Action action)
{
    Tile *door = level_tile(world_level(world), action.at);
    if (++door->blows >= BLOWS_TO_BREAK_A_DOOR) {
        door->blows = 0;
        world_set_terrain(world, action.at, TERRAIN_BROKEN_DOOR);
        world_emit(world, (Event){EVENT_DOOR_BROKE, actor, .at = action.at});
    }
    make_noise(world,
               &(Noise){action.at, LOUDNESS_BASH, actor, .sounds_like = "a heavy blow on a door"});
}

const ActionRules rules_bash_door = {"bash_door", "bashed a door", check_bash, bash};
