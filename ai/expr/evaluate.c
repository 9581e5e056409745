#include "ai/expr/evaluate.h"

#include "ai/base/memory.h"
#include "ai/core/mind.h"
#include "ai/core/registry.h"
#include "ai/record/tape.h"

const BtTerm bt_condition_holds = {0};
const BtTerm bt_condition_fails = {0};

static void note(const BtTick *tick, const BtTerm *term, BtBelief belief)
{
    BtTrace *trace = tick->agent.trace;
    trace->terms[term - tick->agent.tree->terms.items] =
        (BtNote){belief, .moment = bt_trace_now(trace)};
}

void bt_note_term(const BtTick *tick, const BtTerm *term, BtValue value)
{
    if (term->op != BT_OP_KEY &&
        term->op != BT_OP_ENTRY) // keys and table entries are already traced, with their source
        note(tick, term, (BtBelief){.value = value});
}

static BtValue constant(BT_UNUSED const BtTick *tick, const BtTerm *term)
{
    return term->constant;
}

static BtBelief read_key(const BtTick *tick, const BtTerm *term)
{
    const BtBelief belief = bt_board_recall(&tick->agent, term->key);
    if (tick->agent.trace)
        note(tick, term, belief);
    return belief;
}

static BtValue key(const BtTick *tick, const BtTerm *term)
{
    return read_key(tick, term).value;
}

static BtValue host_key(const BtTick *tick, const BtTerm *term)
{
    if (tick->agent.trace)
        return key(tick, term);
    const BtBelief belief = term->read(tick->agent.host, term->host_id);
    return bt_has_expired(&belief, tick->agent.turn) ? bt_unset() : belief.value;
}

/* Reads a key from the agent's own blackboard. The key must not be shared with a pack, or stand for
 * an expression. */
static BtValue own_key(const BtTick *tick, const BtTerm *term)
{
    if (tick->agent.trace)
        return key(tick, term);
    const BtBelief *belief = bt_own_belief(&tick->agent, term->key);
    return bt_has_expired(belief, tick->agent.turn) ? bt_unset() : belief->value;
}

static BtBelief read_entry(const BtTick *tick, const BtTerm *term)
{
    const BtBelief belief =
        bt_table_get(&tick->agent, term->key, bt_term_value(tick, term->operands[0]));
    if (tick->agent.trace)
        note(tick, term, belief);
    return belief;
}

static BtValue age(const BtTick *tick, const BtTerm *term)
{
    const BtTerm *of = term->operands[0];
    const BtBelief belief = of->op == BT_OP_ENTRY ? read_entry(tick, of)
                            : of->read && !tick->agent.trace
                                ? of->read(tick->agent.host, of->host_id)
                                : read_key(tick, of);
    if (of->op == BT_OP_ENTRY && belief.source == BT_SOURCE_FIRST_VALUE) // the entry is absent
        return bt_unset();
    return belief.value.kind == BT_UNSET || bt_has_expired(&belief, tick->agent.turn)
               ? bt_unset()
               : bt_finite_number(tick->agent.turn - belief.turn);
}

static BtValue bound(const BtTick *tick, const BtTerm *term)
{
    return tick->frame->bound[term->slot];
}

static BtValue entry(const BtTick *tick, const BtTerm *term)
{
    return read_entry(tick, term).value;
}

static BtValue shown(const BtTick *tick, const BtTerm *term)
{
    const BtHooks *hooks = &tick->agent.tree->registry->hooks;
    const BtValue thing = bt_term_value(tick, term->operands[0]);
    const BtValue index = term->right ? bt_term_value(tick, term->operands[1]) : bt_unset();
    if (thing.kind != BT_ENTITY)
        return bt_unset();
    const BtValue value = term->right
                              ? hooks->tables->shown(tick->agent.host, thing, term->name, index)
                              : hooks->shown_key(tick->agent.host, thing, term->name);
    if (tick->frame->listener)
        *BT_PUSH(tick->frame->listener->calls) =
            (BtCall){BT_CALL_SHOWN, bt_symbol(term->name), {thing, index}, .result = value};
    return value;
}

static inline BtValue call(const BtTick *tick, const BtFunction *function, const BtValue *arguments,
                           int count)
{
    if (BT_USUALLY(function->call && !tick->frame->listener))
        return function->call(tick->agent.host, arguments, count);
    const BtValue result = function->call
                               ? function->call(tick->agent.host, arguments, count)
                               : function->dispatch(tick->agent.host, function, arguments, count);
    if (tick->frame->listener)
        bt_tape_function(tick->frame->listener, function, arguments, count, result);
    return result;
}

