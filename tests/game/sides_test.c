/* `hostile`, `looks_like`, `statuses`, and talking. */
#include "tests/support/things.h"

#include "game/narration/narrate.h"
#include "game/session/controls.h"

#define WAIT "{`type`: `wait`}"
#define ASK(expression) "{`type`: `set`, `key`: `u`, `value`: `" expression "`}"
#define OFFERS                                                                                \
    "`offers`: {`buy`: {`text`: `Buy`, `if`: `carries(it, 'stone') >= 5`, `does`: [{`type`: " \
    "`give`, `item`: `stone`, `count`: -3}, {`type`: `give`, `item`: `potion`}]}, "           \
    "`ask`: {`says`: `whispers`, `then`: [`press`]}, "                                        \
    "`press`: {`then`: [], `does`: [{`type`: `set`, `on`: `self`, `key`: `n`, `value`: 9}]}},"

static Game *play(const char *rows, const char *body, const char *root, const char *others)
{
    write_doer(body, root);
    Game *game = things_start_against(rows, others);
    scene_wait(game, 1);
    return game;
}

static Stance stance(const Game *game, const char *viewer, const char *other)
{
    return stance_of(game_world(game), scene_actor(game, viewer), scene_actor(game, other));
}

static void hostile_goes_one_way_and_beats_friendship(void **state)
{
    const Game *game = play("f.x..f", "`hostile`: `distance(it) < 3`,",
                            ASK("hostile(enemy) and not hostile(friend)"), "");
    assert_contains(scene_belief(game, "x", "enemy"), "(0,0)");
    assert_contains(scene_belief(game, "x", "friend"), "(5,0)");
    assert_string_equal(scene_belief(game, "x", "u"), "true");
    assert_string_equal(scene_belief(game, "f", "enemy"), "unset");
    game = play("f.#.x..f",
                "`hostile`: `kind(it) == 'f' and distance(it) > 3`, `senses`: {`all`: true},", WAIT,
                "");
    assert_contains(scene_belief(game, "x", "enemy"), "(0,0)");
}

static void inside_hostile_only_factions_decide(void **state)
{
    const Game *game = play("f.x", "`hostile`: `not hostile(it) and enemies() == 0`,", WAIT, "");
    assert_int_equal(stance(game, "x", "f"), STANCE_ENEMY);
}

static void whoever_is_hostile_to_the_player_is_the_enemy_of_the_player_and_of_pets(void **state)
{
    write_doer("`hostile`: `kind(it) == 'player' and distance(it) < 3`,", WAIT);
    Game *game = scene_start(
        "@..xd", "`legend`: {`x`: {`creature`: `x`}, `d`: {`creature`: `dog`, `asleep`: true}}");
    assert_int_equal(stance(game, "player", "x"), STANCE_NEUTRAL);
    scene_press(game, "l");
    assert_int_equal(stance(game, "player", "x"), STANCE_ENEMY);
    assert_int_equal(stance(game, "dog", "x"), STANCE_ENEMY);
    assert_int_equal(stance(game, "x", "dog"), STANCE_NEUTRAL);
}

static void a_statuss_hostile_replaces_the_bodys(void **state)
{
    write_thing("status", "s", "`creature`: {`hostile`: `false`}", "");
    assert_int_equal(
        stance(play("xf", "`hostile`: `true`, `statuses`: [`s`],", WAIT, ""), "x", "f"),
        STANCE_FRIEND);
}

static void a_burst_or_a_wind_up_stops_when_its_target_is_no_longer_an_enemy(void **state)
{
    static const char *const roots[] = {"{`type`: `shoot`, `target`: `first(enemy, friend)`}",
                                        "{`type`: `attack`}",
                                        "{`type`: `perform`, `ability`: `a`}"};
    for (int i = 0; i < BT_COUNT(roots); i++) {
        Game *game = play("xf",
                          "`hostile`: `turn < 2`, `ranged`: {`burst`: 3}, `attack`: {`windup`: 2}, "
                          "`abilities`: {`a`: {`range`: 1, `windup`: 2, `does`: [{`type`: "
                          "`damage`, `amount`: 2}]}},",
                          text_of("{`type`: `selector`, `children`: [{`type`: `sequence`, `if`: "
                                  "`turn == 1`, `children`: [%s]}, " WAIT "]}",
                                  roots[i]),
                          "");
        scene_wait(game, 3);
        assert_int_equal(scene_actor(game, "f")->hp, i == 0 ? 8 : 10);
    }
}

