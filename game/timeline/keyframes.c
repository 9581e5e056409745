#include "game/content/meter.h"
#include "game/timeline/timeline.h"

#include <string.h>

enum {
    // The work between keyframes, counted in creature-turns. It limits what a step back replays.
    WORK_BETWEEN_KEYFRAMES = 2500,
    WORK_OF_A_TURN = 25,
};

static void drop_keyframe(Timeline *timeline, int index)
{
    Keyframe *keyframe = &timeline->keyframes.items[index];
    world_destroy(keyframe->world);
    actor_histories_release(&keyframe->histories);
    memmove(keyframe, keyframe + 1,
            (size_t)(--timeline->keyframes.count - index) * sizeof *keyframe);
}

size_t timeline_history_size(const Timeline *timeline)
{
    size_t size = (size_t)timeline->inputs.capacity * sizeof(Input) + timeline->old_trees_size;
    for (int i = 0; i < timeline->keyframes.count; i++)
        size += timeline->keyframes.items[i].size;
    return size;
}

/* Picks the keyframe to drop, preferring one that leaves a small gap and is far from the moment in
 * view. The first keyframe is always kept, so that every turn stays reachable. */
static int least_needed(const Timeline *timeline)
{
    const Keyframe *keyframes = timeline->keyframes.items;
    int least = 1;
    double least_need = 0;
    for (int i = 1; i < timeline->keyframes.count; i++) {
        const int next =
            i + 1 < timeline->keyframes.count ? keyframes[i + 1].position : timeline->inputs.count;
        const double need = (double)(next - keyframes[i - 1].position) /
                            (abs(keyframes[i].position - timeline->position) + 1);
        if (i == 1 || need < least_need) {
            least = i;
            least_need = need;
        }
    }
    return least;
}

/* The last keyframe at or before `position`, or -1. */
static int keyframe_before(const Timeline *timeline, int position)
{
    int index = timeline->keyframes.count - 1;
    while (index >= 0 && timeline->keyframes.items[index].position > position)
        index--;
    return index;
}

void timeline_keep_pace(Timeline *timeline)
{
    if (timeline->budget == 0)
        return;
    const int before = keyframe_before(timeline, timeline->position);
    timeline->work_since_keyframe += WORK_OF_A_TURN + timeline->world->actors.count;
    if (before >= 0 && timeline->keyframes.items[before].position == timeline->position)
        timeline->work_since_keyframe = 0;
    // Space out the snapshots of a large map, so that copying it does not cost more than playing.
    const int enough = WORK_BETWEEN_KEYFRAMES + (int)(world_size(timeline->world) / 1024);
    if (before >= 0 && timeline->work_since_keyframe < enough)
        return;

    timeline->work_since_keyframe = 0;
    (void)BT_PUSH(timeline->keyframes);
    Keyframe *slot = &timeline->keyframes.items[before + 1];
    memmove(slot + 1, slot, (size_t)(timeline->keyframes.count - 2 - before) * sizeof *slot);
    *slot = (Keyframe){
        .position = timeline->position,
        .world = world_snapshot(timeline->world),
        .histories = actor_histories_copy(&timeline->histories),
        .size = world_size(timeline->world) + actor_histories_size(&timeline->histories),
    };
    while (timeline->keyframes.count > 1 && timeline_history_size(timeline) > timeline->budget)
        drop_keyframe(timeline, least_needed(timeline));
}

void timeline_drop_future(Timeline *timeline)
{
    timeline->revision++;
    timeline->inputs.count = timeline->position;
    while (timeline->keyframes.count > 0 &&
           timeline->keyframes.items[timeline->keyframes.count - 1].position > timeline->position)
        drop_keyframe(timeline, timeline->keyframes.count - 1);
    journal_cut(&timeline->journal, timeline->position);
    timeline->narrated = timeline->position;
}

int32_t timeline_last_turn(const Timeline *timeline)
{
    int32_t turn = timeline->world->turn;
    for (int i = timeline->position; i < timeline->inputs.count; i++)
        turn += timeline->inputs.items[i].kind == INPUT_ACTION;
    return turn;
}

static void note_as_played(Timeline *timeline)
{
    Played *played = &timeline->played;
    const bool is_first_rerun = played->inputs.count == 0;
    if (is_first_rerun || timeline->position < played->position) {
        played->position = timeline->position;
        played->turn = timeline->world->turn;
    }
    for (int i = 0; is_first_rerun && i < timeline->inputs.count; i++)
        *BT_PUSH(played->inputs) = timeline->inputs.items[i];
}

