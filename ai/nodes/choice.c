/* The composites that pick a child by chance or by weight. */
#include "ai/core/tick.h"
#include "ai/nodes/nodes.h"

/* Keeps the sum of any tree's weights finite. */
static const double heaviest_weight = 1e300;

/* 0 for a child that cannot be picked. */
static double weight_of(const BtTick *tick, const BtNode *parent, const BtNode *child)
{
    if (!bt_is_untried(tick, child))
        return 0;
    if (!child->weight || !parent->type->rules->reads_weights)
        return 1;
    const BtValue weight = bt_evaluate(tick, child->weight);
    if (weight.kind != BT_NUMBER || weight.number <= 0)
        return 0;
    return weight.number < heaviest_weight ? weight.number : heaviest_weight;
}

/* The running child, or else one drawn among the untried; NULL if none is left. */
static const BtNode *keep_or_draw(BtTick *tick, const BtNode *parent)
{
    const BtNode *drawn = bt_active_child(tick, parent);
    if (drawn)
        return drawn;
    double total = 0;
    BT_EACH_CHILD (child, tick->agent.tree, parent)
        total += weight_of(tick, parent, child);
    if (total <= 0)
        return NULL;

    double point = bt_random_fraction(&tick->agent.mind->random) * total;
    BT_EACH_CHILD (child, tick->agent.tree, parent) {
        const double weight = weight_of(tick, parent, child);
        if (weight > 0)
            drawn = child;
        point -= weight;
        if (point < 0)
            break;
    }
    return drawn;
}

static BtStatus drawing_selector(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    for (const BtNode *child; (child = keep_or_draw(tick, self));) {
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_FAILURE)
            return status;
    }
    return BT_FAILURE;
}

const BtNodeType bt_random_selector = {
    .name = "random_selector",
    .doc = "Draws a child evenly, and keeps it while it runs. If it fails, draws again among the "
           "untried.",
    .example = "`children`: [{ `type`: `wander` }, { `type`: `wait` }]",
    .role = BT_COMPOSITE,
    .tick = drawing_selector,
    .rules = &(const BtRules){.order = BT_ORDER_DRAW},
};

const BtNodeType bt_weighted_selector = {
    .name = "weighted_selector",
    .doc = "A random selector whose chances are in proportion to each child's `weight`. A weight "
           "of 0 or less is never drawn.",
    .example = "`children`: [{ `type`: `wander`, `weight`: 3 }, { `type`: `wait` }]",
    .role = BT_COMPOSITE,
    .tick = drawing_selector,
    .rules = &(const BtRules){.order = BT_ORDER_DRAW, .reads_weights = true},
};

static BtStatus random_sequence(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    for (const BtNode *child; (child = keep_or_draw(tick, self));) {
        if (bt_pause_before(tick, child)) {
            // The draw stands, or pausing would favour the effects.
            bt_set_mark(tick->agent.mind, BT_MARK_ACTIVE, child->id);
            bt_set_mark(tick->agent.mind, BT_MARK_WAITING, child->id);
            return BT_RUNNING;
        }
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_SUCCESS)
            return status;
    }
    return BT_SUCCESS;
}

const BtNodeType bt_random_sequence = {
    .name = "random_sequence",
    .doc = "A sequence in an order that is drawn anew for each run.",
    .example = "`children`: [{ `type`: `wander` }, { `type`: `look_around` }]",
    .role = BT_COMPOSITE,
    .tick = random_sequence,
    .rules = &(const BtRules){.order = BT_ORDER_SHUFFLE},
};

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
        const double weight = weight_of(tick, self, child);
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
    .rules = &(const BtRules){.order = BT_ORDER_RANK, .reads_weights = true},
};
