/* Type checking. Works out which kinds of value (number, place and so on) each key and each part of
 * an expression may have, and reports uses that can never be valid. */
#include "ai/load/loader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/core/registry.h"
#include "ai/core/value.h"
#include "ai/expr/builtins.h"
#include "ai/expr/evaluate.h"

#include <string.h>

enum {
    // If type inference has not settled after this many passes, every key that a node writes is
    // assumed to hold any kind of value.
    PATIENT_ROUNDS = 16,
};

static bool is_arithmetic(const BtTerm *term)
{
    return term->op >= BT_OP_NEGATE && term->op <= BT_OP_SUBTRACT;
}

static BtKinds kinds_from(const BtTerm *terms, BtExpr operand)
{
    BtKinds kinds = 0;
    for (; operand; operand = terms[operand].next)
        kinds |= terms[operand].kinds;
    return kinds;
}

/* Derives a term's kinds from its operands. Returns 0 for arithmetic that is impossible. */
static BtKinds kinds_of(const BtTree *tree, const BtTerm *term)
{
    const BtTerm *terms = tree->terms.items;
    const BtKinds left = terms[term->left].kinds;
    switch (term->op) {
    case BT_OP_CONSTANT:
        return term->constant.kind == BT_UNSET ? BT_ANY_KIND : BT_KINDS(term->constant.kind);
    case BT_OP_KEY:
        return tree->keys.items[term->key].holds;
    case BT_OP_BOUND:
        if (term->slot >= BT_MAX_LOOPS) // a variable that the host supplies, with declared kinds
            return term->kinds;
        return term->group ? bt_kinds_or_any(term->group->holds) : BT_ANY_KIND;
    case BT_OP_ENTRY:
    case BT_OP_SHOWN:
        return BT_ANY_KIND;
    case BT_OP_IF:
        return kinds_from(terms, term->right);
    case BT_OP_FIRST:
        return kinds_from(terms, term->left);
    case BT_OP_SUM:
    case BT_OP_MEAN:
        return bt_arithmetic_kinds(BT_OP_ADD, left, left);
    default:
        if (term->function)
            return bt_kinds_or_any(term->function->gives);
        return is_arithmetic(term) ? bt_arithmetic_kinds(term->op, left, terms[term->right].kinds)
                                   : BT_KINDS(BT_BOOLEAN);
    }
}

/* The kinds that a node may write to a key. */
static BtKinds written_kinds(const BtTree *tree, const BtNode *node, const BtParam *key_param)
{
    return key_param->copies ? tree->terms.items[bt_copied_expression(node, key_param)].kinds
                             : bt_kinds_or_any(key_param->holds);
}

/* One pass of type inference: adds to each key the kinds of value that nodes write to it. Returns
 * true if any key gained a kind. */
static bool widen_keys(BtTree *tree, bool is_patient)
{
    for (BtExpr index = 1; index < tree->terms.count; index++)
        tree->terms.items[index].kinds = kinds_of(tree, &tree->terms.items[index]);
    bool widened = false;
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(tree, id);
        BT_EACH_PARAM (param, node->type->params) {
            if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_WRITES)
                continue;
            BtKeyInfo *key = &tree->keys.items[bt_argument(node, param)];
            const BtKinds holds =
                key->holds | (is_patient ? written_kinds(tree, node, param) : BT_ANY_KIND);
            widened = widened || holds != key->holds;
            key->holds = holds;
        }
    }
    return widened;
}

static bool check_operand(BtLoader *loader, const BtTerm *term, BtExpr operand, BtKinds takes)
{
    const BtKinds kinds = loader->tree->terms.items[operand].kinds;
    if (kinds & takes)
        return true;
    const char *name = term->function            ? term->function->name
                       : term->op == BT_OP_SHOWN ? "a dot"
                                                 : bt_operators[term->op].spelling;
    bt_error(loader->diagnostics, term->where, "%s takes %s, not %s", name, bt_kinds_name(takes),
             bt_kinds_name(kinds));
    return false;
}

static void check_choice(BtLoader *loader, const char *const *choices, BtExpr operand)
{
    const BtTerm *argument = &loader->tree->terms.items[operand];
    if (!choices || argument->constant.kind != BT_TEXT)
        return;
    const char *text = bt_registry_text_of(loader->registry, argument->constant.symbol);
    for (const char *const *choice = choices; *choice; choice++) {
        if (strcmp(*choice, text) == 0)
            return;
    }
    char *names = bt_list_choices(choices, text);
    bt_error(loader->diagnostics, argument->where, "this cannot be \"%s\", only %s", text, names);
    bt_free(names);
}

/* Returns the list of strings that `expression` can give, or NULL if it may give any string. */
static const char *const *choices_of(const BtTree *tree, BtExpr expression)
{
    const BtTerm *term = &tree->terms.items[expression];
    const BtHostKey *host = tree->keys.items[term->key].host;
    return host ? host->choices : term->function ? term->function->results : NULL;
}

