#include "ai/explain/lint_keys.h"

#include "ai/explain/lint.h"
#include "bestiary/inspect.h"

typedef struct {
    BtLinter *linter;
    bool *needs_no_word; // by key: it is written somewhere, or has had its warning
} KeyCheck;

/* A shared subtree may well cater for senses that some of its users lack. */
/* Its bases, which follow it among the files, count as its own. */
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
    if (key == BT_NO_KEY || info->formula || check->needs_no_word[key] ||
        (host->is_written_outside && host->is_written_outside(host->context, info->name)))
        return;
    const int warnings = bt_diagnostics_count(linter->diagnostics);
    const char *lack =
        info->host && host->key_lack ? host->key_lack(host->context, info->host) : NULL;
    if (lack && is_in_own_file(linter->tree, path))
        bt_lint_warn(linter, node, BT_WARN_LACKING, "\"%s\" is never set, because %s", info->name,
                     lack);
    else if (!info->host && !info->is_shared && info->first_value.kind == BT_UNSET &&
             !host->is_fragment)
        bt_lint_warn(linter, node, BT_WARN_NEVER_WRITTEN,
                     "\"%s\" is read but never written; set it or give it a first value, or allow "
                     "this if a map sets it",
                     info->name);
    check->needs_no_word[key] = bt_diagnostics_count(linter->diagnostics) > warnings;
}

static void check_node(const KeyCheck *check, const BtNode *node)
{
    const BtTree *tree = check->linter->tree;
    const BtLintHost *host = check->linter->host;
    const char *path = bt_node_position(tree, node->id).path;
    const BtNodeSource *source = &tree->sources[node->id];
    for (BtExpr term = source->first_term; term < source->end_term; term++)
        check_read(check, node, tree->terms.items[term].key, tree->terms.items[term].where.path);
    BT_EACH_PARAM (param, node->type->params) {
        const BtJson *written = bt_node_field(tree, node->id, param->name);
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS &&
            (param->required || param->fallback))
            check_read(check, node, bt_argument(node, param), written ? written->at.path : path);
    }
    const char *lack = host->node_lack ? host->node_lack(host->context, node->type) : NULL;
    if (lack && is_in_own_file(tree, path))
        bt_lint_warn(check->linter, node, BT_WARN_LACKING,
                     "\"%s\" can never do its deed, because %s", node->type->name, lack);
}

void bt_lint_keys(BtLinter *linter)
{
    const BtTree *tree = linter->tree;
    const KeyCheck check = {linter,
                            bt_arena_allocate(&linter->scratch, tree->keys.count, sizeof(bool))};
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        BT_EACH_PARAM (param, bt_node_type(tree, id)->params) {
            if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_WRITES)
                check.needs_no_word[bt_argument(bt_node_at(tree, id), param)] = true;
        }
    }
    for (BtNodeId id = 0; id < tree->nodes.count; id++)
        check_node(&check, bt_node_at(tree, id));
}
