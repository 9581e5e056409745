#include "ai/nodes/nodes.h"

#include "ai/base/memory.h"

void bt_add_engine_nodes(BtRegistry *registry)
{
    static const BtNodeType *const types[] = {
        &bt_selector,
        &bt_sticky_selector,
        &bt_sequence,
        &bt_reactive_sequence,
        &bt_parallel,
        &bt_detector,
        &bt_random_selector,
        &bt_weighted_selector,
        &bt_random_sequence,
        &bt_utility_selector,
        &bt_state_machine,
        &bt_invert,
        &bt_succeed,
        &bt_success_to_running,
        &bt_failure_to_running,
        &bt_suppress_success,
        &bt_suppress_failure,
        &bt_limit,
        &bt_repeat,
        &bt_retry,
        &bt_timeout,
        &bt_cooldown,
        &bt_subtree,
        &bt_check,
        &bt_chance,
        &bt_set,
        &bt_clear,
        &bt_scripted,
    };
    for (int i = 0; i < BT_COUNT(types); i++)
        bt_registry_add_node(registry, types[i]);
}