static const char *advice_on_comparing(const BtLoader *loader, BtKinds both)
{
    if (both == (BT_KINDS(BT_ENTITY) | BT_KINDS(BT_TEXT)) &&
        bt_registry_find_function(loader->registry, "has"))
        return "; has(a, 'word') asks whether an entity has a tag";
    return both == BT_SOMEWHERE ? "; place(a) gives an entity's place" : "";
}

static void check_comparison(BtLoader *loader, const BtTerm *term)
{
    const BtKinds left = loader->tree->terms.items[term->left].kinds;
    const BtKinds right = loader->tree->terms.items[term->right].kinds;
    if (!(left & right)) {
        bt_error(loader->diagnostics, term->where,
                 "this compares %s with %s, which is never true%s", bt_kinds_name(left),
                 bt_kinds_name(right), advice_on_comparing(loader, left | right));
    } else if (term->op == BT_OP_EQUAL || term->op == BT_OP_UNEQUAL) {
        check_choice(loader, choices_of(loader->tree, term->left), term->right);
        check_choice(loader, choices_of(loader->tree, term->right), term->left);
    } else {
        check_operand(loader, term, term->left, BT_KINDS(BT_NUMBER));
        check_operand(loader, term, term->right, BT_KINDS(BT_NUMBER));
    }
}

static void report_arithmetic(BtLoader *loader, const BtTerm *term)
{
    const BtTerm *terms = loader->tree->terms.items;
    const BtKinds takes = BT_KINDS(BT_NUMBER) | (term->op == BT_OP_REMAINDER ? 0 : BT_SOMEWHERE);
    if (check_operand(loader, term, term->left, takes) &&
        check_operand(loader, term, term->right, takes))
        bt_error(
            loader->diagnostics, term->where,
            "%s cannot join %s with %s; places add to places, and multiply or divide by a number",
            bt_operators[term->op].spelling, bt_kinds_name(terms[term->left].kinds),
            bt_kinds_name(terms[term->right].kinds));
}

static void check_call(BtLoader *loader, const BtTerm *call)
{
    const BtTerm *terms = loader->tree->terms.items;
    bool are_fit = true;
    int index = 0;
    BT_EACH_OPERAND (operand, terms, call)
        are_fit &= check_operand(loader, call, operand, bt_argument_kinds(call->function, index++));
    check_choice(loader, call->function->choices, call->left);
    const BtBuiltin *builtin = bt_find_builtin(call->function->name);
    const bool can_verify =
        are_fit && builtin && &builtin->function == call->function && builtin->verify;
    const char *problem = can_verify ? builtin->verify(terms, call) : NULL;
    if (problem)
        bt_error(loader->diagnostics, call->where, "%s", problem);
}

/* Checks `a.key`, `table[index]` or `a.table[index]`. */
static void check_lookup(BtLoader *loader, const BtTerm *term)
{
    if (term->op == BT_OP_SHOWN)
        check_operand(loader, term, term->left, BT_KINDS(BT_ENTITY));
    const BtTerm *index =
        &loader->tree->terms.items[term->op == BT_OP_SHOWN ? term->right : term->left];
    if (!(index->kinds & BT_INDEX_KINDS))
        bt_error(loader->diagnostics, index->where, "a table's index must be %s, not %s",
                 bt_kinds_name(BT_INDEX_KINDS), bt_kinds_name(index->kinds));
}

void bt_check_terms(BtLoader *loader)
{
    BtTree *tree = loader->tree;
    for (BtExpr index = 1; index < tree->terms.count; index++) {
        BtTerm *term = &tree->terms.items[index];
        const BtKinds kinds = kinds_of(tree, term);
        // After a type error, `kinds` is empty. Storing "any kind" instead keeps the enclosing
        // terms from reporting the same error again.
        term->kinds = bt_kinds_or_any(kinds);
        if (term->function)
            check_call(loader, term);
        else if (term->op == BT_OP_SHOWN || term->op == BT_OP_ENTRY)
            check_lookup(loader, term);
        else if (bt_binding_of(term) == BT_BINDS_COMPARISON)
            check_comparison(loader, term);
        else if (!kinds)
            report_arithmetic(loader, term);
    }
}

static void check_need(BtLoader *loader, const BtNeed *need)
{
    const BtTree *tree = loader->tree;
    const BtKinds kinds =
        need->key ? tree->keys.items[need->key].holds : tree->terms.items[need->expression].kinds;
    if (!(kinds & need->kinds))
        bt_error(loader->diagnostics, need->where, "\"%s\" needs %s, but this is %s", need->field,
                 bt_kinds_name(need->kinds), bt_kinds_name(kinds));
}

void bt_check_kinds(BtLoader *loader)
{
    for (int round = 0; widen_keys(loader->tree, round < PATIENT_ROUNDS); round++)
        continue;
    bt_check_terms(loader);
    for (int i = 0; i < loader->needs.count; i++)
        check_need(loader, &loader->needs.items[i]);
}
