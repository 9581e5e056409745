/* Tags, `incoming` and `outgoing` rules, the triggers `dealt` and `witness`, spawns and shapes. */
#include "game/sim/world/items.h"
#include "tests/support/things.h"

#define ATTACK "{`type`: `attack`}"
#define WAIT "{`type`: `wait`}"
#define ON_TURN_1(node)                                                                            \
    "{`type`: `selector`, `children`: [{`type`: `sequence`, `if`: `turn == 1`, `children`: [" node \
    "]}, " WAIT "]}"
#define PERFORM ON_TURN_1("{`type`: `perform`, `ability`: `a`}")

/* x has `body` and does `root`, and v has `victim`. One turn is played. */
static Game *clash(const char *rows, const char *body, const char *root, const char *victim)
{
    write_doer(body, root);
    Game *game = things_start_against(rows, victim);
    scene_wait(game, 1);
    return game;
}

static Game *cast_on(const char *effects, const char *victim)
{
    return clash("x.v...", text_of("`abilities`: {`a`: {`range`: 5, `does`: [%s]}},", effects),
                 PERFORM, victim);
}

static int hp_of(const Game *game, const char *name)
{
    return scene_actor(game, name)->hp;
}

static void an_event_has_its_type_its_tags_and_how_it_came(void **state)
{
    static const struct {
        const char *word, *body, *root;
        bool holds;
    } cases[] = {
        {"damage", "", ATTACK, true},
        {"melee", "", ATTACK, true},
        {"missile", "", ATTACK, false},
        {"fire", "`attack`: {`tags`: [`fire`]},", ATTACK, true},
        {"fire", "", ATTACK, false},
        {"missile", "`ranged`: {},", "{`type`: `shoot`}", true},
        {"cold", "`ranged`: {`tags`: [`cold`]},", "{`type`: `shoot`}", true},
        {"missile", "`carries`: [`stone`],", "{`type`: `throw`}", true},
        {"missile",
         "`abilities`: {`a`: {`range`: 2, `missile`: true, `does`: [{`type`: `damage`, `amount`: "
         "1}]}},",
         PERFORM, true},
        {"acid",
         "`abilities`: {`a`: {`range`: 2, `does`: [{`type`: `damage`, `amount`: 1, `tags`: "
         "[`acid`]}]}},",
         PERFORM, true},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Game *game =
            clash("xv", cases[i].body, cases[i].root,
                  text_of("`incoming`: [{`if`: `has(event, '%s')`, `amount`: 7}],", cases[i].word));
        assert_int_equal(hp_of(game, "v") == 3, cases[i].holds);
    }
}

static void
the_order_is_sneak_attack_outgoing_incoming_statuses_armor_with_one_rounding(void **state)
{
    write_thing("status", "s", "`creature`: {`incoming`: [{`amount`: `amount * 10`}]}", "");
    const Game *game = clash(
        "xv", "`attack`: {`damage`: 3}, `outgoing`: [{`amount`: `amount + 1`}],", ATTACK,
        "`hp`: 100, `asleep`: true, `armor`: 2, `statuses`: [`s`], "
        "`incoming`: [{`amount`: `amount / 4`}, {`amount`: `seen`}, {`amount`: `amount + 0.13`}],");
    assert_int_equal(hp_of(game, "v"), 100 - 24); // ((3 * 3 + 1) / 4 + 0.13) * 10, rounded, less 2
}

static void a_cancelled_blow_wakes_but_neither_stuns_nor_triggers(void **state)
{
    const Game *game = clash("xv",
                             "`attack`: {`stun`: 3}, `on`: {`hit`: {`does`: [{`type`: `set`, `on`: "
                             "`self`, `key`: `n`, `value`: 0}]}},",
                             ATTACK, "`asleep`: true, `incoming`: [{`amount`: 0}, {`amount`: 5}],");
    assert_int_equal(hp_of(game, "v"), 10);
    assert_int_equal(scene_actor(game, "v")->body, BODY_READY);
    assert_contains(scene_belief(game, "v", "attacker"), "x");
    assert_string_equal(scene_belief(game, "x", "n"), "3");
}

static void a_harmless_blow_that_no_rule_touches_still_stuns(void **state)
{
    const Game *game = clash("xv", "`attack`: {`damage`: 0, `stun`: 3},", ATTACK,
                             "`incoming`: [{`if`: `false`, `amount`: 0}],");
    assert_int_equal(scene_actor(game, "v")->body, BODY_STUNNED);
}

