/* The free actor slots, as a binary heap with the lowest on top. */
#ifndef GAME_SIM_WORLD_FREE_SLOTS_H
#define GAME_SIM_WORLD_FREE_SLOTS_H

#include "ai/base/memory.h"

/* Zero-initialize a FreeSlots before use. The lowest slot is items[0]. */
typedef BT_LIST(int) FreeSlots;

void free_slots_add(FreeSlots *heap, int slot);
void free_slots_drop_lowest(FreeSlots *heap);

#endif
