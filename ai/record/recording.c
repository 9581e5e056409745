/* Opens a recording, and keeps its index. */
#include "ai/record/recording.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"

#include <errno.h>
#include <inttypes.h>

enum {
    // The index groups entries into spans. A keyframe starts a new span only once the current span
    // has this many entries.
    LEAST_SPAN = BT_KEYFRAME_EVERY / 2,
    LARGEST_ENTRY = 256 * BT_MEBIBYTE,
};

bool bt_recording_damaged(BtRecording *recording, int64_t at)
{
    if (!recording->problem)
        recording->problem = bt_format("this recording is damaged at byte %" PRId64, at);
    return false;
}

static bool read_bytes(BtRecording *recording, int64_t at, void *bytes, size_t size)
{
    const bool is_read =
        (at == recording->file_at || fseek(recording->file, (long)at, SEEK_SET) == 0) &&
        fread(bytes, 1, size, recording->file) == size;
    recording->file_at = is_read ? at + (int64_t)size : -1;
    return is_read;
}

/* Returns the size (low 32 bits) and checksum (high 32 bits) of the entry at file offset `at`, or 0
 * if they cannot be read. */
static uint64_t read_frame(BtRecording *recording, int64_t at)
{
    uint8_t bytes[BT_FRAME_SIZE];
    uint64_t frame = 0;
    for (int i = read_bytes(recording, at, bytes, sizeof bytes) ? BT_FRAME_SIZE : 0; i > 0; i--)
        frame = frame << 8 | bytes[i - 1];
    return frame;
}

typedef enum {
    ENTRY_WHOLE,
    ENTRY_CUT_SHORT,
    ENTRY_DAMAGED,
} EntryState;

/* Sets `codec` to read the entry. */
static EntryState read_entry(BtRecording *recording, int64_t at, BtCodec *codec)
{
    *codec = (BtCodec){.is_damaged = true};
    recording->frame = read_frame(recording, at);
    const uint32_t size = (uint32_t)recording->frame;
    if (size == 0 || size > recording->size - at - BT_FRAME_SIZE) // a crash may leave a size of 0
        return ENTRY_CUT_SHORT;
    if (size > LARGEST_ENTRY)
        return ENTRY_DAMAGED;
    if ((int)size > recording->entry.capacity) {
        recording->entry.capacity = (int)size;
        recording->entry.items = bt_resize(recording->entry.items, (int)size, 1);
    }
    uint8_t *bytes = recording->entry.items;
    if (!read_bytes(recording, at + BT_FRAME_SIZE, bytes, size))
        return ENTRY_CUT_SHORT;
    if (bt_entry_checksum(bytes, (int)size) != recording->frame >> 32)
        return ENTRY_DAMAGED;
    BtRegistry *registry = recording->stubs ? bt_stubs_registry(recording->stubs) : NULL;
    *codec = (BtCodec){.at = bytes, .end = bytes + size, .registry = registry, .learner = registry};
    return ENTRY_WHOLE;
}

BtCodec bt_recording_read(BtRecording *recording, int64_t at, BtEntryKind kind)
{
    BtCodec codec;
    if (read_entry(recording, at, &codec) != ENTRY_WHOLE || bt_read_number(&codec) != kind)
        codec = (BtCodec){.is_damaged = !bt_recording_damaged(recording, at)};
    return codec;
}

/* --- The index */

static BtTrack *track_of(BtRecording *recording, uint32_t id)
{
    int low = 0;
    for (int high = recording->agents_by_id.count; low < high;) {
        const int middle = (low + high) / 2;
        const uint32_t found = recording->agents_by_id.items[middle]->id;
        if (found == id)
            return recording->agents_by_id.items[middle];
        low = found < id ? middle + 1 : low;
        high = found < id ? high : middle;
    }
    BtTrack *track = bt_arena_allocate(&recording->arena, 1, sizeof *track);
    track->id = id;
    *BT_PUSH(recording->agents) = track;
    (void)BT_PUSH(recording->agents_by_id);
    BtTrack **sorted = recording->agents_by_id.items;
    memmove(sorted + low + 1, sorted + low,
            (size_t)(recording->agents.count - 1 - low) * sizeof(BtTrack *));
    sorted[low] = track;
    return track;
}

