#include "ai/explain/describe.h"

#include "ai/base/file.h"
#include "ai/core/registry.h"
#include "ai/core/sheet.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include "ai/expr/evaluate.h"

static void describe_plain_value(BtText *out, const BtRegistry *registry, BtValue value)
{
    int stops = 0;
    switch (value.kind) {
    case BT_BOOLEAN:
        bt_text_add(out, value.truth ? "true" : "false");
        break;
    case BT_NUMBER:
        bt_text_format(out, value.number > -1000 && value.number < 1000 ? "%.4g" : "%.10g",
                       value.number);
        break;
    case BT_TEXT:
        bt_text_format(out, "'%s'", bt_registry_text_of(registry, value.symbol));
        break;
    case BT_PLACE:
    case BT_ENTITY:
        bt_text_format(out, "(%d,%d)", value.place.x, value.place.y);
        break;
    case BT_ROUTE:
        bt_registry_route_of(registry, value.symbol, &stops);
        bt_text_format(out, "%d stop%s", stops, stops == 1 ? "" : "s");
        break;
    default:
        bt_text_add(out, "unset");
    }
}

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value)
{
    const BtRegistry *registry = agent->tree->registry;
    if (value.kind == BT_ENTITY && registry->hooks.entity_name)
        bt_text_format(out, "%s ", registry->hooks.entity_name(agent->host, value.entity.id));
    else if (value.kind == BT_ENTITY)
        bt_text_format(out, "entity %u ", (unsigned)value.entity.id);
    describe_plain_value(out, registry, value);
}

char *bt_value_text(const BtAgent *agent, BtValue value)
{
    BtText text = {0};
    bt_describe_value(&text, agent, value);
    return bt_text_take(&text);
}

/* "heard on turn 39". */
static void describe_origin(BtText *out, const BtAgent *agent, const BtBelief *belief)
{
    const BtSourceName *source = bt_registry_source(agent->tree->registry, belief->source);
    if (belief->writer > 0 && belief->writer <= agent->tree->nodes.count) {
        const BtPosition where = bt_node_position(agent->tree, belief->writer - 1);
        bt_text_format(out, "written by %s:%d", bt_path_name(where.path), where.line);
    } else {
        bt_text_add(out, source ? source->phrase : "known");
    }
    bt_text_format(out, " on turn %d", belief->turn);
}

void bt_describe_belief(BtText *out, const BtAgent *agent, BtKey key, const BtBelief *belief,
                        BtStyle style)
{
    const BtKeyInfo *info = &agent->tree->keys.items[key];
    const bool is_full = style == BT_STYLE_FULL;
    if (is_full && belief->value.kind == BT_UNSET && info->host && info->host->when_unset) {
        bt_text_add(out, info->host->when_unset);
        return;
    }
    if (info->formula && agent->trace && belief->value.kind == BT_UNSET) {
        bt_describe_condition(out, agent, info->formula, style);
        return;
    }
    bt_text_format(out, "%s %s ", info->name, is_full ? "was" : "is");
    bt_describe_value(out, agent, belief->value);
    if (is_full && !info->formula && belief->value.kind != BT_UNSET &&
        belief->source != BT_SOURCE_FIRST_VALUE) {
        bt_text_add(out, ", ");
        describe_origin(out, agent, belief);
        if (belief->value.kind == BT_ENTITY && belief->value.entity.seen != belief->turn)
            bt_text_format(out, " and perceived there on turn %d", belief->value.entity.seen);
    }
}

static const BtTerm *term_at(const BtTree *tree, BtExpr expression)
{
    return &tree->terms.items[expression];
}

/* In brackets, if it binds looser than its place needs. */
static void describe_operand(BtText *out, const BtTree *tree, BtExpr operand, BtBinding needs)
{
    const bool needs_brackets = bt_binding_of(term_at(tree, operand)) < needs;
    bt_text_add(out, needs_brackets ? "(" : "");
    bt_describe_expression(out, tree, operand);
    bt_text_add(out, needs_brackets ? ")" : "");
}

static void describe_call(BtText *out, const BtTree *tree, const BtTerm *call)
{
    bt_text_format(out, "%s(%s", call->function->name, call->group ? call->group->name : "");
    BT_EACH_OPERAND (operand, tree->terms.items, call) {
        bt_text_add(out, operand == call->left && !bt_is_loop(call) ? "" : ", ");
        bt_describe_expression(out, tree, operand);
    }
    bt_text_add(out, ")");
}

