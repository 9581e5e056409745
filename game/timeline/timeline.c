#include "game/timeline/timeline.h"

#include "game/narration/explain.h"

#include <time.h>

enum {
    TRACED_RADIUS = 24, // in a crowd, actors this near the player are traced
};

#define EACH_LISTENER(listener_, timeline) \
    for (const Listener *listener_ = &(timeline)->listener; listener_; listener_ = listener_->next)

static bool is_traced(const Timeline *timeline, const World *world, const Actor *actor)
{
    if (timeline->tracing != TRACING_NEARBY || can_trace_everyone(world))
        return timeline->tracing != TRACING_OFF;
    const Actor *player = world_player(world);
    const Actor *focus = world_actor(world, timeline->focus);
    return (player && cell_distance(player->at, actor->at) <= TRACED_RADIUS) ||
           (focus && cell_distance(focus->at, actor->at) <= TRACED_RADIUS / 2);
}

static BtTrace *trace_for(void *context, const World *world, const Actor *actor)
{
    Timeline *timeline = context;
    if (is_traced(timeline, world, actor))
        return actor_history_open(&timeline->histories, world, actor)->trace;
    actor_history_close(&timeline->histories, actor);
    return NULL;
}

static void before_tick(void *context, World *world, Actor *actor)
{
    EACH_LISTENER(listener, (const Timeline *)context)
    {
        if (listener->before_tick)
            listener->before_tick(listener->context, world, actor);
    }
}

static void after_turn(void *context, World *world, Actor *actor, TurnReport report)
{
    Timeline *timeline = context;
    if (timeline->budget > 0)
        timeline->actions = digest_add_action(timeline->actions, actor, report.action);
    if (!report.has_thought)
        trace_for(timeline, world, actor);
    ActorHistory *history = actor_history_find(&timeline->histories, actor);
    if (history)
        actor_history_note(history, world, actor, report);
    EACH_LISTENER(listener, timeline)
    {
        if (listener->after_turn)
            listener->after_turn(listener->context, world, actor, history, report);
    }
}

static void note_harm(Timeline *timeline, const World *world, const Event *event)
{
    if (event->amount == 0 || !is_traced(timeline, world, event->actor))
        return;
    char *cause = harm_cause(world, event);
    actor_history_open(&timeline->histories, world, event->actor)->harm =
        (Harm){world->turn, event->amount, bt_registry_text(world->cast->registry, cause).symbol,
               event->other->id};
    free(cause);
}

static bool is_narrating(const Timeline *timeline)
{
    return timeline->keeps_log && timeline->position >= timeline->present;
}

static void on_event(void *context, const World *world, const Event *event)
{
    Timeline *timeline = context;
    if (event->kind == EVENT_HURT)
        note_harm(timeline, world, event);
    EACH_LISTENER(listener, timeline)
    {
        if (listener->event)
            listener->event(listener->context, world, event);
    }
    if (is_narrating(timeline) && !is_for_explanations(event))
        journal_note(&timeline->journal, world, event);
}

static void retrace(void *context, const Actor *actor, const BtTree *tree, BtTrace **old,
                    BtTrace **fresh)
{
    const Timeline *timeline = context;
    ActorHistory *history = actor_history_find(&timeline->histories, actor);
    if (!history)
        return;
    keep_reason(timeline->world, world_actor(timeline->world, actor->id), history);
    actor_history_keep_labels(history, timeline->world->cast->registry);
    *old = history->trace;
    *fresh = history->trace = bt_trace_create(tree);
}

Timeline *timeline_create(World *world, ActorHistories histories, Tracing tracing, size_t budget)
{
    Timeline *timeline = bt_allocate(1, sizeof *timeline);
    timeline->world = world;
    timeline->histories = histories;
    timeline->first_turn = world->turn;
    timeline->tracing = tracing;
    timeline->budget = budget;
    timeline->watcher = (Watcher){timeline, trace_for, before_tick, after_turn, on_event, retrace};
    world->watcher = &timeline->watcher;
    timeline_keep_pace(timeline);
    return timeline;
}

Timeline *timeline_fork(const Timeline *timeline)
{
    World *world = world_snapshot(timeline->world);
    world_index(world);
    Timeline *fork =
        timeline_create(world, actor_histories_copy(&timeline->histories), timeline->tracing, 0);
    fork->focus = timeline->focus;
    return fork;
}

void timeline_destroy(Timeline *timeline)
{
    if (!timeline)
        return;
    timeline->position = BEFORE_ALL_INPUTS; // rewind to before the first input
    timeline_drop_future(timeline);
    free(timeline->keyframes.items);
    journal_release(&timeline->journal);
    free(timeline->inputs.items);

    actor_histories_release(&timeline->histories);
    world_destroy(timeline->world);
    free(timeline);
}

/* Hashes the result of the input that has just been played. Stores the hash if this is the input's
 * first play, or else compares it with the stored one. */
static void check_digest(Timeline *timeline, Input *input)
{
    const uint32_t digest = digest_of(timeline->world, timeline->actions);
    input->digest = input->digest ? input->digest : digest;
    timeline->has_departed = input->digest != digest;
}

static void apply_next_input(Timeline *timeline)
{
    Input *input = &timeline->inputs.items[timeline->position];
    const bool looks_out = is_narrating(timeline) && input->kind == INPUT_ACTION;
    Lookout before = looks_out ? lookout_before(timeline->world) : (Lookout){0};
    timeline->journal.position = timeline->position;
    timeline->actions = 0;
    input_apply(timeline->world, input);
    if (timeline->budget > 0)
        check_digest(timeline, input);
    if (looks_out)
        lookout_after(&before, timeline->world, &timeline->journal);
}

bool timeline_advance(Timeline *timeline)
{
    if (!timeline_is_in_past(timeline) || timeline_is_cut_short(timeline))
        return false;
    const bool is_timed = timeline->world->actors.count > SMALL_WORLD &&
                          timeline->inputs.items[timeline->position].kind == INPUT_ACTION;
    const clock_t start = is_timed ? clock() : 0;
    apply_next_input(timeline);
    if (is_timed)
        timeline->turn_cost = (int64_t)(clock() - start) * 1000000 / (int64_t)CLOCKS_PER_SEC;
    timeline->present = bt_max(timeline->present, ++timeline->position);
    if (!timeline->has_departed)
        timeline_keep_pace(timeline);
    return true;
}

bool timeline_advance_turn(Timeline *timeline)
{
    const int32_t turn = timeline->world->turn;
    while (timeline->world->turn == turn && timeline_advance(timeline))
        continue;
    return timeline->world->turn > turn;
}

const char *timeline_apply(Timeline *timeline, Input input)
{
    const char *problem = input_check(timeline->world, &input);
    if (problem)
        return problem;
    if (input.kind != INPUT_RELOAD || timeline_is_in_past(timeline))
        timeline->has_rerun = false; // the rerun is now final
    timeline_drop_future(timeline);
    if (timeline->budget == 0 && !timeline->keeps_log) // there is no past to keep
        timeline->inputs.count = timeline->position = 0;
    input.digest = 0;
    *BT_PUSH(timeline->inputs) = input;
    timeline_advance(timeline);
    return NULL;
}

int timeline_messages_in_view(const Timeline *timeline)
{
    return messages_before(&timeline->journal.log, timeline->position);
}
