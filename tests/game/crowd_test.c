/* What makes large worlds fast must change nothing in them. */
#include "ai/base/random.h"
#include "game/archive/archive.h"
#include "game/grid/search.h"
#include "game/grid/sweep.h"
#include "game/save/save.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "tests/support/scene.h"
#include "tests/support/things.h"

static void assert_cache_changes_nothing(World *world, int turns)
{
    World *forgetful = world_snapshot(world);
    for (int turn = 0; turn < turns; turn++) {
        world_index(forgetful);
        world_play_turn(forgetful, (Action){.kind = ACTION_WAIT});
        world_play_turn(world, (Action){.kind = ACTION_WAIT});
        assert_int_equal(world_hash(forgetful), world_hash(world));
    }
    world_destroy(forgetful);
}

static void a_horde_plays_the_same_with_its_caches_dropped(void **state)
{
    assert_cache_changes_nothing(
        game_world(scene_open_with((GameOptions){.horde = 400, .seed = 3})), 40);
}

/* A corridor of 100 cells, with a door halfway. The goal is at its far end. */
static Game *long_corridor(void)
{
    scene_creature("x", "", "{`type`: `move_to`, `target`: `goal`}");
    return scene_start(text_of("xxx%s'%s", repeated(".", 47), repeated(".", 49)),
                       "`legend`: {`x`: {`creature`: `x`, `blackboard`: {`goal`: [99, 0]}}}");
}

static void a_long_way_closes_and_opens_with_its_door(void **state)
{
    Game *game = long_corridor();
    const Actor *leader = world_actor_at(game_world(game), (Cell){2, 0});
    for (int round = 0; round < 3; round++) {
        game_apply(game, (Input){INPUT_PAINT, .at = {50, 0}, .what = TERRAIN_CLOSED_DOOR});
        scene_wait(game, 2);
        assert_at(leader, 2 + 2 * round, 0);
        assert_contains(scene_why(game, "#2"), "there is no way there");
        assert_true(is_known_hopeless(game_world(game), leader, (Goal){.place = {99, 0}}));
        game_apply(game, (Input){INPUT_PAINT, .at = {50, 0}, .what = TERRAIN_OPEN_DOOR});
        assert_cache_changes_nothing(game_world(game), 2);
    }
    scene_wait(game, 91);
    assert_at(leader, 99, 0);
}

/* `wall_percent` of its cells are walls, doors, bars or grass. Of the rest, one in 12 has one of
 * `bodies`. */
static Game *random_field(BtRandom *random, int side, int wall_percent, const char *legend,
                          const char *bodies)
{
    BtText rows = {0};
    for (int i = 0; i < side * side; i++) {
        const char *choices = bt_random_below(random, 100) < wall_percent ? "#####+=;"
                              : bt_random_below(random, 12) == 0          ? bodies
                                                                          : ".";
        bt_text_add_byte(&rows, choices[bt_random_below(random, (int)strlen(choices))]);
        bt_text_add(&rows, i % side == side - 1 ? "\n" : "");
    }
    return scene_start(keep(bt_text_take(&rows)), text_of("`legend`: {%s}", legend));
}

static void every_listener_hears_by_the_cheapest_way_for_sound(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    scene_creature("y", "`senses`: {`hearing`: 14}", "{`type`: `wait`}");
    scene_creature("z", "`senses`: {`hearing`: 40}", "{`type`: `wait`}");
    Search flood = {0};
    int beyond_a_sweep = 0;
    for (int seed = 0; seed < 12; seed++) {
        BtRandom random = {(uint64_t)seed};
        World *world = game_world(random_field(
            &random, 90, 4 * seed,
            "`x`: {`creature`: `x`}, `y`: {`creature`: `y`}, `z`: {`creature`: `z`}", "xyz"));
        for (int round = 0; round < 20; round++) {
            world->turn++; // so that no sound drowns the next
            const int x = bt_random_below(&random, 90);
            const Noise noise = {cell_at(x, bt_random_below(&random, 90)), .loudness = 2 + round};
            make_noise(world, &noise);
            flood_fill(&flood, world_ground(world, MOVE_AS_SOUND), noise.at, UNREACHED);
            EACH_ACTOR (listener, world) {
                const int reach = noise.loudness * stats_of(world, listener)->senses.hearing / 10;
                const int cost = search_cost(&flood, listener->at);
                const bool has_heard = listener->percepts[PERCEPT_NOISE].turn == world->turn;
                assert_int_equal(has_heard ? listener->noise_volume : -1,
                                 cost <= reach ? reach - cost : -1);
                beyond_a_sweep += has_heard && cost > SWEEP_LIMIT;
            }
        }
    }
    assert_true(beyond_a_sweep > 20);
    search_release(&flood);
}

