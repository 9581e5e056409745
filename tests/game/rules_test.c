/* The world's rules, and the contract of each leaf. */
#include "tests/support/scene.h"

#include "game/session/controls.h"
#include "game/sim/world/items.h"

#define X "`legend`: {`x`: {`creature`: `x`"
#define ONE_X X "}}"
#define X_WITH_GOAL(place) X ", `blackboard`: {`goal`: " place "}}}"
#define MOVE_TO(key) "{`type`: `move_to`, `target`: `" key "`}"
#define WAIT "{`type`: `wait`}"

/* Its actions over some turns, each with its root's result. */
static const char *actions(Game *game, int turns)
{
    const char *story = "";
    for (int i = 0; i < turns; i++) {
        scene_wait(game, 1);
        const BtReport root = bt_trace_report(game_history(game, scene_actor(game, "x"))->trace, 0);
        story = text_of("%s%s%s:%c", story, i > 0 ? " " : "", scene_action(game, "x"),
                        root.event > BT_EVENT_RAN ? 'F' : "FSR"[root.event]);
    }
    return story;
}

static void move_to_succeeds_with_its_last_step_and_then_for_free(void **state)
{
    scene_creature("x", "", MOVE_TO("goal"));
    assert_string_equal(actions(scene_start("x..", X_WITH_GOAL("[2, 0]")), 3),
                        "move:R move:S none:S");
    Game *game = scene_start("x", X_WITH_GOAL("[0, 0]"));
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"),
                    "that succeeded without spending the turn, as it was there already");
}

static void a_walker_opens_a_door_as_a_turn_of_its_own_or_goes_round(void **state)
{
    scene_creature("x", "`can`: [`open_doors`]", MOVE_TO("goal"));
    assert_string_equal(actions(scene_start("x+.\n.#.\n...", X_WITH_GOAL("[2, 0]")), 3),
                        "open_door:R move:R move:S");
    scene_creature("x", "", MOVE_TO("goal"));
    assert_string_equal(actions(scene_start("x+.\n.#.\n...", X_WITH_GOAL("[2, 0]")), 6),
                        "move:R move:R move:R move:R move:R move:S");
    Game *game = scene_start("x+.", X_WITH_GOAL("[2, 0]"));
    assert_string_equal(actions(game, 1), "none:F");
    assert_contains(scene_why(game, "x"), "there is no way there");
}

static void an_unset_target_fails_with_that_reason(void **state)
{
    scene_creature("x", "", MOVE_TO("goal"));
    Game *game = scene_start("x.", ONE_X);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "goal was unset");
}

static void a_door_is_opened_and_then_entered(void **state)
{
    scene_creature("x", "`can`: `open_doors`",
                   "{`type`: `sequence`, `children`: [{`type`: `open_door`}, {`type`: `enter`}, "
                   "{`type`: `close_door`}]}");
    Game *game = scene_start("x+..", ONE_X);
    assert_string_equal(actions(game, 4), "open_door:R move:R move:R close_door:S");
    assert_at(scene_actor(game, "x"), 2, 0);
    scene_creature("x", "", "{`type`: `enter`}");
    assert_string_equal(actions(scene_start("x+..", ONE_X), 1), "none:F");
}

static void follow_fails_when_near_enough(void **state)
{
    scene_creature("x", "`role`: `pet`", "{`type`: `follow`, `within`: 2}");
    assert_string_equal(actions(scene_start("x...@", ONE_X), 3), "move:R move:R none:F");
}

static void keep_distance_is_free_inside_its_band(void **state)
{
    scene_creature("x", "", "{`type`: `keep_distance`, `min`: 3, `max`: 4}");
    assert_string_equal(actions(scene_start("@x.....", ONE_X), 3), "move:R move:S none:S");
    assert_string_equal(actions(scene_start("@.....x", ONE_X), 3), "move:R move:S none:S");
}

static void a_root_that_finishes_for_free_is_ticked_again(void **state)
{
    scene_creature("x", "",
                   "{`type`: `sequence`, `children`: [" WAIT ", {`type`: `check`, `that`: true}]}");
    assert_string_equal(actions(scene_start("x", ONE_X), 3), "wait:R wait:R wait:R");
}

