/* pick and roll, under a host of the tests' own. */
#include "ai/base/numbers.h"
#include "ai/base/random.h"
#include "tests/support/testing.h"
#include "tests/support/toy.h"

#include <math.h>

static const char *picking(const char *fields)
{
    return text_of("{`blackboard`: {`best`: null, `far`: [30, 30], `u`: null, `n`: 1}, `root`: "
                   "{`type`: `pick`, `name`: `choose`, `into`: `best`, %s}}",
                   fields);
}

/* Worth 5, 9, nothing and 9, at 3, 6, 1 and 4 steps. */
static Rig *among_four(const char *fields)
{
    Rig *rig = toy_start(picking(fields));
    toy_add(toy_of(rig), 10, 7, bt_number(5));
    toy_add(toy_of(rig), 16, 9, bt_number(9));
    toy_add(toy_of(rig), 11, 10, bt_unset());
    toy_add(toy_of(rig), 6, 12, bt_number(9));
    return rig;
}

static const char *picked(Rig *rig)
{
    const char *status = rig_tick(rig);
    return text_of("%s %s", status, rig_value(rig, "best"));
}

static const char *candidate_at(const Rig *rig, int index)
{
    return keep(bt_candidate_text(&rig->agent, 0, index));
}

static void the_highest_wins_then_the_nearest_then_the_first_in_reading_order(void **state)
{
    assert_string_equal(picked(among_four("`from`: `things`, `score`: `worth(it)`")),
                        "S entity 3 (6,12)");
    assert_string_equal(picked(among_four("`from`: `things`, `score`: `-worth(it)`")),
                        "S entity 0 (10,7)");
    assert_string_equal(picked(among_four("`from`: `things`")), "S entity 2 (11,10)");
    assert_string_equal(picked(among_four("`from`: `cells`")), "S (10,10)");
    assert_string_equal(picked(among_four("`from`: `cells`, `where`: `it != self`")), "S (9,9)");
}

static void with_no_candidate_it_unsets_its_key_and_fails(void **state)
{
    Rig *rig = among_four("`from`: `things`, `where`: `n`");
    rig_tick(rig);
    rig_set(rig, "n", bt_number(0));
    assert_string_equal(picked(rig), "F unset");
    assert_string_equal(
        rig_why_node(rig, "choose"),
        "it failed, as of 4 among the things, none was kept: for 4 of them, n did not hold");
    rig = among_four("`from`: `cells`, `near`: `u`");
    assert_string_equal(picked(rig), "F unset");
    assert_string_equal(rig_why_node(rig, "choose"),
                        "it failed, as u was unset (no node of its tree sets it)");
}

static void within_is_measured_from_near_and_is_five_for_cells(void **state)
{
    assert_string_equal(picked(among_four("`from`: `cells`, `score`: `x(it)`")), "S (15,5)");
    assert_string_equal(picked(among_four("`from`: `cells`, `near`: `far`, `within`: 0")),
                        "S (30,30)");
    assert_string_equal(
        picked(among_four("`from`: `cells`, `near`: `far + place(1, 0)`, `within`: `n + 1`")),
        "S (29,28)");
    assert_string_equal(picked(among_four("`from`: `cells`, `within`: `n * 99`, `score`: `x(it)`")),
                        "S (30,0)");
    assert_string_equal(picked(among_four("`from`: `things`, `within`: 3, `score`: `worth(it)`")),
                        "S entity 0 (10,7)");
    assert_string_equal(picked(among_four("`from`: `things`, `near`: [17, 9], `within`: 1")),
                        "S entity 1 (16,9)");
}

static void inertia_favours_what_it_holds_if_where_keeps_that(void **state)
{
    Rig *rig = among_four(
        "`from`: `things`, `where`: `n or x(it) != 10`, `score`: `worth(it)`, `inertia`: 4.5");
    rig_set(rig, "best", toy_of(rig)->things[0]);
    assert_string_equal(picked(rig), "S entity 0 (10,7)");
    assert_string_equal(candidate_at(rig, 0),
                        "entity 0 (10,7) was picked: it scored 9.5 (worth(it) 5, inertia 4.5)");
    rig_set(rig, "n", bt_number(0));
    assert_string_equal(picked(rig), "S entity 3 (6,12)");
}

