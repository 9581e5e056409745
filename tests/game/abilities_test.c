/* Abilities, their effects, and triggers. */
#include "game/narration/explain.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/body.h"
#include "tests/support/things.h"

#define DOES(effects) "`does`: [" effects "]"
#define DAMAGE(amount) "{`type`: `damage`, `amount`: " amount "}"

/* Who is where after one effect, aimed from afar at the nearest enemy. */
static const char *after(const char *rows, const char *effect)
{
    return roll_call(perform_once(rows, text_of("`range`: 9, `does`: [%s]", effect), NULL));
}

static void numbers_are_read_as_the_doer_with_it_for_the_target(void **state)
{
    assert_string_equal(after("x.v", DAMAGE("`it.secret - n`")), "x 0,0 10; v 2,0 6");
    assert_string_equal(after("x.v", DAMAGE("`u`") "," DAMAGE("2.0")), "x 0,0 10; v 2,0 8");
    assert_string_equal(after("x.v", DAMAGE("`-n`")), "x 0,0 10; v 2,0 10");
    assert_string_equal(after("x.v", "{`type`: `damage`, `amount`: 4, `if`: `it.hp < 10`}"),
                        "x 0,0 10; v 2,0 10");
    assert_string_equal(after("x.w", "{`type`: `heal`, `amount`: 99}, {`type`: `damage`, `on`: "
                                     "`self`, `amount`: `it.hp - 1`}"),
                        "x 0,0 1; w 2,0 10");
}

static void damage_wakes_another_and_names_its_doer_but_is_never_tripled(void **state)
{
    write_doer("`abilities`: {`a`: {`range`: 1, " DOES(DAMAGE("2")) "}},",
               "{`type`: `perform`, `ability`: `a`}");
    Game *game = things_start("xv");
    scene_actor(game, "v")->body = BODY_ASLEEP;
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "x 0,0 10; v 1,0 8");
    assert_string_equal(scene_belief(game, "v", "attacker"), "x (0,0)");
    assert_string_equal(scene_belief(game, "v", "body"), "'ready'");
    assert_string_equal(log_of(game),
                        "The x performs a. The v takes 2 damage from the x. The v wakes.");
    assert_contains(
        RUN("why", scratch_path("scene.json"), "--turn", "1", "--who", "v", "--not", "hp").out,
        "lost 2 health on turn 1, to the ability \"a\" of the x (x.json:1)");
}

static void a_stun_costs_that_many_turns_whoever_acts_first(void **state)
{
    static const char *const rows[] = {"x.v", "v.x"};
    for (int i = 0; i < BT_COUNT(rows); i++) {
        Game *game =
            perform_once(rows[i], "`range`: 2, " DOES("{`type`: `stun`, `turns`: 3}"), NULL);
        int lost = 0;
        for (; game_world(game)->turn < 9; scene_wait(game, 1))
            lost += game_history(game, scene_actor(game, "v"))->last.idle == IDLE_STUNNED;
        assert_int_equal(lost, 3);
    }
}

static void a_push_slides_until_something_stops_it_and_a_teleport_finds_a_free_cell(void **state)
{
    assert_string_equal(after("xv...", "{`type`: `push`, `steps`: 2}"), "x 0,0 10; v 3,0 10");
    assert_string_equal(after("xv.#.", "{`type`: `push`, `steps`: 64}"), "x 0,0 10; v 2,0 10");
    assert_string_equal(after("x...v", "{`type`: `push`, `steps`: -9}"), "x 0,0 10; v 1,0 10");
    assert_string_equal(after("x...v", "{`type`: `teleport`}"), "x 3,0 10; v 4,0 10");
    assert_string_equal(
        roll_call(perform_once(
            "x#.", "`range`: 2, `through_walls`: true, " DOES("{`type`: `teleport`}"), "[2, 0]")),
        "x 2,0 10");
}

