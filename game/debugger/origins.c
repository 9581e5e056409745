/* Extends an answer with causes from outside the creature's tree, such as effects and statuses. */
#include "game/debugger/answering.h"

#include "game/sim/rules/effects.h"
#include "game/sim/world/entities.h"

#include <string.h>

void attach_origin(Inquiry *inquiry, BtFact *to, BtFact *origin, bool is_told)
{
    bt_fact_add(to, BT_FACT_DETAIL, origin);
    if (is_told)
        tell_fact(inquiry, origin);
}

/* --- Tests and senses */

const World *moment_of(Inquiry *inquiry, const BtFact *fact)
{
    const Replay *replay = inquiry->of_turn.moment && inquiry->of_turn.turn == fact->turn
                               ? &inquiry->of_turn
                               : last_thought(inquiry);
    return replay && replay->turn == fact->turn ? replay->moment : NULL;
}

static bool is_theft_in_test(const LoggedEvent *event, const void *context)
{
    const WantedText *wanted = context;
    return event->kind == LOGGED_THEFT && event->to.id == wanted->target &&
           quotes(wanted->text, event->item);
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
                  &(WantedText){inquiry->actor->id, test->text});
    if (theft)
        attach_origin(inquiry, test, prefaced_event_fact("", theft, true), true);
}

static bool is_shown_write(const LoggedEvent *event, const void *context)
{
    const WantedText *wanted = context;
    return event->key && event->to.id == wanted->target && strcmp(event->key, wanted->text) == 0;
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
    const WantedText wanted = {holder->belief.value.entity.id, key};
    const LoggedEvent *write =
        *key ? past_find(&past, test->turn - TURNS_BACK, test->turn - 1, is_shown_write, &wanted)
             : NULL;
    // A write in the test's own turn may have replaced that one.
    const bool is_outdated =
        write && past_find(&past, test->turn, test->turn, is_shown_write, &wanted);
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
    const World *moment = moment_of(inquiry, fact);
    if (moment || !replay)
        return moment;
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

void follow_sense(Inquiry *inquiry, BtFact *fact, const BtFact *parent, bool is_told)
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
