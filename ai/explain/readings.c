#include "ai/explain/reasons.h"

#include "ai/core/registry.h"
#include "ai/core/score_table.h"
#include "ai/core/tables.h"
#include "ai/explain/describe.h"
#include "ai/expr/builtins.h"

#include <stdlib.h>

/* One evaluation of one expression. */
typedef struct {
    const BtAgent *agent;
    const BtNode *node;
    const BtTerm *terms;
    const BtNote *notes;
    BtMoment moment;
} Reading;

const BtNote *bt_term_note(const BtAgent *agent, BtExpr expression, const BtVisit *visit)
{
    const BtNote *note = &agent->trace->terms[expression];
    const bool is_noted = visit ? bt_is_in_visit(note->moment, visit) : note->moment.round != 0;
    return expression && is_noted ? note : NULL;
}

static Reading reading_of(const BtAgent *agent, const BtNode *node, BtExpr expression)
{
    return (Reading){agent, node, agent->tree->terms.items, agent->trace->terms,
                     agent->trace->terms[expression].moment};
}

static BtValue value_of(const Reading *reading, BtExpr term)
{
    return reading->notes[term].belief.value;
}

static bool held(const Reading *reading, BtExpr term)
{
    return bt_value_holds(value_of(reading, term));
}

/* The next operand that was evaluated, or 0 after the last. Pass 0 to get the first. */
static BtExpr next_evaluated(const Reading *reading, const BtTerm *term, BtExpr operand)
{
    if (!operand)
        return bt_is_loop(term) ? 0 : term->left;
    const BtExpr next = reading->terms[operand].next;
    switch (term->op) {
    case BT_OP_IF:
        return operand != term->left    ? 0
               : held(reading, operand) ? next
                                        : reading->terms[next].next;
    case BT_OP_FIRST:
        return value_of(reading, operand).kind == BT_UNSET ? next : 0;
    case BT_OP_AND:
    case BT_OP_OR:
        return held(reading, operand) == (term->op == BT_OP_AND) ? next : 0;
    default:
        return next;
    }
}

#define EACH_EVALUATED(operand, reading, term)                       \
    for (BtExpr operand = next_evaluated(reading, term, 0); operand; \
         operand = next_evaluated(reading, term, operand))

static BtFact *add_key(BtFact *to, const BtAgent *agent, const BtNode *node, BtKey key,
                       const BtNote *note)
{
    BtFact *fact = bt_noted_fact(to, BT_FACT_KEY, agent, node, note->moment);
    fact->key = key;
    fact->belief = note->belief;
    const BtNode *writer = bt_writer_of(agent, key, &note->belief);
    fact->other = writer ? writer->id : BT_NO_NODE;
    return fact;
}

/* Whether the term read a key or a table entry. */
static bool is_lookup(const Reading *reading, BtExpr term)
{
    const BtTerm *lookup = &reading->terms[term];
    return lookup->op == BT_OP_KEY ||
           (lookup->op == BT_OP_ENTRY && bt_is_index(value_of(reading, lookup->left)));
}

static BtFact *add_key_term(BtFact *to, const Reading *reading, BtExpr term)
{
    const BtTerm *lookup = &reading->terms[term];
    BtFact *fact = add_key(to, reading->agent, reading->node, lookup->key, &reading->notes[term]);
    if (lookup->op == BT_OP_ENTRY)
        fact->index = value_of(reading, lookup->left);
    return fact;
}

static void add_keys_within(BtFact *to, const Reading *reading, BtExpr term)
{
    if (is_lookup(reading, term))
        add_key_term(to, reading, term)->role = BT_FACT_DETAIL;
    EACH_EVALUATED (operand, reading, &reading->terms[term])
        add_keys_within(to, reading, operand);
}