static void the_log_says_what_was_cancelled_and_by_what(void **state)
{
    const char *burn = "{`type`: `damage`, `amount`: 1, `tags`: [`fire`]}";
    assert_contains(scene_log(cast_on(burn, "`incoming`: [{`amount`: 0}],")),
                    "is unaffected by the fire damage.");
    write_thing("status", "warded", "`creature`: {`incoming`: [{`amount`: 0}]}", "");
    assert_contains(scene_log(cast_on(burn, "`statuses`: [`warded`],")),
                    "is unaffected by the fire damage, because of the warded status.");
    const char *log = scene_log(cast_on(burn, "`incoming`: [{`amount`: 0, `says`: `shrugs`}],"));
    assert_contains(log, "shrugs");
    assert_lacks(log, "unaffected");
}

static void negative_damage_heals_past_armor(void **state)
{
    const Game *game = clash("xw", "", ATTACK, "`armor`: 1, `incoming`: [{`amount`: `-amount`}],");
    assert_int_equal(hp_of(game, "w"), 7);
    assert_string_equal(scene_belief(game, "w", "attacker"), "unset");
}

static void a_rule_changes_only_its_own_type_of_effect(void **state)
{
    write_thing("status", "s", "", "");
    write_thing("status", "t", "", "");
    const Game *game = cast_on(
        "{`type`: `status`, `name`: `s`}, {`type`: `status`, `name`: `t`, `turns`: 4}, "
        "{`type`: `push`, `steps`: 3}, {`type`: `sleep`}, {`type`: `damage`, `amount`: 1}",
        "`incoming`: [{`type`: `status`, `if`: `has(event, 's')`, `amount`: 0}, "
        "{`type`: `status`, `amount`: `amount * 2`}, {`type`: `push`, `amount`: `amount - 2`}],");
    const Actor *victim = scene_actor(game, "v");
    assert_int_equal(victim->status_count, 1);
    assert_int_equal(victim->statuses[0].until, 1 + 8);
    assert_string_equal(roll_call(game), "x 0,0 10; v 3,0 9");
    game = cast_on("{`type`: `sleep`}",
                   "`incoming`: [{`type`: `sleep`, `if`: `amount == 1`, `amount`: 0}],");
    assert_int_equal(scene_actor(game, "v")->body, BODY_READY);
}

static void a_mirror_returns_the_amount_from_before_its_rule(void **state)
{
    const Game *game =
        cast_on("{`type`: `damage`, `amount`: 4}",
                "`incoming`: [{`amount`: 0, `does`: [{`type`: `damage`, `amount`: `amount`}]}],");
    assert_string_equal(roll_call(game), "x 0,0 6; v 2,0 10");
}

static void two_mirrors_stop_at_the_limit_of_a_chain(void **state)
{
    const char *mirror = "`incoming`: [{`amount`: 0, `does`: [{`type`: `damage`, `amount`: 1}]}],";
    const Game *game = clash("xv", mirror, ATTACK, mirror);
    assert_true(game_world(game)->limits_reached >> LIMIT_CHAIN & 1);
}

static void a_shield_stops_only_blows_from_in_front(void **state)
{
    const char *shield = "`incoming`: [{`if`: `angle(other) < 60`, `amount`: 0}],"; // v faces south
    assert_int_equal(hp_of(clash(".v\nx.", "", ATTACK, shield), "v"), 10);
    assert_int_equal(hp_of(clash("xv", "", ATTACK, shield), "v"), 8);
    write_doer("", "{`type`: `set`, `key`: `n`, `value`: `angle(enemy)`}");
    Game *game = things_start("..v\nx..");
    scene_wait(game, 1);
    assert_contains(scene_belief(game, "x", "n"), "116.6");
}

static void harm_to_oneself_has_no_other_party_and_skips_outgoing_and_dealt(void **state)
{
    const Game *game = clash(
        "x",
        "`on`: {`turn`: {`does`: [{`type`: `damage`, `amount`: 1}]}, `dealt`: {`does`: [{`type`: "
        "`heal`, `on`: `self`, `amount`: 9}]}}, "
        "`outgoing`: [{`amount`: 5}], `incoming`: [{`if`: `not other`, `amount`: `amount * 2`}],",
        WAIT, "");
    assert_int_equal(hp_of(game, "x"), 8);
}

