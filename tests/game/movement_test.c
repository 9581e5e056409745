/* `walks_on`, flying, `danger` and `step_cost`. */
#include "game/session/controls.h"
#include "tests/support/things.h"

#define GO(x, y) "{`type`: `move_to`, `target`: [" #x ", " #y "]}"
#define TRAP "`solid`: false, `on`: {`entered`: {`does`: [{`type`: `damage`, `amount`: 1}]}}"
#define GHOST "`walks_on`: [`floor`, `wall`, `closed_door`],"

/* The rows, with a * wherever x has stood after each of some turns. */
static const char *trail(const char *rows, const char *body, const char *root, int turns)
{
    write_doer(body, root);
    Game *game = things_start(rows);
    char *picture = text_of("%s", rows);
    for (int turn = 0; turn < turns; turn++) {
        scene_wait(game, 1);
        const Cell at = scene_actor(game, "x")->at;
        picture[at.y * (world_level(game_world(game))->width + 1) + at.x] = '*';
    }
    return picture;
}

static void an_eel_follows_the_water_round_a_bend(void **state)
{
    assert_string_equal(trail("x~~~\n...~\n.~~~", "`walks_on`: [`water`],", GO(1, 2), 8),
                        "x**~\n...*\n.**~");
    assert_string_equal(trail("x~.~", "`walks_on`: [`water`],", GO(3, 0), 3), "*~.~");
}

static void a_ghost_passes_walls_and_shut_doors_but_not_the_border(void **state)
{
    assert_string_equal(trail("#######\n#x#+#.#\n#######", GHOST, GO(5, 1), 4),
                        "#######\n#x****#\n#######");
    assert_string_equal(trail("###\n#x#\n###", GHOST, "{`type`: `wander`}", 5), "###\n#*#\n###");
}

static void one_inside_a_wall_is_perceived_and_perceives_only_from_beside_it(void **state)
{
    write_doer(GHOST, GO(3, 1));
    Game *game = things_start("########\n#.x#.v.#\n########");
    scene_wait(game, 3);
    assert_string_equal(scene_belief(game, "v", "enemy"), "unset");
    assert_string_equal(scene_belief(game, "x", "enemy"), "unset");
    game = things_start("########\n#.x#v..#\n########");
    scene_wait(game, 3);
    assert_contains(scene_belief(game, "v", "enemy"), "x");
    assert_contains(scene_belief(game, "x", "enemy"), "v");
}

static void losing_the_power_inside_a_wall_puts_one_out_of_it(void **state)
{
    write_thing("status", "s", "`creature`: {" GHOST "}", "");
    write_doer("`on`: {`turn`: {`if`: `turn == 1`, `does`: [{`type`: `status`, `name`: `s`, "
               "`turns`: 3}]}},",
               GO(3, 1));
    Game *game = things_start("#######\n#x###.#\n#######");
    scene_wait(game, 3);
    assert_at(scene_actor(game, "x"), 3, 1);
    scene_wait(game, 1);
    assert_true(level_is_walkable(world_level(game_world(game)), scene_actor(game, "x")->at));
}

static void steps_pushes_spawns_and_swaps_obey_walks_on(void **state)
{
    const char *eel = "`walks_on`: [`water`],";
    write_doer("`abilities`: {`a`: {`range`: 3, `does`: [{`type`: `push`, `steps`: 3}, {`type`: "
               "`spawn`, `on`: `self`, `creature`: `v`}]}},",
               "{`type`: `perform`, `ability`: `a`}");
    Game *game = things_start_against("~.xv~.", eel);
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "x 2,0 10; v 4,0 10; v 0,0 10");
    write_doer(eel, "{`type`: `set`, `key`: `n`, `value`: `steps(place(1, 0), place(1, 2))`}");
    game = things_start("x~~\n..~\n.~~");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "n"), "2");
    game = things_start_against("@v", eel);
    scene_press(game, "l");
    assert_at(scene_actor(game, "player"), 0, 0);
}

static void a_flier_sets_off_no_trap_and_makes_no_splash(void **state)
{
    write_thing("object", "o", TRAP, "");
    write_doer("`can`: [`fly`],", GO(2, 0));
    Game *game = things_start("xo~....v");
    scene_wait(game, 2);
    assert_int_equal(scene_actor(game, "x")->hp, 10);
    assert_string_equal(scene_belief(game, "v", "noise"), "unset");
    write_doer("", GO(2, 0));
    game = things_start("xo~....v");
    scene_wait(game, 2);
    assert_int_equal(scene_actor(game, "x")->hp, 9);
    assert_string_equal(scene_belief(game, "v", "noise"), "(2,0)");
}

