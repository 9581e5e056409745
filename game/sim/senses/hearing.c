#include "game/sim/senses/hearing.h"

#include "game/sim/senses/perceive.h"
#include "game/sim/world/body.h"
#include "game/sim/world/prefetch.h"
#include "game/sim/world/world.h"

#include <assert.h>

const Search *spread_sound(const World *world, Cell from, int reach)
{
    flood_fill(&world->cache->search, world_ground(world, MOVE_AS_SOUND), from, reach);
    return &world->cache->search;
}

static int earshot(int hearing, int loudness)
{
    return hearing > 0 ? loudness * hearing / ORDINARY_HEARING : -1;
}

/* The volume of the loudest noise that the listener heard this turn, which masks quieter ones. */
static int32_t din_at(const World *world, const Actor *listener)
{
    const BtBelief *last = &listener->percepts[PERCEPT_NOISE];
    return last->value.kind != BT_UNSET && last->turn == world->turn ? listener->noise_volume : 0;
}

static int count_shut_doors(const World *world, Cell source, Cell ear, int cost)
{
    Search *search = &world->cache->search;
    const PathQuery query = {source, .goal = {.place = ear}, .limit = cost};
    uint8_t steps[FURTHEST_TRACED];
    Cell cell;
    if (!find_path(search, world_ground(world, MOVE_AS_SOUND), &query, &cell))
        return 0;
    const int length = bt_min(search_trace(search, cell, steps, FURTHEST_TRACED), FURTHEST_TRACED);
    int doors = 0;
    cell = source;
    for (int i = 0; i < length; i++) {
        cell = cell_step(cell, steps[i]);
        doors += level_has_shut_door(world_level(world), cell);
    }
    return doors;
}

/* Decides whether the listener hears the noise. The sound is traced only as far as it could affect
 * the listener, but for at least `least_steps`. If tracing stops first, the result is
 * HEARING_SEALED. */
static ALWAYS_INLINE HearingResult hear(Sound *sound, const Noise *noise, const Actor *listener,
                                        int least_steps)
{
    const World *world = sound->world;

    HearingResult result = {
        HEARING_DEAF, UNREACHED,
        .reach = earshot(stats_of(world, listener)->senses.hearing, noise->loudness)};
    if (result.reach < 0)
        return result;

    const bool is_ignored =
        noise->is_routine &&
        (is_object(world, listener) || stance_of(world, listener, noise->maker) != STANCE_ENEMY);
    const bool has_word = noise->maker && bt_value_has_place(noise->word) &&
                          stance_of(world, listener, noise->maker) == STANCE_FRIEND;
    if (is_ignored && least_steps < 0) // only an explanation needs the path's cost
        return (HearingResult){.hearing = HEARING_IGNORED};
    const int to_notice = listener->body == BODY_ASLEEP ? WAKING_MARGIN : 0;
    const int din = din_at(world, listener);
    const int least_margin = has_word ? to_notice : bt_max(to_notice, din);
    result.cost =
        sound_cost_to(sound, listener->at, bt_max(result.reach - least_margin, least_steps));

    const int margin = result.reach - result.cost;
    if (result.cost == UNREACHED)
        result.hearing = HEARING_SEALED;
    else if (margin < 0)
        result.hearing = HEARING_RANGE;
    else if (is_ignored)
        result.hearing = HEARING_IGNORED;
    else if (margin < to_notice)
        result.hearing = HEARING_ASLEEP;
    else
        result.hearing = margin < din ? HEARING_DROWNED : HEARING_HEARD;
    result.gets_word =
        has_word && (result.hearing == HEARING_HEARD || result.hearing == HEARING_DROWNED);
    return result;
}

HearingResult hearing_result(const World *world, const Actor *listener, const Noise *noise)
{
    const int reach = earshot(stats_of(world, listener)->senses.hearing, noise->loudness);
    HearingResult result =
        hear(&(Sound){world, .source = noise->at}, noise, listener, bt_max(reach, FURTHEST_TRACED));
    result.is_asleep = listener->body == BODY_ASLEEP;
    if (result.cost != UNREACHED && result.cost > cell_distance(noise->at, listener->at))
        result.doors = count_shut_doors(world, noise->at, listener->at, result.cost);
    return result;
}