static void dealt_knows_a_victim_who_has_just_died(void **state)
{
    const Game *game = clash(
        "xv",
        "`attack`: {`damage`: 12}, `on`: {`dealt`: {`if`: `has(event, 'death') and has(it, "
        "'big')`, "
        "`does`: [{`type`: `spawn`, `kind`: `kind(it)`, `blackboard`: {`secret`: `amount`}}]}},",
        ATTACK, "`tags`: [`big`],");
    assert_string_equal(roll_call(game), "x 0,0 10; v 1,0 10");
    assert_string_equal(scene_belief(game, "v", "secret"), "12");
    assert_contains(scene_belief(game, "v", "summoner"), "x");
}

static void a_witness_sees_harm_healing_and_theft_and_the_culprit_only_if_in_view(void **state)
{
    const char *witness =
        "`carries`: [`gold`], `senses`: {`sight`: 3}, `on`: {`witness`: {`does`: ["
        "{`type`: `set`, `on`: `self`, `key`: `seen`, `value`: `other`}, "
        "{`type`: `set`, `on`: `self`, `key`: `secret`, `value`: `if(has(event, 'theft'), 100, "
        "if(has(event, 'heal'), -amount, amount))`}]}},";
    const Game *game = clash("xw.v", "", ATTACK, witness);
    assert_contains(scene_belief(game, "#2", "seen"), "x");
    assert_string_equal(scene_belief(game, "#2", "secret"), "2");
    assert_string_equal(scene_belief(game, "w", "secret"), "7"); // the victim is no witness
    game = clash("xw..v", "", "{`type`: `steal`}", witness);
    assert_string_equal(scene_belief(game, "#2", "seen"), "unset");
    assert_string_equal(scene_belief(game, "#2", "secret"), "100");
    game = clash("xw.v", "", "{`type`: `heal`, `target`: `enemy`}", witness);
    assert_string_equal(scene_belief(game, "#2", "secret"), "-4");
}

static void a_spawn_takes_a_kind_and_does_things_to_each_newcomer(void **state)
{
    assert_string_equal(
        roll_call(cast_on("{`type`: `spawn`, `on`: `self`, `kind`: `'nobody'`}", "")),
        "x 0,0 10; v 2,0 10");
    assert_contains(roll_call(cast_on("{`type`: `spawn`, `kind`: `if(n > 1, 'rat', 'bat')`}", "")),
                    "rat");
    const Game *game = cast_on("{`type`: `spawn`, `creature`: `f`, `count`: 2, `does`: [{`type`: "
                               "`damage`, `amount`: `n`}]}",
                               "");
    assert_string_equal(roll_call(game), "x 0,0 10; v 2,0 10; f 1,0 7; f 3,0 7");
}

static void bound_newcomers_leave_in_the_turn_in_which_their_master_dies(void **state)
{
    Game *game =
        clash("x..",
              "`abilities`: {`a`: {`does`: [{`type`: `spawn`, `creature`: `f`, `bound`: true}, "
              "{`type`: `spawn`, `creature`: `v`}]}}, "
              "`on`: {`turn`: {`if`: `turn == 3`, `does`: [{`type`: `damage`, `amount`: 99}]}},",
              PERFORM, "");
    scene_wait(game, 1);
    assert_contains(roll_call(game), "f 1,0");
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "v 2,0 10");
}

static void a_summoned_friend_shares_a_status_that_changed_the_summoners_side(void **state)
{
    write_thing("status", "s", "`creature`: {`faction`: `them`}", "");
    const Game *game =
        clash("x...",
              "`abilities`: {`a`: {`does`: [{`type`: `status`, `name`: `s`, `turns`: 9}, "
              "{`type`: `spawn`, `creature`: `f`}, {`type`: `spawn`, `creature`: `v`}]}},",
              PERFORM, "");
    assert_int_equal(scene_actor(game, "f")->statuses[0].until, 10);
    assert_int_equal(scene_actor(game, "v")->status_count, 0);
}

/* The rows, with a ~ on each cell that an ability of that shape covers. */
static const char *covered(const char *rows, const char *shape)
{
    const Game *game = perform_once(rows,
                                    text_of("`range`: 5, `radius`: 3, `shape`: `%s`, `does`: "
                                            "[{`type`: `terrain`, `name`: `water`}]",
                                            shape),
                                    NULL);
    const Level *level = world_level(game_world(game));
    char *picture = text_of("%s", rows);
    for (int i = 0; i < level_size(level); i++) {
        if (level->terrain[i] == TERRAIN_WATER)
            picture[i + i / level->width] = '~';
    }
    return picture;
}

