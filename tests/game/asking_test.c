/* What a tree can ask about the game's world, and what it cannot know. */
#include "game/narration/explain.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/body.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

#define WAIT "{`type`: `wait`}"

static const char legend[] = "`legend`: {`x`: {`creature`: `x`, `facing`: `east`}, `f`: "
                             "{`creature`: `friend`, `facing`: `northwest`, `hp`: 5},"
                             "`n`: {`creature`: `stranger`}, `%`: {`item`: `meat`}, `$`: {`item`: "
                             "`gold`}, `,`: {`dark`: true}}";

static void write_cast(const char *body, const char *root)
{
    scratch_json("x.json", text_of("{`creature`: {`faction`: `us`, %s}, `blackboard`: {`out`: "
                                   "null, `held`: null, `n`: 0}, `root`: %s}",
                                   body, root));
    scratch_json("friend.json",
                 "{`creature`: {`faction`: `us`, `fixed`: true, `tags`: [`big`], `shows`: [`mood`, "
                 "`max_hp`]}, `blackboard`: {`mood`: `glad`, `secret`: 7}, `root`: " WAIT "}");
    scratch_json("stranger.json", "{`creature`: {`role`: `npc`}, `root`: " WAIT "}");
}

static const char *answer_with(const char *body, const char *rows, const char *expression)
{
    write_cast(
        body,
        text_of("{`type`: `wait`, `services`: [{`type`: `set`, `key`: `out`, `value`: `%s`}]}",
                expression));
    Game *game = scene_start(rows, legend);
    scene_wait(game, 1);
    return scene_belief(game, "x", "out");
}

static const char *answer(const char *rows, const char *expression)
{
    return answer_with("", rows, expression);
}

static void a_group_holds_what_it_perceives_now_and_never_itself(void **state)
{
    const char *rows = "f.n#f\n.x@#$\n%+'#'";
    assert_string_equal(
        answer(rows, "count(enemies) * 100 + count(friends) * 10 + count(creatures)"), "113");
    assert_string_equal(answer(rows, "count(items) * 10 + count(doors)"), "12");
    assert_string_equal(answer(rows, "count(objects)"), "0");
    assert_string_equal(answer(rows, "mean(friends, it)"), "(0,0)");
    assert_string_equal(answer(rows, "enemies() * 10 + friends()"), "11");
}

static void a_group_is_in_reading_order_across_the_strips_of_its_index(void **state)
{
    write_cast("`senses`: {`sight`: 64}", "{`type`: `pick`, `from`: `items`, `into`: `out`}");
    const char *gap = repeated(".", 40);
    Game *game =
        scene_start(text_of("%s.%s$\n$%sx%s\n%s$.%s$", gap, gap, gap, gap, gap, gap), legend);
    scene_wait(game, 1);
    const BtAgent agent = AGENT_OF(game_world(game), scene_actor(game, "x"),
                                   game_history(game, scene_actor(game, "x"))->trace);
    const char *places = "";
    for (int i = 0; i < bt_candidate_count(&agent, 0); i++)
        places = text_of("%s %d,%d", places, bt_candidate(&agent, 0, i).value.place.x,
                         bt_candidate(&agent, 0, i).value.place.y);
    assert_string_equal(places, " 81,0 0,1 40,2 82,2");
}

static void one_that_is_not_yet_alert_has_no_enemies(void **state)
{
    const char *slow = "`senses`: {`awareness`: {`rise`: 5}}";
    assert_string_equal(answer_with(slow, "fx.@", "count(enemies) * 10 + count(creatures)"), "1");
}

