/* The answers that come from the event log, and not from a trace. */
#include "game/debugger/answering.h"

#include "game/debugger/inquiry.h"
#include "game/narration/explain.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/body.h"

#include <string.h>

/* --- The consequences of an action */

static const LoggedEvent *action_behind(const LoggedEvent *event)
{
    while (event->cause)
        event = event->cause;
    return event->kind == LOGGED_ACTION ? event : NULL;
}

/* Whether the event is an unexpected direct result of an action: something was skipped, or an
 * effect was modified, did nothing or killed. */
static bool is_surprise(const LoggedEvent *event)
{
    const bool is_direct =
        event->cause->kind == LOGGED_ACTION && event->by.id == event->cause->by.id;
    return is_direct && (event->kind == LOGGED_SKIP ||
                         (event->kind == LOGGED_EFFECT &&
                          (event->is_modified || !event->has_result || event->words.is_death)));
}

/* Adds the statuses that changed the blow or the shot. */
static void add_weapon_statuses(Inquiry *inquiry, ActionKind action)
{
    const Replay *replay =
        action == ACTION_ATTACK || action == ACTION_SHOOT ? last_thought(inquiry) : NULL;
    if (replay)
        add_statuses_changing(inquiry, inquiry->answer.facts, replay->moment,
                              world_actor(replay->moment, replay->who),
                              action == ACTION_ATTACK ? "attack" : "ranged", true);
}

void add_consequences(Inquiry *inquiry)
{
    enum {
        MOST_TOLD = 4
    }; // the most events in the answer's line; the rest appear only as facts
    const ActorHistory *history = inquiry->history;
    if (!history || history->last.idle != IDLE_NOT || is_idle_action(history->last_action.action) ||
        (history->last_action.action.kind == ACTION_MOVE && !inquiry->answer.question.is_deep))
        return;
    const EventLog *log = past_events_around(&inquiry->past, history->last_action_turn);
    const LoggedEvent *action = NULL;
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        if (event->kind == LOGGED_ACTION && event->by.id == inquiry->actor->id &&
            event->turn == history->last_action_turn)
            action = event;
    }
    int told = 0;
    for (int i = 0; action && i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        const bool is_news = event->kind == LOGGED_EFFECT || event->kind == LOGGED_SKIP;
        if (!is_news || action_behind(event) != action)
            continue;
        const BtFact *fact = bt_fact_add(inquiry->answer.facts, BT_FACT_DETAIL, event_fact(event));
        if (is_surprise(event) && told++ < MOST_TOLD)
            tell_fact(inquiry, fact);
    }
    add_weapon_statuses(inquiry, history->last_action.action.kind);
}

/* --- The dead */

/* Adds the other damage that the creature took on the turn of its death. The fatal blow alone would
 * mislead if other blows had taken most of the health. */
static void add_earlier_wounds(Inquiry *inquiry, const LoggedEvent *death)
{
    const EventLog *log = past_events_around(&inquiry->past, death->turn);
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        if (event->turn == death->turn && !event->words.is_death && event->amount > 0 &&
            is_effect_on(event, &(WantedEffect){death->to.id, .type = effect_damage.name}))
            attach_origin(inquiry, inquiry->answer.facts,
                          prefaced_event_fact("before that, ", event, true), true);
    }
}

bool answer_for_departed(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const LoggedEvent *departure =
        find_departure(&inquiry->past, answer->question.who, answer->question.turn);
    if (!departure)
        return false;
    answer->facts = chain_fact(&inquiry->past, departure);
    answer->name = bt_duplicate_text(departure->to.name);
    answer->number = departure->to.number;
    tell_fact(inquiry, answer->facts);
    if (departure->kind == LOGGED_DEATH)
        add_earlier_wounds(inquiry, departure);
    return true;
}

