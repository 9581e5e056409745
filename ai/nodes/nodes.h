/* The engine's own node types. */
#ifndef BT_NODES_NODES_H
#define BT_NODES_NODES_H

#include <bestiary/ai.h>

// reactive.c
extern const BtNodeType bt_selector, bt_reactive_sequence, bt_subtree;
// ordered.c
extern const BtNodeType bt_sequence, bt_sticky_selector;
// together.c
extern const BtNodeType bt_parallel, bt_detector;
// choice.c
extern const BtNodeType bt_random_selector, bt_weighted_selector, bt_random_sequence,
    bt_utility_selector;
// machine.c
extern const BtNodeType bt_state_machine;
// results.c
extern const BtNodeType bt_invert, bt_succeed, bt_success_to_running, bt_failure_to_running,
    bt_suppress_success, bt_suppress_failure;
// counting.c
extern const BtNodeType bt_limit, bt_repeat, bt_retry;
// timing.c
extern const BtNodeType bt_timeout, bt_cooldown;
// leaves.c
extern const BtNodeType bt_check, bt_chance, bt_set, bt_clear, bt_scripted;

void bt_add_engine_nodes(BtRegistry *registry);

#endif
