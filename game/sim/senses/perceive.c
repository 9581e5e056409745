#include "game/sim/senses/perceive.h"

#include "game/sim/senses/nearest.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/tables.h"

void believe(const World *world, Actor *actor, Percept percept, BtValue value, Source source)
{
    const bool fades =
        (int)percept >= FIRST_REMEMBERED_PERCEPT && (int)percept < FIRST_STANDING_PERCEPT;
    actor->percepts[percept] = (BtBelief){
        .value = value,
        .turn = world->turn,
        .expires = fades ? world->turn + stats_of(world, actor)->senses.memory + 1 : 0,
        .source = (uint16_t)source,
    };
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
        believe(world, actor, percept, actor_value(world, other), sense_of(world, actor, other));
}

/* Records the nearest enemy in the actor's percepts. A suspicious creature gets only the `glimpse`
 * percept, and an unaware one gets nothing. */
static void note_enemy(const World *world, Actor *actor, const Actor *enemy)
{
    update_awareness(world, actor, enemy);
    if (!enemy)
        return;
    const Source source = sense_of(world, actor, enemy);
    if (actor->alertness == ALERTNESS_ALERT) {
        believe(world, actor, PERCEPT_ENEMY, actor_value(world, enemy), source);
        believe(world, actor, PERCEPT_LAST_ENEMY, bt_place(enemy->at), source);
    } else if (actor->alertness == ALERTNESS_SUSPICIOUS) {
        believe(world, actor, PERCEPT_GLIMPSE, bt_place(enemy->at), source);
    }
}

/* Like `perceives`, but for speed it looks up the cell's occupant only within touching distance. */
static bool perceives_cell(const World *world, const Actor *actor, Cell cell)
{
    const bool is_plain =
        cell_distance(actor->at, cell) > 1 &&
        (world->cast->terrain_set_count == 0 || level_is_walkable(world_level(world), cell));
    return is_plain ? sees_cell(world, actor, cell) : perceived_at(world, actor, cell) != NULL;
}

static const Actor *nearest_actor(const World *world, const Actor *actor,
                                  const Candidates *candidates)
{
    Cell cell;
    return find_nearest(candidates, perceives_cell, world, actor, &cell)
               ? world_actor_at(world, cell)
               : NULL;
}

static void keep_the_hurt(const World *world, const Actor *actor, Candidates *candidates)
{
    int kept = 0;
    for (int i = 0; i < candidates->count; i++) {
        const Actor *other = world_actor_at(world, candidate_cell(candidates->items[i], actor->at));
        candidates->items[kept] = candidates->items[i];
        kept += other->hp < other->max_hp;
    }
    candidates->count = kept;
}

/* Moves each actor that a `hostile` expression makes an enemy from `others` to `enemies`. */
static void add_personal_enemies(const World *world, const Actor *actor, Candidates *others,
                                 Candidates *enemies)
{
    int kept = 0;
    for (int i = 0; i < others->count; i++) {
        const Candidate candidate = others->items[i];
        if (is_hostile(world, actor, world_actor_at(world, candidate_cell(candidate, actor->at))))
            enemies->items[enemies->count++] = candidate;
        else
            others->items[kept++] = candidate;
    }
    others->count = kept;
}

/* The actors within `reach`, in one list for each Stance. */
static Candidates *actors_near(const World *world, const Actor *actor, int reach)
{
    Candidates *by_stance = world->cache->candidates;
    for (Stance stance = 0; stance < STANCE_COUNT; stance++)
        by_stance[stance].count = 0;
    const Cell from = actor->at;
    const uint8_t *stances = cast_stances(world->cast, side_of_actor(world, actor));
    EACH_NEAR (cell, &world->cache->bodies, from, reach) {
        const Stance stance = stances[cache_occupant(world->cache, cell).side];
        candidates_add(&by_stance[stance], from, cell);
    }
    if (may_be_hostile(world, actor)) {
        add_personal_enemies(world, actor, &by_stance[STANCE_NEUTRAL], &by_stance[STANCE_ENEMY]);
        add_personal_enemies(world, actor, &by_stance[STANCE_FRIEND], &by_stance[STANCE_ENEMY]);
    }
    return by_stance;
}

