#include "game/narration/event_log.h"

#include "ai/base/file.h"
#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/effects.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"

#include <string.h>

static const char *keep(EventLog *log, char *text)
{
    return bt_arena_adopt(&log->arena, text);
}

static const void *keep_copy(EventLog *log, const void *object, size_t size)
{
    return memcpy(bt_arena_allocate(&log->arena, 1, size), object, size);
}

static Party party_of(EventLog *log, const World *world, const Actor *actor)
{
    if (!actor)
        return (Party){0};
    BtText phrase = {0};
    add_exact_phrase(&phrase, world, actor);
    return (Party){actor->id,
                   actor->number,
                   actor->pack,
                   is_object(world, actor),
                   bt_arena_text(&log->arena, actor_name(world, actor)),
                   keep(log, bt_text_take(&phrase))};
}

static LoggedEvent *add_event(EventLog *log, const World *world, LoggedKind kind, const Actor *by,
                              const Actor *to)
{
    LoggedEvent *event = bt_arena_allocate(&log->arena, 1, sizeof *event);
    *event = (LoggedEvent){kind,
                           world->turn,
                           party_of(log, world, by),
                           party_of(log, world, to),
                           .amount = LEFT_OUT,
                           .notes = ""};
    *BT_PUSH(log->events) = event;
    return event;
}

static void add_note(EventLog *log, LoggedEvent *event, char *note)
{
    event->notes = keep(log, bt_format("%s%s", event->notes, note));
    free(note);
}

/* --- Actions */

/* Sets the text of the latest action. This may be called twice, because the node that chose the
 * action is known only after the actor has finished acting. */
static void describe_action(EventLog *log, const World *world)
{
    BtText text = {0};
    add_action_phrase(&text, world, log->report);
    const Actor *aim =
        log->report.action.ability ? world_actor(world, log->report.action.target) : NULL;
    if (aim && aim->id != log->actor && log->report.action.kind != ACTION_OPERATE) {
        bt_text_add(&text, " at ");
        add_exact_phrase(&text, world, aim);
    }
    if (log->tree && log->node != BT_NO_NODE) {
        bt_text_add(&text, ", by its node ");
        add_node_and_line(&text, log->tree, log->node);
    } else if (log->actor == world->player && !log->report.has_thought) {
        bt_text_add(&text, ", at a key press");
    }
    log->action->what = keep(log, bt_text_take(&text));
}

static const LoggedEvent *latest_action(EventLog *log, const World *world)
{
    if (!log->action && log->actor) {
        log->action = add_event(log, world, LOGGED_ACTION, world_actor(world, log->actor), NULL);
        describe_action(log, world);
    }
    return log->action;
}

static void begin_action(EventLog *log, const Event *event)
{
    log->action = NULL;
    log->actor = event->actor->id;
    log->report = (TurnReport){event->action, .from = event->at};
    log->tree = NULL;
}

/* --- Writes */

static void describe_write(EventLog *log, LoggedEvent *event, const World *world,
                           const Actor *owner)
{
    const BtAgent agent = AGENT_OF((World *)world, (Actor *)owner, NULL);
    BtText text = {0};
    bt_text_add(&text, event->key);
    if (event->index.kind != BT_UNSET)
        bt_text_format(&text, "[%s]", keep(log, bt_value_text(&agent, event->index)));
    bt_text_format(&text, " to %s", keep(log, bt_value_text(&agent, event->value)));
    event->what = keep(log, bt_text_take(&text));
}

/* Whether the write was already logged. A fast actor ticks more than once in a turn. */
static bool is_logged(const EventLog *log, const World *world, const Actor *actor,
                      const BtKeyWrite *write)
{
    for (int i = log->events.count - 1; i >= 0 && log->events.items[i]->turn == world->turn; i--) {
        const LoggedEvent *event = log->events.items[i];
        if (event->kind == LOGGED_WRITE && event->by.id == actor->id)
            return event->order >= write->order;
    }
    return false;
}

static void note_writes(EventLog *log, World *world, Actor *actor, BtTrace *trace)
{
    const BtAgent agent = AGENT_OF(world, actor, trace);
    const BtKey key = bt_tree_find_key(agent.tree, log->key);
    int count = 0;
    BtKeyWrite *writes = key == BT_NO_KEY ? NULL : bt_writes_of(&agent, key, &count);
    int first_new = 0;
    while (first_new < count && is_logged(log, world, actor, &writes[first_new]))
        first_new++;
    for (const BtKeyWrite *write = writes + first_new; count > 0 && write < writes + count;
         write++) {
        LoggedEvent *event = add_event(log, world, LOGGED_WRITE, actor, actor);
        const BtPosition where = bt_node_position(agent.tree, write->node);
        event->subject =
            keep(log, bt_format("the node \"%s\" of %s (%s:%d)",
                                keep(log, bt_node_text(agent.tree, write->node)), event->by.phrase,
                                bt_path_name(where.path), where.line));
        event->key = log->key;
        event->index = write->index;
        event->value = write->value;
        event->order = write->order;
        event->expires = write->expires;
        describe_write(log, event, world, actor);
        const BtKeyInfo *info = bt_key_info(agent.tree, key);
        if (write->is_final && info->table && info->is_shared && write->value.kind == BT_UNSET &&
            write->index.kind == BT_UNSET)
            event->notes = " (only the entries that it had written, as this is a \"finally\")";
    }
    free(writes);
}