static bool add_to_track(BtTrack *track, int64_t at, BtHeading heading)
{
    BtSpan *span = track->spans.items ? &track->spans.items[track->spans.count - 1] : NULL;
    const bool follows_on =
        span && heading.back == (uint64_t)(at - span->last_at) && heading.turn >= span->last_turn;
    if (!heading.is_keyframe && (!follows_on || span->count >= LEAST_SPAN + BT_KEYFRAME_EVERY))
        return false;
    if (!follows_on || (heading.is_keyframe && span->count >= LEAST_SPAN)) {
        span = BT_PUSH(track->spans);
        span->first_turn = heading.turn;
    }
    span->last_at = at;
    span->last_turn = heading.turn;
    span->count++;
    return true;
}

static bool index_tick(BtRecording *recording, int64_t at, BtCodec *codec)
{
    const BtHeading heading = bt_code_heading(codec, (BtHeading){0});
    if (recording->clock.spans.count == 0 || (!heading.is_keyframe && heading.back == 0))
        return false;
    BtTrack *track = track_of(recording, heading.id);
    const char *name = heading.is_keyframe ? bt_code_text(codec, NULL) : NULL;
    if (name && *name && (!track->name || strcmp(name, track->name) != 0)) {
        bt_free(track->name);
        track->name = bt_duplicate_text(name);
    }
    return add_to_track(track, at, heading);
}

static bool read_host(BtRecording *recording, BtCodec *codec)
{
    const char *vocabulary = bt_code_text(codec, NULL);
    const char *folder = bt_code_text(codec, NULL);
    if (!vocabulary || !folder)
        return false;
    recording->host_folder = bt_path_beside(recording->path, folder);
    BtDiagnostics *problems = bt_diagnostics_create();
    recording->stubs = bt_stubs_parse("vocabulary", vocabulary, problems);
    if (!recording->stubs)
        recording->problem = bt_format("its vocabulary cannot be read: %s",
                                       bt_diagnostics_gravest(problems)->message);
    bt_diagnostics_destroy(problems);
    return recording->stubs != NULL;
}

static bool index_entry(BtRecording *recording, int64_t at, BtCodec *codec)
{
    const uint64_t kind = bt_read_number(codec);
    if (!recording->stubs)
        return kind == BT_ENTRY_HOST && read_host(recording, codec);
    switch (kind) {
    case BT_ENTRY_TREE:
        BT_PUSH(recording->trees)->at = at;
        return true;
    case BT_ENTRY_TICK:
        return index_tick(recording, at, codec);
    case BT_ENTRY_TURN:
    case BT_ENTRY_SCENE:
        return add_to_track(kind == BT_ENTRY_TURN ? &recording->clock : &recording->scenes, at,
                            bt_code_heading(codec, (BtHeading){0}));
    case BT_ENTRY_END:
        recording->is_finished = true;
        return true;
    default:
        return false;
    }
}

/* Whether the file ends with BT_ENTRY_END, which a recorder writes when it is closed. */
static bool has_ending(BtRecording *recording)
{
    BtCodec codec;
    const int64_t at = recording->size - BT_FRAME_SIZE - 1;
    return at >= recording->indexed && read_entry(recording, at, &codec) == ENTRY_WHOLE &&
           bt_read_number(&codec) == BT_ENTRY_END;
}

static void index_the_rest(BtRecording *recording)
{
    while (!recording->problem && !recording->is_finished) {
        BtCodec codec;
        const int64_t at = recording->indexed;
        const EntryState state = read_entry(recording, at, &codec);
        if (state == ENTRY_CUT_SHORT && !has_ending(recording))
            return;
        if (state != ENTRY_WHOLE || !index_entry(recording, at, &codec) || codec.is_damaged) {
            bt_recording_damaged(recording, at);
            return;
        }
        recording->last_at = at;
        recording->last_frame = recording->frame;
        recording->indexed = at + BT_FRAME_SIZE + (uint32_t)recording->frame;
    }
}

/* --- The file */

/* Opens the file again, since the host may have replaced it, and so that no old bytes stay
 * buffered. */
static bool reopen(BtRecording *recording)
{
    FILE *file = *bt_file_measure(recording->path, BT_ANY_SIZE).problem
                     ? NULL
                     : fopen(recording->path, "rb");
    if (!file)
        return false;
    if (recording->file)
        fclose(recording->file);
    recording->file = file;
    recording->size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    recording->file_at = -1;
    return true;
}