static void it_can_ask_about_a_creature_or_an_item(void **state)
{
    const char *rows = "fx.@%";
    assert_string_equal(answer(rows, "friend + 4 * heading(friend)"), "(-4,-4)");
    assert_string_equal(answer(rows, "heading(self)"), "(1,0)");
    assert_string_equal(answer(rows, "kind(friend)"), "'friend'");
    assert_string_equal(answer(rows, "kind(enemy)"), "'player'");
    assert_string_equal(answer(rows, "kind(item)"), "'meat'");
    assert_string_equal(answer(rows, "faction(friend)"), "'us'");
    assert_string_equal(
        answer(rows, "has(friend, 'big') and has(item, 'food') and not has(enemy, 'big')"), "true");
    assert_string_equal(answer(rows, "friend.mood"), "'glad'");
    assert_string_equal(answer(rows, "friend.max_hp * health(friend)"), "5");
    assert_string_equal(answer(rows, "first(friend.secret, enemy.hp, item.hp)"), "unset");
    assert_string_equal(answer(rows, "self.n"), "0");
    assert_contains(
        RUN("check",
            scratch_json("shy.json",
                         "{`creature`: {`shows`: [`mod`]}, `blackboard`: {`mood`: 1}, `root`: " WAIT
                         "}"))
            .err,
        "did you mean \"mood\"");
}

static void it_can_ask_about_the_ground(void **state)
{
    assert_string_equal(answer("x~", "terrain(place(1, 0))"), "'water'");
    assert_string_equal(answer("x~", "terrain(place(-5, 900))"), "'wall'");
    assert_string_equal(answer("x..,#.", "lit(place(2, 0))"), "true");
    assert_string_equal(answer("x..,#.", "lit(place(3, 0))"), "false");
    assert_string_equal(answer("x..,#.", "lit(place(5, 0))"), "unset");
    assert_string_equal(
        answer("xn#n",
               "occupied(place(1, 0)) and not occupied(place(3, 0)) and not occupied(self)"),
        "true");
    assert_contains(
        RUN("check", scratch_json("wet.json",
                                  "{`root`: {`type`: `check`, `that`: `terrain(self) == 'watr'`}}"))
            .err,
        "did you mean \"water\"");
}

static void a_sight_line_asks_the_terrain_and_a_shot_those_that_it_perceives_too(void **state)
{
    const char *across = "if(in_view(place(0, 0), place(4, 0)), 10, 0) + if(clear_shot(place(0, "
                         "0), place(4, 0)), 1, 0)";
    assert_string_equal(answer("..x..", across), "11");
    assert_string_equal(answer("x.=.n", across), "11");
    assert_string_equal(answer("x.n..", across), "10");
    assert_string_equal(answer("x.#..", across), "0");
    assert_string_equal(answer("..n..\n#####\nx....", across), "11");
}

static void steps_are_those_of_a_walk_to_that_very_cell_with_nobody_in_the_way(void **state)
{
    const char *rows = "xn+n\n.##.\n....";
    assert_string_equal(answer(rows, "steps(place(3, 0))"), "7");
    assert_string_equal(answer_with("`can`: [`open_doors`]", rows, "steps(place(3, 0))"), "3");
    assert_string_equal(answer(rows, "steps(place(3, 0), place(1, 2)) * 10 + steps(self)"), "40");
    assert_string_equal(
        answer(rows, "first(steps(place(1, 1)), steps(place(2, 0)), steps(place(-1, 0)))"),
        "unset");
    const char *corridor = text_of("x%s", repeated(".", 70));
    assert_string_equal(answer(corridor, "steps(place(64, 0))"), "64");
    assert_string_equal(answer(corridor, "steps(place(65, 0))"), "unset");
    const char *bend =
        text_of("x%s\n%s.\n.%s", repeated(".", 32), repeated("#", 32), repeated(".", 32));
    assert_string_equal(answer(bend, "first(steps(place(1, 2)), 0) + steps(place(2, 2))"), "64");
}

static void steps_follow_a_change_in_the_terrain(void **state)
{
    write_cast("", "{`type`: `wait`, `services`: [{`type`: `set`, `key`: `out`, `value`: "
                   "`steps(place(2, 0))`}]}");
    Game *game = scene_start("x+.@\n.#.#\n...#", legend);
    scene_press(game, "h");
    assert_string_equal(scene_belief(game, "x", "out"), "6");
    scene_press(game, "h");
    assert_string_equal(scene_belief(game, "x", "out"), "2");
}

