/* Makes the timeline's tracks by replaying a game. */
#include "game/debugger/inquiry.h"

#include "ai/base/numbers.h"
#include "game/content/meter.h"
#include "game/debugger/past.h"
#include "game/timeline/timeline.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRACKS = 200,
};

static TimelineTracks begin(Timeline *timeline)
{
    const int turns = affordable_turns(timeline);
    const int32_t last =
        bt_min(timeline_last_turn(timeline),
               bt_max(timeline->world->turn + turns / 2, timeline->first_turn + turns));
    timeline_check_past(timeline, timeline->position,
                        timeline->position + last - timeline->world->turn);
    return (TimelineTracks){bt_max(timeline->first_turn + 1, last - turns + 1), .last_turn = last};
}

static Track *add_track(TimelineTracks *tracks, Track track)
{
    const int turns = tracks->last_turn - tracks->first_turn + 1;
    track.label = bt_arena_text(&tracks->arena, track.label);
    track.entries = bt_arena_allocate(&tracks->arena, turns + 1, sizeof(TrackEntry));
    for (int i = 0; i < turns; i++)
        track.entries[i].event = BT_EVENT_NONE;
    *BT_PUSH(tracks->rows) = track;
    return &tracks->rows.items[tracks->rows.count - 1];
}

static void add_node_tracks(TimelineTracks *tracks, const BtTree *tree, BtNodeId parent, int depth,
                            BtNodeId extra)
{
    for (BtNodeId node = parent + 1; node < bt_node_end(tree, parent);
         node = bt_node_end(tree, node)) {
        const bool has_track = node == extra || (tracks->rows.count < MOST_TRACKS &&
                                                 (parent == 0 || bt_node_name(tree, node)));
        if (has_track)
            add_track(tracks,
                      (Track){TRACK_NODE, bt_arena_adopt(&tracks->arena, bt_node_text(tree, node)),
                              depth, .node = node});
        add_node_tracks(tracks, tree, node, depth + has_track, extra);
    }
}

/* In an older version of the tree, nodes are matched by name. */
static void note_node(TrackEntry *entry, const Track *track, const BtAgent *agent,
                      const BtTree *tree_now)
{
    const BtNodeId node =
        agent->tree == tree_now
            ? track->node
            : bt_tree_find_node(agent->tree, bt_node_label(tree_now, track->node));
    if (node == BT_NO_NODE || !agent->trace)
        return;
    const BtReport report = bt_trace_report(agent->trace, node);
    if (report.turn != agent->turn)
        return;
    entry->event = report.event;
    const bool has_run = report.event == BT_EVENT_RAN || report.event == BT_EVENT_SUCCEEDED;
    entry->is_news = has_run && (report.since == agent->turn || entry == track->entries ||
                                 entry[-1].event != BT_EVENT_RAN);
}

static void note_key(TimelineTracks *tracks, TrackEntry *entry, const Track *track,
                     const BtAgent *agent, BtValue *last)
{
    const BtValue value = bt_board_get(agent, bt_tree_find_key(agent->tree, track->label)).value;
    if (entry && !bt_value_same(value, *last)) {
        entry->is_news = true;
        entry->text = bt_arena_adopt(&tracks->arena, bt_value_text(agent, value));
    }
    if (entry)
        entry->event = value.kind == BT_UNSET ? BT_EVENT_NONE : BT_EVENT_RAN;
    *last = value;
}

/* Records one turn in every track. The turn before first_turn only sets the keys' old values. */
static void note_creature(TimelineTracks *tracks, Timeline *replay, const BtTree *tree_now,
                          BtValue *values)
{
    Actor *actor = world_actor(replay->world, replay->focus);
    if (!actor || actor->body == BODY_DEAD || !species_of(replay->world, actor)->tree)
        return;
    const ActorHistory *history = actor_history_find(&replay->histories, actor);
    const BtAgent agent = AGENT_OF(replay->world, actor, history ? history->trace : NULL);
    const int index = replay->world->turn - tracks->first_turn;
    for (int i = 0; i < tracks->rows.count; i++) {
        const Track *track = &tracks->rows.items[i];
        TrackEntry *entry = index >= 0 ? &track->entries[index] : NULL;
        if (track->kind == TRACK_KEY)
            note_key(tracks, entry, track, &agent, &values[i]);
        else if (entry)
            note_node(entry, track, &agent, tree_now);
    }
}

static bool goes_on(const TimelineTracks *tracks, Timeline *replay)
{
    const bool has_turn = replay && replay->world->turn < tracks->last_turn &&
                          meter_show("replayed", replay->world->turn - tracks->first_turn + 1,
                                     tracks->last_turn - tracks->first_turn + 1) &&
                          timeline_advance_turn(replay);
    if (!has_turn)
        meter_hide();
    return has_turn;
}

TimelineTracks tracks_of_creature(Timeline *timeline, ActorId who, BtNodeId node)
{
    TimelineTracks tracks = begin(timeline);
    const BtTree *tree = species_of(timeline->world, world_actor(timeline->world, who))->tree;
    add_node_tracks(&tracks, tree, 0, 0, node);
    if (tracks.rows.count == 0)
        add_track(&tracks, (Track){TRACK_NODE, .label = bt_node_label(tree, 0)});
    for (BtKey key = 1; key <= bt_tree_key_count(tree); key++) {
        if (bt_key_info(tree, key)->is_used)
            add_track(&tracks, (Track){TRACK_KEY, .label = bt_key_name(tree, key)});
    }

    BtValue *values = bt_allocate(tracks.rows.count, sizeof *values);
    Timeline *replay = timeline_revisit(timeline, tracks.first_turn - 1, who);
    for (bool has_turn = replay != NULL; has_turn; has_turn = goes_on(&tracks, replay))
        note_creature(&tracks, replay, tree, values);
    timeline_destroy(replay);
    free(values);
    return tracks;
}

static Track *track_of(TimelineTracks *tracks, const World *world, const Actor *actor)
{
    for (int i = 0; i < tracks->rows.count; i++) {
        if (tracks->rows.items[i].actor == actor->id)
            return &tracks->rows.items[i];
    }
    return tracks->rows.count < MOST_TRACKS
               ? add_track(tracks, (Track){TRACK_CREATURE, actor_name(world, actor),
                                           .actor = actor->id, .number = actor->number})
               : NULL;
}

static void note_branches(TimelineTracks *tracks, const Timeline *replay)
{
    const int index = replay->world->turn - tracks->first_turn;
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
    Timeline *replay = timeline_revisit(timeline, tracks.first_turn - 1, timeline->focus);
    while (goes_on(&tracks, replay) && replay->world->turn >= tracks.first_turn)
        note_branches(&tracks, replay);
    timeline_destroy(replay);
    return tracks;
}
