#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/cli/recorded.h"
#include "game/content/expectation.h"
#include "game/debugger/game_source.h"
#include "game/debugger/inquiry.h"
#include "game/debugger/question.h"
#include "game/session/controls.h"

#include <stdlib.h>
#include <string.h>

enum {
    HISTORY_BYTES = 16 << 20, // enough history to replay the last few turns
};

static void print_answer(const Call *call, DebugSource *source, Question question)
{
    Answer answer = source_ask(source, question);
    if (call_has(call, OPTION_JSON)) {
        BtText json = {0};
        put_answer(&json, source, &answer);
        print_json(&json);

        answer_release(&answer);
        return;
    }

    print_line(stdout, "%s", answer.line);
    const FactRows rows = fact_rows(answer.facts);
    bool has_told_all = true;
    for (int i = 0; i < rows.count; i++)
        has_told_all &= strstr(answer.line, rows.items[i].fact->text) != NULL;
    for (int i = 1; i < rows.count && !has_told_all; i++)
        print_line(stdout, "%*s%s", 2 * rows.items[i].depth, "", rows.items[i].fact->text);
    free(rows.items);
    answer_release(&answer);
}

/* Answers --not NAME for every node with that name, and for the ability if `is_ability` is set. If
 * there is neither, NAME is taken as a blackboard key. */
static ExitStatus answer_why_not(const Call *call, DebugSource *source, Question question,
                                 bool is_ability)
{
    const char *name = call_text(call, OPTION_NOT);
    const BtTree *tree = question.tree;
    BtSuggestion suggestion = bt_suggestion_for(name);
    question.topic = ABOUT_NODE;
    int answers = 0;
    for (question.node = 0; tree && question.node < bt_tree_node_count(tree); question.node++) {
        bt_suggestion_offer(&suggestion, bt_node_label(tree, question.node));
        if (node_is_named(tree, question.node, name) && ++answers)
            print_answer(call, source, question);
    }
    question.topic = ABOUT_ABILITY;
    question.ability = name;
    if (is_ability)
        print_answer(call, source, question);
    if (answers > 0 || is_ability)
        return EXIT_FINE;

    question.topic = ABOUT_KEY;
    question.key = tree ? bt_tree_find_key(tree, name) : BT_NO_KEY;
    // "hp" is always accepted, because a player without a tree still has health.
    if (question.key == BT_NO_KEY && (tree || strcmp(name, "hp") != 0))
        return print_unknown("--not", "node, key or ability of its is called", &suggestion);
    print_answer(call, source, question);
    return EXIT_FINE;
}

static ExitStatus print_unknown_actor(const Game *game, const char *option, const char *name)
{
    const World *world = game_world(game);
    if (*name && !name[strspn(name, "0123456789")]) {
        print_line(stderr, "%s: error: to give a creature's number, write '#%s'", option, name);
        return EXIT_BAD_INPUT;
    }
    BtSuggestion suggestion = bt_suggestion_for(name);
    EACH_ACTOR (other, world)
        bt_suggestion_offer(&suggestion, actor_name(world, other));
    return print_unknown(option, "creature up to that turn is called", &suggestion);
}

/* Parses a cell such as "4,2" or "(4,2)". Returns false unless the cell is on the level. */
static bool read_place(const char *text, const Level *level, Cell *place)
{
    char *end = NULL;
    const char *across = text + (*text == '(');
    const long x = strtol(across, &end, 10);
    if (end == across || *end != ',')
        return false;
    const char *down = end + 1;
    const long y = strtol(down, &end, 10);
    *place = cell_at((int)x, (int)y);
    return end > down && !end[*end == ')'] && x >= 0 && y >= 0 && x < level->width &&
           y < level->height;
}

static ExitStatus answer_about(const Call *call, DebugSource *source, const Game *game,
                               Question question)
{
    const char *name = call_text(call, OPTION_ABOUT);
    const Actor *other = game_find_other(game, name, question.who);
    if (other) {
        question.topic = ABOUT_SOMEBODY;
        question.somebody = other->id;
    } else if (read_place(name, world_level(game_world(game)), &question.place)) {
        question.topic = ABOUT_PLACE;
    } else if (bt_same_word(name, "noise")) {
        question.topic = ABOUT_SOUNDS;
    } else {
        return print_unknown_actor(game, "--about", name);
    }
    print_answer(call, source, question);
    return EXIT_FINE;
}

