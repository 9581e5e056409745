/* The random nodes, over many seeded draws. */
#include "ai/base/memory.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

enum {
    DRAWS = 10000,
    TOLERANCE = 200, // four standard deviations at the least
};

static int count_of(Rig *rig, const char *line)
{
    bt_mind_reset(&rig->agent, 1);
    int count = 0;
    for (int i = 0; i < DRAWS; i++)
        count += strstr(rig_tick(rig), line) != NULL;
    return count;
}

#define assert_about(count, expected) \
    assert_in_range((count), (expected)-TOLERANCE, (expected) + TOLERANCE)
#define WEIGHED(name, results, weight) \
    "{`type`: `scripted`, `name`: `" name "`, `results`: `" results "`, `weight`: " weight "}"

static void a_weighted_selector_matches_its_weights(void **state)
{
    Rig *rig =
        rig_start("{`blackboard`: {`n`: 3}, `root`: {`type`: `weighted_selector`, `children`: "
                  "[" WEIGHED("Zero", "S", "0") "," WEIGHED("A", "S", "0.1") "," WEIGHED(
                      "B", "S", "`n / 10`") "," WEIGHED("C", "S", "0.6") "," WEIGHED("Minus", "S",
                                                                                     "-2") "]}}");
    assert_about(count_of(rig, "A=S"), 1000);
    assert_about(count_of(rig, "B=S"), 3000);
    assert_about(count_of(rig, "C=S"), 6000);
    assert_int_equal(count_of(rig, "Zero"), 0);
    assert_int_equal(count_of(rig, "Minus"), 0);
}

static void a_weight_of_zero_is_not_even_a_last_resort(void **state)
{
    Rig *rig = rig_start("{`root`: {`type`: `weighted_selector`, `children`: [" WEIGHED(
        "A", "F", "1") "," WEIGHED("Zero", "S", "0") "]}}");
    assert_int_equal(count_of(rig, "F A=F"), DRAWS);
}

static void a_random_selector_is_even_and_draws_again_after_a_failure(void **state)
{
    Rig *rig = rig_start("{`root`: {`type`: `random_selector`, `children`: [" WEIGHED(
        "A", "S", "9") "," LEAF("B", "S") "," LEAF("C", "F") "]}}");
    assert_about(count_of(rig, "S C=F"), DRAWS / 3);
    assert_about(count_of(rig, "A=S"), DRAWS / 2);
    assert_int_equal(count_of(rig, "C=F C=F"), 0);
}

static void a_pick_is_kept_while_it_runs(void **state)
{
    static const char *const types[] = {"random_selector", "weighted_selector", "random_sequence"};
    for (int type = 0; type < BT_COUNT(types); type++) {
        Rig *rig = rig_start(
            text_of("{`root`: {`type`: `%s`, `children`: [" LEAF("A", "R") "," LEAF("B", "R") "]}}",
                    types[type]));
        int picks_of_a = 0;
        for (uint64_t seed = 0; seed < DRAWS; seed++) {
            bt_mind_reset(&rig->agent, seed);
            const char *first = rig_tick(rig);
            assert_string_equal(rig_tick(rig), first);
            picks_of_a += strcmp(first, "R A=R") == 0;
        }
        assert_about(picks_of_a, DRAWS / 2);
    }
}

static void a_random_sequence_takes_every_order_evenly(void **state)
{
    static const char *const orders[] = {"A=S B=S C=S", "A=S C=S B=S", "B=S A=S C=S",
                                         "B=S C=S A=S", "C=S A=S B=S", "C=S B=S A=S"};
    Rig *rig = rig_start("{`root`: {`type`: `random_sequence`, `children`: [" LEAF(
        "A", "S") "," LEAF("B", "S") "," LEAF("C", "S") "]}}");
    for (int i = 0; i < BT_COUNT(orders); i++)
        assert_about(count_of(rig, orders[i]), DRAWS / 6);
}

static void chance_matches_its_percentage(void **state)
{
    assert_about(count_of(rig_start("{`root`: {`type`: `chance`, `percent`: 30}}"), "S"), 3000);
    assert_int_equal(count_of(rig_start("{`root`: {`type`: `chance`, `percent`: 0}}"), "S"), 0);
    assert_int_equal(count_of(rig_start("{`root`: {`type`: `chance`, `percent`: 100}}"), "S"),
                     DRAWS);
}

static void weights_too_heavy_to_add_up_are_still_drawn_fairly(void **state)
{
    Rig *rig = rig_start("{`root`: {`type`: `weighted_selector`, `children`: ["
                         "{`type`: `scripted`, `name`: `A`, `results`: `S`, `weight`: 1e308},"
                         "{`type`: `scripted`, `name`: `B`, `results`: `S`, `weight`: 1e308}]}}");
    int firsts = 0;
    for (int i = 0; i < 200; i++)
        firsts += strcmp(rig_tick(rig), "S A=S") == 0;
    assert_in_range(firsts, 70, 130);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weighted_selector_matches_its_weights),
        cmocka_unit_test(a_weight_of_zero_is_not_even_a_last_resort),
        cmocka_unit_test(a_random_selector_is_even_and_draws_again_after_a_failure),
        cmocka_unit_test(a_pick_is_kept_while_it_runs),
        cmocka_unit_test(a_random_sequence_takes_every_order_evenly),
        cmocka_unit_test(chance_matches_its_percentage),
        cmocka_unit_test(weights_too_heavy_to_add_up_are_still_drawn_fairly),
    };
    return RUN_TESTS(tests);
}
