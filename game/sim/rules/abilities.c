#include "game/sim/rules/abilities.h"

#include "game/grid/flood.h"
#include "game/sim/navigation/steps.h"
#include "game/sim/rules/combat_rules.h"
#include "game/sim/rules/effects.h"
#include "game/sim/rules/spawning.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

#include <assert.h>

typedef BT_LIST(Actor *) Victims;

bool ability_covers(const World *world, const Ability *ability, Cell centre, Cell cell)
{
    if (ability->spreads) {
        flood_fill(&world->cache->search, world_ground(world, MOVE_ON_FOOT), centre,
                   ability->radius);
        return level_contains(world_level(world), cell) &&
               search_cost(&world->cache->search, cell) != UNREACHED;
    }
    return same_cell(centre, cell) || (cell_distance(centre, cell) <= ability->radius &&
                                       level_is_walkable(world_level(world), cell) &&
                                       world_line_is_clear(world, centre, cell));
}

Cell ability_centre(const World *world, const Ability *ability, Cell from, Cell aim)
{
    return ability->missile ? missile_landing(world, from, aim) : aim;
}

/* The one that was named, or else whoever stands on the cell; or NULL. */
static Actor *target_of(const World *world, const Use *use)
{
    Actor *there = world_actor_at(world, use->at);
    // A throw that falls at the thrower's feet does not hit it.
    return use->target                       ? world_actor(world, use->target)
           : there && there->id != use->doer ? there
                                             : NULL;
}

/* The world is not const, since a reading may use its scratch. It changes nothing. */
static Reading begin_reading(const World *world, const Use *use)
{
    const Actor *target = target_of(world, use);
    const Actor *other = world_actor(world, use->other);
    return (Reading){
        (World *)world,
        world_actor(world, use->doer),
        use->ability->tree,
        .given = {[GIVEN_IT] = target ? actor_value(world, target) : bt_place(use->at),
                  [GIVEN_OTHER] = other ? actor_value(world, other) : bt_unset(),
                  [GIVEN_AMOUNT] = bt_number(use->amount)},
    };
}

bool is_allowed(const World *world, const Use *use)
{
    Reading reading = begin_reading(world, use);
    return formula_holds(&reading, &use->ability->condition);
}

static void add_victim(Victims *victims, const World *world, const Use *use, Actor *victim)
{
    const Actor *doer = world_actor(world, use->doer);
    const Hits hits = use->ability->hits;
    if (!victim || (victim == doer && use->ability->radius > 0))
        return;
    if (hits == HITS_ALL || victim == doer ||
        stance_of(world, doer, victim) == (hits == HITS_ENEMIES ? STANCE_ENEMY : STANCE_FRIEND))
        *BT_PUSH(*victims) = victim;
}

/* Both are in reading order. */
static void fix_area(Victims *victims, Cells *cells, const World *world, const Use *use)
{
    const int radius = use->ability->radius;
    if (radius == 0) {
        *BT_PUSH(*cells) = use->at;
        add_victim(victims, world, use, target_of(world, use));
        return;
    }
    const Search *flood = &world->cache->search;
    if (use->ability->spreads)
        ability_covers(world, use->ability, use->at, use->at); // which leaves its flood there
    for (int y = use->at.y - radius; y <= use->at.y + radius; y++) {
        for (int x = use->at.x - radius; x <= use->at.x + radius; x++) {
            const Cell cell = cell_at(x, y);
            if (!level_is_walkable(world_level(world), cell) ||
                (use->ability->spreads ? search_cost(flood, cell) == UNREACHED
                                       : !ability_covers(world, use->ability, use->at, cell)))
                continue;
            *BT_PUSH(*cells) = cell;
            add_victim(victims, world, use, world_actor_at(world, cell));
            EACH_OBJECT_AT (object, world, cell) {
                if (!species_of(world, object)->solid && !species_of(world, object)->hidden)
                    add_victim(victims, world, use, object);
            }
        }
    }
}

/* Has it fall once, unless the chain has run out or its `if` is false. */
static void fall(Landing *landing, BtValue it, Actor *victim, Cell cell)
{
    Chain *chain = &landing->reading.world->cache->chain;
    const EffectType *type = &effect_types[landing->effect->type];
    assert(victim || type->falls != FALLS_ON_VICTIMS);
    if (type->falls == FALLS_ON_VICTIMS && victim->body == BODY_DEAD)
        return;
    if (!chain_charge(chain))
        return;
    landing->reading.given[GIVEN_IT] = it;
    landing->victim = victim;
    landing->cell = cell;
    if (formula_holds(&landing->reading, &landing->effect->condition))
        type->apply(landing);
}

static void spread(Landing *landing, const Use *use, BtValue aimed_at, Victims victims, Cells cells)
{
    const World *world = landing->reading.world;
    Actor *doer = landing->reading.doer;
    const Falls falls = effect_types[landing->effect->type].falls;
    if (landing->effect->on == ON_SELF) {
        fall(landing, aimed_at, doer, doer->at);
    } else if (falls == FALLS_ON_VICTIMS) {
        for (int i = 0; i < victims.count; i++)
            fall(landing, actor_value(world, victims.items[i]), victims.items[i],
                 victims.items[i]->at);
    } else if (falls == FALLS_ONCE || use->ability->radius == 0) {
        fall(landing, aimed_at, NULL, use->at);
    } else {
        for (int i = 0; i < cells.count; i++)
            fall(landing, bt_place(cells.items[i]), NULL, cells.items[i]);
    }
}

