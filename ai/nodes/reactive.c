/* The parents that start from their first child on every tick. They all run as flows. */
#include "ai/core/flow.h"
#include "ai/core/tree.h"
#include "ai/nodes/nodes.h"

#define UNCHANGED                          \
    {                                      \
        BT_FAILURE, BT_SUCCESS, BT_RUNNING \
    }

const BtNodeType bt_selector = {
    .name = "selector",
    .doc = "Tries its children by priority, from the first on every tick, until one succeeds or "
           "runs. That one interrupts any other. Fails if they all fail.",
    .example = "`children`: [{ `type`: `attack` }, { `type`: `move_to`, `target`: `enemy` }, { "
               "`type`: `wander` }]",
    .role = BT_COMPOSITE,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){.order = BT_ORDER_PRIORITY, .is_flow = true, .becomes = UNCHANGED},
};

const BtNodeType bt_reactive_sequence = {
    .name = "reactive_sequence",
    .doc = "Runs its children in order, from the first on every tick, so that an early condition "
           "can stop a later action. Fails at the first failure.",
    .example = "`children`: [{ `type`: `check`, `that`: `enemy` }, { `type`: `move_to`, `target`: "
               "`home` }]",
    .role = BT_COMPOSITE,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){.order = BT_ORDER_STEPS, .is_flow = true, .becomes = UNCHANGED},
};

typedef struct {
    const char *file;
    const struct BtJson *with;
} SubtreeArgs;

const BtNodeType bt_subtree = {
    .name = "subtree",
    .doc = "Stands for the root of another file, and passes its result on. Each use has its own "
           "node state; all use the creature's one blackboard.",
    .example = "`file`: `lib/fight.json`, `with`: { `foe`: `attacker` }",
    .role = BT_DECORATOR,
    .tick = bt_flow_tick,
    .args_size = sizeof(SubtreeArgs),
    .params =
        (const BtParam[]){
            BT_STRING(SubtreeArgs, file, .required = true, .doc = "A path, relative to this file."),
            BT_PARAM(SubtreeArgs, with, BT_PARAM_JSON, .schema = "{'type': 'object'}",
                     .doc = "Values for that file's `params`."),
            {0},
        },
    .rules = &(const BtRules){.is_flow = true, .becomes = UNCHANGED, .includes_file = true},
};