static ExitStatus answer_key(const Call *call, DebugSource *source, Question question)
{
    const char *name = call_text(call, OPTION_KEY);
    question.topic = ABOUT_WRITES;
    question.first_turn = question.first_turn > 0 ? question.first_turn : question.turn;
    question.key = question.tree ? bt_tree_find_key(question.tree, name) : BT_NO_KEY;
    if (question.key == BT_NO_KEY) {
        const BtSuggestion suggestion =
            question.tree ? bt_key_suggestion(question.tree, name) : bt_suggestion_for(name);
        return print_unknown("--key", "key in its tree called", &suggestion);
    }
    print_answer(call, source, question);
    return EXIT_FINE;
}

static ExitStatus answer_as_asked(const Call *call, DebugSource *source, Question question,
                                  bool names_ability)
{
    if (call_has(call, OPTION_NOT))
        return answer_why_not(call, source, question, names_ability);
    if (call_has(call, OPTION_KEY))
        return answer_key(call, source, question);
    print_answer(call, source, question);
    return EXIT_FINE;
}

/* A creature, as it was when it was last in the game. */
typedef struct {
    ActorId id; // 0 if there never was one
    const Species *species;
    int32_t turn;
} Sighting;

static void look_for(Sighting *sighting, const Game *game, const char *name)
{
    const Actor *actor = game_find_actor(game, name);
    if (actor)
        *sighting =
            (Sighting){actor->id, species_of(game_world(game), actor), game_world(game)->turn};
}

/* Finds the creature of that name on the current turn. If there is none, replays the game to find
 * the last turn that had one. */
static Sighting find_subject(const Game *game, const char *name)
{
    Sighting sighting = {0};
    look_for(&sighting, game, name);
    Game past = *game;
    past.timeline =
        sighting.id ? NULL : timeline_revisit(game->timeline, game->timeline->first_turn, 0);
    for (bool has_turn = past.timeline;
         has_turn && game_world(&past)->turn < game_world(game)->turn;
         has_turn = timeline_advance_turn(past.timeline))
        look_for(&sighting, &past, name);
    timeline_destroy(past.timeline);
    return sighting;
}

static void note_namesakes(const Game *game, const char *name)
{
    const World *world = game_world(game);
    const Actor *chosen = game_find_actor(game, name);
    int count = 0;
    EACH_ACTOR (actor, world)
        count += chosen && game_actor_is_called(game, actor, name);
    if (count > 1 && !chosen->name)
        print_line(stderr, "--who: note: \"%s\" fits %d creatures; this answer is about #%d", name,
                   count, chosen->number);
}

/* If `name` means nothing to the subject, but is an offer of somebody else, returns the nearest who
 * has that offer. Otherwise returns NULL. */
static const Actor *owner_of_offer(const World *world, Sighting subject, const char *name)
{
    const BtTree *tree = subject.species->tree;
    bool is_own = species_ability_called(world->cast, subject.species, name) ||
                  (tree && bt_tree_find_key(tree, name) != BT_NO_KEY);
    for (BtNodeId node = 0; tree && node < bt_tree_node_count(tree); node++)
        is_own |= node_is_named(tree, node, name);
    const Actor *user = world_actor(world, subject.id);
    if (is_own || !user)
        return NULL;
    const Actor *nearest = NULL;
    EACH_ACTOR (owner, world) {
        if (abilities_find(traits_of(world, owner)->offers, bt_symbol(name)) &&
            (!nearest || cell_distance(user->at, owner->at) < cell_distance(user->at, nearest->at)))
            nearest = owner;
    }
    return nearest;
}

static ExitStatus answer(const Call *call, Game *game, int32_t first_turn)
{
    const Sighting subject = find_subject(game, call_text(call, OPTION_WHO));
    if (!subject.id)
        return print_unknown_actor(game, "--who", call_text(call, OPTION_WHO));
    note_namesakes(game, call_text(call, OPTION_WHO));
    // If the creature has died or left, ask about the turn on which that happened.
    const int32_t turn =
        first_turn > 0 ? game_world(game)->turn : bt_min(game_world(game)->turn, subject.turn + 1);
    const Question question = {ABOUT_ACTION,          subject.id,      turn,
                               subject.species->tree, .is_deep = true, .first_turn = first_turn};
    GameSource source = game_source(game);
    if (call_has(call, OPTION_ABOUT))
        return answer_about(call, &source.source, game, question);
    const char *name = call_text(call, OPTION_NOT);
    const Cast *cast = game_world(game)->cast;
    const Actor *owner = name ? owner_of_offer(game_world(game), subject, name) : NULL;
    if (owner) {
        print_answer(call, &source.source,
                     (Question){ABOUT_ABILITY, owner->id, turn,
                                species_of(game_world(game), owner)->tree, .ability = name,
                                .first_turn = first_turn});
        return EXIT_FINE;
    }
    return answer_as_asked(call, &source.source, question,
                           name && (species_ability_called(cast, subject.species, name) ||
                                    cast_find(cast, KIND_STATUS, name) != NO_SPECIES));
}

