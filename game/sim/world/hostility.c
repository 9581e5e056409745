/* The `hostile` expressions, which can make two actors enemies even if their factions are not. */
#include "game/sim/world/world.h"

#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"

static bool is_with_player(const World *world, const Actor *actor)
{
    return world->player &&
           (is_player(world, actor) ||
            cast_stance(world->cast, side_of_actor(world, actor), PLAYER_SPECIES) == STANCE_FRIEND);
}

bool may_be_hostile(const World *world, const Actor *viewer)
{
    return world->cast->has_hostile &&
           (stats_of(world, viewer)->hostile.json || is_with_player(world, viewer));
}

/* Whether the viewer's `hostile` expression is true for `other`. This casts away const, but its
 * only lasting change is to the world's cache. */
static bool holds_for(const World *world, const Actor *viewer, const Actor *other)
{
    const Formula *hostile = &stats_of(world, viewer)->hostile;
    if (!hostile->json || viewer == other || is_object(world, other) || is_false_item(world, other))
        return false;
    FormulaContext formulas = {(World *)world, (Actor *)viewer,
                               .given = {[GIVEN_IT] = actor_value(world, other)}};
    // `it == player` must not depend on whether the viewer has noticed the player yet.
    BtValue *player = &formulas.doer->percepts[PERCEPT_PLAYER].value;
    const BtValue perceived = *player;
    if (is_player(world, other))
        *player = formulas.given[GIVEN_IT];
    world->cache->is_judging_hostility = true;
    const bool holds = formula_holds(&formulas, hostile);
    world->cache->is_judging_hostility = false;
    *player = perceived;
    return holds;
}

bool is_hostile(const World *world, const Actor *viewer, const Actor *other)
{
    if (!world->cache || world->cache->is_judging_hostility || viewer == other)
        return false;
    if (holds_for(world, viewer, other))
        return true;
    return is_with_player(world, viewer) && !disguise_of(world, other) &&
           holds_for(world, other, world_player(world));
}
