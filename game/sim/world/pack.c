#include "game/sim/world/entities.h"

#include <string.h>

static bool comes_before(const PackKey *entry, const Actor *member, BtSymbol key)
{
    if (entry->pack != member->pack)
        return entry->pack < member->pack;
    return entry->level != member->level ? entry->level < member->level : entry->key < key;
}

/* Returns the index in `pack_keys` of that key of the member's pack, or the index at which to
 * insert it. */
static int position_of(const World *world, const Actor *member, BtSymbol key)
{
    int low = 0;
    int high = world->pack_keys.count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (comes_before(&world->pack_keys.items[middle], member, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PackKey *pack_key(const World *world, const Actor *member, BtSymbol key)
{
    const int position = position_of(world, member, key);
    if (position == world->pack_keys.count)
        return NULL;
    PackKey *entry = &world->pack_keys.items[position];
    return entry->pack == member->pack && entry->level == member->level && entry->key == key ? entry
                                                                                             : NULL;
}

void pack_join(World *world, const Actor *member)
{
    const BtTree *tree = species_of(world, member)->tree;
    for (BtKey key = 1; tree && key <= bt_tree_own_key_count(tree); key++) {
        const BtKeyInfo *info = bt_key_info(tree, key);
        if (!info->is_shared || pack_key(world, member, info->symbol))
            continue;
        const int position = position_of(world, member, info->symbol);
        (void)BT_PUSH(world->pack_keys);
        PackKey *entry = &world->pack_keys.items[position];
        memmove(entry + 1, entry, (size_t)(world->pack_keys.count - 1 - position) * sizeof *entry);
        *entry = (PackKey){
            .pack = member->pack,
            .key = info->symbol,
            .level = member->level,
            .belief = {.value = info->first_value,
                       .turn = world->turn,
                       .source = BT_SOURCE_FIRST_VALUE},
        };
    }
}
