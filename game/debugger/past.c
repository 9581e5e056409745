#include "game/debugger/past.h"

#include "game/content/meter.h"

enum {
    MOST_ACTIVATIONS = 400000,
    LEAST_TURNS = 8,
    MOST_TURNS = 2000,
};

int affordable_turns(const Timeline *timeline)
{
    int actors = 1;
    EACH_ACTOR (actor, timeline->world)
        actors++;
    return bt_clamp(MOST_ACTIVATIONS / actors, LEAST_TURNS, MOST_TURNS);
}

const EventLog *past_replay(Past *past, int32_t first_turn, int32_t last_turn)
{
    ReplayedTurns *turns = bt_allocate(1, sizeof *turns);
    *turns = (ReplayedTurns){first_turn, last_turn, {.key = past->key}};
    *BT_PUSH(past->replays) = turns;
    Timeline *replay = timeline_revisit(past->timeline, first_turn - 1, past->timeline->focus);
    if (replay)
        replay->listener =
            (Listener){&turns->log, event_log_note_activation, .event = event_log_note_event};
    while (replay && replay->world->turn < last_turn &&
           meter_show("replayed", replay->world->turn - first_turn, last_turn - first_turn) &&
           timeline_advance_turn(replay))
        continue;
    meter_hide();
    timeline_destroy(replay);
    return &turns->log;
}

/* Returns the stored replay that includes `turn`. If there is none, first replays up to `most`
 * turns, ending with `turn`. */
static const ReplayedTurns *turns_around(Past *past, int32_t turn, int most)
{
    for (int i = 0; i < past->replays.count; i++) {
        const ReplayedTurns *turns = past->replays.items[i];
        if (turns->first_turn <= turn && turn <= turns->last_turn)
            return turns;
    }
    past_replay(past, turn - most + 1, turn);
    return past->replays.items[past->replays.count - 1];
}

const EventLog *past_events_around(Past *past, int32_t turn)
{
    return &turns_around(past, turn, 1)->log;
}

const LoggedEvent *past_find(Past *past, int32_t first_turn, int32_t last_turn, EventFilter *filter,
                             const void *context)
{
    first_turn = bt_max(bt_max(first_turn, past->timeline->first_turn + 1),
                        last_turn - affordable_turns(past->timeline));
    for (int32_t turn = last_turn; turn >= first_turn && !meter_is_stopped();) {
        // Each replay is as long as all the earlier ones together.
        const ReplayedTurns *turns =
            turns_around(past, turn, bt_clamp(last_turn - turn, 1, turn - first_turn + 1));
        for (int i = turns->log.events.count - 1; i >= 0; i--) {
            const LoggedEvent *event = turns->log.events.items[i];
            if (event->turn >= first_turn && event->turn <= turn && filter(event, context))
                return event;
        }
        turn = turns->first_turn - 1;
    }
    return NULL;
}

void past_release(Past *past)
{
    for (int i = 0; i < past->replays.count; i++) {
        event_log_release(&past->replays.items[i]->log);
        free(past->replays.items[i]);
    }
    free(past->replays.items);
}
