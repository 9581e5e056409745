#include "ai/core/mind.h"

#include "ai/core/value.h"

#include <assert.h>
#include <string.h>

static int count_words(const BtStateField *fields)
{
    int count = 0;
    while (fields && fields[count].name)
        count++;
    return count;
}

static void list_own_words(BtTree *tree, BtNode *node)
{
    BT_LIST(BtStateField) words = {0};
    for (int word = 0; word < count_words(node->type->state); word++)
        *BT_PUSH(words) = node->type->state[word];
    for (int i = 0; i < node->formula_count; i++) {
        const BtParam *param = node->formulas[i].param;
        if (param->asked != BT_ASKED_AT_START && param->asked != BT_ASKED_ON_DEMAND)
            continue;
        node->formulas[i].word = words.count;
        *BT_PUSH(words) =
            (BtStateField){bt_arena_adopt(&tree->arena, bt_format("asked.%s", param->name)),
                           .lasting = param->asked == BT_ASKED_ON_DEMAND};
    }
    if (bt_has_services(node))
        *BT_PUSH(words) = (BtStateField){"services.due", .lasting = true};
    node->state = bt_arena_adopt(&tree->arena, words.items);
    node->own_words = words.count;
}

void bt_mind_lay_out(BtTree *tree)
{
    int state_words = 0;
    for (int i = 0; i < tree->nodes.count; i++) {
        BtNode *node = &tree->nodes.items[i];
        node->state_at = state_words;
        list_own_words(tree, node);
        node->child_words = bt_is_leaf(node) ? 0 : count_words(node->type->rules->child_state);
        node->state_words = node->own_words + node->child_words * bt_child_count(tree, node);
        state_words += node->state_words;
    }
    tree->mark_words = (tree->nodes.count / 64 + 1) * BT_MARK_COUNT;
    tree->board_offset = sizeof(BtMind) + (size_t)tree->mark_words * sizeof(uint64_t);
    tree->state_offset = tree->board_offset + (size_t)tree->own_keys * sizeof(BtBelief);
    tree->mind_size = tree->state_offset + (size_t)(state_words + 1) / 2 * sizeof(uint64_t);
}

size_t bt_mind_size(const BtTree *tree)
{
    return tree->mind_size;
}

void bt_mind_reset(const BtAgent *agent, uint64_t seed)
{
    assert((uintptr_t)agent->mind % _Alignof(double) == 0);
    const BtTree *tree = agent->tree;
    memset(agent->mind, 0, tree->mind_size);
    agent->mind->random.state = bt_mix(seed);
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        *bt_own_belief(agent, key) = (BtBelief){
            .value = tree->keys.items[key].first_value,
            .turn = agent->turn,
            .source = BT_SOURCE_FIRST_VALUE,
        };
    }
    for (BtNodeId id = 0; tree->has_off_nodes && id < tree->nodes.count; id++)
        bt_put_mark(agent->mind, BT_MARK_DETACHED, id, bt_node_at(tree, id)->is_off);
}

BtMind *bt_mind_create(const BtTree *tree, uint64_t seed)
{
    const BtAgent agent = {.tree = tree, .mind = bt_allocate(1, tree->mind_size)};
    bt_mind_reset(&agent, seed);
    return agent.mind;
}

void bt_mind_activate(const BtAgent *agent, const BtNode *node)
{
    for (; node; node = bt_parent_of(agent->tree, node)) {
        if (!node->is_inlined)
            bt_set_mark(agent->mind, BT_MARK_ACTIVE, node->id);
    }
}

bool bt_is_running(const BtAgent *agent, BtNodeId node)
{
    const BtNode *subject = bt_node_at(agent->tree, node);
    if (!subject->is_inlined)
        return bt_has_started(agent->mind, node);
    return bt_next_marked(agent->mind, BT_MARK_ACTIVE, node, subject->end) < subject->end;
}

bool bt_is_detached(const BtAgent *agent, BtNodeId node)
{
    return bt_has_mark(agent->mind, BT_MARK_DETACHED, node);
}

uint64_t bt_mind_hash(const BtAgent *agent)
{
    const BtTree *tree = agent->tree;
    uint64_t hash = bt_hash(0, agent->mind->random.state);
    for (int i = 0; i < tree->mark_words; i++)
        hash = bt_hash(hash, agent->mind->marks[i]);
    uint64_t board = 0; // summed, so that the order of the keys does not matter
    for (BtKey key = 1; key <= tree->own_keys; key++)
        board += bt_hash_belief(tree->keys.items[key].symbol, bt_own_belief(agent, key));
    hash = bt_hash(hash, board);
    for (int i = 0; i < tree->nodes.count; i++) {
        const BtNode *node = bt_node_at(tree, i);
        for (int word = 0; word < node->state_words; word++)
            hash = bt_hash(hash, (uint32_t)bt_state_of(agent, node)[word]);
    }
    return hash;
}
