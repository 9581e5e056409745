#include "game/content/map.h"

#include "ai/base/random.h"
#include "game/grid/search.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

void legend_lay(const Legend *meaning, Level *level, Cell cell)
{
    level->terrain[level_index(level, cell)] = (uint8_t)meaning->terrain;
    Tile *tile = level_tile(level, cell);
    *tile = (Tile){.is_dark = meaning->dark};
    if (meaning->item_number != NO_ITEM)
        tile->pile = (Pile){(uint8_t)meaning->item_number, (uint8_t)meaning->count, meaning->owned};
}

static BtValue moved(BtRegistry *registry, BtValue value, Cell origin)
{
    if (value.kind == BT_PLACE)
        return bt_place(cell_at(value.place.x + origin.x, value.place.y + origin.y));
    if (value.kind != BT_ROUTE)
        return value;
    int count = 0;
    const Cell *stops = bt_registry_route_of(registry, value.symbol, &count);
    Cell *copy = bt_allocate(count, sizeof *copy);
    for (int i = 0; i < count; i++)
        copy[i] = moved(registry, bt_place(stops[i]), origin).place;
    value = bt_registry_route(registry, copy, count);
    free(copy);
    return value;
}

Actor *legend_spawn(const Legend *meaning, World *world, Cell cell, Cell origin)
{
    if (meaning->underfoot != NO_SPECIES)
        world_spawn(world, meaning->underfoot, cell, 0);
    Actor *actor =
        world_spawn(world, meaning->species, cell, meaning->pack ? bt_symbol(meaning->pack) : 0);
    actor->name = meaning->name ? bt_symbol(meaning->name) : 0;
    actor->facing = meaning->facing;
    if (meaning->hp > 0)
        actor->hp = meaning->hp;
    if (actor->hp > actor->max_hp)
        actor->max_hp = actor->hp;
    if (bt_json_field(meaning->json, "asleep"))
        actor->body = meaning->asleep ? BODY_ASLEEP : BODY_READY;
    if (meaning->carries)
        stock_actor(world->cast, actor, meaning->carried);
    if (meaning->statuses)
        set_lasting_statuses(world, actor, traits_of(world, actor)->statuses,
                             meaning->status_names);
    for (int i = 0; i < meaning->presets.count; i++) {
        const Preset *preset = &meaning->presets.items[i];
        actor_set_key(world, actor, preset->key,
                      moved(world->cast->registry, preset->value, origin));
    }
    return actor;
}

static void spawn_all(const Map *map, World *world, bool wants_player)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const Legend *meaning = map_meaning(map, cell_at(x, y));
            if (meaning->species != NO_SPECIES &&
                (meaning->species == PLAYER_SPECIES) == wants_player)
                legend_spawn(meaning, world, cell_at(x, y), (Cell){0, 0});
        }
    }
}

static void move_at_random(World *world, Actor *actor, int steps, BtRandom *random)
{
    Search *search = &world->cache->search;
    world_lift(world, actor);
    flood_fill(search, world_ground(world, move_mode_for(world, stats_of(world, actor), false)),
               actor->at, steps);
    Cell chosen = actor->at;
    for (int i = 0, seen = 0; i < search->settled.count; i++) {
        const Cell cell = search->settled.items[i];
        if (!world_actor_at(world, cell) && bt_random_below(random, ++seen) == 0)
            chosen = cell;
    }
    world_place(world, actor, chosen);
    actor->home = chosen;
}

static void scatter(World *world, int steps)
{
    BtRandom random = {bt_hash(world->seed, (uint64_t)steps)};
    EACH_ACTOR (actor, world) {
        if (!is_player(world, actor) && !is_object(world, actor) && !traits_of(world, actor)->fixed)
            move_at_random(world, actor, steps, &random);
    }
}

World *map_start(const Map *map, const Cast *cast, uint64_t seed)
{
    World *world = world_create(cast, seed);
    world->first_hour = map->hour;
    world->tiers = map->tiers;
    Level *level = BT_PUSH(world->levels);
    *level = level_create(map->width, map->height);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++)
            legend_lay(map_meaning(map, cell_at(x, y)), level, cell_at(x, y));
    }
    world_index(world);
    spawn_all(map, world, true);
    spawn_all(map, world, false);
    if (map->scatter > 0)
        scatter(world, map->scatter);
    world_begin(world);
    return world;
}
