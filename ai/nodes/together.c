/* The composites that keep several children running at once. */
#include "ai/check/lint.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"

static BtOutlook together_outcomes(const BtTree *tree, const BtNode *node,
                                   const BtOutlook *outcomes)
{
    const BtOutlook some = bt_family_of(tree, node, outcomes, 0).some;
    if (!(some & BT_MAY_SUCCEED))
        return some;
    // One child may spend the turn while another succeeds.
    return some | (some & BT_MAY_SPEND ? BT_MAY_SUCCEED : BT_MAY_SUCCEED_FREE);
}

static void lint_competing(BtLinter *linter, const BtNode *node)
{
    BT_EACH_CHILD (child, linter->tree, node) {
        // A child with a precondition or a decorator may not act on every turn, so do not warn.
        if (!bt_is_leaf(child) || !child->spends_turn || child->if_holds || child->while_holds)
            continue;
        const BtNode *next = bt_next_sibling(linter->tree, child);
        while (next && !bt_may(linter, next, BT_MAY_SPEND))
            next = bt_next_sibling(linter->tree, next);
        if (next && !bt_lint_allows(linter, child, BT_WARN_COMPETING))
            bt_lint_warn(linter, next, BT_WARN_COMPETING,
                         "%s competes with %s for the turn's one action, and is deferred whenever "
                         "that one acts; put them in a sequence or a selector",
                         bt_lint_mention(linter, next), bt_lint_mention(linter, child));
    }
}

#define TOGETHER .needs_all = true, .outcomes = together_outcomes, .lint = lint_competing

typedef enum {
    QUORUM_ALL,
    QUORUM_ANY,
} Quorum;

static const char *const quorum_names[] = {"all", "any", NULL};

typedef struct {
    Quorum succeed;
    Quorum fail;
} ParallelArgs;

static bool is_met(Quorum quorum, int count, int total)
{
    return count > 0 && (quorum == QUORUM_ANY || count == total);
}

static BtStatus parallel(BtTick *tick, const void *raw)
{
    const ParallelArgs *args = raw;
    const BtNode *self = tick->node;
    int succeeded = 0;
    int failed = 0;
    int running = 0;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (bt_is_untried(tick, child))
            bt_tick_and_mark(tick, child);
        succeeded += bt_child_is(tick, BT_MARK_SUCCEEDED, child);
        failed += bt_child_is(tick, BT_MARK_FAILED, child);
        running += bt_child_is(tick, BT_MARK_ACTIVE, child);
    }
    const int total = succeeded + failed + running;
    if (is_met(args->succeed, succeeded, total))
        return BT_SUCCESS;
    return is_met(args->fail, failed, total) || running == 0 ? BT_FAILURE : BT_RUNNING;
}

/* A condition that has succeeded is not tested again in that run, so the explanation shows when it
 * was. */
static void explain_finished_conditions(BtFact *grounds, const BtAgent *agent, const BtNode *child)
{
    const BtNode *parent = bt_parent_of(agent->tree, child);
    bt_add_held_conditions(grounds, agent, parent, parent->end);
}

const BtNodeType bt_parallel = {
    .name = "parallel",
    .signs = {"⇉", "=>"},
    .doc = "Ticks every unfinished child, and then succeeds or fails as its `succeed` and `fail` "
           "fields say. It also fails if no child is still running and too few have succeeded. "
           "Only one child can act in a turn: the first that tries.",
    .example =
        "`children`: [{ `type`: `move_to`, `target`: `home` }, { `type`: `say`, `text`: `Hey!` }]",
    .role = BT_COMPOSITE,
    .tick = parallel,
    BT_FIELDS(ParallelArgs,
              BT_CHOICE(ParallelArgs, succeed, .choices = quorum_names, .fallback = "all",
                        .doc = "How many children must succeed for it to succeed."),
              BT_CHOICE(ParallelArgs, fail, .choices = quorum_names, .fallback = "any",
                        .doc = "How many children must fail for it to fail.")),
    .rules = &(const BtRules){TOGETHER, .explain_choice = explain_finished_conditions,
                              .explain_skip = bt_add_finished},
};

static BtFact *explain_cut_short(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    // Find the sibling that failed. There is always one, unless the trace is from a damaged save.
    const BtNode *stop = child;
    BT_EACH_CHILD (sibling, agent->tree, bt_parent_of(agent->tree, child))
        stop = bt_has_just_failed(agent, sibling) ? sibling : stop;
    return bt_add_holdup(to, agent, child, stop);
}

static BtStatus detector(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    BtStatus result = BT_SUCCESS;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (bt_child_is(tick, BT_MARK_DETACHED, child))
            continue;
        const BtStatus status = bt_tick_node(tick, child);
        if (status == BT_FAILURE)
            return BT_FAILURE;
        if (status == BT_RUNNING)
            result = BT_RUNNING;
    }
    return result;
}

const BtNodeType bt_detector = {
    .name = "detector",
    .signs = {"⇶", "=>"},
    .doc = "Ticks every child on every tick, even if an earlier child is running. Fails as soon as "
           "a child fails. Otherwise it returns running while any child is running.",
    .example = "`children`: [{ `type`: `face` }, { `type`: `shoot` }]",
    .role = BT_COMPOSITE,
    .tick = detector,
    .rules = &(const BtRules){TOGETHER, .explain_skip = explain_cut_short},
};
