#include "game/sim/world/table.h"

#include "ai/base/memory.h"
#include "ai/base/numbers.h"

#include <stdlib.h>
#include <string.h>

Table table_copy(const Table *table)
{
    Table copy = *table;
    copy.capacity = table->count;
    copy.indexes =
        table->count > 0 ? bt_duplicate(table->indexes, table->count, sizeof(BtValue)) : NULL;
    copy.beliefs =
        table->count > 0 ? bt_duplicate(table->beliefs, table->count, sizeof(BtBelief)) : NULL;
    return copy;
}

void table_release(Table *table)
{
    free(table->indexes);
    free(table->beliefs);
    *table = (Table){.name = table->name};
}

/* Returns a sort key for comparing two table indexes of the same kind, such as two places. */
static uint64_t rank_of(BtValue index)
{
    if (index.kind == BT_PLACE)
        return (uint64_t)(index.place.y - INT16_MIN) << 16 | (uint64_t)(index.place.x - INT16_MIN);
    return index.kind == BT_ENTITY ? index.entity.id : index.symbol;
}

int table_position(const Table *table, BtValue index)
{
    const uint64_t rank = rank_of(index);
    int low = 0;
    int high = table->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        const BtValue other = table->indexes[middle];
        if (other.kind != index.kind ? other.kind < index.kind : rank_of(other) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const Table *table, int position, BtValue index)
{
    return position < table->count && bt_value_same(table->indexes[position], index);
}

BtBelief *table_find(const Table *table, BtValue index)
{
    const int position = table_position(table, index);
    return is_at(table, position, index) ? &table->beliefs[position] : NULL;
}

void table_reserve(Table *table, int count)
{
    if (count <= table->capacity)
        return;
    table->capacity = bt_max(count, table->capacity + table->capacity / 2);
    table->indexes = bt_resize(table->indexes, table->capacity, sizeof(BtValue));
    table->beliefs = bt_resize(table->beliefs, table->capacity, sizeof(BtBelief));
}

/* Moves the entries from position `from` onward to position `to`. Returns how many moved. */
static int shift(Table *table, int from, int to)
{
    const int moved = table->count - from;
    table_reserve(table, to + moved);
    memmove(table->indexes + to, table->indexes + from, (size_t)moved * sizeof(BtValue));
    memmove(table->beliefs + to, table->beliefs + from, (size_t)moved * sizeof(BtBelief));
    table->count = to + moved;
    return moved;
}

int table_put(Table *table, BtValue index, BtBelief belief, BtValue otherwise)
{
    const int position = table_position(table, index);
    const bool exists = is_at(table, position, index);
    if (belief.value.kind == BT_UNSET || bt_value_same(belief.value, otherwise))
        return exists ? shift(table, position + 1, position) : 0;

    const int moved = exists ? 0 : shift(table, position, position + 1);
    table->indexes[position] = index;
    table->beliefs[position] = belief;
    table->has_entities |= index.kind == BT_ENTITY || belief.value.kind == BT_ENTITY;
    table->has_deadlines |= belief.expires != 0;
    return moved;
}

void table_drop_unset(Table *table, int32_t turn)
{
    const int count = table->count;
    table->count = 0;
    for (int i = 0; i < count; i++) {
        const BtBelief belief = table->beliefs[i];
        if (belief.value.kind != BT_UNSET && (belief.expires == 0 || turn < belief.expires))
            table_append(table, table->indexes[i], &belief);
    }
}
