/* Warns of strings, and of reads of another creature's key (`a.key`), that the host says can never
 * match anything. */
#include "ai/check/lint.h"

#include "ai/base/diagnostics.h"

#include <string.h>

/* Warns that `term` matches nothing, and frees `lack`, which gives the reason. Does nothing if
 * `lack` is NULL. `node` is NULL if the expression is in a field that the host defines. */
static void warn(const BtLinter *linter, const BtNode *node, BtExpr term, BtPosition where,
                 char *lack)
{
    if (lack && !bt_lint_allows(linter, node, BT_WARN_LACKING)) {
        char *text = bt_expression_text(linter->tree, term);
        bt_warning(linter->diagnostics, where, "\"%s\" matches nothing, because %s [%s]", text,
                   lack, bt_warning_names[BT_WARN_LACKING]);
        bt_free(text);
    }
    bt_free(lack);
}

static void check_text(const BtLinter *linter, const BtNode *node, BtExpr whole, const BtTerm *call,
                       const BtTerm *text)
{
    const BtLintHost *host = linter->host;
    if (host->text_lack && call->op == BT_OP_CALL && text->op == BT_OP_CONSTANT &&
        text->constant.kind == BT_TEXT)
        warn(linter, node, whole, text->where,
             host->text_lack(host->context, call->function,
                             bt_registry_text_of(linter->tree->registry, text->constant.symbol)));
}

static void check_term(const BtLinter *linter, const BtNode *node, BtExpr expression)
{
    const BtLintHost *host = linter->host;
    const BtTerm *terms = linter->tree->terms.items;
    const BtTerm *term = &terms[expression];
    if (term->op == BT_OP_EQUAL || term->op == BT_OP_UNEQUAL) {
        check_text(linter, node, expression, &terms[term->left], &terms[term->right]);
        check_text(linter, node, expression, &terms[term->right], &terms[term->left]);
    }
    BT_EACH_OPERAND (operand, terms, term)
        check_text(linter, node, expression, term, &terms[operand]);

    // Check `a.key` only if it is in a node and `a` is not `self`. Outside nodes, in fields that
    // the host defines, `a.key` may follow other rules.
    const bool asks_another = term->op == BT_OP_SHOWN && node &&
                              strcmp(bt_key_name(linter->tree, terms[term->left].key), "self") != 0;
    if (asks_another && host->shown_key_lack)
        warn(linter, node, expression, term->where,
             host->shown_key_lack(host->context, term->name));
}

void bt_lint_words(const BtLinter *linter)
{
    const BtTree *tree = linter->tree;
    const BtNode **owners = bt_allocate(tree->terms.count, sizeof(const BtNode *));
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        for (BtExpr term = tree->sources[id].first_term; term < tree->sources[id].end_term; term++)
            owners[term] = bt_node_at(tree, id);
    }
    for (BtExpr term = 1; term < tree->terms.count && !bt_diagnostics_are_full(linter->diagnostics);
         term++)
        check_term(linter, owners[term], term);
    bt_free(owners);
}
