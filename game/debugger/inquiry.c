#include "game/debugger/inquiry.h"

#include "game/debugger/answering.h"
#include "game/debugger/replay.h"
#include "game/narration/explain.h"
#include "game/narration/narrate.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SOUNDS = 8,
};

static const Replay *replay_of(Inquiry *inquiry, int32_t turn)
{
    const Question *question = &inquiry->answer.question;
    Replay *replay = turn == question->turn ? &inquiry->of_turn : &inquiry->of_action;
    if (replay->who == 0)
        *replay = replay_turn(inquiry->timeline, question->who, turn);
    return replay;
}

static void look_at(Inquiry *inquiry, const Timeline *timeline)
{
    inquiry->world = timeline->world;
    inquiry->histories = &timeline->histories;
    inquiry->actor = world_actor(timeline->world, inquiry->answer.question.who);
    inquiry->history =
        inquiry->actor ? actor_history_find(&timeline->histories, inquiry->actor) : NULL;
}

static bool is_absent(const Inquiry *inquiry)
{
    return !inquiry->actor || inquiry->actor->body == BODY_DEAD;
}

/* Moves to the question's turn. Returns NULL, or why the creature is not there (caller frees). */
static char *go_to_turn(Inquiry *inquiry)
{
    const Question *question = &inquiry->answer.question;
    look_at(inquiry, inquiry->timeline);
    const bool is_now = question->turn == inquiry->world->turn;
    const bool has_new_tree = inquiry->history && inquiry->history->kept_reason &&
                              (question->topic == ABOUT_ACTION || question->topic == ABOUT_NODE);
    if (!is_now || has_new_tree) {
        const Timeline *then = replay_of(inquiry, question->turn)->timeline;
        then = then && then->world->turn == question->turn ? then : NULL;
        if (!then && !is_now)
            return bt_format("Turn %d cannot be replayed", question->turn);
        look_at(inquiry, then ? then : inquiry->timeline);
    }
    if (is_absent(inquiry))
        return bt_format("That creature was not in the world on turn %d", question->turn);
    if (inquiry->actor->level != inquiry->world->level)
        return bt_format("That creature was on level %d, where time stood still",
                         inquiry->actor->level + 1);
    return NULL;
}

const Replay *last_thought(Inquiry *inquiry)
{
    const ActorHistory *history = inquiry->history;
    if (!history || !history->last_action.has_thought || inquiry->answer.question.is_quick)
        return NULL;
    const Replay *replay = replay_of(inquiry, history->last_action_turn);
    const bool is_same_tree =
        replay->trace &&
        species_of(replay->moment, world_actor(replay->moment, replay->who))->tree ==
            inquiry->answer.question.tree;
    return is_same_tree ? replay : NULL;
}

void tell_fact(Inquiry *inquiry, const BtFact *fact)
{
    Answer *answer = &inquiry->answer;
    BtText sentence = {0};
    bt_text_add_owned(&sentence, facts_sentence(fact));
    capitalize(&sentence);
    if (!answer->line || !strstr(answer->line, sentence.chars)) {
        char *line = bt_format("%s%s%s", answer->line ? answer->line : "", answer->line ? " " : "",
                               sentence.chars);
        free(answer->line);
        answer->line = line;
    }
    bt_text_release(&sentence);
}

static void add_senses(Inquiry *inquiry, BtFactRole role)
{
    BtFact *facts = inquiry->answer.facts;
    const BtTree *tree = inquiry->answer.question.tree;
    const Replay *replay = tree && misses_percepts(facts, tree) ? last_thought(inquiry) : NULL;
    if (!replay)
        return;
    add_missed_percepts(facts, role, replay);
    // A branch may have failed on an earlier turn, and not been tried since.
    const int32_t turn = earlier_turn_of_missed_percept(facts, tree, replay->turn);
    Replay earlier = turn > 0 ? replay_turn(inquiry->timeline, replay->who, turn) : (Replay){0};
    if (earlier.trace &&
        species_of(earlier.moment, world_actor(earlier.moment, earlier.who))->tree == tree)
        add_missed_percepts(facts, role, &earlier);
    replay_release(&earlier);
}

