/* Attacking, shooting, healing and summoning. Each of these actions builds a small ability every
 * time it is used, because a status or an item may have changed the actor's stats. */
#include "game/sim/rules/actions.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/effects.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

enum {
    SNEAK_ATTACK_FACTOR = 3,
};

static const char out_of_range[] = "it is out of range";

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

/* Whether the victim is asleep, or has not yet noticed any danger. */
static bool is_off_guard(const World *world, const Actor *victim)
{
    const bool notices_slowly = stats_of(world, victim)->senses.awareness.rise > 0;
    return victim->body == BODY_ASLEEP ||
           (notices_slowly && victim->alertness == ALERTNESS_UNAWARE);
}

static void attack(World *world, Actor *actor, Action action)
{
    Actor *victim = world_actor_at(world, action.at);
    if (!victim)
        return;
    touch(world, actor, victim);
    const Melee *melee = &stats_of(world, actor)->attack;
    const int factor = is_off_guard(world, victim) ? SNEAK_ATTACK_FACTOR : 1;
    const Effect effects[] = {
        {&effect_damage, &(AmountArgs){melee->damage * factor}, .tags = melee->tags},
        {&effect_stun, &(DurationArgs){melee->stun}, .tags = melee->tags},
    };
    const Ability blow = {.name = "attack",
                          .is_melee = true,
                          .loudness = LOUDNESS_FIGHT,
                          .sounds_like = "fighting",
                          .effects = effects,
                          .count = melee->stun > 0 ? 2 : 1};
    ability_apply(world, &(AbilityUse){&blow, actor->id, victim->id, action.at});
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
    if (has_ammunition(world, actor, stats_of(world, actor)->ranged))
        return stats_of(world, actor)->ranged;
    EACH_ITEM (item, world->cast) {
        if (actor->carried[item] > 0 &&
            has_ammunition(world, actor, item_of(world, item)->item.ranged))
            best = item_of(world, item)->item.ranged;
    }
    return best;
}

static const char *check_shot(const World *world, const Actor *actor, Action action)
{
    const Ranged ranged = ranged_of(world, actor);
    if (ranged.range == 0)
        return stats_of(world, actor)->ranged.range > 0 ? "it has no ammunition"
                                                        : "it has nothing to shoot with";
    if (same_cell(actor->at, action.at))
        return "the target is on its own cell";
    if (cell_distance(actor->at, action.at) > ranged.range)
        return out_of_range;
    return world_line_is_clear(world, actor->at, action.at) ? NULL : "there is no clear line";
}

char *explain_shot_refusal(const World *world, const Actor *actor, Action action,
                           const char *problem)
{
    return problem == out_of_range
               ? bt_format("%s: %d steps off, and its shots reach %d", problem,
                           cell_distance(actor->at, action.at), ranged_of(world, actor).range)
               : bt_duplicate_text(problem);
}

static void shoot(World *world, Actor *actor, Action action)
{
    const Ranged ranged = ranged_of(world, actor);
    if (ranged.uses)
        actor->carried[item_named(world->cast, ranged.uses)]--;
    const Effect damage = {&effect_damage, &(AmountArgs){ranged.damage}, .tags = ranged.tags};
    const Ability shot = {.name = "shoot",
                          .missile = true,
                          .loudness = LOUDNESS_SOFT_LANDING,
                          .effects = &damage,
                          .count = 1};
    ability_apply(
        world, &(AbilityUse){&shot, actor->id, .at = missile_landing(world, actor->at, action.at)});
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
    const Effect heal = {&effect_heal, &(AmountArgs){action.amount},
                         .on = same_cell(actor->at, action.at) ? ON_SELF : ON_TARGET};
    const Ability spell = {.name = "heal", .effects = &heal, .count = 1};
    ability_apply(world, &(AbilityUse){&spell, actor->id, .at = action.at});
}

const ActionRules rules_heal = {"heal", "cast a healing spell", check_heal, cast_heal};

static const char *check_summon(const World *world, const Actor *actor, BT_UNUSED Action action)
{
    Cell cell;
    const char *name = traits_of(world, actor)->creature.summons;
    const int species = name ? cast_find(world->cast, KIND_CREATURE, name) : NO_SPECIES;
    if (species == NO_SPECIES)
        return "its creature has no \"summons\"";
    return world_free_cell(world, &world->cast->species[species]->body.stats, actor->at, &cell)
               ? NULL
               : "there is no room for one more";
}

static void summon(World *world, Actor *actor, BT_UNUSED Action action)
{
    const SpawnArgs args = {traits_of(world, actor)->creature.summons, .count = 1,
                            .turns = LEFT_OUT, .is_summons = true};
    const Ability spell = {
        .name = "summon", .effects = &(Effect){&effect_spawn, &args}, .count = 1};
    ability_apply(world, &(AbilityUse){&spell, actor->id, .at = actor->at});
}

const ActionRules rules_summon = {"summon", "summoned help", check_summon, summon};
