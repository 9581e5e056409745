#include "game/sim/rules/effects.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

/* Returns the species to spawn. Returns NO_SPECIES if the effect spawns an item, names an unknown
 * creature, or would copy the player. */
static int spawned_species(const World *world, const SpawnArgs *spawn, const Actor *doer,
                           bool has_kind)
{
    const Cast *cast = world->cast;
    if (has_kind)
        return spawn->kind.kind == BT_TEXT
                   ? cast_find(cast, KIND_CREATURE,
                               bt_registry_text_of(cast->registry, spawn->kind.symbol))
                   : NO_SPECIES;
    if (spawn->creature)
        return cast_find(cast, KIND_CREATURE, spawn->creature);
    if (spawn->object)
        return cast_find(cast, KIND_OBJECT, spawn->object);
    return spawn->item || is_player(world, doer) ? NO_SPECIES : doer->species;
}

static bool find_room(const World *world, int species, Cell near, Cell *cell)
{
    *cell = near;
    if (!world->cast->species[species]->body.solid && level_is_walkable(world_level(world), near))
        return true;
    return world_free_cell_within(world, &world->cast->species[species]->body.stats, near,
                                  FREE_CELL_SEARCH, cell);
}

bool only_spawns_with_no_room(const World *world, const AbilityUse *use)
{
    const Actor *doer = world_actor(world, use->doer);
    for (int i = 0; i < use->ability->count; i++) {
        const Effect *effect = &use->ability->effects[i];
        if (effect->type != &effect_spawn)
            return false;
        const int species =
            spawned_species(world, effect->args, doer, bt_json_field(effect->json, "kind"));
        Cell cell;
        if (species == NO_SPECIES ||
            find_room(world, species, effect->on == ON_SELF ? doer->at : use->at, &cell))
            return false;
    }
    return use->ability->count > 0;
}

/* Removes an object of that species from the cell, so that a new one can replace it. Returns
 * whether there was one. */
static bool clear_own_kind(World *world, int species, Cell cell)
{
    EACH_OBJECT_AT (object, world, cell) {
        if (object->species == species) {
            make_way(world, object);
            return true;
        }
    }
    return false;
}

/* If a status has changed the doer's faction, gives that status to the spawned creature too,
 * provided that the two would normally be friends. */
static void share_allegiance(World *world, const Actor *doer, Actor *newcomer)
{
    const int side = side_of_actor(world, doer);
    if (side == doer->species || is_object(world, newcomer) ||
        cast_stance(world->cast, newcomer->species, doer->species) != STANCE_FRIEND)
        return;
    const int32_t until = actor_status((Actor *)doer, side)->until;
    if (until != WHILE_HELD)
        status_gain(world, newcomer, side, until);
}

static void welcome(EffectContext *context, const SpawnArgs *args, Actor *newcomer)
{
    World *world = context->world;
    const Actor *doer = context->doer;
    newcomer->facing = doer->facing;
    newcomer->gone_after = turn_after(world, args->turns);
    newcomer->master = args->bound ? doer->id : 0;
    believe(world, newcomer, PERCEPT_SUMMONER, actor_value(world, doer),
            (Source)BT_SOURCE_FIRST_VALUE);
    share_allegiance(world, doer, newcomer);
    const Formula *value = args->blackboard.values;
    BT_EACH_JSON (key, args->blackboard.json)
        actor_set_key(world, newcomer, key->name, formula_value(context->formulas, value++));
    AbilityUse use = *context->use;
    use.ability = args->does.ability;
    use.target = newcomer->id;
    use.at = newcomer->at;
    if (use.ability)
        queue_ability(world, &use);
}

/* Returns false if there is no room. */
static bool spawn_one(EffectContext *context, const SpawnArgs *args, int species)
{
    World *world = context->world;
    const Actor *doer = context->doer;
    Cell cell;
    if (world_next_slot(world) == MAX_ACTORS)
        world_note_limit(world, LIMIT_ACTORS);
    if (!world_has_room_in_place(world) || !find_room(world, species, context->cell, &cell))
        return false;
    const bool replaces = clear_own_kind(world, species, cell);
    const bool joins_pack = species == doer->species && !args->is_summons;
    Actor *actor = world_spawn(world, species, cell, joins_pack ? doer->pack : 0);
    welcome(context, args, actor);
    world_emit(world, (Event){replaces ? EVENT_RENEWED : EVENT_APPEARED, actor, doer, .at = cell,
                              .amount = context->events});
    context->events += !replaces;
    if (actor->body != BODY_ASLEEP || args->is_summons)
        rouse(world, actor);
    return true;
}

