/* Lists the changes to one key over a range of turns. */
#include "game/debugger/answering.h"

#include "game/content/meter.h"
#include "game/sim/world/entities.h"

#include <string.h>

typedef struct {
    BtValue index;
    int32_t expires; // as in BtBelief
} FollowedEntry;

/* Follows one creature's key through a replay. */
typedef struct {
    Answer *answer;
    EventLog log;
    BtBelief held;                  // what the key held when it was last looked at
    BT_LIST(FollowedEntry) entries; // for a table: those that were written, and are still there
} KeyWatch;

bool is_write_to(const LoggedEvent *event, const Actor *owner, const BtKeyInfo *key)
{
    return event->key && strcmp(event->key, key->name) == 0 &&
           (key->is_shared ? event->to.pack == owner->pack : event->to.id == owner->id);
}

/* The next write in the log to the same key and entry as the write at `index`, or NULL. */
static const LoggedEvent *next_write(const EventLog *log, int index, const Actor *owner,
                                     const BtKeyInfo *key)
{
    for (int i = index + 1; i < log->events.count; i++) {
        if (is_write_to(log->events.items[i], owner, key) &&
            bt_value_same(log->events.items[i]->index, log->events.items[index]->index))
            return log->events.items[i];
    }
    return NULL;
}

static void follow_entry(KeyWatch *watch, const LoggedEvent *write)
{
    int i = 0;
    while (i < watch->entries.count && !bt_value_same(watch->entries.items[i].index, write->index))
        i++;
    *(i < watch->entries.count ? &watch->entries.items[i] : BT_PUSH(watch->entries)) =
        (FollowedEntry){write->index, write->expires};
}

/* Adds a row to the answer for each write to the key in the turn that was just replayed. */
static void add_writes(KeyWatch *watch, const Actor *owner, const BtKeyInfo *key)
{
    for (int i = 0; i < watch->log.events.count; i++) {
        const LoggedEvent *write = watch->log.events.items[i];
        if (!is_write_to(write, owner, key))
            continue;
        BtText row = {0};
        bt_text_add_owned(&row, logged_event_text(write));
        if (write->ability && write->ability->kind == ABILITY_OFFER && write->cause) {
            bt_text_add(&row, ", when ");
            bt_text_add_owned(&row, logged_event_text(write->cause));
        }
        if (!key->table && bt_value_same(write->value, watch->held.value))
            bt_text_add(&row, write->expires == watch->held.expires ? ", which changed nothing"
                              : write->expires == 0 || (watch->held.expires != 0 &&
                                                        write->expires > watch->held.expires)
                                  ? ", which put off its expiry"
                                  : ", which brought its expiry forward");
        const LoggedEvent *next = next_write(&watch->log, i, owner, key);
        if (next && !bt_value_same(next->value, write->value))
            bt_text_format(&row, ", and then %s changed it in the same turn", next->subject);
        finish_sentence(&row);
        group_turn(&watch->answer->groups, bt_text_take(&row), write->turn, write->turn - 1);
        if (key->table && write->index.kind != BT_UNSET)
            follow_entry(watch, write);
        watch->held.value = write->value;
        watch->held.expires = write->expires;
    }
}

/* Adds a row for each damage or heal effect on `owner`, since those are what change its health.
 * Returns whether there was any. */
static bool add_wounds(KeyWatch *watch, const Actor *owner)
{
    bool has_any = false;
    for (int i = 0; i < watch->log.events.count; i++) {
        const LoggedEvent *event = watch->log.events.items[i];
        if (event->kind != LOGGED_EFFECT || event->to.id != owner->id ||
            (strcmp(event->words.type, "damage") != 0 && strcmp(event->words.type, "heal") != 0))
            continue;
        BtText row = {0};
        bt_text_add_owned(&row, logged_event_text(event));
        finish_sentence(&row);
        group_turn(&watch->answer->groups, bt_text_take(&row), event->turn, event->turn - 1);
        has_any = true;
    }
    return has_any;
}