static ExitStatus answer_from_recording(const Call *call, int32_t first_turn, int32_t turn)
{
    ExitStatus status = EXIT_FINE;
    RecordedSource *recorded =
        open_recording(call,
                       WITH(OPTION_TURN_RANGE) | WITH(OPTION_WHO) | WITH(OPTION_NOT) |
                           WITH(OPTION_KEY) | WITH(OPTION_JSON),
                       &status);
    if (!recorded)
        return status;
    DebugSource *source = &recorded->files.source;
    const int32_t last_turn = source->timespan(source).last;
    source->seek(source, turn);
    const AgentId who = find_recorded_agent(recorded, call_text(call, OPTION_WHO));
    const BtAgent *agent =
        who ? recorded_agent_on(
                  recorded, who,
                  bt_max(turn, bt_recording_agent(recorded->recording, (int)who - 1).first_turn))
            : NULL;
    status = EXIT_BAD_INPUT;
    if ((first_turn > 0 ? first_turn : turn) > last_turn)
        print_line(
            stderr,
            "--turn: error: the recording ends on turn %d, so there is no turn %s to ask about",
            last_turn, call_text(call, OPTION_TURN_RANGE));
    else if (agent)
        status = answer_as_asked(
            call, source,
            (Question){ABOUT_ACTION, who, bt_min(turn, last_turn), agent->tree,
                       .first_turn =
                           first_turn > 0 ? bt_max(first_turn, source->timespan(source).first) : 0},
            false);
    return close_recording(call, recorded, status);
}

static ExitStatus why(const Call *call)
{
    if (call_has(call, OPTION_NOT) + call_has(call, OPTION_ABOUT) + call_has(call, OPTION_KEY) > 1)
        return call_refuse(call, "give only one of --not, --about and --key");
    uint64_t first = 0;
    uint64_t last = 0;
    const char *turns = call_text(call, OPTION_TURN_RANGE);
    if (!read_range(turns, &first, &last) || last > BT_LARGEST)
        return call_refuse(call, "--turn takes a turn, or a range such as 1-30, not \"%s\"", turns);
    const bool is_range = turns[strspn(turns, "0123456789")] != '\0';
    if (names_recording(call))
        return answer_from_recording(call, is_range ? bt_max((int32_t)first, 1) : 0, (int32_t)last);
    GameOptions options = {.seed = 1, .tracing = TRACING_ALL, .history_budget = HISTORY_BYTES};
    ExitStatus status = read_game_options(call, &options);
    Game *game = status == EXIT_FINE ? open_game(&options) : NULL;
    if (!game)
        return status == EXIT_FINE ? EXIT_BAD_INPUT : status;
    Script script = {call_text(call, OPTION_KEYS), .has_autopilot = options.has_autopilot};
    status = go_to_turn(game, &script, (int32_t)last);
    const int32_t reached = game_world(game)->turn;
    const int32_t first_turn =
        is_range ? bt_max((int32_t)first, game->timeline->first_turn + 1) : 0;
    // If the game ended before the requested turn, still answer about a creature that is gone,
    // since its death may be what ended the game.
    const bool has_turn = reached >= (is_range ? first_turn : (int32_t)last) ||
                          (!is_range && !game_find_actor(game, call_text(call, OPTION_WHO)));
    if (status == EXIT_FINE && has_turn) {
        status = answer(call, game, first_turn);
    } else if (status == EXIT_FINE) {
        print_line(stderr,
                   "--turn: error: the game ended on turn %d, so there is no turn %s to ask about",
                   reached, turns);
        status = EXIT_BAD_INPUT;
    }
    close_game(call, game);
    return status;
}

const CliCommand command_why = {
    .name = "why",
    .usage = "(MAP | RECORDING) --turn N[-M] --who NAME [--not NODE | --about NAME | --key KEY] "
             "[--json] [--keys "
             "KEYS]",
    .summary = "Says why a creature did what it did, why a node did not run, or what it sensed.",
    .most_operands = 1,
    .options = GAME_OPTIONS | WITH(OPTION_TURN_RANGE) | WITH(OPTION_WHO) | WITH(OPTION_NOT) |
               WITH(OPTION_ABOUT) | WITH(OPTION_KEY) | WITH(OPTION_JSON),
    .required = WITH(OPTION_TURN_RANGE) | WITH(OPTION_WHO),
    .run = why,
};
