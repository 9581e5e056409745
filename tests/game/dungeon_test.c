/* The dungeon, its items, and the commands that take many turns. */
#include "game/archive/archive.h"
#include "game/grid/search.h"
#include "game/save/save.h"
#include "game/session/controls.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

enum {
    DUNGEON_LEVELS = 6,
};

static Game *open_dungeon(uint64_t seed)
{
    return scene_open_with((GameOptions){.is_dungeon = true, .has_autopilot = true, .seed = seed});
}

static void assert_connected(const World *world, const Level *level, int depth)
{
    StepCosts costs = {0};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        costs.of[terrain] = terrain_info[terrain].is_walkable || terrain_info[terrain].is_door;
    const Grid grid = level_grid(level);
    const int cells = level_size(level);
    const uint8_t *way_in = memchr(level->terrain, TERRAIN_STAIRS_UP, (size_t)cells);
    assert_non_null(way_in);
    Search search = {0};
    const int start = (int)(way_in - level->terrain);
    Ground ground = ground_create(grid, costs);
    flood_fill(&search, &ground, level_cell(level, start), 2 * cells);
    int open = 0;
    int ways_on = 0;
    for (int i = 0; i < cells; i++) {
        open += costs.of[level->terrain[i]] > 0;
        ways_on += depth < DUNGEON_LEVELS
                       ? level->terrain[i] == TERRAIN_STAIRS_DOWN
                       : level->tiles[i].pile.count > 0 &&
                             level->tiles[i].pile.item == item_named(world->cast, "amulet");
    }
    assert_int_equal(search.settled.count, open);
    assert_int_equal(ways_on, 1);
    search_release(&search);
    ground_release(&ground);
}

static void every_level_of_200_dungeons_is_connected(void **state)
{
    Game *game = open_dungeon(1);
    for (uint64_t seed = 1; seed <= 200; seed++) {
        game_restart(game, seed);
        assert_int_equal(game_world(game)->levels.count, DUNGEON_LEVELS);
        for (int depth = 1; depth <= DUNGEON_LEVELS; depth++)
            assert_connected(game_world(game), &game_world(game)->levels.items[depth - 1], depth);
    }
}

static void play_to(Game *game, int32_t turn)
{
    while (game_world(game)->turn < turn &&
           script_play_turn(&(Script){.has_autopilot = true}, game))
        continue;
}

static void the_autopilot_ends_its_games_and_a_save_on_the_way_changes_nothing(void **state)
{
    int wins = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Game *game = open_dungeon(seed);
        play_to(game, 300);
        assert_null(game_save(game, scratch_path("deep.json")));
        play_to(game, 30000);
        assert_int_not_equal(game_world(game)->outcome, OUTCOME_PLAYING);
        wins += game_world(game)->outcome == OUTCOME_WON;
        const uint64_t hash = world_hash(game_world(game));
        game = scene_open_with((GameOptions){.save_path = scratch_path("deep.json")});
        play_to(game, 30000);
        assert_int_equal(world_hash(game_world(game)), hash);
    }
    assert_in_range(wins, 1, 7);
}

static void put_player_on(World *world, Terrain stairs)
{
    const Level *level = world_level(world);
    const size_t cells = (size_t)level_size(level);
    const uint8_t *found = memchr(level->terrain, stairs, cells);
    assert_non_null(found);
    const int index = (int)(found - level->terrain);
    world_lift(world, world_player(world));
    world_place(world, world_player(world), level_cell(level, index));
}

static void pets_follow_on_the_stairs_levels_persist_and_the_amulet_is_needed(void **state)
{
    Game *game = open_dungeon(1);
    World *world = game_world(game);
    assert_non_null(game_act(game, (Action){.kind = ACTION_STAIRS}));
    put_player_on(world, TERRAIN_STAIRS_DOWN);
    Actor *dog = scene_actor(game, "dog");
    const Cell stairs = world_player(world)->at;
    Cell beside;
    assert_true(world_free_cell(world, stats_of(world, world_player(world)), stairs, &beside));
    world_lift(world, dog);
    world_place(world, dog, beside);
    scene_press(game, "iad>");
    assert_int_equal(world->level, 1);
    assert_in_range(cell_distance(scene_actor(game, "dog")->at, world_player(world)->at), 1, 3);
    scene_press(game, "<");
    assert_int_equal(level_pile(world_level(world), stairs).count, 1);
    put_player_on(world, TERRAIN_STAIRS_UP);
    world_player(world)->carried[item_named(world->cast, "amulet")] = 1;
    scene_press(game, "<");
    assert_int_equal(world->outcome, OUTCOME_WON);
}

