/* Reports nodes that are probably in the wrong order. It relies on the `habits` flags of leaf
 * types, such as BT_SELDOM_FAILS. */
#include "ai/check/lint.h"

static bool is_unconditional(const BtNode *node)
{
    return !node->if_holds && !node->while_holds && !node->is_off;
}

/* Returns the leaf's target, which is the first key that its fields read, or BT_NO_KEY. */
static BtKey target_of(const BtNode *node)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS)
            return bt_argument(node, param);
    }
    return BT_NO_KEY;
}

void bt_lint_shadowing(BtLinter *linter, const BtNode *child)
{
    if (!(child->type->habits & BT_SELDOM_FAILS) || !is_unconditional(child))
        return;
    // A later leaf that cannot fail, such as a wait, is usually a last resort, so it needs no note.
    const BtKey target = target_of(child);
    for (const BtNode *later = child; (later = bt_next_sibling(linter->tree, later));) {
        const bool is_shadowed = target == BT_NO_KEY ? bt_may(linter, later, BT_MAY_FAIL)
                                                     : target_of(later) == target &&
                                                           (later->type->habits & BT_NEEDS_REACH);
        if (!is_shadowed)
            continue;
        bt_lint_note(
            linter, later, BT_WARN_SHADOWED,
            "%s will hardly ever run, because %s ranks above it and seldom fails%s; move it up",
            bt_lint_mention(linter, later), bt_lint_mention(linter, child),
            target == BT_NO_KEY ? "" : ", even once it is there");
        return;
    }
}

void bt_lint_order_of_steps(BtLinter *linter, const BtNode *parent)
{
    BT_EACH_CHILD (step, linter->tree, parent) {
        if (!bt_may(linter, step, BT_MAY_SPEND))
            continue;
        // Check only the first action, because a later action may start after the creature has
        // moved.
        const BtNode *next = bt_next_sibling(linter->tree, step);
        if (next && (step->type->habits & BT_NEEDS_REACH) && (next->type->habits & BT_APPROACHES) &&
            target_of(next) == target_of(step))
            bt_lint_note(linter, next, BT_WARN_SHADOWED,
                         "%s runs only after %s has succeeded, which needs it to be there already; "
                         "use a selector, or swap the two",
                         bt_lint_mention(linter, next), bt_lint_mention(linter, step));
        return;
    }
}

/* Returns a percept (a key that the host supplies) that `expression` reads, or BT_NO_KEY. */
static BtKey percept_in(const BtTree *tree, BtExpr expression)
{
    const BtTerm *term = &tree->terms.items[expression];
    if (tree->keys.items[term->key].host)
        return term->key;
    BT_EACH_OPERAND (operand, tree->terms.items, term) {
        if (percept_in(tree, operand))
            return percept_in(tree, operand);
    }
    return BT_NO_KEY;
}

/* Whether neither the node nor any ancestor has a condition that could interrupt it. */
static bool is_left_to_run(const BtTree *tree, const BtNode *node)
{
    for (; node; node = bt_parent_of(tree, node)) {
        const BtRules *rules = node->type->rules;
        const bool only_routes = bt_is_leaf(node) || (rules->is_flow && !rules->takes_steps) ||
                                 (rules->takes_steps && !rules->is_flow);
        if (node->while_holds || !only_routes)
            return false;
    }
    return true;
}

void bt_lint_asked_once(BtLinter *linter, const BtNode *asker, BtExpr condition,
                        const BtNode *action)
{
    const BtTree *tree = linter->tree;
    const bool is_endless = bt_is_leaf(action) && bt_may(linter, action, BT_MAY_RUN) &&
                            !bt_may(linter, action, BT_MAY_SUCCEED);
    // A test of the leaf's own target gets no note, since a leaf stops when it loses its target.
    const BtKey asked = tree->terms.items[condition].key;
    if (!condition || !is_endless || !percept_in(tree, condition) ||
        (asked && asked == target_of(action)) || linter->host->is_fragment ||
        !is_left_to_run(tree, action))
        return;
    bt_lint_note(linter, asker, BT_WARN_ASKED_ONCE,
                 "this tests \"%s\" only once, and %s then keeps running whatever happens; use a "
                 "\"while\"%s",
                 bt_key_name(tree, percept_in(tree, condition)), bt_lint_mention(linter, action),
                 asker == action ? " in place of the \"if\"" : ", or a reactive_sequence");
}
