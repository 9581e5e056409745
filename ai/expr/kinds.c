#include "ai/expr/kinds.h"

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/core/value.h"
#include "ai/load/loader.h"

#include <string.h>

static BtKinds kinds_of(const BtTree *tree, const BtTerm *term)
{
    if (term->op == BT_OP_CONSTANT)
        return term->constant.kind == BT_UNSET ? BT_ANY_KIND : BT_KINDS(term->constant.kind);
    if (term->op == BT_OP_KEY)
        return tree->keys.items[term->key].holds;
    if (term->op == BT_OP_CALL)
        return bt_kinds_or_any(term->function->gives);
    const bool is_question = bt_operators[term->op].binds <= BT_BINDS_COMPARISON;
    return BT_KINDS(is_question ? BT_BOOLEAN : BT_NUMBER);
}

/* What a node that writes a key may put there: the value of the field that it copies, if any. */
static BtKinds written_kinds(const BtTree *tree, const BtNode *node, const BtParam *key_param)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (key_param->copies && strcmp(param->name, key_param->copies) == 0)
            return kinds_of(tree, &tree->terms.items[bt_argument(node, param)]);
    }
    return bt_kinds_or_any(key_param->holds);
}

/* Gives true if any key gained a kind. */
static bool widen_keys(BtTree *tree)
{
    bool widened = false;
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(tree, id);
        BT_EACH_PARAM (param, node->type->params) {
            if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_WRITES)
                continue;
            BtKeyInfo *key = &tree->keys.items[bt_argument(node, param)];
            const BtKinds holds = key->holds | written_kinds(tree, node, param);
            widened = widened || holds != key->holds;
            key->holds = holds;
        }
    }
    return widened;
}

static void check_operand(BtLoader *loader, const BtTerm *term, BtExpr operand, BtKinds takes)
{
    const BtKinds kinds = loader->tree->terms.items[operand].kinds;
    if (!operand || (kinds & takes))
        return;
    const char *name = term->function ? term->function->name : bt_operators[term->op].spelling;
    bt_error(loader->diagnostics, term->where, "%s takes %s, not %s", name, bt_kinds_name(takes),
             bt_kinds_name(kinds));
}

static void check_choice(BtLoader *loader, const char *const *choices, BtExpr operand)
{
    const BtTerm *argument = &loader->tree->terms.items[operand];
    if (!choices || argument->constant.kind != BT_TEXT)
        return;
    const char *text = bt_registry_text_of(loader->registry, argument->constant.symbol);
    BtSuggestion suggestion = bt_suggestion_for(text);
    for (const char *const *choice = choices; *choice; choice++) {
        if (strcmp(*choice, text) == 0)
            return;
        bt_suggestion_offer(&suggestion, *choice);
    }
    bt_report_unknown(loader->diagnostics, argument->where, "such thing as", &suggestion);
}

/* The only texts that a term can give, or NULL if it is not so limited. */
static const char *const *choices_of(const BtTree *tree, BtExpr expression)
{
    const BtHostKey *host = tree->keys.items[tree->terms.items[expression].key].host;
    return host ? host->choices : NULL;
}

static void check_term(BtLoader *loader, const BtTerm *term)
{
    const BtKinds left = loader->tree->terms.items[term->left].kinds;
    const BtKinds right = loader->tree->terms.items[term->right].kinds;
    const BtBinding binds = bt_operators[term->op].binds;
    if (binds == BT_BINDS_COMPARISON && !(left & right)) {
        bt_error(loader->diagnostics, term->where, "this compares %s with %s, which is never true",
                 bt_kinds_name(left), bt_kinds_name(right));
    } else if (term->op == BT_OP_EQUAL || term->op == BT_OP_UNEQUAL) {
        check_choice(loader, choices_of(loader->tree, term->left), term->right);
        check_choice(loader, choices_of(loader->tree, term->right), term->left);
    } else if (term->op == BT_OP_CALL) {
        check_operand(loader, term, term->left, bt_kinds_or_any(term->function->takes));
        check_operand(loader, term, term->right, bt_kinds_or_any(term->function->takes));
        check_choice(loader, term->function->choices, term->left);
    } else if (term->op >= BT_OP_ABS && term->op <= BT_OP_AT_LEAST) {
        check_operand(loader, term, term->left, BT_KINDS(BT_NUMBER));
        check_operand(loader, term, term->right, BT_KINDS(BT_NUMBER));
    }
}

static void check_field(BtLoader *loader, const BtNode *node, BtField field)
{
    const BtTree *tree = loader->tree;
    const BtParam *param = field.param;
    const bool is_read_key = param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS;
    if (!param->holds || (!is_read_key && param->kind != BT_PARAM_EXPRESSION))
        return;
    const int index = bt_field_index(field);
    const BtKinds kinds =
        is_read_key ? tree->keys.items[index].holds : tree->terms.items[index].kinds;
    if (index == 0 || (kinds & param->holds))
        return;
    const BtJson *written = bt_written_field(tree, node->id, param->name);
    bt_error(loader->diagnostics, written ? written->at : tree->sources[node->id].where,
             "\"%s\" needs %s, but this is %s", param->name, bt_kinds_name(param->holds),
             bt_kinds_name(kinds));
}

static void check_fields(BtLoader *loader, const BtNode *node)
{
    BT_EACH_PARAM (param, node->type->params)
        check_field(loader, node, bt_own_field(node, param));
    BT_EACH_PARAM (param, bt_params_as_child(loader->tree, node))
        check_field(loader, node, bt_field_as_child(node, param));
}

void bt_check_terms(BtLoader *loader)
{
    BtTree *tree = loader->tree;
    for (BtExpr index = 1; index < tree->terms.count; index++) {
        BtTerm *term = &tree->terms.items[index];
        term->kinds = kinds_of(tree, term);
        check_term(loader, term);
    }
}

void bt_check_kinds(BtLoader *loader)
{
    while (widen_keys(loader->tree))
        continue;
    bt_check_terms(loader);
    for (BtNodeId id = 0; id < loader->tree->nodes.count; id++)
        check_fields(loader, bt_node_at(loader->tree, id));
}
