/* The linter's entry point, and the checks that apply to a node whatever its parent's type is. */
#include "ai/check/lint.h"

#include "ai/base/diagnostics.h"
#include "ai/explain/describe.h"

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
    [BT_WARN_BLIND_PICK] = "blind_pick",
    [BT_WARN_SETTLED] = "settled",
    [BT_WARN_SHADOWED] = "shadowed",
    [BT_WARN_ASKED_ONCE] = "asked_once",
    [BT_WARN_NEVER_CLEARED] = "never_cleared",
    [BT_WARN_STARTS_UNSET] = "starts_unset",
    [BT_WARN_FRACTION] = "fraction",
    [BT_WARNING_COUNT] = NULL,
};

bool bt_lint_allows(const BtLinter *linter, const BtNode *node, BtWarning warning)
{
    for (; node; node = bt_parent_of(linter->tree, node)) {
        if (node->is_off || linter->tree->sources[node->id].allowed >> warning & 1)
            return true;
    }
    return false;
}

BT_PRINTF(5, 0)
static void report(const BtLinter *linter, BtSeverity severity, const BtNode *node,
                   BtWarning warning, const char *format, va_list arguments)
{
    if (bt_lint_allows(linter, node, warning))
        return;
    BtText text = {0};
    bt_text_format_list(&text, format, arguments);
    bt_report(linter->diagnostics, severity, bt_node_position(linter->tree, node->id), "%s [%s]",
              text.chars, bt_warning_names[warning]);
    bt_text_release(&text);
}

