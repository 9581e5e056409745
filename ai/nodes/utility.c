/* The selector that ranks its children by weight. */
#include "ai/core/score_table.h"
#include "ai/core/tick.h"
#include "ai/explain/describe.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/weights.h"

typedef struct {
    double inertia;
} UtilityArgs;

typedef struct {
    const BtNode *child; // NULL once the child has been tried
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

/* The columns of the node's score table in the trace. The table has one row if the running child
 * gets an inertia bonus, and otherwise none. */
typedef enum {
    COLUMN_RUNNING,
    COLUMN_INERTIA,
    COLUMN_COUNT,
} Column;

static BtScoreTableSize utility_score_table(BT_UNUSED const BtTree *tree,
                                            BT_UNUSED const BtNode *node)
{
    return (BtScoreTableSize){.rows = 1, .least_rows = 1, .columns = COLUMN_COUNT};
}

static void note_inertia(BtTrace *trace, const BtNode *self, const BtNode *running, double inertia)
{
    bt_score_table_clear(trace, self);
    if (!running || inertia == 0)
        return;
    BtValue *row = bt_score_table_add_row(trace, self);
    row[COLUMN_RUNNING] = bt_number(running->id);
    row[COLUMN_INERTIA] = bt_number(inertia);
}

static BtStatus utility_selector(BtTick *tick, const void *raw)
{
    const UtilityArgs *args = raw;
    const BtNode *self = tick->node;
    const BtNode *running = bt_active_child(tick, self);

    if (tick->agent.trace)
        note_inertia(tick->agent.trace, self, running, args->inertia);

    // All children are ranked before any runs, since a child may write keys that the weights read.
    Candidate *candidates = BT_ON_STACK(Candidate, bt_child_count(tick->agent.tree, self));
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

static double inertia_of(const BtAgent *agent, const BtNode *child)
{
    const BtNode *parent = bt_parent_of(agent->tree, child);
    const BtValue *row = bt_score_table_row(agent->trace, parent, 0);
    const bool has_any = bt_score_table_rows(agent->trace, parent) > 0 &&
                         bt_cell_number(row[COLUMN_RUNNING]) == child->id;
    return has_any ? bt_cell_number(row[COLUMN_INERTIA]) : 0;
}

static double score_of(const BtAgent *agent, const BtNode *child)
{
    const double weight = bt_traced_weight(agent, child);
    return weight > 0 ? weight + inertia_of(agent, child) : 0;
}

/* The best candidate that was never tried, or NULL. */
static const BtNode *runner_up(const BtAgent *agent, const BtNode *parent)
{
    const BtNode *best = NULL;
    BT_EACH_CHILD (child, agent->tree, parent) {
        if (!bt_visit_as_child(agent->trace, child) && !bt_is_detached(agent, child->id) &&
            score_of(agent, child) > (best ? score_of(agent, best) : 0))
            best = child;
    }
    return best;
}

/* For example: "5 plus 3 of inertia". */
static void say_score(BtText *out, const BtAgent *agent, const BtNode *child, int digits)
{
    bt_describe_number(out, bt_traced_weight(agent, child), digits);
    if (inertia_of(agent, child) > 0)
        bt_text_format(out, " plus %.*g of inertia", digits, inertia_of(agent, child));
}

static void say_contest(BtText *out, const BtAgent *agent, const BtFact *ruling)
{
    const BtNode *child = bt_node_at(agent->tree, ruling->node);
    const int digits = bt_digits_to_tell_apart(ruling->values[0].number, ruling->values[1].number);
    if (ruling->cause == BT_CAUSE_RAN && !ruling->wording->is_subject) {
        bt_mention_node(out, agent->tree, child->id);
        bt_text_add(out, " weighed ");
    } else {
        bt_text_add(out, "its weight was ");
    }
    say_score(out, agent, child, digits);
    if (ruling->other == BT_NO_NODE)
        return;

    bt_text_add(out, ", against ");
    say_score(out, agent, bt_node_at(agent->tree, ruling->other), digits);
    bt_text_add(out, " for ");
    bt_mention_node(out, agent->tree, ruling->other);
    if (ruling->values[0].number == ruling->values[1].number)
        bt_text_format(out, ", which comes %s in the file",
                       ruling->other < ruling->node ? "first" : "later");
}

static BtFact *add_contest(BtFact *to, const BtAgent *agent, const BtNode *child, BtCause cause,
                           const BtNode *rival)
{
    BtFact *ruling = bt_add_ruling(to, agent, child, cause, rival, NULL);
    ruling->values[0] = bt_number(score_of(agent, child));
    ruling->values[1] = rival ? bt_number(score_of(agent, rival)) : bt_unset();
    ruling->wording->say = say_contest;
    bt_add_weight(ruling, BT_FACT_DETAIL, agent, child);
    if (rival)
        bt_add_weight(ruling, BT_FACT_DETAIL, agent, rival);
    return ruling;
}

static void explain_heaviest(BtFact *grounds, const BtAgent *agent, const BtNode *child)
{
    add_contest(grounds, agent, child, BT_CAUSE_RAN,
                runner_up(agent, bt_parent_of(agent->tree, child)));
}

static BtFact *explain_lighter(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    if (bt_traced_weight(agent, child) <= 0)
        return bt_add_weightless(to, agent, child, BT_CAUSE_LOWER_WEIGHT);
    return add_contest(to, agent, child, BT_CAUSE_LOWER_WEIGHT, bt_chosen_sibling(agent, child));
}

const BtNodeType bt_utility_selector = {
    .name = "utility_selector",
    .signs = {"≥", ">="},
    .doc = "A selector that ranks its children by `weight` on every tick, highest first. Ties keep "
           "the file's order, and a child whose weight is not above 0 is skipped.",
    .example = "`inertia`: 1, `children`: [{ `type`: `flee`, `weight`: `max_hp - hp` }, { `type`: "
               "`attack`, `weight`: 5 }]",
    .role = BT_COMPOSITE,
    .tick = utility_selector,
    BT_FIELDS(UtilityArgs,
              BT_REAL(UtilityArgs, inertia, .fallback = "0",
                      .doc = "Added to the running child's weight, so that the selector does not "
                             "keep switching between children of similar weight.")),
    .rules =
        &(const BtRules){BT_BY_WEIGHT, .ranks_children = true, .score_table = utility_score_table,
                         .explain_choice = explain_heaviest, .explain_skip = explain_lighter},
};
