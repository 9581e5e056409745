/* Explains what a creature's statuses have to do with an answer, and where they came from. */
#include "game/debugger/answering.h"

#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/narration/explain.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/body.h"

#include <string.h>

enum {
    RECENT_GIVING = 30, // how many turns back to look for a status that has since ended
    MOST_GIVERS = 3,
};

/* Adds a fact that says `bearer` had the status, and how it got it. `text` is appended to say why
 * the status matters. */
static void add_status(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                       const Status *status, const char *text, bool is_told)
{
    const Species *species = world->cast->species[status->species];
    const BtPosition where = bt_json_field(bt_tree_json(species->tree), "status")->at;
    BtText out = {0};
    add_exact_phrase(&out, world, bearer);
    bt_text_format(&out, " had the status \"%s\" (%s:%d)%s%s", species->name,
                   bt_path_name(where.path), where.line, text,
                   status->until == WHILE_HELD ? ", from an item that it carried" : "");
    BtFact *fact = bt_fact_create("status", to->turn, bt_text_take(&out));
    add_status_chain(fact, &inquiry->past, bearer->id, species->name, status->since);
    attach_origin(inquiry, to, fact, is_told);
}

/* What the status gives as the stat `field`, or NULL. */
static const BtJson *change_to(const Species *status, const char *field)
{
    const BtJson *section = bt_json_field(bt_tree_json(status->tree), "status");
    return bt_json_field(bt_json_field(section, field) ? section : status->status.changes, field);
}

static void add_change(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                       const Status *status, const BtJson *change, bool is_told)
{
    char *value = bt_json_print(change);
    char *text = bt_format(", which gives it \"%s\": %s", change->name, value);
    add_status(inquiry, to, world, bearer, status, text, is_told);
    free(text);
    free(value);
}

void add_statuses_changing(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                           const char *field, bool is_told)
{
    for (int i = 0; bearer && i < bearer->status_count; i++) {
        const BtJson *change = change_to(world->cast->species[bearer->statuses[i].species], field);
        if (change)
            add_change(inquiry, to, world, bearer, &bearer->statuses[i], change, is_told);
    }
}

void add_statuses_changing_sense(Inquiry *inquiry, BtFact *to, const World *world,
                                 const char *sense, bool is_told)
{
    const Actor *bearer = world_actor(world, inquiry->actor->id);
    for (int i = 0; i < bearer->status_count; i++) {
        const BtJson *change =
            change_to(world->cast->species[bearer->statuses[i].species], "senses");
        if (bt_json_field(change, sense))
            add_change(inquiry, to, world, bearer, &bearer->statuses[i], change, is_told);
    }
}

bool quotes(const char *text, const char *word)
{
    char *quoted = bt_format("'%s')", word);
    const bool does = strstr(text, quoted) != NULL;
    free(quoted);
    return does;
}

/* Adds each status of `bearer` whose name or tag is quoted in the condition `test`. */
void add_statuses_named(Inquiry *inquiry, BtFact *test, const World *world, const Actor *bearer,
                        bool is_told)
{
    for (int i = 0; bearer && i < bearer->status_count; i++) {
        const Species *species = world->cast->species[bearer->statuses[i].species];
        bool is_named = quotes(test->text, species->name);
        for (int tag = 0; tag < species->tags.count; tag++)
            is_named |= quotes(test->text, species->tags.items[tag]);
        if (is_named)
            add_status(inquiry, test, world, bearer, &bearer->statuses[i], "", is_told);
    }
}

static bool is_cure(const LoggedEvent *event, const void *context)
{
    const WantedText *wanted = context;
    return is_effect_on(event, &(WantedEffect){wanted->target, .type = "cure"}) &&
           strcmp(event->words.status, wanted->text) == 0;
}

static void add_ended_status(Inquiry *inquiry, const Species *status)
{
    const int32_t turn = inquiry->answer.question.turn;
    const bool changes_sides = change_to(status, "faction") || change_to(status, "hostile");
    BtFact *fact =
        bt_fact_create("status", turn,
                       bt_format("its status \"%s\"%s had just ended", status->name,
                                 changes_sides ? ", which changed who its enemies were," : ""));
    const LoggedEvent *cure = past_find(&inquiry->past, turn - 1, turn, is_cure,
                                        &(WantedText){inquiry->actor->id, status->name});
    if (cure)
        bt_fact_add(fact, BT_FACT_FOLLOWS, chain_fact(&inquiry->past, cure));
    attach_origin(inquiry, inquiry->answer.facts, fact, changes_sides);
}

