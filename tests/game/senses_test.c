/* What creatures come to believe, and what they do not. */
#include "ai/base/random.h"
#include "game/sim/rules/turn.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/sight.h"
#include "tests/support/scene.h"

#define X "`legend`: {`x`: {`creature`: `x`, `facing`: `east`"
#define ONE_X X "}}"
#define WAIT "{`type`: `wait`}"

static const char *belief_after(const char *rows, const char *more, const char *keys,
                                const char *key)
{
    Game *game = scene_start(rows, more);
    scene_press(game, keys);
    return scene_belief(game, "x", key);
}

static void sight_has_a_range_and_a_cone_and_stops_at_walls_and_cover(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 3, `cone`: 90}", WAIT);
    assert_string_equal(belief_after("x.=@", ONE_X, ".", "enemy"), "player (3,0)");
    assert_string_equal(belief_after("x..\n...\n..@", ONE_X, ".", "enemy"), "player (2,2)");
    static const char *const hidden[] = {"x...@", "@x", "x..\n...\n.@.", "x#@", "x+@", "x;@"};
    for (int i = 0; i < BT_COUNT(hidden); i++)
        assert_string_equal(belief_after(hidden[i], ONE_X, ".", "enemy"), "unset");
}

static void the_dark_hides_all_but_the_near_and_the_lit(void **state)
{
    scene_creature("x", "", WAIT);
    assert_string_equal(belief_after("x..@", "`dark`: true, " ONE_X, ".", "enemy"), "unset");
    assert_string_equal(belief_after("x@", "`dark`: true, " ONE_X, ".", "enemy"), "player (1,0)");
    assert_string_equal(
        belief_after("x..@./", "`dark`: true, " X "}, `/`: {`item`: `torch`}}", ".", "enemy"),
        "player (3,0)");
    assert_string_equal(
        belief_after("x..@", "`dark`: true, " X "}, `@`: {`carries`: `torch`}}", ".", "enemy"),
        "player (3,0)");
    scene_creature("x", "`can`: `see_in_dark`", WAIT);
    assert_string_equal(belief_after("x..@", "`dark`: true, " ONE_X, ".", "enemy"), "player (3,0)");
}

static void sound_goes_round_corners_and_is_muffled_by_doors(void **state)
{
    scene_creature("x", "`senses`: {`hearing`: 6, `sight`: 0}", WAIT);
    assert_string_equal(belief_after("x..'...@", ONE_X, "tht", "noise"), "(6,0)");
    assert_string_equal(belief_after("x...'...@", ONE_X, "tht", "noise"), "unset");
    assert_string_equal(belief_after("x..+...@", ONE_X, "tht", "noise"), "unset");
    assert_string_equal(belief_after("x+..@", ONE_X, "tht", "noise"), "(3,0)");
    assert_string_equal(belief_after("x#.@\n....", ONE_X, "tht", "noise"), "(2,0)");
    assert_string_equal(belief_after("x#.@", ONE_X, "tht", "noise"), "unset");
}

static void steps_are_quiet_and_splashes_are_not(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 0}", WAIT);
    assert_string_equal(belief_after("x...@", ONE_X, "h", "noise"), "unset");
    assert_string_equal(belief_after("x...@", ONE_X, "hh", "noise"), "(2,0)");
    assert_string_equal(belief_after("x..~@", ONE_X, "h", "noise"), "(3,0)");
}

static void a_loud_noise_wakes_a_sleeper_and_a_step_does_not(void **state)
{
    scene_creature("x", "`asleep`: true", WAIT);
    assert_string_equal(belief_after("x...@", ONE_X, "hhh", "body"), "'asleep'");
    assert_string_equal(belief_after("x...@", ONE_X, "tht", "body"), "'ready'");
}

static void a_memory_stays_put_and_then_fades(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 2, `memory`: 3}", WAIT);
    assert_string_equal(belief_after("x.@...", ONE_X, ".lll", "last_enemy"), "(2,0)");
    assert_string_equal(belief_after("x.@...", ONE_X, ".lll.", "last_enemy"), "unset");
}

static void a_trail_leads_on_ages_and_breaks_at_water(void **state)
{
    const char *rows = "x#....\n@..~..";
    scene_creature("x", "`senses`: {`sight`: 0, `hearing`: 0, `smell`: 12}",
                   "{`type`: `move_to`, `target`: `scent`, `if`: `turn > 6`}");
    Game *game = scene_start(rows, ONE_X);
    scene_press(game, ".lllll......");
    assert_at(scene_actor(game, "x"), 2, 1);
    assert_string_equal(belief_after(rows, ONE_X, ".lllll", "scent"), "(0,1)");
    scene_creature("x", "`senses`: {`smell`: 3}", WAIT);
    assert_string_equal(belief_after(rows, ONE_X, ".lllll", "scent"), "unset");
}