static void a_patrol_keeps_its_next_stop_through_a_halt(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: [{`type`: `wait`, `if`: `turn == 5`}, "
                   "{`type`: `patrol`, `route`: `goal`}]}");
    Game *game = scene_start("x...", X_WITH_GOAL("[[3, 0], [0, 0]]"));
    scene_wait(game, 7);
    assert_at(scene_actor(game, "x"), 0, 0);
}

static void speed_is_actions_per_turn(void **state)
{
    for (int speed = 50; speed <= 200; speed += 50) {
        scene_creature("x", text_of("`speed`: %d", speed), MOVE_TO("goal"));
        Game *game = scene_start("x...........", X_WITH_GOAL("[11, 0]"));
        scene_wait(game, 4);
        assert_at(scene_actor(game, "x"), speed * 4 / 100, 0);
    }
}

static void nobody_moves_or_strikes_past_a_corner_but_bars_are_none(void **state)
{
    scene_creature("x", "", WAIT);
    Game *game = scene_start("@#\n.x", ONE_X);
    scene_press(game, "n");
    assert_int_equal(game_world(game)->turn, 0);
    game = scene_start("@=\n.x", ONE_X);
    scene_press(game, "n");
    assert_int_equal(scene_actor(game, "x")->hp, 7);
}

static void the_dead_drop_what_they_carried_and_a_dead_player_ends_the_game(void **state)
{
    scene_creature("x", "`hp`: 3, `carries`: [`potion`], `attack`: {`damage`: 10}",
                   "{`type`: `attack`}");
    Game *game = scene_start("@x", ONE_X);
    scene_press(game, "llg");
    assert_int_equal(
        scene_actor(game, "player")->carried[item_named(game_world(game)->cast, "potion")], 1);
    game = scene_start("@x", ONE_X);
    scene_wait(game, 2);
    assert_int_equal(game_world(game)->outcome, OUTCOME_DIED);
    assert_non_null(game_act(game, (Action){.kind = ACTION_WAIT}));
}

static void the_player_eats_drinks_drops_and_closes(void **state)
{
    Game *game =
        scene_start("@'.", "`legend`: {`@`: {`hp`: 1, `carries`: [`meat`, `potion`, `gold`]}}");
    scene_press(game, "iauiauiadc");
    assert_int_equal(scene_actor(game, "player")->hp, 17);
    assert_int_equal(level_pile(world_level(game_world(game)), (Cell){0, 0}).item,
                     item_named(game_world(game)->cast, "gold"));
    assert_int_equal(level_terrain(world_level(game_world(game)), (Cell){1, 0}),
                     TERRAIN_CLOSED_DOOR);
}

static void the_player_remembers_what_is_out_of_sight(void **state)
{
    Game *game = scene_start("@.+..", "");
    const Level *level = world_level(game_world(game));
    assert_int_equal(level_tile(level, (Cell){4, 0})->seen_terrain, 0);
    scene_press(game, "llc");
    assert_int_equal(level_tile(level, (Cell){4, 0})->seen_terrain, TERRAIN_FLOOR + 1);
}

static void a_wind_up_takes_turns_and_can_be_dodged_or_broken(void **state)
{
    scene_creature("x", "`attack`: {`damage`: 5, `windup`: 2, `stun`: 1}", "{`type`: `attack`}");
    Game *game = scene_start(".@x", ONE_X);
    assert_string_equal(actions(game, 1), "wind_up:R");
    assert_string_equal(scene_belief(game, "x", "body"), "'winding_up'");
    assert_string_equal(actions(game, 2), "wind_up:R attack:S");
    assert_int_equal(scene_actor(game, "player")->hp, 15);
    scene_press(game, "h"); // stunned, and so goes nowhere
    assert_at(scene_actor(game, "player"), 1, 0);
    scene_press(game, "h.");
    assert_contains(scene_log(game), "6 The x strikes empty air.");

    game = scene_start(".@x", ONE_X);
    scene_press(game, ".tlt.");
    assert_string_equal(scene_belief(game, "x", "body"), "'stunned'");
    assert_string_equal(actions(game, 2), "wind_up:R wind_up:R");
    assert_int_equal(scene_actor(game, "player")->hp, 20);
}

