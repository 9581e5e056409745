#include "game/timeline/timeline.h"

#include <string.h>

enum {
    // How many creature-turns are played between keyframes (snapshots of the world). This limits
    // how much a step back in time must replay.
    WORK_BETWEEN_KEYFRAMES = 2500,
    WORK_OF_A_TURN = 25,
};

void keyframe_release(Keyframe *keyframe)
{
    world_destroy(keyframe->world);
    actor_histories_release(&keyframe->histories);
}

static void drop_keyframe(Timeline *timeline, int index)
{
    Keyframe *keyframe = &timeline->keyframes.items[index];
    keyframe_release(keyframe);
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
 * view. Returns 0 if there is none: the first keyframe and the saved ones are always kept, so that
 * every turn stays reachable. */
static int least_needed(const Timeline *timeline)
{
    const Keyframe *keyframes = timeline->keyframes.items;
    int least = 0;
    double least_need = 0;
    for (int i = 1; i < timeline->keyframes.count; i++) {
        const int next =
            i + 1 < timeline->keyframes.count ? keyframes[i + 1].position : timeline->inputs.count;
        const double need = (double)(next - keyframes[i - 1].position) /
                            (abs(keyframes[i].position - timeline->position) + 1);
        if (!keyframes[i].is_saved && (least == 0 || need < least_need)) {
            least = i;
            least_need = need;
        }
    }
    return least;
}

int timeline_keyframe_before(const Timeline *timeline, int position)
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
    const int before = timeline_keyframe_before(timeline, timeline->position);
    timeline->work_since_keyframe += WORK_OF_A_TURN + timeline->world->actors.count;
    if (before >= 0 && timeline->keyframes.items[before].position == timeline->position)
        timeline->work_since_keyframe = 0;
    // Space out the snapshots of a large map, so that copying it does not cost more than playing.
    const int enough = WORK_BETWEEN_KEYFRAMES + (int)(world_size(timeline->world) / 1024);
    if (before >= 0 &&
        (timeline->work_since_keyframe < enough || world_size(timeline->world) > timeline->budget))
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
    while (timeline_history_size(timeline) > timeline->budget && least_needed(timeline) > 0)
        drop_keyframe(timeline, least_needed(timeline));
}

void timeline_drop_future(Timeline *timeline)
{
    timeline->revision++;
    timeline->rewrites += timeline_is_in_past(timeline);
    timeline->inputs.count = timeline->position;
    while (timeline->keyframes.count > 0 &&
           timeline->keyframes.items[timeline->keyframes.count - 1].position > timeline->position)
        drop_keyframe(timeline, timeline->keyframes.count - 1);
    journal_cut(&timeline->journal, timeline->position);
    timeline->present = timeline->position;
}

int32_t timeline_last_turn(const Timeline *timeline)
{
    int32_t turn = timeline->world->turn;
    for (int i = timeline->position; i < timeline->inputs.count; i++)
        turn += timeline->inputs.items[i].kind == INPUT_ACTION;
    return turn;
}

void timeline_reload_future(Timeline *timeline, const Cast *cast)
{
    if (!timeline->has_rerun || timeline->world->turn < timeline->rerun_turn)
        timeline->rerun_turn = timeline->world->turn;
    timeline->has_rerun = true;
    const int count = timeline->inputs.count - timeline->position;
    Input *future =
        count > 0 ? bt_duplicate(&timeline->inputs.items[timeline->position], count, sizeof *future)
                  : NULL;
    timeline_drop_future(timeline);
    *BT_PUSH(timeline->inputs) = (Input){INPUT_RELOAD, .cast = cast};
    for (int i = 0; i < count; i++) {
        future[i].digest = 0;
        if (future[i].kind != INPUT_RELOAD)
            *BT_PUSH(timeline->inputs) = future[i];
    }
    free(future);
}

void timeline_restore(Timeline *timeline, const Keyframe *keyframe)
{
    world_destroy(timeline->world);
    actor_histories_release(&timeline->histories);
    timeline->world = world_snapshot(keyframe->world);
    timeline->world->watcher = &timeline->watcher;
    world_index(timeline->world);
    timeline->histories = actor_histories_copy(&keyframe->histories);
    timeline->position = keyframe->position;
    timeline->work_since_keyframe = 0;
    timeline->has_departed = false;
}