/* The unset key that decided the value of `term`, or 0. */
static BtExpr unset_key_in(const Reading *reading, BtExpr term)
{
    const BtOp op = reading->terms[term].op;
    if (is_lookup(reading, term))
        return value_of(reading, term).kind == BT_UNSET ? term : 0;
    if (op == BT_OP_IF || op == BT_OP_FIRST || bt_is_logic(&reading->terms[term]))
        return 0;
    EACH_EVALUATED (operand, reading, &reading->terms[term]) {
        const BtExpr key =
            value_of(reading, operand).kind == BT_UNSET ? unset_key_in(reading, operand) : 0;
        if (key)
            return key;
    }
    return 0;
}

/* Adds a fact about the result of `test`. If one key alone decided the test, the fact is about that
 * key. */
static BtFact *add_test(BtFact *to, const Reading *reading, BtExpr test)
{
    const BtTerm *term = &reading->terms[test];
    const bool ran_out = reading->notes[test].ran_out;
    const BtExpr key = ran_out ? 0 : is_lookup(reading, test) ? test : unset_key_in(reading, test);
    BtFact *fact =
        key ? add_key_term(to, reading, key)
            : bt_noted_fact(to, BT_FACT_TEST, reading->agent, reading->node, reading->moment);
    fact->expression = test;
    fact->values[0] = value_of(reading, test);
    fact->wording->ran_out = ran_out;
    if (key || ran_out)
        return fact;

    if (bt_binding_of(term) == BT_BINDS_COMPARISON) {
        fact->values[1] = value_of(reading, term->left);
        fact->values[2] = value_of(reading, term->right);
    }
    add_keys_within(fact, reading, test);
    return fact;
}

static void add_deciding_tests(BtFact *to, const Reading *reading, BtExpr test, bool is_negated)
{
    const BtTerm *term = &reading->terms[test];
    const bool chooses = term->op == BT_OP_IF || term->op == BT_OP_FIRST;
    if (reading->notes[test].ran_out || !(chooses || bt_is_logic(term))) {
        add_test(to, reading, test)->wording->is_negated = is_negated;
        return;
    }

    // One true operand is enough to decide an `or`, and one false operand decides an `and`.
    const bool is_decided_by_one =
        term->op != BT_OP_NOT && !chooses && held(reading, test) == (term->op == BT_OP_OR);
    EACH_EVALUATED (operand, reading, term) {
        const bool is_literal = reading->terms[operand].op == BT_OP_CONSTANT ||
                                bt_written_number(reading->terms, operand, &(double){0});
        const bool is_plain_result = chooses && operand != term->left && is_literal;
        if (!is_plain_result && !(is_decided_by_one && next_evaluated(reading, term, operand)))
            add_deciding_tests(to, reading, operand, is_negated != (term->op == BT_OP_NOT));
    }
}

void bt_add_tests(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr condition)
{
    const Reading reading = reading_of(agent, node, condition);
    if (bt_term_note(agent, condition, NULL))
        add_deciding_tests(to, &reading, condition, false);
}

/* Whether the term, such as place(5, 1), gives the same value on every tick. */
static bool is_fixed(const BtTerm *terms, const BtTerm *term)
{
    const BtBuiltin *builtin = term->function ? bt_find_builtin(term->function->name) : NULL;
    bool is = term->op == BT_OP_CONSTANT || term->op == BT_OP_NEGATE ||
              (builtin && &builtin->function == term->function && term->op == BT_OP_CALL);
    BT_EACH_OPERAND (operand, terms, term)
        is = is && is_fixed(terms, &terms[operand]);
    return is;
}

void bt_add_value(BtFact *to, const BtAgent *agent, const BtNode *node, BtExpr expression)
{
    const Reading reading = reading_of(agent, node, expression);
    if (!bt_term_note(agent, expression, NULL) ||
        is_fixed(reading.terms, &reading.terms[expression]))
        return;
    if (value_of(&reading, expression).kind == BT_UNSET)
        add_deciding_tests(to, &reading, expression, false);
    else
        add_test(to, &reading, expression);
}

