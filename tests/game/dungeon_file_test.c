/* Dungeons as data: the shipped one's promises, and a user's own. */
#include "game/session/controls.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "tests/support/things.h"

static Game *open_dungeon(const char *json)
{
    return scene_open(scratch_json("own/deep.json", json), 1);
}

static int count_actors(const World *world, const char *kind, int level)
{
    int count = 0;
    for (int slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = &world->actors.items[slot];
        count += actor->body != BODY_DEAD && actor->level == level &&
                 strcmp(world->cast->species[actor->species]->name, kind) == 0;
    }
    return count;
}

static int count_piles(const World *world, const char *name)
{
    int count = 0;
    for (const Level *level = world->levels.items;
         level < world->levels.items + world->levels.count; level++) {
        for (int i = 0; i < level_size(level); i++)
            count += level->tiles[i].pile.count > 0 &&
                     level->tiles[i].pile.item == item_named(world->cast, name);
    }
    return count;
}

static void each_level_is_stocked_from_its_tables(void **state)
{
    scratch_json("own/pieces/cell.json",
                 "{`rows`: [`#####`, `+.O.#`, `#####`], `legend`: {`O`: {`creature`: `ogre`}}}");
    Game *game = open_dungeon(
        "{`tables`: {`finds`: [`dirk`, `fang`]}, `every_level`: [{`piece`: `cell`}, "
        "{`item`: `finds`, `once`: true}], `levels`: ["
        "{`stock`: [{`creature`: `rat`, `times`: 6, `count`: 1}, {`creature`: `bat`, `odds`: "
        "0}]}, {`stock`: [{`creature`: `wolf`, `count`: 5}]}, {`layout`: `caves`}]}");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        game_restart(game, seed);
        const World *world = game_world(game);
        assert_string_equal(
            text_of("%d levels, rats %d, bats %d, wolves %d, ogres %d %d, finds %d %d, amulet %d",
                    world->levels.count, count_actors(world, "rat", 0),
                    count_actors(world, "bat", 0), count_actors(world, "wolf", 1),
                    count_actors(world, "ogre", 0), count_actors(world, "ogre", 1),
                    count_piles(world, "dirk"), count_piles(world, "fang"),
                    count_piles(world, "amulet")),
            "3 levels, rats 6, bats 0, wolves 5, ogres 1 0, finds 1 1, amulet 1");
    }
}

static void a_wrong_dungeon_says_what_is_wrong(void **state)
{
    static const char *const cases[][2] = {
        {"`levels`: [{}]", "from 2 to 32 levels"},
        {"`levels`: [{}, {`stock`: [{`creature`: `ratt`}]}]", "did you mean \"rat\""},
        {"`levels`: [{}, {`stock`: [{`times`: 2}]}]", "just one of"},
        {"`levels`: [{}, {`stock`: [{`piece`: `moon`}]}]", "no piece \"moon\""},
        {"`levels`: [{}, {`layout`: `maze`}]", "maze"},
        {"`tables`: {`t`: 3}, `levels`: [{}, {`stock`: [{`item`: `t`}]}]", "a table"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran ran = RUN("check", scratch_json("wrong.json", text_of("{%s}", cases[i][0])));
        assert_int_equal(ran.status, 1);
        assert_contains(text_of("%s%s", ran.out, ran.err), cases[i][1]);
    }
}

static void a_dungeon_that_asks_for_too_much_is_still_made(void **state)
{
    const Game *game = open_dungeon(
        "{`every_level`: [{`creature`: `rat`, `times`: 100, `count`: 99}, {`item`: `gold`, "
        "`times`: 100}, {`object`: `sconce`, `times`: 100, `near`: `exit`}],"
        "`levels`: [{`water`: 20, `grass`: 20}, {`water`: 20, `grass`: 20, `dark`: 100}]}");
    assert_int_equal(count_actors(game_world(game), "rat", 1), 100);
}

static void a_full_pack_takes_only_what_has_no_bulk(void **state)
{
    Game *game = open_dungeon("{`pack`: 2, `levels`: [{}, {}]}");
    World *world = game_world(game);
    const Cell at = world_player(world)->at;
    world_set_pile(world, at, (Pile){(uint8_t)item_named(world->cast, "potion"), 3});
    scene_press(game, "g");
    assert_contains(log_of(game), "You pick up 2 potions.");
    assert_contains(
        game_act(game, (Action){ACTION_PICK_UP, at, .item = item_named(world->cast, "potion")}),
        "the pack is full");
    world_set_pile(world, at, (Pile){(uint8_t)item_named(world->cast, "gold"), 30});
    scene_press(game, "g");
    assert_contains(log_of(game), "You pick up 30 gold coins.");
}

static void a_new_level_is_introduced_and_a_pet_that_is_left_is_missed(void **state)
{
    Game *game =
        open_dungeon("{`pack`: 3, `levels`: [{`stock`: [{`creature`: `dog`, `near`: `entrance`}]}, "
                     "{`title`: `The well`, `intro`: `It drips.`}]}");
    World *world = game_world(game);
    world_set_terrain(world, world_player(world)->at, TERRAIN_STAIRS_DOWN);
    scene_press(game, "Os>");
    assert_contains(log_of(game), "Your dog is left behind. It drips.");
    assert_null(game_save(game, scratch_path("well.json")));
    world = game_world(scene_open_with((GameOptions){.save_path = scratch_path("well.json")}));
    assert_string_equal(bt_registry_text_of(world->cast->registry, world_level(world)->title),
                        "The well");
    assert_int_equal(world->pack_size, 3);
}

static Game *open_shipped(void)
{
    Game *game = scene_open_with((GameOptions){.is_dungeon = true, .seed = 1, .keeps_log = true});
    world_player(game_world(game))->hp = world_player(game_world(game))->max_hp = 9999;
    return game;
}

static void waiting_brings_hunters_and_the_amulet_brings_the_dead(void **state)
{
    Game *game = open_shipped();
    scene_wait(game, 350);
    assert_int_equal(count_actors(game_world(game), "stalker", 0), 0);
    scene_wait(game, 15);
    assert_int_equal(count_actors(game_world(game), "stalker", 0), 1);

    game = open_shipped();
    world_player(game_world(game))->carried[item_named(game_world(game)->cast, "amulet")] = 1;
    scene_wait(game, 40);
    assert_true(count_actors(game_world(game), "wraith", 0) >= 2);
    assert_contains(log_of(game), "The amulet tolls.");
}

static void a_dungeon_saved_by_release_0_1_plays_to_its_end(void **state)
{
    Game *game = scene_open_with(
        (GameOptions){.save_path = "tests/releases/0.1/saves/dungeon.json", .has_autopilot = true});
    world_player(game_world(game))->hp = world_player(game_world(game))->max_hp = 9999;
    while (game_world(game)->turn < 30000 &&
           script_play_turn(&(Script){.has_autopilot = true}, game))
        continue;
    assert_int_equal(game_world(game)->outcome, OUTCOME_WON);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_stocked_from_its_tables),
        cmocka_unit_test(a_wrong_dungeon_says_what_is_wrong),
        cmocka_unit_test(a_dungeon_that_asks_for_too_much_is_still_made),
        cmocka_unit_test(a_full_pack_takes_only_what_has_no_bulk),
        cmocka_unit_test(a_new_level_is_introduced_and_a_pet_that_is_left_is_missed),
        cmocka_unit_test(waiting_brings_hunters_and_the_amulet_brings_the_dead),
        cmocka_unit_test(a_dungeon_saved_by_release_0_1_plays_to_its_end),
    };
    return RUN_TESTS(tests);
}
