/* The node that includes another file. The loader makes that file's root the node's child. */
#include "ai/base/fields.h"
#include "ai/core/flow.h"

typedef struct {
    const char *file;
    const struct BtJson *with;
} SubtreeArgs;

const BtNodeType bt_subtree = {
    .name = "subtree",
    .signs = {"□", "[]"},
    .doc = "Runs the root of another file, and returns its result. Each `subtree` node keeps its "
           "own copy of the nodes' state, but all share the creature's blackboard.",
    .example = "`file`: `lib/fight.json`, `with`: { `foe`: `attacker` }",
    .role = BT_DECORATOR,
    .tick = bt_flow_tick,
    BT_FIELDS(SubtreeArgs,
              BT_STRING(SubtreeArgs, file, .required = true, .content = BT_CONTENT_FILE,
                        .doc = "A path, relative to this file."),
              BT_PARAM(SubtreeArgs, with, BT_PARAM_JSON, .schema = "{'type': 'object'}",
                       .names = BT_CONTENT_ARGUMENT, .doc = "Values for that file's `params`.")),
    .rules = &(const BtRules){.is_flow = true, .becomes = BT_UNCHANGED, .includes_file = true},
};