static void a_draw_goes_by_the_scores_above_zero(void **state)
{
    Rig *rig = among_four("`from`: `things`, `choose`: `weighted`, `score`: `first(worth(it), -3) "
                          "- if(x(it) == 6, 9, 4)`");
    int wins[4] = {0};
    for (int i = 0; i < 3000; i++) {
        rig_tick(rig);
        wins[rig_get(rig, "best").entity.id]++;
    }
    assert_in_range(wins[0], 420, 580);
    assert_int_equal(wins[2] + wins[3], 0);
    assert_contains(candidate_at(rig, 0), "for odds of 16.7%");
    assert_contains(candidate_at(rig, 3), "a draw needs more than 0");
    assert_string_equal(picked(among_four("`from`: `things`, `choose`: `weighted`, `score`: 0")),
                        "F unset");
}

static void each_candidate_has_its_score_and_parts_or_what_dropped_it(void **state)
{
    Rig *rig = among_four("`from`: `things`, `as`: `one`, `where`: `n and y(one) > 8`, `score`: "
                          "{`rich`: `worth(one)`, `west`: `-x(one) / 2`}");
    rig_tick(rig);
    assert_int_equal(bt_candidate_count(&rig->agent, 0), 4);
    assert_string_equal(candidate_at(rig, 0),
                        "entity 0 (10,7) was dropped, as y(one) (7) was not > 8");
    assert_string_equal(candidate_at(rig, 1), "entity 1 (16,9) scored 1 (rich 9, west -8)");
    assert_string_equal(candidate_at(rig, 2),
                        "entity 2 (11,10) was dropped, as \"rich\", worth(one), had no number");
    assert_string_equal(candidate_at(rig, 3),
                        "entity 3 (6,12) was picked: it scored 6 (rich 9, west -3)");
    assert_string_equal(rig_why_node(rig, "choose"),
                        "it succeeded: it picked entity 3 (6,12), which scored 6 (rich 9, west "
                        "-3), over entity 1 (16,9), which scored 1 (rich 9, west -8)");
}

static void a_tie_is_explained_and_a_crowded_score_table_keeps_the_best(void **state)
{
    Rig *rig = among_four("`from`: `things`, `score`: `worth(it)`");
    rig_tick(rig);
    assert_contains(candidate_at(rig, 1), "a tie, and entity 3 was nearer");
    for (int i = 0; i < 300; i++)
        toy_add(toy_of(rig), i, 40, bt_number(i));
    rig_tick(rig);
    assert_int_equal(bt_candidate_count(&rig->agent, 0), 128);
    assert_contains(rig_why_node(rig, "choose"),
                    "which scored 299 (worth(it)), over entity 302 (298,40)");
}

static void a_mistake_in_a_pick_is_told(void **state)
{
    static const char *const cases[][2] = {
        {"`from`: `thing`", "no group \"thing\"; the groups are: cells, things, nobody"},
        {"`from`: `cells`, `within`: 21", "at most 20 for cells"},
        {"`from`: `cells`, `as`: `my spot`", "\"as\" must be one word"},
        {"`from`: `cells`, `as`: `spot`, `score`: `x(it)`", "calls its candidate \"spot\""},
        {"`from`: `cells`, `score`: `x(it) > 1`",
         "\"score\" needs a number, but this is true or false"},
        {"`from`: `cells`, `score`: {`a`: `it`}", "\"a\" needs a number, but this is a place"},
        {"`from`: `cells`, `score`: `worth(it)`", "worth takes an entity, not a place"},
        {"`from`: `cells`, `near`: `it`", "\"it\" has a meaning only in"},
        {"`from`: `cells`, `where`: `count(things, count(things))`", "at most 2 deep"},
        {"`score`: 1", "pick needs \"from\""},
    };
    const Rig *rig = among_four("`from`: `cells`");
    for (int i = 0; i < BT_COUNT(cases); i++)
        assert_contains(rig_errors(rig, picking(cases[i][0])), cases[i][1]);
    assert_contains(load_errors(picking("`from`: `cells`")), "this program has no cells");
}