/* Evaluates argument number `index`. Returns whether the function accepts that value. */
static inline bool take_argument(const BtTick *tick, const BtTerm *term, const BtTerm *operand,
                                 BtValue *arguments, int index)
{
    arguments[index] = bt_term_value(tick, operand);
    return bt_argument_kinds(term->function, index) & BT_KINDS(arguments[index].kind);
}

static BtValue call_with_one(const BtTick *tick, const BtTerm *term)
{
    BtValue argument;
    if (!take_argument(tick, term, term->operands[0], &argument, 0))
        return bt_unset();
    return call(tick, term->function, &argument, 1);
}

static BtValue call_with_two(const BtTick *tick, const BtTerm *term)
{
    BtValue arguments[2];
    const bool is_first_fit = take_argument(tick, term, term->operands[0], arguments, 0);
    if (!take_argument(tick, term, term->operands[1], arguments, 1) || !is_first_fit)
        return bt_unset();
    return call(tick, term->function, arguments, 2);
}

static BtValue call_with_any(const BtTick *tick, const BtTerm *term)
{
    const BtTerm *terms = tick->agent.tree->terms.items;
    BtValue *arguments = BT_ON_STACK(BtValue, term->operand_count + 1);
    bool are_fit = true;
    int count = 0;
    BT_EACH_OPERAND (operand, terms, term)
        are_fit &= take_argument(tick, term, &terms[operand], arguments, count++);
    return are_fit ? call(tick, term->function, arguments, count) : bt_unset();
}

static bool holds(const BtTick *tick, const BtTerm *term)
{
    return bt_value_holds(bt_term_value(tick, term));
}

static BtValue choose(const BtTick *tick, const BtTerm *term)
{
    const BtTerm *then = term->operands[1];
    return bt_term_value(
        tick, holds(tick, term->operands[0]) ? then : &tick->agent.tree->terms.items[then->next]);
}

static BtValue first(const BtTick *tick, const BtTerm *term)
{
    const BtTerm *terms = tick->agent.tree->terms.items;
    BT_EACH_OPERAND (operand, terms, term) {
        const BtValue value = bt_term_value(tick, &terms[operand]);
        if (value.kind != BT_UNSET)
            return value;
    }
    return bt_unset();
}

static BtValue logic(const BtTick *tick, const BtTerm *term)
{
    if (!tick->agent.trace && !term->is_clause)
        return bt_boolean(bt_follow_jumps(tick, term->first_test));
    const bool left = holds(tick, term->operands[0]);
    if (term->op == BT_OP_NOT)
        return bt_boolean(!left);
    return bt_boolean(left == (term->op == BT_OP_OR) ? left : holds(tick, term->operands[1]));
}

BtEvaluator *bt_evaluator_for(const BtTree *tree, const BtTerm *term)
{
    static BtEvaluator *const by_op[BT_OP_END] = {
        [BT_OP_CONSTANT] = constant,
        [BT_OP_KEY] = key,
        [BT_OP_BOUND] = bound,
        [BT_OP_ENTRY] = entry,
        [BT_OP_SHOWN] = shown,
        [BT_OP_CALL] = call_with_any,
        [BT_OP_AGE] = age,
        [BT_OP_IF] = choose,
        [BT_OP_FIRST] = first,
        [BT_OP_COUNT] = bt_evaluate_count,
        [BT_OP_SUM] = bt_evaluate_total,
        [BT_OP_MEAN] = bt_evaluate_total,
        [BT_OP_NOT] = logic,
        [BT_OP_AND] = logic,
        [BT_OP_OR] = logic,
    };
    if (term->read)
        return host_key;
    if (term->op == BT_OP_KEY && term->key != BT_NO_KEY && term->key <= tree->own_keys &&
        !tree->keys.items[term->key].is_shared)
        return own_key;
    if (term->op == BT_OP_CALL && (term->operand_count == 1 || term->operand_count == 2))
        return term->operand_count == 1 ? call_with_one : call_with_two;
    return by_op[term->op] ? by_op[term->op] : bt_operator_evaluator(term->op);
}

BtValue bt_evaluate(const BtTick *tick, BtExpr expression)
{
    const BtTerm *term = &tick->agent.tree->terms.items[expression];
    const BtValue value = bt_term_value(tick, term);
    if (!term->has_loop || !bt_is_out_of_work(tick))
        return value;
    // The work limit cut a loop short, so the whole expression is unset, even if the loop is inside
    // a `not`.
    if (tick->agent.trace)
        tick->agent.trace->terms[expression] =
            (BtNote){.moment = bt_trace_now(tick->agent.trace), .ran_out = true};
    return bt_unset();
}
