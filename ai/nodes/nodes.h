/* The engine's own node types. To add a type, define `const BtNodeType bt_NAME` in a file of this
 * folder, and put NAME in this list. The reference pages show the types in this order. */
#ifndef BT_NODES_NODES_H
#define BT_NODES_NODES_H

#include <bestiary/registry.h>

// clang-format off
#define BT_ENGINE_NODES(NODE) \
    NODE(selector)            \
    NODE(sticky_selector)     \
    NODE(sequence)            \
    NODE(reactive_sequence)   \
    NODE(parallel)            \
    NODE(detector)            \
    NODE(random_selector)     \
    NODE(weighted_selector)   \
    NODE(random_sequence)     \
    NODE(utility_selector)    \
    NODE(state_machine)       \
    NODE(planner)             \
    NODE(invert)              \
    NODE(succeed)             \
    NODE(success_to_running)  \
    NODE(failure_to_running)  \
    NODE(suppress_success)    \
    NODE(suppress_failure)    \
    NODE(limit)               \
    NODE(repeat)              \
    NODE(retry)               \
    NODE(timeout)             \
    NODE(cooldown)            \
    NODE(subtree)             \
    NODE(check)               \
    NODE(chance)              \
    NODE(set) \
 NODE(wait) \
    NODE(clear)               \
    NODE(roll)                \
    NODE(pick)                \
    NODE(scripted)
// clang-format on

#define BT_DECLARE_NODE(name) extern const BtNodeType bt_##name;
BT_ENGINE_NODES(BT_DECLARE_NODE)

void bt_add_engine_nodes(BtRegistry *registry);
bool bt_is_engine_node(const BtNodeType *type);

#endif
