/* Sound travels along open paths, and a closed door muffles it. */
#include "game/sim/body.h"
#include "game/sim/senses.h"

#include <assert.h>

enum {
    ORDINARY_HEARING = 10,
    WAKING_MARGIN = 3, // a sleeper ignores what it can only just hear
};

const BtSearch *spread_sound(const World *world, Cell from, int reach)
{
    BtCosts costs = {0};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        costs.of[terrain] = terrain_info[terrain].sound_cost;
    BtGrid air = *world_grid(world);
    air.corners = 0;
    bt_flood(&world->scratch->search, &air, &costs, from, reach);
    return &world->scratch->search;
}

static int earshot(int hearing, int loudness)
{
    return hearing > 0 ? loudness * hearing / ORDINARY_HEARING : -1;
}

/* `spread` caches the flood for this sound: most listeners have a clear line, and need none. */
static int margin_of(const World *world, const Actor *listener, Cell source, int loudness,
                     const BtSearch **spread)
{
    const int reach = earshot(species_of(world, listener)->senses.hearing, loudness);
    const int distance = bt_distance(listener->at, source);
    if (distance > reach || bt_line_is_clear(world_grid(world), source, listener->at))
        return reach - distance;
    if (!*spread)
        *spread = spread_sound(world, source, earshot(world->cast->keenest_hearing, loudness));
    return reach - bt_search_cost(*spread, listener->at);
}

int hearing_margin(const World *world, const Actor *listener, Cell source, int loudness)
{
    const BtSearch *spread = NULL;
    return margin_of(world, listener, source, loudness, &spread);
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
    const BtSearch *spread = NULL;
    const int reach = earshot(world->cast->keenest_hearing, noise.loudness);
    Cell cell;
    for (Nearby bodies = nearby(&world->scratch->bodies, noise.at, reach > 0 ? reach : 0);
         nearby_next(&bodies, &cell);) {
        Actor *listener = world_actor_at(world, cell);
        if (listener == noise.maker ||
            (noise.is_routine && stance_of(world, listener, noise.maker) != STANCE_ENEMY))
            continue;
        const int margin = margin_of(world, listener, noise.at, noise.loudness, &spread);
        if (margin >= 0)
            hear(world, listener, &noise, margin);
    }
}
