#include "game/tools/judge.h"

#include "game/narration/explain.h"
#include "game/session/controls.h"
#include "game/sim/rules/actions.h"

#include <limits.h>
#include <string.h>

/* One actor that is being checked against one expectation. */
typedef struct {
    Game *game;
    Self self;
    const ActorHistory *history;
    BtText *evidence; // may be NULL
} ClaimCheck;

static void testify(const ClaimCheck *check, char *sentence)
{
    if (check->evidence)
        bt_text_format(check->evidence, "%s\n", sentence);
    free(sentence);
}

typedef enum {
    NODE_RAN,
    NODE_FAILED,
    NODE_DETACHED,
} NodeFate;

static bool had_fate(const BtAgent *agent, BtNodeId node, NodeFate fate)
{
    if (fate == NODE_DETACHED)
        return bt_is_detached(agent, node);
    const BtReport report =
        agent->trace ? bt_trace_report(agent->trace, node) : (BtReport){.event = BT_EVENT_NONE};
    if (report.event == BT_EVENT_NONE || report.turn != agent->turn)
        return false;
    if (fate == NODE_FAILED)
        return report.event == BT_EVENT_FAILED || report.event == BT_EVENT_IF_FALSE ||
               report.event == BT_EVENT_WHILE_FALSE;
    return report.event == BT_EVENT_RAN || report.event == BT_EVENT_SUCCEEDED ||
           node == bt_trace_decider(agent->trace);
}

static bool any_node_had(ClaimCheck *check, const char *name, NodeFate fate)
{
    const BtAgent agent = self_agent(&check->self, check->history ? check->history->trace : NULL);
    for (BtNodeId node = 0; agent.tree && node < bt_tree_node_count(agent.tree); node++) {
        if (!node_is_named(agent.tree, node, name))
            continue;
        if (check->evidence)
            testify(check,
                    explain_node(check->self.world, check->self.actor, check->history, node));
        if (had_fate(&agent, node, fate))
            return true;
    }
    return false;
}

static bool did_action(const ClaimCheck *check, const char *name)
{
    const int32_t turn = check->self.world->turn;
    const RecentTurn *report = NULL;
    for (int age = 0; (report = actor_history_recent(check->history, age)) && report->turn == turn;
         age++) {
        if (bt_same_word(name, action_rules(report->action)->name))
            return true;
    }
    return check->history && check->history->last_turn == turn &&
           bt_same_word(name, action_rules(check->history->last.action.kind)->name);
}

static bool is_beside(const ClaimCheck *check, const char *name)
{
    const World *world = check->self.world;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Actor *other = world_actor_at(world, cell_step(check->self.actor->at, direction));
        if (other && game_actor_is_called(check->game, other, name) &&
            cells_are_beside(world_grid(world), check->self.actor->at, other->at))
            return true;
    }
    return false;
}

static bool believes(ClaimCheck *check, const BtJson *question)
{
    BtAgent agent = self_agent(&check->self, NULL);
    agent.tree =
        content_tree(check->game->content, species_of(check->self.world, check->self.actor));
    char *reason = NULL;
    const bool holds = bt_query_holds(check->game->content->registry, &agent, question,
                                      check->evidence ? &reason : NULL);
    testify(check, reason);
    return holds;
}

static bool gives_reason(const ClaimCheck *check, const char *words)
{
    BtFact *facts = action_facts(check->self.world, check->self.actor, check->history);
    char *whole = bt_fact_sentence(facts, &(BtTelling){.depth = INT_MAX, .most = INT_MAX});
    char *line = explain_action(check->self.world, check->self.actor, check->history);
    const bool gives = strstr(whole, words) || strstr(line, words);
    free(whole);
    free(line);
    bt_fact_destroy(facts);
    return gives;
}

static bool holds_for(ClaimCheck *check, const Expectation *claim)
{
    const Actor *actor = check->self.actor;
    if (check->evidence) {
        char *why = explain_action(check->self.world, check->self.actor, check->history);
        testify(check,
                bt_format("At (%d,%d), with hp %d: %s", actor->at.x, actor->at.y, actor->hp, why));
        free(why);
    }
    return (!claim->at || same_cell(actor->at, claim->place)) &&
           (!claim->beside || is_beside(check, claim->beside)) &&
           (!claim->does || did_action(check, claim->does)) &&
           (!claim->runs || any_node_had(check, claim->runs, NODE_RAN)) &&
           (!claim->fails || any_node_had(check, claim->fails, NODE_FAILED)) &&
           (!claim->detached || any_node_had(check, claim->detached, NODE_DETACHED)) &&
           (!claim->that || believes(check, claim->that)) &&
           (!claim->stuck || how_it_is_stuck(actor, check->history)) &&
           (!claim->flips || is_flipping(check->history)) &&
           (!claim->why || gives_reason(check, claim->why));
}

