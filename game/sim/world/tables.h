/* The tables that the world keeps for its actors and their packs. */
#ifndef GAME_SIM_WORLD_TABLES_H
#define GAME_SIM_WORLD_TABLES_H

#include "game/sim/world/world.h"

enum {
    MAX_TABLE_ENTRIES = 1000000, // in the whole world
};

/* Loops over the BtKeyInfo of each table that a tree declares. `tree` may be NULL. */
#define EACH_TABLE_KEY(info, tree)                                 \
    for (const BtKeyInfo *info = next_table_key(tree, NULL); info; \
         info = next_table_key(tree, info))

const BtKeyInfo *next_table_key(const BtTree *tree, const BtKeyInfo *previous);

/* The actor's own tables, in the order in which its tree declares them. */
static inline Tables own_tables(const World *world, const Actor *actor)
{
    const int slot = actor_slot(actor->id);
    return slot < world->tables.count ? world->tables.items[slot] : (Tables){0};
}

/* The table that the actor, or its pack, keeps under that key's name. NULL if there is none. `key`
 * may come from another tree, such as that of a status. */
Table *table_of(const World *world, const Actor *actor, const BtKeyInfo *key);

/* Like table_put, but obeys MAX_TABLE_ENTRIES and the turn's limit on computation. */
void world_put_entry(World *world, Table *table, BtValue index, BtBelief belief, BtValue otherwise);

/* Gives the actor the tables that its tree declares now. Tables that it already had keep their
 * entries. */
void tables_match_tree(World *world, const Actor *actor);

Tables tables_copy(Tables tables);
void tables_release(Tables *tables);

/* Calls `visit` for each table in the world, with the actor who owns it, or NULL for a pack's. */
typedef void TableVisitor(Table *table, const Actor *owner, void *context);
void world_visit_tables(const World *world, TableVisitor *visit, void *context);

#endif
