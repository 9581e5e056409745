/* What makes large worlds fast must change nothing in them. */
#include "game/grid/flood.h"
#include "game/save/hash.h"
#include "game/sim/navigation/long_paths.h"
#include "game/sim/navigation/step_counts.h"
#include "game/sim/rules/reload.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"
#include "tests/support/scene.h"
#include "tests/support/things.h"

static void assert_scratch_changes_nothing(World *world, int turns)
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
    assert_scratch_changes_nothing(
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
        assert_scratch_changes_nothing(game_world(game), 2);
    }
    scene_wait(game, 91);
    assert_at(leader, 99, 0);
}

static void every_listener_hears_by_the_cheapest_way_for_sound(void **state)
{
    const World *world = game_world(scene_open_with((GameOptions){.horde = 400, .seed = 5}));
    Search flood = {0};
    int beyond_a_wave = 0;
    for (int slot = 1; slot < 400; slot += 20) {
        const Cell source = world->actors.items[slot].at;
        flood_fill(&flood, world_ground(world, MOVE_AS_SOUND), source, UNREACHED);
        EACH_ACTOR (listener, world) {
            const int reach = 2 * species_of(world, listener)->senses.hearing;
            const int cost = search_cost(&flood, listener->at);
            const bool hears = reach > 0 && cost <= reach;
            assert_int_equal(hearing_margin(world, listener, source, 20),
                             hears ? reach - cost : -1);
            beyond_a_wave += hears && cost > WAVE_LIMIT;
        }
    }
    assert_true(beyond_a_wave > 20);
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
    Game *game =
        scene_open_with((GameOptions){.horde = CROWD + 1, .seed = 3, .tracing = TRACING_ALL});
    World *copy = unwatched_copy(game);
    wait_in_both(game, copy, 8);
    world_destroy(copy);
}

static Game *two_friends_and_a_crowd(void)
{
    return things_start(text_of("xf@#%s", repeated("v", CROWD)));
}

static bool knows_its_friend_unwatched(const char *more, const char *root)
{
    write_doer(more, root);
    World *copy = unwatched_copy(two_friends_and_a_crowd());
    world_play_turn(copy, (Action){.kind = ACTION_WAIT});
    const BtValue friend = world_actor_at(copy, cell_at(0, 0))->percepts[PERCEPT_FRIEND].value;
    world_destroy(copy);
    return friend.kind != BT_UNSET;
}

static void one_in_a_crowd_senses_what_anything_could_read(void **state)
{
    const char *const wait = "{`type`: `wait`}";
    assert_false(knows_its_friend_unwatched("", wait));
    assert_true(knows_its_friend_unwatched("", "{`type`: `face`, `target`: `friend`}"));
    assert_true(knows_its_friend_unwatched("", "{`type`: `wait`, `if`: `self.friend`}"));

    const char *const asks =
        "`on`: {`turn`: {`does`: [{`type`: `heal`, `amount`: `if(friend, 1, 2)`}]}}";
    assert_true(knows_its_friend_unwatched(text_of("%s,", asks), wait));
    write_thing("status", "lonely", asks, "`about`: ``");
    assert_true(knows_its_friend_unwatched(
        "`on`: {`turn`: {`does`: [{`type`: `status`, `name`: `lonely`, `turns`: 2}]}},", wait));
}

static void a_tree_that_begins_to_read_a_sense_finds_the_same_whoever_was_traced(void **state)
{
    write_doer("", "{`type`: `wait`}");
    Game *game = two_friends_and_a_crowd();
    World *copy = unwatched_copy(game);
    wait_in_both(game, copy, 2);
    assert_string_equal(scene_belief(game, "x", "friend"), "f (1,0)");
    write_doer("", "{`type`: `face`, `target`: `friend`}");
    reloader_load_again(&game->reloader, game->content, scratch_path("x.json"), NULL);
    World *traced = unwatched_copy(game);
    world_reload(traced, content_cast(game->content));
    world_reload(copy, content_cast(game->content));
    assert_int_equal(world_hash(copy), world_hash(traced));
    assert_int_equal(world_actor_at(copy, cell_at(0, 0))->percepts[PERCEPT_FRIEND].value.kind,
                     BT_ENTITY);
    world_destroy(traced);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_plays_the_same_with_its_caches_dropped),
        cmocka_unit_test(a_long_way_closes_and_opens_with_its_door),
        cmocka_unit_test(every_listener_hears_by_the_cheapest_way_for_sound),
        cmocka_unit_test(the_nearest_enemy_in_sight_is_found_behind_many_that_are_hidden),
        cmocka_unit_test(ears_that_a_reload_sharpens_hear_further),
        cmocka_unit_test(a_crowd_plays_the_same_whoever_is_traced),
        cmocka_unit_test(one_in_a_crowd_senses_what_anything_could_read),
        cmocka_unit_test(a_tree_that_begins_to_read_a_sense_finds_the_same_whoever_was_traced),
        cmocka_unit_test(steps_are_counted_the_same_once_regions_are_known),
    };
    return RUN_TESTS(tests);
}