static void spawn_items(EffectContext *context, const SpawnArgs *args)
{
    World *world = context->world;
    const Item item = item_named(world->cast, args->item);
    const Pile pile = {.item = (uint8_t)item, .count = (uint8_t)args->count};
    if (item == NO_ITEM ||
        !world_drop_pile_within(world, context->cell, pile, FREE_CELL_SEARCH, &context->cell))
        return;
    if (args->turns != LEFT_OUT)
        *BT_PUSH(world_level(world)->fleeting) =
            (FleetingPile){context->cell, pile, turn_after(world, args->turns)};
    const ItemTraits *traits = &item_of(world, item)->item;
    effect_report(context, NULL, (Verb){.it = "on the ground there is now"}, "%s",
                  args->count == 1 ? traits->one : traits->many);
}

static void apply_spawn(EffectContext *context, const void *raw)
{
    const SpawnArgs *args = raw;
    World *world = context->world;
    if (args->count <= 0)
        return;
    if (args->item)
        spawn_items(context, args);
    const int species = spawned_species(
        world, args, context->doer, bt_json_field(world->cache->chain.cause.effect->json, "kind"));
    if (species == NO_SPECIES)
        return;
    // Spawn only one non-solid object, because each further copy would replace the previous one.
    int left = world->cast->species[species]->body.solid ? args->count : 1;
    // Each spawn after the first counts towards MAX_CHAIN_EFFECTS. That bounds the number of actors
    // that world_reserve must make room for.
    while (spawn_one(context, args, species) && --left > 0 && chain_charge(&world->cache->chain))
        continue;
}

static const char *verify_spawn(const void *raw, const BtJson *json)
{
    const SpawnArgs *args = raw;
    if (!!args->creature + !!args->object + !!args->item + !!bt_json_field(json, "kind") > 1)
        return "spawn takes only one of \"creature\", \"object\", \"item\" and \"kind\"";
    if (args->item && (args->does.ability || args->bound))
        return "an item takes no \"does\" or \"bound\"";
    return args->item && args->blackboard.json ? "an item has no blackboard" : NULL;
}

const EffectType effect_spawn = {
    .name = "spawn",
    .doc = "Puts creatures, objects or items on the target cell, or on the nearest free cells. If "
           "no field says what to spawn, the effect spawns the doer's own kind.",
    .summary = "spawns[ {count}][ {kind}][ {creature}][ {object}][ {item}][ for {turns} turns]",
    .past = "spawned[ {what}][ {item}]",
    .apply = apply_spawn,
    .scope = EACH_CELL,
    BT_FIELDS(
        SpawnArgs,
        BT_STRING(SpawnArgs, creature, .content = CONTENT_CREATURE, .doc = "A creature's name."),
        EFFECT_VALUE(SpawnArgs, kind, BT_KINDS(BT_TEXT),
                     .doc = "In place of `creature`: an expression that gives a creature's name, "
                            "such as `kind(it)`. An unknown name spawns nothing."),
        BT_STRING(SpawnArgs, object, .content = CONTENT_OBJECT, .doc = "An object's name."),
        BT_STRING(SpawnArgs, item, .content = CONTENT_ITEM, .doc = "An item's name."),
        EFFECT_NUMBER("count", SpawnArgs, count, .min = -MAX_STACK, .max = MAX_STACK, .absent = 1,
                      .doc = "How many; 1 if left out."),
        EFFECT_DURATION(SpawnArgs, "Whatever was spawned vanishes after this many turns."),
        BT_PARAM(SpawnArgs, blackboard, BT_PARAM_JSON, .schema = "{'type': 'object'}",
                 .takes = "an object of expressions", .content = BT_CONTENT_EXPRESSION,
                 .names = CONTENT_OTHERS_KEY, .doc = "Initial values for the new creatures' keys."),
        BT_PARAM(SpawnArgs, does, BT_PARAM_JSON, .schema = EFFECTS_SCHEMA,
                 .takes = "a list of effects", .content = CONTENT_EFFECT,
                 .doc =
                     "Effects that the spawner applies to each creature or object that it spawns."),
        BT_FLAG(SpawnArgs, bound, .fallback = "false",
                .doc = "The spawned creatures or objects vanish when the spawner dies or is "
                       "removed from the world.")),
    .verify = verify_spawn,
};
