/* Extends an answer with causes from outside the creature's tree, such as effects and statuses. */
#include "game/debugger/answering.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/percept.h"
#include "game/sim/world/tables.h"

#include <string.h>

void attach_origin(Inquiry *inquiry, BtFact *to, BtFact *origin, bool is_told)
{
    bt_fact_add(to, BT_FACT_DETAIL, origin);
    if (is_told)
        tell_fact(inquiry, origin);
}

/* --- Tests and senses */

/* The world as it was at the tick that the fact describes, or NULL if no replay has it. */
static const World *moment_of(Inquiry *inquiry, const BtFact *fact)
{
    const Replay *replay = inquiry->of_turn.moment && inquiry->of_turn.turn == fact->turn
                               ? &inquiry->of_turn
                               : last_thought(inquiry);
    return replay && replay->turn == fact->turn ? replay->moment : NULL;
}

typedef struct {
    ActorId victim;
    const char *test; // the text of a test that may name the item
} WantedTheft;

static bool is_theft_in_test(const LoggedEvent *event, const void *context)
{
    const WantedTheft *wanted = context;
    return event->kind == LOGGED_THEFT && event->to.id == wanted->victim &&
           quotes(wanted->test, event->item);
}

/* If the condition `test` names an item that was recently stolen from the creature, adds the
 * theft. */
static void add_theft(Inquiry *inquiry, BtFact *test)
{
    enum {
        TURNS_BACK = 5
    };
    const LoggedEvent *theft =
        past_find(&inquiry->past, test->turn - TURNS_BACK, test->turn - 1, is_theft_in_test,
                  &(WantedTheft){inquiry->actor->id, test->text});
    if (theft)
        attach_origin(inquiry, test, prefaced_event_fact("", theft, true), true);
}

typedef struct {
    ActorId owner;
    const char *key;
} WantedShownWrite;

static bool is_shown_write(const LoggedEvent *event, const void *context)
{
    const WantedShownWrite *wanted = context;
    return event->key && event->to.id == wanted->owner && strcmp(event->key, wanted->key) == 0;
}

/* For a test such as `anvil.hot`, where `holder` is the fact about `anvil`: adds the latest recent
 * write to that thing's key. */
static void follow_shown_key(Inquiry *inquiry, BtFact *test, const BtFact *holder, bool is_told)
{
    enum {
        TURNS_BACK = 10
    };
    if (holder->kind != BT_FACT_KEY || holder->belief.value.kind != BT_ENTITY ||
        inquiry->world->actors.count > SMALL_WORLD)
        return;
    char *prefix = bt_format("%s.", bt_key_name(inquiry->answer.question.tree, holder->key));
    const char *found = strstr(test->text, prefix);
    const char *name = found ? found + strlen(prefix) : "";
    char *key = bt_format("%.*s", (int)strcspn(name, " [(),"), name);
    Past past = {inquiry->timeline, key};
    const LoggedEvent *write =
        *key ? past_find(&past, test->turn - TURNS_BACK, test->turn - 1, is_shown_write,
                         &(WantedShownWrite){holder->belief.value.entity.id, key})
             : NULL;
    // A write in the test's own turn may have replaced that one.
    const bool is_outdated =
        write && past_find(&past, test->turn, test->turn, is_shown_write,
                           &(WantedShownWrite){holder->belief.value.entity.id, key});
    if (write && !is_outdated)
        attach_origin(inquiry, test, chain_fact(&past, write),
                      is_told || write->turn == test->turn - 1);
    past_release(&past);
    free(key);
    free(prefix);
}

static void follow_test(Inquiry *inquiry, BtFact *test, bool is_told)
{
    const BtFact *last_key = test->last_cause;
    for (const BtFact *key = test->causes; key; key = key == last_key ? NULL : key->next)
        follow_shown_key(inquiry, test, key, is_told);
    if (strstr(test->text, "carries('"))
        add_theft(inquiry, test);
    const World *world = strstr(test->text, "has(") ? moment_of(inquiry, test) : NULL;
    if (world && is_told && strstr(test->text, "has(self, "))
        add_lapsed_status(inquiry, test, world);
    for (const BtFact *key = test->causes; world && key; key = key == last_key ? NULL : key->next)
        add_statuses_named(inquiry, test, world, value_actor(world, key->belief.value), is_told);
}

