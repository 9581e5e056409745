/* Files from a stranger, given to the real program under a cap on its memory. */
#include "tests/support/scene.h"

#include <sys/stat.h>
#include <unistd.h>

#define WAIT "{`type`: `wait`}"

/* The pattern is given each number below `count`. */
static const char *numbered(const char *pattern, int count)
{
    BtText text = {0};
    for (int i = 0; i < count; i++)
        bt_text_format(&text, pattern, i, i);
    return keep(bt_text_take(&text));
}

static void assert_refused(const char *json, const char *cause)
{
    const Ran ran = RUN("check", scratch_json("stranger.json", json));
    assert_contains(ran.err, cause);
    assert_int_equal(ran.status, 1);
}

static const char *over(const char *type, const char *children)
{
    return text_of("{`root`: {`type`: `%s`, `children`: [%s]}}", type, children);
}

static const char *asking(const char *expression)
{
    return text_of("{`type`: `check`, `that`: `%s`},", expression);
}

static void past_each_limit_a_tree_is_refused_by_name(void **state)
{
    assert_refused(text_of("{`root`: " WAIT "%s}", repeated(" ", 2 << 20)), "limit of 2 MiB");
    assert_refused(text_of("{`root`: [%s]}", repeated("0,", 1000000)), "500000 names and values");
    assert_refused(repeated("[", 1000000), "200 nodes deep");
    assert_refused(over("sequence", repeated(WAIT ",", 20000)), "20,000 nodes");
    assert_refused(over("sequence", asking(repeated("(", 500000))), "100 levels");
    assert_refused(over("sequence", asking(text_of("%s1", repeated("1+", 500000)))),
                   "1000 operators");
    assert_refused(over("sequence", repeated(asking(text_of("%s1", repeated("1+", 900))), 200)),
                   "200000 terms");
    assert_refused(text_of("{`blackboard`: {%s}, `root`: " WAIT "}", numbered("`k%d`: 0,", 100000)),
                   "1000 keys");
    assert_refused(text_of("{`params`: {%s}, `root`: " WAIT "}", numbered("`k%d`: 0,", 100000)),
                   "100 parameters");
    assert_refused(over("state_machine", numbered("{`type`: `wait`, `name`: `s%d`},", 19000)),
                   "1000 states");
}

static void a_bomb_of_subtrees_or_of_heavy_files_is_refused(void **state)
{
    scratch_json("bomb60.json", "{`root`: " WAIT "}");
    const char *ballast = text_of("{`creature`: [%s], `root`: " WAIT "}", repeated("0,", 400000));
    for (int i = 0; i < 60; i++) {
        scratch_json(
            text_of("bomb%d.json", i),
            over("sequence",
                 repeated(text_of("{`type`: `subtree`, `file`: `bomb%d.json`},", i + 1), 9)));
        if (i < 20)
            scratch_json(text_of("heavy%d.json", i), ballast);
    }
    assert_refused(over("sequence", "{`type`: `subtree`, `file`: `bomb0.json`}"), "20,000 nodes");
    assert_refused(over("sequence", numbered("{`type`: `subtree`, `file`: `heavy%d.json`},", 20)),
                   "16 MiB");
}

static const char *legend_of(int entries, const char *pattern)
{
    BtText text = {0};
    for (int i = 0; i < entries; i++) {
        bt_text_format(&text, "`\\u%x`: ", 0x4e00 + i);
        bt_text_format(&text, pattern, i);
    }
    return text_of("{`rows`: [`.`], `legend`: {%s}}", keep(bt_text_take(&text)));
}

static void past_each_limit_a_map_is_refused_by_name(void **state)
{
    assert_refused(text_of("{`rows`: [`.`]%s}", repeated(" ", 8 << 20)), "limit of 8 MiB");
    assert_refused(text_of("{`rows`: [%s]}", repeated("0,", 4000000)), "500000 names and values");
    assert_refused(text_of("{`rows`: [%s]}", repeated("`.`,", 2049)), "2048 cells");
    assert_refused(text_of("{`rows`: [`%s`]}", repeated(".", 8000000)), "2048 cells");
    assert_refused(text_of("{`rows`: [%s], `legend`: {`r`: {`creature`: `rat`}}}",
                           repeated(text_of("`%s`,", repeated("r", 2048)), 2048)),
                   "200,000 creatures");
    assert_refused(legend_of(4097, "{},"), "4096 entries");
    for (int i = 0; i <= 1000; i++)
        scratch_json(text_of("kind%d.json", i), "{`creature`: {}, `root`: " WAIT "}");
    assert_refused(legend_of(1001, "{`creature`: `kind%d`},"), "1000 kinds");
}

