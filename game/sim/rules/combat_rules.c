#include "game/sim/rules/combat_rules.h"

#include "game/sim/navigation/steps.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/damage.h"
#include "game/sim/rules/triggers.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/spawn.h"
#include "game/sim/world/world.h"

enum {
    SNEAK_ATTACK_FACTOR = 3,
};

static void wind_up(World *world, Actor *actor, Action action)
{
    if (actor->body == BODY_WINDING_UP && action.amount == 0)
        return;
    actor->body = BODY_WINDING_UP;
    actor->body_until = world->turn + action.amount;
    actor->aim = action.at;
    actor->winding = action.ability;
}

static const char *check_wind_up(const World *world, const Actor *actor, Action action)
{
    return action.ability ? check_ability(world, actor, action) : check_reach(world, actor, action);
}

const ActionRules rules_wind_up = {"wind_up", "wound up a blow", check_wind_up, wind_up};

/* Asleep, or awake but yet to notice the danger. */
static bool is_off_guard(const World *world, const Actor *victim)
{
    const bool is_slow = species_of(world, victim)->senses.awareness.rise > 0;
    return victim->body == BODY_ASLEEP || (is_slow && victim->alertness == ALERTNESS_UNAWARE);
}

static void attack(World *world, Actor *actor, Action action)
{
    const Melee *melee = &species_of(world, actor)->attack;
    Actor *victim = world_actor_at(world, action.at);
    if (!victim)
        return;
    touch(world, actor, victim);
    const int factor = is_off_guard(world, victim) ? SNEAK_ATTACK_FACTOR : 1;
    const int damage = hurt(world, victim, actor, melee->damage * factor);
    trigger(world, actor, TRIGGER_HIT,
            (Use){.target = victim->id, .at = action.at, .amount = damage});
    stun(world, victim, melee->stun);
    make_noise(world, &(Noise){action.at, LOUDNESS_FIGHT, actor, .sounds_like = "fighting"});
}

const ActionRules rules_attack = {"attack", "struck", check_reach, attack};

bool missile_advance(const World *world, Cell from, Cell to, int step, Cell *cell)
{
    const Cell next = line_cell(world_grid(world), from, to, step);
    const Terrain terrain = level_terrain(world_level(world), next);
    if (!terrain_info[terrain].is_walkable && terrain != TERRAIN_BARS)
        return false;
    *cell = next;
    return true;
}

Cell missile_landing(const World *world, Cell from, Cell to)
{
    Cell cell = from;
    for (int step = 1; step <= cell_distance(from, to); step++) {
        if (!missile_advance(world, from, to, step, &cell) || world_actor_at(world, cell))
            break;
    }
    return cell;
}

static bool has_ammunition(const World *world, const Actor *actor, Ranged ranged)
{
    const Item item = item_named(world->cast, ranged.uses);
    return ranged.range > 0 && (!ranged.uses || (item != NO_ITEM && actor->carried[item] > 0));
}

Ranged ranged_of(const World *world, const Actor *actor)
{
    Ranged best = {0};
    if (has_ammunition(world, actor, species_of(world, actor)->ranged))
        return species_of(world, actor)->ranged;
    EACH_ITEM (item, world->cast) {
        if (actor->carried[item] > 0 && has_ammunition(world, actor, item_of(world, item)->ranged))
            best = item_of(world, item)->ranged;
    }
    return best;
}

static const char *check_shot(const World *world, const Actor *actor, Action action)
{
    const Ranged ranged = ranged_of(world, actor);
    if (ranged.range == 0)
        return "it has nothing to shoot with";
    if (same_cell(actor->at, action.at) || cell_distance(actor->at, action.at) > ranged.range)
        return "it is out of range";
    return world_line_is_clear(world, actor->at, action.at) ? NULL : "there is no clear line";
}

static void shoot(World *world, Actor *actor, Action action)
{
    const Cell landing = missile_landing(world, actor->at, action.at);
    Actor *victim = world_actor_at(world, landing);
    const Ranged ranged = ranged_of(world, actor);
    if (victim && victim != actor)
        hurt(world, victim, actor, ranged.damage);
    if (ranged.uses)
        actor->carried[item_named(world->cast, ranged.uses)]--;
    make_noise(world, &(Noise){landing, LOUDNESS_SOFT_LANDING, .maker = actor});
}

const ActionRules rules_shoot = {"shoot", "shot", check_shot, shoot};

static const char *check_heal(const World *world, const Actor *actor, Action action)
{
    const Actor *patient =
        same_cell(actor->at, action.at) ? actor : perceived_at(world, actor, action.at);
    if (!patient)
        return "it perceives nobody there";
    return patient->hp < patient->max_hp ? NULL : "there is no wound to heal";
}

static void cast_heal(World *world, Actor *actor, Action action)
{
    // A ghost is on no cell, so it cannot be looked up by its own.
    const bool heals_itself = same_cell(actor->at, action.at);
    heal(world, heals_itself ? actor : world_actor_at(world, action.at), action.amount);
}

const ActionRules rules_heal = {"heal", "cast a healing spell", check_heal, cast_heal};

static int summoned_species(const World *world, const Actor *actor)
{
    const char *name = species_of(world, actor)->summons;
    return name ? cast_find(world->cast, KIND_CREATURE, name) : NO_SPECIES;
}

static const char *check_summon(const World *world, const Actor *actor, BT_UNUSED Action action)
{
    Cell cell;
    if (summoned_species(world, actor) == NO_SPECIES)
        return "its creature has no \"summons\"";
    return world_free_cell(world, actor->at, &cell) ? NULL : "there is no room for one more";
}

static void summon(World *world, Actor *actor, BT_UNUSED Action action)
{
    Cell cell;
    if (!world_free_cell(world, actor->at, &cell))
        return;
    Actor *helper = world_spawn(world, summoned_species(world, actor), cell, 0);
    if (!helper)
        return;
    helper->facing = actor->facing;
    world_emit(world, (Event){EVENT_APPEARED, helper, actor, .at = cell});
    rouse(world, helper);
}

const ActionRules rules_summon = {"summon", "summoned help", check_summon, summon};
