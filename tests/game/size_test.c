/* What keeps large games within bounds, and that it changes nothing else. */
#include "game/archive/archive.h"
#include "game/content/file_kinds.h"
#include "game/save/save.h"
#include "game/session/editor.h"
#include "game/session/game.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/senses/hearing.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

#include <cJSON.h>

static const char *saved_arena(void)
{
    const char *path = scratch_path("arena.json");
    assert_int_equal(RUN("run", "maps/arenas/siege.json", "--turns", "9", "--save", path).status,
                     0);
    return read_file(path);
}

static Ran run_from(const char *save)
{
    return RUN("run", "--load", write_file(scratch_path("edited.json"), save), "--turns", "3",
               "--trace");
}

static void a_save_opens_the_same_however_its_lines_are_broken(void **state)
{
    const char *save = saved_arena();
    assert_contains(save, "\"actors\":[\n{\"generation\"");
    const Ran clean = run_from(save);
    assert_int_equal(clean.status, 0);

    cJSON *json = cJSON_Parse(save);
    const char *const layouts[] = {
        keep(cJSON_Print(json)),
        keep(cJSON_PrintUnformatted(json)),
        replaced(save, "\"actors\":[\n", "\"actors\":[\r\n"),
        replaced(save, "\"number\":3,", "\"number\":3,\n"),
        replaced(save, "\"slot\":2,", "\n\"slot\":2,"),
    };
    cJSON_Delete(json);
    for (int i = 0; i < BT_COUNT(layouts); i++)
        assert_string_equal(run_from(layouts[i]).out, clean.out);
}

static void damage_to_a_creatures_line_is_found_and_placed(void **state)
{
    const char *save = saved_arena();
    assert_contains(run_from(replaced(save, "\"number\":3,", "\"number\":33,")).err, "checksum");
    assert_contains(run_from(replaced(save, "\"slot\":2,", "\"slot\":2,\"x\":1,")).err, "checksum");
    assert_contains(run_from(replaced(save, "\"slot\":2,", "\"slot\":1,")).err, "two histories");
    assert_contains(run_from(replaced(save, "\"number\":3,", "\"number\":-3,")).err,
                    "edited.json:6:");
    assert_contains(run_from(replaced(save, "\"number\":3,", "\"number\" 3,")).err,
                    "edited.json:6:");
}

static Game *with_large_trees(int creatures)
{
    scene_creature("x", "",
                   text_of("{`type`: `selector`, `children`: [%s]}",
                           repeated("{`type`: `wait`},", MOST_TRACED_NODES / 100)));
    const char *map =
        scratch_json("large.json", text_of("{`rows`: [`@%s`], `legend`: {`x`: {`creature`: `x`}}}",
                                           repeated("x", creatures)));
    Game *game = scene_open_with((GameOptions){.map_path = map, .tracing = TRACING_NEARBY});
    scene_wait(game, 1);
    return game;
}

static void where_the_trees_are_too_large_only_those_nearby_are_traced(void **state)
{
    const Game *game = with_large_trees(90);
    assert_non_null(game_history(game, &game_world(game)->actors.items[90]));
    game = with_large_trees(110);
    assert_non_null(game_history(game, &game_world(game)->actors.items[1]));
    assert_null(game_history(game, &game_world(game)->actors.items[90]));
}

/* One corridor that winds over the top of the map, with walkers at its start. Each has a goal of
 * its own at the far end, but for the last, who shares the first's. A search that winds so much
 * counts as the whole map, of which the rest is wall. */
static const char *winding_map(int width, int height, int winding_rows, int walkers)
{
    scratch_json("walker.json", "{`creature`: {}, `blackboard`: {`goal`: [0, 0]}, `root`: {`type`: "
                                "`move_to`, `target`: `goal`}}");
    BtText map = {0};
    bt_text_add(&map, "{`rows`: [`");
    for (int i = 0; i < walkers; i++)
        bt_text_format(&map, "\\u%x.", 0x4e00 + i);
    bt_text_add(&map, repeated(".", width - 2 * walkers));
    const char *wall = repeated("#", width - 1);
    const char *corridor = repeated(".", width);
    for (int y = 1; y < winding_rows; y += 2)
        bt_text_format(&map, y % 4 == 1 ? "`, `%s.`, `%s" : "`, `.%s`, `%s", wall, corridor);
    bt_text_format(&map, "%s`], `legend`: {", repeated("`, `#", height - winding_rows));
    for (int i = 0; i < walkers; i++)
        bt_text_format(
            &map,
            "`\\u%x`: {`creature`: `walker`, `name`: `w%d`, `blackboard`: {`goal`: [%d, %d]}},",
            0x4e00 + i, i, i % (walkers - 1), winding_rows - 1);
    bt_text_add(&map, "}}");
    return scratch_json("winding.json", keep(bt_text_take(&map)));
}

static void long_searches_are_spread_over_turns_and_replay_the_same(void **state)
{
    Game *game = scene_open_with((GameOptions){.map_path = winding_map(1000, 1600, 3, 55),
                                               .tracing = TRACING_ALL,
                                               .history_budget = 1 << 27});
    scene_wait(game, 1); // the budget is 50 such maps
    assert_at(scene_actor(game, "w49"), 99, 0);
    assert_at(scene_actor(game, "w50"), 100, 0);
    assert_contains(scene_why(game, "w50"), "waits for a later turn to search for a long path");
    assert_at(scene_actor(game, "w54"), 109, 0);
    assert_int_equal(game_world(game)->limits_reached, 1U << LIMIT_PATHS);
    scene_wait(game, 1);
    assert_at(scene_actor(game, "w53"), 107, 0);

    const uint64_t hash = world_hash(game_world(game));
    timeline_seek(game->timeline, 0);
    timeline_seek(game->timeline, 2);
    assert_int_equal(world_hash(game_world(game)), hash);
}

