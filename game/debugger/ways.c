/* Explains why a creature took the path that it did. */
#include "game/debugger/replay.h"

#include "ai/base/file.h"
#include "ai/base/text.h"
#include "game/debugger/answering.h"
#include "game/narration/narrate.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/senses/sight.h"

#include <limits.h>
#include <math.h>

enum {
    LEGS_TOLD = 4,
};

/* Describes the remaining steps: "3 east, 1 northeast". */
static void add_legs(BtText *out, const Plan *plan)
{
    const int known = plan->length < PLAN_STEPS ? plan->length : PLAN_STEPS;
    int step = plan->next;
    for (int leg = 0; leg < LEGS_TOLD && step < known; leg++) {
        const int first = step;
        while (step < known && plan->steps[step] == plan->steps[first])
            step++;
        bt_text_format(out, "%s%d %s", leg == 0 ? ": " : ", ", step - first,
                       direction_names[plan->steps[first]]);
    }
    bt_text_add(out, step > plan->next && step < plan->length ? ", and on" : "");
}

static BtFact *path_fact(const Plan *plan)
{
    static const char *const kinds[] = {
        [PLAN_DIRECT] = "a path, planned as if nobody stood in the way, to",
        [PLAN_DETOUR] =
            "the cheapest path, given the creatures and the dangers that it knew of, to",
        [PLAN_ESCAPE] = "a path to open ground that it reaches first, away from",
    };
    BtText text = {0};
    bt_text_format(&text, "it followed %s ", kinds[plan->kind]);
    if (plan->kind != PLAN_ESCAPE && plan->within > 0)
        bt_text_format(&text, "within %d of ", plan->within);
    const int left = plan->length - plan->next;
    bt_text_format(&text, "(%d,%d), with %d step%s left", plan->goal.x, plan->goal.y, left,
                   left == 1 ? "" : "s");
    add_legs(&text, plan);
    return bt_fact_create("way", plan->used_on, bt_text_take(&text));
}

typedef struct {
    const World *world;
    const Actor *actor;
    bool avoids_creatures;
} Walker;

static double plain_cost(const void *context, Cell cell)
{
    const Walker *walker = context;
    return walker->avoids_creatures && perceived_at(walker->world, walker->actor, cell) ? INFINITY
                                                                                        : 1;
}

/* A path of the fewest steps, whatever they would cost the walker. Returns its length or UNREACHED.
 */
static int find_shortest(const Walker *walker, const Plan *plan, uint8_t steps[PLAN_STEPS])
{
    const WeightedQuery query = {
        walker->actor->at, {plan->goal, plan->within}, plain_cost, walker, INT_MAX};
    return find_cheapest_path(&walker->world->cache->weighted_search,
                              actor_ground(walker->world, walker->actor), &query, steps,
                              PLAN_STEPS);
}

static BtFact *blockage_fact(const World *world, const Actor *actor, const Plan *plan)
{
    uint8_t steps[PLAN_STEPS];
    const int direct = find_shortest(&(Walker){world, actor}, plan, steps);
    const int round = find_shortest(&(Walker){world, actor, true}, plan, steps);
    return bt_fact_create(
        "way", world->turn,
        round == UNREACHED
            ? bt_format("there is no way round, so it waits")
            : bt_format("the way round takes %d steps, against %d, so it waits first", round,
                        direct));
}

static bool is_on_path(const Plan *plan, Cell cell)
{
    Cell at = plan->from;
    for (int step = plan->next; step < bt_min(plan->length, PLAN_STEPS) && !same_cell(at, cell);
         step++)
        at = cell_step(at, plan->steps[step]);
    return same_cell(at, cell);
}

/* A fact that says why the cell is costly to step on, and where that cost came from. */
static BtFact *cost_fact(Inquiry *inquiry, const World *world, const Actor *actor,
                         const char *preface, Cell cell)
{
    const double cost = step_cost(world, actor, cell);
    const BtJson *own = stats_of(world, actor)->step_cost.json;
    BtText text = {0};
    bt_text_format(&text, "%s (%d,%d), where a step ", preface, cell.x, cell.y);
    bt_text_format(&text, isinf(cost) ? "is barred" : "costs it %g", cost);
    if (own)
        bt_text_format(&text, ", by its \"step_cost\" (%s:%d)", bt_path_name(own->at.path),
                       own->at.line);
    const Actor *hazard = NULL;
    EACH_OBJECT_AT (object, world, cell)
        hazard = traits_of(world, object)->object.danger.json && danger_at(world, actor, cell) > 0
                     ? object
                     : hazard;
    if (hazard) {
        const BtPosition where = traits_of(world, hazard)->object.danger.json->at;
        bt_text_add(&text, own ? ", with the \"danger\" of " : ", by the \"danger\" of ");
        add_exact_phrase(&text, world, hazard);
        bt_text_format(&text, " (%s:%d)", bt_path_name(where.path), where.line);
    }
    BtFact *fact = bt_fact_create("cost", world->turn, bt_text_take(&text));
    if (hazard)
        add_arrival_chain(fact, &inquiry->past, hazard->id, world->turn);
    add_statuses_changing(inquiry, fact, world, actor, "step_cost", false);
    return fact;
}

/* A fact about the first costly cell on a shortest path: the creature either avoids that cell, or
 * pays to cross it. */
static BtFact *costly_cell_fact(Inquiry *inquiry, const World *world, const Actor *actor,
                                const Plan *plan)
{
    uint8_t steps[PLAN_STEPS];
    const int length = has_step_costs(world, actor)
                           ? find_shortest(&(Walker){world, actor}, plan, steps)
                           : UNREACHED;
    Cell cell = actor->at;
    for (int i = 0; length != UNREACHED && i < bt_min(length, PLAN_STEPS); i++) {
        cell = cell_step(cell, steps[i]);
        if (step_cost(world, actor, cell) > 1)
            return cost_fact(inquiry, world, actor,
                             is_on_path(plan, cell) ? "it has no cheaper way, so its path crosses"
                                                    : "its path avoids",
                             cell);
    }
    return NULL;
}

void add_way(Inquiry *inquiry)
{
    const ActorHistory *history = inquiry->history;
    const Plan *plan = &inquiry->actor->plan;
    const ActionKind action = history ? history->last_action.action.kind : ACTION_NONE;
    const bool is_step =
        (action >= ACTION_WAIT && action <= ACTION_BUMP) || action == ACTION_OPEN_DOOR;
    if (!is_step || plan->kind == PLAN_NONE || plan->used_on != history->last_action_turn ||
        !same_cell(plan->from, inquiry->actor->at))
        return;
    if (action != ACTION_WAIT)
        bt_fact_add(inquiry->answer.facts, BT_FACT_DETAIL, path_fact(plan));
    const bool is_hindered =
        action == ACTION_WAIT
            ? plan->blocked_for > 0
            : plan->kind == PLAN_DETOUR || has_step_costs(inquiry->world, inquiry->actor);
    const Replay *replay = is_hindered && plan->kind != PLAN_ESCAPE ? last_thought(inquiry) : NULL;
    if (!replay)
        return;
    const Actor *then = world_actor(replay->moment, replay->who);
    BtFact *hindrance = action == ACTION_WAIT
                            ? blockage_fact(replay->moment, then, plan)
                            : costly_cell_fact(inquiry, replay->moment, then, plan);
    if (hindrance)
        tell_fact(inquiry, bt_fact_add(inquiry->answer.facts, BT_FACT_DETAIL, hindrance));
}
