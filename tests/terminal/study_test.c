/* The debugger, through a pseudo-terminal. */
#include "ai/base/memory.h"
#include "ai/base/random.h"
#include "game/files/folders.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <sys/stat.h>

/* In a folder whose name a shell would trip over. The guard is a released one, so its rows stay
 * put. */
static const char *guard_map(void)
{
    static const char *const files[] = {"guard.json", "lib/fight.json", "lib/search.json"};
    for (int i = 0; i < BT_COUNT(files); i++)
        write_file(scratch_path(text_of("it's $(here)/%s", files[i])),
                   read_file(text_of("tests/releases/0.1/trees/%s", files[i])));
    return scratch_json(
        "it's $(here)/yard.json",
        "{`rows`: [`################`, `#@=............#`, `###...........G#`, `################`],"
        "`legend`: {`G`: {`creature`: `guard`, `facing`: `east`, `blackboard`: {`route`: [[14, 1], "
        "[14, 2]]}}}}");
}

static void throw_ask_edit_rerun_and_read_the_difference(void **state)
{
    const char *editor = write_file(
        scratch_path("editor"),
        text_of("#!/bin/sh\necho \"$1 $2\" > %s\nsed 's/\"while\": \"noise\"/\"while\": "
                "\"distance(noise) < 2\"/' \"$3\" > \"$3.new\" && mv \"$3.new\" \"$3\"\n",
                scratch_path("arguments")));
    chmod(editor, 0700);
    Pty *pty = PLAY(SETTINGS(text_of("EDITOR=%s --wait", editor)), "play", guard_map());
    pty_send(pty, "..tllllllllllt.w");
    pty_expect(pty, "because it heard a noise");
    pty_send(pty, "jj");
    pty_expect(pty, "12 steps off, and it sees 8.");
    pty_send(pty, "we");
    pty_expect(pty, "guard.json reloaded");
    const char *tree = read_file("tests/releases/0.1/trees/guard.json");
    int line = 1;
    for (const char *at = tree; at < strstr(tree, "\"name\": \"investigate\""); at++)
        line += *at == '\n';
    assert_string_equal(read_file(scratch_path("arguments")), text_of("--wait +%d\n", line));
    pty_send(pty, "r");
    pty_expect(pty, "Turn 3: the guard chose \"patrol\"");
    pty_expect(pty, "\"investigate\"");
    pty_expect(pty, "old route");
    pty_send(pty, "]r");
    pty_expect(pty, "Nothing differs");
}

static void step_back_jump_and_start_a_new_future(void **state)
{
    Pty *pty = PLAY(NULL, "play", guard_map());
    pty_send(pty, ".....[[");
    pty_expect(pty, "Turn 3 of 5");
    pty_send(pty, ":1\n>"); // a key that takes no turn needs no question
    pty_expect(pty, "You have not explored a whole path");
    pty_send(pty, ".");
    pty_expect(pty, "new future");
    pty_send(pty, "n]");
    pty_expect(pty, "Turn 2 of 5");
    pty_send(pty, ".y");
    pty_expect(pty, "Turn 3   ");
}

static void layers_numbers_breakpoints_and_the_sandbox(void **state)
{
    Pty *pty = PLAY(NULL, "play", guard_map());
    pty_send(pty, ".a");
    static const char *const layers[] = {"sound", "scent", "light", "path", "flee"};
    for (int i = 0; i < BT_COUNT(layers); i++) {
        pty_send(pty, "v");
        pty_expect(pty, text_of("\n %s ", layers[i]));
    }
    pty_send(pty, "V");
    pty_expect_gone(pty, "@ = ·");
    pty_send(pty, "V+");
    pty_expect(pty, "creature: hp [12]");
    pty_click(pty, "creature: hp [12]", 0);
    pty_press(pty, "+", "hp 14/14");
    pty_send(pty, "&ellllllllll\n");
    pty_send(pty, "&arat\nlll\n");
    pty_expect(pty, "= · r");
    pty_expect(pty, "Enter do");
    pty_send(pty, "\033");
    pty_expect_gone(pty, "Enter do");
    pty_send(pty, "Ph");
    pty_expect(pty, "\"patrol\" started");
    pty_send(pty, "&fa[[5, 1], [9, 2]]\nPi");
    pty_expect(pty, "It has not happened");
    pty_send(pty, text_of("&g%s\n", scratch_path("scene")));
    pty_expect(pty, "Wrote");
    assert_int_equal(RUN("check", scratch_path("scene.json")).status, 0);
    pty_send(pty, "p+++++");
    pty_expect(pty, "1000 turns a second");
}

