/* Warns of keys that can never be set, and actions that can never run. */

#include "ai/check/lint.h"
#include "ai/core/tables.h"
#include <bestiary/tools.h>

typedef struct {
    BtLinter *linter;
    // Each of these arrays is indexed by key.
    bool *has_writer;
    bool *may_be_set;
    bool *may_be_unset_again;
    bool *is_told; // the key has already been reported
} KeyCheck;

/* Whether `path` is the tree's own file or a file that it extends. Only those are checked for
 * senses and abilities that the agent lacks, because a shared subtree may also serve agents that
 * have them. */
static bool is_in_own_file(const BtTree *tree, const char *path)
{
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        if (file > 0 && !bt_same_word(bt_tree_file_request(tree, file)->name, "extends"))
            break;
        if (path == bt_tree_file_path(tree, file))
            return true;
    }
    return false;
}

static void check_read(const KeyCheck *check, const BtNode *node, BtKey key, const char *path)
{
    BtLinter *linter = check->linter;
    const BtLintHost *host = linter->host;
    const BtKeyInfo *info = &linter->tree->keys.items[key];
    if (key == BT_NO_KEY || info->formula || check->is_told[key] || bt_is_open_key(linter, key))
        return;
    const int warnings = bt_diagnostics_count(linter->diagnostics);
    const char *lack =
        info->host && host->key_lack ? host->key_lack(host->context, info->host) : NULL;
    const char *doubt =
        info->host && host->key_doubt ? host->key_doubt(host->context, info->host) : NULL;
    if (lack && is_in_own_file(linter->tree, path))
        bt_lint_warn(linter, node, BT_WARN_LACKING, "\"%s\" is never set, because %s", info->name,
                     lack);
    else if (doubt && is_in_own_file(linter->tree, path))
        bt_lint_note(linter, node, BT_WARN_LACKING, "\"%s\" may never be set, because %s",
                     info->name, doubt);
    else if (!check->may_be_set[key] && check->has_writer[key])
        bt_lint_warn(linter, node, BT_WARN_NEVER_WRITTEN,
                     "\"%s\" is never set: it starts unset, and every value written to it is unset "
                     "too; give it an initial value",
                     info->name);
    else if (!check->may_be_set[key])
        bt_lint_warn(linter, node, BT_WARN_NEVER_WRITTEN,
                     "\"%s\" is read but never written; set it or give it an initial value, or "
                     "allow this if a map sets it",
                     info->name);
    check->is_told[key] = bt_diagnostics_count(linter->diagnostics) > warnings;
}

static void check_node(const KeyCheck *check, const BtNode *node)
{
    const BtTree *tree = check->linter->tree;
    const BtLintHost *host = check->linter->host;
    const char *path = bt_node_position(tree, node->id).path;
    const BtNodeSource *source = &tree->sources[node->id];
    for (BtExpr term = source->first_term; term < source->end_term; term++)
        check_read(check, node, tree->terms.items[term].key, tree->terms.items[term].where.path);
    const bool reads_fields = !host->ignores_keys || !host->ignores_keys(host->context, node->id);
    BT_EACH_PARAM (param, node->type->params) {
        const BtJson *written = bt_node_field(tree, node->id, param->name);
        if (reads_fields && param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS &&
            (param->required || param->fallback))
            check_read(check, node, bt_argument(node, param), written ? written->at.path : path);
    }
    const char *lack = host->node_lack ? host->node_lack(host->context, node->type) : NULL;
    if (lack && is_in_own_file(tree, path))
        bt_lint_warn(check->linter, node, BT_WARN_LACKING, "\"%s\" can never act, because %s",
                     node->type->name, lack);
    const char *doubt = host->node_doubt ? host->node_doubt(host->context, node->type) : NULL;
    if (doubt && is_in_own_file(tree, path))
        bt_lint_note(check->linter, node, BT_WARN_LACKING, "\"%s\" may never act, because %s",
                     node->type->name, doubt);
}

