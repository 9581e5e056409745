#include "tests/bench/monster.h"

static BtStatus act(const BtTick *tick, uint32_t action, uint32_t duration)
{
    Monster *monster = tick->agent.host;
    monster->left = (monster->current == action ? monster->left : duration) - 1;
    const uint32_t runs = monster->left > 0;
    monster->current = runs ? action : 0;
    monster->story =
        (monster->story ^ ((uint32_t)tick->agent.turn * 32 + action * 2 + runs)) * 16777619;
    return runs ? BT_RUNNING : BT_SUCCESS;
}

#define DEFINE_CONDITION(name, test)                                         \
    BtStatus monster_##name(BtTick *tick, const void *args)                  \
    {                                                                        \
        const uint32_t senses = ((const Monster *)tick->agent.host)->senses; \
        return (test) ? BT_SUCCESS : BT_FAILURE;                             \
    }

#define DEFINE_ACTION(name, action, duration)               \
    BtStatus monster_##name(BtTick *tick, const void *args) \
    {                                                       \
        return act(tick, action, duration);                 \
    }

MONSTER_LEAVES(DEFINE_CONDITION, DEFINE_ACTION)

#define DEFINE_KEY(name, test)                                   \
    BtBelief monster_read_##name(void *host, int id)             \
    {                                                            \
        const uint32_t senses = ((const Monster *)host)->senses; \
        return (BtBelief){.value = bt_boolean(test)};            \
    }

MONSTER_LEAVES(DEFINE_KEY, SKIP_LEAF)
