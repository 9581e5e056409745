/* The tools for tree authors. */
#include "ai/base/json.h"
#include "ai/core/registry.h"
#include "game/cli/commands.h"
#include "game/content/vocabulary.h"
#include "game/leaves/leaves.h"
#include "game/narration/explain.h"
#include "tests/support/scene.h"

#include <cJSON.h>
#include <regex.h>

#define NODE(type, more) "{`type`: `" type "`" more "}"
#define OVER(type, children) "{`type`: `" type "`, `children`: [" children "]}"
#define UNDER(type, child) "{`type`: `" type "`, `child`: " child "}"
#define ATTACK NODE("attack", "")
#define WANDER NODE("wander", "")
#define SAY NODE("say", ", `text`: `Hi`")
#define MACHINE(rule)                                 \
    "{`type`: `state_machine`, `transitions`: [" rule \
    "], `children`: [" NODE("patrol", ", `name`: `a`") "," NODE("wait", ", `name`: `b`") "]}"

static Ran check_strictly(const char *body, const char *root)
{
    return RUN("check", "--strict", scene_creature("x", body, root));
}

static void each_warning_is_raised_and_has_a_near_miss(void **state)
{
    static const char *const cases[][3] = {
        {"unreachable", OVER("selector", NODE("patrol", "") "," ATTACK),
         OVER("selector", NODE("patrol", ", `while`: `not enemy`") "," ATTACK)},
        {"unreachable", OVER("selector", NODE("wait", "") "," ATTACK),
         OVER("selector", "{`type`: `limit`, `runs`: 1, `child`: " NODE("wait", "") "}," ATTACK)},
        {"unreachable", OVER("sequence", NODE("flee", "") "," ATTACK),
         OVER("sequence", UNDER("suppress_failure", NODE("flee", "")) "," ATTACK)},
        {"unreachable", NODE("wander", ", `if`: false"), NODE("wander", ", `if`: true")},
        {"never_written", NODE("move_to", ", `target`: `goal`"),
         OVER("sequence",
              NODE("find_spot", ", `into`: `goal`") "," NODE("move_to", ", `target`: `goal`"))},
        {"never_written", NODE("wander", ", `if`: `note > 1`"),
         NODE("wander", ", `if`: `pack.news > 1`")},
        {"lacking", NODE("move_to", ", `target`: `scent`"), NODE("move_to", ", `target`: `noise`")},
        {"lacking", NODE("shoot", ""), ATTACK},
        {"free_branch", OVER("selector", NODE("say", ", `text`: `Hi`, `if`: `player`") "," WANDER),
         OVER("selector", UNDER("suppress_success", SAY) "," WANDER)},
        {"free_branch",
         OVER("selector", OVER("sequence", NODE("check", ", `that`: `player`") "," SAY) "," WANDER),
         OVER("sequence", OVER("selector", NODE("face", "") "," WANDER) "," ATTACK)},
        {"starving", OVER("reactive_sequence", WANDER "," ATTACK),
         OVER("reactive_sequence", NODE("keep_distance", "") "," ATTACK "," SAY)},
        {"competing", OVER("parallel", WANDER "," ATTACK), OVER("parallel", WANDER "," SAY)},
        {"zero_weights",
         OVER("weighted_selector",
              NODE("wander", ", `weight`: 0") "," NODE("wait", ", `weight`: `-1`")),
         OVER("weighted_selector", NODE("wander", ", `weight`: 0") "," NODE("wait", ""))},
        {"unread_weight", OVER("random_selector", NODE("wander", ", `weight`: 2")),
         OVER("utility_selector", NODE("wander", ", `weight`: 2"))},
        {"unreachable_state", MACHINE("{`from`: `b`, `to`: `a`}"),
         MACHINE("{`to`: `b`, `if`: `enemy`}")},
        {"unreachable_state", MACHINE("{`to`: `b`, `on`: `success`}"),
         MACHINE("{`from`: `a`, `to`: `b`}")},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran raised = check_strictly("", cases[i][1]);
        assert_contains(raised.err, text_of("[%s]", cases[i][0]));
        assert_contains(raised.err, "x.json:3:");
        assert_int_equal(raised.status, 1);
        assert_int_equal(RUN("check", scratch_path("x.json")).status, 0);
        assert_string_equal(check_strictly("", cases[i][2]).err, "");
        assert_string_equal(
            check_strictly("", text_of("{`allow`: [`%s`], %s", cases[i][0], cases[i][1] + 1)).err,
            "");
    }
    assert_contains(check_strictly("", NODE("wait", ", `allow`: [`unreachble`]")).err, "error");
}

