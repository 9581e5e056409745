/* The warnings. Each is raised only when the mistake is certain, since a wrong one is worse than
 * none. */
#include "ai/explain/lint.h"

#include "ai/base/diagnostics.h"
#include "ai/explain/outline.h"
#include "ai/nodes/machine.h"

#include <stdlib.h>

const char *const bt_warning_names[] = {
    [BT_WARN_UNREACHABLE] = "unreachable",
    [BT_WARN_NEVER_WRITTEN] = "never_written",
    [BT_WARN_LACKING] = "lacking",
    [BT_WARN_FREE_BRANCH] = "free_branch",
    [BT_WARN_STARVING] = "starving",
    [BT_WARN_COMPETING] = "competing",
    [BT_WARN_ZERO_WEIGHTS] = "zero_weights",
    [BT_WARN_UNREAD_WEIGHT] = "unread_weight",
    [BT_WARN_UNREACHABLE_STATE] = "unreachable_state",
    [BT_WARNING_COUNT] = NULL,
};

static bool is_allowed(const BtTree *tree, BtNodeId node, BtWarning warning)
{
    for (; node != BT_NO_NODE; node = bt_node_parent(tree, node)) {
        if (tree->sources[node].allowed >> warning & 1)
            return true;
    }
    return false;
}

void bt_lint_warn(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
{
    if (is_allowed(linter->tree, node->id, warning))
        return;
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    bt_warning(linter->diagnostics, bt_node_position(linter->tree, node->id), "%s [%s]", text.chars,
               bt_warning_names[warning]);
    bt_text_release(&text);
}

static const char *mention(BtLinter *linter, const BtNode *node)
{
    BtText text = {0};
    bt_mention_node(&text, linter->tree, node->id);
    return bt_arena_adopt(&linter->words, bt_text_take(&text));
}

static bool may(const BtLinter *linter, const BtNode *node, BtOutlook what)
{
    return (linter->outcomes[node->id] & what) != 0;
}

/* The next child of the same parent, or NULL. */
static const BtNode *next_sibling(const BtTree *tree, const BtNode *child)
{
    return child->end < bt_parent_of(tree, child)->end ? bt_node_at(tree, child->end) : NULL;
}

static void check_reach(BtLinter *linter, const BtNode *child, const BtNode *parent)
{
    const BtOrder order = parent->type->rules->order;
    const BtNode *next = next_sibling(linter->tree, child);
    if (!next || (child->can_detach && may(linter, child, BT_MAY_SUCCEED | BT_MAY_FAIL)) ||
        is_allowed(linter->tree, child->id, BT_WARN_UNREACHABLE))
        return;
    if (order == BT_ORDER_PRIORITY && !may(linter, child, BT_MAY_FAIL))
        bt_lint_warn(linter, next, BT_WARN_UNREACHABLE,
                     "%s can never run, because %s ranks above it and never fails; move it up, or "
                     "give that one an \"if\" or a \"while\"",
                     mention(linter, next), mention(linter, child));
    else if (order == BT_ORDER_STEPS && !may(linter, child, BT_MAY_SUCCEED))
        bt_lint_warn(linter, next, BT_WARN_UNREACHABLE,
                     "%s can never run, because %s comes before it and never succeeds; reorder "
                     "them, or end that one with a timeout under suppress_failure",
                     mention(linter, next), mention(linter, child));
}

/* A constant that a parameter brought in is a switch, not a slip. */
static void check_constant(BtLinter *linter, const BtNode *node, const char *field,
                           BtExpr condition)
{
    const BtPosition where = linter->tree->terms.items[condition].where;
    if (bt_constant_truth(linter->tree, condition) == 0 &&
        where.path == bt_node_position(linter->tree, node->id).path &&
        where.line >= bt_node_position(linter->tree, node->id).line)
        bt_lint_warn(linter, node, BT_WARN_UNREACHABLE,
                     "%s can never run, because its \"%s\" is always false; change that, or take "
                     "the node out",
                     mention(linter, node), field);
}

static bool has_spending_sibling(const BtLinter *linter, const BtNode *child)
{
    BT_EACH_CHILD (sibling, linter->tree, bt_parent_of(linter->tree, child)) {
        if (sibling != child && may(linter, sibling, BT_MAY_SPEND))
            return true;
    }
    return false;
}

static bool is_selector(const BtNode *node)
{
    const BtOrder order = node->type->rules->order;
    return order == BT_ORDER_PRIORITY || order == BT_ORDER_DRAW || order == BT_ORDER_RANK;
}

/* Whether this node's success ends the whole tick, with no other leaf given the turn. */
static bool success_ends_tick(const BtLinter *linter, const BtNode *node)
{
    const BtNode *parent = bt_parent_of(linter->tree, node);
    if (!parent)
        return !linter->host->is_fragment;
    const BtRules *rules = parent->type->rules;
    if (parent->type->role == BT_DECORATOR && !rules->outlook &&
        rules->becomes[BT_SUCCESS] == BT_FAILURE)
        return false;
    if (rules->order == BT_ORDER_STATE ||
        (!is_selector(parent) && has_spending_sibling(linter, node)))
        return false;
    return success_ends_tick(linter, parent);
}

static void check_free_branch(BtLinter *linter, const BtNode *child, const BtNode *parent)
{
    if (is_selector(parent) && may(linter, child, BT_MAY_SUCCEED) &&
        !may(linter, child, BT_MAY_SPEND | BT_MAY_RUN) && has_spending_sibling(linter, child) &&
        success_ends_tick(linter, child))
        bt_lint_warn(linter, child, BT_WARN_FREE_BRANCH,
                     "%s succeeds without spending the turn, so the creature stands still whenever "
                     "it applies; wrap it in suppress_success, or follow it with an action",
                     mention(linter, child));
}

static void check_starving(BtLinter *linter, const BtNode *child, const BtNode *parent)
{
    const BtRules *rules = parent->type->rules;
    if (rules->order != BT_ORDER_STEPS || !rules->is_flow || child->can_detach ||
        !may(linter, child, BT_MAY_SUCCEED) || may(linter, child, BT_MAY_SUCCEED_FREE))
        return;
    const BtNode *next = next_sibling(linter->tree, child);
    while (next && bt_is_bare_effect(next))
        next = next_sibling(linter->tree, next);
    if (next)
        bt_lint_warn(linter, child, BT_WARN_STARVING,
                     "%s spends the turn whenever it succeeds, and a reactive_sequence starts over "
                     "on each turn, so %s is starved; use a sequence",
                     mention(linter, child), mention(linter, next));
}

static void check_competing(BtLinter *linter, const BtNode *child, const BtNode *parent)
{
    // A precondition or a decorator may be just what makes it share the turns.
    if (parent->type->rules->order != BT_ORDER_TOGETHER || !bt_is_leaf(child) ||
        !child->spends_turn || child->if_holds || child->while_holds)
        return;
    const BtNode *next = next_sibling(linter->tree, child);
    while (next && !may(linter, next, BT_MAY_SPEND))
        next = next_sibling(linter->tree, next);
    if (next && !is_allowed(linter->tree, child->id, BT_WARN_COMPETING))
        bt_lint_warn(linter, next, BT_WARN_COMPETING,
                     "%s competes with %s for the turn's one deed, and is deferred whenever that "
                     "acts; put them in a sequence or a selector",
                     mention(linter, next), mention(linter, child));
}

static void check_weights(BtLinter *linter, const BtNode *node)
{
    const BtNode *parent = bt_parent_of(linter->tree, node);
    if (node->weight && !(parent && parent->type->rules->reads_weights))
        bt_lint_warn(linter, node, BT_WARN_UNREAD_WEIGHT,
                     "nothing reads this \"weight\"; it belongs on a direct child of a "
                     "weighted_selector or a utility_selector");
    if (bt_is_leaf(node) || !node->type->rules->reads_weights)
        return;
    BT_EACH_CHILD (child, linter->tree, node) {
        const BtTerm *term = &linter->tree->terms.items[child->weight];
        const bool is_negated = term->op == BT_OP_NEGATE;
        const BtValue weight =
            (is_negated ? &linter->tree->terms.items[term->left] : term)->constant;
        if (weight.kind != BT_NUMBER || (is_negated ? -weight.number : weight.number) > 0)
            return;
    }
    bt_lint_warn(linter, node, BT_WARN_ZERO_WEIGHTS,
                 "every weight here is 0 or less, so no child can ever be chosen; raise one");
}

static bool can_fire(const BtLinter *linter, const BtTransition *rule, const BtNode *state,
                     int position)
{
    if ((rule->from != BT_ANY_STATE && rule->from != position) ||
        bt_constant_truth(linter->tree, rule->condition) == 0)
        return false;
    if (rule->trigger == BT_ON_EVERY_TICK || state->can_detach)
        return true;
    return may(linter, state, rule->trigger == BT_ON_SUCCESS ? BT_MAY_SUCCEED : BT_MAY_FAIL);
}

static void check_states(BtLinter *linter, const BtNode *machine)
{
    const BtMachineArgs *args = machine->args;
    const int count = bt_child_count(linter->tree, machine);
    bool *is_reached = bt_arena_allocate(&linter->words, count, sizeof *is_reached);
    int *queue = bt_arena_allocate(&linter->words, count, sizeof *queue);
    is_reached[0] = true;
    for (int done = 0, queued = 1; done < queued; done++) {
        const BtNode *state = bt_nth_child(linter->tree, machine, queue[done]);
        for (int i = 0; i < args->rule_count; i++) {
            if (!is_reached[args->rules[i].to] &&
                can_fire(linter, &args->rules[i], state, queue[done])) {
                is_reached[args->rules[i].to] = true;
                queue[queued++] = args->rules[i].to;
            }
        }
    }
    int position = 0;
    BT_EACH_CHILD (state, linter->tree, machine) {
        if (!is_reached[position++])
            bt_lint_warn(linter, state, BT_WARN_UNREACHABLE_STATE,
                         "the state %s cannot be reached; add a transition to it that can apply",
                         mention(linter, state));
    }
}

void bt_tree_lint(const BtTree *tree, const BtLintHost *host, BtDiagnostics *diagnostics)
{
    BtLinter linter = {.tree = tree, .host = host, .diagnostics = diagnostics};
    linter.outcomes = bt_arena_adopt(&linter.words, bt_tree_outcomes(tree));
    for (BtNodeId id = 0; id < tree->nodes.count && !bt_diagnostics_are_full(diagnostics); id++) {
        const BtNode *node = bt_node_at(tree, id);
        const BtNode *parent = bt_parent_of(tree, node);
        check_constant(&linter, node, "if", node->if_holds);
        check_constant(&linter, node, "while", node->while_holds);
        check_weights(&linter, node);
        if (!bt_is_leaf(node) && node->type->rules->order == BT_ORDER_STATE && !host->is_fragment)
            check_states(&linter, node);
        if (!parent)
            continue;
        check_reach(&linter, node, parent);
        check_free_branch(&linter, node, parent);
        check_starving(&linter, node, parent);
        check_competing(&linter, node, parent);
    }
    bt_lint_keys(&linter);
    bt_arena_release(&linter.words);
}

static bool may_be_written(BT_UNUSED const void *context, BT_UNUSED const char *key)
{
    return true;
}

void bt_tree_check(const BtTree *tree, BtDiagnostics *diagnostics)
{
    bt_tree_lint(tree, &(BtLintHost){.is_written_outside = may_be_written}, diagnostics);
}
