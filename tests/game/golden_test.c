/* Pins what the creatures of release 0.1 do, and the reasons that are given for it. When a change
 * is meant, `make golden` rewrites the files, and their diff shows what it did. */
#include "ai/explain/describe.h"
#include "game/narration/explain.h"
#include "game/session/controls.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/entities.h"
#include "tests/support/golden.h"
#include "tests/support/scene.h"

#define RELEASE "tests/releases/0.1/"

typedef struct {
    const char *name;
    const char *map;
    const char *keys;
    int turns;
    bool has_autopilot;
} Scene;

static const Scene scenes[] = {
    {"keep", "maps/keep.json", "tlllllt", 80, true},
    {"menagerie", "maps/menagerie.json", "llllllllll", 60, true},
    {"oddments", "maps/oddments.json", "iiu Og\tg tlllt ihtlllt . Oa\ta f\n jjll", 50},
    {"wolves", "maps/arenas/wolves-and-goblins.json", "", 40},
    {"ogre", "maps/arenas/ogre-and-archers.json", "", 40},
    {"machine", "maps/lessons/14-machine-or-tree.json", "tllllllllt", 60},
    {"dungeon", "../../golden/dungeon.json", "", 700, true},
};

enum {
    MOST_ACTORS = 256,
    MOST_KEYS = 64,
};

typedef struct {
    BtText text;
    BtValue boards[MOST_ACTORS][MOST_KEYS]; // as last written down, by the actor's number
    uint64_t reasons[MOST_ACTORS];          // a hash of each actor's last reason
} Record;

/* Leaves out the clock, and what the line gives anyway. */
static bool is_worth_noting(const char *key)
{
    return strcmp(key, "turn") != 0 && strcmp(key, "self") != 0 && strcmp(key, "hp") != 0;
}

static void note_board_changes(Record *record, const BtAgent *agent, int number)
{
    assert_in_range(bt_tree_key_count(agent->tree), 0, MOST_KEYS - 1);
    for (BtKey key = 1; key <= bt_tree_key_count(agent->tree); key++) {
        const BtValue value = bt_board_get(agent, key).value;
        BtValue *noted = &record->boards[number][key];
        const bool has_moved = value.kind == BT_ENTITY && !same_cell(value.place, noted->place);
        if (!is_worth_noting(bt_key_name(agent->tree, key)) ||
            (bt_value_same(value, *noted) && !has_moved))
            continue;
        *noted = value;
        bt_text_format(&record->text, " %s=", bt_key_name(agent->tree, key));
        const Actor *named = value_actor(((const Self *)agent->host)->world, value);
        if (named) // without its number
            bt_text_format(&record->text, "%s (%d,%d)",
                           actor_name(((const Self *)agent->host)->world, named), value.place.x,
                           value.place.y);
        else
            bt_describe_value(&record->text, agent, value);
    }
}

static void note_turn_report(void *context, World *world, Actor *actor, const ActorHistory *history,
                             TurnReport report)
{
    Record *record = context;
    if (report.idle != IDLE_NOT)
        return;
    assert_in_range(actor->number, 0, MOST_ACTORS - 1);
    bt_text_format(&record->text, "%d %s#%d %s %d,%d hp %d", world->turn, actor_name(world, actor),
                   actor->number, action_rules(report.action.kind)->name, actor->at.x, actor->at.y,
                   actor->hp);
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        note_board_changes(record, &agent, actor->number);
    bt_text_add(&record->text, "\n");
}

static Game *open_scene(const Scene *scene)
{
    char *folder = text_of(RELEASE "trees");
    return scene_open_with((GameOptions){
        .map_path = text_of(RELEASE "%s", scene->map),
        .has_autopilot = scene->has_autopilot,
        .tree_folders = &(Paths){&folder, 1, 1},
        .seed = 3,
        .tracing = TRACING_ALL,
        .keeps_log = true,
    });
}

static void places_health_actions_and_boards_are_as_recorded(void **state)
{
    for (const Scene *scene = scenes; scene < scenes + BT_COUNT(scenes); scene++) {
        Record *record = (Record *)keep(bt_allocate(1, sizeof *record));
        Game *game = open_scene(scene);
        game->timeline->listener = (Listener){record, note_turn_report};
        Script script = {scene->keys, scene->has_autopilot};
        while (game_world(game)->turn < scene->turns && script_play_turn(&script, game))
            continue;
        assert_golden(text_of("traces/%s", scene->name), keep(bt_text_take(&record->text)));
        assert_golden(text_of("logs/%s", scene->name), scene_log(game));
    }
}

/* Only when the deciding node has changed, since the rest would say the same. */
static void note_reason(void *context, World *world, Actor *actor, const ActorHistory *history,
                        TurnReport report)
{
    Record *record = context;
    const uint64_t reason = report.has_thought
                                ? (uint64_t)bt_trace_decider(history->trace) + IDLE_DORMANT + 2
                                : report.idle;
    if (reason != record->reasons[actor->number])
        bt_text_format(&record->text, "%d %s\n", world->turn,
                       keep(explain_action(world, actor, history)));
    record->reasons[actor->number] = reason;
}

static void note_every_answer(BtText *out, Game *game)
{
    World *world = game_world(game);
    EACH_ACTOR (actor, world) {
        const BtAgent agent = AGENT_OF(world, actor, NULL);
        bt_text_format(out, "# %s, on turn %d\n", actor_name(world, actor), world->turn);
        for (BtNodeId node = 0; agent.tree && node < bt_tree_node_count(agent.tree); node++)
            bt_text_format(out, "%s\n",
                           keep(explain_node(world, actor, game_history(game, actor), node)));
        for (BtKey key = 1; agent.tree && key <= bt_tree_key_count(agent.tree); key++) {
            if (bt_board_get(&agent, key).value.kind != BT_UNSET)
                bt_text_format(out, "%s\n", keep(bt_explain_key(&agent, key)));
        }
    }
}

static void the_reasons_are_as_recorded(void **state)
{
    enum {
        EXPLAINED_SCENES = 3,
        TURNS = 25,
    };
    for (const Scene *scene = scenes; scene < scenes + EXPLAINED_SCENES; scene++) {
        Record *record = (Record *)keep(bt_allocate(1, sizeof *record));
        Game *game = open_scene(scene);
        game->timeline->listener = (Listener){record, note_reason};
        Script script = {scene->keys, scene->has_autopilot};
        while (game_world(game)->turn < TURNS && script_play_turn(&script, game))
            continue;
        note_every_answer(&record->text, game);
        assert_golden(text_of("explanations/%s", scene->name), keep(bt_text_take(&record->text)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_health_actions_and_boards_are_as_recorded),
        cmocka_unit_test(the_reasons_are_as_recorded),
    };
    return RUN_TESTS(tests);
}