static void perceive_actors(const World *world, Actor *actor, int reach)
{
    Candidates *by_stance = actors_near(world, actor, reach);
    note_enemy(world, actor, nearest_actor(world, actor, &by_stance[STANCE_ENEMY]));
    const Actor *friend = nearest_actor(world, actor, &by_stance[STANCE_FRIEND]);
    if (!friend)
        return;
    note_actor(world, actor, PERCEPT_FRIEND, friend);
    if (friend->hp == friend->max_hp) {
        keep_the_hurt(world, actor, &by_stance[STANCE_FRIEND]);
        friend = nearest_actor(world, actor, &by_stance[STANCE_FRIEND]);
    }
    note_actor(world, actor, PERCEPT_HURT_FRIEND, friend);
}

static void perceive_player(const World *world, Actor *actor)
{
    const Actor *player = world_player(world);
    if (!player || player == actor || player->body == BODY_DEAD || !perceives(world, actor, player))
        return;
    note_actor(world, actor, PERCEPT_PLAYER, player);
    if (traits_of(world, actor)->role == ROLE_PET)
        note_actor(world, actor, PERCEPT_OWNER, player);
}

/* Unsets the `player` percept if the player is an enemy that the creature has not yet noticed. Such
 * a creature gets at most the `glimpse` percept. */
static void overlook_unnoticed_player(const World *world, Actor *actor)
{
    BtValue *player = &actor->percepts[PERCEPT_PLAYER].value;
    if (player->kind != BT_UNSET && actor->alertness != ALERTNESS_ALERT &&
        stance_of(world, actor, world_player(world)) == STANCE_ENEMY)
        player->kind = BT_UNSET;
}

static bool finds_food(const World *world, const Actor *actor, Cell cell)
{
    return item_has_tag(world, apparent_pile(world, cell).item, TAG_FOOD) &&
           finds_pile(world, actor, cell);
}

static const Candidates *things_near(const World *world, const Bitmap *things, Cell from, int reach)
{
    Candidates *candidates = &world->cache->candidates[0];
    candidates->count = 0;
    EACH_NEAR (cell, things, from, reach)
        candidates_add(candidates, from, cell);
    return candidates;
}

static void perceive_piles(const World *world, Actor *actor, int reach)
{
    Cell cell;
    const Candidates *piles = things_near(world, &world->cache->piles, actor->at, reach);
    if (!find_nearest(piles, finds_pile, world, actor, &cell))
        return;
    believe(world, actor, PERCEPT_ITEM, pile_value(world, cell), SOURCE_EYE);
    if (find_nearest(piles, finds_food, world, actor, &cell))
        believe(world, actor, PERCEPT_FOOD, pile_value(world, cell), SOURCE_EYE);
}

static void perceive_door(const World *world, Actor *actor, int reach)
{
    Cell cell;
    const Candidates *doors = things_near(world, &world->cache->doors, actor->at, reach);
    if (find_nearest(doors, finds_cell, world, actor, &cell))
        believe(world, actor, PERCEPT_DOOR, bt_place(cell), SOURCE_EYE);
}

/* Finds the nearest actor with that stance by testing every actor on the level. The faster
 * SideIndex cannot be used, because it ignores `hostile` expressions. */
static const Actor *nearest_of_all(const World *world, const Actor *actor, Stance stance,
                                   bool is_wounded)
{
    NearestCell nearest = {.from = actor->at};
    EACH_NEAR (cell, &world->cache->bodies, actor->at, MAX_LEVEL_SIDE) {
        const Actor *other = world_actor_at(world, cell);
        if (!world_spend_work((World *)world, 1))
            break;
        if (other != actor && is_nearer(&nearest, cell) &&
            (!is_wounded || other->hp < other->max_hp) && stance_at(world, actor, cell) == stance)
            nearest = (NearestCell){actor->at, cell, .is_found = true};
    }
    return nearest.is_found ? world_actor_at(world, nearest.cell) : NULL;
}

static const Actor *nearest_on_level(const World *world, const Actor *actor, Stance stance,
                                     bool is_wounded)
{
    if (may_be_hostile(world, actor))
        return nearest_of_all(world, actor, stance, is_wounded);
    const SideIndex *index = world_side_index(world);
    const uint8_t *stances = cast_stances(world->cast, side_of_actor(world, actor));
    // A ghost, or an object that is not solid, may have somebody else on its own cell.
    const bool shares_cell = world_actor_at(world, actor->at) != actor;
    NearestCell nearest = {.from = actor->at};
    for (int side = 0; side < index->count; side++) {
        const SideCells *cells = &index->sides[side];
        if (stances[side] == stance)
            seek_nearest(&nearest, is_wounded ? &cells->wounded : &cells->bodies, shares_cell);
    }
    return nearest.is_found ? world_actor_at(world, nearest.cell) : NULL;
}

