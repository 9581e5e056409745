/* The selector that ranks its children by weight. */
#include "ai/core/tick.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/nodes.h"
#include "ai/nodes/weights.h"

typedef struct {
    double inertia;
} UtilityArgs;

typedef struct {
    const BtNode *child; // NULL once it has been tried
    double score;
} Candidate;

/* Takes the best candidate out of the ranking; the earliest wins a tie. */
static const BtNode *take_best(Candidate *candidates, int count)
{
    Candidate *best = NULL;
    for (int i = 0; i < count; i++) {
        if (candidates[i].child && (!best || candidates[i].score > best->score))
            best = &candidates[i];
    }
    if (!best)
        return NULL;
    const BtNode *child = best->child;
    best->child = NULL;
    return child;
}

static BtStatus utility_selector(BtTick *tick, const void *raw)
{
    const UtilityArgs *args = raw;
    const BtNode *self = tick->node;
    const BtNode *running = bt_active_child(tick, self);

    // Ranked before any child runs, as a child may write the keys that the weights read.
    Candidate candidates[bt_child_count(tick->agent.tree, self)];
    int count = 0;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        const double weight = bt_weight_of(tick, child);
        if (weight > 0)
            candidates[count++] =
                (Candidate){child, weight + (child == running ? args->inertia : 0)};
    }

    for (const BtNode *child; (child = take_best(candidates, count));) {
        const BtStatus status = bt_tick_node(tick, child);
        if (status == BT_FAILURE)
            continue;
        if (running && running != child)
            bt_halt_node(tick, running);
        return status;
    }
    return BT_FAILURE;
}

static void explain_heaviest(BtText *out, const BtAgent *agent, const BtNode *child)
{
    BtText clause = {0};
    bt_mention_node(&clause, agent->tree, child->id);
    bt_text_format(&clause, " was the best that could run, with a weight of %.4g",
                   bt_traced_weight(agent, child));
    bt_add_clause(out, &clause);
}

static BtVerdict explain_lighter(BtText *out, const BtAgent *agent, const BtNode *child)
{
    const BtNode *winner = bt_chosen_sibling(agent, child);
    bt_give_weight(out, agent, child);
    const double own = bt_traced_weight(agent, child);
    if (!winner || own <= 0)
        return (BtVerdict){BT_CAUSE_LOWER_WEIGHT, child->id};
    const double best = bt_traced_weight(agent, winner);
    bt_text_format(out, ", against %.4g", best);
    const BtVerdict verdict = bt_blame(out, agent, BT_CAUSE_LOWER_WEIGHT, " for ", winner);
    if (best == own && winner < child)
        bt_text_add(out, ", which comes first in the file");
    else if (best <= own)
        bt_text_add(out, ", which was running and so had inertia added");
    return verdict;
}

const BtNodeType bt_utility_selector = {
    .name = "utility_selector",
    .doc = "On every tick, a selector over the children whose `weight` is above 0: highest first, "
           "and ties in file order.",
    .example = "`inertia`: 1, `children`: [{ `type`: `flee`, `weight`: `max_hp - hp` }, { `type`: "
               "`attack`, `weight`: 5 }]",
    .role = BT_COMPOSITE,
    .tick = utility_selector,
    .args_size = sizeof(UtilityArgs),
    .params =
        (const BtParam[]){
            BT_REAL(UtilityArgs, inertia, .fallback = "0",
                    .doc = "Added to the running child's weight, so that a close contest does not "
                           "flicker."),
            {0},
        },
    .rules = &(const BtRules){BT_BY_WEIGHT, .ranks_children = true,
                              .explain_choice = explain_heaviest, .explain_skip = explain_lighter},
};
