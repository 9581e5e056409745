#ifndef BT_CORE_REGISTRY_H
#define BT_CORE_REGISTRY_H

#include "ai/base/memory.h"
#include "ai/core/symbols.h"

struct BtRegistry {
    BT_LIST(const BtNodeType *) types;
    BT_LIST(const BtHostKey *) keys;
    BT_LIST(const BtFunction *) functions;
    BT_LIST(const BtGroup *) groups;
    BtHooks hooks;
    BtSymbols symbols;
    int recorders_open, recorders_opened; // how many are open now; how many were ever opened
    char *refusal;                        // why the latest declaration was refused, or NULL
};
/* These functions return NULL if the host has registered nothing with that name. */
const BtGroup *bt_registry_find_group(const BtRegistry *registry, const char *name);
const BtFunction *bt_registry_find_function(const BtRegistry *registry, const char *name);

#endif