static void a_faction_that_nobody_belongs_to_is_pointed_out(void **state)
{
    scene_creature("smuggler", "`faction`: `smugglers`", WANDER);
    assert_string_equal(check_strictly("`enemies`: [`Smugglers`, `player`]", WANDER).err, "");
    assert_contains(check_strictly("`enemies`: [`smuglers`]", WANDER).err,
                    "faction \"smuglers\"; did you mean \"smugglers\"?");
    const char *map =
        scratch_json("feud.json", "{`rows`: [`@`], `feuds`: [[`smugglers`, `excisemen`]]}");
    assert_contains(RUN("check", map).err, "feud.json:1:41: warning: no creature was found");
}

static void a_key_that_a_map_sets_counts_as_written(void **state)
{
    scene_creature("x", "", NODE("move_to", ", `target`: `goal`"));
    const char *map = scratch_json(
        "set.json",
        "{`rows`: [`x.`], `legend`: {`x`: {`creature`: `x`, `blackboard`: {`goal`: [1, 0]}}}}");
    assert_int_equal(RUN("check", "--strict", scratch_path("x.json"), map).status, 0);
}

static void the_shipped_files_pass_strictly(void **state)
{
    const Ran ran = RUN("check", "--strict", "trees", "maps", "tests/scenarios", "tests/classics");
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
}

static void the_overlay_spots_flipping_and_being_stuck(void **state)
{
    static const char *const cases[][2] = {
        {OVER("selector", NODE("wait", ", `name`: `odd`, `if`: `turn % 2`") "," NODE(
                              "wait", ", `name`: `even`")),
         "flips between odd and even"},
        {ATTACK, "come to nothing"},
        {WANDER, "to and fro"},
        {NODE("wait", ""), "fine"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        scene_creature("x", "", cases[i][0]);
        Game *game = scene_start("x.", "`legend`: {`x`: {`creature`: `x`}}");
        scene_wait(game, 8);
        char *trouble =
            spot_trouble(scene_actor(game, "x"), game_history(game, scene_actor(game, "x")));
        assert_contains(trouble ? keep(trouble) : "fine", cases[i][1]);
    }
}

static Ran test_expecting(const char *claim)
{
    return RUN(
        "test",
        scratch_json("it's.json",
                     text_of("{`rows`: [`@...G`], `legend`: {`G`: {`creature`: `guard`, `facing`: "
                             "`east`, `blackboard`: {`post`: [4, 0]}}},\n"
                             "`test`: {`keys`: `..`, `turns`: 4, `seeds`: 2, `expect`: [%s]}}",
                             claim)));
}

static void a_failed_test_shows_the_map_the_reason_and_the_way_in(void **state)
{
    const Ran ran = test_expecting("{`who`: `G`, `by`: 3, `runs`: `fight > attack`}");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "FAILED on turn 3, with seed 1");
    assert_contains(ran.out, "\n    @...G\n");
    assert_contains(ran.out, "it perceived no enemy");
    assert_contains(ran.out, "it'\\''s.json' --seed 1 --turn 3 --keys ..");
    assert_contains(test_expecting("{`who`: `guard`, `on`: 2, `that`: `hp > 40`}").out,
                    "hp (12) was not > 40");
    assert_int_equal(test_expecting("{`who`: `guard`, `never`: true, `does`: `wait`}").status, 1);
    assert_int_equal(test_expecting("{`who`: `guard`, `always`: true, `does`: `wait`}").status, 0);
}