void add_ended_statuses(Inquiry *inquiry)
{
    const int32_t turn = inquiry->answer.question.turn;
    const Replay *replay =
        inquiry->world->actors.count <= SMALL_WORLD ? last_thought(inquiry) : NULL;
    if (!replay || replay->turn != turn)
        return;
    Timeline *before = timeline_revisit(inquiry->timeline, turn - 2, inquiry->actor->id);
    const Actor *then = before ? world_actor(before->world, inquiry->actor->id) : NULL;
    const Actor *now = world_actor(replay->moment, replay->who);
    for (int i = 0; then && i < then->status_count; i++) {
        const Species *status = before->world->cast->species[then->statuses[i].species];
        if (!actor_has_word(replay->moment, now, status->name, false))
            add_ended_status(inquiry, status);
    }
    timeline_destroy(before);
}

static bool offers_status(const LoggedEvent *event, const void *context)
{
    const Question *question = context;
    return event->kind == LOGGED_EFFECT && event->to.id == question->who && event->words.status &&
           strcmp(event->words.status, question->ability) == 0;
}

/* Adds the abilities whose effects can give the status. */
static void add_givers(Inquiry *inquiry, const char *status)
{
    const Cast *cast = inquiry->world->cast;
    int told = 0;
    for (int species = 0; species < cast->count; species++) {
        const Species *owner = cast->species[species];
        for (int i = 0; i < owner->all_abilities.count; i++) {
            const Ability *ability = owner->all_abilities.items[i];
            BT_EACH_JSON (effect, bt_json_field(ability->json, "does")) {
                if (strcmp(bt_json_text(effect, "type"), "status") != 0 ||
                    strcmp(bt_json_text(effect, "name"), status) != 0 || told++ >= MOST_GIVERS)
                    continue;
                char *phrase = ability_phrase(inquiry->world, ability, NULL, effect);
                bt_fact_add(
                    inquiry->answer.facts, BT_FACT_FOLLOWS,
                    bt_fact_create("giver", inquiry->world->turn,
                                   has_body(owner)
                                       ? bt_format("%s can give it (ask with --who %s --not %s)",
                                                   phrase, owner->name, ability->name)
                                       : bt_format("%s can give it", phrase)));
                free(phrase);
            }
        }
    }
}

static const char *standing_source(const Status *status)
{
    return status->until == WHILE_HELD ? ", from an item that it carried"
           : status->until == FOREVER  ? ", with no time limit"
                                       : "";
}

void answer_for_status(Inquiry *inquiry, int species)
{
    Answer *answer = &inquiry->answer;
    const Question *question = &answer->question;
    const Status *status = actor_status(inquiry->actor, species);
    answer->facts = bt_fact_create(
        "status", question->turn,
        status ? bt_format("it had had the status \"%s\" since turn %d%s", question->ability,
                           status->since, standing_source(status))
               : bt_format("it did not have the status \"%s\" at the end of that turn",
                           question->ability));
    const LoggedEvent *latest =
        past_find(&inquiry->past, 0, question->turn, offers_status, question);
    if (latest) {
        bt_fact_add(answer->facts, BT_FACT_FOLLOWS, chain_fact(&inquiry->past, latest));
    } else if (!status) {
        if (question->turn <= affordable_turns(inquiry->timeline) &&
            inquiry->timeline->first_turn == 0)
            bt_fact_add(answer->facts, BT_FACT_FOLLOWS,
                        bt_fact_create("status", question->turn,
                                       bt_format("no effect had tried to give it that")));
        add_givers(inquiry, question->ability);
    }
}

static bool gives_status_in_test(const LoggedEvent *event, const void *context)
{
    const WantedText *wanted = context;
    return event->kind == LOGGED_EFFECT && event->to.id == wanted->target && event->words.status &&
           event->effect->type->amount_field && quotes(wanted->text, event->words.status);
}

void add_lapsed_status(Inquiry *inquiry, BtFact *test, const World *world)
{
    const Actor *actor = world_actor(world, inquiry->actor->id);
    const LoggedEvent *giving =
        world->actors.count > SMALL_WORLD
            ? NULL
            : past_find(&inquiry->past, test->turn - RECENT_GIVING, test->turn - 1,
                        gives_status_in_test, &(WantedText){actor->id, test->text});
    if (!giving || actor_has_word(world, actor, giving->words.status, false))
        return;
    attach_origin(
        inquiry, test,
        prefaced_event_fact(giving->has_result ? "that status had ended: " : "", giving, true),
        true);
}
