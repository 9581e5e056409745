#include "game/debugger/recorded_source.h"

#include "ai/base/json_writer.h"
#include "ai/base/numbers.h"
#include "game/narration/explain.h"

enum {
    TIMELINE_TURNS = 400,
};

static RecordedSource *recorded_of(DebugSource *source)
{
    return (RecordedSource *)source;
}

static bool is_agent(const RecordedSource *recorded, AgentId id)
{
    return id >= 1 && id <= (AgentId)bt_recording_info(recorded->recording).agent_count;
}

static BtRecordedAgent summary_of(const RecordedSource *recorded, AgentId id)
{
    return bt_recording_agent(recorded->recording, (int)id - 1);
}

static BtPlayback *playback_for(const RecordedSource *recorded, KeptPlayback *kept, AgentId id)
{
    if (kept->id != id) {
        bt_playback_destroy(kept->playback);
        *kept = (KeptPlayback){id, bt_playback_create(recorded->recording, (int)id - 1)};
    }
    return kept->playback;
}

const BtAgent *recorded_agent_on(RecordedSource *recorded, AgentId id, int32_t turn)
{
    return is_agent(recorded, id)
               ? bt_playback_seek(playback_for(recorded, &recorded->aside, id), turn)
               : NULL;
}

bool recorded_agent_is_called(const RecordedSource *recorded, AgentId id, const char *name)
{
    char *number = bt_format("#%u", (unsigned)summary_of(recorded, id).id);
    const bool is_called =
        bt_same_word(name, summary_of(recorded, id).name) || strcmp(name, number) == 0;
    free(number);
    return is_called;
}

const char *recorded_branch(const BtAgent *agent)
{
    const BtNodeId decider = bt_trace_decider(agent->trace);
    return decider == BT_NO_NODE ? "nothing" : bt_branch_label(agent->tree, decider);
}

void link_as_recorded(Mounts *mounts, const BtTree *tree)
{
    for (int file = 1; file < bt_tree_file_count(tree); file++) {
        const BtJson *request = bt_tree_file_request(tree, file);
        links_set(&mounts->saved_links, request->at.path, request->text,
                  bt_tree_file_path(tree, file));
    }
}

static AgentId next_agent(DebugSource *source, AgentId from, int way)
{
    const RecordedSource *recorded = recorded_of(source);
    const int count = bt_recording_info(recorded->recording).agent_count;
    int index = from ? (int)from - 1 : way > 0 ? -1 : 0;
    for (int left = count; left > 0; left--) {
        index = (index + way + count) % count;
        if (bt_recording_agent(recorded->recording, index).first_turn <= recorded->now)
            return (AgentId)index + 1;
    }
    return 0;
}

static BtAgent get_agent(DebugSource *source, AgentId id)
{
    RecordedSource *recorded = recorded_of(source);
    const BtAgent *agent =
        is_agent(recorded, id)
            ? bt_playback_seek(playback_for(recorded, &recorded->in_view[id % KEPT_PLAYBACKS], id),
                               recorded->now)
            : NULL;
    if (agent)
        link_as_recorded(&recorded->files.mounts, agent->tree);
    return agent ? *agent : (BtAgent){0};
}

static char *agent_name(DebugSource *source, AgentId id)
{
    const RecordedSource *recorded = recorded_of(source);
    if (!is_agent(recorded, id))
        return bt_duplicate_text("");
    const BtRecordedAgent agent = summary_of(recorded, id);
    for (AgentId other = 1; is_agent(recorded, other); other++) {
        if (other != id && strcmp(summary_of(recorded, other).name, agent.name) == 0)
            return bt_format("%s #%u", agent.name, (unsigned)agent.id);
    }
    return bt_duplicate_text(agent.name);
}

static Timespan timespan(DebugSource *source)
{
    const RecordedSource *recorded = recorded_of(source);
    const BtRecordingInfo info = bt_recording_info(recorded->recording);
    return (Timespan){info.first_turn, recorded->now, info.last_turn, recorded->now,
                      recorded->revision};
}

static int32_t step(DebugSource *source, int32_t turn, int steps)
{
    return bt_recording_step(recorded_of(source)->recording, turn, steps);
}

static SeekResult seek(DebugSource *source, int32_t turn)
{
    RecordedSource *recorded = recorded_of(source);
    const int32_t before = recorded->now;
    const Timespan time = timespan(source);
    recorded->now = step(source, turn, 0);
    return recorded->now == before && (turn < time.first || turn > time.last) ? SEEK_AT_END
                                                                              : SEEK_DONE;
}

