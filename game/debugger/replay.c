#include "game/debugger/replay.h"

#include <stdlib.h>

enum {
    SOUND_TURNS = 10, // how many turns of sounds are gathered, unless the world has many actors
};

static void take_moment(Replay *replay, const World *world)
{
    world_destroy(replay->moment);
    bt_trace_destroy(replay->trace);
    replay->moment = world_snapshot(world);
    replay->trace = NULL;
    for (int i = 0; i < replay->sounds.count; i++)
        replay->sounds.items[i].is_late = false;
}

static void before_tick(void *context, World *world, Actor *actor)
{
    Replay *replay = context;
    if (actor->id != replay->who || world->turn != replay->turn)
        return;
    take_moment(replay, world);
    const BtTrace *trace = world_trace_for(world, actor);
    replay->trace = trace ? bt_trace_copy(trace) : bt_trace_create(species_of(world, actor)->tree);
}

static void after_turn(void *context, World *world, Actor *actor,
                       BT_UNUSED const ActorHistory *history, TurnReport report)
{
    Replay *replay = context;
    if (actor->id == replay->who && world->turn == replay->turn && !report.has_thought)
        take_moment(replay, world);
}

static void note_sound(void *context, const World *world, const Event *event)
{
    Replay *replay = context;
    const Actor *listener = world_actor(world, replay->who);
    const Noise *noise = event->noise;
    if (!noise || !listener || listener == noise->maker || listener->level != world->level)
        return;
    // There are too many distant sounds to list, so a sound beyond `near` is recorded only if it is
    // in earshot.
    const int near =
        noise->is_routine && !is_player(world, noise->maker) ? LOUDNESS_BASH : FURTHEST_TRACED;
    if (cell_distance(listener->at, noise->at) > near &&
        !is_in_earshot(world, listener, noise->at, noise->loudness))
        return;
    *BT_PUSH(replay->sounds) = (HeardSound){
        .turn = world->turn,
        .at = noise->at,
        .maker = noise->maker ? noise->maker->id : 0,
        .is_routine = noise->is_routine,
        .has_word = noise->word.kind != BT_UNSET,
        .is_late = true,
        .result = hearing_result(world, listener, noise),
    };
}

Replay replay_turn(Timeline *timeline, ActorId who, int32_t turn)
{
    Replay replay = {.who = who, .turn = turn, .first_turn = turn};
    if (turn < timeline->first_turn)
        return replay;
    const int32_t turns_back = timeline->world->actors.count > SMALL_WORLD ? 1 : SOUND_TURNS;
    replay.timeline = timeline_revisit(timeline, turn - turns_back, who);
    if (!replay.timeline)
        return replay;

    replay.first_turn = replay.timeline->world->turn + 1;
    replay.timeline->listener = (Listener){&replay, after_turn, note_sound, before_tick};
    while (replay.timeline->world->turn < turn && timeline_advance_turn(replay.timeline))
        continue;
    replay.timeline->listener = (Listener){0};
    if (replay.moment)
        world_index(replay.moment);
    return replay;
}

void replay_release(Replay *replay)
{
    timeline_destroy(replay->timeline);
    world_destroy(replay->moment);
    bt_trace_destroy(replay->trace);
    free(replay->sounds.items);
    *replay = (Replay){0};
}