static void saving_a_hang_up_and_a_signal_each_keep_the_game(void **state)
{
    const char *save = NULL;
    for (int way = 1; way <= 3; way++) {
        save = scratch_path(
            text_of("state/bestiary/yard-9%s.json", way > 1 ? text_of("-%d", way) : ""));
        Pty *pty = PLAY(NULL, "play", guard_map(), "--seed", "9");
        pty_send(pty, repeated(".", way));
        pty_expect(pty, text_of("Turn %d ", way));
        if (way == 1)
            pty_send(pty, "SQy");
        else if (way == 2)
            pty_hang_up(pty);
        else
            kill(pty->child, SIGTERM);
        pty_expect_exit(pty);
        assert_string_equal(
            RUN("run", "--load", save, "--turns", "0").out,
            RUN("run", guard_map(), "--seed", "9", "--turns", text_of("%d", way)).out);
    }
    pty_expect(PLAY(NULL, "play", "--load", save), "Turn 3 ");
}

static const char *random_key(BtRandom *random)
{
    // No slash, by which the sandbox could write outside the cache folder.
    static const char letters[] = "hjklyubnHJKL.....xttiiacOfFGgdsuwwvVT[[]]{}:123+-=rpP&&abcdefSM?"
                                  "mzoA<>DDDCWBX!\t\t\n\n\033";
    static const char *const others[] = {"\033OA",  "\033OB", "\033OC", "\033OD", "\033[5~",
                                         "\033[6~", "\033[Z", "\177",   "é",      "両",
                                         "\001",    "\004",   "Qn",     "\022",   "\033[1;2C"};
    const int roll = bt_random_below(random, 20);
    if (roll == 0) {
        const int column = 1 + bt_random_below(random, 100);
        return text_of("\033[<0;%d;%d%c", column, 1 + bt_random_below(random, 30),
                       column % 3 ? 'M' : 'm');
    }
    return roll < 3 ? others[bt_random_below(random, BT_COUNT(others))]
                    : text_of("%c", letters[bt_random_below(random, (int)strlen(letters))]);
}

static void thousands_of_random_keys_with_resizes_and_edits_do_no_harm(void **state)
{
    // Chance alone might never open some of these, so each has its turn to begin a spell of keys.
    static const char *const screens[][2] = {
        {"?", "Studying"},
        {"M", "Messages"},
        {"m", "Saved games"},
        {"mb", "The bestiary"},
        {"mba", "Health 6"},
        {"w", "Up/Down ask"},
        {"x", "Look:"},
        {":", "Go to which"},
        {"p", "Space stop"},
        {"Q", "Quit?"},
        {"D", "Enter edit"},
        {"D/", "Find a node"},
        {"DB", "senses and keys"},
        {"DW", "Search:"},
        {"C", "n/N next"},
    };
    const char *map =
        write_file(scratch_path("it's $(here)/zoo.json"), read_file("maps/menagerie.json"));
    guard_map();
    mkdir(scratch_path("copies"), 0700); // so that no edit can reach the shipped trees
    const char *guards[] = {read_file("tests/releases/0.1/trees/guard.json"), "{",
                            "{\"creature\": {}, \"root\": {\"type\": \"wander\"}}"};
    BtRandom random = {getenv("KEYS_SEED") ? strtoull(getenv("KEYS_SEED"), NULL, 10) : 1};
    for (int spell = 0; spell < BT_COUNT(screens); spell++) {
        guard_map();
        RUN_OTHER("/bin/cp", "-R", "trees", scratch_path("copies"));
        // The shipped one needs the shipped guard.
        scratch_json("copies/trees/captain.json", "{`extends`: `guard.json`}");
        Pty *pty =
            PLAY(SETTINGS("EDITOR=true"), "play", map, "--seed", "1", "--keys", "G....", "--trees",
                 scratch_path("it's $(here)"), "--trees", scratch_path("copies/trees"));
        pty_send(pty, screens[spell][0]);
        pty_expect(pty, screens[spell][1]);
        pty_send(pty, "n");
        for (int burst = 0; burst < 50; burst++) {
            for (int i = 0; i < 10; i++)
                pty_send(pty, random_key(&random));
            if (burst % 10 == 0) {
                const int columns = 40 + bt_random_below(&random, 120);
                pty_resize(pty, columns, 12 + bt_random_below(&random, 40));
            }
            if (burst % 15 == 0)
                write_file(scratch_path("it's $(here)/guard.json"),
                           guards[bt_random_below(&random, BT_COUNT(guards))]);
            pty_pump(pty, 10);
        }
        kill(pty->child, SIGTERM);
        if (pty_expect_exit(pty) != 0)
            fail_msg("it ended with %d, on this screen:\n%s", pty->status, pty_screen(pty));
    }
}

