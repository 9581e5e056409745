/* What must hold for the whole cast. */
#include "ai/base/random.h"
#include "game/session/controls.h"
#include "tests/support/habits.h"
#include "tests/support/scene.h"

enum {
    SOAK_SEEDS = 20,
    SOAK_TURNS = 2000,
    PATIENCE = 60, // goes
};

static bool uses_type(const ContentStore *content, const BtNodeType *type)
{
    for (int i = 1; i < content->latest.count; i++) {
        const BtTree *tree = content->latest.items[i]->tree;
        for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
            if (bt_node_type(tree, node) == type)
                return true;
        }
    }
    return false;
}

static void the_cast_uses_every_engine_node(void **state)
{
    ContentStore *content = scene_whole_cast();
    BtRegistry *engine = bt_registry_create();
    assert_true(content->latest.count > 18);
    const BtVocabulary words = bt_registry_vocabulary(engine);
    for (int i = 0; i < words.node_count; i++) {
        const BtNodeType *type = words.nodes[i];
        if (!uses_type(content, bt_registry_find_node(content->registry, type->name)))
            assert_string_equal(type->name, "scripted");
    }
    bt_registry_destroy(engine);
    content_destroy(content);
}

/* All that the creature does over the keys, and ends up believing. */
static const char *story(const char *name, const char *keys)
{
    // The player walks in the dark, beyond bars and a wall, out of every sense's reach.
    const char *rows = "x.......=,,,,,,,,,,,,,,,,,,\n"
                       "..%.....=,,,,,,,,,,,,,,,@,,\n"
                       ".....k..#,,,,,,,,,,,,,,,,,,\n"
                       "........#,,,,,,,,,,,,,,,,,,";
    Game *game =
        scene_start(rows, text_of("`feuds`: [[`warren`, `keep`]], `legend`: {`x`: {`creature`: "
                                  "`%s`, `name`: `subject`, `hp`: 900, `facing`: `east`},"
                                  "`k`: {`creature`: `kobold`}, `%%`: {`item`: `meat`}, `,`: "
                                  "{`dark`: true}, `@`: {`dark`: true}}",
                                  name));
    const char *told = "";
    for (; *keys; keys++) {
        scene_press(game, (const char[]){*keys, '\0'});
        const Actor *subject = scene_actor(game, "subject");
        told =
            text_of("%s%d,%d %s\n", told, subject->at.x, subject->at.y, scene_why(game, "subject"));
    }
    return told;
}

static void a_player_who_is_not_perceived_changes_nothing(void **state)
{
    ContentStore *content = scene_whole_cast();
    for (int i = 1; i < content->latest.count; i++) {
        const char *name = content->latest.items[i]->name;
        if (content->latest.items[i]->kind != KIND_CREATURE)
            continue;
        assert_string_equal(story(name, "hhhhjjllllllkkkhhhhhhjjll"),
                            story(name, "........................."));
    }
    // The same test does tell when the player comes near.
    assert_string_not_equal(story("bat", text_of("hhhhhhhhhhhhhhh%s", repeated("kj", 20))),
                            story("bat", repeated(".", 55)));
    content_destroy(content);
}

static void nobody_steers_round_a_player_it_cannot_perceive(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 0}", "{`type`: `move_to`, `target`: `goal`}");
    Game *game = scene_start(".....\nx.@..\n.....",
                             "`legend`: {`x`: {`creature`: `x`, `blackboard`: {`goal`: [4, 1]}}}");
    scene_wait(game, 2);
    assert_string_equal(scene_action(game, "x"), "bump");
    scene_wait(game, 3);
    assert_at(scene_actor(game, "x"), 4, 1);
}

static void the_whole_cast_lives_on_with_nobody_stuck_or_dithering(void **state)
{
    // A tough player roams, opens doors and throws things, to keep the place stirred.
    const char *map =
        write_file(scratch_path("menagerie.json"),
                   replaced(read_file("maps/menagerie.json"), "\"hp\": 60", "\"hp\": 100000"));
    for (uint64_t seed = 1; seed <= SOAK_SEEDS; seed++) {
        Game *game =
            scene_open_with((GameOptions){.map_path = map, .seed = seed, .tracing = TRACING_ALL});
        HabitWatch watch = {{PATIENCE, PATIENCE, PATIENCE, PATIENCE, PATIENCE}};
        watch_habits(&watch, game);
        Controls controls = {0};
        BtRandom random = {seed};
        while (game_world(game)->turn < SOAK_TURNS) {
            const char key = "hjklyubnhljl..tg"[bt_random_below(&random, 16)];
            for (int times = bt_random_below(&random, 12); times >= 0; times--)
                controls_press(&controls, game, key);
        }
        if (watch.complaint)
            fail_msg("seed %d, %s", (int)seed, watch.complaint);
        assert_int_equal(game_world(game)->outcome, OUTCOME_PLAYING);
    }
}

/* The first complaint about anybody on the map, with the trees of that folder; or NULL. */
static const char *complaint_on(const char *map, const char *keys, const char *trees)
{
    char *folder[] = {keep(path_absolute(trees))};
    HabitWatch watch = {{.swings = 6, .blanks = PATIENCE, .blows = PATIENCE, .shuts = PATIENCE}};
    for (uint64_t seed = 1; seed <= 10 && !watch.complaint; seed++) {
        Game *game =
            scene_open_with((GameOptions){.map_path = map,
                                          .seed = seed,
                                          .tracing = TRACING_ALL,
                                          .tree_folders = &(Paths){.items = folder, .count = 1}});
        watch = (HabitWatch){watch.patience};
        watch_habits(&watch, game);
        scene_press(game, keys);
        while (game_world(game)->turn < 300 && game_world(game)->outcome == OUTCOME_PLAYING)
            scene_wait(game, 1);
    }
    return watch.complaint ? keep(watch.complaint) : NULL;
}

static void the_hound_at_the_water_and_the_goblins_in_the_arena_no_longer_dither(void **state)
{
    const char *const scenes[][2] = {
        {"tests/releases/0.1/maps/lessons/09-memory-and-scent.json",
         text_of("%sjj%s", repeated("l", 17), repeated("h", 20))},
        {"tests/releases/0.1/maps/arenas/wolves-and-goblins.json", ""},
    };
    for (int i = 0; i < BT_COUNT(scenes); i++) {
        assert_non_null(complaint_on(scenes[i][0], scenes[i][1], "tests/releases/0.1/trees"));
        const char *complaint = complaint_on(scenes[i][0], scenes[i][1], "trees");
        assert_string_equal(complaint ? complaint : "", "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cast_uses_every_engine_node),
        cmocka_unit_test(a_player_who_is_not_perceived_changes_nothing),
        cmocka_unit_test(nobody_steers_round_a_player_it_cannot_perceive),
        cmocka_unit_test(the_whole_cast_lives_on_with_nobody_stuck_or_dithering),
        cmocka_unit_test(the_hound_at_the_water_and_the_goblins_in_the_arena_no_longer_dither),
    };
    return RUN_TESTS(tests);
}