static void a_test_that_could_not_fail_is_refused(void **state)
{
    const char *doomed = scratch_json(
        "doomed.json", "{`rows`: [`@S`], `legend`: {`S`: {`creature`: `sentinel`}}, `test`: "
                       "{`expect`: [{`who`: `S`, `always`: true, `from`: 30, `does`: `sleep`}]}}");
    assert_contains(RUN("test", doomed).out, "when the game ended");
    assert_contains(test_expecting("").err, "could not fail");
    assert_contains(test_expecting("{`who`: `guard`, `never`: true, `runs`: `atack`}").err,
                    "did you mean \"attack\"");
    assert_contains(test_expecting("{`who`: `gaurd`, `never`: true}").err,
                    "did you mean \"guard\"");
    assert_contains(test_expecting("{`who`: `guard`, `never`: true, `that`: `enmy`}").err,
                    "did you mean \"enemy\"");
    assert_contains(test_expecting("{`who`: `guard`, `runs`: `attack`}").err, "just one of");
    assert_contains(test_expecting("{`on`: 9}").err, "plays only 4");
    assert_int_equal(RUN("test", "trees").status, 1);
}

static void coverage_lists_what_never_ran_or_never_succeeded(void **state)
{
    scene_creature("x", "", OVER("selector", ATTACK ",\n" NODE("wait", "") ",\n" WANDER));
    const Ran ran =
        RUN("test", "--coverage",
            scratch_json("cover.json", "{`rows`: [`x`], `legend`: {`x`: {`creature`: `x`}}, "
                                       "`test`: {`expect`: [{`who`: `x`, `on`: 1}]}}"));
    assert_contains(ran.out, "\"attack enemy\" never succeeded");
    assert_contains(ran.out, "x.json:5:1: \"wander\" never ran");
    assert_contains(ran.out, "3 of 4 nodes ran");
}

static double figure(const Ran *ran, int index, const char *part, const char *name)
{
    cJSON *json = cJSON_Parse(ran->out);
    const double value = cJSON_GetNumberValue(cJSON_GetObjectItem(
        cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(json, "measures"), index), part),
        name));
    cJSON_Delete(json);
    return value;
}

static void a_trial_is_the_same_however_it_is_split(void **state)
{
    const char *arena = "maps/arenas/wolves-and-goblins.json";
    const Ran whole =
        RUN("trial", arena, "--seeds", "12", "--jobs", "1", "--json", "--turns", "80");
    assert_string_equal(
        RUN("trial", arena, "--seeds", "1-12", "--jobs", "5", "--json", "--turns", "80").out,
        whole.out);
    const Ran first = RUN("trial", arena, "--seeds", "5", "--json", "--turns", "80");
    const Ran rest = RUN("trial", arena, "--seeds", "6..12", "--json", "--turns", "80");
    assert_true(figure(&whole, 3, "result", "sum") > 12);
    assert_true(figure(&first, 3, "result", "sum") + figure(&rest, 3, "result", "sum") ==
                figure(&whole, 3, "result", "sum"));
    assert_int_equal(RUN("trial", arena, "--seeds", "9-3").status, 2);
}

static void every_nodes_example_loads(void **state)
{
    write_file(scratch_path("lib/fight.json"), read_file("trees/lib/fight.json"));
    BtRegistry *registry = game_registry_create();
    const char *list = RUN("nodes").out;
    for (int i = 0; i < registry->types.count; i++) {
        const BtNodeType *type = registry->types.items[i];
        assert_contains(list, type->name);
        const char *file =
            scene_creature("x", "`abilities`: {`slam`: {}}", keep(node_example(type)));
        assert_int_equal(RUN("check", file).status, 0);
    }
    bt_registry_destroy(registry);
    assert_contains(RUN("nodes", "Limit").out, "{ \"type\": \"limit\", \"runs\": 1");
    assert_contains(RUN("nodes", "limt").err, "did you mean \"limit\"");
}

static void a_graph_quotes_its_labels(void **state)
{
    const char *tree = scratch_json(
        "odd.json",
        "{`root`: " OVER("selector",
                         NODE("wait", ", `name`: `a\\`];<b>\\\\\\u001b`, `if`: `hp < 2`")) "}");
    assert_string_equal(RUN("graph", tree).out, "selector\n`- a\"];<b>\\\\x1b: wait  if hp < 2\n");
    assert_contains(RUN("graph", tree, "--format", "dot").out,
                    "n1 [label=\"a\\\"];<b>\\\\\\\\x1b: wait\\nif hp < 2\"");
    assert_contains(RUN("graph", tree, "--format", "mermaid").out,
                    "n1(\"a#34;#93;#59;#60;b#62;#92;#92;x1b#58; wait<br>if hp #60; 2\")");
}

