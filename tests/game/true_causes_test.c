/* Checks the causes beyond a tree against two witnesses. The first is the world itself, before and
 * after each turn, which the turn's events must account for. The second is the list of those
 * events, made while playing, which every replayed fact must be in. */
#include "game/debugger/inquiry.h"
#include "game/narration/event_log.h"
#include "game/sim/world/body.h"
#include "tests/support/random_things.h"

enum {
    TURNS = 8,
    MOST_EVENTS = 500, // a game whose triggers run away is slow to replay, and shows nothing new
};

typedef struct {
    long seed;
    Game *game;
    EventLog log;
    int wounds, statuses, deaths, events, rules, entries, costs; // how many were checked
} Witness;

#define VERIFY(witness, about, claim) verify((witness), (about), (claim), #claim)

static void verify(const Witness *witness, const char *about, bool holds, const char *claim)
{
    if (!holds)
        fail_msg("seed %ld, turn %d: %s: not %s", witness->seed, game_world(witness->game)->turn,
                 about, claim);
}

static bool is_effect(const LoggedEvent *event, int32_t turn, const Actor *target, const char *type)
{
    return event->kind == LOGGED_EFFECT && event->turn == turn && event->to.id == target->id &&
           strcmp(event->words.type, type) == 0;
}

/* Healing stops at full health, so the sum is exact only for an actor that nothing healed. */
static void check_health(Witness *witness, const Actor *before, const Actor *after, int32_t turn)
{
    int damage = 0;
    for (int i = 0; i < witness->log.events.count; i++) {
        const LoggedEvent *event = witness->log.events.items[i];
        if (is_effect(event, turn, after, "heal") ||
            (is_effect(event, turn, after, "damage") && event->amount < 0))
            return;
        if (is_effect(event, turn, after, "damage") && event->has_result)
            damage += event->amount;
    }
    VERIFY(witness, text_of("%d damage, from %d to %d", damage, before->hp, after->hp),
           before->hp - damage == after->hp);
    witness->wounds += damage > 0;
}

static void check_statuses(Witness *witness, const World *world, const Actor *actor)
{
    for (const Status *status = actor->statuses; status < actor->statuses + actor->status_count;
         status++) {
        if (status->since != world->turn || status->until == WHILE_HELD)
            continue;
        const char *name = world->cast->species[status->species]->name;
        bool was_given = false;
        for (int i = 0; i < witness->log.events.count; i++) {
            const LoggedEvent *event = witness->log.events.items[i];
            was_given |= is_effect(event, world->turn, actor, "status") &&
                         strcmp(event->words.status, name) == 0;
        }
        VERIFY(witness, name, was_given);
        witness->statuses++;
    }
}

static void check_event(Witness *witness, const BtFact *fact)
{
    const LoggedEvent *seen = NULL;
    for (int i = 0; i < witness->log.events.count && !seen; i++) {
        const LoggedEvent *event = witness->log.events.items[i];
        char *text = event->turn == fact->turn ? logged_event_text(event) : NULL;
        seen = text && strstr(fact->text, text) ? event : NULL;
        free(text);
    }
    VERIFY(witness, fact->text, seen != NULL);
    witness->events++;
    witness->rules += seen && seen->is_modified;
    witness->entries += seen && seen->index.kind != BT_UNSET;
}

/* The only `step_cost` that is generated is 9 in row 1 and 1 elsewhere, plus any danger. */
static void check_cost(Witness *witness, const BtFact *fact)
{
    const long row = strtol(strchr(strchr(fact->text, '('), ',') + 1, NULL, 10);
    const long cost = strtol(strstr(fact->text, "costs it ") + strlen("costs it "), NULL, 10);
    const long own = strstr(fact->text, "step_cost") && row == 1 ? 9 : 1;
    VERIFY(witness, fact->text, strstr(fact->text, "danger") ? cost > own : cost == own);
    witness->costs++;
}

static void check_facts(Witness *witness, const BtFact *fact)
{
    const char *topic = fact->kind == BT_FACT_OTHER ? fact->topic : "";
    if (strcmp(topic, "event") == 0)
        check_event(witness, fact);
    else if (strcmp(topic, "cost") == 0)
        check_cost(witness, fact);
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        check_facts(witness, cause);
}

static const char *check_answer(Witness *witness, Question question)
{
    Answer answer = inquire(witness->game->timeline, question);
    check_facts(witness, answer.facts);
    const char *line = text_of("%s", answer.line);
    answer_release(&answer);
    return line;
}

static void check_actor(Witness *witness, const World *earlier, const Actor *before)
{
    const World *world = game_world(witness->game);
    const Actor *after = world_actor(world, before->id);
    const BtTree *tree = species_of(earlier, before)->tree;
    Question question = {ABOUT_ACTION, before->id, world->turn, tree};
    const char *line = check_answer(witness, question);
    if (!after || after->body == BODY_DEAD) {
        VERIFY(witness, line, strstr(line, text_of("On turn %d, ", world->turn)) != NULL);
        witness->deaths++;
        return;
    }
    if (traits_of(world, after)->regen == 0)
        check_health(witness, before, after, world->turn);
    check_statuses(witness, world, after);
    question.topic = ABOUT_KEY;
    question.key = tree ? bt_tree_find_key(tree, "t") : BT_NO_KEY;
    if (question.key != BT_NO_KEY)
        check_answer(witness, question);
}

static void check_turn(Witness *witness, int turn)
{
    World *earlier = world_snapshot(game_world(witness->game));
    play_with_things(witness->game, turn, turn + 1);
    EACH_ACTOR (before, earlier) {
        if (game_world(witness->game)->turn > earlier->turn &&
            witness->log.events.count < MOST_EVENTS && before->body != BODY_DEAD)
            check_actor(witness, earlier, before);
    }
    world_destroy(earlier);
}

static void each_cause_beyond_a_tree_really_happened(void **state)
{
    const char *more = getenv("SESSIONS");
    Witness witness = {0};
    for (witness.seed = 1; witness.seed <= (more ? strtol(more, NULL, 10) : 40); witness.seed++) {
        write_any_things(&(BtRandom){(uint64_t)witness.seed});
        witness.game = things_start(ROOM_OF_THINGS);
        witness.log.key = "t";
        witness.game->timeline->listener =
            (Listener){&witness.log, event_log_note_activation, event_log_note_event};
        for (int turn = 0; turn < TURNS && witness.log.events.count < MOST_EVENTS; turn++)
            check_turn(&witness, turn);
        witness.game->timeline->listener = (Listener){0};
        event_log_release(&witness.log);
    }
    const int counts[] = {witness.wounds, witness.statuses, witness.deaths, witness.events,
                          witness.rules,  witness.entries,  witness.costs};
    for (int i = 0; i < BT_COUNT(counts); i++)
        assert_in_range(counts[i], 1, INT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_beyond_a_tree_really_happened),
    };
    return RUN_TESTS(tests);
}
