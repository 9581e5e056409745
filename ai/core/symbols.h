/* Maps the symbol in a value to its text or route. It is a hash table that only grows. */
#ifndef BT_CORE_SYMBOLS_H
#define BT_CORE_SYMBOLS_H

#include <bestiary/tools.h>

typedef struct {
    BtSymbol symbol;
    void *content; // NULL in an empty slot
    int size;
} BtSymbolEntry;

typedef struct {
    BtSymbolEntry *slots;
    int capacity; // a power of two
    int count;
} BtSymbols;

/* Keeps a copy of `content`, unless the symbol is known already. */
void bt_symbols_add(BtSymbols *symbols, BtSymbol symbol, const void *content, int size);
/* Returns NULL if the symbol is not known. */
const BtSymbolEntry *bt_symbols_find(const BtSymbols *symbols, BtSymbol symbol);
void bt_symbols_release(BtSymbols *symbols);

#endif