Departures recent_departures(Timeline *timeline)
{
    Past past = {timeline};
    const int32_t turn = timeline->world->turn;
    const EventLog *log = past_replay(
        &past, bt_max(turn - affordable_turns(timeline), timeline->first_turn + 1), turn);
    Departures departures = {0};
    for (int i = log->events.count - 1; i >= 0; i--) {
        const LoggedEvent *event = log->events.items[i];
        if (event->kind == LOGGED_DEATH || (event->kind == LOGGED_LEAVING && !event->to.is_object))
            *BT_PUSH(departures) = (Departure){event->to.id, event->turn, logged_event_text(event)};
    }
    past_release(&past);
    return departures;
}

/* --- Abilities, triggers and rules */

static bool is_called(const Ability *ability, const char *name)
{
    return ability->owner &&
           (strcmp(ability->name, name) == 0 ||
            (!has_body(ability->owner) && strcmp(ability->owner->name, name) == 0));
}

static const Ability *own_ability_called(const Species *species, const char *name)
{
    for (int i = 0; i < species->all_abilities.count; i++) {
        if (is_called(species->all_abilities.items[i], name))
            return species->all_abilities.items[i];
    }
    return NULL;
}

const Ability *species_ability_called(const Cast *cast, const Species *species, const char *name)
{
    const Ability *ability = own_ability_called(species, name);
    for (int i = 0; i < cast->count && !ability; i++) {
        if (!has_body(cast->species[i]) && strcmp(cast->species[i]->name, name) == 0)
            ability = own_ability_called(cast->species[i], name);
    }
    return ability;
}

static const char *missing_occasion(const Ability *ability)
{
    static const char *const occasions[TRIGGER_COUNT] = {
        [TRIGGER_TURN] = "a status first triggers on the turn after it is gained",
        [TRIGGER_HURT] = "it took no damage that it survived",
        [TRIGGER_DEATH] = "it did not die",
        [TRIGGER_HIT] = "no blow of its own took effect",
        [TRIGGER_ENTERED] = "nobody walked onto it; one who flies over it does not count",
        [TRIGGER_DEALT] = "it took no health from another",
        [TRIGGER_WITNESS] = ("it saw nobody hurt, healed or robbed, apart from what it did or "
                             "suffered itself, which does not count"),
    };
    for (Trigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
        if (ability == ability->owner->on[trigger])
            return trigger == TRIGGER_TURN && has_body(ability->owner) ? "it was not in play yet"
                                                                       : occasions[trigger];
    }
    return ability->kind == ABILITY_OF_RULE ? "no effect of its type reached it"
                                            : "nobody managed to use it";
}

/* For each node that performs the ability, adds why it did not do so. Returns false if there is no
 * such node. */
static bool add_performers(Inquiry *inquiry, const Ability *ability)
{
    const BtTree *tree = inquiry->answer.question.tree;
    bool has_any = false;
    for (BtNodeId node = 0; tree && node < bt_tree_node_count(tree); node++) {
        const BtJson *named = bt_node_field(tree, node, "ability");
        if (!named || !named->text || strcmp(named->text, ability->name) != 0)
            continue;
        bt_fact_add(inquiry->answer.facts, BT_FACT_FOLLOWS,
                    node_facts(inquiry->world, inquiry->actor, inquiry->history, node));
        has_any = true;
    }
    return has_any;
}

/* Adds a fact for each creature whose node tried to use `offer` on this turn, and failed. */
static void add_refused_users(Inquiry *inquiry, const Ability *offer)
{
    char *quoted = bt_format("\"%s\"", offer->name);
    EACH_ACTOR (user, inquiry->world) {
        const ActorHistory *history = actor_history_find(inquiry->histories, user);
        const BtAgent agent = AGENT_OF(inquiry->world, user, history ? history->trace : NULL);
        for (BtNodeId node = 0; agent.trace && node < bt_tree_node_count(agent.tree); node++) {
            const BtReport report = bt_trace_report(agent.trace, node);
            char *remark = report.event == BT_EVENT_FAILED && report.turn == agent.turn
                               ? bt_visit_text(&agent, node)
                               : NULL;
            if (remark && strstr(remark, quoted)) {
                BtText text = {0};
                add_exact_phrase(&text, inquiry->world, user);
                bt_text_format(&text, " tried, by its node \"%s\", but %s",
                               bt_node_label(agent.tree, node), remark);
                bt_fact_add(inquiry->answer.facts, BT_FACT_FOLLOWS,
                            bt_fact_create("user", agent.turn, bt_text_take(&text)))
                    ->belief.from = user->id;
            }
            free(remark);
        }
    }
    free(quoted);
}