static void perceive_on_level(const World *world, Actor *actor, Percept percept,
                              const Bitmap *index)
{
    NearestCell nearest = {.from = actor->at};
    seek_nearest(&nearest, index, !is_false_item(world, actor));
    if (nearest.is_found)
        believe(world, actor, percept,
                percept == PERCEPT_DOOR ? bt_place(nearest.cell) : pile_value(world, nearest.cell),
                SOURCE_EYE);
}

/* Fills in the percepts of a creature with `senses.all`, which perceives the whole level. */
static void perceive_level(const World *world, Actor *actor)
{
    perceive_on_level(world, actor, PERCEPT_ITEM, &world->cache->piles);
    perceive_on_level(world, actor, PERCEPT_FOOD, &world_side_index(world)->food);
    perceive_on_level(world, actor, PERCEPT_DOOR, &world->cache->doors);
    note_enemy(world, actor, nearest_on_level(world, actor, STANCE_ENEMY, false));
    note_actor(world, actor, PERCEPT_FRIEND, nearest_on_level(world, actor, STANCE_FRIEND, false));
    note_actor(world, actor, PERCEPT_HURT_FRIEND,
               nearest_on_level(world, actor, STANCE_FRIEND, true));
}

void perceive(World *world, Actor *actor)
{
    for (int percept = 0; percept < FIRST_REMEMBERED_PERCEPT; percept++)
        actor->percepts[percept].value.kind = BT_UNSET;
    if (actor->body == BODY_ASLEEP)
        return;

    // Creatures come last, because a `hostile` expression may read the other percepts.
    const Stats *stats = stats_of(world, actor);
    perceive_player(world, actor);
    if (stats->senses.all) {
        perceive_level(world, actor);
    } else {
        if (world->cache->piles.count > 0)
            perceive_piles(world, actor, sight_reach(stats));
        if (world->cache->doors.count > 0)
            perceive_door(world, actor, sight_reach(stats));
        perceive_actors(world, actor, sight_reach(stats));
    }
    overlook_unnoticed_player(world, actor);
    Cell trail;
    if (follow_scent(world, actor, &trail))
        believe(world, actor, PERCEPT_SCENT, bt_place(trail), SOURCE_NOSE);
    review_entities(world, actor);
}

bool actor_give_key(World *world, Actor *actor, const char *key, BtBelief gift)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (!agent.tree)
        return false;
    const BtKey found = bt_tree_find_key(agent.tree, key);
    const BtKeyInfo *info = bt_key_info(agent.tree, found);
    BtBelief *belief = NULL;
    if (info->host && info->host->forget) {
        believe(world, actor, (Percept)info->host->id, gift.value, (Source)BT_SOURCE_OUTSIDE);
        belief = &actor->percepts[info->host->id];
    } else if (bt_board_set(&agent, found, gift.value)) {
        PackKey *shared = info->is_shared ? pack_key(world, actor, info->symbol) : NULL;
        belief = shared ? &shared->belief : bt_board_slot(&agent, found);
    } else {
        return false;
    }
    belief->expires = gift.expires > 0 ? gift.expires : belief->expires;
    belief->from = gift.from;
    refresh_light(world, actor);
    return true;
}

bool actor_give_entry(World *world, const Actor *actor, const char *name, BtValue index,
                      BtBelief gift)
{
    const BtTree *tree = species_of(world, actor)->tree;
    const BtKeyInfo *key = tree ? bt_key_info(tree, bt_tree_find_key(tree, name)) : NULL;
    Table *table = key && key->table ? table_of(world, actor, key) : NULL;
    gift.turn = world->turn;
    gift.source = BT_SOURCE_OUTSIDE;
    if (!table || !(BT_KINDS(index.kind) & BT_INDEX_KINDS))
        return false;
    world_put_entry(world, table, index, gift, key->table->otherwise);
    return true;
}

bool actor_set_key(World *world, Actor *actor, const char *key, BtValue value)
{
    return actor_give_key(world, actor, key, (BtBelief){.value = value});
}