/* Like moment_of, but for a fact from an earlier turn, such as an unheard sound, it gives the
 * latest moment if the creature has gained no status since. */
static const World *moment_with_same_statuses(Inquiry *inquiry, const BtFact *fact)
{
    const Replay *replay = last_thought(inquiry);
    if (moment_of(inquiry, fact) || !replay)
        return moment_of(inquiry, fact);
    const Actor *actor = world_actor(replay->moment, replay->who);
    for (int i = 0; i < actor->status_count; i++) {
        if (actor->statuses[i].since >= fact->turn)
            return NULL;
    }
    return replay->moment;
}

/* The sense that the obstacle is about, as a creature's file names it, or NULL. */
static const char *sense_behind(const BtFact *obstacle, const BtFact *parent)
{
    const bool is_range = strcmp(obstacle->topic, "range") == 0;
    if (parent->topic && strcmp(parent->topic, "hearing") == 0)
        return is_range || strcmp(obstacle->topic, "deaf") == 0 ? "hearing" : NULL;
    if (is_range || strcmp(obstacle->topic, "blind") == 0)
        return "sight";
    return strcmp(obstacle->topic, "cone") == 0 ? "cone" : NULL;
}

/* Adds the statuses behind one obstacle to the senses. `parent` is the fact about what was missed.
 */
static void follow_sense(Inquiry *inquiry, BtFact *fact, const BtFact *parent, bool is_told)
{
    const char *sense = sense_behind(fact, parent);
    const bool is_stance = strcmp(fact->topic, "stance") == 0;
    const World *world = sense ? moment_with_same_statuses(inquiry, fact)
                         : is_stance || strcmp(fact->topic, "cover") == 0 ? moment_of(inquiry, fact)
                                                                          : NULL;
    if (!world)
        return;
    if (sense) {
        add_statuses_changing_sense(inquiry, fact, world, sense, is_told);
        return;
    }
    const Actor *other = value_actor(world, parent->belief.value);
    if (is_stance) {
        const Actor *viewer = world_actor(world, inquiry->actor->id);
        add_statuses_changing(inquiry, fact, world, viewer, "faction", true);
        add_statuses_changing(inquiry, fact, world, viewer, "hostile", true);
        add_statuses_changing(inquiry, fact, world, other, "faction", is_told);
    }
    add_statuses_changing(inquiry, fact, world, other, "looks_like", is_told);
}

static bool was_candidate(const BtAgent *agent, BtNodeId pick, BtValue value)
{
    for (int i = 0; i < bt_candidate_count(agent, pick); i++) {
        if (bt_value_same(bt_candidate(agent, pick, i).value, value))
            return true;
    }
    return false;
}

/* Adds the largest few table entries that the pick's `where` read, such as who had claimed each
 * candidate. */
static void add_candidates_entries(Inquiry *inquiry, BtFact *remark, const World *world)
{
    enum {
        MOST_CANDIDATES = 3
    };
    const BtAgent traced = AGENT_OF(inquiry->world, inquiry->actor, inquiry->history->trace);
    const BtAgent then = AGENT_OF((World *)world, world_actor(world, inquiry->actor->id), NULL);
    EACH_TABLE_KEY(key, then.tree)
    {
        char *entry = bt_format("%s[it]", key->name);
        const BtKey table = bt_tree_find_key(then.tree, key->name);
        int count = 0;
        BtEntry *entries =
            strstr(remark->text, entry) ? bt_table_entries(&then, table, &count) : NULL;
        for (int i = 0, told = 0; i < count && told < MOST_CANDIDATES; i++) {
            if (!was_candidate(&traced, remark->node, entries[i].index))
                continue;
            bt_fact_add(remark, BT_FACT_DETAIL, bt_why_entry(&then, table, entries[i].index));
            told++;
        }
        free(entries);
        free(entry);
    }
}

