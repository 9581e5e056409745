#include "ai/nodes/nodes.h"

#include "ai/base/memory.h"

#define ADDRESS_OF(name) &bt_##name,

static const BtNodeType *const types[] = {BT_ENGINE_NODES(ADDRESS_OF)};

void bt_add_engine_nodes(BtRegistry *registry)
{
    for (int i = 0; i < BT_COUNT(types); i++)
        bt_registry_add_node(registry, types[i]);
}

bool bt_is_engine_node(const BtNodeType *type)
{
    for (int i = 0; i < BT_COUNT(types); i++) {
        if (types[i] == type)
            return true;
    }
    return false;
}