void add_stopped_effects(Inquiry *inquiry, int32_t first_turn, bool includes_own)
{
    const Question *question = &inquiry->answer.question;
    const EventLog *log = past_replay(
        &inquiry->past, bt_max(first_turn, inquiry->timeline->first_turn + 1), question->turn);
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        const bool is_involved =
            event->to.id == question->who || (includes_own && event->by.id == question->who);
        if (event->kind == LOGGED_EFFECT && event->is_modified &&
            (!event->has_result || event->amount == 0) && is_involved)
            bt_fact_add(inquiry->answer.facts, BT_FACT_FOLLOWS,
                        prefaced_event_fact("", event, true));
    }
}

void add_recovery(Inquiry *inquiry)
{
    const int32_t turn = inquiry->answer.question.turn;
    const int32_t hurt_on = inquiry->history ? inquiry->history->harm.turn : 0;
    if (hurt_on == 0)
        return;
    const LoggedEvent *healing =
        past_find(&inquiry->past, hurt_on, turn, is_effect_on,
                  &(WantedEffect){inquiry->actor->id, .type = effect_heal.name});
    if (healing)
        bt_fact_add(inquiry->answer.facts, BT_FACT_FOLLOWS, prefaced_event_fact("", healing, true));
    const int32_t regen = traits_of(inquiry->world, inquiry->actor)->regen;
    if (regen > 0 && turn / regen > hurt_on / regen)
        bt_fact_add(
            inquiry->answer.facts, BT_FACT_FOLLOWS,
            bt_fact_create("regen", turn,
                           bt_format("its \"regen\" gives it 1 health every %d turns", regen)));
}

static void answer_for_unused(Inquiry *inquiry, const Ability *ability)
{
    const int32_t turn = inquiry->answer.question.turn;
    char *phrase = ability_phrase(inquiry->world, ability, inquiry->actor, ability->json);
    BtFact *facts = bt_fact_create("ability", turn, bt_format("%s did not fire", phrase));
    inquiry->answer.facts = facts;
    free(phrase);
    const char *reason = ability->kind != ABILITY_PERFORMED ? missing_occasion(ability)
                         : add_performers(inquiry, ability) ? NULL
                                                            : "no node of its tree performs it";
    facts->joiner = ", as ";
    if (reason)
        bt_fact_add(facts, BT_FACT_DECIDES,
                    bt_fact_create("occasion", turn, bt_duplicate_text(reason)));
    if (ability->kind == ABILITY_TRIGGER || ability->kind == ABILITY_OF_RULE)
        add_stopped_effects(inquiry, turn, true);
    else if (ability->kind == ABILITY_OFFER)
        add_refused_users(inquiry, ability);
}

static bool is_asked_about(const LoggedEvent *event, const Question *question)
{
    return event->ability && event->turn == question->turn && event->by.id == question->who &&
           is_called(event->ability, question->ability);
}

static void add_to_answer(Answer *answer, BtFact *fact)
{
    if (answer->facts)
        bt_fact_add(answer->facts, BT_FACT_FOLLOWS, fact);
    else
        answer->facts = fact;
}

/* Adds what the ability did. For a trigger, also adds the event that set it off each time. Returns
 * false if it did nothing. */