/* Every function, of the player, who has been seen, and of each cell where the player might be. */
static const char *knowledge_after(const char *keys)
{
    static const char *const questions[] = {
        "count(enemies)",      "count(creatures)", "count(items)", "count(doors)",
        "mean(creatures, it)", "heading(held)",    "kind(held)",   "faction(held)",
        "has(held, 'big')",    "held.hp",          "health(held)", "body_of(held)",
        "place(held)",         "steps(held)",      "sees(held)",
    };
    const char *services =
        "{`type`: `set`, `key`: `held`, `value`: `enemy`},"
        "{`type`: `pick`, `from`: `cells`, `within`: 9, `into`: `out`, `score`: {`a`: "
        "`if(occupied(it), 1, 0)`, `b`: `if(clear_shot(it, place(8, 2)), 2, 0)`,"
        "`c`: `if(in_view(it, place(8, 2)), 4, 0)`, `d`: `if(lit(it), 8, 0)`, `e`: `if(terrain(it) "
        "== 'floor', 16, 0)`, `f`: `32 * steps(it)`}}";
    for (int i = 0; i < BT_COUNT(questions); i++)
        services = text_of("%s, {`type`: `check`, `that`: `%s`}", services, questions[i]);
    write_cast("`senses`: {`hearing`: 0}", text_of("{`type`: `wait`, `services`: [%s]}", services));
    Game *game = scene_start("x.@.#,,,,\n###.#,,,,\n###......",
                             replaced(legend, "`,`:", "`@`: {`carries`: [`torch`]}, `,`:"));
    scene_press(game, keys);
    Actor *x = scene_actor(game, "x");
    const BtAgent agent = AGENT_OF(game_world(game), x, game_history(game, x)->trace);
    const char *known = "";
    for (BtNodeId node = 0; node < bt_tree_node_count(agent.tree); node++) {
        known = text_of("%s%s\n", known, keep(bt_explain_node(&agent, node, NULL)));
        for (int i = 0; i < bt_candidate_count(&agent, node); i++)
            known = text_of("%s%s\n", known, keep(bt_candidate_text(&agent, node, i)));
    }
    return known;
}

static void no_function_tells_it_of_what_it_does_not_perceive(void **state)
{
    const char *known = knowledge_after("ljjl.........");
    assert_string_equal(knowledge_after("ljjllkkl....."), known);
    assert_string_equal(knowledge_after("ljjlllkiad..h"), known);
    assert_contains(known, "heading(held) was unset");
    assert_string_not_equal(knowledge_after("ljjlhkk......"), known);
}

static void no_leaf_or_function_is_upset_by_a_place_off_the_map(void **state)
{
    static const char *const places[] = {"place(-1, 0)", "place(0, 1)", "place(32767, -32768)",
                                         "place(-32768, 32767)", "place(70, 0)"};
    const BtVocabulary words = bt_registry_vocabulary(scene_start("@", "")->content->registry);
    BtText uses = {0};
    for (int i = 0; i < words.node_count; i++) {
        BT_EACH_PARAM (param, words.nodes[i]->params) {
            if (param->kind == BT_PARAM_KEY && (param->holds & BT_SOMEWHERE) == BT_SOMEWHERE)
                bt_text_format(&uses, "{`type`: `%s`, `%s`: `held`%s},", words.nodes[i]->name,
                               param->name,
                               strstr(words.nodes[i]->example, "`into`")
                                   ? (*param->name == 'n' ? ", `into`: `out`, `from`: `cells`"
                                                          : ", `into`: `out`")
                               : strstr(words.nodes[i]->example, "`ability`") ? ", `ability`: `far`"
                               : *param->name == 'a'                          ? ", `text`: `Hey`"
                                                                              : "");
        }
    }
    for (int i = 0; i < words.function_count; i++) {
        if (words.functions[i]->takes == BT_SOMEWHERE)
            bt_text_format(&uses, "{`type`: `check`, `that`: `%s(held%s)`},",
                           words.functions[i]->name,
                           words.functions[i]->max_arguments > 1 ? ", self" : "");
    }
    for (int i = 0; i < BT_COUNT(places); i++) {
        write_cast("`can`: [`open_doors`, `bash_doors`], `ranged`: {}, `carries`: [`stone`], "
                   "`abilities`: {`far`: {`range`: 99, `through_walls`: true, `does`: [{`type`: "
                   "`terrain`, `name`: `grass`}]}}",
                   text_of("{`type`: `random_selector`, `services`: [{`type`: `set`, `key`: "
                           "`held`, `value`: `%s`}], `children`: [{`type`: `succeed`, `child`: "
                           "{`type`: `random_selector`, `children`: [%s]}}]}",
                           places[i], uses.chars));
        Game *game = scene_start("x,f+", legend);
        scene_wait(game, 150);
        assert_true(level_contains(world_level(game_world(game)), scene_actor(game, "x")->at));
    }
    bt_text_release(&uses);
}

