/* Warns of comparisons that are always true or always false, given the values that their sides can
 * have. */
#include "ai/check/lint.h"

#include "ai/base/suggest.h"

#include <math.h>
#include <string.h>

/* An inclusive range. An exclusive bound is stored as the nearest number inside the range. */
typedef struct {
    double least, most;
} Span;

static const Span any_number = {-INFINITY, INFINITY};

typedef struct {
    BtLinter *linter;
    const BtTerm *terms;
    const BtNode *node;
    BtExpr term;
} Site;

static const char *text_of(const Site *site, BtExpr term)
{
    return bt_arena_adopt(&site->linter->scratch, bt_expression_text(site->linter->tree, term));
}

/* The term's declared range, or NULL. */
static const BtRange *declared_range(const BtTree *tree, const BtTerm *term)
{
    const BtHostKey *host = tree->keys.items[term->key].host;
    return host ? &host->range : term->function ? &term->function->range : NULL;
}

static Span span_of(const Site *site, BtExpr expression)
{
    const BtTerm *term = &site->terms[expression];
    const BtRange *range = declared_range(site->linter->tree, term);
    double number = 0;
    if (bt_written_number(site->terms, expression, &number))
        return (Span){number, number};
    if (range && range->least < range->most)
        return (Span){range->least, range->most};
    if (term->op != BT_OP_ADD && term->op != BT_OP_SUBTRACT)
        return any_number;
    const Span a = span_of(site, term->left);
    const Span b = span_of(site, term->right);
    return term->op == BT_OP_ADD ? (Span){a.least + b.least, a.most + b.most}
                                 : (Span){a.least - b.most, a.most - b.least};
}

/* A comparison with a constant, expressed as a range: `x < 5` requires the subject `x` to lie in
 * the span below 5. */
typedef struct {
    BtExpr subject; // 0 if the term is not such a comparison
    Span span;
    bool is_inverse; // the comparison holds outside the range
} Demand;

static Demand demand_of(const Site *site, BtExpr comparison)
{
    const BtTerm *term = &site->terms[comparison];
    double number = 0;
    if (bt_binding_of(term) != BT_BINDS_COMPARISON)
        return (Demand){0};
    const bool is_turned = !bt_written_number(site->terms, term->right, &number);
    if ((is_turned && !bt_written_number(site->terms, term->left, &number)) ||
        !bt_is_written_in_place(site->linter->tree, site->node,
                                is_turned ? term->left : term->right))
        return (Demand){0};

    Demand demand = {
        is_turned ? term->right : term->left, {number, number}, term->op == BT_OP_UNEQUAL};
    if (term->op == BT_OP_EQUAL || term->op == BT_OP_UNEQUAL)
        return demand;
    const bool is_strict = term->op == BT_OP_LESS || term->op == BT_OP_GREATER;
    const bool is_ceiling = (term->op == BT_OP_LESS || term->op == BT_OP_AT_MOST) != is_turned;
    const double end = is_strict ? nextafter(number, is_ceiling ? -INFINITY : INFINITY) : number;
    demand.span = is_ceiling ? (Span){-INFINITY, end} : (Span){end, INFINITY};
    return demand;
}

static bool are_apart(Span a, Span b)
{
    return a.most < b.least || b.most < a.least;
}

static void check_range(const Site *site)
{
    const Demand demand = demand_of(site, site->term);
    if (!demand.subject || site->terms[demand.subject].op == BT_OP_CONSTANT)
        return;
    const Span possible = span_of(site, demand.subject);
    const bool is_within = possible.least >= demand.span.least && possible.most <= demand.span.most;
    if (!is_within && !are_apart(possible, demand.span))
        return;

    const char *bounds = bt_arena_adopt(
        &site->linter->scratch,
        isinf(possible.most)    ? bt_format("never below %.10g", possible.least)
        : isinf(possible.least) ? bt_format("never above %.10g", possible.most)
                                : bt_format("from %.10g to %.10g", possible.least, possible.most));
    // Do not warn about a comparison that always holds at the edge of the range, such as
    // distance(a) >= 0. It is a common way to test that there is a value.
    const bool always_holds = is_within != demand.is_inverse;
    const double edge = isinf(demand.span.least) ? demand.span.most : demand.span.least;
    if (!always_holds || (edge != possible.least && edge != possible.most))
        bt_lint_warn(site->linter, site->node, BT_WARN_SETTLED, "\"%s\" %s, since %s is %s",
                     text_of(site, site->term),
                     always_holds ? "holds whenever it has a value" : "never holds",
                     text_of(site, demand.subject), bounds);
}

