/* Every answer from a recording equals the live one. The game itself is the host here, since it
 * uses every hook: tables, packs, groups, sources, root services and second ticks. */
#include "game/leaves/leaves.h"
#include "tests/support/random_things.h"
#include "tests/support/random_trees.h"

#include <bestiary/playback.h>

typedef struct {
    uint32_t id;
    char *answers;
} Said;

typedef struct {
    BtRecorder *recorder;
    BT_LIST(Said) said;
    BtRandom luck;
    int skips; // one activation in so many goes unrecorded; or 0
} Live;

static void add_facts(BtText *out, const BtFact *fact)
{
    bt_text_format(out, "[%d %d %d %d %s", fact->kind, fact->role, fact->turn, fact->node,
                   fact->text);
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        add_facts(out, cause);
    bt_text_add(out, "]");
}

static void add_answer(BtText *out, BtFact *answer)
{
    add_facts(out, answer);
    bt_text_add(out, "\n");
    bt_fact_destroy(answer);
}

static char *all_answers(const BtAgent *agent)
{
    BtText out = {0};
    add_answer(&out, bt_why(agent));
    for (BtNodeId node = 0; node < bt_tree_node_count(agent->tree); node++) {
        add_answer(&out, bt_why_node(agent, node));
        for (int i = 0; i < bt_candidate_count(agent, node); i += 7)
            bt_text_add_owned(&out, bt_candidate_text(agent, node, i));
    }
    for (BtKey key = 1; key <= bt_tree_key_count(agent->tree); key++)
        add_answer(&out, bt_why_key(agent, key));
    bt_text_add_owned(&out, bt_agent_graph(agent, BT_GRAPH_TEXT));
    return bt_text_take(&out);
}

static void record(void *context, World *world, Actor *actor, const ActorHistory *history,
                   TurnReport report)
{
    Live *live = context;
    if (!history || !history->trace || bt_tree_node_count(species_of(world, actor)->tree) == 0 ||
        (live->skips && bt_random_below(&live->luck, live->skips) == 0))
        return;
    const BtAgent agent = AGENT_OF(world, actor, history->trace);
    bt_record(live->recorder, &agent, actor->id, "somebody");
    *BT_PUSH(live->said) = (Said){actor->id, all_answers(&agent)};
}

static void assert_same_lines(const char *live, const char *played, uint64_t seed, int32_t turn)
{
    size_t line = 0;
    for (size_t i = 0; live[i] == played[i] && live[i]; i++)
        line = live[i] == '\n' ? i + 1 : line;
    if (strcmp(live, played) != 0)
        fail_msg("seed %d, turn %d:\n%.*s\nbut the recording says\n%.*s", (int)seed, turn,
                 (int)strcspn(live + line, "\n"), live + line, (int)strcspn(played + line, "\n"),
                 played + line);
}

/* Returns how many ticks were compared. */
static int play_and_compare(Game *game, uint64_t seed, int turns)
{
    const char *kept = getenv("KEEP_RECORDINGS"); // a folder, for the fuzzer
    const char *path =
        kept ? text_of("%s/%d-%d.rec", kept, turns, (int)seed) : scratch_path("game.rec");
    Live live = {bt_recorder_open(game->content->registry, path), .luck = {seed},
                 .skips = seed % 3 == 0 ? 4 : 0};
    game->timeline->listener = (Listener){&live, record};
    for (int turn = 0; turn < turns && game_world(game)->actors.count < 60; turn++)
        play_with_things(game, turn, turn + 1);
    game->timeline->listener = (Listener){0};
    assert_true(bt_recorder_close(live.recorder));

    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtRecording *recording = bt_recording_open(path, diagnostics);
    if (!recording && live.said.count > 0)
        fail_msg("%s", bt_diagnostics_get(diagnostics, 0)->text);
    for (int index = 0; recording && index < bt_recording_info(recording).agent_count; index++) {
        BtPlayback *playback = bt_playback_create(recording, index);
        for (const Said *said = live.said.items; said < live.said.items + live.said.count; said++) {
            if (said->id != bt_recording_agent(recording, index).id)
                continue;
            const BtAgent *agent = bt_playback_next(playback);
            if (!agent)
                fail_msg("seed %d: %s", (int)seed, bt_recording_info(recording).problem);
            char *played = all_answers(agent);
            assert_same_lines(said->answers, played, seed, agent->turn);
            free(played);
            free(said->answers);
        }
        assert_null(bt_playback_next(playback));
        bt_playback_destroy(playback);
    }
    bt_recording_close(recording);
    bt_diagnostics_destroy(diagnostics);
    free(live.said.items);
    return live.said.count;
}

static uint64_t seed_count(void)
{
    return getenv("SESSIONS") ? strtoull(getenv("SESSIONS"), NULL, 10) : 30;
}

static void random_trees_are_explained_as_they_were_live(void **state)
{
    int ticks = 0;
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        write_random_creature(seed);
        Game *game = scene_start(".x..+..;..\n..x.#.r.%.\n.r..=...@.",
                                 "`legend`: {`@`: {`hp`: 200}, `x`: {`creature`: `x`}, `r`: "
                                 "{`creature`: `dog`}, `%`: {`item`: `meat`}}");
        ticks += play_and_compare(game, seed, 10);
    }
    assert_true(ticks > 500);
}

static void so_are_trees_with_tables_and_things(void **state)
{
    int ticks = 0;
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        write_any_things(&(BtRandom){seed});
        ticks += play_and_compare(things_start(ROOM_OF_THINGS), seed, 6);
    }
    assert_true(ticks > 300);
}

static void so_is_the_shipped_cast(void **state)
{
    assert_true(play_and_compare(scene_open("maps/menagerie.json", 1), 1, 8) > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_are_explained_as_they_were_live),
        cmocka_unit_test(so_are_trees_with_tables_and_things),
        cmocka_unit_test(so_is_the_shipped_cast),
    };
    return RUN_TESTS(tests);
}