static void a_pick_that_cannot_tell_its_candidates_apart_draws_a_warning(void **state)
{
    assert_contains(
        rig_warnings(among_four("`from`: `cells`, `score`: `-count(things, x(it) > 3)`")),
        "[blind_pick]");
    assert_contains(rig_warnings(among_four("`from`: `things`, `near`: `far`")),
                    "\"near\" does nothing");
    assert_string_equal(rig_warnings(among_four(
                            "`from`: `cells`, `as`: `c`, `score`: `-count(things, x(it) > x(c))`")),
                        "");
    assert_string_equal(
        rig_warnings(among_four("`from`: `things`, `score`: 1, `choose`: `weighted`")), "");
}

static void a_pick_with_too_much_to_do_fails_and_says_so(void **state)
{
    Rig *rig =
        among_four("`from`: `cells`, `near`: [24, 24], `within`: 20, `score`: `count(things, n)`");
    assert_string_equal(picked(rig), "S (10,10)");
    for (int i = 0; i < 600; i++)
        toy_add(toy_of(rig), 0, 0, bt_unset());
    assert_string_equal(picked(rig), "F unset");
    assert_contains(rig_why_node(rig, "choose"), "limit of 1,000,000 terms");
}

static void a_roll_gives_both_its_ends_and_nothing_beyond(void **state)
{
    Rig *rig = rig_start("{`blackboard`: {`n`: 0, `top`: 1}, `root`: {`type`: `roll`, `name`: "
                         "`die`, `min`: -1, `max`: `top`, `into`: `n`}}");
    int seen[3] = {0};
    for (int i = 0; i < 300; i++) {
        assert_string_equal(rig_tick(rig), "S");
        assert_in_range(rig_get(rig, "n").number + 1, 0, 2);
        seen[(int)rig_get(rig, "n").number + 1]++;
    }
    assert_true(seen[0] > 60 && seen[1] > 60 && seen[2] > 60);
    rig_set(rig, "top", bt_number(-2));
    assert_string_equal(rig_tick(rig), "F");
    assert_contains(rig_why_node(rig, "die"), "\"min\" must not be above \"max\"");
    assert_contains(
        load_errors(
            "{`blackboard`: {`n`: 0}, `root`: {`type`: `roll`, `min`: 3, `max`: 2, `into`: `n`}}"),
        "must not be above");
}

/* --- Against brute force */

typedef struct {
    bool is_of_cells;
    int within, floor, inertia;
    BtPlace near;
} Query;

static int steps(BtPlace a, BtPlace b)
{
    return bt_max(abs(a.x - b.x), abs(a.y - b.y));
}

/* One number that orders the candidates, higher for better; or -INFINITY for one that is dropped.
 */
static double rank_of(const Toy *toy, const Query *query, BtValue candidate, BtValue held)
{
    const BtPlace at = candidate.place;
    const BtValue height = toy->heights[at.y][at.x];
    if (steps(at, query->near) > query->within || (at.x + at.y) % 5 < query->floor ||
        height.kind == BT_UNSET)
        return -INFINITY;
    int in_line = 0;
    for (int i = 0; i < toy->count; i++)
        in_line += toy->things[i].place.x == at.x;
    const double score =
        height.number - in_line + (bt_value_same(candidate, held) ? query->inertia : 0);
    return ((score * 100 - steps(at, toy->self)) * 100 - at.y) * 100 - at.x;
}

