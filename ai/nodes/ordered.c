/* The composites that go through their children in order, and remember how far they are. */
#include "ai/core/tick.h"
#include "ai/nodes/nodes.h"

static BtStatus sequence(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (!bt_is_untried(tick, child))
            continue;
        if (bt_pause_before(tick, child))
            return BT_RUNNING;
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_SUCCESS)
            return status;
    }
    return BT_SUCCESS;
}

const BtNodeType bt_sequence = {
    .name = "sequence",
    .doc = "Runs its children in order, resuming at the one that is running. Fails at the first "
           "failure, and succeeds when they all have.",
    .example = "`children`: [{ `type`: `open_door` }, { `type`: `enter` }]",
    .role = BT_COMPOSITE,
    .tick = sequence,
    .rules = &(const BtRules){.order = BT_ORDER_STEPS},
};

static BtStatus sticky_selector(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (!bt_is_untried(tick, child))
            continue;
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_FAILURE)
            return status;
    }
    return BT_FAILURE;
}

const BtNodeType bt_sticky_selector = {
    .name = "sticky_selector",
    .doc = "A selector that stays with its running child, so earlier ones cannot interrupt it. If "
           "that child fails, it goes on to the later ones.",
    .example = "`children`: [{ `type`: `attack` }, { `type`: `move_to`, `target`: `home` }]",
    .role = BT_COMPOSITE,
    .tick = sticky_selector,
    .rules = &(const BtRules){.order = BT_ORDER_PRIORITY},
};