static void init_makes_a_working_folder_and_overwrites_nothing(void **state)
{
    const char *mine =
        scratch_json("work/trees/turret.json", "{`creature`: {`hp`: 77}, `root`: " WANDER "}");
    assert_contains(RUN("init", scratch_path("work")).out, "left 1 that");
    assert_contains(read_file(mine), "77");
    assert_string_equal(read_file(scratch_path("work/trees/tree.schema.json")), RUN("schema").out);
    assert_contains(
        RUN("run", scratch_path("work/maps/menagerie.json"), "--turns", "1", "--trace").out,
        "\"hp\": 77");
    assert_int_equal(RUN("check", "--strict", scratch_path("work")).status, 0);
}

static void a_mermaid_label_is_never_markdown(void **state)
{
    static const char *const names[][2] = {
        {"5*3*2", "#53;#42;3#42;2"}, {"__init__", "#95;#95;init#95;#95;"},
        {"go_home", "go_home"},      {"- a ~~b~~", "#45; a #126;#126;b#126;#126;"},
        {"www.a.bc", "www#46;a.bc"},
    };
    for (int i = 0; i < BT_COUNT(names); i++) {
        const char *tree = scratch_json(
            "odd.json", text_of("{`root`: {`type`: `wander`, `name`: `%s`}}", names[i][0]));
        assert_contains(RUN("graph", tree, "--format", "mermaid").out,
                        text_of("(\"%s#58; wander\")", names[i][1]));
    }
}

static void another_librarys_name_for_a_node_is_answered_with_ours(void **state)
{
    static const char *const names[][2] = {
        {"Fallback", "sticky_selector"},       {"Priority", "selector"},
        {"ForceSuccess", "suppress_failure"},  {"MemSequence", "sequence"},
        {"force_failure", "suppress_success"}, {"ReactiveSequence", "reactive_sequence"},
    };
    for (int i = 0; i < BT_COUNT(names); i++)
        assert_contains(check_strictly("", text_of("{`type`: `%s`}", names[i][0])).err,
                        text_of("did you mean \"%s\"?", names[i][1]));
}

static void a_glyph_that_cannot_be_drawn_is_warned_of(void **state)
{
    assert_contains(check_strictly("`glyph`: `龍`", WANDER).err,
                    "x.json:1:24: warning: the glyph \"龍\" is not one cell wide");
    assert_string_equal(check_strictly("`glyph`: `ж`", WANDER).err, "");
}

static void the_schema_names_a_range_and_offers_children_only_to_a_parent(void **state)
{
    cJSON *schema = cJSON_Parse(RUN("schema").out);
    const cJSON *node = cJSON_GetObjectItem(cJSON_GetObjectItem(schema, "definitions"), "node");
    assert_false(cJSON_HasObjectItem(cJSON_GetObjectItem(node, "properties"), "children"));
    cJSON_Delete(schema);
    assert_contains(RUN("schema").out, "\\\"percent\\\" must be a number from 0 to 100.");
    assert_int_equal(RUN("check", "tests/cases/nulls-and-parameters.json").status, 0);
}

static void inits_problem_matcher_reads_what_check_prints(void **state)
{
    RUN("init", scratch_path("tasks"));
    BtDocument *tasks =
        bt_document_parse_quietly(read_file(scratch_path("tasks/.vscode/tasks.json")));
    const BtJson *matcher =
        bt_json_field(bt_json_field(tasks->root, "tasks")->first, "problemMatcher")->first;
    regex_t pattern;
    assert_int_equal(regcomp(&pattern, bt_json_text(bt_json_field(matcher, "pattern"), "regexp"),
                             REG_EXTENDED | REG_NEWLINE),
                     0);

    const char *path = scratch_json("tasks/trees/bad one.json", "{\n`root`: {`type`: `wnader`}}");
    const Ran ran = RUN("check", scratch_path("tasks/trees"), scratch_path("tasks/maps"));
    const char *printed = text_of("%s%s", ran.out, ran.err);
    regmatch_t parts[6];
    assert_int_equal(regexec(&pattern, printed, BT_COUNT(parts), parts, 0), 0);
    const char *const expected[] = {path, "2", "18", "error"};
    for (int i = 1; i <= BT_COUNT(expected); i++)
        assert_string_equal(
            text_of("%.*s", (int)(parts[i].rm_eo - parts[i].rm_so), printed + parts[i].rm_so),
            expected[i - 1]);
    regfree(&pattern);

    const BtJson *for_whole_files = bt_json_field(matcher->next, "pattern");
    assert_int_equal(
        regcomp(&pattern, bt_json_text(for_whole_files, "regexp"), REG_EXTENDED | REG_NEWLINE), 0);
    assert_int_equal(regexec(&pattern, RUN("check", scratch_path("absent.json")).err, 0, NULL, 0),
                     0);
    assert_int_equal(regexec(&pattern, printed, 0, NULL, 0), REG_NOMATCH);
    regfree(&pattern);
    bt_document_destroy(tasks);
}

