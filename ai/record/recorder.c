/* Writes a recording. format.h describes the file. */
#include "ai/base/file.h"
#include "ai/base/text.h"
#include "ai/core/registry.h"
#include "ai/core/trace.h"
#include "ai/record/format.h"
#include "ai/record/tape.h"

#include <bestiary/record.h>

#include <stdio.h>
#include <time.h>

enum {
    BUFFER_BYTES = 1 << 16,
    MOST_FLUSHES_A_SECOND = 250,
};

/* The latest entry in a chain of turn entries or scene entries. */
typedef struct {
    int64_t entry_at; // its file offset, or 0 if there is no entry yet
    int32_t turn;
} Track;

struct BtRecorder {
    BtRegistry *registry;
    int number;
    FILE *file;
    char *folder; // the path from the recording's folder to the host's working folder
    bool has_failed;
    BtCodec codec;   // the entries that are not written yet
    int64_t written; // bytes
    int entry_start; // in `codec`
    // The fingerprints of the trees written so far. A tree's number is its index in this list.
    BT_LIST(uint64_t) trees;
    Track clock, scenes;
    uint64_t scene; // a hash of the latest scene's text

    // A turn is flushed as soon as it seems complete, for anyone who is viewing the recording live.
    int ticks_this_turn, ticks_last_turn;
    time_t second;
    int flushes; // in that second
};

/* Returns the path from the recording's folder to the working folder. The path is relative if
 * possible, so that a shared recording does not reveal the user's folders. */
static char *host_folder(const char *path)
{
    if (bt_path_is_absolute(path) || strstr(path, ".."))
        return bt_working_folder();
    char *plain = bt_path_beside("", path);
    BtText folder = {0};
    for (const char *at = plain; (at = strchr(at, '/')); at++)
        bt_text_add(&folder, "../");
    bt_free(plain);
    return bt_text_take(&folder);
}

BtRecorder *bt_recorder_open(const BtRegistry *registry, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return NULL;
    setvbuf(file, NULL, _IONBF, 0);
    BtRecorder *recorder = bt_allocate(1, sizeof *recorder);
    // Casting away const leaves the registry's vocabulary unchanged. Only its counts of recorders
    // change, which tell ticks that they are being recorded.
    recorder->registry = (BtRegistry *)registry;
    recorder->registry->recorders_open++;
    recorder->number = ++recorder->registry->recorders_opened;
    recorder->file = file;
    recorder->folder = host_folder(path);
    recorder->codec.is_writing = true;
    return recorder;
}

static void write_out(BtRecorder *recorder)
{
    // After a failure nothing more is written, so that the file stays good up to there.
    const size_t size = (size_t)recorder->codec.out.count;
    recorder->has_failed =
        recorder->has_failed || fwrite(recorder->codec.out.items, 1, size, recorder->file) != size;
    recorder->written += recorder->codec.out.count;
    recorder->codec.out.count = 0;
}

static void flush_unless_busy(BtRecorder *recorder)
{
    const time_t now = time(NULL);
    recorder->flushes = now == recorder->second ? recorder->flushes : 0;
    recorder->second = now;
    if (recorder->codec.out.count > 0 && recorder->flushes < MOST_FLUSHES_A_SECOND) {
        recorder->flushes++;
        write_out(recorder);
    }
}

/* Returns where in the file the entry starts. */
static int64_t begin_entry(BtRecorder *recorder, BtEntryKind kind)
{
    recorder->entry_start = recorder->codec.out.count;
    bt_codec_reserve(&recorder->codec, BT_FRAME_SIZE);
    recorder->codec.out.count += BT_FRAME_SIZE;
    bt_code_number(&recorder->codec, kind);
    return recorder->written + recorder->entry_start;
}

static void end_entry(BtRecorder *recorder)
{
    uint8_t *frame = recorder->codec.out.items + recorder->entry_start;
    const int size = recorder->codec.out.count - recorder->entry_start - BT_FRAME_SIZE;
    const uint64_t both =
        (uint64_t)bt_entry_checksum(frame + BT_FRAME_SIZE, size) << 32 | (uint32_t)size;
    for (int i = 0; i < BT_FRAME_SIZE; i++)
        frame[i] = (uint8_t)(both >> 8 * i);
    if (recorder->codec.out.count >= BUFFER_BYTES)
        write_out(recorder);
}

/* Writes the file's header and the host's vocabulary, once. This is delayed until the first entry,
 * so that the host may register things after it opens the recorder. */