static void answer_for_action(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    answer->facts = action_facts(inquiry->world, inquiry->actor, inquiry->history);
    answer->line = action_sentences(answer->question.tree, answer->facts, BT_REASON_WHOLE);
    add_senses(inquiry, BT_FACT_DETAIL);
}

/* Adds the causes and consequences that are not in the tree's trace, and so need a replay. */
static void go_beyond_the_tree(Inquiry *inquiry)
{
    add_origins(inquiry, inquiry->answer.facts);
    add_cause_of_idleness(inquiry);
    if (inquiry->history && inquiry->history->last.idle == IDLE_ASLEEP &&
        inquiry->answer.question.topic <= ABOUT_NODE)
        add_unheard_sound(inquiry, replay_of(inquiry, inquiry->answer.question.turn));
    if (inquiry->answer.question.topic <= ABOUT_NODE)
        add_ended_statuses(inquiry);
    if (inquiry->answer.question.topic != ABOUT_ACTION)
        return;
    add_way(inquiry);
    add_consequences(inquiry);
    if (inquiry->answer.question.tree && bt_tree_node_count(inquiry->answer.question.tree) == 0)
        add_own_triggers(inquiry);
    char *trouble = spot_trouble(inquiry->actor, inquiry->history);
    if (trouble) {
        char *text = bt_format(is_flipping(inquiry->history) ? "it %s" : "it is %s", trouble);
        tell_fact(inquiry, bt_fact_add(inquiry->answer.facts, BT_FACT_DETAIL,
                                       bt_fact_create("trouble", inquiry->world->turn, text)));
    }
    free(trouble);
}

static void answer_for_node(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const BtNodeId node = answer->question.node;
    answer->facts = node_facts(inquiry->world, inquiry->actor, inquiry->history, node);
    const BtFact *verdict = answer->facts->causes;
    const bool has_run = verdict && verdict->cause == BT_CAUSE_RAN;
    add_senses(inquiry, has_run ? BT_FACT_DETAIL : BT_FACT_FOLLOWS);

    if (verdict && verdict->cause == BT_CAUSE_OUTRANKED && answer->question.is_deep &&
        inquiry->history->last.idle == IDLE_NOT) // why the other branch ran is half of the answer
        bt_fact_add(answer->facts, BT_FACT_DETAIL,
                    action_facts(inquiry->world, inquiry->actor, inquiry->history));

    const bool was_tried =
        verdict && verdict->kind == BT_FACT_RESULT && verdict->event == BT_EVENT_FAILED;
    if (!answer->question.is_deep || !verdict || has_run || was_tried || !last_thought(inquiry))
        return;
    bt_fact_add(answer->facts, BT_FACT_DETAIL, what_it_would_take(last_thought(inquiry), node));
}

static void answer_for_key(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    answer->facts =
        key_facts(inquiry->world, inquiry->actor, inquiry->history, answer->question.key);
    add_senses(inquiry, BT_FACT_FOLLOWS);
    const BtKey key = answer->question.key;
    if (answer->question.is_quick)
        return;
    const char *name = key == BT_NO_KEY ? "hp" : bt_key_name(answer->question.tree, key);
    if (strcmp(name, "hp") == 0 || strcmp(name, "body") == 0)
        add_stopped_effects(inquiry, answer->question.turn - 1, false);
    if (strcmp(name, "hp") == 0)
        add_recovery(inquiry);
}

static bool is_asked_about(const Question *question, const HeardSound *sound)
{
    if (question->topic == ABOUT_SOMEBODY)
        return sound->maker == question->somebody;
    return question->topic == ABOUT_SOUNDS || cell_distance(sound->at, question->place) <= 1;
}