static void a_halt_cancels_a_wind_up(void **state)
{
    scene_creature("x", "`attack`: {`windup`: 3}", "{`type`: `attack`, `while`: `turn < 2`}");
    Game *game = scene_start("@x", ONE_X);
    scene_wait(game, 2);
    assert_string_equal(scene_belief(game, "x", "body"), "'ready'");
}

static void data_makes_shoot_one_arrow_or_a_burst(void **state)
{
    scene_creature("x", "`ranged`: {`damage`: 1, `burst`: 3}", "{`type`: `shoot`}");
    Game *game = scene_start("@.=.x", ONE_X);
    assert_string_equal(actions(game, 3), "shoot:R shoot:R shoot:S");
    assert_int_equal(scene_actor(game, "player")->hp, 17);
    scene_creature("x", "`ranged`: {`range`: 3}", "{`type`: `shoot`}");
    assert_string_equal(actions(scene_start("@..x", ONE_X), 1), "shoot:S");
    assert_string_equal(actions(scene_start("@...x", ONE_X), 1), "none:F");
}

static void a_creature_picks_up_throws_drops_and_eats(void **state)
{
    scene_creature(
        "x", "`carries`: [`meat`, `gold`]",
        "{`type`: `sequence`, `children`: [{`type`: `pick_up`}, {`type`: `throw`}, {`type`: "
        "`drop`, `item`: `gold`}, {`type`: `eat`, `target`: `self`}, {`type`: `drink`}]}");
    Game *game = scene_start("@..x*", X "}, `*`: {`item`: `stone`}}");
    assert_string_equal(actions(game, 4), "pick_up:R throw:R drop:R eat:R");
    assert_int_equal(scene_actor(game, "player")->hp, 19);
}

static void a_dead_creatures_slot_is_reused_with_a_fresh_mind(void **state)
{
    scene_creature(
        "x", "`hp`: 1",
        "{`type`: `limit`, `runs`: 1, `child`: {`type`: `set`, `key`: `note`, `value`: 1}}");
    Game *game = scene_start("@x", ONE_X);
    const ActorId first = scene_actor(game, "x")->id;
    scene_press(game, ".l");
    assert_null(game_apply(game, (Input){INPUT_SPAWN, .at = {1, 0}, .what = 1}));
    assert_int_equal(actor_slot(scene_actor(game, "x")->id), actor_slot(first));
    assert_null(world_actor(game_world(game), first));
    assert_string_equal(scene_belief(game, "x", "note"), "unset");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "note"), "1");
}

static void each_smoke_bomb_lasts_twelve_turns(void **state)
{
    Game *game = scene_start(".........@.........",
                             "`legend`: {`@`: {`carries`: [`smoke_bomb`, `smoke_bomb`]}}");
    const Level *level = world_level(game_world(game));
    scene_press(game, "iathhhhht.........iatlllllt");
    for (; game_world(game)->turn < 30; scene_wait(game, 1)) {
        assert_int_equal(level_terrain(level, (Cell){4, 0}) == TERRAIN_SMOKE,
                         game_world(game)->turn < 1 + 12);
        assert_int_equal(level_terrain(level, (Cell){14, 0}) == TERRAIN_SMOKE,
                         game_world(game)->turn < 11 + 12);
    }
}

static Game *haunt(const char *hero, const char *rows)
{
    scene_creature("hero", "", hero);
    scene_creature("x", "`role`: `pet`, `hp`: 500", WAIT);
    Game *game = scene_start(rows, "`legend`: {`@`: {`hp`: 5}, `x`: {`creature`: `x`, `hp`: 400}}");
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_true(game_load_autopilot(game, diagnostics));
    bt_diagnostics_destroy(diagnostics);
    scene_press(game, "G");
    return game;
}

static void a_ghost_heals_itself_and_never_whoever_shares_its_cell(void **state)
{
    Game *game = haunt("{`type`: `heal`, `target`: `self`}", "@x");
    assert_null(game_act(game, (Action){.kind = ACTION_NONE}));
    scene_press(game, "l");
    assert_null(game_act(game, (Action){.kind = ACTION_NONE}));
    assert_int_equal(scene_actor(game, "player")->hp, 13);
    assert_int_equal(scene_actor(game, "x")->hp, 400);
}