/* No one limit is passed here, but together they need some 30 GB. */
static void running_out_of_memory_is_said_in_words(void **state)
{
    if (!CAPS_MEMORY)
        skip();
    scratch_json("vast.json",
                 text_of("{`creature`: {}, `root`: {`type`: `sequence`, `children`: [%s]}}",
                         repeated("{`type`: `limit`, `runs`: 1, `child`: " WAIT "},", 9000)));
    const Ran ran = RUN(
        "run",
        scratch_json("horde.json", text_of("{`rows`: [%s], `legend`: {`v`: {`creature`: `vast`}}}",
                                           repeated(text_of("`%s`,", repeated("v", 2000)), 100))),
        "--turns", "1");
    assert_string_equal(ran.err, "bestiary: out of memory\n");
    assert_int_equal(ran.status, 1);
}

static void a_folder_a_pipe_or_a_device_is_refused_wherever_a_file_belongs(void **state)
{
    assert_int_equal(mkfifo(scratch_path("pipe.json"), 0600), 0);
    assert_int_equal(mkdir(scratch_path("folder.json"), 0700), 0);
    assert_int_equal(symlink("/dev/zero", scratch_path("device.json")), 0);
    static const char *const cases[][2] = {{"pipe", "a pipe or a device"},
                                           {"device", "a pipe or a device"},
                                           {"folder", "it is a folder"}};
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *path = scratch_path(text_of("%s.json", cases[i][0]));
        const Ran runs[] = {
            RUN("graph", path),
            RUN("dry-run", path, "--ticks", "1"),
            RUN("run", path, "--turns", "1"),
            RUN("run", "--load", path, "--turns", "1"),
            RUN("check",
                scratch_json("user.json",
                             text_of("{`root`: {`type`: `subtree`, `file`: `%s`}}", path))),
            RUN("check",
                scratch_json(
                    "user.json",
                    text_of("{`rows`: [`x`], `legend`: {`x`: {`creature`: `%s`}}}", cases[i][0]))),
        };
        for (int run = 0; run < BT_COUNT(runs); run++) {
            assert_contains(runs[run].err, cases[i][1]);
            assert_int_equal(runs[run].status, 1);
        }
        const char *as_operand = is_folder(path) ? "no .json file in this folder" : cases[i][1];
        assert_contains(RUN("check", path).err, as_operand);
        assert_contains(RUN("test", path).err, as_operand);
        assert_contains(RUN("run", "--turns", "1", "--save", path).err, "not a plain file");
    }
}

static void assert_harmless(Ran ran)
{
    const char *all = text_of("%s%s", ran.out, ran.err);
    assert_contains(all, "1b");
    assert_null(strpbrk(all, "\033\007\r\177\233"));
}

/* Its name has an escape, and a byte that an 8-bit terminal takes for one. */
static void no_command_lets_a_control_code_through(void **state)
{
    const char *codes = "\\u001b[2J\\u0007\\r\\u007f\\u009b";
    const char *tree = scratch_json(
        "evil\033\233/x.json",
        text_of(
            "{`about`: `%s`, `creature`: {`glyph`: `\\u001b`, `faction`: `%s`}, `blackboard`: "
            "{`%s`: `%s`}, `root`: "
            "{`type`: `selector`, `children`: [{`type`: `scripted`, `name`: `%s`, `results`: `R`}, "
            "{`type`: `say`, `text`: `%s`, `weight`: 2}]}}",
            codes, codes, codes, codes, codes, codes));
    const char *map =
        scratch_json("evil\033\233/map.json",
                     text_of("{`title`: `%s`, `rows`: [`@x`], `legend`: {`x`: {`creature`: `x`, "
                             "`name`: `%s`}}, `test`: {`expect`: "
                             "[{`who`: `x`, `on`: 1, `fails`: `scripted`, `note`: `%s`}]}}",
                             codes, codes, codes));
    assert_harmless(RUN("check", tree));
    assert_harmless(
        RUN("check", scratch_json("evil\033\233/bad.json", text_of("{`%s`: 1}", codes))));
    assert_harmless(RUN("dry-run", tree, "--ticks", "1"));
    assert_harmless(RUN("graph", tree));
    assert_harmless(RUN("graph", tree, "--format", "dot"));
    assert_harmless(RUN("graph", tree, "--format", "mermaid"));
    assert_harmless(RUN("run", map, "--turns", "1", "--trace"));
    assert_harmless(RUN("why", map, "--turn", "1", "--who", "x"));
    assert_harmless(RUN("why", map, "--turn", "1", "--who", "x", "--not", "say"));
    assert_harmless(RUN("test", "--coverage", map));
    assert_harmless(RUN("trial", map, "--seeds", "1", "--turns", "2"));
    assert_harmless(RUN("trial", map, "--seeds", "1", "--turns", "2", "--json"));
}

