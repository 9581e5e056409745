/* Evaluates compiled expressions.
 *
 * Each term points to the function that computes its value. A condition is also compiled into
 * jumps: `and`, `or` and `not` disappear, and each test points to the next. A traced tick does not
 * use the jumps, so that every term's value is noted. */
#ifndef BT_EXPR_EVALUATE_H
#define BT_EXPR_EVALUATE_H

#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include "ai/core/value.h"
#include "ai/expr/term.h"

#include <bestiary/expression.h>

enum {

    BT_REMEMBERED_GROUPS = 6,
};

/* The reason that a node gives when it exceeds the tick's work limit. */
#define BT_OUT_OF_WORK "it passed the limit of 1,000,000 terms and plans in one tick"

typedef struct {
    const BtGroup *group;
    const BtValue *items;
    int count;
} BtMembers;

/* A tick's working memory. Only `work`, `pending_starts` and `listener` must start at 0. */
typedef struct BtFrame {
    int32_t work;
    // Each loop's current member, then variables that the host supplies.
    BtValue bound[BT_MAX_LOOPS + BT_MAX_GIVEN];
    BtMembers groups[BT_REMEMBERED_GROUPS]; // groups cached during the outermost loop
    int group_count;
    // A bit for each leaf whose `start` hook is due, or NULL: see starting.c.
    uint64_t *pending_starts;
    struct BtStubHost *listener; // records the host's answers, if the tick is being recorded
    bool is_interrupted; // whether the node whose `finally` is running was halted by another node
} BtFrame;

/* Adds `amount` to the work done in this tick, and returns false once that exceeds the limit. The
 * amount must be the same with and without tracing. */
static inline bool bt_charge(const BtTick *tick, int amount)
{
    if (tick->frame->work <= BT_MAX_WORK)
        tick->frame->work += amount;
    return tick->frame->work <= BT_MAX_WORK;
}

static inline bool bt_is_out_of_work(const BtTick *tick)
{
    return tick->frame->work > BT_MAX_WORK;
}

/* A copy of the tick without its trace. Use it for expressions that are evaluated many times. */
static inline BtTick bt_untraced(const BtTick *tick)
{
    BtTick copy = *tick;
    copy.agent.trace = NULL;
    return copy;
}

void bt_note_term(const BtTick *tick, const BtTerm *term, BtValue value);

static inline BtValue bt_term_value(const BtTick *tick, const BtTerm *term)
{
    const BtValue value = term->evaluate(tick, term);
    if (tick->agent.trace)
        bt_note_term(tick, term, value);
    return value;
}

/* A condition is compiled into jumps, which end at one of these two terms. */
extern const BtTerm bt_condition_holds, bt_condition_fails;

static inline bool bt_passes_test(const BtTick *tick, const BtTerm *test)
{
    if (!test->read)
        return bt_value_holds(test->evaluate(tick, test));
    const BtBelief belief = test->read(tick->agent.host, test->host_id);
    if (BT_USUALLY(belief.value.kind == BT_BOOLEAN && belief.expires == 0))
        return belief.value.truth;
    return !bt_has_expired(&belief, tick->agent.turn) && bt_value_holds(belief.value);
}

/* Evaluates a condition by its jumps, starting from its first test. It traces nothing. */
static inline bool bt_follow_jumps(const BtTick *tick, const BtTerm *test)
{
    for (;;) {
        if (bt_passes_test(tick, test)) {
            test = test->if_true;
        } else {
            BT_KEEP_BRANCH(); // see flow.c
            test = test->if_false;
        }
        if (test == &bt_condition_fails)
            return false;
        if (test == &bt_condition_holds)
            return true;
    }
}

/* Whether a field's expression holds. */
static inline bool bt_holds(const BtTick *tick, BtExpr condition)
{
    const BtTerm *term = &tick->agent.tree->terms.items[condition];
    if (tick->agent.trace || term->has_loop)
        return bt_value_holds(bt_evaluate(tick, condition));
    return bt_follow_jumps(tick, term->first_test);
}

/* Chooses the function that evaluates `term`. The term's `operands` must already be filled in. */
BtEvaluator *bt_evaluator_for(const BtTree *tree, const BtTerm *term);

/* --- operators.c */
BtEvaluator *bt_operator_evaluator(BtOp op);
/* Returns the kinds of value (number, place and so on) that an arithmetic operator can give, or 0
 * if it cannot take such operands. `right` is ignored for a negation. */
BtKinds bt_arithmetic_kinds(BtOp op, BtKinds left, BtKinds right);

/* --- loops.c */
/* Clears the cache of groups' members. Call this at the start of an outermost loop. */
static inline void bt_forget_groups(const BtTick *tick)
{
    tick->frame->group_count = 0;
}

/* A group's members. They are cached for inner loops, since nothing changes while a loop runs. */
BtMembers bt_members_of(const BtTick *tick, const BtGroup *group);

BtEvaluator bt_evaluate_count, bt_evaluate_total;

/* --- codegen.c */
/* Call this when all of a tree's terms are parsed and checked. */
void bt_generate_code(BtTree *tree);

#endif
