#include "game/debugger/tracks.h"

#include <stdlib.h>

Track *tracks_add(TimelineTracks *tracks, Track track)
{
    const int turns = tracks->turns.count;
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
            tracks_add(tracks,
                       (Track){TRACK_NODE, bt_arena_adopt(&tracks->arena, bt_node_text(tree, node)),
                               depth, .node = node});
        add_node_tracks(tracks, tree, node, depth + has_track, extra);
    }
}

/* Records the result of the track's node in `entry`. If the agent has an older version of the tree,
 * the node is found by name. */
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

void tracks_add_for_tree(TimelineTracks *tracks, const BtTree *tree, BtNodeId extra)
{
    add_node_tracks(tracks, tree, 0, 0, extra);
    if (tracks->rows.count == 0)
        tracks_add(tracks, (Track){TRACK_NODE, .label = bt_node_label(tree, 0)});
    for (BtKey key = 1; key <= bt_tree_key_count(tree); key++) {
        if (bt_key_info(tree, key)->is_used)
            tracks_add(tracks, (Track){TRACK_KEY, .label = bt_key_name(tree, key)});
    }
}

void tracks_note_agent(TimelineTracks *tracks, const BtAgent *agent, const BtTree *tree)
{
    const int column = tracks_column(tracks, agent->turn);
    for (int i = 0; i < tracks->rows.count; i++) {
        Track *track = &tracks->rows.items[i];
        TrackEntry *entry = column >= 0 ? &track->entries[column] : NULL;
        if (track->kind == TRACK_KEY)
            note_key(tracks, entry, track, agent, &track->held);
        else if (entry)
            note_node(entry, track, agent, tree);
    }
}

int tracks_column(const TimelineTracks *tracks, int32_t turn)
{
    int low = 0;
    for (int high = tracks->turns.count; low < high;) {
        const int middle = (low + high) / 2;
        if (tracks->turns.items[middle] <= turn)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

int32_t tracks_next_news(const TimelineTracks *tracks, const Track *track, int32_t turn, int way)
{
    for (int column = tracks_column(tracks, turn) + way;
         column >= 0 && column < tracks->turns.count; column += way) {
        if (track->entries[column].is_news)
            return tracks->turns.items[column];
    }
    return -1;
}

void tracks_release(TimelineTracks *tracks)
{
    free(tracks->turns.items);
    free(tracks->rows.items);
    bt_arena_release(&tracks->arena);
    *tracks = (TimelineTracks){0};
}
