#include "game/narration/actor_history.h"

#include "game/sim/world/world.h"

static void actor_history_destroy(ActorHistory *history)
{
    if (history)
        bt_trace_destroy(history->trace);
    free(history);
}

bool can_trace_everyone(const World *world)
{
    return world->actors.count <= SMALL_WORLD &&
           world->actors.count * world->cast->most_nodes <= MOST_TRACED_NODES;
}

ActorHistory *actor_history_find(const ActorHistories *histories, const Actor *actor)
{
    const int slot = actor_slot(actor->id);
    ActorHistory *history = slot < histories->count ? histories->items[slot] : NULL;
    return history && history->id == actor->id ? history : NULL;
}

ActorHistory *actor_history_open(ActorHistories *histories, const World *world, const Actor *actor)
{
    ActorHistory *history = actor_history_find(histories, actor);
    if (!history) {
        while (histories->count <= actor_slot(actor->id))
            *BT_PUSH(*histories) = NULL;
        actor_history_close(histories, actor);
        history = histories->items[actor_slot(actor->id)] = bt_allocate(1, sizeof *history);
        history->id = actor->id;
    }
    const BtTree *tree = species_of(world, actor)->tree;
    if (tree && !history->trace)
        history->trace = bt_trace_create(tree);
    return history;
}

void actor_history_close(ActorHistories *histories, const Actor *actor)
{
    const int slot = actor_slot(actor->id);
    if (slot < histories->count) {
        actor_history_destroy(histories->items[slot]);
        histories->items[slot] = NULL;
    }
}

void actor_history_note(ActorHistory *history, const World *world, const Actor *actor,
                        TurnReport report)
{
    history->last = report;
    history->last_turn = world->turn;
    if (report.idle != IDLE_NOT)
        return;
    history->last_action = report;
    history->last_action_turn = world->turn;
    history->kept_reason = 0;
    if (!report.has_thought)
        return;
    bt_trace_digest(history->trace);
    const char *branch =
        bt_branch_label(species_of(world, actor)->tree, bt_trace_decider(history->trace));
    history->recent[history->recent_count++ % RECENT_TURNS] =
        (RecentTurn){world->turn, branch, report.action.kind, actor->at};
}

void actor_history_keep_labels(ActorHistory *history, BtRegistry *registry)
{
    for (RecentTurn *turn = history->recent; turn < history->recent + RECENT_TURNS; turn++) {
        if (turn->branch)
            turn->branch =
                bt_registry_text_of(registry, bt_registry_text(registry, turn->branch).symbol);
    }
}

const RecentTurn *actor_history_recent(const ActorHistory *history, int age)
{
    if (!history || age >= history->recent_count || age >= RECENT_TURNS)
        return NULL;
    return &history->recent[(history->recent_count - 1 - age) % RECENT_TURNS];
}

ActorHistories actor_histories_copy(const ActorHistories *histories)
{
    ActorHistories copy = {bt_allocate(histories->count, sizeof(ActorHistory *)), histories->count,
                           histories->count};
    for (int i = 0; i < histories->count; i++) {
        const ActorHistory *history = histories->items[i];
        if (!history)
            continue;
        copy.items[i] = bt_duplicate(history, 1, sizeof *history);
        copy.items[i]->trace = history->trace ? bt_trace_copy(history->trace) : NULL;
    }
    return copy;
}

size_t actor_histories_size(const ActorHistories *histories)
{
    size_t size = (size_t)histories->count * sizeof(ActorHistory *);
    for (int i = 0; i < histories->count; i++) {
        const ActorHistory *history = histories->items[i];
        if (history)
            size += sizeof *history + (history->trace ? bt_trace_size(history->trace) : 0);
    }
    return size;
}

void actor_histories_release(ActorHistories *histories)
{
    for (int i = 0; i < histories->count; i++)
        actor_history_destroy(histories->items[i]);
    free(histories->items);
    *histories = (ActorHistories){0};
}