void event_log_note_activation(void *context, World *world, Actor *actor,
                               const ActorHistory *history, TurnReport report)
{
    EventLog *log = context;
    BtTrace *trace = history ? history->trace : NULL;
    if (log->key && trace)
        note_writes(log, world, actor, trace);
    if (log->actor != actor->id || report.idle != IDLE_NOT)
        return;
    log->report = report;
    log->tree = report.has_thought && trace ? species_of(world, actor)->tree : NULL;
    log->node = log->tree ? bt_trace_decider(trace) : BT_NO_NODE;
    if (log->action)
        describe_action(log, world);
}

/* --- Effects */

static LoggedEvent *effect_numbered(const EventLog *log, int number)
{
    return number > 0 && number < log->chain.count ? log->chain.items[number] : NULL;
}

static int32_t status_since(const World *world, const Actor *bearer, const Ability *ability)
{
    for (int i = 0; i < bearer->status_count; i++) {
        if (world->cast->species[bearer->statuses[i].species] == ability->owner)
            return bearer->statuses[i].since;
    }
    return NOT_A_STATUS;
}

/* Logs something that the ability in `cause` did, or did not do. */
static LoggedEvent *add_step(EventLog *log, const World *world, LoggedKind kind, Cause cause,
                             const Actor *to)
{
    const Ability *ability = cause.ability;
    const bool recurs = ability->owner && ability == ability->owner->on[TRIGGER_TURN];
    const LoggedEvent *parent = cause.parent > 0 ? effect_numbered(log, cause.parent)
                                : recurs         ? NULL
                                                 : latest_action(log, world);
    const Actor *doer = world_actor(world, cause.doer);
    LoggedEvent *event = add_event(log, world, kind, doer, to);
    event->cause = parent;
    // These are copied, because a built-in ability lasts only while it is applied.
    event->ability = ability->owner ? ability : keep_copy(log, ability, sizeof *ability);
    event->effect = cause.effect ? keep_copy(log, cause.effect, sizeof *cause.effect) : NULL;
    event->source = cause.effect ? cause.effect->json : ability->json;
    event->status_since = status_since(world, doer, ability);
    event->subject = keep(log, ability_phrase(world, ability, doer, event->source));
    return event;
}

static void add_effect(EventLog *log, const World *world, const Event *event)
{
    LoggedEvent *effect = add_step(log, world, LOGGED_EFFECT, event->cause, event->actor);
    effect->words = *event->words;
    effect->amount = event->amount;
    effect->at = event->actor ? event->actor->at : event->at;
    if (strcmp(event->words->type, "heal") == 0 && event->actor &&
        event->actor->hp >= event->actor->max_hp)
        effect->notes = " (its health was full)";
    if (event->cause.effect->type == &effect_stun && event->amount > 0 && event->actor &&
        event->actor->body == BODY_WINDING_UP)
        effect->notes = " (a stun cancels the wind-up that it had begun)";
    const Formula *condition = &event->cause.effect->condition;
    if (condition->json)
        add_note(log, effect,
                 bt_format(" (its \"if\" held: %s)",
                           keep(log, formula_reason(event->formulas, condition))));
    while (log->chain.count <= event->cause.number)
        *BT_PUSH(log->chain) = NULL;
    log->chain.items[event->cause.number] = effect;
}

static void add_skip(EventLog *log, const World *world, const Event *event)
{
    // For a skipped rule, the doer is the rule's owner, and the cause is the effect that the rule
    // was tested on.
    const Cause cause =
        event->rule ? (Cause){event->rule, .doer = event->actor->id, .parent = event->cause.number}
                    : event->cause;
    LoggedEvent *skip = add_step(log, world, LOGGED_SKIP, cause, event->rule ? NULL : event->actor);
    const Formula *formula = event->formula;
    if (!formula) {
        skip->what = event->text;
        return;
    }
    skip->what =
        keep(log, bt_format("its \"%s\" %s: %s", formula->json->name,
                            strcmp(formula->json->name, "if") == 0 ? "was false" : "had no number",
                            keep(log, formula_reason(event->formulas, formula))));
}

