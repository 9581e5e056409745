/* A BtValue stores a text or a route only as an id, called a symbol. This hash table maps each
 * symbol back to its content, and only grows. */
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