/* Each blow replaces `attacker`, and there may be several in one turn. */
static void add_attacks(KeyWatch *watch, const Actor *owner)
{
    for (int i = 0; i < watch->log.events.count; i++) {
        const LoggedEvent *event = watch->log.events.items[i];
        if (is_blow_from_another(event, &owner->id))
            group_turn(&watch->answer->groups,
                       bt_format("It was attacked by %s.", event->by.phrase), event->turn,
                       event->turn - 1);
    }
}

static bool was_written(const KeyWatch *watch, const Actor *owner, const BtKeyInfo *key,
                        BtValue index)
{
    for (int i = 0; i < watch->log.events.count; i++) {
        const LoggedEvent *event = watch->log.events.items[i];
        const bool is_whole_table = event->index.kind == BT_UNSET;
        if (is_write_to(event, owner, key) &&
            (is_whole_table || bt_value_same(event->index, index)))
            return true;
    }
    return false;
}

static const char *how_entry_went(const World *world, FollowedEntry entry)
{
    const Actor *subject = value_actor(world, entry.index);
    if (entry.expires != 0 && entry.expires <= world->turn)
        return "expired, as its write had a time limit (\"for\")";
    return subject && subject->body == BODY_DEAD
               ? "was dropped without a write, after that one had died"
               : "was dropped without a write";
}

/* Adds a row for each followed table entry that has disappeared without a write. */
static void add_lost_entries(KeyWatch *watch, const BtAgent *agent, BtKey key)
{
    const Self *self = agent->host;
    const BtKeyInfo *info = bt_key_info(agent->tree, key);
    int kept = 0;
    for (int i = 0; i < watch->entries.count; i++) {
        const FollowedEntry entry = watch->entries.items[i];
        if (bt_table_get(agent, key, entry.index).source != BT_SOURCE_FIRST_VALUE) {
            watch->entries.items[kept++] = entry;
        } else if (!was_written(watch, self->actor, info, entry.index)) {
            char *name = bt_value_text(agent, entry.index);
            group_turn(&watch->answer->groups,
                       bt_format("The entry %s[%s] %s.", info->name, name,
                                 how_entry_went(self->world, entry)),
                       agent->turn, agent->turn - 1);
            free(name);
        }
    }
    watch->entries.count = kept;
}

/* What raised a creature's awareness on this turn: the first of these percepts that is new. */
static void add_cause_of_awareness(BtText *out, const BtAgent *agent)
{
    static const char *const causes[] = {"attacker", "rumor", "enemy", "glimpse", "noise"};
    for (int i = 0; i < BT_COUNT(causes); i++) {
        const BtKey key = bt_tree_find_key(agent->tree, causes[i]);
        const BtBelief belief = bt_board_get(agent, key);
        if (belief.value.kind != BT_UNSET && belief.turn == agent->turn) {
            bt_text_add(out, "; on that turn, ");
            bt_text_add_owned(out, bt_explain_key(agent, key));
            return;
        }
    }
}

/* Adds a row if the key differs from `watch->held` without a logged write, as after a sense, an
 * expiry or a sandbox edit. A percept that was sensed again counts too: it has a later expiry. So
 * does one that was gained and lost within this turn. */
static void add_other_change(KeyWatch *watch, const BtAgent *agent, BtKey key)
{
    const BtKeyInfo *info = bt_key_info(agent->tree, key);
    const BtBelief belief = bt_board_get(agent, key);
    const bool is_renewed = info->host && belief.expires > watch->held.expires;
    const bool is_lost = (belief.source == SOURCE_DEATH || belief.source == SOURCE_ABSENCE) &&
                         belief.turn == agent->turn;
    if (!is_renewed && !is_lost && bt_value_same(belief.value, watch->held.value))
        return;
    BtText row = {0};
    bt_text_add_owned(&row, bt_explain_key(agent, key));
    if (info->host && strcmp(info->name, "awareness") == 0 &&
        belief.value.number > watch->held.value.number)
        add_cause_of_awareness(&row, agent);
    group_turn(&watch->answer->groups, bt_text_take(&row), agent->turn, agent->turn - 1);
}