static void a_picks_scores_are_painted_and_any_candidate_can_be_pointed_at(void **state)
{
    scratch_json("scout.json", "{`creature`: {`glyph`: `x`}, `blackboard`: {`spot`: null}, `root`: "
                               "{`type`: `wait`, `services`: [{`type`: `pick`, `name`: `survey`,"
                               "`from`: `cells`, `into`: `spot`, `where`: `x(it) != 3`, `score`: "
                               "{`west`: `-x(it)`, `luck`: 1}}]}}");
    Pty *pty = PLAY(NULL, "play",
                    scratch_json("strip.json",
                                 "{`rows`: [`......x#@`], `legend`: {`x`: {`creature`: `scout`}}}"),
                    "--keys", ".");
    pty_send(pty, "avvvvvv");
    pty_expect(pty, "\n scores ");
    pty_expect(pty, "· ◆ 8 × 5 4 x3");
    pty_send(pty, "xhhhh");
    pty_expect(pty, "(4,0) scored -3 (west -4, luck 1)");
    pty_send(pty, "h");
    pty_expect(pty, "(3,0) was dropped, as x(it) (3) was not != 3");
    pty_send(pty, "\033");
    pty_expect_gone(pty, "was dropped");
    pty_send(pty, "v");
    pty_expect(pty, "no layer");
    // Asking about the pick brings its scores up by itself.
    pty_send(pty, "wjj");
    pty_expect(pty, "· ◆ 8 × 5 4 x3");
    pty_expect(pty, "it picked (1,0)");
}

static void the_overlay_shows_live_weights_and_a_planners_plan(void **state)
{
    scratch_json(
        "thinker.json",
        "{`creature`: {}, `root`: {`type`: `utility_selector`, `children`: [{`type`: `wait`, "
        "`weight`: `turn / 4`},"
        "{`type`: `planner`, `weight`: 5, `goal`: `b`, `facts`: {`a`: false, `b`: false}, "
        "`children`: [{`type`: `wait`, `name`: `end`, `needs`: `a`, `gives`: `b`, `cost`: 2},"
        "{`type`: `wait`, `name`: `begin`, `gives`: `a`}]}]}}");
    Pty *pty = PLAY(
        NULL, "play",
        scratch_json("cell.json", "{`rows`: [`x#@`], `legend`: {`x`: {`creature`: `thinker`}}}"),
        "--keys", ".");
    pty_resize(pty, 120, 30);
    pty_send(pty, "a");
    pty_expect(pty, "weight 0.25");
    pty_expect(pty, "begin > end = 3");
    pty_expect(pty, "step 2, cost 2");
    pty_send(pty, ".");
    pty_expect(pty, "weight 0.5");
}