static void the_nearest_enemy_in_sight_is_found_behind_many_that_are_hidden(void **state)
{
    scene_creature("x", "`enemies`: [`y`]", "{`type`: `wait`}");
    scene_creature("y", "", "{`type`: `wait`}");
    Game *game = scene_start("yyyyyyy\nyyyyyyy\n#######\nx.....y",
                             "`legend`: {`x`: {`creature`: `x`}, `y`: {`creature`: `y`}}");
    assert_string_equal(scene_belief(game, "x", "enemy"), "y #15 (6,3)");
}

static void ears_that_a_reload_sharpens_hear_further(void **state)
{
    const char *path = scene_creature("x", "", "{`type`: `wait`}");
    Game *game =
        scene_start(text_of("x%s", repeated(".", 30)), "`legend`: {`x`: {`creature`: `x`}}");
    game_apply(game, (Input){INPUT_NOISE, .at = {25, 0}});
    assert_string_equal(scene_belief(game, "x", "noise"), "unset");
    scene_creature("x", "`senses`: {`hearing`: 25}", "{`type`: `wait`}");
    reloader_load_again(&game->reloader, game->content, path, NULL);
    game_apply(game, (Input){INPUT_NOISE, .at = {25, 0}});
    assert_string_equal(scene_belief(game, "x", "noise"), "(25,0)");
}

/* Nobody in it is traced. */
static World *unwatched_copy(const Game *game)
{
    World *copy = world_snapshot(game_world(game));
    world_index(copy);
    return copy;
}

static void wait_in_both(Game *game, World *copy, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        scene_wait(game, 1);
        world_play_turn(copy, (Action){.kind = ACTION_WAIT});
        assert_int_equal(world_hash(copy), world_hash(game_world(game)));
    }
}

static void a_crowd_plays_the_same_whoever_is_traced(void **state)
{
    Game *game = scene_open_with((GameOptions){.horde = 1001, .seed = 3, .tracing = TRACING_ALL});
    World *copy = unwatched_copy(game);
    wait_in_both(game, copy, 8);
    world_destroy(copy);
}

static void steps_are_counted_the_same_once_regions_are_known(void **state)
{
    Game *game = long_corridor();
    const World *world = game_world(game);
    const Actor *leader = world_actor_at(world, (Cell){2, 0});
    game_apply(game, (Input){INPUT_PAINT, .at = {50, 0}, .what = TERRAIN_CLOSED_DOOR});
    scene_wait(game, 1);
    assert_true(are_known_apart(world, MOVE_ON_FOOT, leader->at, (Cell){51, 0}));
    assert_int_equal(count_steps(world, leader, leader->at, (Cell){51, 0}), UNREACHED);
    assert_int_equal(count_steps(world, leader, leader->at, (Cell){49, 0}), 47);
}

static void a_far_shout_is_heard_however_many_others_shout(void **state)
{
    scene_creature("ear", "`role`: `npc`, `senses`: {`hearing`: 30}", "{`type`: `wait`}");
    scene_creature("crier", "`role`: `npc`", "{`type`: `shout`, `text`: `Help`, `loudness`: 30}");
    const char *rows = text_of("%s\n#\nc%se", repeated("c#", 150), repeated(".", 79));
    Game *game =
        scene_start(rows, "`legend`: {`c`: {`creature`: `crier`}, `e`: {`creature`: `ear`}}");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "ear", "noise"), "(0,2)");
    assert_contains(
        RUN("why", scratch_path("scene.json"), "--turn=1", "--who=ear", "--about=0,2").out,
        "it heard the sound that crier #150 made at (0,2)");
}

static void one_in_a_crowd_senses_what_its_tree_does_not_read(void **state)
{
    write_doer("", "{`type`: `wait`}");
    World *copy = unwatched_copy(things_start(text_of("xf@#%s", repeated("v", 1200))));
    world_actor_at(copy, cell_at(0, 0))->percepts[PERCEPT_FRIEND] = (BtBelief){0};
    world_play_turn(copy, (Action){.kind = ACTION_WAIT});
    assert_int_equal(world_actor_at(copy, cell_at(0, 0))->percepts[PERCEPT_FRIEND].value.kind,
                     BT_ENTITY);
    world_destroy(copy);
}

static void an_object_in_a_wall_hears_from_afar(void **state)
{
    write_thing("object", "o", "`senses`: {`hearing`: 20}", "`about`: ``");
    Game *game = scene_start(text_of("o%s", repeated(".", 25)),
                             "`legend`: {`o`: {`object`: `o`, `terrain`: `wall`}}");
    game_apply(game, (Input){INPUT_NOISE, .at = {21, 0}});
    assert_string_equal(scene_belief(game, "o", "noise"), "unset");
    game_apply(game, (Input){INPUT_NOISE, .at = {20, 0}});
    assert_string_equal(scene_belief(game, "o", "noise"), "(20,0)");
}

