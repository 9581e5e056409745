#include "game/sim/senses/hearing.h"

#include "game/grid/flood.h"
#include "game/sim/senses/awareness.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sound.h"
#include "game/sim/world/body.h"
#include "game/sim/world/prefetch.h"
#include "game/sim/world/world.h"

#include <assert.h>

const Search *spread_sound(const World *world, Cell from, int reach)
{
    flood_fill(&world->scratch->search, world_ground(world, MOVE_AS_SOUND), from, reach);
    return &world->scratch->search;
}

static int earshot(int hearing, int loudness)
{
    return hearing > 0 ? loudness * hearing / ORDINARY_HEARING : -1;
}

/* The margin by which the listener hears it, or -1 if that is less than `least`. */
static int margin_for(Sound *sound, const Actor *listener, int least)
{
    const int reach = earshot(species_of(sound->world, listener)->senses.hearing, sound->loudness);
    if (cell_distance(sound->source, listener->at) > reach - least)
        return -1;
    const int cost = sound_cost_to(sound, listener->at, reach - least);
    return cost == UNREACHED ? -1 : reach - cost;
}

int hearing_margin(const World *world, const Actor *listener, Cell source, int loudness)
{
    return margin_for(&(Sound){world, source, loudness}, listener, 0);
}

/* A noise is drowned by a louder one in the same turn. */
static int32_t din_at(const World *world, const Actor *listener)
{
    const BtBelief *last = &listener->percepts[PERCEPT_NOISE];
    return last->value.kind != BT_UNSET && last->turn == world->turn ? listener->noise_volume : 0;
}

static int count_shut_doors(const World *world, Cell source, Cell ear, int cost)
{
    Search *search = &world->scratch->search;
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

Audition audition(const World *world, const Actor *listener, const Noise *noise)
{

    Audition result = {.reach =
                           earshot(species_of(world, listener)->senses.hearing, noise->loudness)};
    const int limit = bt_max(result.reach, FURTHEST_TRACED);
    result.cost = sound_cost_to(&(Sound){world, noise->at, noise->loudness}, listener->at, limit);
    if (result.cost != UNREACHED && result.cost > cell_distance(noise->at, listener->at))
        result.doors = count_shut_doors(world, noise->at, listener->at, result.cost);

    const int margin = result.reach - result.cost;
    if (result.reach < 0)
        result.hearing = HEARING_DEAF;
    else if (result.cost == UNREACHED)
        result.hearing = HEARING_SEALED;
    else if (margin < 0)
        result.hearing = HEARING_RANGE;
    else if (noise->is_routine && (!species_of(world, listener)->solid ||
                                   stance_of(world, noise->maker, listener) != STANCE_ENEMY))
        result.hearing = HEARING_IGNORED;
    else if (listener->body == BODY_ASLEEP && margin < WAKING_MARGIN)
        result.hearing = HEARING_ASLEEP;
    else if (margin < din_at(world, listener))
        result.hearing = HEARING_DROWNED;
    return result;
}

static void listen_to(World *world, Actor *listener, const Noise *noise, Sound *sound)
{
    const bool is_word = noise->maker && bt_value_has_place(noise->word) &&
                         stance_of(world, listener, noise->maker) == STANCE_FRIEND;

    const int din = din_at(world, listener);
    const int faintest = listener->body == BODY_ASLEEP ? WAKING_MARGIN : 0;
    const int margin = margin_for(sound, listener, is_word ? faintest : bt_max(faintest, din));
    if (margin < 0)
        return;
    rouse(world, listener);
    alarm_actor(world, listener, is_word ? ALERTNESS_ALERT : ALERTNESS_SUSPICIOUS);
    if (is_word) {
        believe(world, listener, PERCEPT_RUMOR, noise->word, SOURCE_WORD);
        listener->percepts[PERCEPT_RUMOR].from = noise->maker->id;
    }
    if (margin >= din) {
        believe(world, listener, PERCEPT_NOISE, bt_place(noise->at), SOURCE_EAR);
        listener->noise_volume = margin;
    }
}

/* Adds those whom the noise could reach, if nothing were in its way. */
static void gather_listeners(Slots *listeners, const World *world, const Bitmap *ears, int furthest,
                             const Noise *noise)
{
    const int makers_side = noise->is_routine ? side_of_actor(world, noise->maker) : 0;
    EACH_NEAR (cell, ears, noise->at, furthest) {
        const Occupant occupant = scratch_occupant(world->scratch, cell);
        const int reach =
            earshot(occupant_species(world, occupant)->senses.hearing, noise->loudness);
        const bool is_of_note = !noise->is_routine || cast_stance(world->cast, makers_side,
                                                                  occupant.side) == STANCE_ENEMY;
        const Actor *listener = &world->actors.items[occupant.slot];
        if (cell_distance(cell, noise->at) <= reach && is_of_note && listener != noise->maker) {
            prefetch_bystander(listener);
            *BT_PUSH(*listeners) = occupant.slot;
        }
    }
}

/* Those that are not solid are in no index of ears. No step or door is of note to an object. */
static void reach_loose_objects(World *world, const Noise *noise, Sound *sound)
{
    const int reach = earshot(world->cast->keenest_hearing, noise->loudness);
    EACH_NEAR (cell, &world->scratch->objects, noise->at, reach) {
        EACH_OBJECT_AT (object, world, cell) {
            if (!species_of(world, object)->solid && object != noise->maker)
                listen_to(world, object, noise, sound);
        }
    }
}

/* If everybody in a crowd could make everybody hear, a turn would cost the square of their number.
 */
static int furthest_carried(World *world, int loudness)
{
    Scratch *scratch = world->scratch;
    const bool is_far = earshot(world->cast->keenest_hearing, loudness) > FAR_SOUND;
    return is_far && ++scratch->far_sounds > MOST_FAR_SOUNDS ? DROWNED_REACH : MAX_LEVEL_SIDE;
}

void make_noise(World *world, const Noise *noise)
{
    assert(noise->maker || !noise->is_routine);
    if (noise->is_routine && world->is_ghost && is_player(world, noise->maker))
        return;
    if (world->watcher) // spares a crowd the making of the event
        world_emit(world,
                   (Event){EVENT_NOISE, noise->maker, .at = noise->at, .amount = noise->loudness,
                           .text = noise->sounds_like, .is_routine = noise->is_routine});
    Sound sound = {world, noise->at, noise->loudness};
    const int furthest = furthest_carried(world, noise->loudness);
    Slots *listeners = &world->scratch->listeners;
    listeners->count = 0;
    for (int i = 0; i < EAR_CLASSES; i++) {
        const int keenest = bt_min(ear_classes[i], world->cast->keenest_hearing);
        gather_listeners(listeners, world, &world->scratch->ears[i],
                         bt_min(earshot(keenest, noise->loudness), furthest), noise);
    }
    for (int i = 0; i < listeners->count; i++)
        listen_to(world, &world->actors.items[listeners->items[i]], noise, &sound);
    if (!noise->is_routine)
        reach_loose_objects(world, noise, &sound);
}
