/* The entries of one table, such as a creature's opinions. */
#ifndef GAME_SIM_WORLD_TABLE_H
#define GAME_SIM_WORLD_TABLE_H

#include <bestiary/tools.h>

/* The entries are sorted by index: texts, then places in reading order, then entities by id. */
typedef struct {
    BtSymbol name;
    BtValue *indexes; // separate from `beliefs`, so that a tree can use it as a group of values
    BtBelief *beliefs;
    int count, capacity;
    bool has_entities, has_deadlines; // for speed: if false, no entry has an entity, or an expiry
    int32_t changed_on; // the last turn on which the table spread and faded; not saved
} Table;

typedef struct {
    Table *items;
    int count;
} Tables;

Table table_copy(const Table *table);
void table_release(Table *table);

/* Where the entry for `index` is, or where it would be inserted. */
int table_position(const Table *table, BtValue index);

/* Returns NULL if there is no such entry. */
BtBelief *table_find(const Table *table, BtValue index);

/* Adds or replaces an entry. A value that is unset, or the same as `otherwise`, removes the entry
 * instead. Returns how many entries had to be moved. */
int table_put(Table *table, BtValue index, BtBelief belief, BtValue otherwise);

void table_reserve(Table *table, int count);

/* Adds an entry whose index comes after all the others. There must be room for it. */
static inline void table_append(Table *table, BtValue index, const BtBelief *belief)
{
    table->indexes[table->count] = index;
    table->beliefs[table->count++] = *belief;
}

/* Removes every entry whose value has been made unset, or has expired by `turn`. */
void table_drop_unset(Table *table, int32_t turn);

#endif