static void a_walker_goes_round_a_danger_only_if_that_is_cheaper(void **state)
{
    const char *rows = "x.o..\n.###.\n.....";
    write_thing("object", "o", TRAP ", `danger`: 9", "");
    assert_string_equal(trail(rows, "", GO(4, 0), 8), "x.o.*\n*###*\n*****");
    write_thing("object", "o", TRAP ", `danger`: 3", "");
    assert_string_equal(trail(rows, "", GO(4, 0), 8), "x****\n.###.\n.....");
    write_thing("object", "o", TRAP ", `danger`: `if(has(it, 'spider'), 0, 9)`", "");
    assert_string_equal(trail(rows, "`tags`: [`spider`],", GO(4, 0), 8), "x****\n.###.\n.....");
    write_thing("object", "o", "`hidden`: true, `danger`: 9", "");
    assert_string_equal(trail(rows, "", GO(4, 0), 8), "x****\n.###.\n.....");
}

static void a_walker_stops_beside_a_dangerous_goal(void **state)
{
    write_thing("object", "o", TRAP ", `danger`: 9", "");
    assert_string_equal(trail("x..o", "", GO(3, 0), 5), "x**o");
}

static void wandering_and_fleeing_keep_off_dangers(void **state)
{
    write_thing("object", "o", TRAP ", `danger`: 9", "");
    assert_string_equal(trail("oooo\nox.o\noooo", "", "{`type`: `wander`}", 20),
                        "oooo\no**o\noooo");
    assert_string_equal(trail("v.x.o......", "", "{`type`: `flee`}", 5), "v.x*o......");
}

static void step_cost_may_be_a_fraction_and_unset_forbids_a_cell(void **state)
{
    assert_string_equal(
        trail("x~~.\n....", "`step_cost`: `if(terrain(it) == 'water', 1.1, 1)`,", GO(3, 0), 3),
        "x~~*\n.**.");
    const char *dry = "`step_cost`: `if(terrain(it) == 'water', u, 1)`,";
    assert_string_equal(trail("x.~.", dry, GO(3, 0), 3), "*.~.");
    assert_string_equal(trail("~x.~", dry, "{`type`: `wander`}", 9), "~**~");
    assert_string_equal(trail("x~", dry, "{`type`: `step`, `target`: [1, 0]}", 1), "*~");
}

static void the_player_stops_before_a_danger_but_may_step_onto_it(void **state)
{
    write_thing("object", "o", TRAP ", `danger`: 1", "");
    write_doer("", NULL);
    Game *game = things_start("@..o..");
    Script script = {.keys = "L"};
    for (int turn = 0; turn < 6; turn++)
        script_play_turn(&script, game);
    assert_at(scene_actor(game, "player"), 2, 0);
    assert_true(auto_action_travel(&script.controls, game, (Cell){5, 0}));
    assert_contains(script.controls.notice, "dangerous");
    scene_press(game, "l");
    assert_at(scene_actor(game, "player"), 3, 0);
}

static void mistakes_in_movement_are_reported(void **state)
{
    assert_contains(doers_errors("`step_cost`: `1 + steps(it)`,"), "may not call steps");
    assert_contains(doers_errors("`walks_on`: [`watr`],"), "water");
    assert_contains(doers_errors("`walks_on`: [],"), "needs a terrain");
    write_thing("object", "o", TRAP, "");
    assert_contains(RUN("check", scratch_path("things/o.json")).err,
                    "note: this harms whoever enters");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eel_follows_the_water_round_a_bend),
        cmocka_unit_test(a_ghost_passes_walls_and_shut_doors_but_not_the_border),
        cmocka_unit_test(one_inside_a_wall_is_perceived_and_perceives_only_from_beside_it),
        cmocka_unit_test(losing_the_power_inside_a_wall_puts_one_out_of_it),
        cmocka_unit_test(steps_pushes_spawns_and_swaps_obey_walks_on),
        cmocka_unit_test(a_flier_sets_off_no_trap_and_makes_no_splash),
        cmocka_unit_test(a_walker_goes_round_a_danger_only_if_that_is_cheaper),
        cmocka_unit_test(a_walker_stops_beside_a_dangerous_goal),
        cmocka_unit_test(wandering_and_fleeing_keep_off_dangers),
        cmocka_unit_test(step_cost_may_be_a_fraction_and_unset_forbids_a_cell),
        cmocka_unit_test(the_player_stops_before_a_danger_but_may_step_onto_it),
        cmocka_unit_test(mistakes_in_movement_are_reported),
    };
    return RUN_TESTS(tests);
}
