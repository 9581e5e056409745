/* Compiles parsed expressions into the form that evaluate.h runs. */

#include "ai/expr/evaluate.h"

/* Fills in a term's compiled form. Its operands come earlier in the array, so they are done. */
static void link_term(BtTree *tree, BtTerm *term)
{
    BtTerm *terms = tree->terms.items;
    term->operands[0] = &terms[term->left];
    term->operands[1] = &terms[term->right];
    const BtHostKey *host = tree->keys.items[term->key].host;
    term->read = host ? host->read : NULL;
    term->host_id = host ? host->id : 0;
    term->evaluate = bt_evaluator_for(tree, term);
    term->first_test = bt_is_logic(term) ? terms[term->left].first_test : term;
    term->if_true = &bt_condition_holds;
    term->if_false = &bt_condition_fails;
    term->has_loop = bt_is_loop(term);
    term->size = 1;
    BT_EACH_OPERAND (operand, terms, term) {
        terms[operand].is_clause = bt_is_logic(term);
        term->has_loop |= terms[operand].has_loop;
        term->size += bt_is_loop(term) ? 0 : terms[operand].size;
    }
}

/* Passes the jump targets of an `and`, an `or` or a `not` down to its operands. */
static void route_clauses(BtTerm *terms, const BtTerm *term)
{
    BtTerm *left = &terms[term->left];
    if (term->op == BT_OP_NOT) {
        left->if_true = term->if_false;
        left->if_false = term->if_true;
        return;
    }
    BtTerm *right = &terms[term->right];
    left->if_true = term->op == BT_OP_AND ? right->first_test : term->if_true;
    left->if_false = term->op == BT_OP_OR ? right->first_test : term->if_false;
    right->if_true = term->if_true;
    right->if_false = term->if_false;
}

void bt_generate_code(BtTree *tree)
{
    BtTerm *terms = tree->terms.items;
    for (BtExpr index = 0; index < tree->terms.count; index++)
        link_term(tree, &terms[index]);
    for (BtExpr index = tree->terms.count - 1; index > 0; index--) {
        if (bt_is_logic(&terms[index]))
            route_clauses(terms, &terms[index]);
    }
}