static BtValue brute_force(const Toy *toy, const Query *query, BtValue held)
{
    BtValue best = bt_unset();
    double best_rank = -INFINITY;
    for (int i = 0; i < (query->is_of_cells ? TOY_SIDE * TOY_SIDE : toy->count); i++) {
        const BtPlace cell = {(int16_t)(i / TOY_SIDE), (int16_t)(i % TOY_SIDE)};
        if (query->is_of_cells && toy->is_wall[cell.y][cell.x])
            continue;
        const BtValue candidate = query->is_of_cells ? bt_place(cell) : toy->things[i];
        if (rank_of(toy, query, candidate, held) > best_rank) {
            best = candidate;
            best_rank = rank_of(toy, query, candidate, held);
        }
    }
    return best;
}

static BtPlace any_place(BtRandom *random)
{
    const int x = bt_random_below(random, 16);
    return (BtPlace){(int16_t)x, (int16_t)bt_random_below(random, 16)};
}

static void shuffle_field(Toy *toy, BtRandom *random)
{
    toy->self = any_place(random);
    for (int cell = 0; cell < TOY_SIDE * TOY_SIDE; cell++) {
        const int roll = bt_random_below(random, 20);
        toy->is_wall[cell / TOY_SIDE][cell % TOY_SIDE] = roll < 5;
        toy->heights[cell / TOY_SIDE][cell % TOY_SIDE] =
            roll > 17 ? bt_unset() : bt_number(roll % 3);
    }
}

static void it_picks_what_brute_force_does(void **state)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        BtRandom random = {seed};
        const Query query = {seed % 2, (int)(seed % 9), (int)(seed % 5), (int)(seed % 3),
                             any_place(&random)};
        Rig *rig = toy_start(picking(
            text_of("`from`: `%s`, `near`: [%d, %d], `within`: %d, `inertia`: %d, `as`: `c`, "
                    "`where`: `(x(c) + y(c)) %% 5 >= %d`,"
                    "`score`: {`high`: `height(c)`, `alone`: `-count(things, x(it) == x(c))`}",
                    query.is_of_cells ? "cells" : "things", query.near.x, query.near.y,
                    query.within, query.inertia, query.floor)));
        for (int i = 0; i < 20; i++) {
            const BtPlace place = any_place(&random);
            toy_add(toy_of(rig), place.x, place.y, bt_unset());
        }
        for (int round = 0; round < 4; round++) {
            shuffle_field(toy_of(rig), &random);
            const BtValue expected = brute_force(toy_of(rig), &query, rig_get(rig, "best"));
            BtAgent agent = rig->agent;
            agent.trace = round % 2 ? agent.trace : NULL;
            assert_int_equal(bt_tick(&agent).status,
                             expected.kind == BT_UNSET ? BT_FAILURE : BT_SUCCESS);
            assert_string_equal(rig_value(rig, "best"), keep(bt_value_text(&agent, expected)));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_wins_then_the_nearest_then_the_first_in_reading_order),
        cmocka_unit_test(with_no_candidate_it_unsets_its_key_and_fails),
        cmocka_unit_test(within_is_measured_from_near_and_is_five_for_cells),
        cmocka_unit_test(inertia_favours_what_it_holds_if_where_keeps_that),
        cmocka_unit_test(a_draw_goes_by_the_scores_above_zero),
        cmocka_unit_test(each_candidate_has_its_score_and_parts_or_what_dropped_it),
        cmocka_unit_test(a_tie_is_explained_and_a_crowded_score_table_keeps_the_best),
        cmocka_unit_test(a_mistake_in_a_pick_is_told),
        cmocka_unit_test(a_pick_that_cannot_tell_its_candidates_apart_draws_a_warning),
        cmocka_unit_test(a_pick_with_too_much_to_do_fails_and_says_so),
        cmocka_unit_test(a_roll_gives_both_its_ends_and_nothing_beyond),
        cmocka_unit_test(it_picks_what_brute_force_does),
    };
    return RUN_TESTS(tests);
}
