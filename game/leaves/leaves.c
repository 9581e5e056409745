#include "game/leaves/leaves.h"

BtRegistry *game_registry_create(void)
{
    BtRegistry *registry = bt_registry_create();
    static const BtNodeType *const *const lists[] = {
        walking_leaves, door_leaves,  combat_leaves,   item_leaves,
        idling_leaves,  place_leaves, questing_leaves, performing_leaves};
    for (int i = 0; i < BT_COUNT(lists); i++) {
        for (const BtNodeType *const *leaf = lists[i]; *leaf; leaf++)
            bt_registry_add_node(registry, *leaf);
    }
    add_keys(registry);
    add_functions(registry);
    add_things(registry);
    return registry;
}
