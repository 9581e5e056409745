/* Builds the rows ("tracks") of the timeline screen by replaying a game. */
#include "game/debugger/inquiry.h"

#include "ai/base/numbers.h"
#include "game/content/meter.h"
#include "game/debugger/past.h"
#include "game/timeline/timeline.h"

#include <stdlib.h>
#include <string.h>

static TimelineTracks begin(Timeline *timeline)
{
    const int turns = affordable_turns(timeline);
    const int32_t last =
        bt_min(timeline_last_turn(timeline),
               bt_max(timeline->world->turn + turns / 2, timeline->first_turn + turns));
    timeline_check_past(timeline, timeline->position,
                        timeline->position + last - timeline->world->turn);
    TimelineTracks tracks = {0};
    for (int32_t turn = bt_max(timeline->first_turn + 1, last - turns + 1); turn <= last; turn++)
        *BT_PUSH(tracks.turns) = turn;
    return tracks;
}

/* Returns a copy of the timeline, positioned just before the first turn of `tracks`; or NULL. */
static Timeline *revisit(Timeline *timeline, const TimelineTracks *tracks, ActorId who)
{
    return tracks->turns.count > 0 ? timeline_revisit(timeline, tracks->turns.items[0] - 1, who)
                                   : NULL;
}

static void note_creature(TimelineTracks *tracks, Timeline *replay, const BtTree *tree_now)
{
    Actor *actor = world_actor(replay->world, replay->focus);
    if (!actor || actor->body == BODY_DEAD || !species_of(replay->world, actor)->tree)
        return;
    const ActorHistory *history = actor_history_find(&replay->histories, actor);
    const BtAgent agent = AGENT_OF(replay->world, actor, history ? history->trace : NULL);
    tracks_note_agent(tracks, &agent, tree_now);
}

static bool goes_on(const TimelineTracks *tracks, Timeline *replay)
{
    const int done = replay ? tracks_column(tracks, replay->world->turn) + 1 : 0;
    const bool has_turn = replay && done < tracks->turns.count &&
                          meter_show("replayed", done, tracks->turns.count) &&
                          timeline_advance_turn(replay);
    if (!has_turn)
        meter_hide();
    return has_turn;
}

TimelineTracks tracks_of_creature(Timeline *timeline, ActorId who, BtNodeId node)
{
    TimelineTracks tracks = begin(timeline);
    const BtTree *tree = species_of(timeline->world, world_actor(timeline->world, who))->tree;
    tracks_add_for_tree(&tracks, tree, node);
    Timeline *replay = revisit(timeline, &tracks, who);
    for (bool has_turn = replay != NULL; has_turn; has_turn = goes_on(&tracks, replay))
        note_creature(&tracks, replay, tree);
    timeline_destroy(replay);
    return tracks;
}

static Track *track_of(TimelineTracks *tracks, const World *world, const Actor *actor)
{
    for (int i = 0; i < tracks->rows.count; i++) {
        if (tracks->rows.items[i].actor == actor->id)
            return &tracks->rows.items[i];
    }
    return tracks->rows.count < MOST_TRACKS
               ? tracks_add(tracks, (Track){TRACK_CREATURE, actor_name(world, actor),
                                            .actor = actor->id, .number = actor->number})
               : NULL;
}

static void note_branches(TimelineTracks *tracks, const Timeline *replay)
{
    const int index = tracks_column(tracks, replay->world->turn);
    EACH_ACTOR (actor, replay->world) {
        const RecentTurn *activation =
            actor_history_recent(actor_history_find(&replay->histories, actor), 0);
        const Track *track = activation && activation->turn == replay->world->turn &&
                                     !is_object(replay->world, actor)
                                 ? track_of(tracks, replay->world, actor)
                                 : NULL;
        if (!track)
            continue;
        const RecentTurn *before =
            actor_history_recent(actor_history_find(&replay->histories, actor), 1);
        track->entries[index] =
            (TrackEntry){activation->branch, BT_EVENT_RAN,
                         !before || strcmp(before->branch, activation->branch) != 0};
    }
}

TimelineTracks tracks_of_all(Timeline *timeline)
{
    TimelineTracks tracks = begin(timeline);
    Timeline *replay = revisit(timeline, &tracks, timeline->focus);
    while (goes_on(&tracks, replay) && tracks_column(&tracks, replay->world->turn) >= 0)
        note_branches(&tracks, replay);
    timeline_destroy(replay);
    return tracks;
}