/* The latest sound that the question covers. ABOUT_SOUNDS prefers one that the creature heard. */
static const HeardSound *leading_sound(const Question *question, const Replay *replay)
{
    const HeardSound *leading = NULL;
    for (int i = 0; i < replay->sounds.count; i++) {
        const HeardSound *sound = &replay->sounds.items[i];
        const bool is_outdone = question->topic == ABOUT_SOUNDS && leading &&
                                leading->result.hearing == HEARING_HEARD &&
                                sound->result.hearing != HEARING_HEARD;
        leading = is_asked_about(question, sound) && !is_outdone ? sound : leading;
    }
    return leading;
}

/* Adds facts about the sounds. Only the one that leading_sound picks goes in the one-line answer.
 * The others are details, latest first. */
static void add_sounds(Answer *answer, const World *world, const Replay *replay)
{
    static const char *const silences[] = {[ABOUT_SOMEBODY] = "they had made no sound near it",
                                           [ABOUT_PLACE] = "no sound had come from there",
                                           [ABOUT_SOUNDS] = "no sound had been made near it"};
    const HeardSound *leading = leading_sound(&answer->question, replay);
    if (leading) {
        answer->hearing = hearing_names[leading->result.hearing];
        bt_fact_add(answer->facts, BT_FACT_FOLLOWS, sound_fact(world, leading));
    }
    for (int i = replay->sounds.count - 1, count = 1; i >= 0 && count < MOST_SOUNDS; i--) {
        const HeardSound *sound = &replay->sounds.items[i];
        if (sound == leading || !is_asked_about(&answer->question, sound))
            continue;
        bt_fact_add(answer->facts, BT_FACT_DETAIL, sound_fact(world, sound));
        count++;
    }
    if (!leading && replay->moment)
        bt_fact_add(answer->facts, answer->sight ? BT_FACT_DETAIL : BT_FACT_FOLLOWS,
                    bt_fact_create("hearing", replay->turn,
                                   bt_format("%s from turn %d on", silences[answer->question.topic],
                                             replay->first_turn)));
}

static char *senses_subject(const World *world, const Actor *actor, const Replay *replay)
{
    BtText subject = {0};
    if (!replay->moment)
        bt_text_add(&subject, "as things stood after the turn, ");
    else if (!replay->trace && species_of(world, actor)->tree && actor->body != BODY_ASLEEP &&
             !is_player(world, actor))
        bt_text_add(&subject, "it did not act on this turn; as things stood, ");
    add_exact_phrase(&subject, world, actor);
    capitalize(&subject);
    return bt_text_take(&subject);
}

/* Adds a fact for each actor on `cell` that the viewer did not see, since it may see a cell but
 * miss what hides there. */
static void add_unseen_things(BtFact *facts, const World *world, const Actor *viewer, Cell cell)
{
    EACH_ACTOR (other, world) {
        if (other != viewer && same_cell(other->at, cell) &&
            strcmp(sight_name(world, viewer, other, cell), "seen") != 0)
            bt_fact_add(facts, BT_FACT_FOLLOWS, sight_fact(world, viewer, other, cell, "but it"));
    }
}

static void answer_for_senses(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const Question *question = &answer->question;
    const Replay *replay = replay_of(inquiry, question->turn);
    const World *world = replay->moment ? replay->moment : inquiry->world;
    const Actor *actor = world_actor(world, question->who);
    const Actor *other =
        question->topic == ABOUT_SOMEBODY ? world_actor(world, question->somebody) : NULL;
    char *subject = senses_subject(world, actor, replay);
    if (question->topic == ABOUT_SOUNDS) {
        answer->facts = bt_fact_create(
            "hearing", world->turn,
            bt_format("%s has a hearing of %d", subject, stats_of(world, actor)->senses.hearing));
    } else if (question->topic == ABOUT_PLACE ||
               (other && other->body != BODY_DEAD && other->level == world->level)) {
        const Cell cell = other ? other->at : question->place;
        answer->facts = sight_fact(world, actor, other, cell, subject);
        answer->sight = sight_name(world, actor, other, cell);
        if (!other && strcmp(answer->sight, "seen") == 0)
            add_unseen_things(answer->facts, world, actor, cell);
    } else {
        answer->facts = bt_fact_create(
            "sight", world->turn, bt_format("%s acted when they were not on the level", subject));
    }
    free(subject);

    add_sounds(answer, inquiry->world, replay);
    if (other && is_player(world, other) && other != actor)
        bt_fact_add(answer->facts,
                    stats_of(world, actor)->senses.smell > 0 ? BT_FACT_FOLLOWS : BT_FACT_DETAIL,
                    smell_fact(world, actor));
}