static void pain_tells_who_and_from_where(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 0}", WAIT);
    assert_string_equal(belief_after("x..@.", ONE_X, "thhhtl", "attacker"), "player (3,0)");
}

static void awareness_rises_with_plainness_and_falls_by_other_thresholds(void **state)
{
    scene_creature(
        "x", "`senses`: {`sight`: 4, `hearing`: 0, `awareness`: {`rise`: 40, `drain`: 15}}", WAIT);
    assert_string_equal(belief_after("x...@", ONE_X, ".", "awareness"), "20");
    assert_string_equal(belief_after("x..@", ONE_X, "", "alertness"), "'unaware'");
    assert_string_equal(belief_after("x..@..", ONE_X, ".", "glimpse"), "(3,0)");
    assert_string_equal(belief_after("x..@..", ONE_X, "..", "enemy"), "unset");
    assert_string_equal(belief_after("x..@..", ONE_X, "...", "enemy"), "player (3,0)");
    // At 60 it was only suspicious on the way up; on the way down it is still alert.
    assert_string_equal(belief_after("x..@..", ONE_X, "...ll.", "awareness"), "60");
    assert_string_equal(belief_after("x..@..", ONE_X, "...ll.", "alertness"), "'alert'");
    assert_string_equal(belief_after("x..@..", ONE_X, "...ll....", "alertness"), "'suspicious'");
    assert_string_equal(belief_after("x..@..", ONE_X, "...ll.....", "alertness"), "'unaware'");
}

static void a_shout_hands_friends_a_belief_that_may_be_wrong(void **state)
{
    scene_creature("x", "`faction`: `us`", WAIT);
    scene_creature("liar", "`faction`: `us`",
                   "{`type`: `shout`, `text`: `There!`, `about`: `goal`}");
    const char *legend = X "}, `l`: {`creature`: `liar`, `blackboard`: {`goal`: [3, 0]}}}";
    assert_string_equal(belief_after("x.l.", legend, ".", "rumor"), "(3,0)");
    scene_creature("x", "`faction`: `them`", WAIT);
    assert_string_equal(belief_after("x.l.", legend, ".", "rumor"), "unset");
    assert_string_equal(belief_after("x.l.", legend, ".", "noise"), "(2,0)");
}

static void a_copied_entity_follows_perception_and_goes_when_seen_dead(void **state)
{
    scene_creature(
        "x", "`role`: `npc`, `senses`: {`sight`: 3}",
        "{`type`: `limit`, `runs`: 1, `child`: {`type`: `set`, `key`: `note`, `value`: `player`}}");
    assert_string_equal(belief_after("x.@...", ONE_X, ".lll", "note"), "player (3,0)");
    scene_creature(
        "x", "`faction`: `us`",
        "{`type`: `limit`, `runs`: 1, `child`: {`type`: `set`, `key`: `note`, `value`: `friend`}}");
    scene_creature("y", "`faction`: `us`, `hp`: 1", WAIT);
    assert_string_equal(belief_after("x.y@", X "}, `y`: {`creature`: `y`}}", ".", "note"),
                        "y (2,0)");
    assert_string_equal(belief_after("x.y@", X "}, `y`: {`creature`: `y`}}", ".h", "note"),
                        "unset");
}

static void a_pack_shares_its_keys_and_own_eyes_win(void **state)
{
    scene_creature("x", "`faction`: `us`, `senses`: {`sight`: 2}", WAIT);
    scene_creature("y", "`faction`: `us`, `senses`: {`sight`: 2}",
                   "{`type`: `limit`, `runs`: 1, `child`: {`type`: `set`, `key`: `pack.news`, "
                   "`value`: `enemy`}}");
    Game *game = scene_start("y.@....x", X "}, `y`: {`creature`: `y`}}");
    scene_press(game, ".l");
    assert_string_equal(scene_belief(game, "x", "pack.news"), "player (2,0)");
    scene_press(game, "llh");
    assert_string_equal(scene_belief(game, "x", "pack.news"), "player (5,0)");
    assert_string_equal(scene_belief(game, "y", "pack.news"), "player (2,0)");
    assert_string_equal(
        belief_after("y.@....x", X ", `pack`: `own`}, `y`: {`creature`: `y`}}", ".", "pack.news"),
        "unset");
}

static void a_feud_goes_both_ways(void **state)
{
    scene_creature("x", "", WAIT);
    scene_creature("y", "`enemies`: [`x`]", WAIT);
    scene_creature("z", "", WAIT);
    const char *legend = X "}, `y`: {`creature`: `y`}, `z`: {`creature`: `z`}}";
    assert_string_equal(belief_after("xzy", legend, ".", "enemy"), "y (2,0)");
    assert_string_equal(
        belief_after("xzy", text_of("`feuds`: [[`z`, `x`]], %s", legend), ".", "enemy"), "z (1,0)");
}