static void a_spawn_takes_the_nearest_free_cells_and_may_be_gone_after_its_turns(void **state)
{
    Game *game = perform_once(
        "x...", DOES("{`type`: `spawn`, `count`: 2, `turns`: 2, `blackboard`: {`n`: `n + 1`}}"),
        NULL);
    assert_string_equal(roll_call(game), "x 0,0 10; x 1,0 10; x 2,0 10");
    assert_string_equal(scene_belief(game, "#2", "n"), "4");
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "x 0,0 10; x 1,0 10; x 2,0 10");
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "x 0,0 10");

    game =
        perform_once("x", DOES("{`type`: `spawn`, `item`: `gold`, `count`: 3, `turns`: 1}"), NULL);
    assert_int_equal(level_pile(world_level(game_world(game)), cell_at(0, 0)).count, 3);
    scene_wait(game, 1);
    assert_int_equal(level_pile(world_level(game_world(game)), cell_at(0, 0)).count, 0);
}

static void keys_items_and_rumors_can_be_given(void **state)
{
    Game *game = perform_once(
        "fx.v",
        "`range`: 2, " DOES("{`type`: `set`, `key`: `secret`, `value`: `it.secret + n`, `for`: 1},"
                            "{`type`: `set`, `key`: `lacked`, `value`: 1},"
                            "{`type`: `give`, `item`: `gold`, `count`: 5},"
                            "{`type`: `give`, `item`: `gold`, `count`: -2},"
                            "{`type`: `noise`, `on`: `self`, `loudness`: 5, `about`: `it`}"),
        NULL);
    assert_string_equal(scene_belief(game, "v", "secret"), "10");
    assert_contains(log_of(game), "The v gains 5 gold coins. The v loses 2 gold coins.");
    assert_string_equal(scene_belief(game, "f", "rumor"), "v (3,0)");
    assert_string_equal(scene_belief(game, "v", "rumor"), "unset");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "v", "secret"), "10");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "v", "secret"), "unset");
}

static const char *first_row(const Game *game)
{
    const Level *level = world_level(game_world(game));
    BtText row = {0};
    for (int x = 0; x < level->width; x++)
        bt_text_format(&row, "%c", terrain_info[level_terrain(level, cell_at(x, 0))].glyph);
    return keep(bt_text_take(&row));
}

static void terrain_changes_back_and_spares_stairs_and_whoever_it_would_wall_in(void **state)
{
    Game *game = perform_once(
        ";x.>v.#.", "`radius`: 9, " DOES("{`type`: `terrain`, `name`: `bars`, `turns`: 2}"), NULL);
    assert_string_equal(first_row(game), "=.=>.=#.");
    scene_wait(game, 2);
    assert_string_equal(first_row(game), ";..>..#.");
}

static void removal_is_no_death_and_the_first_ending_counts(void **state)
{
    Game *game = perform_once("xv", "`range`: 1, " DOES("{`type`: `remove`}"), NULL);
    assert_string_equal(log_of(game), "The x performs a. The v is gone.");
    game = perform_once(
        "x@", DOES("{`type`: `end`, `outcome`: `won`}, {`type`: `end`, `outcome`: `died`}"), NULL);
    assert_int_equal(game_world(game)->outcome, OUTCOME_WON);
    game = perform_once("x@", DOES("{`type`: `end`, `outcome`: `died`}"), NULL);
    assert_int_equal(game_world(game)->outcome, OUTCOME_DIED);
    assert_null(game_save(game, scratch_path("over.json")));
    assert_int_equal(RUN("run", "--load", scratch_path("over.json"), "--turns", "1").status, 0);
}

static const char *blast(const char *rows, const char *fields)
{
    return roll_call(perform_once(rows, text_of("%s, " DOES(DAMAGE("1")), fields), NULL));
}

static void an_area_takes_those_in_view_whom_it_hits_but_not_the_doer(void **state)
{
    assert_string_equal(blast("v.fx#v", "`radius`: 2"), "v 0,0 10; f 2,0 9; x 3,0 10; v 5,0 10");
    assert_string_equal(blast("vxf", "`radius`: 1, `hits`: `enemies`"),
                        "v 0,0 9; x 1,0 10; f 2,0 10");
    assert_string_equal(blast("vxf", "`radius`: 1, `hits`: `friends`"),
                        "v 0,0 10; x 1,0 10; f 2,0 9");
    assert_string_equal(blast("xf.v", "`range`: 3, `missile`: true"),
                        "x 0,0 10; f 1,0 9; v 3,0 10");
    assert_string_equal(blast("xf.v", "`range`: 3"), "x 0,0 10; f 1,0 10; v 3,0 9");
}