void bt_describe_expression(BtText *out, const BtTree *tree, BtExpr expression)
{
    const BtTerm *term = term_at(tree, expression);
    const BtOperator *form = &bt_operators[term->op];
    if (term->op == BT_OP_CONSTANT && term->constant.kind == BT_NUMBER) {
        bt_text_format(out, "%.10g", term->constant.number);
    } else if (term->op == BT_OP_CONSTANT) {
        describe_plain_value(out, tree->registry, term->constant);
    } else if (term->op == BT_OP_KEY) {
        bt_text_add(out, bt_key_name(tree, term->key));
    } else if (term->op == BT_OP_BOUND) {
        bt_text_add(out, term->name);
    } else if (term->op == BT_OP_SHOWN) {
        describe_operand(out, tree, term->left, BT_BINDS_ATOM);
        bt_text_format(out, ".%s", term->name);
    } else if (term->function) {
        describe_call(out, tree, term);
    } else if (!term->right) {
        bt_text_format(out, "%s%s", form->spelling, term->op == BT_OP_NOT ? " " : "");
        describe_operand(out, tree, term->left, form->binds);
    } else {
        describe_operand(out, tree, term->left, form->binds);
        bt_text_format(out, " %s ", form->spelling);
        describe_operand(out, tree, term->right, form->binds + 1);
    }
}

static const BtBelief *noted(const BtAgent *agent, BtExpr expression)
{
    return &agent->trace->terms[expression].belief;
}

static BtExpr taken_branch(const BtAgent *agent, const BtTerm *choice)
{
    return bt_value_holds(noted(agent, choice->left)->value)
               ? choice->right
               : term_at(agent->tree, choice->right)->next;
}

/* The key whose being unset decided the value of `expression`, or 0. */
static BtExpr unset_key_in(const BtAgent *agent, BtExpr expression)
{
    const BtTerm *term = term_at(agent->tree, expression);
    if (term->op == BT_OP_KEY)
        return noted(agent, expression)->value.kind == BT_UNSET ? expression : 0;
    if (term->op == BT_OP_IF || term->op == BT_OP_FIRST || bt_is_loop(term))
        return 0;
    BT_EACH_OPERAND (operand, agent->tree->terms.items, term) {
        const BtExpr key =
            noted(agent, operand)->value.kind == BT_UNSET ? unset_key_in(agent, operand) : 0;
        if (key)
            return key;
    }
    return 0;
}

/* "hp / max_hp (0.25)". */
static void describe_with_value(BtText *out, const BtAgent *agent, BtExpr side, BtValue value)
{
    describe_operand(out, agent->tree, side, BT_BINDS_SUM);
    double number = 0;
    if (term_at(agent->tree, side)->op == BT_OP_CONSTANT ||
        bt_written_number(agent->tree->terms.items, side, &number))
        return;
    bt_text_add(out, " (");
    bt_describe_value(out, agent, value);
    bt_text_add(out, ")");
}

void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb)
{
    const BtTerm *term = term_at(agent->tree, comparison);
    describe_with_value(out, agent, term->left, sides[0]);
    bt_text_format(out, "%s %s ", verb, bt_operators[term->op].spelling);
    describe_with_value(out, agent, term->right, sides[1]);
}

static void describe_logic(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style)
{
    const BtTerm *term = term_at(agent->tree, condition);
    const bool decisive = term->op == BT_OP_OR; // the result with which one side decides alone
    if (bt_value_holds(noted(agent, condition)->value) != decisive) {
        bt_describe_condition(out, agent, term->left, style);
        bt_text_add(out, style == BT_STYLE_FULL ? " and " : ", ");
        bt_describe_condition(out, agent, term->right, style);
        return;
    }
    const bool left_decided = bt_value_holds(noted(agent, term->left)->value) == decisive;
    bt_describe_condition(out, agent, left_decided ? term->left : term->right, style);
}

/* For an `if` or a `first`: each operand that was evaluated. */
static void describe_choice(BtText *out, const BtAgent *agent, const BtTerm *choice, BtStyle style)
{
    for (BtExpr operand = choice->left; operand;) {
        const bool is_first = operand == choice->left;
        if (!is_first && term_at(agent->tree, operand)->op == BT_OP_CONSTANT)
            return;
        bt_text_add(out, is_first ? "" : style == BT_STYLE_FULL ? " and " : ", ");
        bt_describe_condition(out, agent, operand, style);
        if (choice->op == BT_OP_IF)
            operand = is_first ? taken_branch(agent, choice) : 0;
        else
            operand = noted(agent, operand)->value.kind == BT_UNSET
                          ? term_at(agent->tree, operand)->next
                          : 0;
    }
}