static void one_field_brings_a_new_creature_in(void **state)
{
    scratch_json("mine/newt.json", "{`creature`: {`depth`: [1, 6]}, `root`: {`type`: `wander`}}");
    assert_contains(RUN("run", "--dungeon", "--trees", scratch_path("mine"), "--turns", "1",
                        "--trace", "--seed", "2")
                        .out,
                    "\"newt\"");
}

static void smoke_musk_a_key_and_a_bow_each_do_their_work(void **state)
{
    const char *legend = "`legend`: {`@`: {`carries`: [`smoke_bomb`, `musk`, `key`, `bow`, "
                         "`arrow`]}, `x`: {`creature`: `x`}, `0`: {`terrain`: `locked_door`}}";
    scene_creature("x", "", "{`type`: `wait`}");
    Game *game = scene_start("00@......x", legend);
    scene_press(game, "ff");
    assert_int_equal(scene_actor(game, "x")->hp, 6);
    scene_press(game, "iatlllt");
    assert_string_equal(scene_belief(game, "x", "enemy"), "unset");
    scene_wait(game, 12);
    assert_string_equal(scene_belief(game, "x", "enemy"), "player (2,0)");
    scene_press(game, "iauhhhh");
    assert_at(scene_actor(game, "player"), 1, 0);
    assert_int_equal(scent_at(game_world(game), (Cell){1, 0}), 0);
}

static const char *after_keys(const char *rows, const char *keys)
{
    Game *game = scene_start(rows, "`legend`: {`@`: {`hp`: 17}, `x`: {`creature`: `x`}, `$`: "
                                   "{`item`: `gold`}, `*`: {`object`: `sconce`}}");
    Script script = {.keys = keys};
    do
        script_play_turn(&script, game);
    while (script.controls.auto_action.command != COMMAND_NONE && game_world(game)->turn < 100);
    const Actor *player = world_player(game_world(game));
    return text_of("(%d,%d) hp %d gold %d %s", player->at.x, player->at.y, player->hp,
                   player->carried[item_named(game_world(game)->cast, "gold")],
                   outcome_names[game_world(game)->outcome]);
}

static void running_resting_exploring_and_travel_stop_when_they_should(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    assert_contains(after_keys("@.......", "L"), "(7,0)");
    assert_contains(after_keys("@.......\n####.###", "L"), "(4,0)");
    assert_contains(after_keys("@.", "z"), "hp 20");
    assert_contains(after_keys("@.+..$", "o"), "gold 1");
    assert_contains(after_keys("@.+.......x..$", "o"), "(1,0)");
    assert_contains(after_keys("@....>", ">"), "won");
    assert_contains(after_keys("@.*.>\n.....", ">"), "won");
    assert_contains(after_keys("@.*.>", ">"), "(1,0)");
    // A shot from beyond what the player can see ends a rest too.
    scene_creature("x", "`senses`: {`sight`: 30}, `ranged`: {`range`: 30}", "{`type`: `shoot`}");
    assert_contains(after_keys("@.......................x", "z"), "hp 15");
}

static void a_horde_is_traced_near_the_player_rewinds_and_saves(void **state)
{
    Game *game = scene_open_with(
        (GameOptions){.horde = 1000, .tracing = TRACING_NEARBY, .history_budget = 100000000});
    scene_wait(game, 3);
    const uint64_t hash = world_hash(game_world(game));
    assert_contains(scene_why(game, "player"), "You waited");
    assert_null(game_save(game, scratch_path("horde.json")));
    scene_wait(game, 3);
    timeline_seek(game->timeline, 3);
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_int_equal(world_hash(game_world(
                         scene_open_with((GameOptions){.save_path = scratch_path("horde.json")}))),
                     hash);
}

static void a_pet_comes_along_from_five_steps_but_not_from_six(void **state)
{
    for (int steps = 5; steps <= 6; steps++) {
        Game *game = open_dungeon(1);
        World *world = game_world(game);
        put_player_on(world, TERRAIN_STAIRS_DOWN);
        Actor *dog = scene_actor(game, "dog");
        const Cell stairs = world_player(world)->at;
        world_lift(world, dog);
        world_place(world, dog, cell_at(stairs.x + (stairs.x > steps ? -steps : steps), stairs.y));
        const ActorId id = dog->id;
        assert_null(game_act(game, (Action){ACTION_STAIRS, .at = stairs}));
        assert_int_equal(world_actor(world, id)->level, steps == 5 ? 1 : 0);
    }
}