/* For a pick among friends: the statuses that had put a former friend in sight on another side. */
static void add_lost_friends(Inquiry *inquiry, BtFact *remark, const World *world, bool is_told)
{
    const Actor *viewer = world_actor(world, inquiry->actor->id);
    if (!bt_same_word(bt_node_field(inquiry->answer.question.tree, remark->node, "from")->text,
                      "friends"))
        return;
    EACH_ACTOR (other, world) {
        if (other != viewer &&
            cast_stance(world->cast, viewer->species, other->species) == STANCE_FRIEND &&
            stance_of(world, viewer, other) != STANCE_FRIEND && perceives(world, viewer, other))
            add_statuses_changing(inquiry, remark, world, other, "faction", is_told);
    }
}

/* If a `pick` node failed, adds the nearest possible candidate that the creature did not
 * perceive. */
static void follow_pick(Inquiry *inquiry, BtFact *remark, bool is_told)
{
    const BtTrace *trace = inquiry->history ? inquiry->history->trace : NULL;
    if (!trace || bt_trace_report(trace, remark->node).event != BT_EVENT_FAILED)
        return;
    const World *world = moment_of(inquiry, remark);
    if (!world)
        return;
    add_candidates_entries(inquiry, remark, world);
    add_lost_friends(inquiry, remark, world, is_told);
    BtFact *missed = missed_candidate(world, world_actor(world, inquiry->actor->id), remark->node);
    if (!missed)
        return;
    attach_origin(inquiry, remark, missed, is_told);
    for (BtFact *obstacle = missed->causes; obstacle; obstacle = obstacle->next)
        follow_sense(inquiry, obstacle, missed, is_told);
}

/* --- Who wrote a blackboard key */

typedef struct {
    const Actor *owner;
    const BtKeyInfo *key;
    const BtFact *fact;
} WantedWrite;

/* Whether this write could be the source of the value in the fact's key. Only a table's numbers
 * change without a write. */
static bool is_write_of(const LoggedEvent *event, const void *context)
{
    const WantedWrite *wanted = context;
    const BtBelief *belief = &wanted->fact->belief;
    if (!event->key || strcmp(event->key, wanted->key->name) != 0 ||
        (belief->from && event->by.id != belief->from))
        return false;
    const bool is_owners = wanted->key->is_shared ? event->to.pack == wanted->owner->pack
                                                  : event->to.id == wanted->owner->id;
    const bool is_unset = event->value.kind == BT_UNSET && belief->value.kind == BT_UNSET;
    return is_owners &&
           (wanted->key->table ? bt_value_same(event->index, wanted->fact->index)
                               : is_unset || bt_value_same(event->value, belief->value));
}

static void follow_write(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key, bool is_told)
{
    Past past = {inquiry->timeline, key->name};
    const int32_t turn = fact->belief.turn;
    const LoggedEvent *write =
        past_find(&past, turn, turn, is_write_of, &(WantedWrite){inquiry->actor, key, fact});
    if (write) {
        BtFact *origin = chain_fact(&past, write);
        if (key->table && key->table->fade < 1 && turn < fact->turn &&
            write->value.kind == BT_NUMBER)
            bt_fact_add(origin, BT_FACT_FOLLOWS,
                        bt_fact_create("fading", fact->turn,
                                       bt_format("it has faded since, by a factor of %g a turn",
                                                 key->table->fade)));
        attach_origin(inquiry, fact, origin, is_told);
    }
    past_release(&past);
}

static BtFact *effect_chain(Inquiry *inquiry, WantedEffect wanted, int32_t first_turn,
                            int32_t last_turn)
{
    const LoggedEvent *effect =
        past_find(&inquiry->past, first_turn, last_turn, is_effect_on, &wanted);
    return effect ? chain_fact(&inquiry->past, effect) : NULL;
}

