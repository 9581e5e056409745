/* Updates the entities on an actor's blackboard from what it perceives. */

#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/tables.h"

/* Returns the entity's actor if it is alive, or died in the current chain of triggers. An actor
 * that died earlier gives NULL even if it is still in the actor array, because how long it stays
 * there depends on unrelated spawns. */
static const Actor *living_or_dying(const World *world, BtValue entity)
{
    const Actor *other = value_actor(world, entity);
    const bool is_gone = other && other->body == BODY_DEAD &&
                         !cache_slot(world->cache, actor_slot(other->id))->is_held;
    return is_gone ? NULL : other;
}

/* The entity as `viewer` now knows it: unchanged, at a new position, or unset if it is gone. */
static BtValue reviewed(const World *world, const Actor *viewer, BtValue entity)
{
    const Actor *other = living_or_dying(world, entity);
    if (other && !perceives(world, viewer, other) && other != viewer)
        return entity;
    if (other && other->body == BODY_DEAD)
        return bt_unset();
    if (other) {
        const bool is_unnoticed =
            !notices_enemies(world, viewer) && stance_of(world, viewer, other) == STANCE_ENEMY;
        return is_unnoticed ? entity : actor_value(world, other);
    }
    // The entity is a pile, or an actor that died unseen. Only seeing its cell can tell more.
    if (cell_distance(viewer->at, entity.place) > 1 && !sees_cell(world, viewer, entity.place))
        return entity;
    const BtValue there = pile_value(world, entity.place);
    return bt_value_same(there, entity) ? there : bt_unset();
}

/* Sets the belief to `value`. If `value` is unset, the belief records the turn, whether the entity
 * died or went missing, and, if it died, who it was. */
static void revise(const World *world, BtBelief *belief, BtValue value)
{
    if (value.kind != BT_UNSET) {
        belief->value = value;
        return;
    }
    const bool has_died = living_or_dying(world, belief->value);
    *belief = (BtBelief){.turn = world->turn,
                         .source = has_died ? SOURCE_DEATH : SOURCE_ABSENCE,
                         .from = has_died ? belief->value.entity.id : 0};
}

static bool holds_entity(const World *world, const BtBelief *belief)
{
    return belief->value.kind == BT_ENTITY &&
           (belief->expires == 0 || world->turn < belief->expires);
}

static void review(const World *world, const Actor *viewer, BtBelief *belief)
{
    if (holds_entity(world, belief))
        revise(world, belief, reviewed(world, viewer, belief->value));
}

/* When a key that a pack shares holds an entity, only the member who wrote the key updates the
 * shared position. Any other member that sees the entity stores the new position in its private
 * belief, `own`. */
static void review_shared(const World *world, const Actor *viewer, PackKey *shared, BtBelief *own)
{
    if (!holds_entity(world, &shared->belief))
        return;
    const BtValue value = reviewed(world, viewer, shared->belief.value);
    if (value.kind == BT_UNSET || shared->writer == viewer->id)
        revise(world, &shared->belief, value);
    else if (value.entity.seen > shared->belief.value.entity.seen)
        *own = (BtBelief){.value = value};
}

/* Updates the entities in a table. An entry is dropped once the viewer knows that the entity in its
 * index or in its value is gone. */
static void review_table(World *world, const Actor *viewer, Table *table)
{
    if (!table || !table->has_entities)
        return;
    const int count = table->count;
    table->has_entities = false;
    for (int i = 0; i < count; i++) {
        BtValue *const values[] = {&table->indexes[i], &table->beliefs[i].value};
        for (int j = 0; j < BT_COUNT(values); j++) {
            if (values[j]->kind != BT_ENTITY)
                continue;
            *values[j] = reviewed(world, viewer, *values[j]);
            table->has_entities = true;
        }
        if (table->indexes[i].kind == BT_UNSET)
            table->beliefs[i].value = bt_unset();
    }
    world_spend_work(world, table->has_entities ? 4 * count : 0);
    table_drop_unset(table, world->turn);
    world->table_entries -= count - table->count;
}

void review_entities(World *world, Actor *actor)
{
    for (int percept = FIRST_REMEMBERED_PERCEPT; percept < PERCEPT_COUNT; percept++)
        review(world, actor, &actor->percepts[percept]);
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    const int own_keys = agent.tree ? bt_tree_own_key_count(agent.tree) : 0;
    if (own_keys == 0)
        return;
    const BtKeyInfo *keys = bt_key_info(agent.tree, 1);
    BtBelief *slots = bt_board_slot(&agent, 1);
    for (BtKey key = 1; key <= own_keys; key++) {
        PackKey *shared =
            keys[key - 1].is_shared ? pack_key(world, actor, keys[key - 1].symbol) : NULL;
        if (keys[key - 1].table)
            review_table(world, actor, table_of(world, actor, &keys[key - 1]));
        else if (shared)
            review_shared(world, actor, shared, &slots[key - 1]);
        else
            review(world, actor, &slots[key - 1]);
    }
}
