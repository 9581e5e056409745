/* Sound travels along open paths, and a closed door muffles it. */
#include "game/sim/body.h"
#include "game/sim/senses.h"

#include <assert.h>

enum {
    ORDINARY_HEARING = 10,
    WAKING_MARGIN = 3, // a sleeper ignores what it can only just hear
};

static BtCosts sound_costs(void)
{
    BtCosts costs = {0};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        costs.of[terrain] = terrain_info[terrain].sound_cost;
    return costs;
}

/* Sound slips past corners. */
static BtGrid air_of(const World *world)
{
    BtGrid air = *world_grid(world);
    air.corners = 0;
    return air;
}

const BtSearch *spread_sound(const World *world, Cell from, int reach)
{
    const BtCosts costs = sound_costs();
    const BtGrid air = air_of(world);
    bt_flood(&world->scratch->search, &air, &costs, from, reach);
    return &world->scratch->search;
}

static int earshot(int hearing, int loudness)
{
    return hearing > 0 ? loudness * hearing / ORDINARY_HEARING : -1;
}

/* Most listeners have a clear line. For the rest, a search that heads for the listener touches far
 * fewer cells than a flood would. */
static int margin_at(const World *world, int species, Cell ear, Cell source, int loudness)
{
    const int reach = earshot(world->cast->species[species]->senses.hearing, loudness);
    const int distance = bt_distance(ear, source);
    if (distance > reach || bt_line_is_clear(world_grid(world), source, ear))
        return reach - distance;
    const BtCosts costs = sound_costs();
    const BtGrid air = air_of(world);
    BtSearch *search = &world->scratch->search;
    const BtPathQuery query = {&costs, source, .goal = {.place = ear}, .limit = reach};
    return bt_find_path(search, &air, &query, &ear) ? reach - bt_search_cost(search, ear) : -1;
}

int hearing_margin(const World *world, const Actor *listener, Cell source, int loudness)
{
    return margin_at(world, listener->species, listener->at, source, loudness);
}

static void hear(World *world, Actor *listener, const Noise *noise, int margin)
{
    if (listener->body == BODY_ASLEEP && margin < WAKING_MARGIN)
        return;
    rouse(world, listener);
    const bool is_word = noise->maker && bt_value_has_place(noise->word) &&
                         stance_of(world, listener, noise->maker) == STANCE_FRIEND;
    if (is_word)
        remember(world, listener, PERCEPT_RUMOR, noise->word, SOURCE_WORD);
    alarm_actor(world, listener, is_word ? ALERTNESS_ALERT : ALERTNESS_SUSPICIOUS);

    const BtBelief *last = &listener->percepts[PERCEPT_NOISE];
    const bool is_drowned = last->value.kind != BT_UNSET && last->turn == world->turn &&
                            listener->noise_volume > margin;
    if (!is_drowned) {
        remember(world, listener, PERCEPT_NOISE, bt_place(noise->at), SOURCE_EAR);
        listener->noise_volume = margin;
    }
}

void make_noise(World *world, Noise noise)
{
    assert(noise.maker || !noise.is_routine);
    if (noise.is_routine && world->is_ghost && is_player(world, noise.maker))
        return;
    world_emit(world, (Event){EVENT_NOISE, noise.maker, .at = noise.at, .amount = noise.loudness,
                              .text = noise.sounds_like});
    const int reach = earshot(world->cast->keenest_hearing, noise.loudness);
    Cell cell;
    for (Nearby bodies = nearby(&world->scratch->bodies, noise.at, reach > 0 ? reach : 0);
         nearby_next(&bodies, &cell);) {
        const int species = world_species_at(world, cell);
        if (noise.is_routine &&
            cast_stance(world->cast, species, noise.maker->species) != STANCE_ENEMY)
            continue;
        const int margin = margin_at(world, species, cell, noise.at, noise.loudness);
        if (margin >= 0 && world_actor_at(world, cell) != noise.maker)
            hear(world, world_actor_at(world, cell), &noise, margin);
    }
}
