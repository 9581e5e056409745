/* The command line, and files as people write them. */
#include "tests/support/scene.h"

#include <cJSON.h>

static const char *last_line(const char *text)
{
    const char *line = text + strlen(text) - 1;
    while (line > text && line[-1] != '\n')
        line--;
    return line;
}

static void the_same_seed_and_keys_give_the_same_hash_traced_or_not(void **state)
{
    const Ran plain =
        RUN("run", "maps/keep.json", "--turns", "60", "--seed", "7", "--keys", "jjtllltkk");
    const Ran traced = RUN("run", "maps/keep.json", "--turns", "60", "--seed", "7", "--keys",
                           "jjtllltkk", "--trace");
    assert_contains(plain.out, "\"hash\": \"");
    assert_string_equal(last_line(traced.out), plain.out);
    assert_string_not_equal(
        RUN("run", "maps/keep.json", "--turns", "60", "--seed", "8", "--keys", "jjtllltkk").out,
        plain.out);
    assert_string_not_equal(
        RUN("run", "maps/keep.json", "--turns", "60", "--seed", "7", "--keys", "jj").out,
        plain.out);
}

static void a_trace_line_has_its_documented_fields(void **state)
{
    const char *map = scratch_json(
        "stone.json", "{`rows`: [`@....G`], `legend`: {`@`: {`hp`: 50}, `G`: {`creature`: `guard`, "
                      "`name`: `gate\\u009bkeeper`, `facing`: `east`, `hp`: 5}}}");
    const Ran ran = RUN("run", map, "--turns", "1", "--keys", "tlt", "--trace");
    assert_contains(ran.out, requote("{`turn`: 1, `id`: 0, `name`: `player`, `creature`: `player`, "
                                     "`x`: 0, `y`: 0, `hp`: 50, `action`: `throw`, `path`: []"));
    assert_contains(
        ran.out,
        requote("{`turn`: 1, `id`: 1, `name`: `gate\\u009bkeeper`, `creature`: `guard`, `x`: 4, "
                "`y`: 0, `hp`: 5, `action`: `move`, `path`: [`selector`, `investigate`,"));
    assert_contains(ran.out, requote("`noise`: [1, 0]"));
    assert_lacks(ran.out, requote("`enemy`:"));
    cJSON *line = cJSON_Parse(strchr(ran.out, '\n'));
    assert_contains(cJSON_GetStringValue(cJSON_GetObjectItem(line, "why")),
                    "because it heard a noise at (1,0)");
    cJSON_Delete(line);
}

static void a_wrong_call_exits_with_2_and_says_why(void **state)
{
    const struct {
        Ran ran;
        const char *cause;
    } cases[] = {
        {RUN("chekc"), "did you mean \"check\""},
        {RUN("run", "maps/keep.json"), "needs --turns"},
        {RUN("run", "--turns", "-1"), "whole number"},
        {RUN("run", "--turns", "3x"), "whole number"},
        {RUN("run", "--turns"), "needs a value"},
        {RUN("check", "--fast", "trees"), "no option --fast"},
        {RUN("check"), "argument is missing"},
        {RUN("run", "a", "b", "--turns", "1"), "too many"},
        {RUN("run", "--turns", "1", "--keys", "l~"), "no key of the game"},
        {RUN("dry-run", "trees/rat.json", "--ticks", "1", "--set", "hp=1"), "TICK:KEY=JSON"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        assert_contains(cases[i].ran.err, cases[i].cause);
        assert_int_equal(cases[i].ran.status, 2);
    }
    assert_contains(RUN("--help").out, "dry-run");
    assert_contains(RUN("run", "--help").out, "--turns N");
    assert_contains(RUN("--version").out, "bestiary 0.");
}

static void a_wrong_map_or_creature_names_its_place_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"{`rows`: [`..`,\n `.é?`]}", "bad.json:2:4: error: the glyph \"é\" is not in the legend"},
        {"{`rows`: []}", "is empty"},
        {"{`root`: {`type`: `wait`, `if`: `alertness == 'Alert'`}}", "did you mean \"alert\""},
        {"{`rows`: `#`}", "must be a list"},
        {"{`rows`: [`@@`]}", "second @"},
        {"{`rows`: [`g`], `legend`: {`g`: {`creature`: `gaurd`}}}", "did you mean \"guard\""},
        {"{`rows`: [`g`], `legend`: {`g`: {`creature`: `guard`, `facing`: `up`}}}", "\"north\""},
        {"{`rows`: [`g`], `legend`: {`g`: {`creature`: `guard`, `blackboard`: {`psot`: [0, 0]}}}}",
         "did you mean \"post\""},
        {"{`rows`: [`g`], `legend`: {`g`: {`creature`: `guard`, `blackboard`: {`post`: [5, 0]}}}}",
         "off the map"},
        {"{`rows`: [`g`], `legend`: {`g`: {`hp`: 3}}}", "without \"creature\""},
        {"{`rows`: [`.`], `legend`: {`#`: {}}}", "fixed glyph"},
        {"{`rows`: [`.`], `legend`: {`ab`: {}}}", "one character"},
        {"{`creature`: {`glyph`: `xy`}, `root`: {`type`: `wait`}}", "one visible character"},
        {"{`creature`: {`senses`: {`sigth`: 3}}, `root`: {`type`: `fle`}}",
         "did you mean \"sight\""},
        {"{`creature`: {`can`: [`swim`]}, `root`: {`type`: `wait`}}", "\"open_doors\""},
        {"{`creature`: {`summons`: `nobody`}, `root`: {`type`: `wait`}}", "no creature \"nobody\""},
        {"{`root`: {`type`: `set`, `key`: `hp`, `value`: 1}}", "read-only"},
        {"{`root`: {`type`: `move_to`, `target`: `hp`}}", "a place or an entity"},
        {"{`root`: {`type`: `check`, `that`: `carries('potoin')`}}", "did you mean \"potion\""},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran ran = RUN("check", scratch_json("bad.json", cases[i][0]));
        assert_contains(ran.err, cases[i][1]);
        assert_int_equal(ran.status, 1);
    }
    assert_contains(
        RUN("check", scratch_json("bad.json", text_of("{`rows`: [`%s`]}", repeated(".", 2049))))
            .err,
        "2048");
}

