/* Questions about a game that has been played, and the timeline's tracks. */
#include "game/debugger/inquiry.h"
#include "game/session/editor.h"
#include "tests/support/things.h"

#define WAIT "{`type`: `wait`}"

static const char *answer_line(const Game *game, Question question)
{
    Answer answer = inquire(game->timeline, question);
    const char *line = text_of("%s", answer.line);
    answer_release(&answer);
    return line;
}

static void a_key_is_the_same_key_in_a_turn_from_before_a_reload(void **state)
{
    const char *path = scratch_json(
        "x.json", "{`creature`: {}, `blackboard`: {`a`: 1, `b`: 2}, `root`: " WAIT "}");
    Game *game = scene_start("x.", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 2);
    scratch_json("x.json", "{`creature`: {}, `blackboard`: {`b`: 2, `a`: 1}, `root`: " WAIT "}");
    reloader_take_file(&game->reloader, game->content, path);
    game_adopt_trees(game);
    scene_wait(game, 1);
    const Actor *actor = scene_actor(game, "x");
    const BtTree *tree = species_of(game_world(game), actor)->tree;
    assert_int_equal(bt_tree_find_key(tree, "b"), 1);
    assert_contains(answer_line(game, (Question){ABOUT_KEY, actor->id, 1, tree, .key = 1}),
                    "b is 2");
}

static void somebody_who_has_died_is_not_said_to_be_seen(void **state)
{
    write_doer("`attack`: {`damage`: 99},", "{`type`: `attack`}");
    Game *game = things_start("xv");
    const Question question = {ABOUT_SOMEBODY, scene_actor(game, "x")->id, 2,
                               .somebody = scene_actor(game, "v")->id};
    scene_wait(game, 2);
    Answer answer = inquire(game->timeline, question);
    assert_null(answer.sight);
    answer_release(&answer);
}

static void a_drowned_sound_with_no_message_is_not_said_to_bring_one(void **state)
{
    scene_creature("ear", "", WAIT);
    scene_creature("loud", "", "{`type`: `shout`, `text`: `Hey`, `loudness`: 20}");
    scene_creature("soft", "", "{`type`: `shout`, `text`: `Psst`, `loudness`: 6}");
    const char *map =
        scratch_json("din.json", "{`rows`: [`l.s.e`], `legend`: {`e`: {`creature`: `ear`},"
                                 "`l`: {`creature`: `loud`}, `s`: {`creature`: `soft`}}}");
    const char *out = RUN("why", map, "--turn", "1", "--who", "e", "--about", "noise").out;
    assert_contains(out, "drowned");
    assert_lacks(out, "message");
}

static void a_fact_about_another_place_leads_there(void **state)
{
    write_doer("", NULL);
    Game *game = things_start("x..");
    const Answer answer = {
        .question = {ABOUT_PLACE, scene_actor(game, "x")->id, 1, .place = {1, 0}}};
    BtFact fact = {.kind = BT_FACT_OTHER, .turn = 1, .belief.value = bt_place((BtPlace){2, 0})};
    Question lead;
    assert_true(follow_fact(game_world(game), &answer, &fact, &lead));
    fact.belief.value = bt_place((BtPlace){1, 0});
    assert_false(follow_fact(game_world(game), &answer, &fact, &lead));
}

static void a_creatures_track_marks_the_turn_on_which_it_changed_branch(void **state)
{
    write_doer("", "{`type`: `selector`, `children`: [{`type`: `wait`, `name`: `late`, `if`: `turn "
                   "> 3`}, " WAIT "]}");
    Game *game = things_start("x.");
    scene_wait(game, 6);
    TimelineTracks tracks = tracks_of_all(game->timeline);
    assert_int_equal(tracks_next_news(&tracks, &tracks.rows.items[0], 1, 1), 4);
    tracks_release(&tracks);
}

static void a_number_in_a_states_name_is_not_one_to_tune(void **state)
{
    write_doer(
        "",
        "{`type`: `state_machine`, `transitions`: [{`from`: `phase 1`, `to`: `phase 2`, `if`: `n > "
        "7`}],"
        "`children`: [{`type`: `wait`, `name`: `phase 1`}, {`type`: `wait`, `name`: `phase 2`}]}");
    Game *game = things_start("x.");
    Tunables tunables = find_tunables(species_of(game_world(game), scene_actor(game, "x")), 0);
    assert_int_equal(tunables.count, 1);
    tunables_release(&tunables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_the_same_key_in_a_turn_from_before_a_reload),
        cmocka_unit_test(somebody_who_has_died_is_not_said_to_be_seen),
        cmocka_unit_test(a_drowned_sound_with_no_message_is_not_said_to_bring_one),
        cmocka_unit_test(a_fact_about_another_place_leads_there),
        cmocka_unit_test(a_creatures_track_marks_the_turn_on_which_it_changed_branch),
        cmocka_unit_test(a_number_in_a_states_name_is_not_one_to_tune),
    };
    return RUN_TESTS(tests);
}
