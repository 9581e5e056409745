#include "game/sim/world/free_slots.h"

void free_slots_add(FreeSlots *heap, int slot)
{
    int place = heap->count;
    (void)BT_PUSH(*heap);
    for (; place > 0 && heap->items[(place - 1) / 2] > slot; place = (place - 1) / 2)
        heap->items[place] = heap->items[(place - 1) / 2];
    heap->items[place] = slot;
}

void free_slots_drop_lowest(FreeSlots *heap)
{
    const int last = heap->items[--heap->count];
    int place = 0;
    for (int child = 1; child < heap->count; child = 2 * place + 1) {
        if (child + 1 < heap->count && heap->items[child + 1] < heap->items[child])
            child++;
        if (heap->items[child] >= last)
            break;
        heap->items[place] = heap->items[child];
        place = child;
    }
    heap->items[place] = last;
}
