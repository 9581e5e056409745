/* The details of an answer, its ranges of turns and its lists of writes. */
#include "tests/support/scene.h"
#include "tests/support/testing.h"

#include <string.h>

#define CASES "tests/cases/why/"

/* Why that creature did what it did on turn 1, or else why a node did not run. */
static Ran ask_in(const char *row, const char *who, const char *not_node)
{
    const char *map = scratch_json(
        "asked.json",
        text_of("{`rows`: [`%s`], `legend`: {`x`: {`creature`: `x`}, `y`: {`creature`: `y`}}}",
                row));
    return RUN("why", map, "--turn", "1", "--who", who, not_node ? "--not" : NULL, not_node);
}

static void a_cornered_creature_says_who_blocks_its_retreat(void **state)
{
    scene_creature("x", "", "{`type`: `flee`, `name`: `run`, `from`: `enemy`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("@xy..", "x", "run").out, "it is cornered, and y (2,0) is in the way");
    assert_contains(ask_in("@x#y.", "x", "run").out, "cornered, with nowhere safer that");
}

static void a_parent_that_ran_names_the_leaf_that_gave_its_result(void **state)
{
    scene_creature("x", "",
                   "{`type`: `selector`, `name`: `top`, `children`: ["
                   "{`type`: `wait`, `if`: `false`}, {`type`: `sequence`, `children`: ["
                   "{`type`: `wait`, `name`: `rest`}, {`type`: `clear`, `key`: `noise`}]}]}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xy", "x", "top").out, "it succeeded; within it, \"rest\" succeeded");
}

static void a_machine_names_the_rule_that_won_and_the_state_that_a_rule_needs(void **state)
{
    scene_creature(
        "x", "",
        "{`type`: `state_machine`, `transitions`: ["
        "{`from`: `a`, `to`: `b`, `if`: `turn > 0`}, {`from`: `a`, `to`: `c`, `if`: `hp > 0`},"
        "{`from`: `c`, `to`: `d`, `if`: `hp > 0`}], `children`: ["
        "{`type`: `wait`, `name`: `a`}, {`type`: `wait`, `name`: `b`},"
        "{`type`: `wait`, `name`: `c`}, {`type`: `wait`, `name`: `d`}]}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xy", "x", "c").out,
                    "an earlier rule applied first: the rule \"if turn > 0\"");
    assert_contains(ask_in("xy", "x", "d").out, "would lead here, but only from \"c\"");
}

static void a_blow_names_the_status_that_changed_it(void **state)
{
    scratch_json("fury.json", "{`status`: {`creature`: {`attack`: {`damage`: 5}}}}");
    scene_creature("x", "`statuses`: [`fury`]", "{`type`: `attack`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("@xy", "x", NULL).out, "had the status \"fury\"");
}

static void a_name_that_fits_several_says_which_one_the_answer_is_about(void **state)
{
    scene_creature("x", "", "{`type`: `wait`}");
    scene_creature("y", "", "{`type`: `wait`}");
    assert_contains(ask_in("xxy", "x", NULL).err,
                    "\"x\" fits 2 creatures; this answer is about #0");
    assert_string_equal(ask_in("xxy", "y", NULL).err, "");
}

static void a_finally_that_removed_nothing_is_not_a_write(void **state)
{
    const Ran ran = RUN("why", CASES "all-claimed/map.json", "--who", "cid", "--turn", "1-3",
                        "--key", "pack.claim");
    assert_contains(ran.out, "of bob (miner.json:52) set pack.claim to unset");
    assert_lacks(ran.out, "of cid (miner.json:52) set pack.claim to unset");
}

static void a_percept_that_is_sensed_again_or_cleared_at_once_is_still_listed(void **state)
{
    const Ran ran = RUN("why", CASES "repeated-noise/map.json", "--who", "zed", "--turn", "1-14",
                        "--key", "noise", "--keys", "jlltllllt..lllll");
    assert_contains(ran.out, "Turn 12: noise is (6,2): heard on turn 12");
    assert_contains(ran.out, "Turn 14: noise is (6,2): heard on turn 14; it lasts through turn 34");
}

static void a_tables_writes_come_with_its_fading_and_its_dropped_entries(void **state)
{
    const Ran ran = RUN("why", CASES "fading-crime/map.json", "--who", "gus", "--turn", "1-8",
                        "--key", "crime");
    assert_contains(ran.out, "fade by a factor of 0.9 a turn");
    assert_contains(ran.out, "Turn 8: The entry crime[thug (2,1)] was dropped without a write");
}

