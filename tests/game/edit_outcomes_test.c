/* Edits whose effect a rerun or `compare` could easily miss or misreport. */
#include "game/debugger/inquiry.h"
#include "game/narration/explain.h"
#include "game/session/reloader.h"
#include "tests/support/scene.h"
#include "tests/support/testing.h"

#include <string.h>

#define CASES "tests/cases/why/"

/* The game after those turns, with the case's edit made and taken in. */
static Game *edited_case(const char *folder, int turns)
{
    write_file(scratch_path("mob.json"), read_file(text_of(CASES "%s/mob.json", folder)));
    Game *game = scene_open(
        write_file(scratch_path("map.json"), read_file(text_of(CASES "%s/map.json", folder))), 1);
    scene_wait(game, turns);
    assert_null(reloader_poll(&game->reloader, game->content));
    write_file(scratch_path("mob.json"), read_file(text_of(CASES "%s/edited/mob.json", folder)));
    assert_null(reloader_poll(&game->reloader, game->content));
    assert_non_null(keep(reloader_poll(&game->reloader, game->content)));
    game_adopt_trees(game);
    return game;
}

static const struct {
    const char *folder;
    int turns, status;
    const char *words;
} edits[] = {
    {"rerun-misses-heal", 4, 1, "Turn 1: the mob has 8 health of 50; before, 6 of 50."},
    {"rerun-misses-throw", 4, 1,
     "threw a stone at (12,3); before, it chose \"throw\" and threw a stone at (3,1)"},
    {"rerun-rename", 4, 0,
     "On turn 1 the mob chose \"stroll\", and not \"roam\", to the same effect."},
    {"rerun-unreachable", 30, 0, "Nothing differs"},
};

static void a_rerun_and_compare_go_by_what_happened(void **state)
{
    for (int i = 0; i < BT_COUNT(edits); i++) {
        Game *game = edited_case(edits[i].folder, edits[i].turns);
        Rerun rerun = {0};
        game_rerun(game, rerun_first_turn(game->timeline, &rerun), &rerun);
        assert_contains(rerun.verdict, edits[i].words);
        assert_int_equal(rerun.has_differed, edits[i].status);
        rerun_release(&rerun);

        const Ran ran = RUN("compare", text_of(CASES "%s/map.json", edits[i].folder), "--against",
                            text_of(CASES "%s/edited", edits[i].folder), "--turns", "30");
        assert_contains(ran.out, edits[i].words);
        assert_int_equal(ran.status, edits[i].status);
        assert_int_equal(strstr(ran.out, "  Before: The mob") && strstr(ran.out, "edited: The mob"),
                         edits[i].status);
    }
}

static void compare_sees_each_kind_of_change(void **state)
{
    static const char *const pairs[][3] = {
        {"`say`, `text`: `a`", "`say`, `text`: `b`", "said \"b\"; before, it said \"a\""},
        {"`perform`, `ability`: `nil`", "`wait`",
         "waited; before, it chose \"perform\" and performed"},
    };
    static const char *const effects[][3] = {
        {"`status`, `name`: `poisoned`, `turns`: 3", "`status`, `name`: `poisoned`, `turns`: 4",
         "has poisoned 4; before, poisoned 3"},
        {"`give`, `item`: `stone`", "`give`, `item`: `stone`, `count`: 2",
         "carries 2 stones; before, 1"},
        {"`terrain`, `name`: `water`", "`terrain`, `name`: `grass`",
         "(0,0) is tall grass; before, shallow water"},
        {"`spawn`, `item`: `gold`", "`spawn`, `item`: `meat`", "lies some meat; before, "},
        {"`stun`, `turns`: 1", "`stun`, `turns`: 2", "is stunned until turn"},
    };
    const char *map =
        scratch_json("two.json", "{`rows`: [`x..`], `legend`: {`x`: {`creature`: `x`}}}");
    for (int i = 0; i < BT_COUNT(pairs) + BT_COUNT(effects); i++) {
        const char *const *row = i < BT_COUNT(pairs) ? pairs[i] : effects[i - BT_COUNT(pairs)];
        for (int side = 0; side < 2; side++)
            scratch_json(side ? "other/x.json" : "x.json",
                         text_of("{`creature`: {`abilities`: {`nil`: {`does`: [{`type`: %s}]}}}, "
                                 "`root`: {`type`: %s}}",
                                 i < BT_COUNT(pairs) ? "`heal`, `amount`: 1" : row[side],
                                 i < BT_COUNT(pairs) ? row[side] : "`perform`, `ability`: `nil`"));
        const Ran ran = RUN("compare", map, "--against", scratch_path("other"), "--turns", "3");
        assert_contains(text_of("%s%s", ran.out, ran.err), row[2]);
        assert_int_equal(ran.status, 1);
    }
    assert_contains(RUN("compare", map, "--against", CASES, "--turns", "1").err,
                    "uses no file of that folder");
}

static void after_an_edit_the_turn_keeps_its_explanation(void **state)
{
    Game *game = edited_case("rerun-rename", 2);
    Actor *mob = scene_actor(game, "mob");
    assert_contains(keep(explain_action(game_world(game), mob, game_history(game, mob))),
                    "it chose \"roam\". It did not choose \"attack enemy\"");
    Answer answer =
        inquire(game->timeline, (Question){ABOUT_NODE, mob->id, 2,
                                           species_of(game_world(game), mob)->tree, .node = 1});
    assert_contains(answer.line, "it failed, as the target is out of reach");
    answer_release(&answer);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "mob"), "it chose \"stroll\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rerun_and_compare_go_by_what_happened),
        cmocka_unit_test(compare_sees_each_kind_of_change),
        cmocka_unit_test(after_an_edit_the_turn_keeps_its_explanation),
    };
    return RUN_TESTS(tests);
}