static RecentBranches recent_branches(DebugSource *source, AgentId id)
{
    RecordedSource *recorded = recorded_of(source);
    RecentBranches recent = {0};
    const BtAgent *agent = recorded_agent_on(recorded, id, recorded->now);
    agent = agent ? bt_playback_rewind(recorded->aside.playback, MAX_RECENT_BRANCHES - 1) : NULL;
    for (; agent && agent->turn <= recorded->now;
         agent = bt_playback_next(recorded->aside.playback)) {
        recent.count = bt_min(recent.count + 1, MAX_RECENT_BRANCHES);
        memmove(recent.names + 1, recent.names, (size_t)(recent.count - 1) * sizeof *recent.names);
        recent.names[0] = recorded_branch(agent);
    }
    if (branches_flip(recent.names, recent.count))
        recent.trouble = bt_format("flips between %s and %s", recent.names[1], recent.names[0]);
    return recent;
}

/* Fills in the rows of one agent. If `tree` is given, these are the tree's rows. If it is NULL,
 * adds one row that shows the agent's branch on each turn. */
static void note_ticks(RecordedSource *recorded, TimelineTracks *tracks, AgentId id,
                       const BtTree *tree)
{
    if (tracks->turns.count == 0)
        return;
    const BtRecordedAgent summary = summary_of(recorded, id);
    const int32_t last_turn = tracks->turns.items[tracks->turns.count - 1];
    if (summary.first_turn > last_turn || summary.last_turn < tracks->turns.items[0])
        return;
    const Track *row = tree ? NULL
                            : tracks_add(tracks, (Track){TRACK_CREATURE, summary.name, .actor = id,
                                                         .number = (int)summary.id});
    const BtAgent *agent = recorded_agent_on(recorded, id, tracks->turns.items[0] - 1);
    const char *before = "";
    for (agent = agent ? agent : bt_playback_next(recorded->aside.playback);
         agent && agent->turn <= last_turn; agent = bt_playback_next(recorded->aside.playback)) {
        const int column = tracks_column(tracks, agent->turn);
        if (tree)
            tracks_note_agent(tracks, agent, tree);
        else if (column >= 0)
            row->entries[column] = (TrackEntry){recorded_branch(agent), BT_EVENT_RAN,
                                                strcmp(before, recorded_branch(agent)) != 0};
        before = recorded_branch(agent);
    }
}

static TimelineTracks tracks(DebugSource *source, AgentId id, BtNodeId node)
{
    RecordedSource *recorded = recorded_of(source);
    TimelineTracks tracks = {0};
    const int32_t last = step(source, recorded->now, TIMELINE_TURNS / 2);
    int32_t turn = step(source, last, 1 - TIMELINE_TURNS);
    for (int32_t before = -1; turn > before && turn <= last; turn = step(source, turn, 1))
        *BT_PUSH(tracks.turns) = before = turn;
    const BtTree *tree = get_agent(source, id).tree;
    if (tree) {
        tracks_add_for_tree(&tracks, tree, node);
        note_ticks(recorded, &tracks, id, tree);
    }
    for (AgentId other = 1; !id && is_agent(recorded, other) && tracks.rows.count < MOST_TRACKS;
         other++)
        note_ticks(recorded, &tracks, other, NULL);
    return tracks;
}

static void put_recorded_value(DebugSource *source, BtText *out, const char *name, BtValue value)
{
    if (value.kind != BT_ENTITY) {
        bt_put_owned(out, name, bt_value_to_json(source->registry, value));
        return;
    }
    bt_put_open(out, name, '{');
    bt_put_number(out, "id", value.entity.id);
    bt_put_number(out, "x", value.place.x);
    bt_put_number(out, "y", value.place.y);
    bt_put_close(out, '}');
}

static double number_of(BT_UNUSED DebugSource *source, uint32_t entity)
{
    return entity;
}

RecordedSource *recorded_source_open(const char *path, BtDiagnostics *diagnostics)
{
    BtRecording *recording = bt_recording_open(path, diagnostics);
    if (!recording)
        return NULL;
    RecordedSource *recorded = bt_allocate(1, sizeof *recorded);
    const BtRecordingInfo info = bt_recording_info(recording);
    file_source_open(&recorded->files, info.registry, (Mounts){0}, info.file_fields);
    DebugSource *source = &recorded->files.source;
    *source = (DebugSource){info.registry,
                            source->editor,
                            next_agent,
                            source->chosen,
                            source->choose,
                            get_agent,
                            agent_name,
                            timespan,
                            seek,
                            recorded_ask,
                            recorded_follow_fact,
                            recent_branches,
                            tracks,
                            .step = step,
                            .put_value = put_recorded_value,
                            .number_of = number_of};
    recorded->recording = recording;
    recorded->now = info.last_turn;
    return recorded;
}

void recorded_source_close(RecordedSource *recorded)
{
    if (!recorded)
        return;
    for (int i = 0; i < KEPT_PLAYBACKS; i++)
        bt_playback_destroy(recorded->in_view[i].playback);
    bt_playback_destroy(recorded->aside.playback);
    file_source_close(&recorded->files);
    bt_recording_close(recorded->recording);
    free(recorded);
}
