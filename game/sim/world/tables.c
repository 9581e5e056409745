#include "game/sim/world/tables.h"

#include "game/sim/world/entities.h"

const BtKeyInfo *next_table_key(const BtTree *tree, const BtKeyInfo *previous)
{
    if (!tree || bt_tree_table_count(tree) == 0)
        return NULL;
    const BtKeyInfo *last = bt_key_info(tree, bt_tree_own_key_count(tree));
    for (const BtKeyInfo *info = previous ? previous : bt_key_info(tree, BT_NO_KEY); info < last;) {
        if ((++info)->table)
            return info;
    }
    return NULL;
}

static Table *find_table(Tables tables, BtSymbol name)
{
    for (int i = 0; i < tables.count; i++) {
        if (tables.items[i].name == name)
            return &tables.items[i];
    }
    return NULL;
}

Table *table_of(const World *world, const Actor *actor, const BtKeyInfo *key)
{
    if (!key->is_shared)
        return find_table(own_tables(world, actor), key->symbol);
    PackKey *shared = pack_key(world, actor, key->symbol);
    return shared ? &shared->table : NULL;
}

void world_put_entry(World *world, Table *table, BtValue index, BtBelief belief, BtValue otherwise)
{
    const bool adds = belief.value.kind != BT_UNSET && !bt_value_same(belief.value, otherwise);
    if (adds && world->table_entries >= MAX_TABLE_ENTRIES && !table_find(table, index)) {
        world_note_limit(world, LIMIT_ENTRIES);
        return;
    }
    const int count_before = table->count;
    if (world->cache->work <= MAX_TURN_WORK)
        world_spend_work(world, table_put(table, index, belief, otherwise) / 2);
    world->table_entries += table->count - count_before;
}

void tables_match_tree(World *world, const Actor *actor)
{
    const BtTree *tree = species_of(world, actor)->tree;
    Tables old = own_tables(world, actor);
    const int declared = tree ? bt_tree_table_count(tree) : 0;
    if (declared == 0 && !old.items)
        return;

    Tables fresh = {bt_allocate(declared, sizeof(Table))};
    EACH_TABLE_KEY(key, tree)
    {
        if (key->is_shared)
            continue;
        Table *kept = find_table(old, key->symbol);
        fresh.items[fresh.count++] = kept ? *kept : (Table){.name = key->symbol};
        if (kept)
            *kept = (Table){0};
    }
    tables_release(&old);
    while (world->tables.count <= actor_slot(actor->id))
        *BT_PUSH(world->tables) = (Tables){0};
    world->tables.items[actor_slot(actor->id)] = fresh;
}

Tables tables_copy(Tables tables)
{
    const Tables copy = {tables.items ? bt_allocate(tables.count, sizeof(Table)) : NULL,
                         tables.count};
    for (int i = 0; copy.items && i < tables.count; i++)
        copy.items[i] = table_copy(&tables.items[i]);
    return copy;
}

void tables_release(Tables *tables)
{
    for (int i = 0; i < tables->count; i++)
        table_release(&tables->items[i]);
    free(tables->items);
    *tables = (Tables){0};
}

void world_visit_tables(const World *world, TableVisitor *visit, void *context)
{
    for (int slot = 0; slot < world->tables.count; slot++) {
        for (int i = 0; i < world->tables.items[slot].count; i++)
            visit(&world->tables.items[slot].items[i], &world->actors.items[slot], context);
    }
    for (int i = 0; i < world->pack_keys.count; i++)
        visit(&world->pack_keys.items[i].table, NULL, context);
}