static void begin_file(BtRecorder *recorder)
{
    if (recorder->written + recorder->codec.out.count > 0)
        return;
    bt_codec_append(&recorder->codec, BT_RECORDING_MAGIC, BT_MAGIC_SIZE);
    bt_code_number(&recorder->codec, BT_RECORDING_VERSION);
    char *vocabulary = bt_vocabulary_to_json(recorder->registry, NULL);
    begin_entry(recorder, BT_ENTRY_HOST);
    bt_code_text(&recorder->codec, vocabulary);
    bt_code_text(&recorder->codec, recorder->folder);
    end_entry(recorder);
    bt_free(vocabulary);
}

static void begin_track_entry(BtRecorder *recorder, BtEntryKind kind, Track *track, int32_t turn)
{
    const int64_t at = begin_entry(recorder, kind);
    bt_code_heading(&recorder->codec,
                    (BtHeading){.back = track->entry_at ? (uint64_t)(at - track->entry_at) : 0,
                                .turn = turn,
                                .is_keyframe = true});
    *track = (Track){at, turn};
}

static void note_turn(BtRecorder *recorder, int32_t turn)
{
    if (recorder->clock.entry_at && recorder->clock.turn == turn)
        return;
    flush_unless_busy(recorder);
    begin_file(recorder);
    begin_track_entry(recorder, BT_ENTRY_TURN, &recorder->clock, turn);
    end_entry(recorder);
    recorder->ticks_last_turn = recorder->ticks_this_turn;
    recorder->ticks_this_turn = 0;
}

/* Returns the tree's number in the recording. A new tree is written to the file first. */
static int number_of_tree(BtRecorder *recorder, const BtTree *tree)
{
    for (int i = recorder->trees.count - 1; i >= 0; i--) {
        if (recorder->trees.items[i] == tree->fingerprint)
            return i;
    }
    begin_entry(recorder, BT_ENTRY_TREE);
    bt_code_count(&recorder->codec, bt_tree_file_count(tree));
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        const BtJson *request = bt_tree_file_request(tree, file);
        bt_code_text(&recorder->codec, bt_tree_file_path(tree, file));
        bt_code_text(&recorder->codec, bt_tree_file_text(tree, file));
        bt_code_text(&recorder->codec, request ? request->text : NULL);
    }
    end_entry(recorder);
    *BT_PUSH(recorder->trees) = tree->fingerprint;
    return recorder->trees.count - 1;
}

void bt_record(BtRecorder *recorder, const BtAgent *agent, uint32_t id, const char *name)
{
    if (!recorder || !agent->trace || bt_is_empty(agent->tree))
        return;
    const bool has_tick = bt_tape_finish(agent, recorder->number, id);
    BtTape *tape = agent->trace->tape;
    note_turn(recorder, tape->codec.now);
    const int tree = tape->is_keyframe ? number_of_tree(recorder, agent->tree) : 0;

    BtCodec *codec = &recorder->codec;
    const int64_t at = begin_entry(recorder, BT_ENTRY_TICK);
    const bool follows_on = tape->recorder == recorder->number && tape->id == id;
    bt_code_heading(codec, (BtHeading){id, follows_on ? (uint64_t)(at - tape->entry_at) : 0,
                                       tape->codec.now, tape->is_keyframe, has_tick});
    if (tape->is_keyframe) {
        bt_code_text(codec, name);
        bt_code_number(codec, (uint64_t)tree);
    }
    bt_codec_append(codec, tape->codec.out.items, tape->codec.out.count);
    end_entry(recorder);
    tape->recorder = recorder->number;
    tape->id = id;
    tape->entry_at = at;
    if (++recorder->ticks_this_turn >= recorder->ticks_last_turn)
        flush_unless_busy(recorder);
}

void bt_record_scene(BtRecorder *recorder, int32_t turn, const char *text)
{
    if (!recorder)
        return;
    note_turn(recorder, turn);
    if (bt_symbol(text) != recorder->scene) {
        recorder->scene = bt_symbol(text);
        begin_track_entry(recorder, BT_ENTRY_SCENE, &recorder->scenes, turn);
        bt_code_text(&recorder->codec, text);
        end_entry(recorder);
    }
    flush_unless_busy(recorder);
}

bool bt_recorder_close(BtRecorder *recorder)
{
    if (!recorder)
        return true;
    begin_file(recorder);
    begin_entry(recorder, BT_ENTRY_END);
    end_entry(recorder);
    write_out(recorder);
    const bool is_whole = fclose(recorder->file) == 0 && !recorder->has_failed;
    recorder->registry->recorders_open--;
    bt_free(recorder->codec.out.items);
    bt_free(recorder->trees.items);
    bt_free(recorder->folder);
    bt_free(recorder);
    return is_whole;
}