/* If another pack has a value for this unset shared key, adds a fact that says so. Users easily
 * forget that each pack has its own value. */
static void follow_unset_pack_key(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key,
                                  bool is_told)
{
    World *world = inquiry->world;
    EACH_ACTOR (other, world) {
        const BtAgent agent = AGENT_OF(world, other, NULL);
        if (other->pack == inquiry->actor->pack || !agent.tree ||
            bt_board_get(&agent, bt_tree_find_key(agent.tree, key->name)).value.kind == BT_UNSET)
            continue;
        char *text = bt_format("it is in the pack \"%s\", and it is the pack \"%s\" that has a %s",
                               bt_registry_text_of(world->cast->registry, inquiry->actor->pack),
                               bt_registry_text_of(world->cast->registry, other->pack), key->name);
        attach_origin(inquiry, fact, bt_fact_create("pack", world->turn, text), is_told);
        return;
    }
}

/* Explains why an actor counted as an enemy, if the creature's `hostile` expression or a status
 * decided that. */
static void follow_enemy(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const bool has_hostile = stats_of(inquiry->world, inquiry->actor)->hostile.json != NULL;
    const Actor *enemy_now = value_actor(inquiry->world, fact->belief.value);
    const bool has_statuses =
        inquiry->actor->status_count > 0 || (enemy_now && enemy_now->status_count > 0);
    const World *world = has_hostile || has_statuses ? moment_of(inquiry, fact) : NULL;
    const Actor *enemy = world ? value_actor(world, fact->belief.value) : NULL;
    if (!enemy)
        return;
    const Actor *viewer = world_actor(world, inquiry->actor->id);
    if (has_hostile)
        attach_origin(inquiry, fact, sight_fact(world, viewer, enemy, enemy->at, "it"), is_told);
    add_statuses_changing(inquiry, fact, world, viewer, "hostile", true);
    add_statuses_changing(inquiry, fact, world, viewer, "faction", true);
    add_statuses_changing(inquiry, fact, world, enemy, "faction", is_told);
}

/* For a key that still has its initial value, adds each of the creature's abilities and triggers
 * that could have set it. */
static void follow_unchanged_key(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key)
{
    const Species *species = species_of(inquiry->world, inquiry->actor);
    for (int i = 0; i < species->all_abilities.count; i++) {
        const Ability *ability = species->all_abilities.items[i];
        BT_EACH_JSON (effect, bt_json_field(ability->json, "does")) {
            if (strcmp(bt_json_text(effect, "key"), key->name) != 0)
                continue;
            char *phrase = ability_phrase(inquiry->world, ability, inquiry->actor, effect);
            char *text = bt_format("%s can set %s, but had not (ask with --not %s)", phrase,
                                   key->name, ability->name);
            attach_origin(inquiry, fact, bt_fact_create("setter", fact->turn, text), true);
            free(phrase);
        }
    }
}

/* `attacker` holds only the latest to hurt the creature. Says who that was, now that it has gone.
 */
static void follow_lost_attacker(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const int32_t lost_on = fact->belief.turn;
    const LoggedEvent *blow =
        past_find(&inquiry->past, lost_on - stats_of(inquiry->world, inquiry->actor)->senses.memory,
                  lost_on, is_blow_from_another, &inquiry->actor->id);
    if (blow)
        attach_origin(
            inquiry, fact,
            prefaced_event_fact("attacker holds only the latest to hurt it, and ", blow, true),
            is_told);
}