void land(World *world, const Use *use)
{
    Chain *chain = &world->cache->chain;
    const Ability *ability = use->ability;
    Landing landing = {.reading = begin_reading(world, use)};
    const BtValue aimed_at = landing.reading.given[GIVEN_IT];
    landing.reading.work = chain->work;
    chain->is_begun = true;

    chain->cause = (Cause){ability, .doer = use->doer};
    Actor *doer = landing.reading.doer;
    world_emit(world, (Event){EVENT_LANDED, doer, target_of(world, use), .at = use->at});

    Victims victims = {0};
    Cells cells = {0};
    fix_area(&victims, &cells, world, use);
    for (int i = 0; i < ability->count; i++) {
        chain->cause.effect = landing.effect = &ability->effects[i];
        landing.times = 0;
        spread(&landing, use, aimed_at, victims, cells);
    }
    free(victims.items);
    free(cells.items);
    chain->work = landing.reading.work;
    chain->cause = (Cause){0};
    if (ability->loudness > 0)
        make_noise(world,
                   &(Noise){use->at, ability->loudness, doer,
                            .sounds_like = ability->owner->kind == KIND_ITEM ? NULL : "a noise"});
}

void land_if_allowed(World *world, const Use *use)
{
    Chain *chain = &world->cache->chain;
    if (chain->effects == MAX_CHAIN_EFFECTS) {
        chain->is_cut_short = true;
        return;
    }
    Reading reading = begin_reading(world, use);
    reading.work = chain->work;
    const bool holds = formula_holds(&reading, &use->ability->condition);
    chain->work = reading.work;
    if (holds)
        land(world, use);
}

/* A deed aims at a cell. Only an object that lies there, under anybody's feet, must be named. */
static Use use_for_action(const World *world, const Actor *actor, const Ability *ability,
                          Action action)
{
    Use use = {ability, actor->id, .at = ability_centre(world, ability, actor->at, action.at)};
    const Actor *named = world_actor(world, action.target);
    if (same_cell(use.at, actor->at) && species_of(world, actor)->solid) // a ghost is on no cell
        use.target = actor->id;
    if (named && named->body != BODY_DEAD && same_cell(named->at, use.at) &&
        !species_of(world, named)->solid)
        use.target = named->id;
    return use;
}

static const char *check_aim(const World *world, const Actor *actor, const Ability *ability,
                             Action action)
{
    if (same_cell(actor->at, action.at))
        return NULL;
    if (!level_contains(world_level(world), action.at))
        return "that is off the map";
    if (cell_distance(actor->at, action.at) > ability->range)
        return "it is out of range";
    if (ability->through_walls)
        return NULL;
    if (ability->range == 1)
        return check_reach(world, actor, action);
    return world_line_is_clear(world, actor->at, action.at) ? NULL : "there is no clear line";
}

const char *check_ability(const World *world, const Actor *actor, Action action)
{
    const Ability *ability = abilities_find(species_of(world, actor)->abilities, action.ability);
    if (!ability)
        return "it has no such ability";
    // One that has been wound up lands where it was aimed, whatever has changed.
    if (actor->body == BODY_WINDING_UP && actor->winding == action.ability && action.amount == 0)
        return NULL;
    const char *problem = check_aim(world, actor, ability, action);
    if (problem)
        return problem;
    const Use use = use_for_action(world, actor, ability, action);
    if (!is_allowed(world, &use))
        return "the ability's \"if\" is false";
    return only_spawns_with_no_room(world, &use) ? "there is no room for what it spawns" : NULL;
}

static void perform(World *world, Actor *actor, Action action)
{
    const Ability *ability = abilities_find(species_of(world, actor)->abilities, action.ability);
    const Use use = use_for_action(world, actor, ability, action);
    land(world, &use);
}

const ActionRules rules_perform = {"perform", "performed", check_ability, perform};

static Use use_for_offer(const Ability *offer, const Actor *object, const Actor *user)
{
    return (Use){offer, object->id, user->id, .at = user->at};
}

Action action_to_operate(const World *world, const Actor *user, const Actor *object)
{
    if (!object)
        return (Action){ACTION_OPERATE, .at = user->at};
    Action action = {ACTION_OPERATE, object->at, .target = object->id};
    const Abilities offers = species_of(world, object)->offers;
    for (int i = 0; i < offers.count && !action.ability; i++) {
        const Use use = use_for_offer(&offers.items[i], object, user);
        action.ability = is_allowed(world, &use) ? bt_symbol(offers.items[i].name) : 0;
    }
    return action;
}

static const char *check_operate(const World *world, const Actor *actor, Action action)
{
    const Actor *object = world_actor(world, action.target);
    if (!same_cell(actor->at, action.at) && check_reach(world, actor, action))
        return check_reach(world, actor, action);
    if (!object || object->body == BODY_DEAD || !same_cell(object->at, action.at))
        return "it is not there";
    if (species_of(world, object)->offers.count == 0)
        return "that has no use";
    const Ability *offer = abilities_find(species_of(world, object)->offers, action.ability);
    if (!offer)
        return action.ability ? "it makes no such offer" : "it has nothing to offer now";
    const Use use = use_for_offer(offer, object, actor);
    return is_allowed(world, &use) ? NULL : "the offer's \"if\" is false";
}

static void operate(World *world, Actor *actor, Action action)
{
    const Actor *object = world_actor(world, action.target);
    const Ability *offer = abilities_find(species_of(world, object)->offers, action.ability);
    const Use use = use_for_offer(offer, object, actor);
    land(world, &use);
}

const ActionRules rules_operate = {"use_object", "used an object's", check_operate, operate};