/* A letter for its action on each activation, and a bar after each turn. */
static const char *activations(const char *body, const char *root, int turns)
{
    write_cast(body, root);
    Game *game = scene_start(text_of("x%s", repeated(".", 20)), legend);
    const char *story = "";
    for (int told = 0; turns-- > 0; story = text_of("%s|", story)) {
        scene_wait(game, 1);
        const ActorHistory *history = game_history(game, scene_actor(game, "x"));
        for (; told < history->recent_count; told++)
            story =
                text_of("%s%c", story,
                        actor_history_recent(history, history->recent_count - 1 - told)->action ==
                                ACTION_WAIT
                            ? 'w'
                            : 's');
    }
    return story;
}

#define STEP_EAST "{`type`: `step`, `target`: `self + place(1, 0)`}"
#define PAUSING(fields) \
    "{`type`: `sequence`, `children`: [{`type`: `wait`" fields "}, " STEP_EAST "]}"

static void a_wait_counts_the_worlds_turns_whatever_the_speed(void **state)
{
    assert_string_equal(activations("", PAUSING(", `turns`: 2"), 4), "w|w|s|w|");
    assert_string_equal(activations("`speed`: 200", PAUSING(", `turns`: 2"), 4), "ww|ww|sw|ww|");
    assert_string_equal(activations("`speed`: 50", PAUSING(", `turns`: 4"), 8), "|w||w||s||w|");
    assert_string_equal(activations("`speed`: 200", PAUSING(""), 2), "ws|ws|");
    assert_string_equal(activations("", PAUSING(", `turns`: `if(turn == 1, 3, 1)`"), 6),
                        "w|w|w|s|w|s|");
}

static const char *step_east(const char *body, const char *rows)
{
    write_cast(body, STEP_EAST);
    Game *game = scene_start(rows, legend);
    scene_wait(game, 1);
    return scene_why(game, "x");
}

static void step_takes_one_step_or_fails(void **state)
{
    assert_contains(step_east("", "x."), "stepped east");
    assert_contains(step_east("", "x#"), "a wall is in the way");
    assert_contains(step_east("`can`: [`open_doors`]", "x+"), "the door is closed");
    assert_contains(step_east("", "xn"), "stranger (1,0) is in the way");
    assert_contains(step_east("`senses`: {`sight`: 0}", "xn"), "bumped into somebody");
    write_cast("", "{`type`: `step`, `target`: [2, 0]}");
    Game *game = scene_start("x..", legend);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "out of reach");
}

static void the_roots_services_run_once_on_every_turn_of_the_world(void **state)
{
    static const char *const lives[][2] = {
        {"", ""},
        {"`speed`: 300", ""},
        {"`speed`: 30", ""},
        {"`asleep`: true", ""},
        {"`hp`: 9", "`tiers`: {`near`: 1, `far`: 20, `every`: 4},"},
        {"`hp`: 9", "`tiers`: {`near`: 1, `far`: 2},"},
    };
    for (int i = 0; i <= BT_COUNT(lives); i++) {
        const bool is_stunned = i == BT_COUNT(lives);
        write_cast(lives[is_stunned ? 0 : i][0],
                   "{`type`: `wait`, `services`: [{`type`: `set`, `name`: `count`, `key`: `n`, "
                   "`value`: `n + 1`}]}");
        Game *game =
            scene_start("x#......@", text_of("%s%s", lives[is_stunned ? 0 : i][1], legend));
        if (is_stunned)
            stun(game_world(game), scene_actor(game, "x"), 50);
        scene_wait(game, 9);
        assert_string_equal(scene_belief(game, "x", "n"), "9");
        Actor *x = scene_actor(game, "x");
        assert_contains(keep(explain_node(game_world(game), x, game_history(game, x), 1)),
                        "): it succeeded");
    }
}