static void a_cone_and_a_line_start_at_the_doer(void **state)
{
    assert_string_equal(covered("......\n......\n.xv...\n...#..", "cone"),
                        "...~~.\n..~~~.\n.x~~~.\n..~#..");
    assert_string_equal(covered(".xv...", "line"), ".x~~~.");
    assert_string_equal(covered("x....\n.v...\n..#..\n.....", "line"),
                        "x....\n.~...\n..#..\n.....");
}

static void a_wind_up_fails_once_the_doer_has_been_moved_out_of_range(void **state)
{
    Game *game = clash(
        "vx....",
        "`abilities`: {`a`: {`range`: 1, `windup`: 2, `does`: [{`type`: `damage`, `amount`: 5}]}},",
        PERFORM,
        "`on`: {`turn`: {`radius`: 1, `if`: `turn == 2`, `does`: [{`type`: `push`, `steps`: "
        "3}]}},");
    scene_wait(game, 3);
    assert_string_equal(roll_call(game), "v 0,0 10; x 4,0 10");
}

static void give_takes_a_tag_and_pick_up_a_count(void **state)
{
    const Game *game = cast_on("{`type`: `give`, `tag`: `missile`, `count`: -2}",
                               "`carries`: [`stone`, `stone`, `stone`, `gold`],");
    assert_int_equal(scene_actor(game, "v")->carried[item_named(game_world(game)->cast, "stone")],
                     1);
    assert_int_equal(scene_actor(game, "v")->carried[item_named(game_world(game)->cast, "gold")],
                     1);
    write_doer("", "{`type`: `pick_up`, `count`: 2}");
    Game *picking =
        scene_start("x$", "`legend`: {`x`: {`creature`: `x`}, `$`: {`item`: `gold`, `count`: 5}}");
    scene_wait(picking, 1);
    assert_int_equal(level_pile(world_level(game_world(picking)), (Cell){1, 0}).count, 3);
}

static void mistakes_are_located_and_have_suggestions(void **state)
{
    assert_contains(doers_errors("`incoming`: [{`amout`: 0}],"),
                    "x.json:1:29: error: a rule has no field \"amout\"; did you mean \"amount\"?");
    assert_contains(doers_errors("`incoming`: [{`type`: `spawn`}],"), "cannot be \"spawn\"");
    assert_contains(doers_errors("`outgoing`: [{`if`: `has(evnt, 'fire')`}],"),
                    "did you mean \"event\"?");
    assert_contains(doers_errors("`abilities`: {`a`: {`shape`: `cone`}},"), "needs a \"radius\"");
    assert_contains(doers_errors("`attack`: {`tags`: [3]},"), "a word in \"tags\"");
    assert_contains(doers_errors("`on`: {`turn`: {`does`: [{`type`: `give`}]}},"),
                    "either an \"item\" or a \"tag\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_has_its_type_its_tags_and_how_it_came),
        cmocka_unit_test(
            the_order_is_sneak_attack_outgoing_incoming_statuses_armor_with_one_rounding),
        cmocka_unit_test(a_cancelled_blow_wakes_but_neither_stuns_nor_triggers),
        cmocka_unit_test(a_harmless_blow_that_no_rule_touches_still_stuns),
        cmocka_unit_test(the_log_says_what_was_cancelled_and_by_what),
        cmocka_unit_test(negative_damage_heals_past_armor),
        cmocka_unit_test(a_rule_changes_only_its_own_type_of_effect),
        cmocka_unit_test(a_mirror_returns_the_amount_from_before_its_rule),
        cmocka_unit_test(two_mirrors_stop_at_the_limit_of_a_chain),
        cmocka_unit_test(a_shield_stops_only_blows_from_in_front),
        cmocka_unit_test(harm_to_oneself_has_no_other_party_and_skips_outgoing_and_dealt),
        cmocka_unit_test(dealt_knows_a_victim_who_has_just_died),
        cmocka_unit_test(a_witness_sees_harm_healing_and_theft_and_the_culprit_only_if_in_view),
        cmocka_unit_test(a_spawn_takes_a_kind_and_does_things_to_each_newcomer),
        cmocka_unit_test(bound_newcomers_leave_in_the_turn_in_which_their_master_dies),
        cmocka_unit_test(a_summoned_friend_shares_a_status_that_changed_the_summoners_side),
        cmocka_unit_test(a_cone_and_a_line_start_at_the_doer),
        cmocka_unit_test(a_wind_up_fails_once_the_doer_has_been_moved_out_of_range),
        cmocka_unit_test(give_takes_a_tag_and_pick_up_a_count),
        cmocka_unit_test(mistakes_are_located_and_have_suggestions),
    };
    return RUN_TESTS(tests);
}