static void answer_for_present(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    switch (answer->question.topic) {
    case ABOUT_ACTION:
        answer_for_action(inquiry);
        break;
    case ABOUT_NODE:
        answer_for_node(inquiry);
        break;
    case ABOUT_KEY:
        answer_for_key(inquiry);
        break;
    case ABOUT_ABILITY:
        answer_for_ability(inquiry);
        break;
    default:
        answer_for_senses(inquiry);
    }
    answer->line = answer->line ? answer->line : facts_sentence(answer->facts);
    if (!answer->question.is_quick)
        go_beyond_the_tree(inquiry);
}

/* For a creature that died or left on this turn: adds what it did on that turn, or why the node did
 * not run, or that its chance to act had not yet come. */
static void add_last_turn(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    Question *question = &answer->question;
    const ActorHistory *history = inquiry->history;
    if (!history || question->topic > ABOUT_NODE ||
        !question_translate(question, species_of(inquiry->world, inquiry->actor)->tree))
        return;
    char *departure = answer->line;
    if (history->last_turn == question->turn) {
        BtFact *facts = question->topic == ABOUT_NODE
                            ? node_facts(inquiry->world, inquiry->actor, history, question->node)
                            : action_facts(inquiry->world, inquiry->actor, history);
        bt_fact_add(answer->facts, BT_FACT_DETAIL, facts);
        answer->line = question->topic == ABOUT_NODE
                           ? facts_sentence(facts)
                           : action_sentences(question->tree, facts, BT_REASON_WHOLE);
        add_origins(inquiry, facts);
        add_cause_of_idleness(inquiry);
        char *earlier = answer->line;
        answer->line = bt_format("%s Earlier on that turn: %s", departure, earlier);
        free(earlier);
        free(departure);
    } else if (question->topic == ABOUT_NODE && answer->facts->turn == question->turn) {
        answer->line = bt_format("%s That was before its chance to act on that turn.", departure);
        free(departure);
    }
}

static void answer_for_turn(Inquiry *inquiry)
{
    Answer *answer = &inquiry->answer;
    const Question *question = &answer->question;
    char *excuse = go_to_turn(inquiry);
    if (!excuse &&
        !question_translate(&answer->question, species_of(inquiry->world, inquiry->actor)->tree))
        excuse = bt_format("The tree that it had on turn %d had no such %s", question->turn,
                           question->topic == ABOUT_KEY ? "key" : "node");
    // A creature's `death` trigger fires after it has died.
    const bool asks_the_dead =
        question->topic == ABOUT_ABILITY && inquiry->actor && is_absent(inquiry);
    if (!excuse || asks_the_dead) {
        answer_for_present(inquiry);
    } else if (!is_absent(inquiry) || question->is_quick || !answer_for_departed(inquiry)) {
        answer->facts = bt_fact_create("excuse", question->turn, bt_duplicate_text(excuse));
        answer->line = facts_sentence(answer->facts);
    } else {
        add_last_turn(inquiry);
    }
    free(excuse);
}

Answer inquire(Timeline *timeline, Question question)
{
    Inquiry inquiry = {timeline, .answer = {.question = question}, .past = {timeline}};
    Answer *answer = &inquiry.answer;
    look_at(&inquiry, timeline);
    if (question.topic == ABOUT_WRITES)
        answer_for_writes(&inquiry);
    else
        answer_for_turn(&inquiry);
    if (!answer->name && inquiry.actor) {
        answer->name = bt_duplicate_text(actor_name(inquiry.world, inquiry.actor));
        answer->number = inquiry.actor->number;
    }
    replay_release(&inquiry.of_turn);
    replay_release(&inquiry.of_action);
    past_release(&inquiry.past);
    return *answer;
}