static void musk_hides_the_trail_for_eighty_turns(void **state)
{
    Game *game = scene_start("@.", "`legend`: {`@`: {`carries`: [`musk`]}}");
    scene_press(game, "iau");
    scene_wait(game, 79);
    assert_int_equal(scent_at(game_world(game), (Cell){0, 0}), 0);
    scene_wait(game, 1);
    assert_int_equal(scent_at(game_world(game), (Cell){0, 0}), 81);
}

static void a_bow_reaches_eight_steps(void **state)
{
    Game *game = scene_start("@.........", "`legend`: {`@`: {`carries`: [`bow`, `arrow`]}}");
    assert_string_equal(game_act(game, (Action){ACTION_SHOOT, .at = {9, 0}}), "it is out of range");
    assert_null(game_act(game, (Action){ACTION_SHOOT, .at = {8, 0}}));
}

/* Whether a creature that has had one activation, some steps from the player, comes down the
 * stairs. */
static bool follows_down(const char *kind, int steps)
{
    Game *game = open_dungeon(1);
    World *world = game_world(game);
    put_player_on(world, TERRAIN_STAIRS_DOWN);
    const Cell stairs = world_player(world)->at;
    const int way = stairs.x > steps + 1 ? -1 : 1;
    for (int i = 1; i <= steps; i++)
        world_set_terrain(world, cell_at(stairs.x + way * i, stairs.y), TERRAIN_FLOOR);
    const ActorId id = world_spawn(world, cast_find(world->cast, KIND_CREATURE, kind),
                                   cell_at(stairs.x + way * steps, stairs.y), bt_symbol(kind))
                           ->id;
    scene_wait(game, 1);
    assert_null(game_act(game, (Action){ACTION_STAIRS, .at = stairs}));
    return world_actor(game_world(game), id)->level == 1;
}

static void a_hunter_at_your_heels_follows_you_on_the_stairs(void **state)
{
    assert_true(follows_down("kobold", 1));
    assert_true(follows_down("kobold", 3));
    assert_false(follows_down("kobold", 4));
    assert_false(follows_down("rat", 1)); // which was running away
}

static void the_keeper_of_the_stairs_stays_on_its_level(void **state)
{
    assert_false(follows_down("doorman", 1));
}

static void a_trial_reports_the_depth_reached(void **state)
{
    const Ran ran = RUN("trial", "--dungeon", "--autopilot", "--seeds=1", "--turns=400");
    assert_contains(ran.out, "level 2          100%");
    assert_contains(ran.out, "level 6            0%");
}

static void a_dungeon_that_a_release_saved_plays_to_its_end(void **state)
{
    static const char *const releases[] = {"0.1", "0.2"};
    for (int i = 0; i < BT_COUNT(releases); i++) {
        const Ran ran = RUN("run", "--autopilot", "--turns=20000", "--load",
                            text_of("tests/releases/%s/saves/dungeon.json", releases[i]));
        assert_int_equal(ran.status, 0);
        assert_lacks(ran.out, "playing");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_of_200_dungeons_is_connected),
        cmocka_unit_test(the_autopilot_ends_its_games_and_a_save_on_the_way_changes_nothing),
        cmocka_unit_test(pets_follow_on_the_stairs_levels_persist_and_the_amulet_is_needed),
        cmocka_unit_test(one_field_brings_a_new_creature_in),
        cmocka_unit_test(smoke_musk_a_key_and_a_bow_each_do_their_work),
        cmocka_unit_test(running_resting_exploring_and_travel_stop_when_they_should),
        cmocka_unit_test(a_horde_is_traced_near_the_player_rewinds_and_saves),
        cmocka_unit_test(a_pet_comes_along_from_five_steps_but_not_from_six),
        cmocka_unit_test(musk_hides_the_trail_for_eighty_turns),
        cmocka_unit_test(a_bow_reaches_eight_steps),
        cmocka_unit_test(a_hunter_at_your_heels_follows_you_on_the_stairs),
        cmocka_unit_test(the_keeper_of_the_stairs_stays_on_its_level),
        cmocka_unit_test(a_trial_reports_the_depth_reached),
        cmocka_unit_test(a_dungeon_that_a_release_saved_plays_to_its_end),
    };
    return RUN_TESTS(tests);
}
