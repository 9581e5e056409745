#include "ai/explain/describe.h"

#include "ai/base/numbers.h"
#include "ai/core/registry.h"

#include <math.h>

enum {
    USUAL_DIGITS = 4,
    LARGE_DIGITS = 10, // avoids exponent notation for large numbers
    ALL_DIGITS = 17,
};

void bt_describe_number(BtText *out, double number, int digits)
{
    bt_text_format(out, "%.*g", fabs(number) < 1000 ? digits : bt_max(digits, LARGE_DIGITS),
                   number);
}

static void describe_plain_value(BtText *out, const BtRegistry *registry, BtValue value)
{
    int stops = 0;
    switch (value.kind) {
    case BT_BOOLEAN:
        bt_text_add(out, value.truth ? "true" : "false");
        break;
    case BT_NUMBER:
        bt_describe_number(out, value.number, USUAL_DIGITS);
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

void bt_describe_entity(BtText *out, const BtAgent *agent, uint32_t id)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    const char *name = hooks->entity_name ? hooks->entity_name(agent->host, id) : NULL;
    if (name)
        bt_text_add(out, name);
    else
        bt_text_format(out, "entity %u", (unsigned)id);
}

void bt_describe_value(BtText *out, const BtAgent *agent, BtValue value)
{
    if (value.kind == BT_ENTITY) {
        bt_describe_entity(out, agent, value.entity.id);
        bt_text_add(out, " ");
    }
    describe_plain_value(out, agent->tree->registry, value);
}

void bt_describe_briefly(BtText *out, const BtAgent *agent, BtValue value)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    const char *phrase = value.kind == BT_ENTITY && hooks->entity_phrase
                             ? hooks->entity_phrase(agent->host, value.entity.id)
                             : NULL;
    if (value.kind != BT_ENTITY)
        describe_plain_value(out, agent->tree->registry, value);
    else if (phrase)
        bt_text_add(out, phrase);
    else
        bt_describe_entity(out, agent, value.entity.id);
}

char *bt_value_text(const BtAgent *agent, BtValue value)
{
    BtText text = {0};
    bt_describe_value(&text, agent, value);
    return bt_text_take(&text);
}

char *bt_index_text(const BtAgent *agent, BtValue index)
{
    BtText text = {0};
    if (index.kind == BT_ENTITY)
        bt_describe_entity(&text, agent, index.entity.id);
    else
        bt_describe_value(&text, agent, index);
    return bt_text_take(&text);
}

void bt_describe_key(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    bt_text_add(out, bt_key_name(agent->tree, fact->key));
    if (fact->index.kind == BT_UNSET)
        return;
    bt_text_add(out, "[");
    bt_text_add_owned(out, bt_index_text(agent, fact->index));
    bt_text_add(out, "]");
}

static const BtTerm *term_at(const BtTree *tree, BtExpr expression)
{
    return &tree->terms.items[expression];
}

/* Adds brackets if the operand has lower precedence than its position requires. */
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

/* Writes the expression `index` in square brackets, or nothing if `index` is 0. */
static void describe_written_index(BtText *out, const BtTree *tree, BtExpr index)
{
    if (!index)
        return;
    bt_text_add(out, "[");
    bt_describe_expression(out, tree, index);
    bt_text_add(out, "]");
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
        describe_written_index(out, tree, term->right);
    } else if (term->op == BT_OP_ENTRY) {
        bt_text_add(out, bt_key_name(tree, term->key));
        describe_written_index(out, tree, term->left);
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

char *bt_expression_text(const BtTree *tree, BtExpr expression)
{
    BtText text = {0};
    bt_describe_expression(&text, tree, expression);
    return bt_text_take(&text);
}

int bt_digits_to_tell_apart(double a, double b)
{
    int digits = USUAL_DIGITS;
    const double gap = fabs(a - b);
    for (double unit = fmax(fabs(a), fabs(b)) / 1000; gap > 0 && gap < unit && digits < ALL_DIGITS;
         digits++)
        unit /= 10;
    return digits;
}

/* Writes one side of a comparison with its value, as in "hp / max_hp (0.25)". */
static void describe_side(BtText *out, const BtAgent *agent, BtExpr side, BtValue value,
                          BtValue other)
{
    describe_operand(out, agent->tree, side, BT_BINDS_SUM);
    double number = 0;
    if (term_at(agent->tree, side)->op == BT_OP_CONSTANT ||
        bt_written_number(agent->tree->terms.items, side, &number))
        return;
    bt_text_add(out, " (");
    if (value.kind == BT_NUMBER && other.kind == BT_NUMBER)
        bt_describe_number(out, value.number, bt_digits_to_tell_apart(value.number, other.number));
    else
        bt_describe_value(out, agent, value);
    bt_text_add(out, ")");
}

void bt_describe_comparison(BtText *out, const BtAgent *agent, BtExpr comparison,
                            const BtValue sides[2], const char *verb)
{
    const BtTerm *term = term_at(agent->tree, comparison);
    describe_side(out, agent, term->left, sides[0], sides[1]);
    bt_text_format(out, "%s %s ", verb, bt_operators[term->op].spelling);
    describe_side(out, agent, term->right, sides[1], sides[0]);
}

/* The words for how a comparison's two operands really compared, or NULL if they cannot be
 * compared. */
static const char *relation_between(BtOp op, const BtValue sides[2], bool held)
{
    static const char *const words[][2] = {
        [BT_OP_LESS] = {"not less than", "less than"},
        [BT_OP_AT_MOST] = {"more than", "at most"},
        [BT_OP_GREATER] = {"not more than", "more than"},
        [BT_OP_AT_LEAST] = {"less than", "at least"},
        [BT_OP_EQUAL] = {"not", "equal to"},
        [BT_OP_UNEQUAL] = {"equal to", "not"},
    };
    return sides[0].kind != BT_UNSET && sides[0].kind == sides[1].kind ? words[op][held] : NULL;
}

void bt_describe_comparison_plainly(BtText *out, const BtAgent *agent, BtExpr comparison,
                                    const BtValue values[3])
{
    const BtTerm *term = term_at(agent->tree, comparison);
    const BtValue *sides = &values[1];
    const bool held = bt_value_holds(values[0]);
    const char *relation = relation_between(term->op, sides, held);
    if (!relation || term_at(agent->tree, term->left)->op == BT_OP_CONSTANT) {
        bt_describe_comparison(out, agent, comparison, sides, held ? "" : " was not");
        return;
    }
    describe_operand(out, agent->tree, term->left, BT_BINDS_SUM);
    bt_text_add(out, " was ");
    if (sides[0].kind == BT_NUMBER)
        bt_describe_number(out, sides[0].number,
                           bt_digits_to_tell_apart(sides[0].number, sides[1].number));
    else
        bt_describe_briefly(out, agent, sides[0]);
    if (bt_value_same(sides[0], sides[1]) && term->op >= BT_OP_EQUAL &&
        term_at(agent->tree, term->right)->op == BT_OP_CONSTANT)
        return;
    bt_text_format(out, " (%s ", relation);
    describe_side(out, agent, term->right, sides[1], sides[0]);
    bt_text_add(out, ")");
}
