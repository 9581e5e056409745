/* Moving in time: restoring a keyframe, and replaying from it. */
#include "game/timeline/timeline.h"

#include "game/content/meter.h"

static int position_after(const Timeline *timeline, int32_t turn)
{
    if (turn >= timeline_last_turn(timeline))
        return timeline->inputs.count;
    int position = 0;
    for (int32_t reached = timeline->first_turn; reached < turn; position++)
        reached += timeline->inputs.items[position].kind == INPUT_ACTION;
    // If `position` is not known to replay correctly, use a saved keyframe of the same turn
    // instead.
    const Keyframe *saved = timeline_doubt_at(timeline, position);
    return saved && saved->world->turn == turn ? saved->position : position;
}

/* Whether `histories` lacks the selected creature. In a crowded world, only some actors are
 * traced. */
static bool lacks_focus(const Timeline *timeline, const World *world,
                        const ActorHistories *histories)
{
    const Actor *focus = world_actor(world, timeline->focus);
    return focus && !actor_history_find(histories, focus);
}

typedef enum {
    SEEK_TO_THE_END,
    SEEK_UNTIL_STOPPED,
} Seek;

static void replay_to(Timeline *timeline, int target, Seek seek)
{
    const int start = timeline->position;
    while (timeline->position < target && timeline_advance(timeline)) {
        if (!meter_show("replayed", timeline->position - start, target - start) &&
            seek == SEEK_UNTIL_STOPPED)
            break;
    }
    meter_hide();
}

static void seek_position(Timeline *timeline, int target, Seek seek)
{
    int index = timeline_keyframe_before(timeline, target);
    if (index < 0)
        return;
    const Keyframe *keyframes = timeline->keyframes.items;
    if (index > 0 && keyframes[index].position == target &&
        timeline_true_stretch(timeline, target).first < target &&
        lacks_focus(timeline, keyframes[index].world, &keyframes[index].histories))
        index--;
    const bool must_retrace = target == timeline->position &&
                              lacks_focus(timeline, timeline->world, &timeline->histories);
    if (target < timeline->position || keyframes[index].position > timeline->position ||
        must_retrace)
        timeline_restore(timeline, &keyframes[index]);
    const Listener listener = timeline->listener;
    timeline->listener = (Listener){0};
    replay_to(timeline, target, seek);
    timeline->listener = listener;
}

void timeline_merge_reloads(Timeline *timeline)
{
    const Inputs *inputs = &timeline->inputs;
    int first = inputs->count;
    const int earliest = timeline_true_stretch(timeline, first).first;
    while (first > earliest && inputs->items[first - 1].kind == INPUT_RELOAD)
        first--;
    if (timeline_is_in_past(timeline) || inputs->count - first < 2)
        return;
    const Input last = inputs->items[inputs->count - 1];
    seek_position(timeline, first, SEEK_TO_THE_END);
    timeline_drop_future(timeline);
    timeline_apply(timeline, last);
}

void timeline_seek_position(Timeline *timeline, int position)
{
    if (!timeline_check_past(timeline, position, position))
        return;
    // A gap is a stretch of a loaded save's history that can no longer be replayed. If `position`
    // is in a gap, stop just before the gap. If the timeline is already just before it, jump past
    // it.
    const Keyframe *after_gap = timeline_doubt_at(timeline, position);
    if (after_gap)
        position =
            timeline->position == after_gap->checked ? after_gap->position : after_gap->checked;
    seek_position(timeline, position, SEEK_UNTIL_STOPPED);
}

void timeline_seek(Timeline *timeline, int32_t turn)
{
    timeline_seek_position(timeline, position_after(timeline, turn));
}

Timeline *timeline_copy_at(const Timeline *timeline, int position, ActorId focus)
{
    const int index = timeline_keyframe_before(timeline, position);
    if (index < 0)
        return NULL;
    const Keyframe *keyframe = &timeline->keyframes.items[index];
    World *world = world_snapshot(keyframe->world);
    world_index(world);
    Timeline *copy =
        timeline_create(world, actor_histories_copy(&keyframe->histories), timeline->tracing, 0);
    copy->focus = focus;
    const int end = timeline_true_stretch(timeline, position).last;
    for (int i = keyframe->position; i < end; i++)
        *BT_PUSH(copy->inputs) = timeline->inputs.items[i];
    replay_to(copy, position - keyframe->position, SEEK_UNTIL_STOPPED);
    if (!meter_is_stopped())
        return copy;
    timeline_destroy(copy);
    return NULL;
}

Timeline *timeline_revisit(Timeline *timeline, int32_t turn, ActorId focus)
{
    const int wanted = position_after(timeline, turn);
    const int in_view = timeline->position;
    if (!timeline_check_past(timeline, bt_min(wanted, in_view), bt_max(wanted, in_view)))
        return NULL;
    const Stretch stretch = timeline_true_stretch(timeline, in_view);
    return timeline_copy_at(timeline, bt_clamp(wanted, stretch.first, stretch.last), focus);
}