bool is_in_earshot(const World *world, const Actor *listener, Cell source, int loudness)
{
    const int reach = earshot(stats_of(world, listener)->senses.hearing, loudness);
    return sound_cost_to(&(Sound){world, .source = source}, listener->at, reach) != UNREACHED;
}

static void listen_to(World *world, Actor *listener, const Noise *noise, Sound *sound)
{
    const HearingResult result = hear(sound, noise, listener, -1);
    if (result.hearing != HEARING_HEARD && !result.gets_word)
        return;
    rouse(world, listener);
    alarm_actor(world, listener, result.gets_word ? ALERTNESS_ALERT : ALERTNESS_SUSPICIOUS);
    if (result.gets_word) {
        believe(world, listener, PERCEPT_RUMOR, noise->word, SOURCE_WORD);
        listener->percepts[PERCEPT_RUMOR].from = noise->maker->id;
    }
    if (result.hearing == HEARING_HEARD) {
        believe(world, listener, PERCEPT_NOISE, bt_place(noise->at), SOURCE_EAR);
        listener->noise_volume = result.reach - result.cost;
    }
}

/* Adds the actors that the noise could reach if there were no walls. */
static void gather_listeners(Slots *listeners, const World *world, const Bitmap *ears, int furthest,
                             const Noise *noise)
{
    const int makers_side = noise->is_routine ? apparent_side(world, noise->maker) : 0;
    const bool may_be_foe = !noise->is_routine || stats_of(world, noise->maker)->hostile.json;
    EACH_NEAR (cell, ears, noise->at, furthest) {
        const Occupant occupant = cache_occupant(world->cache, cell);
        const Stats *stats = occupant_stats(world, occupant);
        const int reach = earshot(stats->senses.hearing, noise->loudness);
        const bool is_of_note =
            may_be_foe || stats->hostile.json || occupant.has_effective_stats ||
            cast_stance(world->cast, makers_side, occupant.side) == STANCE_ENEMY;
        const Actor *listener = &world->actors.items[occupant.slot];
        if (cell_distance(cell, noise->at) <= reach && is_of_note && listener != noise->maker) {
            prefetch_bystander(listener);
            *BT_PUSH(*listeners) = occupant.slot;
        }
    }
}

static const Slots *find_listeners(const World *world, const Noise *noise)
{
    WorldCache *cache = world->cache;
    const int keenest = world->cast->keenest_hearing;
    cache->listeners.count = 0;

    for (int i = 0; i < EAR_CLASSES; i++)
        gather_listeners(&cache->listeners, world, &cache->ears[i],
                         earshot(bt_min(ear_classes[i], keenest), noise->loudness), noise);
    return &cache->listeners;
}

/* Delivers the noise to non-solid objects, which are not in the cache's `ears` bitmaps. Objects
 * ignore the sounds of footsteps and doors. */
static void reach_loose_objects(World *world, const Noise *noise, Sound *sound)
{
    const int reach = earshot(world->cast->keenest_hearing, noise->loudness);
    EACH_NEAR (cell, &world->cache->objects, noise->at, reach) {
        EACH_OBJECT_AT (object, world, cell) {
            if (!traits_of(world, object)->solid && object != noise->maker)
                listen_to(world, object, noise, sound);
        }
    }
}

void make_noise(World *world, const Noise *noise)
{
    assert(noise->maker || !noise->is_routine);
    if (noise->is_routine && world->is_ghost && is_player(world, noise->maker))
        return;
    if (world->watcher) // for speed, build the event only if somebody is watching
        world_emit(world,
                   (Event){EVENT_NOISE, noise->maker, .at = noise->at, .amount = noise->loudness,
                           .text = noise->sounds_like, .noise = noise});
    Sound sound = {world, .source = noise->at};
    const Slots *listeners = find_listeners(world, noise);
    for (int i = 0; i < listeners->count; i++)
        listen_to(world, &world->actors.items[listeners->items[i]], noise, &sound);
    if (!noise->is_routine)
        reach_loose_objects(world, noise, &sound);
}
