/* Gives trees access to the tables that the world keeps. */

#include "game/sim/world/tables.h"
#include "game/leaves/leaves.h"

static const BtBelief *find(void *host, const BtKeyInfo *key, BtValue index)
{
    const Self *self = host;
    const Table *table = table_of(self->world, self->actor, key);
    return table ? table_find(table, index) : NULL;
}

static void store(void *host, const BtKeyInfo *key, BtValue index, BtBelief belief)
{
    const Self *self = host;
    Table *table = table_of(self->world, self->actor, key);
    if (table)
        world_put_entry(self->world, table, index, belief, key->table->otherwise);
}

static const BtValue *indexes(void *host, const BtKeyInfo *key, int *count)
{
    const Self *self = host;
    const Table *table = table_of(self->world, self->actor, key);
    *count = table ? table->count : 0;
    return table ? table->indexes : NULL;
}

static BtValue shown(void *host, BtValue entity, const char *name, BtValue index)
{
    const Self *self = host;
    Actor *other = actor_who_shows(self, entity, name);
    if (!other)
        return bt_unset();
    const BtAgent agent = AGENT_OF(self->world, other, NULL);
    const BtKey key = agent.tree ? bt_tree_find_key(agent.tree, name) : BT_NO_KEY;
    return key != BT_NO_KEY && bt_key_info(agent.tree, key)->table
               ? bt_table_get(&agent, key, index).value
               : bt_unset();
}

const BtTableHooks table_hooks = {find, store, indexes, shown};
