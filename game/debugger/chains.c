/* Follows an event back through its causes. */
#include "game/debugger/answering.h"
#include "game/files/paths.h"
#include "game/sim/rules/effects.h"

#include <string.h>

static bool is_arrival_of(const LoggedEvent *event, const void *who)
{
    return event->kind == LOGGED_ARRIVAL && event->to.id == *(const ActorId *)who;
}

static bool is_departure_of(const LoggedEvent *event, const void *who)
{
    return event->kind >= LOGGED_DEATH && event->to.id == *(const ActorId *)who;
}

bool is_effect_on(const LoggedEvent *event, const void *wanted_effect)
{
    const WantedEffect *wanted = wanted_effect;
    return event->kind == LOGGED_EFFECT && event->to.id == wanted->target &&
           strcmp(event->words.type, wanted->type) == 0 &&
           (wanted->doer ? event->by.id == wanted->doer : event->has_result);
}

bool is_blow_from_another(const LoggedEvent *event, const void *victim)
{
    return event->kind == LOGGED_EFFECT && event->effect->type == &effect_damage &&
           event->to.id == *(const ActorId *)victim && event->by.id != event->to.id;
}

const LoggedEvent *find_departure(Past *past, ActorId who, int32_t turn)
{
    return past_find(past, 0, turn, is_departure_of, &who);
}

/* The effect that spawned the actor, or NULL. */
static const LoggedEvent *find_spawn(Past *past, ActorId who, int32_t before)
{
    const Keyframes *keyframes = &past->timeline->keyframes;
    int32_t absent_on = -1;
    for (int i = 0; i < keyframes->count && keyframes->items[i].world->turn < before &&
                    !world_actor(keyframes->items[i].world, who);
         i++)
        absent_on = keyframes->items[i].world->turn;
    const LoggedEvent *arrival =
        absent_on < 0 ? NULL : past_find(past, absent_on + 1, before, is_arrival_of, &who);
    return arrival ? arrival->cause : NULL;
}

static bool gives_status(const LoggedEvent *event, const void *context)
{
    const WantedText *status = context;
    return event->kind == LOGGED_EFFECT && event->has_result && event->to.id == status->target &&
           event->words.status && event->effect->type->amount_field &&
           strcmp(event->words.status, status->text) == 0;
}

/* Returns the effect that gave the status on turn `since`, or NULL. If several did, the first one
 * counts. */
static const LoggedEvent *find_giving(Past *past, WantedText status, int32_t since)
{
    const EventLog *log =
        since > past->timeline->first_turn ? past_events_around(past, since) : NULL;
    for (int i = 0; log && i < log->events.count; i++) {
        if (log->events.items[i]->turn == since && gives_status(log->events.items[i], &status))
            return log->events.items[i];
    }
    return NULL;
}

BtFact *prefaced_event_fact(const char *preface, const LoggedEvent *event, bool is_dated)
{
    BtText text = {0};
    bt_text_add(&text, preface);
    if (is_dated)
        bt_text_format(&text, "on turn %d, ", event->turn);
    bt_text_add_owned(&text, logged_event_text(event));
    BtFact *fact = bt_fact_create("event", event->turn, bt_text_take(&text));
    fact->belief.from = event->by.id;
    return fact;
}

BtFact *event_fact(const LoggedEvent *event)
{
    return prefaced_event_fact("", event, false);
}

/* One step back in a chain. */
typedef struct {
    const LoggedEvent *event; // NULL at the chain's end
    char *preface;
} Link;

/* The effect that last renewed the status before `turn`; or else the one that gave it. */
static const LoggedEvent *find_latest_giving(Past *past, WantedText status, int32_t since,
                                             int32_t turn)
{
    const LoggedEvent *renewal =
        turn - 1 > since ? past_find(past, since + 1, turn - 1, gives_status, &status) : NULL;
    return renewal ? renewal : find_giving(past, status, since);
}

/* The link to the event that gave the actor the status that has this ability. If the ability is not
 * from a status, the link to the actor's spawn. */
static Link origin_of(Past *past, const LoggedEvent *event)
{
    if (event->status_since != NOT_A_STATUS) {
        const WantedText status = {event->by.id, event->ability->owner->name};
        const LoggedEvent *giving =
            find_latest_giving(past, status, event->status_since, event->turn);
        return (Link){
            giving,
            giving && giving->turn > event->status_since
                ? bt_format("%s had had that status since turn %d, and still had it because, ",
                            event->by.phrase, event->status_since)
                : bt_format("%s had that status because, ", event->by.phrase)};
    }
    return (Link){find_spawn(past, event->by.id, event->turn),
                  bt_format("%s was there because, ", event->by.phrase)};
}

/* The next link back from `event`. `*trigger` remembers the last trigger or rule met in the chain.
 * When the direct causes run out, the chain continues with origin_of(*trigger). */
static Link link_before(Past *past, const LoggedEvent *event, const LoggedEvent **trigger)
{
    if (event->ability &&
        (event->ability->kind == ABILITY_TRIGGER || event->ability->kind == ABILITY_OF_RULE))
        *trigger = event;
    if (event->cause)
        return (Link){event->cause, bt_duplicate_text("that was because ")};
    if (event->master)
        return (Link){find_departure(past, event->master, event->turn),
                      bt_duplicate_text("that was because, ")};
    const LoggedEvent *latest = *trigger;
    *trigger = NULL;
    if (event->kind == LOGGED_LEAVING)
        return (Link){find_spawn(past, event->to.id, event->turn),
                      bt_duplicate_text("it was there because, ")};
    return latest ? origin_of(past, latest) : (Link){0};
}

static void add_links(BtFact *to, Past *past, Link link, int32_t turn)
{
    const LoggedEvent *trigger = NULL;
    while (link.event) {
        const bool is_dated = link.event->turn != turn || has_ending(link.preface, ", ");
        bt_fact_add(to, BT_FACT_FOLLOWS, prefaced_event_fact(link.preface, link.event, is_dated));
        free(link.preface);
        turn = link.event->turn;
        link = link_before(past, link.event, &trigger);
    }
    free(link.preface);
}

BtFact *chain_fact(Past *past, const LoggedEvent *event)
{
    // Collect the links under a temporary fact, and then make the first the parent of the others.
    BtFact holder = {0};
    add_links(&holder, past, (Link){event, bt_duplicate_text("")}, -1);
    BtFact *first = holder.causes;
    first->causes = first->next;
    first->last_cause = first->next ? holder.last_cause : NULL;
    first->next = NULL;
    return first;
}

void add_status_chain(BtFact *to, Past *past, ActorId bearer, const char *status, int32_t since)
{
    add_links(to, past,
              (Link){find_latest_giving(past, (WantedText){bearer, status}, since, to->turn),
                     bt_duplicate_text("")},
              -1);
}

void add_arrival_chain(BtFact *to, Past *past, ActorId newcomer, int32_t before)
{
    add_links(to, past, (Link){find_spawn(past, newcomer, before), bt_duplicate_text("")}, -1);
}