static void
why_says_why_this_target_and_not_the_runner_up_also_after_a_save_or_a_rewind(void **state)
{
    write_cast("",
               "{`type`: `move_to`, `target`: `first(out, home)`, `services`: [{`type`: `pick`, "
               "`from`: `creatures`, `score`: {`hurt`: `1 - health(it)`}, `into`: `out`}]}");
    Game *game = scene_start("n.x.....f", legend);
    scene_wait(game, 2);
    const char *why = scene_why(game, "x");
    assert_contains(why, "for out, it picked friend (8,0), which scored 0.5 (hurt 0.5), over "
                         "stranger (0,0), which scored 0 (hurt 0)");
    assert_null(game_save(game, scratch_path("picked.json")));
    scene_wait(game, 3);
    timeline_seek(game->timeline, 2);
    assert_string_equal(scene_why(game, "x"), why);
    game = scene_open_with(
        (GameOptions){.save_path = scratch_path("picked.json"), .tracing = TRACING_ALL});
    assert_string_equal(scene_why(game, "x"), why);
}

static void a_target_that_is_worked_out_from_a_pick_says_whom_that_chose(void **state)
{
    write_cast("", "{`type`: `move_to`, `target`: `if(n, home, out) - place(2, 0)`, `services`: "
                   "[{`type`: `pick`, `from`: `creatures`, `score`: `x(it)`, `into`: `out`}]}");
    Game *game = scene_start("n.x.....f", legend);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "for out, it picked friend (8,0), which scored 8");
}

static void a_place_that_is_far_off_or_off_the_map_is_told_as_such(void **state)
{
    static const char *const cases[][2] = {
        {"{`type`: `step`, `target`: [3, 0]}", "the target is out of reach"},
        {"{`type`: `move_to`, `target`: `self - place(4, 0)`}", "(-4,0), which is off the map"},
        {"{`type`: `follow`, `target`: `self - place(4, 0)`}", "(-4,0), which is off the map"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        write_cast("", cases[i][0]);
        Game *game = scene_start("x..#", legend);
        scene_wait(game, 1);
        assert_contains(scene_why(game, "x"), cases[i][1]);
    }
}

static void an_idle_creature_is_said_to_have_run_its_services(void **state)
{
    write_cast("`asleep`: true", "{`type`: `wait`, `services`: [{`type`: `say`, `text`: `zz`}]}");
    Game *game = scene_start("x", legend);
    scene_wait(game, 1);
    assert_contains(scene_why(game, "x"), "Only its root's services ran.");
}

static void an_enemy_that_it_has_yet_to_notice_occupies_no_cell_for_it(void **state)
{
    const char *slow = "`senses`: {`awareness`: {`rise`: 1}}";
    assert_string_equal(answer_with(slow, "x.@.", "occupied(place(2, 0))"), "false");
    assert_string_equal(answer_with(slow, "x.@.", "clear_shot(self, place(3, 0))"), "true");
    assert_string_equal(answer_with(slow, "x.f.", "occupied(place(2, 0))"), "true");
    assert_string_equal(answer_with(slow, "x.f.", "clear_shot(self, place(3, 0))"), "false");
}

static const char *out_after(const char *blackboard, const char *services)
{
    scratch_json("x.json", text_of("{`creature`: {}, `blackboard`: {%s}, `root`: {`type`: `wait`, "
                                   "`services`: [%s]}}",
                                   blackboard, services));
    Game *game = scene_start("x....", "`legend`: {`x`: {`creature`: `x`}}");
    scene_wait(game, 1);
    return scene_belief(game, "x", "out");
}

static void a_shared_key_can_be_read_after_a_dot(void **state)
{
    assert_string_equal(out_after("`out`: null, `pack.n`: 4",
                                  "{`type`: `set`, `key`: `out`, `value`: `self.pack.n`}"),
                        "4");
}

static void a_pick_with_an_unset_field_leaves_no_stale_choice(void **state)
{
    assert_string_equal(
        out_after("`out`: [1, 0], `u`: null",
                  "{`type`: `pick`, `from`: `cells`, `within`: `u`, `into`: `out`}"),
        "unset");
}

static void a_key_that_is_passed_to_a_subtree_is_not_captured_by_its_pick(void **state)
{
    scratch_json("near.json", "{`params`: {`to`: null}, `root`: {`type`: `pick`, `from`: `cells`, "
                              "`as`: `spot`, `score`: `-distance(spot, $to)`, `into`: `out`}}");
    assert_string_equal(
        out_after("`out`: null, `spot`: [3, 0]",
                  "{`type`: `subtree`, `file`: `near.json`, `with`: {`to`: `spot`}}"),
        "(3,0)");
}

static void nothing_is_known_of_an_item_that_is_out_of_sight(void **state)
{
    write_cast(
        "`senses`: {`sight`: 2}",
        "{`type`: `step`, `target`: `self - place(1, 0)`, `services`: [{`type`: `set`, `key`: "
        "`held`, `value`: `first(held, item)`}, {`type`: `set`, `key`: `out`, `value`: "
        "`first(kind(held), 0)`}]}");
    Game *game = scene_start("..x.$", legend);
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "out"), "'gold'");
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "out"), "0");
}

