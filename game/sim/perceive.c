/* Fills in what an actor perceives at the start of its go. */
#include "game/sim/senses.h"

#include <limits.h>

/* The best candidate so far for one percept. */
typedef struct {
    int rank;
    Cell at;
} Nearest;

static const Nearest none_yet = {.rank = INT_MAX};

static bool is_found(Nearest nearest)
{
    return nearest.rank != INT_MAX;
}

/* Lower is nearer: by steps, and among equals by the straighter line. */
static int rank_of(Cell from, Cell to)
{
    return bt_distance(from, to) * 2 * (MAX_SIGHT + 1) + abs(from.x - to.x) + abs(from.y - to.y);
}

static void consider(Nearest *nearest, int rank, Cell at)
{
    if (rank < nearest->rank)
        *nearest = (Nearest){rank, at};
}

static void note(const World *world, Actor *actor, Percept percept, BtValue value, Source source)
{
    actor->percepts[percept] =
        (BtBelief){.value = value, .turn = world->turn, .source = (uint16_t)source};
}

void remember(const World *world, Actor *actor, Percept percept, BtValue value, Source source)
{
    note(world, actor, percept, value, source);
    actor->percepts[percept].expires = world->turn + species_of(world, actor)->senses.memory + 1;
}

void touch(const World *world, Actor *a, Actor *b)
{
    a->felt = b->id;
    b->felt = a->id;
    a->felt_on = b->felt_on = world->turn;
}

static Source sense_of(const World *world, const Actor *actor, const Actor *other)
{
    return actor->felt == other->id && !sees_cell(world, actor, other->at) ? SOURCE_TOUCH
                                                                           : SOURCE_EYE;
}

static void note_actor(const World *world, Actor *actor, Percept percept, const Actor *other)
{
    if (other)
        note(world, actor, percept, actor_value(world, other), sense_of(world, actor, other));
}

static const Actor *found_actor(const World *world, Nearest nearest)
{
    return is_found(nearest) ? world_actor_at(world, nearest.at) : NULL;
}

/* An enemy in plain sight is still only a glimpse to a creature that is not yet alert. */
static void note_enemy(const World *world, Actor *actor, const Actor *enemy)
{
    update_awareness(world, actor, enemy);
    if (!enemy)
        return;
    const Source source = sense_of(world, actor, enemy);
    if (actor->alertness == ALERTNESS_ALERT) {
        note(world, actor, PERCEPT_ENEMY, actor_value(world, enemy), source);
        remember(world, actor, PERCEPT_LAST_ENEMY, bt_place(enemy->at), source);
    } else if (actor->alertness == ALERTNESS_SUSPICIOUS) {
        remember(world, actor, PERCEPT_GLIMPSE, bt_place(enemy->at), source);
    }
}

static bool is_hurt(const Actor *actor)
{
    return actor->hp < actor->max_hp;
}

/* As perceives, but it looks at the one who stands there only if they could be felt. */
static bool perceives_cell(const World *world, const Actor *actor, Cell cell)
{
    return bt_distance(actor->at, cell) > 1 ? sees_cell(world, actor, cell)
                                            : perceives(world, actor, world_actor_at(world, cell));
}

static void perceive_actors(const World *world, Actor *actor, int reach)
{
    Nearest enemy = none_yet;
    Nearest friend = none_yet;
    Nearest hurt_friend = none_yet;
    BT_EACH_NEAR (cell, &world->scratch->bodies, actor->at, reach) {
        const Stance stance = cast_stance(world->cast, actor->species,
                                          scratch_occupant(world->scratch, cell).species);
        if (bt_same_place(cell, actor->at) || stance == STANCE_NEUTRAL)
            continue;
        // The sight line is the dear part, so it is drawn only for one that would be the nearest.
        const int rank = rank_of(actor->at, cell);
        Nearest *kind = stance == STANCE_ENEMY ? &enemy : &friend;
        const bool is_hurt_friend = stance == STANCE_FRIEND && is_hurt(world_actor_at(world, cell));
        const bool matters = rank < kind->rank || (is_hurt_friend && rank < hurt_friend.rank);
        if (!matters || !perceives_cell(world, actor, cell))
            continue;
        consider(kind, rank, cell);
        if (is_hurt_friend)
            consider(&hurt_friend, rank, cell);
    }
    note_enemy(world, actor, found_actor(world, enemy));
    note_actor(world, actor, PERCEPT_FRIEND, found_actor(world, friend));
    note_actor(world, actor, PERCEPT_HURT_FRIEND, found_actor(world, hurt_friend));
}

static void perceive_player(const World *world, Actor *actor)
{
    const Actor *player = world_player(world);
    if (!player || player == actor || player->body == BODY_DEAD || !perceives(world, actor, player))
        return;
    if (stance_of(world, actor, player) != STANCE_ENEMY || actor->alertness == ALERTNESS_ALERT)
        note_actor(world, actor, PERCEPT_PLAYER, player);
    if (species_of(world, actor)->role == ROLE_PET)
        note_actor(world, actor, PERCEPT_OWNER, player);
}

/* Even in the dark or with its back turned, a creature finds the things within its reach. */
static bool finds_cell(const World *world, const Actor *actor, Cell cell)
{
    return bt_distance(actor->at, cell) <= 1 || sees_cell(world, actor, cell);
}

static void perceive_things(const World *world, Actor *actor, int reach)
{
    Nearest item = none_yet;
    Nearest food = none_yet;
    Nearest door = none_yet;
    BT_EACH_NEAR (cell, &world->scratch->piles, actor->at, reach) {
        const int rank = rank_of(actor->at, cell);
        const bool is_food = item_info[level_pile(world_level(world), cell).item].is_food;
        if (rank >= (is_food ? food.rank : item.rank) || !finds_cell(world, actor, cell))
            continue;
        consider(&item, rank, cell);
        if (is_food)
            consider(&food, rank, cell);
    }
    BT_EACH_NEAR (cell, &world->scratch->doors, actor->at, reach) {
        if (rank_of(actor->at, cell) < door.rank && finds_cell(world, actor, cell))
            consider(&door, rank_of(actor->at, cell), cell);
    }
    if (is_found(item))
        note(world, actor, PERCEPT_ITEM, pile_value(world, item.at), SOURCE_EYE);
    if (is_found(food))
        note(world, actor, PERCEPT_FOOD, pile_value(world, food.at), SOURCE_EYE);
    if (is_found(door))
        note(world, actor, PERCEPT_DOOR, bt_place(door.at), SOURCE_EYE);
}

void perceive(World *world, Actor *actor)
{
    for (Percept percept = 0; percept < PERCEPT_LAST_ENEMY; percept++)
        actor->percepts[percept].value.kind = BT_UNSET;
    if (actor->body == BODY_ASLEEP)
        return;
    const int sight = species_of(world, actor)->senses.sight;
    const int reach = sight > 1 ? sight : 1;
    perceive_actors(world, actor, reach);
    perceive_player(world, actor);
    perceive_things(world, actor, reach);
    Cell trail;
    if (follow_scent(world, actor, &trail))
        note(world, actor, PERCEPT_SCENT, bt_place(trail), SOURCE_NOSE);
    review_entities(world, actor);
}