static void note_rule(EventLog *log, LoggedEvent *effect, const World *world, const Event *event)
{
    const char *rule =
        keep(log, ability_phrase(world, event->rule, event->actor, event->rule->json));
    add_note(log, effect,
             event->amount > 0 || effect->amount != LEFT_OUT
                 ? bt_format(" (%s had changed %d to %d)", rule, abs(effect->amount), event->amount)
                 : bt_format(" (%s had cancelled it)", rule));
    effect->amount = effect->amount == LEFT_OUT && event->amount > 0 ? LEFT_OUT : event->amount;
    effect->is_modified = true;
    effect->is_cancelled = event->amount <= 0;
    LoggedEvent *ruling = add_step(
        log, world, LOGGED_RULE,
        (Cause){event->rule, .doer = event->actor->id, .parent = event->cause.number}, NULL);
    ruling->amount = event->amount;
}

/* Lists the actors that the effect spawned, each with its number ("rat #3"). The stored phrases
 * will not do, since an actor whose name was unique when it arrived has no number in its phrase. */
static const char *list_arrivals(EventLog *log, const LoggedEvent *effect)
{
    int first = log->events.count - 1;
    while (log->events.items[first] != effect)
        first--;
    BtText list = {0};
    for (int i = first + 1; i < log->events.count; i++) {
        const LoggedEvent *event = log->events.items[i];
        if (event->kind != LOGGED_ARRIVAL || event->cause != effect)
            continue;
        bt_text_separate(&list, " and ");
        bt_text_format(&list, "%s #%d", event->to.name, event->to.number);
    }
    return keep(log, bt_text_take(&list));
}

/* Updates the logged effect with an event that it caused. */
static void note_result(EventLog *log, LoggedEvent *effect, const World *world, const Event *event)
{
    if (event->kind == EVENT_HEALED && effect->is_cancelled)
        add_note(log, effect, bt_format(", and gave %d health instead", event->amount));
    if (effect->is_cancelled)
        return;
    effect->has_result = true;
    if (event->kind == EVENT_HURT && event->amount < effect->amount) {
        add_note(log, effect, bt_format(" (armor had stopped %d)", effect->amount - event->amount));
        effect->is_modified = true;
    }
    if (event->kind == EVENT_HURT || event->kind == EVENT_HEALED) {
        effect->amount = event->amount;
    } else if (event->kind == EVENT_APPEARED || event->kind == EVENT_RENEWED) {
        LoggedEvent *arrival = add_event(log, world, LOGGED_ARRIVAL, NULL, event->actor);
        arrival->cause = effect;
        effect->what = effect->what ? list_arrivals(log, effect) : arrival->to.phrase;
    } else if (event->kind == EVENT_WROTE) {
        effect->key = event->text;
        effect->index = event->index;
        effect->value = event->value;
        effect->expires = event->amount;
        describe_write(log, effect, world, event->actor);
    }
}

static void add_departure(EventLog *log, const World *world, const Event *event,
                          LoggedEvent *effect)
{
    const Actor *actor = event->actor;
    LoggedEvent *departure = add_event(
        log, world, event->kind == EVENT_DIED ? LOGGED_DEATH : LOGGED_LEAVING, event->other, actor);
    departure->cause = effect;
    departure->at = event->at;
    if (effect && event->kind == EVENT_DIED) {
        departure->source = effect->source;
        departure->words = effect->words;
        effect->words.is_death = true;
        add_note(log, effect, bt_duplicate_text(", fatally"));
    } else if (event->kind == EVENT_LEFT && event->text) {
        departure->notes = event->text;
    } else if (!effect) {
        departure->master = has_lost_master(world, actor) ? actor->master : 0;
        departure->notes =
            departure->master ? ", as it was bound to one who had gone" : ", as its time was up";
    }
}

void event_log_note_event(void *context, const World *world, const Event *event)
{
    EventLog *log = context;
    LoggedEvent *effect = effect_numbered(log, event->cause.number);
    if (event->kind == EVENT_ACTION) {
        begin_action(log, event);
    } else if (event->kind == EVENT_ABILITY) {
        add_step(log, world, LOGGED_ABILITY, event->cause, event->other)->at = event->at;
    } else if (event->kind == EVENT_EFFECT) {
        add_effect(log, world, event);
    } else if (event->kind == EVENT_SKIPPED) {
        add_skip(log, world, event);
    } else if (event->kind == EVENT_RULED) {
        note_rule(log, effect, world, event);
    } else if (event->kind == EVENT_STOLE) {
        const LoggedEvent *action = latest_action(log, world);
        LoggedEvent *theft = add_event(log, world, LOGGED_THEFT, event->actor, event->other);
        theft->cause = action;
        theft->item = item_of(world, event->action.item)->name;
        theft->what = item_of(world, event->action.item)->item.one;
    } else if (event->kind == EVENT_DIED || event->kind == EVENT_LEFT) {
        add_departure(log, world, event, effect);
    } else if (effect) {
        note_result(log, effect, world, event);
    }
}

void event_log_release(EventLog *log)
{
    free(log->events.items);
    free(log->chain.items);
    bt_arena_release(&log->arena);
    *log = (EventLog){.key = log->key};
}