static void a_draw_among_scores_gives_no_odds_to_those_below_zero(void **state)
{
    assert_string_equal(out_after("`out`: null",
                                  "{`type`: `pick`, `from`: `cells`, `choose`: `weighted`, "
                                  "`score`: `if(x(it) == 0, 0.001, -1)`, `into`: `out`}"),
                        "(0,0)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_holds_what_it_perceives_now_and_never_itself),
        cmocka_unit_test(a_group_is_in_reading_order_across_the_strips_of_its_index),
        cmocka_unit_test(one_that_is_not_yet_alert_has_no_enemies),
        cmocka_unit_test(it_can_ask_about_a_creature_or_an_item),
        cmocka_unit_test(it_can_ask_about_the_ground),
        cmocka_unit_test(a_sight_line_asks_the_terrain_and_a_shot_those_that_it_perceives_too),
        cmocka_unit_test(steps_are_those_of_a_walk_to_that_very_cell_with_nobody_in_the_way),
        cmocka_unit_test(steps_follow_a_change_in_the_terrain),
        cmocka_unit_test(no_function_tells_it_of_what_it_does_not_perceive),
        cmocka_unit_test(no_leaf_or_function_is_upset_by_a_place_off_the_map),
        cmocka_unit_test(a_wait_counts_the_worlds_turns_whatever_the_speed),
        cmocka_unit_test(step_takes_one_step_or_fails),
        cmocka_unit_test(the_roots_services_run_once_on_every_turn_of_the_world),
        cmocka_unit_test(
            why_says_why_this_target_and_not_the_runner_up_also_after_a_save_or_a_rewind),
        cmocka_unit_test(a_target_that_is_worked_out_from_a_pick_says_whom_that_chose),
        cmocka_unit_test(a_place_that_is_far_off_or_off_the_map_is_told_as_such),
        cmocka_unit_test(an_idle_creature_is_said_to_have_run_its_services),
        cmocka_unit_test(an_enemy_that_it_has_yet_to_notice_occupies_no_cell_for_it),
        cmocka_unit_test(a_shared_key_can_be_read_after_a_dot),
        cmocka_unit_test(a_pick_with_an_unset_field_leaves_no_stale_choice),
        cmocka_unit_test(a_key_that_is_passed_to_a_subtree_is_not_captured_by_its_pick),
        cmocka_unit_test(nothing_is_known_of_an_item_that_is_out_of_sight),
        cmocka_unit_test(a_draw_among_scores_gives_no_odds_to_those_below_zero),
    };
    return RUN_TESTS(tests);
}