/* If the watched key is a remembered percept, checks it for a change before the creature's tick,
 * since the tick may clear it. */
static void note_percept(void *context, World *world, Actor *actor)
{
    KeyWatch *watch = context;
    if (actor->id != watch->answer->question.who)
        return;
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    const BtKey key = bt_tree_find_key(agent.tree, watch->log.key);
    const BtBelief belief = bt_board_get(&agent, key);
    if (!bt_key_info(agent.tree, key)->host || belief.expires == 0)
        return;
    add_other_change(watch, &agent, key);
    watch->held = belief;
}

static void note_turn(KeyWatch *watch, Timeline *replay)
{
    Actor *owner = world_actor(replay->world, watch->answer->question.who);
    const BtAgent agent = owner ? AGENT_OF(replay->world, owner, NULL) : (BtAgent){0};
    const BtKey key = agent.tree ? bt_tree_find_key(agent.tree, watch->log.key) : BT_NO_KEY;
    if (key != BT_NO_KEY && replay->world->turn >= watch->answer->question.first_turn) {
        const BtKeyInfo *info = bt_key_info(agent.tree, key);
        add_writes(watch, owner, info);
        if (percept_of_key(agent.tree, key) == PERCEPT_ATTACKER)
            add_attacks(watch, owner);
        const bool is_told =
            info->host && strcmp(info->name, "hp") == 0 && add_wounds(watch, owner);
        if (!is_told && owner->body != BODY_DEAD)
            (info->table ? add_lost_entries : add_other_change)(watch, &agent, key);
    }
    if (key != BT_NO_KEY)
        watch->held = bt_board_get(&agent, key);
    event_log_release(&watch->log);
}

/* How the table changes by itself, as a phrase to put after its name. Caller frees. */
static char *upkeep_phrase(const BtTable *table)
{
    BtText out = {0};
    if (table && table->fade < 1)
        bt_text_format(&out, " (whose numbers also fade by a factor of %g a turn)", table->fade);
    if (table && (table->spread > 0 || table->has_seen))
        bt_text_add(&out, " (not counting what \"spread\" and \"seen\" change)");
    return bt_text_take(&out);
}

void answer_for_writes(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const Question *question = &answer->question;
    const char *key = bt_key_name(question->tree, question->key);
    KeyWatch watch = {answer, {.key = key}};
    const Listener senses = {&watch, .before_tick = note_percept};
    Timeline *replay = timeline_revisit(inquiry->timeline, question->first_turn - 1, question->who);
    if (replay) {
        replay->listener = (Listener){&watch.log, event_log_note_activation,
                                      .event = event_log_note_event, .next = &senses};
        do
            note_turn(&watch, replay);
        while (replay->world->turn < question->turn &&
               meter_show("replayed", replay->world->turn, question->turn) &&
               timeline_advance_turn(replay));
    }
    meter_hide();
    timeline_destroy(replay);
    free(watch.entries.items);
    char *upkeep = upkeep_phrase(bt_key_info(question->tree, question->key)->table);
    const bool is_shared = bt_key_info(question->tree, question->key)->is_shared && inquiry->actor;
    char *whose =
        is_shared
            ? bt_format(" of the pack \"%s\"",
                        bt_registry_text_of(inquiry->world->cast->registry, inquiry->actor->pack))
            : bt_duplicate_text("");
    answer_with_groups(answer, inquiry->world->cast->registry,
                       bt_format(answer->groups.count > 0
                                     ? "The writes to %s%s%s in turns %d to %d:"
                                     : "Nothing wrote to %s%s%s in turns %d to %d.",
                                 key, whose, upkeep, question->first_turn, question->turn));
    free(upkeep);
    free(whose);
}
