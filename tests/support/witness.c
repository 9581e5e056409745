#include "tests/support/witness.h"

#include "ai/core/flow.h"
#include "ai/expr/evaluate.h"
#include "tests/support/testing.h"

enum {
    MOST_PARTS = 2000,
    MOST_ENTRIES = 100000,
};

static struct {
    ActorId subject;
    BtStatus (*ticks[MOST_PARTS])(BtTick *tick, const void *args);
    BtEvaluator *evaluators[MOST_PARTS];
    Entry entries[MOST_ENTRIES];
    int count;
} books;

static void enter(const BtTick *tick, Entry entry)
{
    if (((const Self *)tick->agent.host)->actor->id != books.subject)
        return;
    assert_in_range(books.count, 0, MOST_ENTRIES - 1);
    entry.turn = tick->agent.turn;
    books.entries[books.count++] = entry;
}

static void enter_key(const BtTick *tick, BtNodeId node, BtKey key)
{
    enter(tick, (Entry){SEEN_KEY, .node = node, .index = key,
                        .value = bt_board_get(&tick->agent, key).value});
}

static BtStatus watch_tick(BtTick *tick, const void *args)
{
    const BtNode *node = tick->node;
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS)
            enter_key(tick, node->id, bt_argument(node, param));
    }
    const BtStatus status = books.ticks[node->id](tick, args);
    enter(tick, (Entry){SEEN_CALL, .node = node->id, .status = status});
    if (tick->spender == node->id)
        enter(tick, (Entry){SEEN_ACTION, .node = node->id});
    return status;
}

static BtNodeId owner_of(const BtTree *tree, BtExpr term)
{
    BtNodeId node = 0;
    while (term < tree->sources[node].first_term || term >= tree->sources[node].end_term)
        node++;
    return node;
}

static BtValue watch_term(const BtTick *tick, const BtTerm *term)
{
    const BtExpr index = (BtExpr)(term - tick->agent.tree->terms.items);
    if (term->op == BT_OP_KEY || term->op == BT_OP_AGE)
        enter_key(tick, owner_of(tick->agent.tree, index),
                  term->op == BT_OP_KEY ? term->key : term->operands[0]->key);
    const BtValue value = books.evaluators[index](tick, term);
    enter(tick, (Entry){SEEN_TERM, .index = index, .value = value});
    return value;
}

void witness_start(Game *twin, ActorId subject)
{
    const World *world = game_world(twin);
    BtTree *tree = (BtTree *)species_of(world, world_actor(world, subject))->tree;
    assert_in_range(tree->nodes.count + tree->terms.count, 0, MOST_PARTS - 1);
    books.subject = subject;
    books.count = 0;

    for (BtNodeId id = 0; id < tree->nodes.count; id++)
        tree->nodes.items[id].can_detach = true; // so that none is inlined, and each is called
    bt_flow_compile(tree);
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        books.ticks[id] = tree->nodes.items[id].tick;
        tree->nodes.items[id].tick = watch_tick;
    }
    for (BtExpr term = 1; term < tree->terms.count; term++) {
        books.evaluators[term] = tree->terms.items[term].evaluate;
        tree->terms.items[term].evaluate = watch_term;
    }
}

static bool are_equal(BtValue a, BtValue b)
{
    return a.kind == b.kind && (a.kind == BT_UNSET || bt_value_same(a, b)) &&
           (!bt_value_has_place(a) || same_cell(a.place, b.place));
}

bool witness_saw(Entry entry)
{
    for (const Entry *seen = books.entries + books.count - 1;
         seen >= books.entries && seen->turn >= entry.turn; seen--) {
        if (seen->what == entry.what && seen->turn == entry.turn && seen->node == entry.node &&
            seen->index == entry.index && seen->status == entry.status &&
            are_equal(seen->value, entry.value))
            return true;
    }
    return false;
}
