/* The blackboard. Keys that a tree's files declare are stored in the agent's BtMind. The host
 * supplies the values of the other keys. */
#include "ai/core/mind.h"
#include "ai/core/registry.h"
#include "ai/core/tables.h"
#include "ai/core/trace.h"
#include "ai/core/value.h"
#include "ai/expr/evaluate.h"

/* Returns the value of a key that the agent shares with its pack, or NULL if it is not shared. */
static BtBelief *shared_belief(const BtAgent *agent, const BtKeyInfo *info, bool for_writing)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    if (!info->is_shared || !hooks->shared_key || info->table)
        return NULL;
    return hooks->shared_key(agent->host, info->symbol, for_writing);
}

static bool is_fresher_sighting(BtValue own, BtValue shared)
{
    return own.kind == BT_ENTITY && bt_value_same(own, shared) &&
           own.entity.seen > shared.entity.seen;
}

static BtBelief computed_belief(const BtTick *tick, BtExpr formula)
{
    return (BtBelief){
        .value = bt_evaluate(tick, formula), .turn = tick->agent.turn, .source = BT_SOURCE_TREE};
}

static BtBelief compute_outside_tick(const BtAgent *agent, BtExpr formula)
{
    return computed_belief(&(BtTick){{agent->tree, agent->mind, agent->host, .turn = agent->turn},
                                     .frame = &(BtFrame){0}},
                           formula);
}

static BtBelief stored_belief(const BtAgent *agent, BtKey key)
{
    const BtKeyInfo *info = &agent->tree->keys.items[key];
    if (info->host)
        return info->host->read(agent->host, info->host->id);
    if (info->formula)
        return compute_outside_tick(agent, info->formula);
    const BtBelief *own = bt_own_belief(agent, key);
    const BtBelief *shared = shared_belief(agent, info, false);
    if (!shared)
        return *own;
    BtBelief belief = *shared;
    if (is_fresher_sighting(own->value, shared->value))
        belief.value = own->value;
    return belief;
}

BtBelief bt_board_get(const BtAgent *agent, BtKey key)
{
    if (key == BT_NO_KEY)
        return (BtBelief){0};
    const BtBelief belief = stored_belief(agent, key);
    return bt_has_expired(&belief, agent->turn) ? (BtBelief){0} : belief;
}

BtBelief bt_board_recall(const BtAgent *agent, BtKey key)
{
    if (key == BT_NO_KEY)
        return (BtBelief){0};
    BtBelief belief = stored_belief(agent, key);
    if (belief.expires == 0)
        return belief;
    if (belief.value.kind == BT_UNSET)
        belief.expires = 0; // a cleared key has no expiry
    else if (bt_has_expired(&belief, agent->turn))
        belief.value = bt_unset();
    return belief;
}

static void store(const BtAgent *agent, BtKey key, BtBelief belief)
{
    BtBelief *shared = shared_belief(agent, &agent->tree->keys.items[key], true);
    if (!shared) {
        *bt_own_belief(agent, key) = belief;
        return;
    }
    if (belief.source == BT_SOURCE_TREE) {
        const BtHooks *hooks = &agent->tree->registry->hooks;
        const BtValue self = hooks->self ? hooks->self(agent->host) : bt_unset();
        belief.source = BT_SOURCE_PACK;
        belief.writer = 0; // a node id means nothing to pack members with other trees
        belief.from = self.kind == BT_ENTITY ? self.entity.id : 0;
    }
    *shared = belief;
}

bool bt_board_set(const BtAgent *agent, BtKey key, BtValue value)
{
    if (key == BT_NO_KEY || key > agent->tree->own_keys || agent->tree->keys.items[key].table)
        return false;
    store(agent, key, (BtBelief){.value = value, .turn = agent->turn, .source = BT_SOURCE_OUTSIDE});
    return true;
}

BtValue bt_read(const BtTick *tick, BtKey key)
{
    const BtExpr formula = tick->agent.tree->keys.items[key].formula;
    const BtBelief belief =
        formula ? computed_belief(tick, formula) : bt_board_recall(&tick->agent, key);
    if (tick->agent.trace)
        bt_note_key(tick, key, &belief, true);
    return belief.value;
}

static bool is_lost(const BtAgent *agent, BtKey key)
{
    const BtBelief belief = bt_board_recall(agent, key);
    return belief.value.kind == BT_UNSET && belief.turn > 0 &&
           belief.source != BT_SOURCE_FIRST_VALUE;
}

void bt_write(const BtTick *tick, BtKey key, BtValue value, int32_t expires)
{
    bt_try_write(tick, key, value, expires);
}

bool bt_try_write(const BtTick *tick, BtKey key, BtValue value, int32_t expires)
{
    const BtAgent *agent = &tick->agent;
    const BtHostKey *host = agent->tree->keys.items[key].host;
    const BtBelief belief = {
        .value = value,
        .turn = agent->turn,
        .expires = expires,
        .source = BT_SOURCE_TREE,
        .writer = (uint16_t)(tick->node->id + 1),
    };
    if (agent->tree->keys.items[bt_stored_key(agent->tree, key)].table) {
        const BtEntryWrite write = bt_write_entries(tick, key, belief);
        if (write != BT_ENTRY_WRITTEN)
            return write == BT_ENTRY_KEPT;
    } else if (host && host->forget && value.kind == BT_UNSET) {
        host->forget(agent->host, host->id);
    } else if (key == BT_NO_KEY || key > agent->tree->own_keys) {
        return false;
    } else if (value.kind != BT_UNSET || !is_lost(agent, key)) {
        // A key that is already cleared or expired is left alone, to keep the record of how it lost
        // its value.
        store(agent, key, belief);
    }
    if (agent->trace)
        bt_note_key(tick, key, &belief, false);
    return true;
}
