/* Whenever a limit changes what happens, every command says so once. */
#include "game/sim/world/limits.h"
#include "tests/support/things.h"

#define EACH_TURN(does) "`on`: {`turn`: {`does`: [" does "]}},"

static void assert_told_once(const Ran ran, Limit limit)
{
    assert_contains(ran.err, text_of("note: %s\n", limit_texts[limit]));
    assert_lacks(strstr(ran.err, limit_texts[limit]) + 1, limit_texts[limit]);
}

static Limits limits_after_a_turn(const char *body, const char *root)
{
    write_doer(body, root);
    Game *game = things_start(text_of("x%s", repeated("f", 120)));
    scene_wait(game, 1);
    return game_world(game)->limits_reached;
}

static void every_command_tells_of_a_limit_once(void **state)
{
    write_doer(EACH_TURN ("{`type`: `give`, `item`: `gold`, `count`: 60}"), NULL);
    const char *map = scratch_json(
        "map.json", "{`rows`: [`x`], `legend`: {`x`: {`creature`: `x`}}, `test`: "
                    "{`seeds`: 3, `expect`: [{`who`: `x`, `on`: 4, `that`: `true`}]}}");
    assert_string_equal(RUN("run", map, "--turns=1").err, "");
    assert_told_once(RUN("run", map, "--turns=4"), LIMIT_STACK);
    assert_told_once(RUN("why", map, "--turn=4", "--who=x"), LIMIT_STACK);
    assert_told_once(RUN("test", map, map), LIMIT_STACK);
    assert_told_once(RUN("trial", map, "--turns=4", "--seeds=4", "--jobs=2"), LIMIT_STACK);
    assert_told_once(RUN("compare", map, "--turns=4", "--against", scratch_path("")), LIMIT_STACK);
}

static void each_limit_is_noted_when_it_is_reached(void **state)
{
    assert_int_equal(
        limits_after_a_turn(EACH_TURN ("{`type`: `push`, `steps`: `63 + turn`}"), NULL), 0);
    assert_int_equal(
        limits_after_a_turn(EACH_TURN ("{`type`: `push`, `steps`: `64 + turn`}"), NULL),
        1U << LIMIT_FIELD);
    assert_int_equal(limits_after_a_turn(
                         "`hp`: 20000, `on`: {`turn`: {`does`: [{`type`: `damage`, `amount`: 1}]},"
                         "`hurt`: {`does`: [{`type`: `damage`, `amount`: 1}]}},",
                         NULL),
                     1U << LIMIT_CHAIN);

    BtText statuses = {0};
    for (int i = 0; i <= MAX_STATUSES; i++) {
        write_thing("status", text_of("s%d", i), "", "`about`: ``");
        bt_text_format(&statuses, "{`type`: `status`, `name`: `s%d`},", i);
    }
    assert_int_equal(
        limits_after_a_turn(text_of(EACH_TURN ("%s"), keep(bt_text_take(&statuses))), NULL),
        1U << LIMIT_STATUSES);
}

static void running_out_of_work_is_noted_in_a_tick_a_service_and_an_ability(void **state)
{
    const char *heavy = text_of("sum(friends, sum(friends, hp%s))", repeated(" + hp", 60));
    const char *set = text_of("{`type`: `set`, `key`: `n`, `value`: `%s`}", heavy);
    const char *sees_all = "`senses`: {`all`: true},";
    assert_int_equal(limits_after_a_turn(sees_all, set), 1U << LIMIT_WORK);
    assert_int_equal(limits_after_a_turn(text_of("%s `speed`: 10,", sees_all),
                                         text_of("{`type`: `wait`, `services`: [%s]}", set)),
                     1U << LIMIT_WORK);
    assert_int_equal(limits_after_a_turn(text_of("%s" EACH_TURN ("%s"), sees_all, set), NULL),
                     1U << LIMIT_WORK);
}

static void a_dungeon_that_asks_for_too_much_says_so(void **state)
{
    const char *dungeon = scratch_json(
        "full.json", "{`levels`: [{`stock`: [{`creature`: `rat`, `times`: 50, `count`: 9}]}, {}]}");
    assert_told_once(RUN("run", dungeon, "--turns=0"), LIMIT_STOCK);
    assert_string_equal(RUN("run", "--dungeon", "--autopilot", "--turns=300").err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_tells_of_a_limit_once),
        cmocka_unit_test(each_limit_is_noted_when_it_is_reached),
        cmocka_unit_test(running_out_of_work_is_noted_in_a_tick_a_service_and_an_ability),
        cmocka_unit_test(a_dungeon_that_asks_for_too_much_says_so),
    };
    return RUN_TESTS(tests);
}