static void enter_follows_a_fact_down_to_the_world_and_a_colon_jumps_there(void **state)
{
    Pty *pty = PLAY(NULL, "play", guard_map());
    pty_send(pty, "..tllllllllllt.w\n");
    pty_expect(pty, "guard, turn 4");
    pty_expect(pty, "it followed a path, planned as if");
    pty_send(pty, "\n");
    pty_expect(pty, "guard, turn 3 (1 deep)");
    pty_expect(pty, "it heard the sound that the player made");
    pty_send(pty, "h");
    pty_expect(pty, "guard, turn 4");
    pty_send(pty, ":");
    pty_expect(pty, "Turn 3 of 4");
}

static void a_node_says_what_it_would_take_and_pointing_asks_the_senses(void **state)
{
    Pty *pty = PLAY(NULL, "play", guard_map());
    pty_send(pty, ".wjj\n");
    pty_expect(pty, "tried on a copy, lifting that is not enough");
    pty_expect(pty, "suppose that enemy were player");
    pty_send(pty, "wx");
    pty_expect(pty, "The guard did not see");
    pty_send(pty, "w");
    pty_expect(pty, "guard, turn 1");
    pty_expect(pty, "and it sees");
}

static void a_reload_shows_a_note_and_the_turn_keeps_its_reason(void **state)
{
    const char *map = guard_map();
    Pty *pty = PLAY(NULL, "play", map);
    pty_send(pty, "a.");
    pty_expect(pty, "it chose \"patrol\"");
    write_file(scratch_path("it's $(here)/guard.json"),
               requote("{`creature`: {}, `root`: {`type`: `selector`, `children`: [{`type`: "
                       "`wander`}, {`type`: `attack`}]}}"));
    pty_expect(pty, "reloaded, with 1 note");
    assert_contains(pty_screen(pty), "it chose \"patrol\"");
}

static void down_steps_over_a_subtree_and_right_steps_into_it(void **state)
{
    Pty *pty = PLAY(NULL, "play", guard_map());
    pty_press(pty, ".wjjjjjjjj", "\"search\" (guard.json");
    pty_press(pty, "j", "\"answer\" (guard.json");
    pty_press(pty, "kl", "(search.json");
}

static void an_arena_stops_and_announces_its_result(void **state)
{
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json(
                 "pit.json",
                 "{`rows`: [`GzG=r`], `feuds`: [[`keep`, `undead`]], `legend`: {`G`: {`creature`: "
                 "`guard`}, `z`: {`creature`: `zombie`}, `r`: {`creature`: `rat`}}}"));
    pty_send(pty, "p++++");
    pty_expect(pty, "Victory for keep! Left standing: guard x2.");
    pty_expect(pty, "m menu");
}

static void a_range_and_the_dead_are_one_key_away(void **state)
{
    Pty *pty = PLAY(NULL, "play", keep(shipped_path("tests/cases/why/never-special/map.json")),
                    "--turn", "9");
    pty_press(pty, "wW", "Turns 6-9");
    pty = PLAY(NULL, "play", keep(shipped_path("tests/cases/why/killed/map.json")), "--turn", "3");
    pty_press(pty, "d", "Turn 2");
    pty_press(pty, "\n", "by its node \"cast\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(throw_ask_edit_rerun_and_read_the_difference),
        cmocka_unit_test(step_back_jump_and_start_a_new_future),
        cmocka_unit_test(layers_numbers_breakpoints_and_the_sandbox),
        cmocka_unit_test(saving_a_hang_up_and_a_signal_each_keep_the_game),
        cmocka_unit_test(thousands_of_random_keys_with_resizes_and_edits_do_no_harm),
        cmocka_unit_test(a_picks_scores_are_painted_and_any_candidate_can_be_pointed_at),
        cmocka_unit_test(the_overlay_shows_live_weights_and_a_planners_plan),
        cmocka_unit_test(enter_follows_a_fact_down_to_the_world_and_a_colon_jumps_there),
        cmocka_unit_test(a_node_says_what_it_would_take_and_pointing_asks_the_senses),
        cmocka_unit_test(a_reload_shows_a_note_and_the_turn_keeps_its_reason),
        cmocka_unit_test(down_steps_over_a_subtree_and_right_steps_into_it),
        cmocka_unit_test(an_arena_stops_and_announces_its_result),
        cmocka_unit_test(a_range_and_the_dead_are_one_key_away),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