void bt_add_field(BtFact *to, const BtAgent *agent, const BtNode *node, const BtParam *param)
{
    const BtField field = bt_own_field(node, param);
    if (field.formula || param->kind == BT_PARAM_EXPRESSION) {
        bt_add_tests(to, agent, node, field.formula ? field.formula : bt_field_index(field));
        return;
    }
    if (param->kind != BT_PARAM_KEY || bt_field_index(field) == BT_NO_KEY)
        return;

    const BtKey key = bt_field_index(field);
    const BtNote *note = bt_field_note(agent->trace, node, param);
    const BtExpr formula = agent->tree->keys.items[key].formula;
    if (formula) // if the node writes a table's entry, only the index is evaluated
        bt_add_value(to, agent, node,
                     param->use == BT_KEY_READS ? formula : agent->tree->terms.items[formula].left);
    else if (note->moment.round != 0)
        add_key(to, agent, node, key, note);
}

void bt_add_targets(BtFact *to, const BtAgent *agent, const BtNode *node)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS &&
            bt_is_in_run(agent->trace, bt_field_note(agent->trace, node, param)->moment, node))
            bt_add_field(to, agent, node, param);
    }
}

void bt_add_workings(BtFact *to, const BtAgent *agent, const BtNode *node, const BtVisit *visit)
{
    BtFact found = {0};
    BT_EACH_PARAM (param, node->type->params) {
        const BtField field = bt_own_field(node, param);
        const BtExpr expression =
            param->kind == BT_PARAM_EXPRESSION ? bt_field_index(field) : field.formula;
        if (node->type->role != BT_CONDITION && bt_term_note(agent, expression, visit))
            bt_add_value(&found, agent, node, expression);

        const bool writes = param->kind == BT_PARAM_KEY && param->use != BT_KEY_READS;
        const BtNote *note = writes ? bt_field_note(agent->trace, node, param) : NULL;
        if (!note || !bt_is_in_visit(note->moment, visit))
            continue;
        BtFact *fact = bt_noted_fact(&found, BT_FACT_WRITE, agent, node, note->moment);
        const BtExpr entry = agent->tree->keys.items[bt_field_index(field)].formula;
        fact->key = bt_stored_key(agent->tree, bt_field_index(field));
        fact->index = agent->trace->terms[agent->tree->terms.items[entry].left].belief.value;
        fact->belief = note->belief;
    }
    bt_move_causes(to, BT_FACT_DETAIL, &found);
}

/* The trace's record of the node's latest write to `key`, or NULL. */
static const BtNote *write_note(const BtAgent *agent, const BtNode *node, BtKey key)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use != BT_KEY_READS &&
            bt_argument(node, param) == key)
            return bt_field_note(agent->trace, node, param);
    }
    return NULL;
}

bool bt_sets_key(const BtTree *tree, const BtNode *node, BtKey key)
{
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_WRITES &&
            bt_stored_key(tree, bt_argument(node, param)) == key)
            return true;
    }
    return false;
}

static int by_order(const void *a, const void *b)
{
    const int64_t lead = ((const BtKeyWrite *)a)->order - ((const BtKeyWrite *)b)->order;
    return (lead > 0) - (lead < 0);
}

BtKeyWrite *bt_writes_of(const BtAgent *agent, BtKey key, int *count)
{
    const BtTree *tree = agent->tree;
    BT_LIST(BtKeyWrite) writes = {0};
    for (BtNodeId id = 0; agent->trace && id < tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(tree, id);
        BT_EACH_PARAM (param, node->type->params) {
            if (param->kind != BT_PARAM_KEY || param->use == BT_KEY_READS ||
                bt_stored_key(tree, bt_argument(node, param)) != key)
                continue;
            const BtNote *note = bt_field_note(agent->trace, node, param);
            const BtExpr entry = tree->keys.items[bt_argument(node, param)].formula;
            if (note->moment.round != 0 && note->moment.turn == agent->turn)
                *BT_PUSH(writes) =
                    (BtKeyWrite){id,
                                 agent->trace->terms[tree->terms.items[entry].left].belief.value,
                                 note->belief.value,
                                 (int64_t)note->moment.round << 32 | note->moment.step,
                                 note->belief.expires,
                                 node->is_final};
        }
    }
    if (writes.count > 1)
        qsort(writes.items, (size_t)writes.count, sizeof *writes.items, by_order);
    *count = writes.count;
    return writes.items;
}

