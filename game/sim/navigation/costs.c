/* What a step costs a walker, by its `step_cost` and by the dangers that it knows of. */
#include "game/sim/navigation/walk.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/placing.h"

#include <math.h>

/* This casts away const only because an expression may fill the world's cache. */
static BtValue evaluate(const World *world, const Actor *doer, const Formula *formula, BtValue it)
{
    return formula_value(
        &(FormulaContext){(World *)world, (Actor *)doer, .given = {[GIVEN_IT] = it}}, formula);
}

/* Whether the actor knows that the object is there. As with items, it knows of an adjacent object
 * without seeing it, unless the object is `hidden`. */
static bool knows_of(const World *world, const Actor *actor, const Actor *object)
{
    return cell_distance(actor->at, object->at) <= 1 ? !traits_of(world, object)->object.hidden
                                                     : perceives(world, actor, object);
}

double danger_at(const World *world, const Actor *actor, Cell cell)
{
    WorldCache *cache = world->cache;
    if (!grid_contains(&cache->grid, cell) || !bitmap_has(&cache->dangers, cell) ||
        cache->is_judging_danger)
        return 0;
    double sum = 0;
    cache->is_judging_danger = true;
    EACH_OBJECT_AT (object, world, cell) {
        const Formula *formula = &traits_of(world, object)->object.danger;
        if (!formula->json || object == actor || !knows_of(world, actor, object))
            continue;
        const BtValue danger = evaluate(world, object, formula, actor_value(world, actor));
        sum += danger.kind == BT_NUMBER ? fmin(fmax(danger.number, 0), BT_LARGEST) : 0;
    }
    cache->is_judging_danger = false;
    return sum;
}

double step_cost(const World *world, const Actor *actor, Cell cell)
{
    const Formula *formula = &stats_of(world, actor)->step_cost;
    if (!formula->json)
        return 1 + danger_at(world, actor, cell);
    const BtValue cost = evaluate(world, actor, formula, bt_place(cell));
    return cost.kind == BT_NUMBER ? fmin(fmax(cost.number, 1), BT_LARGEST) : INFINITY;
}

bool has_step_costs(const World *world, const Actor *actor)
{
    const Stats *stats = stats_of(world, actor);
    const Bitmap *dangers = &world->cache->dangers;
    return stats->step_cost.json ||
           (dangers->count > 0 && bitmap_has_any_near(dangers, actor->at, sight_reach(stats)));
}

/* Returns the cost of the cheapest neighbouring cell, plus 1. The actor's own cell is also a
 * candidate, unless the actor has a `step_cost` expression: such a creature should keep moving even
 * when every cell around it is costly. */
double avoided_cost(const World *world, const Actor *actor)
{
    double cheapest =
        stats_of(world, actor)->step_cost.json ? INFINITY : step_cost(world, actor, actor->at);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell cell = cell_step(actor->at, direction);
        if (can_enter(world, actor, cell) && cells_are_beside(world_grid(world), actor->at, cell))
            cheapest = fmin(cheapest, step_cost(world, actor, cell));
    }
    return cheapest + 1;
}