static void follow_key(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const BtKeyInfo *key = bt_key_info(inquiry->answer.question.tree, fact->key);
    const BtBelief *belief = &fact->belief;
    const bool is_by_effect = belief->source == BT_SOURCE_OUTSIDE && belief->from != 0;
    const bool is_by_unknown_node =
        (belief->source == BT_SOURCE_PACK || belief->source == BT_SOURCE_TREE) &&
        (fact->other == BT_NO_NODE || key->table);
    if (is_by_effect || is_by_unknown_node)
        follow_write(inquiry, fact, key, is_told);
    else if (key->is_shared && !key->table && belief->value.kind == BT_UNSET)
        follow_unset_pack_key(inquiry, fact, key, is_told);
    else if (percept_of_key(inquiry->answer.question.tree, fact->key) == PERCEPT_ENEMY)
        follow_enemy(inquiry, fact, is_told);
    else if (belief->source == BT_SOURCE_FIRST_VALUE && !key->host && !key->table && is_told &&
             inquiry->answer.question.topic == ABOUT_NODE)
        follow_unchanged_key(inquiry, fact, key);
    const WantedEffect blow = {inquiry->actor->id, effect_damage.name,
                               .doer = belief->value.entity.id};
    BtFact *origin = belief->source == SOURCE_PAIN && belief->value.kind == BT_ENTITY
                         ? effect_chain(inquiry, blow, belief->turn, belief->turn)
                         : NULL;
    if (origin)
        attach_origin(inquiry, fact, origin, inquiry->answer.question.topic == ABOUT_KEY);
    else if (percept_of_key(inquiry->answer.question.tree, fact->key) == PERCEPT_ATTACKER &&
             (belief->source == SOURCE_DEATH || belief->source == SOURCE_ABSENCE))
        follow_lost_attacker(inquiry, fact, is_told);
}

/* --- The whole answer */

static bool is_in_line(const Inquiry *inquiry, const BtFact *fact)
{
    const char *line = inquiry->answer.line;
    return strstr(line, fact->text) || (fact->brief && strstr(line, fact->brief));
}

static void follow_fact_and_causes(Inquiry *inquiry, BtFact *fact, const BtFact *parent,
                                   int *budget)
{
    const bool is_told = is_in_line(inquiry, fact) ||
                         (parent && parent->kind == BT_FACT_TEST && is_in_line(inquiry, parent));
    // Stop at the present last cause: causes that are added later need not be followed.
    const BtFact *last_cause = fact->last_cause;
    for (BtFact *cause = fact->causes; cause; cause = cause == last_cause ? NULL : cause->next)
        follow_fact_and_causes(inquiry, cause, fact, budget);
    if (fact->kind == BT_FACT_KEY && (fact->index.kind == BT_UNSET || --*budget >= 0)) {
        follow_key(inquiry, fact, is_told && (!parent || parent->kind != BT_FACT_KEY));
    } else if (fact->kind == BT_FACT_TEST) {
        follow_test(inquiry, fact, is_told);
    } else if (fact->kind == BT_FACT_REMARK &&
               bt_node_has_candidates(inquiry->answer.question.tree, fact->node)) {
        follow_pick(inquiry, fact, is_told);
    } else if (fact->kind == BT_FACT_REMARK && strstr(fact->text, "has(self, ")) {
        const World *world = moment_of(inquiry, fact);
        add_statuses_named(inquiry, fact, world,
                           world ? world_actor(world, inquiry->actor->id) : NULL, is_told);
    } else if (fact->kind == BT_FACT_OTHER && strcmp(fact->topic, "harm") == 0) {
        BtFact *origin = effect_chain(
            inquiry,
            (WantedEffect){inquiry->actor->id, effect_damage.name, .doer = fact->belief.from},
            fact->turn, fact->turn);
        if (origin)
            attach_origin(inquiry, fact, origin, true);
    } else if (fact->kind == BT_FACT_OTHER && parent) {
        follow_sense(inquiry, fact, parent, is_told);
    }
}

void add_origins(Inquiry *inquiry, BtFact *facts)
{
    enum {
        MOST_ENTRIES = 12
    }; // limits the table entries followed, since each may need its own replay
    follow_fact_and_causes(inquiry, facts, NULL, &(int){MOST_ENTRIES});
}