static void a_ghost_cannot_swap_anybody_into_an_occupied_cell(void **state)
{
    Game *game = haunt(MOVE_TO("home"), "@xxx");
    scene_press(game, "lll");
    for (int turn = 0; turn < 6; turn++)
        assert_null(game_act(game, (Action){.kind = ACTION_NONE}));
    for (int16_t x = 1; x <= 3; x++)
        assert_non_null(world_actor_at(game_world(game), (Cell){x, 0}));
}

static void a_door_does_not_close_on_a_pile(void **state)
{
    Game *game = scene_start("@o", "`legend`: {`o`: {`terrain`: `open_door`, `item`: `gold`}}");
    assert_string_equal(game_act(game, (Action){ACTION_CLOSE_DOOR, .at = {1, 0}}),
                        "something is in the doorway");
}

static void play_keys(Game *game, const char *keys, int turns)
{
    Script script = {.keys = keys};
    while (turns-- > 0 && script_play_turn(&script, game))
        continue;
}

static void no_automatic_move_attacks(void **state)
{
    scene_creature("sleeper", "`asleep`: true, `hp`: 50, `senses`: {`hearing`: 0}",
                   "{`type`: `wait`}");
    const char *legend = "`legend`: {`s`: {`creature`: `sleeper`}, `$`: {`item`: `gold`}}";
    static const char *const commands[] = {"oooo", ">>>>", "LLLL"};
    for (int i = 0; i < BT_COUNT(commands); i++) {
        Game *game = scene_start("@.s..$>", legend);
        play_keys(game, commands[i], 8);
        assert_int_equal(scene_actor(game, "sleeper")->hp, 50);
        assert_at(scene_actor(game, "player"), 1, 0);
    }
    Game *game = scene_start("@.s.$\n.....", legend);
    play_keys(game, "ooo", 8);
    assert_int_equal(scene_actor(game, "sleeper")->hp, 50);
    assert_contains(scene_log(game), "You pick up");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_to_succeeds_with_its_last_step_and_then_for_free),
        cmocka_unit_test(a_walker_opens_a_door_as_a_turn_of_its_own_or_goes_round),
        cmocka_unit_test(an_unset_target_fails_with_that_reason),
        cmocka_unit_test(a_door_is_opened_and_then_entered),
        cmocka_unit_test(follow_fails_when_near_enough),
        cmocka_unit_test(keep_distance_is_free_inside_its_band),
        cmocka_unit_test(a_root_that_finishes_for_free_is_ticked_again),
        cmocka_unit_test(a_patrol_keeps_its_next_stop_through_a_halt),
        cmocka_unit_test(speed_is_actions_per_turn),
        cmocka_unit_test(nobody_moves_or_strikes_past_a_corner_but_bars_are_none),
        cmocka_unit_test(the_dead_drop_what_they_carried_and_a_dead_player_ends_the_game),
        cmocka_unit_test(the_player_eats_drinks_drops_and_closes),
        cmocka_unit_test(the_player_remembers_what_is_out_of_sight),
        cmocka_unit_test(a_wind_up_takes_turns_and_can_be_dodged_or_broken),
        cmocka_unit_test(a_halt_cancels_a_wind_up),
        cmocka_unit_test(data_makes_shoot_one_arrow_or_a_burst),
        cmocka_unit_test(a_creature_picks_up_throws_drops_and_eats),
        cmocka_unit_test(a_dead_creatures_slot_is_reused_with_a_fresh_mind),
        cmocka_unit_test(each_smoke_bomb_lasts_twelve_turns),
        cmocka_unit_test(a_ghost_heals_itself_and_never_whoever_shares_its_cell),
        cmocka_unit_test(a_ghost_cannot_swap_anybody_into_an_occupied_cell),
        cmocka_unit_test(a_door_does_not_close_on_a_pile),
        cmocka_unit_test(no_automatic_move_attacks),
    };
    return RUN_TESTS(tests);
}
