#include "ai/core/tables.h"

#include "ai/core/registry.h"
#include "ai/expr/evaluate.h"

#include <stdlib.h>

/* The agent's entity id, or 0 if the host gives it none. */
static uint32_t own_id(const BtAgent *agent)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    const BtValue self = hooks->self ? hooks->self(agent->host) : bt_unset();
    return self.kind == BT_ENTITY ? self.entity.id : 0;
}

BtBelief bt_table_get(const BtAgent *agent, BtKey table, BtValue index)
{
    const BtKeyInfo *info = &agent->tree->keys.items[table];
    if (!bt_is_index(index))
        return (BtBelief){0};
    const BtBelief *entry = agent->tree->registry->hooks.tables->find(agent->host, info, index);
    if (!entry)
        return (BtBelief){.value = info->table->otherwise};
    BtBelief belief = *entry;
    if (belief.source == BT_SOURCE_PACK && belief.from != own_id(agent))
        belief.writer = 0; // the id refers to a node in another pack member's tree
    return belief;
}

const BtValue *bt_table_indexes(const BtAgent *agent, BtKey table, int *count)
{
    return agent->tree->registry->hooks.tables->indexes(agent->host,
                                                        &agent->tree->keys.items[table], count);
}

/* Whether `writer` lies in a branch that can take over from `owner`: it is not in `owner`, and it
 * is not another step of the same sequence. */
static bool is_in_rival_branch(const BtTree *tree, const BtNode *writer, const BtNode *owner)
{
    if (bt_contains(owner, writer->id))
        return false;
    const BtNode *branch = writer;
    while (!bt_contains(bt_parent_of(tree, branch), owner->id))
        branch = bt_parent_of(tree, branch);
    return branch->is_service || !bt_parent_of(tree, branch)->type->rules->needs_all;
}

/* The node whose `finally` is being run, or NULL. */
static const BtNode *finishing_node(const BtTick *tick)
{
    const BtNode *node = tick->node;
    while (node && !node->is_final)
        node = bt_parent_of(tick->agent.tree, node);
    return node ? bt_parent_of(tick->agent.tree, node) : NULL;
}

/* Whether the current node may remove this table entry. The only limit is on a `finally` that
 * clears a table shared with the pack: it may remove only entries that this agent wrote. It must
 * also keep those just written by the branch that interrupted it, since a parent ticks the new
 * branch before it halts the old one. */
static bool may_remove(const BtTick *tick, BtKey table, BtValue index)
{
    const BtAgent *agent = &tick->agent;
    const BtNode *owner = agent->tree->keys.items[table].is_shared ? finishing_node(tick) : NULL;
    if (!owner)
        return true;
    const BtBelief entry = bt_table_get(agent, table, index);
    const bool is_new = tick->frame->is_interrupted && entry.turn == agent->turn &&
                        entry.writer > 0 && entry.writer <= agent->tree->nodes.count;
    return entry.from == own_id(agent) &&
           !(is_new &&
             is_in_rival_branch(agent->tree, bt_node_at(agent->tree, entry.writer - 1), owner));
}

/* Writes a table entry, or removes it if `belief` is unset. Returns false if may_remove forbids the
 * removal. */
static bool store(const BtTick *tick, BtKey table, BtValue index, BtBelief belief)
{
    const BtAgent *agent = &tick->agent;
    const BtKeyInfo *info = &agent->tree->keys.items[table];
    if (belief.value.kind == BT_UNSET && !may_remove(tick, table, index))
        return false;
    if (info->is_shared) {
        belief.source = BT_SOURCE_PACK;
        belief.from = own_id(agent);
    }
    agent->tree->registry->hooks.tables->write(agent->host, info, index, belief);
    return true;
}

BtEntryWrite bt_write_entries(const BtTick *tick, BtKey key, BtBelief belief)
{
    const BtTree *tree = tick->agent.tree;
    const BtKey table = bt_stored_key(tree, key);
    if (table != key) {
        const BtValue index =
            bt_evaluate(tick, tree->terms.items[tree->keys.items[key].formula].left);
        if (!bt_is_index(index))
            return BT_ENTRY_HAS_NO_INDEX;
        return store(tick, table, index, belief) ? BT_ENTRY_WRITTEN : BT_ENTRY_KEPT;
    }

    int count = 0;
    bt_table_indexes(&tick->agent, table, &count);
    bt_charge(tick, count / 16);
    bool has_written = !finishing_node(tick);
    // Go backwards, because removing an entry moves those that follow it.
    for (int left = count; left > 0; left--)
        has_written |=
            store(tick, table, bt_table_indexes(&tick->agent, table, &count)[left - 1], belief);
    return has_written ? BT_ENTRY_WRITTEN : BT_ENTRY_KEPT;
}

/* Numbers come first, from the largest. Other entries keep the table's order. */
static int by_size(const void *raw_a, const void *raw_b)
{
    const BtEntry *a = raw_a;
    const BtEntry *b = raw_b;
    const bool is_a_number = a->belief.value.kind == BT_NUMBER;
    if (is_a_number != (b->belief.value.kind == BT_NUMBER))
        return is_a_number ? -1 : 1;
    if (is_a_number && a->belief.value.number != b->belief.value.number)
        return a->belief.value.number > b->belief.value.number ? -1 : 1;
    return a->position - b->position;
}

BtEntry *bt_table_entries(const BtAgent *agent, BtKey table, int *count)
{
    const BtValue *indexes = bt_table_indexes(agent, table, count);
    BtEntry *entries = bt_allocate(*count + 1, sizeof *entries);
    for (int i = 0; i < *count; i++)
        entries[i] = (BtEntry){indexes[i], bt_table_get(agent, table, indexes[i]), i};
    qsort(entries, (size_t)*count, sizeof *entries, by_size);
    return entries;
}