static void a_row_of_a_range_says_why_nothing_was_perceived(void **state)
{
    assert_contains(RUN("why", CASES "sense-grass/map.json", "--who", "mob", "--turn", "1-2").out,
                    "hidden by tall grass");
}

static void a_list_of_writes_has_each_attacker_and_what_raised_awareness(void **state)
{
    Ran ran = RUN("why", CASES "barrel-blast/map.json", "--who", "hal", "--turn", "1-2", "--key",
                  "attacker");
    assert_contains(
        ran.out, "Turn 1: It was attacked by the pyro.\n  Turn 1: It was attacked by the barrel.");
    ran = RUN("why", CASES "earplugs/map.json", "--who", "ned", "--turn", "1-6", "--key",
              "awareness");
    assert_contains(ran.out, "on that turn, rumor is player (1,1): told by gil");
}

static void a_forced_condition_is_not_blamed_for_the_key_that_it_leaves_unset(void **state)
{
    assert_contains(RUN("why", CASES "no-beggar-left/map.json", "--who", "wes", "--turn", "5",
                        "--not", "arrest")
                        .out,
                    "the rest depends on what enemy would hold");
}

static void lifting_a_pick_does_not_reuse_its_old_choice(void **state)
{
    const Ran ran = RUN("why", CASES "stale-target/map.json", "--who", "witch", "--turn", "10",
                        "--not", "cast");
    assert_contains(ran.out, "out of range: 6 steps off");
    assert_lacks(ran.out, "is enough");
}

static void a_row_of_a_range_gives_the_two_nearest_misses(void **state)
{
    assert_contains(RUN("why", CASES "both-claimed/map.json", "--who", "cy", "--turn", "1-2").out,
                    "Also not \"work\"");
}

static void a_walker_that_stops_short_of_its_goal_is_not_said_to_be_there(void **state)
{
    scene_creature("x", "", "{`type`: `move_to`, `target`: `place(1, 0)`}");
    scene_creature("y", "", "{`type`: `move_to`, `target`: `place(3, 0)`, `within`: 2}");
    assert_contains(ask_in("xy..", "x", NULL).out, "y (1,0) is on that cell, and being beside it");
    assert_contains(ask_in("xy..", "y", NULL).out, "it was within 2 steps already");
}

static void a_range_keeps_different_causes_of_idleness_apart(void **state)
{
    const Ran ran = RUN("why", CASES "stunned-then-slow/map.json", "--who", "gob", "--turn", "1-12",
                        "--not", "quaff");
    assert_contains(
        ran.out, "Turns 5-6: For example, on turn 5: \"quaff\" (gob.json:15): the gob was stunned");
    assert_contains(
        ran.out,
        "Turns 7, 9: For example, on turn 7: \"quaff\" (gob.json:15): the gob did not act");
}

static void a_pick_that_kept_nothing_lists_the_entries_that_it_read(void **state)
{
    assert_contains(
        RUN("why", CASES "all-claimed/map.json", "--who", "cid", "--turn", "1", "--not", "select")
            .out,
        "shared by ann on turn 1");
}

static void a_range_keeps_different_clauses_of_one_refusal_apart(void **state)
{
    const Ran ran =
        RUN("why", CASES "tavern/map.json", "--who", "quin", "--turn", "1-22", "--not", "booze");
    assert_contains(ran.out, "ale was 0");
    assert_contains(ran.out, "carries(it, 'gold') was 0");
}

static void a_machine_lists_the_rules_that_would_have_left_its_state(void **state)
{
    assert_contains(
        RUN("why", CASES "calm-watch/map.json", "--who", "watch", "--turn", "6", "--keys", "llllll")
            .out,
        "the rule \"if enemy\" would have led to \"alarm\", but did not hold");
}

static void details_give_the_winners_reason_the_user_of_an_offer_and_fading(void **state)
{
    assert_contains(RUN("why", CASES "chanting-lich/map.json", "--who", "lich", "--turn", "12",
                        "--not", "strike")
                        .out,
                    "beside(enemy) was false on turn 10 (not asked again)");
    assert_contains(
        RUN("why", CASES "doused-forge/map.json", "--who", "forge", "--turn", "9", "--key", "hot")
            .out,
        "set hot to false for the forge, when the prankster used");
    assert_contains(
        RUN("why", CASES "stunned-prey/map.json", "--who", "lynx", "--turn", "18", "--not", "track")
            .out,
        "on turn 13, and it has faded since");
}

