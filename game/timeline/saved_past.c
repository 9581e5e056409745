/* A save holds a few keyframes (snapshots of the world), and the inputs that lead from each to the
 * next. The game's rules may have changed since, so the stretch between two saved keyframes is
 * trusted only as far as a replay has matched the recorded hash of each input's result. After the
 * first mismatch, the rest of the stretch is called a gap, and is never shown. */
#include "game/timeline/timeline.h"

#include "game/archive/archive.h"
#include "game/content/meter.h"

#include <assert.h>

void timeline_adopt_past(Timeline *timeline, Inputs inputs, int present, Keyframes earlier)
{
    assert(timeline->inputs.count == 0 && timeline->keyframes.count == 1);
    Keyframe *last = BT_PUSH(earlier);
    *last = timeline->keyframes.items[0];
    last->position = timeline->position = timeline->present = present;
    free(timeline->keyframes.items);
    timeline->keyframes = earlier;
    timeline->inputs = inputs;
    timeline->first_turn = earlier.items[0].world->turn;
    for (int i = 0; i < earlier.count; i++) {
        Keyframe *keyframe = &earlier.items[i];
        const Keyframe *previous = &earlier.items[bt_max(i - 1, 0)];
        keyframe->is_saved = true;
        keyframe->checked = previous->position;
        keyframe->checked_turn = previous->world->turn;
        keyframe->size = world_size(keyframe->world) + actor_histories_size(&keyframe->histories);
    }
}

/* Whether this is a saved keyframe that no replay has reproduced: the replay failed, or has not
 * reached it yet. */
static bool is_in_doubt(const Keyframe *keyframe)
{
    return keyframe->is_saved && keyframe->checked < keyframe->position;
}

/* Replays towards the saved keyframe at position `end`, and stops at `last`. Keyframes are added
 * and dropped on the way, so the saved one is looked up at each step. */
static void check_stretch(Timeline *timeline, int end, int last)
{
    Keyframe *saved = &timeline->keyframes.items[timeline_keyframe_before(timeline, end)];
    timeline_restore(
        timeline, &timeline->keyframes.items[timeline_keyframe_before(timeline, saved->checked)]);
    while (!saved->follows_gap && timeline->position < last &&
           meter_show("replayed", timeline->position, last)) {
        const bool matches = timeline_advance(timeline) && !timeline->has_departed;
        saved = &timeline->keyframes.items[timeline_keyframe_before(timeline, end)];
        // The original game continued from the saved keyframe, so the replay must reach exactly
        // that state.
        saved->follows_gap = !matches || (timeline->position == end &&
                                          world_hash(timeline->world) != world_hash(saved->world));
        if (!saved->follows_gap && timeline->position > saved->checked) {
            saved->checked = timeline->position;
            saved->checked_turn = timeline->world->turn;
        }
    }
    meter_hide();
}

/* Returns the first saved keyframe that ends a stretch of unchecked inputs overlapping the
 * positions `first` to `last`, or NULL. */
static const Keyframe *next_to_check(const Timeline *timeline, int first, int last)
{
    for (int i = 0; i < timeline->keyframes.count; i++) {
        const Keyframe *saved = &timeline->keyframes.items[i];
        if (is_in_doubt(saved) && !saved->follows_gap && saved->checked < last &&
            saved->position > first)
            return saved;
    }
    return NULL;
}

bool timeline_check_past(Timeline *timeline, int first, int last)
{
    if (!next_to_check(timeline, first, last))
        return true;
    // Set the current world aside and replay on another, so that pointers into it stay valid.
    const Timeline view = *timeline;
    timeline->world = NULL;
    timeline->histories = (ActorHistories){0};
    timeline->listener = (Listener){0};
    for (const Keyframe *saved = NULL;
         !meter_is_stopped() && (saved = next_to_check(timeline, first, last));)
        check_stretch(timeline, saved->position, bt_min(saved->position, last));
    world_destroy(timeline->world);
    actor_histories_release(&timeline->histories);
    const Keyframes keyframes = timeline->keyframes;
    *timeline = view;
    timeline->keyframes = keyframes;
    return !meter_is_stopped();
}

const Keyframe *timeline_doubt_at(const Timeline *timeline, int position)
{
    for (int i = 0; i < timeline->keyframes.count; i++) {
        const Keyframe *saved = &timeline->keyframes.items[i];
        if (is_in_doubt(saved) && saved->checked < position && position < saved->position)
            return saved;
    }
    return NULL;
}

Stretch timeline_true_stretch(const Timeline *timeline, int position)
{
    Stretch stretch = {0, timeline->inputs.count};
    for (int i = 0; i < timeline->keyframes.count; i++) {
        const Keyframe *saved = &timeline->keyframes.items[i];
        if (is_in_doubt(saved) && saved->position <= position)
            stretch.first = saved->position;
        else if (is_in_doubt(saved))
            stretch.last = bt_min(stretch.last, saved->checked);
    }
    return stretch;
}

char *timeline_describe_gaps(const Timeline *timeline)
{
    BtText text = {0};
    for (int i = 0; i < timeline->keyframes.count; i++) {
        const Keyframe *saved = &timeline->keyframes.items[i];
        const int32_t first = saved->checked_turn + 1;
        if (!saved->follows_gap || first >= saved->world->turn)
            continue;
        bt_text_separate(&text, "; ");
        bt_text_format(&text,
                       "turns %d to %d cannot be shown, because turn %d no longer replays as it "
                       "was played",
                       first, saved->world->turn - 1, first);
    }
    return text.chars;
}