bool claim_holds_for(Game *game, const Expectation *claim, Actor *actor)
{
    return holds_for(&(ClaimCheck){game,
                                   {.world = game_world(game), .actor = actor},
                                   .history = game_history(game, actor)},
                     claim);
}

/* Appends the latest log lines, as evidence for a `log` expectation that was not met. */
static void add_log(BtText *evidence, const Timeline *timeline)
{
    enum {
        LINES = 5
    };
    const int count = timeline_messages_in_view(timeline);
    bt_text_add(evidence, count == 0 ? "The log is empty.\n" : "The log ends with:\n");
    for (int i = bt_max(count - LINES, 0); i < count; i++)
        bt_text_format(evidence, "  %d %s\n", timeline->journal.log.items[i].turn,
                       timeline->journal.log.items[i].text);
}

static bool log_says(const Timeline *timeline, const char *words)
{
    for (int i = timeline_messages_in_view(timeline) - 1;
         i >= 0 && timeline->journal.log.items[i].turn == timeline->world->turn; i--) {
        if (strstr(timeline->journal.log.items[i].text, words))
            return true;
    }
    return false;
}

bool claim_holds(Game *game, const Expectation *claim, BtText *evidence)
{
    enum {
        MOST_WITNESSES = 3
    };
    World *world = game_world(game);
    if (claim->log && evidence)
        add_log(evidence, game->timeline);
    if (claim->log && !log_says(game->timeline, claim->log))
        return false;
    if (claim->log && !bt_json_field(claim->json, "who") && !world->player)
        return true;
    int named = 0;
    int count = 0;
    EACH_ACTOR (actor, world) {
        if (!game_actor_is_called(game, actor, claim->who))
            continue;
        ClaimCheck check = {game,
                            {.world = world, .actor = actor},
                            game_history(game, actor),
                            named++ < MOST_WITNESSES ? evidence : NULL};
        count += holds_for(&check, claim);
    }
    if (evidence && named < claim->count)
        bt_text_format(evidence, "%d called \"%s\" %s alive.\n", named, claim->who,
                       named == 1 ? "is" : "are");
    return claim->gone ? count == 0 : count >= claim->count;
}

/* Whether the expectation fails on this turn. `is_last` says that no later turn will be played. */
static bool fails_now(Game *game, const Expectation *claim, bool *is_met, bool is_last)
{
    const int32_t turn = game_world(game)->turn;
    if (claim->on != NOT_GIVEN)
        return turn == claim->on ? !claim_holds(game, claim, NULL) : turn < claim->on && is_last;
    const bool counts = turn >= (claim->from == NOT_GIVEN ? 1 : claim->from);
    if (claim->by != NOT_GIVEN) {
        *is_met = *is_met || (counts && claim_holds(game, claim, NULL));
        return !*is_met && (turn >= claim->by || is_last);
    }
    // Fail if the game ended before all of the expectation's turns were played.
    if (is_last && (turn < claim->from || turn < claim->until))
        return true;
    return counts && (claim->until == NOT_GIVEN || turn <= claim->until) &&
           claim_holds(game, claim, NULL) != claim->always;
}

Game side_game(const Game *game, Map *map, const Cast *cast, uint64_t seed)
{
    Game side = *game;
    side.map = map;
    side.timeline =
        timeline_create(map_start(map, cast, seed), (ActorHistories){0}, TRACING_ALL, 0);
    side.timeline->keeps_log = true;
    return side;
}

uint64_t first_seed_of(const MapTest *test)
{
    return test->seed ? strtoull(test->seed, NULL, 10) : 1;
}

const Expectation *play_test(Game *game, const MapTest *test)
{
    Script script = {.keys = test->keys, .has_autopilot = test->autopilot};
    bool *is_met = bt_allocate(test->expectations.count, sizeof *is_met);
    const Expectation *failed = NULL;
    for (bool is_last = false; !failed && !is_last;) {
        is_last =
            game_world(game)->turn >= test->turns || game_world(game)->outcome != OUTCOME_PLAYING;
        for (int i = 0; i < test->expectations.count && !failed; i++) {
            if (fails_now(game, &test->expectations.items[i], &is_met[i], is_last))
                failed = &test->expectations.items[i];
        }
        if (!failed && !is_last)
            script_play_turn(&script, game);
    }
    free(is_met);
    return failed;
}