void bt_lint_warn(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
{
    const bool is_about_actions = warning == BT_WARN_FREE_BRANCH || warning == BT_WARN_STARVING ||
                                  warning == BT_WARN_COMPETING;
    if (is_about_actions && !linter->has_turns)
        return;
    va_list arguments;
    va_start(arguments, format);
    report(linter, BT_WARNING, node, warning, format, arguments);
    va_end(arguments);
}

void bt_lint_note(BtLinter *linter, const BtNode *node, BtWarning warning, const char *format, ...)
{
    if (!linter->host->wants_notes)
        return;
    va_list arguments;
    va_start(arguments, format);
    report(linter, BT_NOTE, node, warning, format, arguments);
    va_end(arguments);
}

bool bt_is_written_in_place(const BtTree *tree, const BtNode *node, BtExpr term)
{
    const BtPosition where = tree->terms.items[term].where;
    const BtPosition own = bt_node_position(tree, node->id);
    return where.path == own.path && where.line >= own.line;
}

bool bt_is_open_key(const BtLinter *linter, BtKey key)
{
    const BtLintHost *host = linter->host;
    const BtKeyInfo *info = &linter->tree->keys.items[key];
    return info->is_shared || (host->is_fragment && !info->host) ||
           (host->is_written_outside && host->is_written_outside(host->context, info->name));
}

const char *bt_lint_mention(BtLinter *linter, const BtNode *node)
{
    BtText text = {0};
    bt_mention_node(&text, linter->tree, node->id);
    return bt_arena_adopt(&linter->scratch, bt_text_take(&text));
}

bool bt_may(const BtLinter *linter, const BtNode *node, BtOutlook what)
{
    return (linter->outcomes[node->id] & what) != 0;
}

const BtNode *bt_blocked_sibling(const BtLinter *linter, const BtNode *child, BtOutlook to_pass)
{
    const bool may_drop_out =
        child->can_detach && bt_may(linter, child, BT_MAY_SUCCEED | BT_MAY_FAIL);
    if (may_drop_out || bt_may(linter, child, to_pass) ||
        bt_lint_allows(linter, child, BT_WARN_UNREACHABLE))
        return NULL;
    return bt_next_sibling(linter->tree, child);
}

static void check_constant(BtLinter *linter, const BtNode *node, const char *field,
                           BtExpr condition)
{
    if (bt_constant_truth(linter->tree, condition) == 0 &&
        bt_is_written_in_place(linter->tree, node, condition))
        bt_lint_warn(linter, node, BT_WARN_UNREACHABLE,
                     "%s can never run, because its \"%s\" is always false; change that, or take "
                     "the node out",
                     bt_lint_mention(linter, node), field);
}

static bool has_spending_sibling(const BtLinter *linter, const BtNode *child)
{
    BT_EACH_CHILD (sibling, linter->tree, bt_parent_of(linter->tree, child)) {
        if (sibling != child && bt_may(linter, sibling, BT_MAY_SPEND))
            return true;
    }
    return false;
}

/* Whether this node's success ends the whole tick before any other leaf can use the turn. */
static bool success_ends_tick(const BtLinter *linter, const BtNode *node)
{
    const BtNode *parent = bt_ruler_of(linter->tree, node);
    if (!parent)
        return !node->is_service && !linter->host->is_fragment;
    const BtRules *rules = parent->type->rules;
    const bool passes_it_up =
        parent->type->role == BT_DECORATOR
            ? rules->outcomes || rules->becomes[BT_SUCCESS] != BT_FAILURE
            : rules->needs_one || (rules->needs_all && !has_spending_sibling(linter, node));
    return passes_it_up && success_ends_tick(linter, parent);
}

static void check_free_branch(BtLinter *linter, const BtNode *child, const BtNode *parent)
{
    if (parent && parent->type->rules->needs_one && bt_may(linter, child, BT_MAY_SUCCEED) &&
        !bt_may(linter, child, BT_MAY_SPEND | BT_MAY_RUN) && has_spending_sibling(linter, child) &&
        success_ends_tick(linter, child))
        bt_lint_warn(linter, child, BT_WARN_FREE_BRANCH,
                     "%s succeeds without spending the turn, so the creature stands still whenever "
                     "it applies; make it a service, wrap it in suppress_success, or follow it "
                     "with an action",
                     bt_lint_mention(linter, child));
}

static void check_weights(BtLinter *linter, const BtNode *node)
{
    const BtNode *parent = bt_ruler_of(linter->tree, node);
    if (node->weight && !(parent && parent->type->rules->reads_weights))
        bt_lint_warn(linter, node, BT_WARN_UNREAD_WEIGHT,
                     "nothing reads this \"weight\"; it belongs on a direct child of a "
                     "weighted_selector or a utility_selector");
}

/* A host is turn-based if any of its leaves spends the turn. */
static bool has_turns(const BtTree *tree)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(tree->registry);
    bool spends = false;
    for (int i = 0; i < vocabulary.node_count; i++)
        spends |= vocabulary.nodes[i]->spends_turn && !vocabulary.nodes[i]->spends_turn_if;
    for (BtNodeId id = 0; id < tree->nodes.count; id++)
        spends |= bt_node_at(tree, id)->spends_turn;
    return spends;
}

void bt_tree_lint(const BtTree *tree, const BtLintHost *host, BtDiagnostics *diagnostics)
{
    BtLinter linter = {
        .tree = tree, .host = host, .diagnostics = diagnostics, .has_turns = has_turns(tree)};
    linter.outcomes = bt_arena_adopt(&linter.scratch, bt_tree_outcomes(tree));
    for (BtNodeId id = 0; id < tree->nodes.count && !bt_diagnostics_are_full(diagnostics); id++) {
        const BtNode *node = bt_node_at(tree, id);
        const BtNode *parent = bt_ruler_of(tree, node);
        check_constant(&linter, node, "if", node->if_holds);
        check_constant(&linter, node, "while", node->while_holds);
        check_weights(&linter, node);
        check_free_branch(&linter, node, parent);
        bt_lint_asked_once(&linter, node, node->if_holds, node);
        if (node->type->rules && node->type->rules->lint)
            node->type->rules->lint(&linter, node);
    }
    bt_lint_keys(&linter);
    bt_lint_comparisons(&linter);
    bt_lint_words(&linter);
    bt_arena_release(&linter.scratch);
}

static bool may_be_written(BT_UNUSED const void *context, BT_UNUSED const char *key)
{
    return true;
}

void bt_tree_check(const BtTree *tree, BtDiagnostics *diagnostics)
{
    bt_tree_lint(tree, &(BtLintHost){.is_written_outside = may_be_written}, diagnostics);
}
