#include "ai/core/symbols.h"

#include "ai/base/memory.h"

/* Returns the hash table's slot that holds `symbol`, or the empty slot where it belongs. */
static BtSymbolEntry *slot_for(const BtSymbols *symbols, BtSymbol symbol)
{
    const size_t mask = (size_t)symbols->capacity - 1;
    size_t at = symbol & mask;
    while (symbols->slots[at].content && symbols->slots[at].symbol != symbol)
        at = (at + 1) & mask;
    return &symbols->slots[at];
}

static void grow(BtSymbols *symbols)
{
    const BtSymbols old = *symbols;
    symbols->capacity = old.capacity > 0 ? old.capacity * 2 : 16;
    symbols->slots = bt_allocate(symbols->capacity, sizeof *symbols->slots);
    for (int i = 0; i < old.capacity; i++) {
        if (old.slots[i].content)
            *slot_for(symbols, old.slots[i].symbol) = old.slots[i];
    }
    bt_free(old.slots);
}

void bt_symbols_add(BtSymbols *symbols, BtSymbol symbol, const void *content, int size)
{
    if (symbols->count * 2 >= symbols->capacity)
        grow(symbols);
    BtSymbolEntry *slot = slot_for(symbols, symbol);
    if (slot->content)
        return;
    *slot = (BtSymbolEntry){symbol, bt_duplicate(content, size, 1), size};
    symbols->count++;
}

const BtSymbolEntry *bt_symbols_find(const BtSymbols *symbols, BtSymbol symbol)
{
    if (symbols->count == 0)
        return NULL;
    const BtSymbolEntry *slot = slot_for(symbols, symbol);
    return slot->content ? slot : NULL;
}

void bt_symbols_release(BtSymbols *symbols)
{
    for (int i = 0; i < symbols->capacity; i++)
        bt_free(symbols->slots[i].content);
    bt_free(symbols->slots);
    *symbols = (BtSymbols){0};
}
