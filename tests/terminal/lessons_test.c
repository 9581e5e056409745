/* Every lesson is played to its end, on the real screen. */
#include "game/content/folders.h"
#include "tests/support/pty.h"
#include "tests/support/testing.h"

#define WAITS "...................."

static const struct {
    const char *map;
    const char *keys;
    // For a repair: an edit that mends the creature, after the keys have failed to.
    const char *file, *old, *fresh;
} solutions[] = {
    {"01-the-stone", "tlllllltww-d-----------r"},
    {"02-priority", "..llllllllll"},
    {"03-repair-the-watchman", ".ww", "watchman", "\"name\": \"patrol\"",
     "\"name\": \"patrol\", \"while\": \"not enemy\""},
    {"04-sequence", "tlllllt" WAITS},
    {"05-repair-the-porter", "....", "porter", "\"enter\" },\n      { \"type\": \"open_door\"",
     "\"open_door\" },\n      { \"type\": \"enter\""},
    {"06-interruption", "llllllllllllhhhh"},
    {"07-repair-the-coward", "........", "coward", "\"flee\", \"while\"", "\"flee\", \"if\""},
    {"08-sight-and-hearing", "llllll..v" WAITS},
    {"09-memory-and-scent", "llllllllllllllllljjhhhhhhhhhhhhhhhhhhh" WAITS},
    {"10-chance", "p+++++"},
    {"11-limits", "lllllllllll"},
    {"12-parallel", WAITS WAITS},
    {"13-subtrees", "tlllllllt.....G.."},
    {"14-machine-or-tree", "tllllllllt" WAITS},
    {"15-packs", ".......uu.."},
    {"16-the-town", WAITS "\t"},
    {"17-a-better-hero", "A+++++"},
};

static void every_lesson_can_be_completed_and_no_repair_before_its_fix(void **state)
{
    assert_int_equal(RUN("init", scratch_path("work")).status, 0);
    Paths files = {0};
    list_json_files(&files, "maps/lessons", false);
    int lessons = 0;
    for (int i = 0; i < files.count; i++)
        lessons += strstr(read_file(files.items[i]), "\"lesson\"") != NULL;
    paths_release(&files);
    assert_int_equal(lessons, BT_COUNT(solutions));

    for (int i = 0; i < BT_COUNT(solutions); i++) {
        Pty *pty = PLAY(NULL, "play", text_of("work/maps/lessons/%s.json", solutions[i].map),
                        "--seed", "1");
        pty_expect(pty, " 1/");
        pty_send(pty, solutions[i].keys);
        if (solutions[i].file) {
            pty_send(pty, WAITS WAITS "x");
            pty_expect(pty, "You, hp");
            pty_expect(pty, " 2/2 ");
            const char *path =
                scratch_path(text_of("work/maps/lessons/%s.json", solutions[i].file));
            write_file(path, replaced(read_file(path), solutions[i].old, solutions[i].fresh));
            pty_expect(pty, "reloaded");
            pty_send(pty, "x" WAITS);
        }
        pty_expect(pty, "Lesson complete!");
    }
}

static void a_lesson_still_plays_after_a_node_that_it_names_is_renamed(void **state)
{
    assert_int_equal(RUN("init", scratch_path("renamed")).status, 0);
    const char *guard = scratch_path("renamed/trees/guard.json");
    write_file(guard,
               replaced(read_file(guard), "\"name\": \"investigate\"", "\"name\": \"snoop\""));
    const char *lesson = scratch_path("renamed/maps/lessons/01-the-stone.json");
    assert_int_equal(RUN("check", lesson).status, 1);
    assert_contains(RUN("test", lesson).err,
                    "no node in that creature's tree called \"investigate\"");

    Pty *pty = PLAY(NULL, "play", lesson);
    pty_expect(pty, " 1/");
    pty_send(pty, ".");
    pty_expect(pty, "Step 1 is skipped");
    pty_expect(pty, " 2/");
}

static void the_menu_lists_the_maps_of_a_working_folder(void **state)
{
    assert_int_equal(RUN("init", scratch_path("own")).status, 0);
    scratch_json("own/maps/den.json", "{`title`: `My den`, `rows`: [`@.`]}");
    Pty *pty = PLAY(NULL, "play", "own/maps/keep.json");
    pty_send(pty, "md");
    pty_expect(pty, "My den");
}

static void the_menu_leads_to_the_next_lesson_the_bestiary_and_the_dungeon(void **state)
{
    Pty *pty = pty_start(NULL, (const char *const[]){NULL});
    pty_expect(pty, "1. The stone");
    pty_expect(pty, "G guard");
    pty_send(pty, "ma\n");
    pty_expect(pty, "r rat");
    pty_send(pty, "mea");
    pty_expect(pty, "reload: cooldown 2");
    pty_send(pty, "qmb");
    pty_expect(pty, "Level 1");
    pty_send(pty, ".Smfa");
    pty_expect(pty, "Turn 1 ");
}

static void death_says_what_happened_and_offers_the_reason(void **state)
{
    Pty *pty =
        PLAY(NULL, "play",
             scratch_json(
                 "doom.json",
                 "{`rows`: [`@S`], `legend`: {`@`: {`hp`: 5}, `S`: {`creature`: `sentinel`}}}"));
    pty_send(pty, "..");
    pty_expect(pty, "Killed by the sentinel, on turn 2");
    pty_send(pty, "a");
    pty_expect(pty, "The sentinel struck west");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_can_be_completed_and_no_repair_before_its_fix),
        cmocka_unit_test(a_lesson_still_plays_after_a_node_that_it_names_is_renamed),
        cmocka_unit_test(the_menu_lists_the_maps_of_a_working_folder),
        cmocka_unit_test(the_menu_leads_to_the_next_lesson_the_bestiary_and_the_dungeon),
        cmocka_unit_test(death_says_what_happened_and_offers_the_reason),
    };
    return cmocka_run_group_tests_name(__FILE__, tests, NULL, pty_clean_up);
}