static void old_versions_of_a_tree_stay_within_the_budget_and_the_past_replays(void **state)
{
    const size_t budget = 1 << 21;
    scene_creature("x", "",
                   text_of("{`type`: `selector`, `children`: [{`type`: `wait`, `name`: `rest`, "
                           "`turns`: 500}, %s]}",
                           repeated("{`type`: `wait`},", 200)));
    const char *map =
        scratch_json("one.json", "{`rows`: [`@.x`], `legend`: {`x`: {`creature`: `x`}}}");
    Game *game = scene_open_with(
        (GameOptions){.map_path = map, .tracing = TRACING_ALL, .history_budget = budget});
    const int species = scene_actor(game, "x")->species;
    uint64_t hash = 0;
    for (int press = 0; press < 100; press++) {
        if (press % 40 == 0) {
            scene_wait(game, 1);
            hash = world_hash(game_world(game));
        }
        Tunables tunables = find_tunables(game->content->latest.items[species], 1);
        assert_null(tune_number(game, &tunables.items[0], 1));
        tunables_release(&tunables);
        game_drop_old_versions(game, NULL);
    }
    size_t size = 0;
    for (int i = 0; i < game->content->trees.count; i++)
        size += game->content->trees.items[i].tree
                    ? bt_tree_size(game->content->trees.items[i].tree)
                    : 0;
    assert_in_range(size, 1, budget);
    assert_in_range(game->timeline->old_trees_size, 1, budget);
    assert_string_equal(actor_history_recent(game_history(game, scene_actor(game, "x")), 2)->branch,
                        "rest");

    const Species *newest = game->content->latest.items[species];
    assert_ptr_equal(species_of(game_world(game), scene_actor(game, "x")), newest);
    timeline_seek(game->timeline, 0);
    while (game_world(game)->turn < 3)
        timeline_advance(game->timeline);
    assert_int_equal(world_hash(game_world(game)), hash);
}

static void a_save_with_a_pile_of_no_known_item_is_refused(void **state)
{
    const char *save = "{`format`: `bestiary save`, `version`: 2, `names`: {`item`: []}, "
                       "`creatures`: [], `world`: {`levels`: "
                       "[{`width`: 1, `height`: 1, `item_count`: `%dx1`}]}}";
    assert_int_equal(
        RUN("run", "--load", scratch_json("bare.json", replaced(save, "%d", "0")), "--turns", "1")
            .status,
        0);
    assert_contains(
        RUN("run", "--load", scratch_json("pile.json", replaced(save, "%d", "1")), "--turns", "1")
            .err,
        "damaged");
}

static void no_walker_waits_for_ever_behind_those_who_act_before_it(void **state)
{
    Game *game = scene_start("@rrr", "`legend`: {`r`: {`creature`: `rat`}}");
    World *world = game_world(game);
    const Actor *last = world_actor_at(world, cell_at(3, 0));
    world->cache->searched.cells = INT32_MAX;
    int chances = 0;
    for (world->turn = 0; world->turn < 200; world->turn += 2) // as for one of half speed

        chances += !must_put_off_search(world, last, (Goal){.place = {1, 1}});
    assert_in_range(chances, 10, 40);
}

static void a_text_of_another_kind_than_its_file_is_refused_at_once(void **state)
{
    ContentStore *content = content_create(mounts_for_map(NULL, NULL));
    mounts_set_buffer(&content->mounts,
                      keep(find_file_of_kind(&content->mounts, KIND_ITEM, "gold")),
                      "{\"creature\": {}, \"root\": {\"type\": \"wait\"}}", 0);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_int_equal(content_need_item(content, "gold", (BtPosition){.path = "map"}, diagnostics),
                     NO_ITEM);
    assert_contains(bt_diagnostics_get(diagnostics, 0)->text, "no item \"gold\"");
    bt_diagnostics_destroy(diagnostics);
    content_destroy(content);
}

static void three_hundred_walkers_in_a_large_maze_all_set_off_at_once(void **state)
{
    Game *game = scene_open(winding_map(601, 151, 5, 300), 1);
    scene_wait(game, 1);
    assert_int_equal(game_world(game)->limits_reached, 0);
    assert_at(scene_actor(game, "w298"), 597, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_opens_the_same_however_its_lines_are_broken),
        cmocka_unit_test(damage_to_a_creatures_line_is_found_and_placed),
        cmocka_unit_test(where_the_trees_are_too_large_only_those_nearby_are_traced),
        cmocka_unit_test(long_searches_are_spread_over_turns_and_replay_the_same),

        cmocka_unit_test(old_versions_of_a_tree_stay_within_the_budget_and_the_past_replays),
        cmocka_unit_test(a_save_with_a_pile_of_no_known_item_is_refused),
        cmocka_unit_test(no_walker_waits_for_ever_behind_those_who_act_before_it),
        cmocka_unit_test(a_text_of_another_kind_than_its_file_is_refused_at_once),
        cmocka_unit_test(three_hundred_walkers_in_a_large_maze_all_set_off_at_once),
    };
    return RUN_TESTS(tests);
}