static void creatures_are_found_in_order(void **state)
{
    const char *map = scratch_json("my game/maps/rat.json",
                                   "{`rows`: [`r`], `legend`: {`r`: {`creature`: `rat`}}}");
    const char *places[] = {"my game/trees/rat.json", "my game/maps/rat.JSON", "first/rat.json"};
    assert_contains(RUN("run", map, "--turns", "1", "--trace").out, "\"hp\": 3,");
    for (int i = 0; i < BT_COUNT(places); i++) {
        scratch_json("first/other.json", "{}");
        scratch_json(places[i],
                     text_of("{`creature`: {`hp`: %d}, `root`: {`type`: `wait`}}", 70 + i));
        assert_contains(
            RUN("run", map, "--turns", "1", "--trace", "--trees", scratch_path("first")).out,
            text_of("\"hp\": %d,", 70 + i));
    }
}

static void check_takes_a_subtree_as_far_as_it_can(void **state)
{
    scratch_json("set/lib/part.json", "{`params`: {`to`: null}, `root`: {`type`: `move_to`, "
                                      "`target`: `$to`, `if`: `distance($to) > age($to)`}}");
    scratch_json("set/lib/leaning.json", "{`root`: {`type`: `wait`, `if`: `mood`}}");
    scratch_json(
        "set/user.json",
        "{`blackboard`: {`mood`: 1}, `root`: {`type`: `subtree`, `file`: `lib/leaning.json`}}");
    scratch_json("set/tree.schema.json", "not JSON at all");
    assert_string_equal(RUN("check", scratch_path("set")).out,
                        "3 files checked, with no problems.\n");
    assert_contains(RUN("dry-run", scratch_path("set/lib/part.json"), "--ticks", "1").err,
                    "only as a subtree");
}

static void a_dry_run_can_be_given_percepts(void **state)
{
    const char *tree = scratch_json(
        "dry.json",
        "{`root`: {`type`: `scripted`, `name`: `A`, `results`: `S`, `if`: `hp < 3 or turn == 1`}}");
    assert_string_equal(RUN("dry-run", tree, "--ticks", "3", "--set", "3:hp=2").out,
                        "1 S A=S\n2 F\n3 S A=S\n");
}

static char *poll_twice(Game *game)
{
    assert_null(reloader_poll(&game->reloader, game->content));
    char *names = reloader_poll(&game->reloader, game->content);
    game_adopt_trees(game);
    return names ? keep(names) : "";
}

static void a_reload_follows_subtrees_and_bodies_and_outlives_a_broken_file(void **state)
{
    const char *part = scratch_json("part.json", "{`root`: {`type`: `wait`}}");
    const char *root = "{`type`: `subtree`, `file`: `part.json`}";
    scene_creature("x", "`hp`: 10", root);
    Game *game = scene_start("x..", "`legend`: {`x`: {`creature`: `x`, `hp`: 7}}");
    assert_string_equal(poll_twice(game), "");
    scene_creature("x", "`hp`: 30", root);
    assert_string_equal(poll_twice(game), "x.json");
    assert_int_equal(scene_actor(game, "x")->hp, 27);

    scratch_json("part.json", "{`root`: {`type`: `subtree`, `file`: `later.json`}}");
    assert_string_equal(poll_twice(game), "part.json");
    assert_contains(bt_diagnostics_get(game->reloader.problems, 0)->text, text_of("%s:1:", part));
    scene_wait(game, 1);
    assert_string_equal(scene_action(game, "x"), "wait");
    scratch_json("later.json", "{`root`: {`type`: `wander`}}");
    assert_string_equal(poll_twice(game), "later.json");
    assert_int_equal(bt_diagnostics_count(game->reloader.problems), 0);
    scene_wait(game, 1);
    assert_string_equal(scene_action(game, "x"), "move");
}

static void a_text_that_a_key_never_holds_is_refused_on_either_side(void **state)
{
    static const char *const questions[] = {"body == 'aslep'", "'aslep' == body"};
    for (int i = 0; i < BT_COUNT(questions); i++) {
        const char *tree = scratch_json(
            "sleeper.json", text_of("{`root`: {`type`: `check`, `that`: `%s`}}", questions[i]));
        assert_contains(RUN("check", tree).err, "\"stunned\" or \"dead\"; did you mean \"asleep\"");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_and_keys_give_the_same_hash_traced_or_not),
        cmocka_unit_test(a_trace_line_has_its_documented_fields),
        cmocka_unit_test(a_wrong_call_exits_with_2_and_says_why),
        cmocka_unit_test(a_wrong_map_or_creature_names_its_place_and_cause),
        cmocka_unit_test(creatures_are_found_in_order),
        cmocka_unit_test(check_takes_a_subtree_as_far_as_it_can),
        cmocka_unit_test(a_dry_run_can_be_given_percepts),
        cmocka_unit_test(a_reload_follows_subtrees_and_bodies_and_outlives_a_broken_file),
        cmocka_unit_test(a_text_that_a_key_never_holds_is_refused_on_either_side),
    };
    return RUN_TESTS(tests);
}