static void a_file_that_the_manual_quotes_is_quoted_as_it_is(void **state)
{
    static const char opening[] = "```jsonc\n// trees/";
    int count = 0;
    const char *manual =
        text_of("%s%s", read_file("docs/composing.md"), read_file("docs/things.md"));
    for (const char *at = manual; (at = strstr(at, opening)); count++) {
        const char *path = at + strlen("```jsonc\n// ");
        at = strchr(path, '\n') + 1;
        assert_string_equal(text_of("%.*s", (int)(strstr(at, "```") - at), at),
                            read_file(text_of("%.*s", (int)(at - 1 - path), path)));
    }
    assert_true(count > 5);
}

static void options_may_follow_operands_whatever_posix_says(void **state)
{
    const char *map = scratch_json("hall.json", "{`rows`: [`@.`]}");
    setenv("POSIXLY_CORRECT", "1", true);
    const Ran ran = RUN("run", map, "--turns", "3");
    unsetenv("POSIXLY_CORRECT");
    assert_int_equal(ran.status, 0);
    assert_int_equal(RUN("run", "--turns", "3", "--", map).status, 0);
}

static void the_build_leaves_a_path_with_a_dash_and_an_i_alone(void **state)
{
    write_file(scratch_path("odd.pc"),
               "Name: odd\nDescription:\nVersion: 1\nCflags: -I/AI-Ideas -I/b\n");
    const Ran ran = RUN_OTHER(
        "make", "-s", "--eval",
        text_of("flags: ; @echo '$(call package,--cflags,%s)'", scratch_path("odd.pc")), "flags");
    assert_contains(ran.out, "-isystem /AI-Ideas -isystem /b");
}

static void the_man_page_has_a_date(void **state)
{
    assert_contains(RUN("reference", "man").out, ".TH BESTIARY 1 20");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_warning_is_raised_and_has_a_near_miss),
        cmocka_unit_test(a_faction_that_nobody_belongs_to_is_pointed_out),
        cmocka_unit_test(a_key_that_a_map_sets_counts_as_written),
        cmocka_unit_test(the_shipped_files_pass_strictly),
        cmocka_unit_test(the_overlay_spots_flipping_and_being_stuck),
        cmocka_unit_test(a_failed_test_shows_the_map_the_reason_and_the_way_in),
        cmocka_unit_test(a_test_that_could_not_fail_is_refused),
        cmocka_unit_test(coverage_lists_what_never_ran_or_never_succeeded),
        cmocka_unit_test(a_trial_is_the_same_however_it_is_split),

        cmocka_unit_test(every_nodes_example_loads),
        cmocka_unit_test(a_graph_quotes_its_labels),
        cmocka_unit_test(init_makes_a_working_folder_and_overwrites_nothing),
        cmocka_unit_test(a_mermaid_label_is_never_markdown),
        cmocka_unit_test(another_librarys_name_for_a_node_is_answered_with_ours),
        cmocka_unit_test(a_glyph_that_cannot_be_drawn_is_warned_of),
        cmocka_unit_test(the_schema_names_a_range_and_offers_children_only_to_a_parent),
        cmocka_unit_test(inits_problem_matcher_reads_what_check_prints),
        cmocka_unit_test(a_file_that_the_manual_quotes_is_quoted_as_it_is),
        cmocka_unit_test(options_may_follow_operands_whatever_posix_says),
        cmocka_unit_test(the_build_leaves_a_path_with_a_dash_and_an_i_alone),
        cmocka_unit_test(the_man_page_has_a_date),
    };
    return RUN_TESTS(tests);
}
