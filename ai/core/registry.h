#ifndef BT_CORE_REGISTRY_H
#define BT_CORE_REGISTRY_H

#include "ai/base/memory.h"
#include "ai/core/symbols.h"

struct BtRegistry {
    BT_LIST(const BtNodeType *) types;
    BT_LIST(const BtHostKey *) keys;
    BT_LIST(const BtFunction *) functions;
    BtHooks hooks;
    BtSymbols symbols;
};
/* NULL if there is none. */
const BtFunction *bt_registry_find_function(const BtRegistry *registry, const char *name);

#endif