void timeline_reload_future(Timeline *timeline, const Cast *cast)
{
    note_as_played(timeline);
    const int count = timeline->inputs.count - timeline->position;
    Input *future =
        count > 0 ? bt_duplicate(&timeline->inputs.items[timeline->position], count, sizeof *future)
                  : NULL;
    timeline_drop_future(timeline);
    *BT_PUSH(timeline->inputs) = (Input){INPUT_RELOAD, .cast = cast};
    for (int i = 0; i < count; i++) {
        if (future[i].kind != INPUT_RELOAD)
            *BT_PUSH(timeline->inputs) = future[i];
    }
    free(future);
}

static int position_after(const Timeline *timeline, int32_t turn)
{
    if (turn >= timeline_last_turn(timeline))
        return timeline->inputs.count;
    int position = 0;
    for (int32_t reached = timeline->first_turn; reached < turn; position++)
        reached += timeline->inputs.items[position].kind == INPUT_ACTION;
    return position;
}

static void restore(Timeline *timeline, const Keyframe *keyframe)
{
    world_destroy(timeline->world);
    actor_histories_release(&timeline->histories);
    timeline->world = world_snapshot(keyframe->world);
    timeline->world->watcher = &timeline->watcher;
    world_index(timeline->world);
    timeline->histories = actor_histories_copy(&keyframe->histories);
    timeline->position = keyframe->position;
    timeline->work_since_keyframe = 0;
}

/* In a crowd, a keyframe may lack the history of the creature now in focus. */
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
    int index = keyframe_before(timeline, target);
    if (index < 0)
        return;
    const Keyframe *keyframes = timeline->keyframes.items;
    if (index > 0 && keyframes[index].position == target &&
        lacks_focus(timeline, keyframes[index].world, &keyframes[index].histories))
        index--;
    const bool must_retrace = target == timeline->position &&
                              lacks_focus(timeline, timeline->world, &timeline->histories);
    if (target < timeline->position || keyframes[index].position > timeline->position ||
        must_retrace)
        restore(timeline, &keyframes[index]);
    const Listener listener = timeline->listener;
    timeline->listener = (Listener){0};
    replay_to(timeline, target, seek);
    timeline->listener = listener;
}

void timeline_merge_reloads(Timeline *timeline)
{
    const Inputs *inputs = &timeline->inputs;
    int first = inputs->count;
    while (first > 0 && inputs->items[first - 1].kind == INPUT_RELOAD)
        first--;
    if (timeline_is_in_past(timeline) || inputs->count - first < 2)
        return;
    const Input last = inputs->items[inputs->count - 1];
    seek_position(timeline, first, SEEK_TO_THE_END);
    timeline_drop_future(timeline);
    timeline_apply(timeline, last);
}

void timeline_seek(Timeline *timeline, int32_t turn)
{
    seek_position(timeline, position_after(timeline, turn), SEEK_UNTIL_STOPPED);
}

Timeline *timeline_revisit(const Timeline *timeline, int32_t turn, ActorId focus)
{
    const int target = position_after(timeline, turn);
    const int index = keyframe_before(timeline, target);
    if (index < 0)
        return NULL;

    const Keyframe *keyframe = &timeline->keyframes.items[index];
    World *world = world_snapshot(keyframe->world);
    world_index(world);
    Timeline *copy =
        timeline_create(world, actor_histories_copy(&keyframe->histories), timeline->tracing, 0);
    copy->focus = focus;
    for (int i = keyframe->position; i < timeline->inputs.count; i++)
        *BT_PUSH(copy->inputs) = timeline->inputs.items[i];
    replay_to(copy, target - keyframe->position, SEEK_UNTIL_STOPPED);
    if (!meter_is_stopped())
        return copy;
    timeline_destroy(copy);
    return NULL;
}

void timeline_undo_reruns(Timeline *timeline)
{
    Played *played = &timeline->played;
    if (played->inputs.count == 0)
        return;
    seek_position(timeline, played->position, SEEK_TO_THE_END);
    timeline_drop_future(timeline);
    for (int i = timeline->position; i < played->inputs.count; i++)
        *BT_PUSH(timeline->inputs) = played->inputs.items[i];
    played->inputs.count = 0;
}
