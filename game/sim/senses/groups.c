/* Lists the members of a group, such as the enemies or the items, that an actor perceives now. */

#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"

static bool belongs_to(const World *world, const Actor *viewer, Stance stance, Group group)
{
    if (stance == STANCE_ENEMY)
        return group != GROUP_FRIENDS && notices_enemies(world, viewer);
    return group == GROUP_CREATURES || (group == GROUP_FRIENDS && stance == STANCE_FRIEND);
}

/* Returns an unset value if that cell holds no member of the group. */
static BtValue member_at(const World *world, const Actor *viewer, Group group, Cell cell)
{
    if (group == GROUP_ITEMS || group == GROUP_DOORS) {
        if (!(group == GROUP_ITEMS ? finds_pile : finds_cell)(world, viewer, cell))
            return bt_unset();
        return group == GROUP_ITEMS ? pile_value(world, cell) : bt_place(cell);
    }
    const Actor *other = world_actor_at(world, cell);
    const bool is_member = other != viewer &&
                           belongs_to(world, viewer, stance_at(world, viewer, cell), group) &&
                           !is_object(world, other) && perceives(world, viewer, other);
    return is_member ? actor_value(world, other) : bt_unset();
}

/* Insertion sort, which is fast here because the scan is nearly in order already. */
static void add_in_reading_order(Values *members, BtValue member)
{
    BtValue *place = BT_PUSH(*members);
    for (; place > members->items && place[-1].place.y > member.place.y; place--)
        *place = place[-1];
    *place = member;
}

static void add_objects(Values *members, const World *world, const Actor *viewer)
{
    EACH_NEAR (cell, &world->cache->objects, viewer->at, sight_reach(stats_of(world, viewer))) {
        EACH_OBJECT_AT (object, world, cell) {
            if (object != viewer && perceives(world, viewer, object))
                add_in_reading_order(members, actor_value(world, object));
        }
    }
}

const Values *perceived_group(const World *world, const Actor *actor, Group group)
{
    WorldCache *cache = world->cache;
    const Bitmap *index = group == GROUP_ITEMS   ? &cache->piles
                          : group == GROUP_DOORS ? &cache->doors
                                                 : &cache->bodies;
    Values *members = &cache->groups[cache->formula_depth][group];
    members->count = 0;
    if (group == GROUP_OBJECTS) {
        add_objects(members, world, actor);
        return members;
    }
    EACH_NEAR (cell, index, actor->at, sight_reach(stats_of(world, actor))) {
        const BtValue member = member_at(world, actor, group, cell);
        if (member.kind != BT_UNSET)
            add_in_reading_order(members, member);
    }
    return members;
}
