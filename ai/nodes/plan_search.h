/* Finds the cheapest plan, by running Dijkstra's algorithm over the states of a few facts. This
 * module knows nothing about behavior trees. */
#ifndef BT_NODES_PLAN_SEARCH_H
#define BT_NODES_PLAN_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

enum {
    BT_MAX_FACTS = 12,
    BT_MAX_STEPS = 32,
    BT_ANY_STEPS = -1,
    BT_LISTED_STEPS = 64,
};

/* A partial assignment of truth values, with one bit for each fact. */
typedef struct {
    uint16_t mask, truths;
} BtFacts;

static inline bool bt_facts_hold(BtFacts facts, unsigned state)
{
    return (state & facts.mask) == facts.truths;
}

typedef struct {
    BtFacts needs, gives;
    double cost; // below 0 for a step that is left out
} BtPlanStep;

typedef struct {
    unsigned start;
    int fact_count;
    BtFacts goal;
    BtPlanStep steps[BT_MAX_STEPS];
    int step_count;
} BtProblem;

typedef struct {
    bool exists;
    double cost;
    int length;
    uint8_t steps[BT_LISTED_STEPS]; // the plan's first steps
    int tried;                      // how many plans the search considered
} BtPlan;

/* Ties go to the shorter plan, and then to the plan whose steps come first. `including` is the
 * index of a step that the plan must contain, or BT_ANY_STEPS to allow any plan. */
BtPlan bt_find_plan(const BtProblem *problem, int including);

#endif
