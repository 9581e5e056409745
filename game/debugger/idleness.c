/* Explains what made a creature stunned, asleep or slow. */
#include "game/debugger/answering.h"

#include <string.h>

/* Returns a fact that says the creature began the game asleep, or NULL if it did not. */
static BtFact *sleep_from_start(Inquiry *inquiry)
{
    Replay first = replay_turn(inquiry->timeline, inquiry->actor->id, 1);
    const bool was_asleep =
        first.moment && world_actor(first.moment, first.who)->body == BODY_ASLEEP;
    replay_release(&first);
    if (!was_asleep)
        return NULL;
    const bool is_by_file = species_of(inquiry->world, inquiry->actor)->body.asleep;
    return bt_fact_create(
        "asleep", inquiry->world->turn,
        bt_format("it began the game asleep, because its %s says so", is_by_file ? "file" : "map"));
}

typedef struct {
    WantedEffect effect;
    const Inquiry *inquiry;
} WantedBeforeIdling;

/* Matches the wanted effect only if it came before the creature missed its chance to act. On the
 * same turn, an effect from an actor that acts later is too late to be the cause. */
static bool is_effect_before_idling(const LoggedEvent *event, const void *context)
{
    const WantedBeforeIdling *wanted = context;
    const Inquiry *inquiry = wanted->inquiry;
    const LoggedEvent *first = event;
    while (first->cause)
        first = first->cause;
    const bool came_first =
        first->by.id == inquiry->world->player ||
        (!is_player(inquiry->world, inquiry->actor) && first->by.number <= inquiry->actor->number);
    return is_effect_on(event, &wanted->effect) &&
           (event->turn < inquiry->history->last_turn || came_first);
}

/* Whether the answer is about the creature's tree, and so mentions any missed tick. An answer about
 * an ability counts if it explains the nodes that perform the ability. */
static bool is_about_tree(const Answer *answer)
{
    const BtFact *last = answer->facts->last_cause;
    return answer->question.topic <= ABOUT_NODE ||
           (answer->question.topic == ABOUT_ABILITY && last && strcmp(last->topic, "node") == 0);
}

void add_cause_of_idleness(Inquiry *inquiry)
{
    enum {
        FIRST_TURNS = 20
    }; // turns to search back if the creature has never acted, like most sleepers
    Answer *answer = &inquiry->answer;
    const ActorHistory *history = inquiry->history;
    const Idle idle = history ? history->last.idle : IDLE_NOT;
    if (idle == IDLE_NOT || !is_about_tree(answer))
        return;
    char *stop = strstr(answer->line, ". ");
    char *rest = bt_duplicate_text(stop ? stop + 1 : "");
    if (stop)
        stop[1] = '\0';
    if (idle == IDLE_SLOW)
        add_statuses_changing(inquiry, answer->facts, inquiry->world, inquiry->actor, "speed",
                              true);
    const int32_t turn = history->last_turn;
    const int32_t since =
        history->last_action_turn > 0 ? history->last_action_turn : turn - FIRST_TURNS;
    const WantedBeforeIdling wanted = {
        {inquiry->actor->id, .type = idle == IDLE_STUNNED ? "stun" : "sleep"}, inquiry};
    const LoggedEvent *effect =
        idle == IDLE_STUNNED || idle == IDLE_ASLEEP
            ? past_find(&inquiry->past, since, turn, is_effect_before_idling, &wanted)
            : NULL;
    BtFact *origin = effect ? chain_fact(&inquiry->past, effect) : NULL;
    if (!origin && idle == IDLE_ASLEEP && history->last_action_turn == 0)
        origin = sleep_from_start(inquiry);
    if (origin)
        attach_origin(inquiry, answer->facts, origin, true);
    char *line = bt_format("%s%s", answer->line, rest);
    free(answer->line);
    free(rest);
    answer->line = line;
}

void add_unheard_sound(Inquiry *inquiry, const Replay *replay)
{
    const HeardSound *latest = NULL;
    for (int i = 0; i < replay->sounds.count && !replay->sounds.items[i].is_late; i++) {
        const HeardSound *sound = &replay->sounds.items[i];
        if (!sound->is_routine && sound->turn > inquiry->history->last_action_turn)
            latest = sound;
    }
    if (!replay->moment || !latest || latest->result.hearing == HEARING_HEARD)
        return;
    BtFact *sound = sound_fact(replay->moment, latest);
    attach_origin(inquiry, inquiry->answer.facts, sound, true);
    add_statuses_changing_sense(inquiry, sound, replay->moment, "hearing", true);
}
