#include "game/sim/world/ability.h"

const Ability *abilities_find(Abilities abilities, BtSymbol name)
{
    for (int i = 0; i < abilities.count; i++) {
        if (bt_symbol(abilities.items[i].name) == name)
            return &abilities.items[i];
    }
    return NULL;
}