/* The plain way: by steps, then by the straighter line, then in reading order. */
static BtValue nearest_of_all(const World *world, const Actor *viewer, Stance stance,
                              bool is_wounded)
{
    BtValue nearest = bt_unset();
    int least = INT32_MAX;
    EACH_ACTOR (other, world) {
        const int straightness = abs(other->at.x - viewer->at.x) + abs(other->at.y - viewer->at.y);
        const int rank =
            ((cell_distance(viewer->at, other->at) * 128 + straightness) * 64 + other->at.y) * 64 +
            other->at.x;
        if (other != viewer && stance_of(world, viewer, other) == stance && rank < least &&
            (!is_wounded || other->hp < other->max_hp)) {
            least = rank;
            nearest = actor_value(world, other);
        }
    }
    return nearest;
}

static void check_all_seer(void *context, World *world, Actor *actor)
{
    if (!stats_of(world, actor)->senses.all)
        return;
    const BtBelief *percepts = actor->percepts;
    assert_true(bt_value_same(percepts[PERCEPT_ENEMY].value,
                              nearest_of_all(world, actor, STANCE_ENEMY, false)));
    assert_true(bt_value_same(percepts[PERCEPT_FRIEND].value,
                              nearest_of_all(world, actor, STANCE_FRIEND, false)));
    assert_true(bt_value_same(percepts[PERCEPT_HURT_FRIEND].value,
                              nearest_of_all(world, actor, STANCE_FRIEND, true)));
    int food = 0;
    EACH_NEAR (cell, &world->cache->piles, actor->at, MAX_LEVEL_SIDE)
        food += item_has_tag(world, level_pile(world_level(world), cell).item, TAG_FOOD);
    assert_int_equal(percepts[PERCEPT_FOOD].value.kind != BT_UNSET, food > 0);
    *(int *)context += food > 0 && percepts[PERCEPT_HURT_FRIEND].value.kind != BT_UNSET;
}

static void one_who_perceives_the_whole_level_finds_the_nearest_of_each_sort(void **state)
{
    const char *brawl =
        "{`type`: `selector`, `children`: [{`type`: `attack`}, {`type`: `wander`}]}";
    scene_creature("x", "`senses`: {`all`: true}, `enemies`: [`y`], `regen`: 3, `carries`: `meat`",
                   brawl);
    scene_creature("y",
                   "`hp`: 4, `on`: {`hit`: {`does`: [{`type`: `heal`, `amount`: `turn % 2 * 9`}]}}",
                   brawl);
    int telling_checks = 0;
    for (int seed = 0; seed < 4; seed++) {
        BtRandom random = {(uint64_t)seed};
        Game *game = random_field(
            &random, 40, 10,
            "`x`: {`creature`: `x`, `hp`: 2}, `y`: {`creature`: `y`}, `g`: {`item`: `gold`}",
            seed % 2 ? "xyg" : "xxxxxxxxxxxxy");
        game->timeline->listener = (Listener){&telling_checks, .before_tick = check_all_seer};
        scene_wait(game, 30);
    }
    assert_true(telling_checks > 100);
}

static void a_pack_key_that_holds_an_entity_has_the_same_hash_after_a_save(void **state)
{
    scene_creature("pup", "`faction`: `f`", "{`type`: `wait`}");
    scene_creature("dam",
                   "`faction`: `f`, `speed`: 10, `on`: {`turn`: {`if`: `turn == 2`, `does`: "
                   "[{`type`: `spawn`, `creature`: `pup`}]}}",
                   "{`type`: `wait`, `services`: [{`type`: `set`, `key`: `pack.news`, `value`: "
                   "`self`, `if`: `turn == 6`}]}");
    Game *game = scene_start(".d..", "`legend`: {`d`: {`creature`: `dam`}}");
    scene_wait(game, 4);
    assert_null(game_save(game, scratch_path("pack.json")));
    scene_wait(game, 4);
    const uint64_t hash = world_hash(game_world(game));
    game = scene_open_with((GameOptions){.save_path = scratch_path("pack.json")});
    scene_wait(game, 4);
    assert_int_equal(world_hash(game_world(game)), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_plays_the_same_with_its_caches_dropped),
        cmocka_unit_test(a_long_way_closes_and_opens_with_its_door),
        cmocka_unit_test(every_listener_hears_by_the_cheapest_way_for_sound),
        cmocka_unit_test(the_nearest_enemy_in_sight_is_found_behind_many_that_are_hidden),
        cmocka_unit_test(ears_that_a_reload_sharpens_hear_further),
        cmocka_unit_test(a_crowd_plays_the_same_whoever_is_traced),

        cmocka_unit_test(steps_are_counted_the_same_once_regions_are_known),
        cmocka_unit_test(a_far_shout_is_heard_however_many_others_shout),
        cmocka_unit_test(one_in_a_crowd_senses_what_its_tree_does_not_read),
        cmocka_unit_test(an_object_in_a_wall_hears_from_afar),
        cmocka_unit_test(one_who_perceives_the_whole_level_finds_the_nearest_of_each_sort),
        cmocka_unit_test(a_pack_key_that_holds_an_entity_has_the_same_hash_after_a_save),
    };
    return RUN_TESTS(tests);
}
