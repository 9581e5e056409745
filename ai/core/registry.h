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

#define BT_EACH_PARAM(param, params) \
    for (const BtParam *param = (params); param && param->name; param++)

/* Each gives NULL if there is none. */
const BtNodeType *bt_registry_find_node(const BtRegistry *registry, const char *name);
const BtFunction *bt_registry_find_function(const BtRegistry *registry, const char *name);
const BtSourceName *bt_registry_source(const BtRegistry *registry, int source);

#endif