/* Searches `within` for a clause that contradicts `clause` (in an `and`) or is its complement (in
 * an `or`). Returns 0 if there is none. */
static BtExpr opposite_of(const Site *site, BtExpr clause, BtExpr within)
{
    const BtTerm *term = &site->terms[within];
    const BtOp op = site->terms[site->term].op;
    if (term->op == op) {
        const BtExpr found = opposite_of(site, clause, term->left);
        return found ? found : opposite_of(site, clause, term->right);
    }
    const Demand a = demand_of(site, clause);
    const Demand b = demand_of(site, within);
    if (!a.subject || !b.subject || a.is_inverse != b.is_inverse ||
        strcmp(text_of(site, a.subject), text_of(site, b.subject)) != 0)
        return 0;
    if (a.is_inverse) // x != 1 or x != 2
        return op == BT_OP_OR && are_apart(a.span, b.span) ? within : 0;
    const bool cover_all = isinf(fmin(a.span.least, b.span.least)) &&
                           isinf(fmax(a.span.most, b.span.most)) && !are_apart(a.span, b.span);
    return (op == BT_OP_AND ? are_apart(a.span, b.span) : cover_all) ? within : 0;
}

static void check_clauses(const Site *site)
{
    const BtTerm *term = &site->terms[site->term];
    const BtExpr opposite = opposite_of(site, term->right, term->left);
    if (opposite)
        bt_lint_warn(site->linter, site->node, BT_WARN_SETTLED,
                     term->op == BT_OP_AND
                         ? "\"%s\" and \"%s\" never hold together; did you mean \"or\"?"
                         : "either \"%s\" or \"%s\" always holds; did you mean \"and\"?",
                     text_of(site, opposite), text_of(site, term->right));
}

/* Offers `suggestion` each string that the expression can produce. Returns false if some of those
 * strings cannot be known. */
static bool offer_texts(const BtLinter *linter, BtExpr expression, BtSuggestion *suggestion,
                        bool *is_among)
{
    const BtTerm *term = &linter->tree->terms.items[expression];
    if (term->op == BT_OP_IF)
        return offer_texts(linter, term->right, suggestion, is_among) &&
               offer_texts(linter, linter->tree->terms.items[term->right].next, suggestion,
                           is_among);

    const BtRange *range = declared_range(linter->tree, term);
    const char *const constant[] = {
        bt_registry_text_of(linter->tree->registry, term->constant.symbol), NULL};
    const char *const *texts = term->constant.kind == BT_TEXT ? constant
                               : range                        ? range->texts
                                                              : NULL;
    for (const char *const *text = texts; text && *text; text++) {
        *is_among |= strcmp(*text, suggestion->typed) == 0;
        bt_suggestion_offer(suggestion, *text);
    }
    return texts || (expression && !(term->kinds & BT_KINDS(BT_TEXT)));
}

/* Offers `suggestion` each string that `key` can hold: its initial value, and every string that a
 * node writes to it. */
static bool offer_written_texts(const BtLinter *linter, BtKey key, BtSuggestion *suggestion,
                                bool *is_among)
{
    const BtTree *tree = linter->tree;
    const BtValue first = tree->keys.items[key].first_value;
    bool has_any = first.kind == BT_TEXT;
    if (has_any) {
        *is_among |= first.symbol == bt_symbol(suggestion->typed);
        bt_suggestion_offer(suggestion, bt_registry_text_of(tree->registry, first.symbol));
    }
    for (const BtNode *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count;
         node++) {
        BT_EACH_PARAM (param, node->type->params) {
            if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_WRITES ||
                bt_argument(node, param) != key)
                continue;
            if (!offer_texts(linter, bt_copied_expression(node, param), suggestion, is_among))
                return false;
            has_any = true;
        }
    }
    return has_any;
}