/* Warns of a branch guarded by a key that is never unset: once entered, it runs forever. */
static void check_guard(const KeyCheck *check, const BtNode *node)
{
    BtLinter *linter = check->linter;
    const BtNode *parent = bt_ruler_of(linter->tree, node);
    const BtExpr guard = node->if_holds ? node->if_holds : node->while_holds;
    const BtKey key = linter->tree->terms.items[guard].key;
    const BtKeyInfo *info = &linter->tree->keys.items[key];
    if (!parent || !parent->type->rules->needs_one || !bt_next_sibling(linter->tree, node) ||
        (node->if_holds && node->while_holds) || info->table ||
        !bt_may(linter, node, BT_MAY_SUCCEED) || !check->has_writer[key] ||
        check->may_be_unset_again[key] || info->is_shared || linter->host->is_fragment ||
        info->first_value.kind != BT_UNSET)
        return;
    bt_lint_note(
        linter, node, BT_WARN_NEVER_CLEARED,
        "\"%s\" is never unset, so once it is set %s runs again and again; end that with a "
        "\"clear\", or give the \"set\" a \"for\"",
        info->name, bt_lint_mention(linter, node));
}

static bool may_have_value(const KeyCheck *check, BtExpr expression)
{
    const BtTerm *terms = check->linter->tree->terms.items;
    const BtTerm *term = &terms[expression];
    if (term->op == BT_OP_KEY)
        return check->may_be_set[term->key];
    if (bt_binding_of(term) == BT_BINDS_COMPARISON || bt_is_logic(term) || bt_is_loop(term) ||
        term->op == BT_OP_IF || term->op == BT_OP_FIRST)
        return true;
    BT_EACH_OPERAND (operand, terms, term) {
        if (!may_have_value(check, operand))
            return false;
    }
    return true;
}

/* Whether the value that a node writes may expire, be false, or be an entity that disappears. */
static bool may_not_last(const BtTree *tree, const BtNode *node, const BtParam *param)
{
    const BtTerm *value = &tree->terms.items[bt_copied_expression(node, param)];
    if (!param->copies)
        return param->holds != BT_KINDS(BT_PLACE);
    // A boolean counts too. That avoids the "never unset" note for a flag, which is usually left
    // set on purpose.
    return bt_node_field(tree, node->id, "for") ||
           (value->kinds & ~(BT_KINDS(BT_PLACE) | BT_KINDS(BT_TEXT)));
}

/* Records the writes to each key. Returns true if one more key was found that can be set. */
static bool survey_writes(const KeyCheck *check)
{
    const BtTree *tree = check->linter->tree;
    bool has_learned = false;
    for (const BtNode *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count;
         node++) {
        BT_EACH_PARAM (param, node->type->params) {
            if (param->kind != BT_PARAM_KEY || param->use == BT_KEY_READS)
                continue;
            const BtKey key = bt_stored_key(tree, bt_argument(node, param));
            const bool writes = param->use == BT_KEY_WRITES;
            check->has_writer[key] |= writes;
            check->may_be_unset_again[key] |= !writes || may_not_last(tree, node, param);
            if (writes && !check->may_be_set[key] &&
                may_have_value(check, bt_copied_expression(node, param)))
                check->may_be_set[key] = has_learned = true;
        }
    }
    return has_learned;
}

static bool has_value_unwritten(const BtKeyInfo *key)
{
    return key->first_value.kind != BT_UNSET ||
           (key->table && (key->table->otherwise.kind != BT_UNSET || key->table->has_seen));
}

void bt_lint_keys(BtLinter *linter)
{
    const BtTree *tree = linter->tree;
    KeyCheck check = {.linter = linter};
    bool **const tables[] = {&check.has_writer, &check.may_be_set, &check.may_be_unset_again,
                             &check.is_told};
    for (int i = 0; i < BT_COUNT(tables); i++)
        *tables[i] = bt_arena_allocate(&linter->scratch, tree->keys.count, sizeof(bool));
    for (BtKey key = 1; key < tree->keys.count; key++)
        check.may_be_set[key] = key > tree->own_keys || bt_is_open_key(linter, key) ||
                                has_value_unwritten(&tree->keys.items[key]);
    while (survey_writes(&check))
        continue;

    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        check_node(&check, bt_node_at(tree, id));
        check_guard(&check, bt_node_at(tree, id));
    }
}
