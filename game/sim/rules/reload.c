/* Updates the world's actors after their files have been reloaded. */
#include "game/sim/rules/turn.h"

#include "ai/base/random.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/tables.h"

#include <string.h>

/* When the maximum health changes, the actor keeps its wounds, but is left with at least 1 hp. */
static void refit_body(const Cast *cast, Actor *actor, const Species *old, const Species *fresh)
{
    if (old->body.hp != fresh->body.hp) {
        const int32_t wounds = actor->max_hp - actor->hp;
        actor->max_hp = fresh->body.hp;
        actor->hp = fresh->body.hp > wounds ? fresh->body.hp - wounds : 1;
    }
    if (actor->pack == bt_symbol(old->faction))
        actor->pack = bt_symbol(fresh->faction);
    if (old->body.stats.can != fresh->body.stats.can ||
        old->body.stats.walks_on != fresh->body.stats.walks_on)
        actor->plan.kind = PLAN_NONE;
    if (old->body.asleep && !fresh->body.asleep && actor->body == BODY_ASLEEP)
        actor->body = BODY_READY;
    int gains[MAX_ITEMS] = {0};
    count_items(cast, fresh->body.carries, 1, gains);
    count_items(cast, old->body.carries, -1, gains);
    for (Item item = 0; item < cast->item_count; item++)
        actor->carried[item] = (uint8_t)bt_clamp(actor->carried[item] + gains[item], 0, MAX_STACK);
}

/* `reload` is NULL if the actor's tree has not changed, or if the actor had no tree before. */
static void move_mind(World *world, Actor *actor, const BtReload *reload, BtAgent to)
{
    Self self = {.world = world, .actor = actor};
    BtAgent from = self_agent(&self, NULL);
    to.host = &self;
    if (from.tree == to.tree) {
        if (to.tree)
            memcpy(to.mind, from.mind, bt_mind_size(to.tree));
        return;
    }
    const Watcher *watcher = world->watcher;
    if (watcher && watcher->retrace)
        watcher->retrace(watcher->context, actor, to.tree, &from.trace, &to.trace);
    if (reload)
        bt_reload_apply(reload, &from, &to);
    else
        bt_mind_reset(&to, bt_hash(world->seed, (uint64_t)actor->number));
    bt_trace_destroy(from.trace);
}

/* Puts the actor back on the map. An object that has become solid moves to a free cell if somebody
 * stands on it. If there is no free cell, the object is removed. */
static void put_back(World *world, Actor *actor)
{
    Cell cell = actor->at;
    if (traits_of(world, actor)->solid && is_object(world, actor) && world_actor_at(world, cell) &&
        !world_free_cell(world, stats_of(world, actor), actor->at, &cell)) {
        actor->body = BODY_DEAD;
        free_slots_add(&world->cache->free_slots, actor_slot(actor->id));
        return;
    }
    world_place(world, actor, cell);
}

/* Switches the world to the reloaded species in `cast`. Every actor is taken off the map and put
 * back, because the cache stores its hearing, faction and solidity, which may have changed. */
static void change_cast(World *world, const Cast *cast)
{
    side_index_destroy(world->cache->sides);
    world->cache->sides = NULL;
    cache_forget_listed_grounds(world->cache);
    EACH_ACTOR (actor, world)
        world_lift(world, actor);
    world->cast = cast;
    for (int slot = 0; slot < world->actors.count; slot++)
        refresh_effective_stats(world, &world->actors.items[slot]);
    for (Kind kind = KIND_CREATURE; kind <= KIND_OBJECT; kind++) {
        EACH_ACTOR (actor, world) {
            if (species_of(world, actor)->kind == kind)
                put_back(world, actor);
        }
    }
}

/* A reload may halt a tree, and its `finally` can run only on the creature's own level. So this
 * visits the other levels first, and halts every tree there that has a `finally` and has changed.
 */
static void halt_on_other_levels(World *world, BtReload *const *reloads)
{
    const int32_t current = world->level;
    const Watcher *watcher = world->watcher;
    world->watcher = NULL;
    for (int slot = 0; slot < world->actors.count; slot++) {
        Actor *actor = &world->actors.items[slot];
        const BtAgent agent = AGENT_OF(world, actor, NULL);
        if (actor->level == current || !reloads[actor->species] || !bt_has_any_finally(agent.tree))
            continue;
        if (world->level != actor->level) {
            world->level = actor->level;
            world_index(world);
        }
        bt_halt(&agent);
    }
    if (world->level != current) {
        world->level = current;
        world_index(world);
    }
    world->watcher = watcher;
}

typedef struct {
    const World *world;
    BtReload *const *reloads; // for each species
} Renumbering;

/* Each table entry records the tree node that wrote it. This updates those node numbers, which a
 * reload may have changed. */
static void renumber_writers(Table *table, const Actor *owner, void *context)
{
    const Renumbering *renumbering = context;
    for (int i = 0; i < table->count; i++) {
        BtBelief *belief = &table->beliefs[i];
        const Actor *writer = owner ? owner : world_actor(renumbering->world, belief->from);
        const BtReload *reload = writer ? renumbering->reloads[writer->species] : NULL;
        if (reload && belief->writer > 0)
            belief->writer = (uint16_t)(bt_reload_node(reload, belief->writer - 1) + 1);
    }
}

void world_reload(World *world, const Cast *cast)
{
    assert(cast->count >= world->cast->count);
    const Cast *old = world->cast;
    BtReload **reloads = bt_allocate(old->count, sizeof(BtReload *));
    for (int i = 0; i < old->count; i++) {
        const BtTree *from = old->species[i]->tree;
        const BtTree *to = cast->species[i]->tree;
        if (from && to && from != to)
            reloads[i] = bt_reload_create(from, to);
    }

    halt_on_other_levels(world, reloads);
    unsigned char *minds = bt_allocate(world->actors.capacity, cast->mind_size);
    for (int slot = 0; slot < world->actors.count; slot++) {
        Actor *actor = &world->actors.items[slot];
        const Species *fresh = cast->species[actor->species];
        const BtAgent to = {
            .tree = fresh->tree,
            .mind = (BtMind *)(minds + (size_t)slot * cast->mind_size),
            .turn = world->turn,
        };

        move_mind(world, actor, reloads[actor->species], to);
        if (actor->body != BODY_DEAD)
            refit_body(cast, actor, old->species[actor->species], fresh);
    }
    free(world->minds);
    world->minds = minds;
    change_cast(world, cast);
    world_visit_tables(world, renumber_writers, &(Renumbering){world, reloads});
    for (int slot = 0; slot < world->actors.count; slot++) {
        tables_match_tree(world, &world->actors.items[slot]);
        pack_join(world, &world->actors.items[slot]);
    }
    EACH_ACTOR (actor, world) {
        set_lasting_statuses(world, actor, old->species[actor->species]->body.statuses,
                             traits_of(world, actor)->statuses);
        refresh_light(world, actor);
    }

    for (int i = 0; i < old->count; i++)
        bt_reload_destroy(reloads[i]);
    free(reloads);
}