static bool add_firings(Answer *answer, const EventLog *log)
{
    const LoggedEvent *latest = NULL;
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        if (!is_asked_about(event, &answer->question))
            continue;
        if (event->ability->kind == ABILITY_TRIGGER && event->cause &&
            (!latest || latest->cause != event->cause))
            add_to_answer(answer, prefaced_event_fact(latest ? "then " : "", event->cause, false));
        add_to_answer(answer, event_fact(event));
        latest = event;
    }
    if (latest && latest->kind == LOGGED_ABILITY)
        add_to_answer(answer,
                      bt_fact_create("aim", latest->turn,
                                     bt_format("it affected nobody: it was aimed at (%d,%d), and "
                                               "there was nobody to hit when it landed",
                                               latest->at.x, latest->at.y)));
    return latest != NULL;
}

/* Adds the turn's deaths, blows and healings that the creature could not see, to explain why its
 * `witness` trigger did not fire. */
static void add_unseen_events(Inquiry *inquiry, const EventLog *log)
{
    enum {
        MOST_BLOWS = 3,
    };
    int blows = 0;
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        const bool is_death = event->kind == LOGGED_DEATH;
        const bool is_blow =
            event->kind == LOGGED_EFFECT && event->has_result &&
            (event->effect->type == &effect_damage || event->effect->type == &effect_heal);
        if ((!is_death && !is_blow) || event->turn != inquiry->answer.question.turn ||
            strcmp(sight_name(inquiry->world, inquiry->actor, NULL, event->at), "seen") == 0 ||
            (is_blow && blows++ >= MOST_BLOWS))
            continue;
        char *what = is_death ? bt_format("%s died", event->to.phrase) : logged_event_text(event);
        char *subject = bt_format("%s, but it", what);
        add_to_answer(&inquiry->answer,
                      sight_fact(inquiry->world, inquiry->actor, NULL, event->at, subject));
        free(subject);
        free(what);
    }
}

void answer_for_ability(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const Question *question = &answer->question;
    const EventLog *log = past_events_around(&inquiry->past, question->turn);
    const Cast *cast = inquiry->world->cast;
    const Ability *ability =
        species_ability_called(cast, species_of(inquiry->world, inquiry->actor), question->ability);
    const int status = cast_find(cast, KIND_STATUS, question->ability);
    const bool is_about_status =
        status != NO_SPECIES && (!ability || ability->owner->kind == KIND_STATUS);
    if (is_about_status)
        answer_for_status(inquiry, status);
    const bool has_fired = add_firings(answer, log);
    if (is_about_status && ability && !has_fired &&
        actor_has_word(inquiry->world, inquiry->actor, question->ability, false))
        add_to_answer(
            answer, bt_fact_create("occasion", question->turn,
                                   bt_format("the status's \"%s\" did not fire on that turn, as %s",
                                             ability->name, missing_occasion(ability))));
    if (!answer->facts && ability)
        answer_for_unused(inquiry, ability);
    else if (!answer->facts)
        answer->facts = bt_fact_create("excuse", question->turn,
                                       bt_format("it had no \"%s\" then", question->ability));
    if (ability && ability == ability->owner->on[TRIGGER_WITNESS] &&
        inquiry->actor->body != BODY_DEAD)
        add_unseen_events(inquiry, log);
    tell_fact(inquiry, answer->facts);
}

void add_own_triggers(Inquiry *inquiry)
{
    const Question *question = &inquiry->answer.question;
    const EventLog *log = past_events_around(&inquiry->past, question->turn);
    bool has_told = false;
    for (int i = 0; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        if (event->kind != LOGGED_EFFECT || event->turn != question->turn ||
            event->by.id != question->who || event->ability->kind != ABILITY_TRIGGER)
            continue;
        tell_fact(inquiry,
                  bt_fact_add(inquiry->answer.facts, BT_FACT_DETAIL,
                              has_told ? event_fact(event) : chain_fact(&inquiry->past, event)));
        has_told = true;
    }
}
