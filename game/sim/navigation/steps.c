/* The rules of stepping. Each function returns why the step is not allowed, or NULL. */
#include "game/sim/navigation/walk.h"

#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

const char *check_reach(const World *world, const Actor *actor, Action action)
{
    if (cells_are_beside(world_grid(world), actor->at, action.at))
        return NULL;
    return cell_distance(actor->at, action.at) == 1 ? "the corner of a wall is in the way"
                                                    : "the target is out of reach";
}

const char *check_step(const World *world, const Actor *actor, Action action)
{
    const Terrain terrain = level_terrain(world_level(world), action.at);
    if (traits_of(world, actor)->fixed)
        return "it is fixed in place";
    if (!can_enter(world, actor, action.at) && cell_distance(actor->at, action.at) <= 1)
        return terrain_info[terrain].is_walkable ? "its \"walks_on\" lacks that terrain"
               : terrain == TERRAIN_WALL         ? "a wall is in the way"
               : terrain == TERRAIN_BARS         ? "bars are in the way"
                                                 : "the door is closed";
    return check_reach(world, actor, action);
}

const char *check_swap(const World *world, const Actor *actor, Action action)
{
    const Actor *other = world_actor_at(world, action.at);
    if (!other || is_player(world, other) || traits_of(world, other)->fixed ||
        other->body == BODY_WINDING_UP || stance_of(world, actor, other) == STANCE_ENEMY ||
        stance_of(world, other, actor) == STANCE_ENEMY || is_false_item(world, other) ||
        !can_enter(world, other, actor->at))
        return "nobody there will make way";
    const Actor *here = world_actor_at(world, actor->at);
    if (here && here != actor) // a ghost can share its cell with another actor
        return "somebody else stands here";
    return check_step(world, actor, action);
}