void bt_describe_condition(BtText *out, const BtAgent *agent, BtExpr condition, BtStyle style)
{
    const BtTerm *term = term_at(agent->tree, condition);
    if (agent->trace->terms[condition].ran_out) {
        bt_text_add(out, BT_OUT_OF_WORK);
        return;
    }
    if (term->op == BT_OP_IF || term->op == BT_OP_FIRST) {
        describe_choice(out, agent, term, style);
        return;
    }
    if (term->op == BT_OP_AND || term->op == BT_OP_OR) {
        describe_logic(out, agent, condition, style);
        return;
    }
    if (term->op == BT_OP_NOT) {
        // In brief, a comparison is shown without its result, so the "not" must stay.
        if (style == BT_STYLE_BRIEF &&
            bt_binding_of(term_at(agent->tree, term->left)) == BT_BINDS_COMPARISON)
            bt_text_add(out, "not ");
        bt_describe_condition(out, agent, term->left, style);
        return;
    }
    BtExpr key = term->op == BT_OP_KEY ? condition : unset_key_in(agent, condition);
    if (key) {
        bt_describe_belief(out, agent, term_at(agent->tree, key)->key, noted(agent, key), style);
    } else if (bt_binding_of(term) == BT_BINDS_COMPARISON) {
        const BtValue sides[] = {noted(agent, term->left)->value, noted(agent, term->right)->value};
        const bool is_denied =
            style == BT_STYLE_FULL && !bt_value_holds(noted(agent, condition)->value);
        bt_describe_comparison(out, agent, condition, sides, is_denied ? " was not" : "");
    } else {
        if (term->op == BT_OP_CONSTANT)
            bt_text_add(out, "its condition");
        else
            bt_describe_expression(out, agent->tree, condition);
        bt_text_add(out, style == BT_STYLE_FULL ? " was " : " is ");
        bt_describe_value(out, agent, noted(agent, condition)->value);
    }
}

static bool writes(const BtNode *node, BtKey key)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_WRITES &&
            bt_argument(node, param) == key)
            return true;
    }
    return false;
}

const BtNode *bt_chooser_of(const BtAgent *agent, BtKey key, const BtBelief *belief)
{
    if (!agent->trace || belief->value.kind == BT_UNSET)
        return NULL;
    bt_trace_digest(agent->trace);
    for (BtNodeId id = 0; id < agent->tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(agent->tree, id);
        // A pack's belief names no writer, so it goes by the value too.
        const bool may_be_writer = belief->writer == id + 1 || belief->source == BT_SOURCE_PACK;
        if (may_be_writer && bt_sheet_rows(agent->trace, node) > 0 && writes(node, key) &&
            bt_value_same(*bt_sheet_row(agent->trace, node, 0), belief->value))
            return node;
    }
    return NULL;
}

BtExpr bt_chosen_key_in(const BtAgent *agent, BtExpr expression)
{
    const BtTerm *term = term_at(agent->tree, expression);
    if (term->op == BT_OP_KEY)
        return bt_chooser_of(agent, term->key, noted(agent, expression)) ? expression : 0;
    if (term->op == BT_OP_IF)
        return bt_chosen_key_in(agent, taken_branch(agent, term));
    if (bt_is_loop(term))
        return 0;
    BT_EACH_OPERAND (operand, agent->tree->terms.items, term) {
        const BtExpr key = bt_chosen_key_in(agent, operand);
        if (key || (term->op == BT_OP_FIRST && noted(agent, operand)->value.kind != BT_UNSET))
            return key;
    }
    return 0;
}

char *bt_explain_key(const BtAgent *agent, BtKey key)
{
    BtText out = {0};
    const BtBelief belief = bt_board_get(agent, key);
    bt_describe_belief(&out, agent, key, &belief, BT_STYLE_BRIEF);
    if (belief.value.kind == BT_UNSET)
        return bt_text_take(&out);
    // A host's key that names no source has no first value either.
    if (belief.source != BT_SOURCE_FIRST_VALUE || !agent->tree->keys.items[key].host) {
        bt_text_add(&out, ": ");
        describe_origin(&out, agent, &belief);
    }
    if (belief.value.kind == BT_ENTITY && belief.value.entity.seen != belief.turn)
        bt_text_format(&out, ", and last placed on turn %d", belief.value.entity.seen);
    if (belief.expires != 0)
        bt_text_format(&out, "; it lasts through turn %d", belief.expires - 1);
    const BtNode *chooser = bt_chooser_of(agent, key, &belief);
    if (chooser) {
        bt_text_add(&out, "; ");
        chooser->type->rules->summarize(&out, agent, chooser, BT_STYLE_FULL);
    }
    return bt_text_take(&out);
}
