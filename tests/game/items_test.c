/* Items that files describe. */
#include "game/session/controls.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "tests/support/things.h"

#define DOES(effects) "`does`: [" effects "]"
#define DAMAGE(amount) "{`type`: `damage`, `amount`: " amount "}"

static int carried(const Game *game, const char *who, const char *item)
{
    return scene_actor(game, who)->carried[item_named(game_world(game)->cast, item)];
}

static const char *pile_at(const Game *game, int x)
{
    const Pile pile = level_pile(world_level(game_world(game)), cell_at(x, 0));
    return pile.count > 0 ? item_of(game_world(game), pile.item)->name : "";
}

/* `x` carries one `i` with these fields, and has this root for a turn. */
static Game *with_item(const char *fields, const char *root, const char *rows)
{
    write_thing("item", "i", fields, "");
    write_doer("`carries`: [`i`],", root);
    Game *game = things_start(rows);
    scene_wait(game, 1);
    return game;
}

static void using_one_runs_its_ability_as_the_user_and_uses_it_up(void **state)
{
    const char *use = "{`type`: `use`, `item`: `i`}";
    Game *game = with_item("`use`: {" DOES(DAMAGE("`hp - it.n`")) "}", use, "x");
    assert_string_equal(log_of(game), "The x uses an i. The x takes 7 damage (i).");
    assert_int_equal(carried(game, "x", "i"), 0);
    assert_int_equal(carried(with_item("`use`: {`lands`: true}", use, "x"), "x", "i"), 1);
    assert_contains(scene_why(with_item("`use`: {`if`: `hp < 5`}", use, "x"), "x"),
                    "would do nothing");
    assert_contains(scene_why(with_item("", use, "x"), "x"), "just for carrying");
}

static void a_thrown_one_is_used_up_unless_it_lands(void **state)
{
    const char *hurl = "{`type`: `throw`, `item`: `i`}";
    Game *game = with_item("`thrown`: {`radius`: 1, " DOES(DAMAGE("2")) "}", hurl, "x..vw");
    assert_string_equal(text_of("%s|%s", roll_call(game), pile_at(game, 3)),
                        "x 0,0 10; v 3,0 8; w 4,0 3|");
    assert_string_equal(scene_belief(game, "v", "attacker"), "x (0,0)");
    assert_string_equal(pile_at(with_item("`lands`: true, `thrown`: {}", hurl, "x..v"), 3), "i");
    assert_string_equal(pile_at(with_item("", hurl, "x..v"), 3), "i");
}

static void the_player_uses_and_throws_any_item_and_has_a_held_status_while_carrying(void **state)
{
    write_thing("status", "tough", "`creature`: {`armor`: 3}", "");
    write_thing("item", "i",
                "`held`: `tough`, `light`: 9, `use`: {" DOES(DAMAGE("5")) "}, `thrown`: {" DOES(
                    "{`type`: `teleport`}") "}",
                "");
    Game *game =
        scene_start("@.........", "`dark`: true, `legend`: {`@`: {`carries`: [`i`, `i`]}}");
    assert_true(is_lit(game_world(game), cell_at(9, 0)));
    scene_press(game, "iau");
    assert_int_equal(scene_actor(game, "player")->hp, 18);
    scene_press(game, "iatlllt");
    assert_at(scene_actor(game, "player"), 3, 0);
    assert_int_equal(scene_actor(game, "player")->status_count, 0);
}