static void a_false_creature_has_its_kind_tags_and_side(void **state)
{
    write_thing("status", "s", "`looks_like`: {`creature`: `f`}", "");
    const Game *game =
        play("xv", "",
             ASK("kind(friend) == 'f' and faction(friend) == 'us' and not has(friend, 'big') and "
                 "not has(friend, 's') and count(friends) == 1"),
             "`tags`: [`big`], `statuses`: [`s`],");
    assert_string_equal(scene_belief(game, "x", "u"), "true");
    assert_string_equal(scene_belief(game, "x", "enemy"), "unset");
    assert_contains(scene_belief(game, "v", "enemy"), "x");
}

static void a_false_item_is_a_pile_until_somebody_reaches_for_it(void **state)
{
    static const char *const reaches[] = {"{`type`: `pick_up`}", "{`type`: `eat`}",
                                          "{`type`: `move_to`, `target`: `item`}"};
    write_thing("status", "s", "`looks_like`: {`item`: `meat`}", "");
    const Game *game =
        play("x.v", "", ASK("kind(item) == 'meat' and count(items) == 1 and count(creatures) == 0"),
             "`statuses`: [`s`],");
    assert_string_equal(scene_belief(game, "x", "u"), "true");
    assert_string_equal(scene_belief(game, "v", "item"), "unset");
    for (int i = 0; i < BT_COUNT(reaches); i++) {
        game = play("xv", "", reaches[i], "`statuses`: [`s`],");
        assert_string_equal(scene_action(game, "x"), "bump");
        assert_int_equal(scene_actor(game, "v")->status_count, 0);
        assert_int_equal(game_world(game)->cache->piles.count, 0);
    }
}

static void the_player_is_fooled_too(void **state)
{
    write_thing("status", "s", "`looks_like`: {`item`: `gold`}", "");
    Game *game = play("@v", "", WAIT, "`statuses`: [`s`],");
    assert_false(is_in_view(game_world(game), scene_actor(game, "v")));
    scene_press(game, "l");
    assert_true(is_in_view(game_world(game), scene_actor(game, "v")));
    assert_at(scene_actor(game, "player"), 0, 0);
}

static void a_legend_entry_has_its_own_statuses_and_a_reload_changes_a_files(void **state)
{
    write_thing("status", "s", "", "");
    write_thing("status", "t", "", "");
    write_doer("`statuses`: [`s`],", WAIT);
    Game *game = scene_start(
        "xy", "`legend`: {`x`: {`creature`: `x`}, `y`: {`creature`: `x`, `statuses`: []}}");
    assert_int_equal(scene_actor(game, "#0")->status_count, 1);
    assert_int_equal(scene_actor(game, "#1")->status_count, 0);
    write_doer("`statuses`: [`t`],", WAIT);
    for (int poll = 0; poll < 2; poll++)
        free(reloader_poll(&game->reloader, game->content));
    scene_wait(game, 1);
    assert_int_equal(scene_actor(game, "#0")->statuses[0].species,
                     cast_find(game_world(game)->cast, KIND_STATUS, "t"));
}

/* The open menu, as "a buy b ask". */
static const char *menu_after(Controls *controls, Game *game, const char *keys)
{
    for (; *keys; keys++)
        controls_press(controls, game, *keys);
    MenuOffer offers[MOST_LISTED_OFFERS];
    const int count = controls_offers(controls, game_world(game), offers);
    const char *menu = "";
    for (int i = 0; i < count; i++)
        menu = text_of("%s%s%c %s", menu, i > 0 ? " " : "", offers[i].key, offers[i].offer->name);
    return menu;
}

static void a_dialogue_lists_what_holds_and_follows_then(void **state)
{
    Controls controls = {0};
    Game *game = play("@x", OFFERS, WAIT, "");
    assert_string_equal(menu_after(&controls, game, "l"), "a buy b ask");
    assert_string_equal(menu_after(&controls, game, "\033"), "");
    assert_int_equal(game_world(game)->turn, 1);
    assert_string_equal(menu_after(&controls, game, "Eb"), "a press");
    assert_string_equal(menu_after(&controls, game, "a"), "a buy b ask");
    assert_string_equal(scene_belief(game, "x", "n"), "9");
    assert_string_equal(menu_after(&controls, game, "a"), "");
    assert_int_equal(game_world(game)->turn, 4);
    assert_string_equal(menu_after(&controls, game, "E"), "a ask");
    assert_contains(log_of(game), "You say to the x: \"Buy\"");
}

static void an_object_has_a_menu_only_with_several_offers(void **state)
{
    Controls controls = {0};
    write_thing("object", "o", "`offers`: {`one`: {}, `two`: {`if`: `turn > 1`}}", "");
    Game *game = play("@o", "", WAIT, "");
    assert_string_equal(menu_after(&controls, game, "l"), "");
    assert_int_equal(game_world(game)->turn, 2);
    assert_string_equal(menu_after(&controls, game, "l"), "a one b two");
}