static void victims_are_fixed_as_it_lands_and_each_effect_falls_on_all_in_turn(void **state)
{
    Game *game =
        perform_once("..wxv..",
                     "`radius`: 1, `says`: `spins`, " DOES("{`type`: `push`, `steps`: 2}," DAMAGE(
                         "1") ", {`type`: `damage`, `on`: `self`, `amount`: 1}"),
                     NULL);
    assert_string_equal(
        log_of(game), "The x spins. W is pushed 2 steps. The v is pushed 2 steps. W takes 1 "
                      "damage from the x. The v takes 1 damage from the x. The x takes 1 damage.");
    assert_string_equal(blast("x", "`radius`: 1"), "x 0,0 10");
}

static void performing_fails_for_free_and_says_why(void **state)
{
    static const char *const cases[][4] = {
        {"x.v", "`range`: 1", "`enemy`", "out of range"},
        {"x#.", "`range`: 5", "[2, 0]", "no clear line"},
        {"x", "`range`: 5", "`enemy`", "it perceived no enemy"},
        {"xv", "`range`: 1, `if`: `it.secret < n`", "`enemy`",
         "it.secret was 7 (not less than n (3))"},
        {"x", DOES("{`type`: `spawn`}"), "`enemy`", "no room"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Game *game = perform_once(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(scene_action(game, "x"), "wait");
        assert_contains(scene_why(game, "x"), cases[i][3]);
    }
}

static void a_wind_up_lands_where_it_was_aimed_unless_a_stun_cancels_it(void **state)
{
    const char *slam = "`range`: 3, `windup`: 2, " DOES(DAMAGE("4"));
    Game *game = perform_once("x.@.", slam, "`player`");
    assert_contains(scene_why(game, "x"), "wound up \"a\"");
    scene_wait(game, 2);
    assert_int_equal(scene_actor(game, "player")->hp, 16);

    game = perform_once("x.@.", slam, "`player`");
    scene_press(game, "l.");
    assert_string_equal(scene_action(game, "x"), "perform");
    assert_int_equal(scene_actor(game, "player")->hp, 20);

    game = perform_once("x.@.", slam, "`player`");
    stun(game_world(game), scene_actor(game, "x"), 2);
    scene_wait(game, 3);
    assert_int_equal(scene_actor(game, "player")->hp, 20);
}

#define ON(occasion, fields) "`on`: {`" occasion "`: {" fields "}},"
#define SET_OWN(key, value) "{`type`: `set`, `on`: `self`, `key`: `" key "`, `value`: `" value "`}"

static void triggers_know_the_other_party_and_the_amount_after_armor(void **state)
{
    write_doer("`armor`: 1, " ON("hurt", DOES(SET_OWN("n", "amount") "," SET_OWN("u", "other"))),
               NULL);
    Game *game = things_start("@x");
    scene_press(game, "Fl");
    assert_string_equal(scene_belief(game, "x", "n"), "2");
    assert_string_equal(scene_belief(game, "x", "u"), "player (0,0)");

    write_doer("`armor`: 9, " ON("hurt", DOES(SET_OWN("n", "0"))), NULL);
    game = things_start("@x");
    scene_press(game, "Fl");
    assert_string_equal(scene_belief(game, "x", "n"), "3");

    write_doer(ON("hit", DOES(SET_OWN("n", "amount * it.secret") "," DAMAGE("1"))),
               "{`type`: `attack`}");
    game = things_start("xv");
    scene_wait(game, 1);
    assert_string_equal(text_of("%s %s", scene_belief(game, "x", "n"), roll_call(game)),
                        "14 x 0,0 10; v 1,0 7");
}

static void the_dead_can_still_read_their_keys_as_their_trigger_spawns(void **state)
{
    write_doer("`hp`: 1, " ON("death", DOES("{`type`: `spawn`, `creature`: `v`, `count`: `n - 1`, "
                                            "`blackboard`: {`secret`: `max_hp + other.hp`}}")),
               NULL);
    Game *game = things_start("@x..");
    scene_press(game, "Fl");
    assert_string_equal(roll_call(game), "v 1,0 10; v 2,0 10");
    assert_string_equal(scene_belief(game, "#3", "secret"), "21");
}

static void the_turn_trigger_runs_asleep_and_in_every_tier(void **state)
{
    write_doer("`asleep`: true, `speed`: 300, " ON("turn", DOES(SET_OWN("n", "n + 1"))), NULL);
    Game *game = scene_start("x#.....@",
                             "`tiers`: {`near`: 1, `far`: 2}, `legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 5);
    assert_string_equal(scene_belief(game, "x", "n"), "8");
}

static void a_chain_stops_only_at_ten_thousand_effects_and_says_so(void **state)
{
    write_doer("`hp`: 20000, " ON("hurt", DOES(DAMAGE("1"))), NULL);
    Game *game = things_start("@x");
    scene_press(game, "Fl");
    assert_string_equal(roll_call(game), "x 1,0 9998");
    assert_contains(log_of(game), "the rest were dropped");

    write_doer(text_of("`hp`: 20000, " ON("hurt", DOES("%s")), repeated(DAMAGE("1") ",", 30)),
               NULL);
    game = things_start("@x");
    scene_press(game, "Fl");
    assert_string_equal(roll_call(game), "x 1,0 9998");

    game = scene_start(text_of("@%s", repeated("e", 14)),
                       "`legend`: {`e`: {`creature`: `bloat`}, `@`: {`hp`: 99}}");
    scene_press(game, "Fl");
    assert_null(game_find_actor(game, "bloat"));
    assert_int_equal(game_world(game)->limits_reached, 0);
}

static void the_player_may_wear_a_creatures_body_keys_and_triggers(void **state)
{
    write_doer("`hp`: 33, `speed`: 300, " ON("turn", DOES(SET_OWN("n", "n + 1"))), NULL);
    Game *game = scene_start("@..", "`legend`: {`@`: {`creature`: `x`, `blackboard`: {`n`: 10}}}");
    scene_press(game, "l");
    assert_null(game_save(game, scratch_path("worn.json")));
    game = scene_open_with((GameOptions){.save_path = scratch_path("worn.json")});
    scene_press(game, ".");
    assert_at(scene_actor(game, "player"), 1, 0);
    assert_int_equal(scene_actor(game, "player")->hp, 33);
    assert_string_equal(scene_belief(game, "player", "n"), "12");
}

static void all_senses_perceive_the_whole_level(void **state)
{
    write_doer(
        "`senses`: {`all`: true},",
        "{`type`: `wait`, `services`: [{`type`: `set`, `key`: `n`, `value`: `count(creatures)`}]}");
    Game *game = things_start(text_of("x#%sv.f", repeated(",", 100)));
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "enemy"), "v (102,0)");
    assert_string_equal(scene_belief(game, "x", "n"), "2");
}

static void a_rerun_finds_a_changed_effect_and_looking_tells_of_it(void **state)
{
    write_doer(ON("turn", DOES("{`type`: `heal`, `amount`: 1}")) "`hp`: 50,", NULL);
    Game *game = scene_start("x", "`legend`: {`x`: {`creature`: `x`, `hp`: 1}}");
    scene_wait(game, 3);
    const char *path =
        bt_tree_file_path(species_of(game_world(game), scene_actor(game, "x"))->tree, 0);
    write_doer(ON("turn", DOES("{`type`: `heal`, `amount`: 2}")) "`hp`: 50,", NULL);
    reloader_load_again(&game->reloader, game->content, path, NULL);
    Rerun rerun = {0};
    game_rerun(game, 0, &rerun);
    assert_contains(rerun.verdict, "Turn 1: the x has 3 health of 50; before, 2 of 50.");
    rerun_release(&rerun);

    game = perform_once("x",
                        "`range`: 4, `windup`: 1, " DOES(
                            DAMAGE("`n + 1`") ", {`type`: `spawn`, `creature`: `v`, `turns`: 5}"),
                        NULL);
    BtText powers = {0};
    add_powers(&powers, species_of(game_world(game), scene_actor(game, "x")),
               stats_of(game_world(game), scene_actor(game, "x"))->armor);
    assert_string_equal(
        keep(bt_text_take(&powers)),
        " A: (n + 1) damage, spawns v for 5 turns; from 4 steps off; winds up for 1.");
}

static void a_mistake_is_a_located_error_with_a_suggestion(void **state)
{
    static const char *const cases[][2] = {
        {"{`type`: `damge`}", "did you mean \"damage\""},
        {"{`type`: `damage`}", "damage needs \"amount\""},
        {"{`type`: `damage`, `amont`: 1}", "did you mean \"amount\""},
        {"{`type`: `heal`, `amount`: 1, `turns`: 1}", "heal has no field \"turns\""},
        {DAMAGE("`other.hp`"), "no key \"other\""},
        {DAMAGE("`it`"), "needs a number"},
        {DAMAGE("1.5"), "must be a whole number"},
        {"{`type`: `push`, `steps`: 65}", "from -64 to 64"},
        {"{`type`: `spawn`, `count`: 100}", "to 99"},
        {"{`type`: `status`, `name`: `poisond`}", "did you mean \"poisoned\""},
        {"{`type`: `spawn`, `creature`: `fire`}", "has \"object\" at its top"},
        {"{`type`: `spawn`, `object`: `fire`, `blackboard`: {`aeg`: 1}}", "did you mean \"age\""},
        {"{`type`: `spawn`, `object`: `fire`, `item`: `gold`}", "only one of"},
        {"{`type`: `terrain`, `name`: `gras`}", "did you mean \"grass\""},
        {"{`type`: `give`, `item`: `glod`}", "did you mean \"gold\""},
        {"{`type`: `set`, `on`: `self`, `key`: `hp`, `value`: 1}", "cannot be set"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *errors =
            doers_errors(text_of("`abilities`: {`a`: {`does`: [%s]}},", cases[i][0]));
        assert_contains(errors, cases[i][1]);
        assert_contains(errors, "x.json:1:");
    }
    assert_contains(doers_errors(ON("deth", "")), "did you mean \"death\"");
    assert_contains(doers_errors(ON("death", "`range`: 2")), "a trigger is not aimed");
    assert_contains(doers_errors(ON("death", "`radius`: 21")), "20");
    write_doer("`abilities`: {`slam`: {}},", "{`type`: `perform`, `ability`: `slma`}");
    assert_contains(RUN("check", scratch_path("x.json")).err, "did you mean \"slam\"");
}

/* `v` waits until it loses a turn. Returns how many turns it loses, of the first ten. */
static int turns_lost(Game *game)
{
    int lost = 0;
    for (int turn = 1; turn <= 10; turn++) {
        scene_wait(game, 1);
        lost += strcmp(scene_action(game, "v"), "wait") != 0;
    }
    return lost;
}

static void a_stun_or_a_sleep_of_two_turns_costs_two_whoever_acts_first(void **state)
{
    static const char *const ways[][2] = {
        {"`attack`: {`damage`: 0, `stun`: 2},", "`type`: `attack`"},
        {"`abilities`: {`a`: {`range`: 1, `does`: [{`type`: `stun`, `turns`: 2}]}},",
         "`type`: `perform`, `ability`: `a`"},
        {"`abilities`: {`a`: {`range`: 1, `does`: [{`type`: `sleep`, `turns`: 2}]}},",
         "`type`: `perform`, `ability`: `a`"},
    };
    for (int i = 0; i < BT_COUNT(ways); i++) {
        write_doer(ways[i][0], text_of("{%s, `if`: `turn == 1`}", ways[i][1]));
        assert_int_equal(turns_lost(things_start("xv")), 2);
        assert_int_equal(turns_lost(things_start("vx")), 2);
    }
}

static void note_cause(void *context, const World *world, const Event *event)
{
    if (event->kind == EVENT_EFFECT)
        bt_text_format(context, "%s of %s by %s; ", event->cause.effect->type->name,
                       event->cause.ability->name,
                       actor_name(world, world_actor(world, event->cause.doer)));
}

static void a_blow_and_a_shot_are_effects_with_a_cause(void **state)
{
    write_doer("`attack`: {`stun`: 1}, `ranged`: {},",
               "{`type`: `sequence`, `children`: [{`type`: `attack`}, {`type`: `shoot`}]}");
    Game *game = things_start("xv");
    BtText causes = {0};
    game->timeline->listener = (Listener){&causes, NULL, note_cause};
    scene_wait(game, 2);
    assert_string_equal(keep(bt_text_take(&causes)),
                        "damage of attack by x; stun of attack by x; damage of shoot by x; ");
}

static void a_status_may_say_what_its_start_and_its_end_mean(void **state)
{
    scratch_json("calm.json",
                 "{`status`: {`start_text`: `A hush falls`, `end_text`: `The storm breaks`}}");
    scratch_json("menhir.json", "{`object`: {`solid`: false, `on`: {`entered`: {`does`: [{`type`: "
                                "`status`, `name`: `calm`, `turns`: 2}]}}}}");
    Game *game = scene_open(
        scratch_json("moor.json", "{`rows`: [`@o`], `legend`: {`o`: {`object`: `menhir`}}}"), 1);
    scene_press(game, "l...");
    assert_contains(scene_log(game), "A hush falls.");
    assert_contains(scene_log(game), "The storm breaks.");
    assert_lacks(scene_log(game), "calm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_the_doer_with_it_for_the_target),
        cmocka_unit_test(damage_wakes_another_and_names_its_doer_but_is_never_tripled),
        cmocka_unit_test(a_stun_costs_that_many_turns_whoever_acts_first),
        cmocka_unit_test(a_push_slides_until_something_stops_it_and_a_teleport_finds_a_free_cell),
        cmocka_unit_test(a_spawn_takes_the_nearest_free_cells_and_may_be_gone_after_its_turns),
        cmocka_unit_test(keys_items_and_rumors_can_be_given),
        cmocka_unit_test(terrain_changes_back_and_spares_stairs_and_whoever_it_would_wall_in),
        cmocka_unit_test(removal_is_no_death_and_the_first_ending_counts),
        cmocka_unit_test(an_area_takes_those_in_view_whom_it_hits_but_not_the_doer),
        cmocka_unit_test(victims_are_fixed_as_it_lands_and_each_effect_falls_on_all_in_turn),
        cmocka_unit_test(performing_fails_for_free_and_says_why),
        cmocka_unit_test(a_wind_up_lands_where_it_was_aimed_unless_a_stun_cancels_it),
        cmocka_unit_test(triggers_know_the_other_party_and_the_amount_after_armor),
        cmocka_unit_test(the_dead_can_still_read_their_keys_as_their_trigger_spawns),
        cmocka_unit_test(the_turn_trigger_runs_asleep_and_in_every_tier),
        cmocka_unit_test(a_chain_stops_only_at_ten_thousand_effects_and_says_so),
        cmocka_unit_test(the_player_may_wear_a_creatures_body_keys_and_triggers),
        cmocka_unit_test(all_senses_perceive_the_whole_level),
        cmocka_unit_test(a_rerun_finds_a_changed_effect_and_looking_tells_of_it),
        cmocka_unit_test(a_mistake_is_a_located_error_with_a_suggestion),
        cmocka_unit_test(a_stun_or_a_sleep_of_two_turns_costs_two_whoever_acts_first),
        cmocka_unit_test(a_blow_and_a_shot_are_effects_with_a_cause),
        cmocka_unit_test(a_status_may_say_what_its_start_and_its_end_mean),
    };
    return RUN_TESTS(tests);
}
