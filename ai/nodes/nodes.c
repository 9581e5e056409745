#include "ai/nodes/nodes.h"

#include "ai/base/memory.h"

#define ADDRESS_OF(name) &bt_##name,

void bt_add_engine_nodes(BtRegistry *registry)
{
    static const BtNodeType *const types[] = {BT_ENGINE_NODES(ADDRESS_OF)};
    for (int i = 0; i < BT_COUNT(types); i++)
        bt_registry_add_node(registry, types[i]);
}