static void check_text(const Site *site, BtExpr subject, BtExpr constant)
{
    BtLinter *linter = site->linter;
    const BtKey key = site->terms[subject].key;
    if (site->terms[constant].constant.kind != BT_TEXT ||
        site->terms[subject].op == BT_OP_CONSTANT || (key && bt_is_open_key(linter, key)))
        return;

    BtSuggestion suggestion = bt_suggestion_for(
        bt_registry_text_of(linter->tree->registry, site->terms[constant].constant.symbol));
    const bool is_own = key && key <= linter->tree->own_keys;
    bool is_among = false;
    if (!(is_own ? offer_written_texts(linter, key, &suggestion, &is_among)
                 : offer_texts(linter, subject, &suggestion, &is_among)) ||
        is_among)
        return;

    const BtRange *range = declared_range(linter->tree, &site->terms[subject]);
    BtText cure = {0};
    if (suggestion.best)
        bt_text_format(&cure, "; did you mean '%s'?", suggestion.best);
    for (const char *const *text = range && !suggestion.best ? range->texts : NULL; text && *text;
         text++)
        bt_text_format(&cure, "%s'%s'", text == range->texts ? "; it is one of " : ", ", *text);

    // If no similar text is known for a key, give only a note: a map that the linter has not seen
    // may set the key to any text.
    (key && !suggestion.best ? bt_lint_note : bt_lint_warn)(
        linter, site->node, BT_WARN_SETTLED, "%s is never '%s'%s", text_of(site, subject),
        suggestion.typed, bt_text_view(&cure));
    bt_text_release(&cure);
}

/* Whether the node's expressions use the key alone as a clause, as in `key and key != 1`. */
static bool is_asked_alone(const Site *site, BtKey key)
{
    const BtNodeSource *source = &site->linter->tree->sources[site->node->id];
    for (BtExpr term = source->first_term; term < source->end_term; term++) {
        if (site->terms[term].key == key && site->terms[term].is_clause)
            return true;
    }
    return false;
}

/* Whether `key` is written before `node` runs: by a service of the node or of an ancestor, or by an
 * earlier step of an enclosing sequence. */
static bool is_written_before(const BtTree *tree, const BtNode *node, BtKey key)
{
    for (const BtNode *above = node; above; node = above, above = bt_parent_of(tree, above)) {
        const bool takes_steps = above != node && above->type->rules->takes_steps;
        for (BtNodeId id = above->id + 1; id < (takes_steps ? node->id : above->first_final);
             id++) {
            BT_EACH_PARAM (param, bt_node_type(tree, id)->params) {
                if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_WRITES &&
                    bt_argument(bt_node_at(tree, id), param) == key)
                    return true;
            }
        }
    }
    return false;
}

static void check_inequality(const Site *site)
{
    const BtTerm *term = &site->terms[site->term];
    const BtKey key = site->terms[term->left].key;
    const BtKeyInfo *info = &site->linter->tree->keys.items[key];
    if (key && !info->host && !info->table && info->first_value.kind == BT_UNSET &&
        site->terms[term->right].op == BT_OP_CONSTANT && !bt_is_open_key(site->linter, key) &&
        !is_asked_alone(site, key) && !is_written_before(site->linter->tree, site->node, key))
        bt_lint_note(site->linter, site->node, BT_WARN_STARTS_UNSET,
                     "\"%s\" is false while %s is unset, as it is initially; write \"not (%s == "
                     "%s)\", or give it an initial value",
                     text_of(site, site->term), info->name, info->name, text_of(site, term->right));
}

static void check_term(const Site *site)
{
    const BtTerm *term = &site->terms[site->term];
    if (term->op == BT_OP_AND || term->op == BT_OP_OR)
        check_clauses(site);
    check_range(site);
    if (term->op == BT_OP_EQUAL || term->op == BT_OP_UNEQUAL) {
        check_text(site, term->left, term->right);
        check_text(site, term->right, term->left);
    }
    if (term->op == BT_OP_UNEQUAL)
        check_inequality(site);
}

void bt_lint_comparisons(BtLinter *linter)
{
    const BtTree *tree = linter->tree;
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        for (BtExpr term = tree->sources[id].first_term; term < tree->sources[id].end_term; term++)
            check_term(&(Site){linter, tree->terms.items, bt_node_at(tree, id), term});
    }
}
