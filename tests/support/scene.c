#include "tests/support/scene.h"

#include "ai/base/file.h"
#include "ai/explain/describe.h"
#include "game/narration/explain.h"
#include "game/session/controls.h"
#include "game/sim/rules/actions.h"

static Game *current;

Game *scene_open_with(GameOptions options)
{
    game_close(current);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    current = game_open(&options, diagnostics);
    if (!current)
        fail_msg("%s", bt_diagnostics_get(diagnostics, 0)->text);
    bt_diagnostics_destroy(diagnostics);
    return current;
}

Game *scene_open(const char *map_path, uint64_t seed)
{
    return scene_open_with((GameOptions){
        .map_path = map_path,
        .seed = seed,
        .tracing = TRACING_NEARBY,
        .history_budget = (size_t)DEFAULT_HISTORY_MEBIBYTES * BT_MEBIBYTE,
        .keeps_log = true,
    });
}

Game *scene_start(const char *rows, const char *more)
{
    BtText list = {0};
    while (*rows) {
        const int length = (int)strcspn(rows, "\n");
        bt_text_format(&list, "`%.*s`,", length, rows);
        rows += length + (rows[length] == '\n');
    }
    return scene_open(
        scratch_json("scene.json", text_of("{`rows`: [%s], %s}", keep(bt_text_take(&list)), more)),
        1);
}

char *scene_creature(const char *name, const char *body, const char *root)
{
    return scratch_json(text_of("%s.json", name),
                        text_of("{`creature`: {%s},\n`blackboard`: {`goal`: null, `note`: null, "
                                "`pack.news`: null},\n`root`: %s}",
                                body, root));
}

ContentStore *scene_whole_cast(void)
{
    ContentStore *content = content_create(mounts_for_map(NULL, NULL));
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_true(content_need_all(content, KIND_CREATURE, diagnostics));
    bt_diagnostics_destroy(diagnostics);
    return content;
}

void scene_press(Game *game, const char *keys)
{
    Controls controls = {0};
    for (; *keys; keys++)
        assert_true(controls_press(&controls, game, *keys));
}

void scene_wait(Game *game, int turns)
{
    for (int i = 0; i < turns; i++)
        assert_null(game_act(game, (Action){.kind = ACTION_WAIT}));
}

Actor *scene_actor(const Game *game, const char *name)
{
    Actor *actor = game_find_actor(game, name);
    if (!actor)
        fail_msg("no %s is alive on turn %d", name, game_world(game)->turn);
    return actor;
}

const char *scene_belief(const Game *game, const char *name, const char *key)
{
    const BtAgent agent = AGENT_OF(game_world(game), scene_actor(game, name), NULL);
    assert_int_not_equal(bt_tree_find_key(agent.tree, key), BT_NO_KEY);
    BtText text = {0};
    bt_describe_value(&text, &agent, bt_board_get(&agent, bt_tree_find_key(agent.tree, key)).value);
    return keep(bt_text_take(&text));
}

const char *scene_branch(const Game *game, const char *name)
{
    const RecentTurn *latest = actor_history_recent(game_history(game, scene_actor(game, name)), 0);
    return latest ? latest->branch : "";
}

const char *scene_action(const Game *game, const char *name)
{
    return action_rules(game_history(game, scene_actor(game, name))->last.action.kind)->name;
}

const char *scene_why(const Game *game, const char *name)
{
    Actor *actor = scene_actor(game, name);
    BtFact *facts = action_facts(game_world(game), actor, game_history(game, actor));
    const char *sentence = keep(facts_sentence(facts));
    bt_fact_destroy(facts);
    return sentence;
}

const char *scene_log(const Game *game)
{
    BtText text = {0};
    for (int i = 0; i < timeline_messages_in_view(game->timeline); i++)
        bt_text_format(&text, "%d %s\n", game->timeline->journal.log.items[i].turn,
                       game->timeline->journal.log.items[i].text);
    return keep(bt_text_take(&text));
}

const char *scene_autosave(Game *game)
{
    static int64_t now;
    now += game->saves.is_failing ? 5000 : 1000;
    const char *problem = NULL;
    do {
        char *reported = autosave_poll(game, now);
        problem = reported ? keep(reported) : problem;
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    } while (game->saves.draft.path);
    return problem;
}
