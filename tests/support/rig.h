/* One agent on one tree, with no world: for tests of the engine. Its JSON uses ` for quotes. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include <bestiary/tools.h>

typedef struct {
    BtRegistry *registry;
    BtTree *tree;
    BtAgent agent;
} Rig;

/* A scripted leaf, and one that spends the turn. */
#define LEAF(name, results) "{`type`: `scripted`, `name`: `" name "`, `results`: `" results "`}"
#define ACTION_LEAF(name, results) \
    "{`type`: `scripted`, `name`: `" name "`, `results`: `" results "`, `spends`: true}"

/* The rig lasts until the next one starts. */
Rig *rig_start(const char *json);
/* The same with a registry of the test's own, which the rig takes over. */
Rig *rig_start_with(BtRegistry *registry, const char *json);
/* Returns what the scripted leaves did, as `dry-run` would: "R A=S B=R". */
const char *rig_tick(Rig *rig);
void rig_set(Rig *rig, const char *key, BtValue value);
BtValue rig_get(const Rig *rig, const char *key);
BtNodeId rig_node(const Rig *rig, const char *name);
void rig_reload(Rig *rig, const char *json);

/* All that loading this tree reports, a line each. */
const char *load_errors(const char *json);
/* The same for a tree of the rig's vocabulary. */
const char *rig_errors(const Rig *rig, const char *json);
/* The warnings about the rig's tree, a line each. */
const char *rig_warnings(const Rig *rig);
/* bt_explain_tick and bt_explain_node. */
const char *rig_why(const Rig *rig);
const char *rig_why_node(const Rig *rig, const char *name);

#endif
