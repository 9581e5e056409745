#include "ai/nodes/plan_search.h"

#include "ai/base/compiler.h"

#include <math.h>
#include <string.h>

enum {
    UNREACHED = 0,
    SETTLED = UINT16_MAX,
};

/* The best plan so far that leads to one state. */
typedef struct {
    double cost;
    uint16_t length;
    uint16_t before; // the state from which the plan's last step was taken
    uint16_t place;  // the state's heap position, from 1; or UNREACHED or SETTLED
    uint8_t step;
} Way;

typedef struct {
    Way *ways;      // indexed by state
    uint16_t *heap; // a binary heap of states, indexed from 1, cheapest on top
    int waiting;
} Frontier;

/* For two plans of equal length, whether the steps of `a` come earlier in the file. */
static bool comes_first(const Way *ways, const Way *a, const Way *b)
{
    while (a->before != b->before) {
        a = &ways[a->before];
        b = &ways[b->before];
    }
    return a->step < b->step;
}

static bool is_better(const Way *ways, const Way *a, const Way *b)
{
    if (a->cost != b->cost)
        return a->cost < b->cost;
    return a->length != b->length ? a->length < b->length : comes_first(ways, a, b);
}

static bool outranks(const Frontier *frontier, unsigned a, unsigned b)
{
    return is_better(frontier->ways, &frontier->ways[a], &frontier->ways[b]);
}

static void put(Frontier *frontier, unsigned state, int place)
{
    frontier->heap[place] = (uint16_t)state;
    frontier->ways[state].place = (uint16_t)place;
}

static void offer(Frontier *frontier, unsigned state, Way way)
{
    Way *known = &frontier->ways[state];
    if (known->place == SETTLED ||
        (known->place != UNREACHED && !is_better(frontier->ways, &way, known)))
        return;
    int place = known->place != UNREACHED ? known->place : ++frontier->waiting;
    *known = way;
    for (; place > 1 && outranks(frontier, state, frontier->heap[place / 2]); place /= 2)
        put(frontier, frontier->heap[place / 2], place);
    put(frontier, state, place);
}

static unsigned take_best(Frontier *frontier)
{
    const unsigned best = frontier->heap[1];
    const unsigned last = frontier->heap[frontier->waiting--];
    int place = 1;
    for (int below = 2; below <= frontier->waiting; below = 2 * place) {
        below += below < frontier->waiting &&
                 outranks(frontier, frontier->heap[below + 1], frontier->heap[below]);
        if (!outranks(frontier, frontier->heap[below], last))
            break;
        put(frontier, frontier->heap[below], place);
        place = below;
    }
    put(frontier, last, place);
    frontier->ways[best].place = SETTLED;
    return best;
}

static void trace_back(const Way *ways, unsigned state, BtPlan *plan)
{
    plan->exists = true;
    plan->cost = ways[state].cost;
    plan->length = ways[state].length;
    for (; ways[state].length > 0; state = ways[state].before) {
        if (ways[state].length <= BT_LISTED_STEPS)
            plan->steps[ways[state].length - 1] = ways[state].step;
    }
}

/* Rounds to nine decimal places, so that 0.1 + 0.7 ties with 0.8. */
static double add_costs(double a, double b)
{
    const double sum = a + b;
    return sum < 1e6 ? round(sum * 1e9) / 1e9 : sum;
}

BtPlan bt_find_plan(const BtProblem *problem, int including)
{
    // An extra state bit records whether the plan already includes the required step.
    const unsigned has_step = including == BT_ANY_STEPS ? 0 : 1U << problem->fact_count;
    const unsigned states = (1U << problem->fact_count) + has_step;
    Way *ways = BT_ON_STACK(Way, states);
    uint16_t *heap = BT_ON_STACK(uint16_t, states + 1);
    memset(ways, 0, states * sizeof *ways);
    Frontier frontier = {ways, heap, 0};
    offer(&frontier, problem->start, (Way){0});

    BtPlan plan = {0};
    while (frontier.waiting > 0 && !plan.exists) {
        const unsigned state = take_best(&frontier);
        const bool is_goal = bt_facts_hold(problem->goal, state);
        if (is_goal && (state & has_step) == has_step)
            trace_back(ways, state, &plan);
        for (int i = 0; i < problem->step_count && !is_goal; i++) {
            const BtPlanStep *step = &problem->steps[i];
            if (step->cost < 0 || !bt_facts_hold(step->needs, state))
                continue;
            plan.tried++;
            const unsigned next = (state & ~(unsigned)step->gives.mask) | step->gives.truths |
                                  (i == including ? has_step : 0);
            offer(&frontier, next,
                  (Way){add_costs(ways[state].cost, step->cost), (uint16_t)(ways[state].length + 1),
                        (uint16_t)state, .step = (uint8_t)i});
        }
    }
    return plan;
}