static void a_pets_offers_with_a_range_are_orders(void **state)
{
    Controls controls = {0};
    scratch_json("p.json", "{`creature`: {`role`: `pet`, `offers`: {`pat`: {}, `near`: {`range`: "
                           "2}, `far`: {`range`: 5, "
                           "`does`: [{`type`: `set`, `on`: `self`, `key`: `n`, `value`: 1}]}}}, "
                           "`blackboard`: {`n`: 0}, `root`: " WAIT "}");
    Game *game = scene_start("@..p", "`legend`: {`p`: {`creature`: `p`}}");
    assert_string_equal(menu_after(&controls, game, "O"), "1 far");
    assert_string_equal(menu_after(&controls, game, "1lO"), "1 near 2 far");
    assert_string_equal(scene_belief(game, "p", "n"), "1");
    menu_after(&controls, game, "\033ll");
    assert_at(scene_actor(game, "player"), 3, 0); // walking into a pet swaps with it
}

static void a_tree_uses_a_creatures_offer(void **state)
{
    const Game *game = play("xv", "", "{`type`: `use`, `target`: `enemy`}",
                            "`offers`: {`hug`: {`does`: [{`type`: `damage`, `amount`: 1}]}},");
    assert_int_equal(scene_actor(game, "x")->hp, 9);
}

static void mistakes_in_sides_and_offers_are_reported(void **state)
{
    assert_contains(doers_errors("`offers`: {`ask`: {`then`: [`pres`]}, `press`: {}},"),
                    "did you mean \"press\"?");
    assert_contains(doers_errors("`offers`: {`ask`: {`then`: [`ask`]}},"),
                    "the first menu is empty");
    assert_contains(doers_errors("`offers`: {`ask`: {`range`: 3}},"), "only a pet's offers");
    assert_contains(doers_errors("`abilities`: {`a`: {`text`: `Hello`}},"), "only an offer");
    assert_contains(doers_errors("`statuses`: [`poisned`],"), "did you mean \"poisoned\"?");
    write_thing("status", "s", "`looks_like`: {}", "");
    assert_contains(RUN("check", scratch_path("things/s.json")).err,
                    "either a \"creature\" or an \"item\"");
}

static void hostile_can_read_the_player_and_the_other_percepts(void **state)
{
    const Game *game = play("x..@", "`hostile`: `it == player`,", WAIT, "");
    assert_contains(scene_belief(game, "x", "enemy"), "(3,0)");
    game = play("x..f@", "`hostile`: `it != player and distance(it, player) < 2`,", WAIT, "");
    assert_contains(scene_belief(game, "x", "enemy"), "(3,0)");
}

static void a_field_in_the_wrong_place_is_told_where_it_belongs(void **state)
{
    assert_contains(doers_errors("`danger`: 3,"), "belongs to an object");
    assert_contains(doers_errors("`tables`: {},"), "belongs at the top level");
    assert_contains(doers_errors("`hostile`: [`rat`],"), "goes in \"enemies\"");
    assert_contains(doers_errors("`hostile`: `other == self`,"), "use \"it\"");
    assert_contains(doers_errors("`incoming`: [{`amount`: `damage / 2`}],"), "called \"amount\"");
    assert_contains(doers_errors("`incoming`: [{`if`: `event == 'fire'`, `amount`: 0}],"),
                    "has(a, 'word')");
    assert_contains(doers_errors("`incoming`: [{`if`: `true`}],"), "a rule needs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hostile_goes_one_way_and_beats_friendship),
        cmocka_unit_test(inside_hostile_only_factions_decide),
        cmocka_unit_test(whoever_is_hostile_to_the_player_is_the_enemy_of_the_player_and_of_pets),
        cmocka_unit_test(a_statuss_hostile_replaces_the_bodys),
        cmocka_unit_test(a_burst_or_a_wind_up_stops_when_its_target_is_no_longer_an_enemy),
        cmocka_unit_test(a_false_creature_has_its_kind_tags_and_side),
        cmocka_unit_test(a_false_item_is_a_pile_until_somebody_reaches_for_it),
        cmocka_unit_test(the_player_is_fooled_too),
        cmocka_unit_test(a_legend_entry_has_its_own_statuses_and_a_reload_changes_a_files),
        cmocka_unit_test(a_dialogue_lists_what_holds_and_follows_then),
        cmocka_unit_test(an_object_has_a_menu_only_with_several_offers),
        cmocka_unit_test(a_pets_offers_with_a_range_are_orders),
        cmocka_unit_test(a_tree_uses_a_creatures_offer),
        cmocka_unit_test(mistakes_in_sides_and_offers_are_reported),
        cmocka_unit_test(hostile_can_read_the_player_and_the_other_percepts),
        cmocka_unit_test(a_field_in_the_wrong_place_is_told_where_it_belongs),
    };
    return RUN_TESTS(tests);
}