static void far_creatures_think_less_in_turn_and_a_stimulus_rouses_them(void **state)
{
    const char *rows = "@x#xxx......x.";
    const char *tiers = "`tiers`: {`near`: 2, `far`: 6, `every`: 3}, " ONE_X;
    scene_creature("x", "`senses`: {`hearing`: 2}", WAIT);
    Game *game = scene_start(rows, tiers);
    for (int turn = 0; turn < 6; turn++) {
        scene_wait(game, 1);
        int far_thinkers = 0;
        for (int id = 2; id <= 4; id++)
            far_thinkers += strcmp(scene_action(game, text_of("#%d", id)), "wait") == 0;
        assert_int_equal(far_thinkers, 1);
        assert_string_equal(scene_action(game, "#1"), "wait");
        assert_contains(scene_why(game, "#5"), "too far away to think");
    }
    game_apply(game, (Input){INPUT_NOISE, .at = {13, 0}});
    scene_wait(game, 1);
    assert_string_equal(scene_action(game, "#5"), "wait");
    game = scene_start(rows, ONE_X);
    assert_int_equal(tier_of(game_world(game), scene_actor(game, "#5")), TIER_NEAR);
}

static void awareness_rises_half_as_fast_in_the_dark(void **state)
{
    scene_creature(
        "x",
        "`can`: [`see_in_dark`], `senses`: {`sight`: 4, `hearing`: 0, `awareness`: {`rise`: 40}}",
        WAIT);
    assert_string_equal(belief_after("x..@", ONE_X, "", "awareness"), "20");
    assert_string_equal(belief_after("x..@", "`dark`: true, " ONE_X, "", "awareness"), "10");
}

static void what_is_said_of_sight_and_hearing_is_what_the_senses_did(void **state)
{
    scene_creature("x", "`senses`: {`sight`: 5, `cone`: 200, `hearing`: 7}", "{`type`: `wait`}");
    int heard = 0;
    int unheard = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        BtRandom random = {bt_mix(seed)};
        BtText rows = {0};
        for (int i = 0; i < 13 * 13; i++)
            bt_text_format(&rows, "%c%s",
                           i == 84 ? 'x' : "......#;+="[bt_random_below(&random, 10)],
                           i % 13 == 12 ? "\n" : "");
        Game *game = scene_start(
            keep(bt_text_take(&rows)),
            text_of("`dark`: %s, `legend`: {`x`: {`creature`: `x`}}", seed % 4 ? "false" : "true"));
        World *world = game_world(game);
        Actor *x = scene_actor(game, "x");
        for (int i = 0; i < 13 * 13; i++) {
            const Cell cell = cell_at(i % 13, i / 13);
            assert_int_equal(sight_obstacles(world, x, NULL, cell) == 0, sees_cell(world, x, cell));
            x->percepts[PERCEPT_NOISE] = (BtBelief){0};
            const Noise noise = {cell, .loudness = LOUDNESS_DOOR + i % 4};
            const bool is_heard = hearing_result(world, x, &noise).hearing == HEARING_HEARD;
            make_noise(world, &noise);
            assert_int_equal(is_heard, x->percepts[PERCEPT_NOISE].value.kind != BT_UNSET);
            ++*(is_heard ? &heard : &unheard);
        }
    }
    assert_true(heard > 100 && unheard > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_has_a_range_and_a_cone_and_stops_at_walls_and_cover),
        cmocka_unit_test(the_dark_hides_all_but_the_near_and_the_lit),
        cmocka_unit_test(sound_goes_round_corners_and_is_muffled_by_doors),
        cmocka_unit_test(steps_are_quiet_and_splashes_are_not),
        cmocka_unit_test(a_loud_noise_wakes_a_sleeper_and_a_step_does_not),
        cmocka_unit_test(a_memory_stays_put_and_then_fades),
        cmocka_unit_test(a_trail_leads_on_ages_and_breaks_at_water),
        cmocka_unit_test(pain_tells_who_and_from_where),
        cmocka_unit_test(awareness_rises_with_plainness_and_falls_by_other_thresholds),
        cmocka_unit_test(a_shout_hands_friends_a_belief_that_may_be_wrong),
        cmocka_unit_test(a_copied_entity_follows_perception_and_goes_when_seen_dead),
        cmocka_unit_test(a_pack_shares_its_keys_and_own_eyes_win),
        cmocka_unit_test(a_feud_goes_both_ways),
        cmocka_unit_test(far_creatures_think_less_in_turn_and_a_stimulus_rouses_them),
        cmocka_unit_test(awareness_rises_half_as_fast_in_the_dark),
        cmocka_unit_test(what_is_said_of_sight_and_hearing_is_what_the_senses_did),
    };
    return RUN_TESTS(tests);
}
