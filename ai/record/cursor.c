/* Moves along one of a recording's tracks. */
#include "ai/record/recording.h"

static BtEntryKind kind_of(const BtRecording *recording, const BtTrack *track)
{
    return track == &recording->clock    ? BT_ENTRY_TURN
           : track == &recording->scenes ? BT_ENTRY_SCENE
                                         : BT_ENTRY_TICK;
}

/* Loads the entries of the track's span number `index` into the cursor. If the cursor is already on
 * that span, it reads only the entries added since. */
static bool load_span(BtRecording *recording, BtCursor *cursor, int index)
{
    const BtSpan *span = &cursor->track->spans.items[index];
    const int known = cursor->span == index ? cursor->entries.count : 0;
    cursor->span = index;
    cursor->entries.count = known;
    while (cursor->entries.count < span->count)
        (void)BT_PUSH(cursor->entries);
    int64_t at = span->last_at;
    for (int i = span->count - 1; i >= known; i--) {
        BtCodec codec = bt_recording_read(recording, at, kind_of(recording, cursor->track));
        const BtHeading heading = bt_code_heading(&codec, (BtHeading){0});
        if (codec.is_damaged || heading.back > (uint64_t)at) {
            cursor->entries.count = 0;
            return bt_recording_damaged(recording, at);
        }
        cursor->entries.items[i] = (BtTrackEntry){at, heading};
        at -= (int64_t)heading.back;
    }
    return true;
}

const BtTrackEntry *bt_cursor_seek(BtRecording *recording, BtCursor *cursor, int32_t turn)
{
    int span = cursor->track->spans.count - 1;
    while (span >= 0 && cursor->track->spans.items[span].first_turn > turn)
        span--;
    if (span < 0 || !load_span(recording, cursor, span))
        return NULL;
    cursor->position = cursor->entries.count - 1;
    while (cursor->position > 0 && cursor->entries.items[cursor->position].heading.turn > turn)
        cursor->position--;
    return &cursor->entries.items[cursor->position];
}

const BtTrackEntry *bt_cursor_step(BtRecording *recording, BtCursor *cursor, int way)
{
    const int spans = cursor->track->spans.count;
    int span = cursor->span;
    int position = cursor->entries.count == 0 ? way - 1 : cursor->position + way;
    if (spans == 0 || recording->problem)
        return NULL;
    if (position < 0 || position >= cursor->track->spans.items[span].count) {
        span += way;
        if (span < 0 || span >= spans)
            return NULL;
        position = way > 0 ? 0 : cursor->track->spans.items[span].count - 1;
    }
    if (!load_span(recording, cursor, span))
        return NULL;
    cursor->position = position;
    return &cursor->entries.items[position];
}

int32_t bt_recording_step(BtRecording *recording, int32_t turn, int steps)
{
    const int32_t first_turn = bt_recording_info(recording).first_turn;
    const BtTrackEntry *entry =
        bt_cursor_seek(recording, &recording->clock_cursor, turn < first_turn ? first_turn : turn);
    const int way = steps < 0 ? -1 : 1;
    // If `turn` was not recorded, the seek has already moved to a nearby turn that was. If that
    // move went in the direction of `steps`, it counts as the first step.
    steps -= entry && steps != 0 && way * (entry->heading.turn - turn) > 0 ? way : 0;
    for (; entry; steps -= way) {
        turn = entry->heading.turn;
        entry = steps == 0 ? NULL : bt_cursor_step(recording, &recording->clock_cursor, way);
    }
    return turn;
}

const char *bt_recording_scene(BtRecording *recording, int32_t turn)
{
    const BtTrackEntry *entry = bt_cursor_seek(recording, &recording->scene_cursor, turn);
    BtCodec codec = entry ? bt_recording_read(recording, entry->at, BT_ENTRY_SCENE) : (BtCodec){0};
    bt_code_heading(&codec, (BtHeading){0});
    const char *text = bt_code_text(&codec, NULL);
    bt_free(recording->scene);
    recording->scene = bt_duplicate_text(text ? text : "");
    return recording->scene;
}