static void the_rules_go_by_tags_and_by_worth(void **state)
{
    Game *game = with_item("`tags`: [`food`], `use`: {" DOES(DAMAGE("1")) "}",
                           "{`type`: `eat`, `target`: `self`}", "x");
    assert_string_equal(roll_call(game), "x 0,0 9");
    game = with_item("`tags`: [`drink`], `use`: {" DOES(DAMAGE("2")) "}", "{`type`: `drink`}", "x");
    assert_string_equal(roll_call(game), "x 0,0 8");
    game = with_item("`ranged`: {`damage`: 7, `uses`: `i`}", "{`type`: `shoot`}", "x.v");
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "x 0,0 10; v 2,0 3");

    write_thing("item", "i", "`worth`: 999, `tags`: [`quest`]", "");
    write_thing("item", "j", "`worth`: 500, `tags`: [`unlocks`]", "");
    write_doer("", "{`type`: `steal`, `target`: `player`}");
    game = scene_start("x@L", "`legend`: {`x`: {`creature`: `x`}, `@`: {`carries`: [`i`, `j`, `j`, "
                              "`gold`]}, `L`: {`terrain`: `locked_door`}}");
    scene_press(game, "l");
    assert_int_equal(level_terrain(world_level(game_world(game)), cell_at(2, 0)),
                     TERRAIN_OPEN_DOOR);
    assert_string_equal(text_of("%d %d %d", carried(game, "x", "j"), carried(game, "player", "j"),
                                carried(game, "player", "i")),
                        "1 0 1");
}

static void the_dungeon_finds_things_by_their_depth(void **state)
{
    scratch_json("deep/things/gem.json", "{`item`: {`depth`: 2, `count`: 3, `odds`: 200}}");
    scratch_json("deep/things/idol.json", "{`object`: {`depth`: [2, 3]}}");
    Paths folders = {0};
    paths_add(&folders, scratch_path("deep"));
    const World *world = game_world(
        scene_open_with((GameOptions){.is_dungeon = true, .seed = 3, .tree_folders = &folders}));
    paths_release(&folders);
    int gems[4] = {0};
    int idols[4] = {0};
    for (int depth = 0; depth < 4; depth++) {
        const Level *level = &world->levels.items[depth];
        for (int i = 0; i < level_size(level); i++)
            gems[depth] += level->tiles[i].pile.item == item_named(world->cast, "gem")
                               ? level->tiles[i].pile.count
                               : 0;
        for (int slot = 0; slot < world->actors.count; slot++)
            idols[depth] += world->actors.items[slot].level == depth &&
                            strcmp(actor_name(world, &world->actors.items[slot]), "idol") == 0;
    }
    assert_memory_equal(gems, ((const int[]){0, 6, 0, 0}), sizeof gems);
    assert_memory_equal(idols, ((const int[]){0, 1, 1, 0}), sizeof idols);
}

static void an_unknown_item_is_told_wherever_it_is_named_and_a_game_has_at_most_250(void **state)
{
    static const char *const roots[] = {"{`type`: `drop`, `item`: `poton`}",
                                        "{`type`: `check`, `that`: `carries('poton')`}"};
    for (int i = 0; i < BT_COUNT(roots); i++) {
        write_doer("", roots[i]);
        assert_contains(RUN("check", scratch_path("x.json")).err, "did you mean \"potion\"");
    }
    assert_contains(doers_errors("`carries`: [`poton`],"), "x.json:1:");
    const char *names = "";
    for (int i = 0; i < MAX_ITEMS; i++) {
        scratch_json(text_of("things/many%d.json", i), "{`item`: {}}");
        names = text_of("%s`many%d`,", names, i);
    }
    assert_string_equal(doers_errors(text_of("`carries`: [%s],", names)), "");
    assert_contains(doers_errors(text_of("`carries`: [%s `gold`],", names)),
                    "at most 250 kinds of item");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(using_one_runs_its_ability_as_the_user_and_uses_it_up),
        cmocka_unit_test(a_thrown_one_is_used_up_unless_it_lands),
        cmocka_unit_test(the_player_uses_and_throws_any_item_and_has_a_held_status_while_carrying),
        cmocka_unit_test(the_rules_go_by_tags_and_by_worth),
        cmocka_unit_test(the_dungeon_finds_things_by_their_depth),
        cmocka_unit_test(an_unknown_item_is_told_wherever_it_is_named_and_a_game_has_at_most_250),
    };
    return RUN_TESTS(tests);
}