static void a_title_or_a_name_cannot_choose_a_path(void **state)
{
    Game *game = scene_start("@", "`title`: `../../$(x)/.profile`");
    assert_string_equal(keep(path_slug(game->title)), "x-profile");
    scratch_json("secret/x.json", "{`creature`: {}, `root`: " WAIT "}");
    assert_refused("{`rows`: [`x`], `legend`: {`x`: {`creature`: `secret/x`}}}", "no creature");
}

static void a_map_as_people_save_it_plays_the_same(void **state)
{
    const char *tree = "{`creature`: {`glyph`: `ж`},\n`blackboard`: {`цель`: [4, 0]},\n`root`: "
                       "{`type`: `move_to`, `target`: `цель`}}\n";
    const char *map = "{`rows`: [`@ж...`],\n`legend`: {`ж`: {`creature`: `жук 甲`}}}\n";
    scratch_json("clean/жук 甲.json", tree);
    const Ran clean = RUN("run", scratch_json("clean/map.json", map), "--turns", "3", "--trace");
    assert_contains(clean.out, "\"x\": 4");
    static const char *const forms[][2] = {
        {"\ufeff", "\r\n"}, {"", "\r"}, {"// Mine\r\n", " /* ! */\n\n"}};
    for (int i = 0; i < BT_COUNT(forms); i++) {
        scratch_json("My Games (2)/жук 甲.JSON",
                     text_of("%s%s", forms[i][0], replaced(tree, "\n", forms[i][1])));
        const char *path =
            scratch_json("My Games (2)/the map.Json",
                         text_of("%s%s", forms[i][0], replaced(map, "\n", forms[i][1])));
        assert_string_equal(RUN("run", path, "--turns", "3", "--trace").out, clean.out);
        assert_contains(RUN("check", scratch_path("My Games (2)")).out, "2 files checked");
    }
}

static void the_order_of_fields_changes_no_hash(void **state)
{
    static const char *const orders[][2] = {
        {"`a`: 1, `b`: 2", "`r`: {`creature`: `rat`}, `x`: {`creature`: `sorted`}"},
        {"`b`: 2, `a`: 1", "`x`: {`creature`: `sorted`}, `r`: {`creature`: `rat`}"},
        {"`a`: 2, `b`: 1", "`r`: {`creature`: `rat`}, `x`: {`creature`: `sorted`}"},
    };
    const char *outputs[BT_COUNT(orders)];
    for (int i = 0; i < BT_COUNT(orders); i++) {
        scratch_json(
            "sorted.json",
            text_of("{`creature`: {}, `blackboard`: {%s}, `root`: " WAIT "}", orders[i][0]));
        const char *map =
            scratch_json("map.json", text_of("{`rows`: [`x..r`], `legend`: {%s}}", orders[i][1]));
        outputs[i] = RUN("run", map, "--turns", "5").out;
    }
    assert_string_equal(outputs[0], outputs[1]);
    assert_string_not_equal(outputs[0], outputs[2]);
}

static void a_horde_is_saved_and_loaded_in_little_more_memory_than_its_own(void **state)
{
    if (!CAPS_MEMORY)
        skip();
    const Ran ran = RUN_OTHER("sh", "-c",
                              "ulimit -v 100000; \"$0\" run --horde 10000 --turns 1 --save \"$1\" "
                              "&& \"$0\" run --load \"$1\" --turns 0",
                              BESTIARY_PROGRAM, scratch_path("saved-horde.json"));
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(past_each_limit_a_tree_is_refused_by_name),
        cmocka_unit_test(a_bomb_of_subtrees_or_of_heavy_files_is_refused),
        cmocka_unit_test(past_each_limit_a_map_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_is_said_in_words),
        cmocka_unit_test(a_folder_a_pipe_or_a_device_is_refused_wherever_a_file_belongs),
        cmocka_unit_test(no_command_lets_a_control_code_through),
        cmocka_unit_test(a_title_or_a_name_cannot_choose_a_path),
        cmocka_unit_test(a_map_as_people_save_it_plays_the_same),
        cmocka_unit_test(the_order_of_fields_changes_no_hash),
        cmocka_unit_test(a_horde_is_saved_and_loaded_in_little_more_memory_than_its_own),
    };
    return RUN_TESTS(tests);
}