static bool is_own_doing(const BtAgent *agent, const BtBelief *belief)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    if (belief->source != BT_SOURCE_PACK)
        return belief->source == BT_SOURCE_TREE;
    return belief->from != 0 && hooks->self && hooks->self(agent->host).entity.id == belief->from;
}

const BtNode *bt_writer_of(const BtAgent *agent, BtKey key, const BtBelief *belief)
{
    if (belief->writer > 0 && belief->writer <= agent->tree->nodes.count)
        return bt_node_at(agent->tree, belief->writer - 1);
    if (!agent->trace || !is_own_doing(agent, belief))
        return NULL;

    // Shared keys and host keys do not record their writer, so search the nodes' writes.
    const BtNode *writer = NULL;
    for (BtNodeId id = 0; id < agent->tree->nodes.count; id++) {
        const BtNote *note = write_note(agent, bt_node_at(agent->tree, id), key);
        if (!note || note->moment.round == 0 || note->moment.turn != belief->turn ||
            (note->belief.value.kind == BT_UNSET) != (belief->value.kind == BT_UNSET) ||
            !(belief->value.kind == BT_UNSET || bt_value_same(note->belief.value, belief->value)))
            continue;
        if (writer)
            return NULL; // ambiguous: two nodes wrote the same value
        writer = bt_node_at(agent->tree, id);
    }
    return writer;
}

static void say_choice(BtText *out, const BtAgent *agent, const BtFact *fact)
{
    const BtNode *chooser = bt_node_at(agent->tree, fact->node);
    if (!fact->wording->is_subject && fact->belief.value.kind != BT_UNSET)
        bt_text_format(out, "for %s, ", bt_key_name(agent->tree, fact->key));
    if (fact->turn != fact->belief.turn) // the node has cleared the key again since
        bt_text_format(out, "when it tried again %s, ", bt_when_text(agent, fact->turn).text);
    chooser->type->rules->summarize(out, agent, chooser, BT_STYLE_FULL);
}

BtFact *bt_add_choice_of(BtFact *to, const BtAgent *agent, BtKey key, const BtBelief *belief)
{
    const BtNode *chooser = agent->trace ? bt_writer_of(agent, key, belief) : NULL;
    if (!chooser || bt_score_table_rows(agent->trace, chooser) == 0 ||
        !chooser->type->rules->summarize)
        return NULL;
    // The score table must be from the turn of the write. It may be later if the node cleared the
    // key again, because the key then keeps the turn on which it was first cleared.
    const int32_t turn = agent->trace->score_tables[chooser->id].turn;
    const bool is_cleared_again =
        belief->value.kind == BT_UNSET && turn > belief->turn && turn <= to->turn;
    if (turn != belief->turn && !is_cleared_again)
        return NULL;
    // The first cell of the writer's score table is the value that it wrote.
    const BtValue chosen = *bt_score_table_row(agent->trace, chooser, 0);
    if (chosen.kind != belief->value.kind ||
        (chosen.kind != BT_UNSET && !bt_value_same(chosen, belief->value)))
        return NULL;

    BtFact *fact = bt_new_fact(to, BT_FACT_WRITE, chooser, turn);
    fact->role = BT_FACT_FOLLOWS;
    fact->key = key;
    fact->belief = *belief;
    fact->wording->say = say_choice;
    return fact;
}