/* Returns the format's version, or 0 if the file is no recording. */
static int read_version(BtRecording *recording)
{
    uint8_t start[BT_MAGIC_SIZE + 1];
    const bool has_magic = read_bytes(recording, 0, start, sizeof start) &&
                           memcmp(start, BT_RECORDING_MAGIC, BT_MAGIC_SIZE) == 0;
    return has_magic ? start[BT_MAGIC_SIZE] : 0;
}

bool bt_is_recording(const char *path)
{
    BtRecording recording = {(char *)path};
    const bool is_recording = reopen(&recording) && read_version(&recording) > 0;
    if (recording.file)
        fclose(recording.file);
    return is_recording;
}

static char *begin_reading(BtRecording *recording)
{
    if (!reopen(recording)) {
        const BtFileContent found = bt_file_measure(recording->path, BT_ANY_SIZE);
        return bt_format("cannot read it: %s", *found.problem ? found.problem : strerror(errno));
    }
    const int version = read_version(recording);
    if (version == 0 && recording->size > 0)
        return bt_duplicate_text("this is not a recording");
    if (version > BT_RECORDING_VERSION)
        return bt_duplicate_text("this was recorded by a newer release of the library");
    recording->indexed = BT_MAGIC_SIZE + 1;
    index_the_rest(recording);
    if (recording->problem)
        return bt_duplicate_text(recording->problem);
    return recording->agents.count > 0
               ? NULL
               : bt_duplicate_text("it holds no tick; bt_record needs an agent with a trace");
}

BtRecording *bt_recording_open(const char *path, BtDiagnostics *diagnostics)
{
    BtRecording *recording = bt_allocate(1, sizeof *recording);
    recording->path = bt_duplicate_text(path);
    recording->clock_cursor.track = &recording->clock;
    recording->scene_cursor.track = &recording->scenes;

    char *problem = begin_reading(recording);
    if (!problem)
        return recording;
    bt_error(diagnostics, (BtPosition){.path = path}, "%s", problem);
    bt_free(problem);
    bt_recording_close(recording);
    return NULL;
}

BtRecordingChange bt_recording_update(BtRecording *recording)
{
    const int64_t indexed = recording->indexed;
    if (!reopen(recording))
        return BT_RECORDING_SAME;
    if (recording->size < indexed ||
        read_frame(recording, recording->last_at) != recording->last_frame ||
        (recording->is_finished && recording->size != indexed))
        return BT_RECORDING_REPLACED;
    index_the_rest(recording);
    return recording->indexed > indexed ? BT_RECORDING_GREW : BT_RECORDING_SAME;
}

void bt_recording_close(BtRecording *recording)
{
    if (!recording)
        return;
    for (int i = 0; i < recording->agents.count; i++) {
        bt_free(recording->agents.items[i]->name);
        bt_free(recording->agents.items[i]->spans.items);
    }
    for (int i = 0; i < recording->trees.count; i++)
        bt_tree_destroy(recording->trees.items[i].tree);
    void *const owned[] = {recording->path,
                           recording->problem,
                           recording->entry.items,
                           recording->host_folder,
                           recording->trees.items,
                           recording->agents.items,
                           recording->agents_by_id.items,
                           recording->clock.spans.items,
                           recording->scenes.spans.items,
                           recording->clock_cursor.entries.items,
                           recording->scene_cursor.entries.items,
                           recording->scene};
    for (int i = 0; i < BT_COUNT(owned); i++)
        bt_free(owned[i]);
    if (recording->file)
        fclose(recording->file);
    bt_stubs_destroy(recording->stubs);
    bt_arena_release(&recording->arena);
    bt_free(recording);
}

static BtRecordedAgent summary_of(const BtTrack *track)
{
    const BtSpan *spans = track->spans.items;
    return (BtRecordedAgent){track->id, track->name ? track->name : "agent",
                             spans ? spans[0].first_turn : 0,
                             spans ? spans[track->spans.count - 1].last_turn : 0};
}

BtRecordingInfo bt_recording_info(const BtRecording *recording)
{
    const BtRecordedAgent clock = summary_of(&recording->clock);
    return (BtRecordingInfo){bt_stubs_registry(recording->stubs),
                             recording->file_fields,
                             recording->agents.count,
                             clock.first_turn,
                             clock.last_turn,
                             recording->is_finished,
                             recording->problem};
}

BtRecordedAgent bt_recording_agent(const BtRecording *recording, int index)
{
    return summary_of(recording->agents.items[index]);
}