static void a_status_that_changes_only_sight_is_not_blamed_for_an_unheard_sound(void **state)
{
    const char *out = RUN("why", CASES "queasy-listener/map.json", "--who", "uma", "--turn", "7",
                          "--about", "vic")
                          .out;
    const char *hearing = strstr(strchr(out, '\n'), "it did not hear");
    assert_contains(out, "queasy");
    assert_non_null(hearing);
    assert_lacks(hearing, "queasy");
}

static void a_key_that_the_rehearsal_unsets_is_not_said_to_be_cleared_from_outside(void **state)
{
    const char *out = RUN("why", CASES "smitten-friend/map.json", "--who", "priest", "--turn", "5",
                          "--not", "purge")
                          .out;
    assert_contains(out, "who was unset\n");
    assert_lacks(out, "outside");
}

static void details_give_a_finished_step_a_used_up_limit_and_an_expired_entry(void **state)
{
    assert_contains(
        RUN("why", CASES "resumed-sequence/map.json", "--who", "bully", "--turn", "4").out,
        "\"approach\" had succeeded on turn 3, and its sequence does not go back");
    assert_contains(RUN("why", CASES "grazing-deer/map.json", "--who", "deer", "--turn", "1-19",
                        "--key", "grazed")
                        .out,
                    "expired, as its write had a time limit");
    scene_creature("x", "",
                   "{`type`: `selector`, `children`: [{`type`: `limit`, `name`: `once`, `runs`: 1, "
                   "`child`: {`type`: `wait`}}, {`type`: `wait`}]}");
    const char *map =
        scratch_json("once.json", "{`rows`: [`x`], `legend`: {`x`: {`creature`: `x`}}}");
    assert_contains(RUN("why", map, "--who", "x", "--turn", "3").out,
                    "not \"once\": it was detached on turn 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cornered_creature_says_who_blocks_its_retreat),
        cmocka_unit_test(a_parent_that_ran_names_the_leaf_that_gave_its_result),
        cmocka_unit_test(a_machine_names_the_rule_that_won_and_the_state_that_a_rule_needs),
        cmocka_unit_test(a_blow_names_the_status_that_changed_it),
        cmocka_unit_test(a_name_that_fits_several_says_which_one_the_answer_is_about),
        cmocka_unit_test(a_finally_that_removed_nothing_is_not_a_write),
        cmocka_unit_test(a_percept_that_is_sensed_again_or_cleared_at_once_is_still_listed),
        cmocka_unit_test(a_tables_writes_come_with_its_fading_and_its_dropped_entries),
        cmocka_unit_test(a_row_of_a_range_says_why_nothing_was_perceived),
        cmocka_unit_test(a_list_of_writes_has_each_attacker_and_what_raised_awareness),
        cmocka_unit_test(a_forced_condition_is_not_blamed_for_the_key_that_it_leaves_unset),
        cmocka_unit_test(lifting_a_pick_does_not_reuse_its_old_choice),
        cmocka_unit_test(a_row_of_a_range_gives_the_two_nearest_misses),
        cmocka_unit_test(a_walker_that_stops_short_of_its_goal_is_not_said_to_be_there),
        cmocka_unit_test(a_range_keeps_different_causes_of_idleness_apart),
        cmocka_unit_test(a_pick_that_kept_nothing_lists_the_entries_that_it_read),
        cmocka_unit_test(a_range_keeps_different_clauses_of_one_refusal_apart),
        cmocka_unit_test(a_machine_lists_the_rules_that_would_have_left_its_state),
        cmocka_unit_test(details_give_the_winners_reason_the_user_of_an_offer_and_fading),
        cmocka_unit_test(a_status_that_changes_only_sight_is_not_blamed_for_an_unheard_sound),
        cmocka_unit_test(a_key_that_the_rehearsal_unsets_is_not_said_to_be_cleared_from_outside),
        cmocka_unit_test(details_give_a_finished_step_a_used_up_limit_and_an_expired_entry),
    };
    return RUN_TESTS(tests);
}
