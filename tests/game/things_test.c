/* Statuses and objects. */
#include "game/content/map.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/body.h"
#include "game/timeline/timeline.h"
#include "tests/support/things.h"

#define DOES(effects) "`does`: [" effects "]"
#define DAMAGE(amount) "{`type`: `damage`, `amount`: " amount "}"
#define STATUS(name, more) "{`type`: `status`, `name`: `" name "`" more "}"

static void a_status_of_n_turns_acts_on_the_next_n_whoever_acts_first(void **state)
{
    static const char *const rows[] = {"xv", "vx"};
    for (int i = 0; i < BT_COUNT(rows); i++) {
        Game *game =
            perform_once(rows[i], "`range`: 1, " DOES(STATUS("poisoned", ", `turns`: 3")), NULL);
        const char *course = "";
        for (; game_world(game)->turn <= 5; scene_wait(game, 1)) {
            const Actor *victim = scene_actor(game, "v");
            course = text_of("%s%d%s ", course, victim->hp, victim->status_count ? "p" : "");
        }
        assert_string_equal(course, "10p 9p 8p 7 7 ");
        assert_contains(log_of(game),
                        "The v takes 1 damage (poisoned). The v is no longer poisoned.");
    }
    assert_contains(
        RUN("why", scratch_path("scene.json"), "--turn", "3", "--who", "v", "--not", "hp").out,
        "on turn 3, to the status \"poisoned\" (poisoned.json:5)");
}

static void gaining_it_again_keeps_the_later_end_and_a_cure_ends_it(void **state)
{
    write_thing("status", "a", "", "");
    const char *twice = STATUS("a", ", `turns`: 5") "," STATUS("a", ", `turns`: 2");
    Game *game = perform_once("x", text_of(DOES("%s"), twice), NULL);
    assert_int_equal(scene_actor(game, "x")->statuses[0].until, 6);
    game = perform_once("x", text_of(DOES(STATUS("a", "") ", %s"), twice), NULL);
    scene_wait(game, 9);
    assert_int_equal(scene_actor(game, "x")->status_count, 1);
    game = perform_once("x", DOES(STATUS("a", "") ", {`type`: `cure`, `name`: `a`}"), NULL);
    assert_int_equal(scene_actor(game, "x")->status_count, 0);
}

static void statuses_lie_over_the_bearer_with_the_latest_on_top(void **state)
{
    write_thing("status", "a",
                "`creature`: {`speed`: 200, `armor`: 2, `senses`: {`sight`: 3}, `can`: "
                "[`open_doors`], `tags`: [`big`], `ranged`: {`damage`: 9}}",
                "");
    write_thing(
        "status", "b",
        "`creature`: {`armor`: 5, `glyph`: `B`, `senses`: {`smell`: 4}, `can`: [`see_in_dark`]}",
        "");
    Game *game = perform_once("x", DOES(STATUS("a", "") "," STATUS("b", ", `turns`: 1")), NULL);
    const World *world = game_world(game);
    const Stats *stats = stats_of(world, scene_actor(game, "x"));
    assert_string_equal(stats->glyph, "B");
    assert_int_equal(stats->speed, 200);
    assert_int_equal(stats->armor, 5);
    assert_int_equal(stats->senses.sight, 3);
    assert_int_equal(stats->senses.smell, 4);
    assert_int_equal(stats->senses.hearing, ORDINARY_HEARING);
    assert_true(has_skill(stats, SKILL_OPEN_DOORS) && has_skill(stats, SKILL_SEE_IN_DARK));
    assert_int_equal(stats->ranged.damage, 9);
    assert_int_equal(stats->ranged.range, 6);
    assert_true(actor_has_word(world, scene_actor(game, "x"), "big", false));
    assert_true(actor_has_word(world, scene_actor(game, "x"), "b", false));
    scene_wait(game, 1);
    assert_int_equal(stats_of(world, scene_actor(game, "x"))->armor, 2);
    assert_false(actor_has_word(world, scene_actor(game, "x"), "b", false));
}

static void a_status_with_a_faction_changes_sides_and_one_reads_its_bearers_keys(void **state)
{
    write_thing(
        "status", "charmed",
        "`creature`: {`faction`: `us`}, `on`: {`turn`: {" DOES(DAMAGE("`secret - lacked`")) "}}",
        "`blackboard`: {`secret`: 0, `lacked`: 6}");
    Game *game = perform_once("xv", "`range`: 1, " DOES(STATUS("charmed", ", `turns`: 1")), NULL);
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "friend"), "v (1,0)");
    assert_int_equal(scene_actor(game, "v")->hp, 9);
    scene_wait(game, 1);
    assert_string_equal(scene_belief(game, "x", "enemy"), "v (1,0)");
}

static void a_bearer_has_at_most_sixteen(void **state)
{
    const char *all = "";
    for (int i = 0; i <= MAX_STATUSES; i++) {
        write_thing("status", text_of("s%d", i), "", "");
        all = text_of("%s" STATUS("s%d", "") ",", all, i);
    }
    Game *game = perform_once("x", text_of(DOES("%s"), all), NULL);
    assert_int_equal(scene_actor(game, "x")->status_count, 16);
    assert_contains(log_of(game), "can gain no more");
}

static void
a_solid_object_stops_bodies_and_missiles_but_not_sight_and_is_nobodys_enemy(void **state)
{
    write_thing("object", "o", "`faction`: `them`", "");
    Game *game = perform_once(
        "xo.v", "`range`: 9, `missile`: true, " DOES(DAMAGE("5") ", {`type`: `push`, `steps`: 1}"),
        NULL);
    assert_string_equal(roll_call(game), "x 0,0 10; o 1,0 1; v 3,0 10");
    assert_string_equal(scene_belief(game, "x", "enemy"), "v (3,0)");

    write_doer("", "{`type`: `wait`, `services`: [{`type`: `set`, `key`: `n`, `value`: "
                   "`count(objects) * 10 + count(creatures)`}]}");
    game = things_start("@o.x");
    scene_press(game, "l.");
    assert_at(scene_actor(game, "player"), 0, 0);
    assert_string_equal(scene_belief(game, "x", "n"), "11");

    write_thing("object", "o", "`hp`: 3", "");
    game = things_start("@o");
    scene_press(game, "ll");
    assert_at(scene_actor(game, "player"), 1, 0);
    assert_contains(log_of(game), "The o is destroyed.");
}

static void a_loose_object_is_entered_in_any_way_but_by_a_spawn(void **state)
{
    write_thing("object", "o", "`solid`: false, `on`: {`entered`: {" DOES(DAMAGE("1")) "}}", "");
    assert_contains(
        roll_call(perform_once("xvo.", "`range`: 1, " DOES("{`type`: `push`, `steps`: 2}"), NULL)),
        "v 3,0 9");
    assert_contains(
        roll_call(perform_once("x.o", "`range`: 2, " DOES("{`type`: `teleport`}"), "[2, 0]")),
        "x 2,0 9");
    assert_contains(roll_call(perform_once("xo", DOES("{`type`: `spawn`}"), NULL)), "x 1,0 10");
    Game *game = things_start("@o");
    scene_press(game, "l");
    assert_int_equal(scene_actor(game, "player")->hp, 19);
}

static void a_loose_object_is_spawned_on_the_very_cell_and_replaces_its_own_kind(void **state)
{
    write_thing("object", "o", "`solid`: false", "");
    const char *spawn = "{`type`: `spawn`, `object`: `o`, `count`: 3}";
    assert_string_equal(
        roll_call(perform_once("xv.", text_of("`range`: 1, " DOES("%s, %s"), spawn, spawn), NULL)),
        "x 0,0 10; v 1,0 10; o 1,0 1");
    assert_string_equal(
        roll_call(perform_once(".x#.", text_of("`radius`: 2, " DOES("%s"), spawn), NULL)),
        "x 1,0 10; o 0,0 1; o 1,0 1");
}

static void nobody_perceives_a_hidden_object_though_it_may_have_a_tree(void **state)
{
    write_thing("object", "o",
                "`hidden`: true, `abilities`: {`zap`: {`range`: 9, " DOES(DAMAGE("1")) "}}",
                "`root`: {`type`: `perform`, `ability`: `zap`, `target`: `player`}");
    Game *game = things_start("@o");
    assert_false(perceives(game_world(game), scene_actor(game, "player"), scene_actor(game, "o")));
    scene_press(game, "l");
    assert_at(scene_actor(game, "player"), 1, 0);
    assert_string_equal(log_of(game), "You take 1 damage from something.");
    assert_contains(scene_why(game, "o"), "performed \"zap\"");
}

static void a_lamp_is_seen_in_the_dark_and_anybody_can_use_what_it_offers(void **state)
{
    write_doer("", "{`type`: `selector`, `services`: [{`type`: `pick`, `from`: `objects`, `where`: "
                   "`has(it, 'lamp') and not it.lit`, `into`: `u`}], `children`: [{`type`: `use`, "
                   "`target`: `u`, "
                   "`offer`: `light`}, {`type`: `move_to`, `target`: `u`}, {`type`: `wait`}]}");
    Game *game = scene_start(
        "@*...x", "`dark`: true, `legend`: {`*`: {`object`: `sconce`}, `x`: {`creature`: `x`}}");
    assert_true(is_lit(game_world(game), cell_at(4, 0)));
    scene_press(game, "l");
    assert_false(is_lit(game_world(game), cell_at(4, 0)));
    scene_wait(game, 3);
    assert_true(is_lit(game_world(game), cell_at(4, 0)));
    assert_contains(scene_why(game, "x"), "used an object's \"light\"");
    scene_press(game, "E");
    assert_contains(log_of(game), "You use the sconce. The sconce goes out.");
}

static void things_are_found_by_kind_and_may_extend_others(void **state)
{
    scratch_json("fire.json", "{`creature`: {`hp`: 7}, `root`: {`type`: `wait`}}");
    scratch_json("ember.json", "{`extends`: `web.json`, `object`: {`hp`: 4}}");
    Game *game = scene_start(
        "abc",
        "`legend`: {`a`: {`creature`: `fire`}, `b`: {`object`: `fire`}, `c`: {`object`: `ember`}}");
    assert_string_equal(roll_call(game), "fire 0,0 7; fire 1,0 1; ember 2,0 4");
    assert_int_equal(remove(scratch_path("fire.json")), 0);
    assert_contains(RUN("check", scratch_json("both.json", "{`creature`: {}, `object`: {}}")).err,
                    "one thing");
    assert_contains(
        RUN("check", scratch_json("bad.json", "{`status`: {`creature`: {`hp`: 3}}}")).err,
        "no field \"hp\"");
}

static void a_thing_reloads_rewinds_and_is_carried_by_a_save(void **state)
{
    write_thing("status", "tough", "`creature`: {`armor`: 1}", "");
    Game *game = perform_once("x", DOES(STATUS("tough", "")), NULL);
    write_thing("status", "tough", "`creature`: {`armor`: 4}", "");
    free(reloader_poll(&game->reloader, game->content));
    free(reloader_poll(&game->reloader, game->content));
    scene_wait(game, 1);
    assert_int_equal(stats_of(game_world(game), scene_actor(game, "x"))->armor, 4);
    assert_null(game_save(game, scratch_path("tough-save.json")));
    timeline_seek(game->timeline, 0);
    assert_int_equal(stats_of(game_world(game), scene_actor(game, "x"))->armor, 0);

    assert_int_equal(remove(scratch_path("things/tough.json")), 0);
    game = scene_open_with((GameOptions){.save_path = scratch_path("tough-save.json")});
    assert_int_equal(stats_of(game_world(game), scene_actor(game, "x"))->armor, 4);
}

static void a_scene_is_written_out_with_its_objects(void **state)
{
    write_thing("object", "o", "`solid`: false", "");
    Game *game =
        perform_once("xo.v", "`range`: 3, " DOES("{`type`: `spawn`, `object`: `o`}"), NULL);
    assert_null(scene_write(game_world(game), game->content, scratch_path("far/out.json")));
    assert_string_equal(roll_call(scene_open(scratch_path("far/out.json"), 1)),
                        "x 0,0 10; o 1,0 1; o 3,0 1; v 3,0 10");
}

static void an_object_may_teleport_though_it_never_walks(void **state)
{
    write_thing("object", "o",
                "`abilities`: {`hop`: {`range`: 9, " DOES("{`type`: `teleport`}") "}}",
                "`root`: {`type`: `perform`, `ability`: `hop`, `target`: [2, 0]}");
    Game *game = things_start("o..");
    scene_wait(game, 1);
    assert_string_equal(roll_call(game), "o 2,0 1");
}

static void the_search_for_a_free_cell_goes_eight_steps(void **state)
{
    const char *spawn = DOES("{`type`: `spawn`}");
    assert_contains(roll_call(perform_once(".fffffffx", spawn, NULL)), "x 0,0");
    assert_contains(roll_call(perform_once("xfffffff.", spawn, NULL)), "x 8,0");
    assert_contains(scene_why(perform_once("xffffffff.", spawn, NULL), "x"), "no room");
}

static void a_save_of_version_2_opens_in_mid_poison_and_mid_wind_up(void **state)
{
    Game *game = scene_open_with(
        (GameOptions){.save_path = "tests/saves/version-2.json", .tracing = TRACING_ALL});
    assert_true(actor_has_word(game_world(game), scene_actor(game, "player"), "poisoned", false));
    assert_string_equal(scene_belief(game, "sconce", "lit"), "true");
    scene_wait(game, 2);
    assert_string_equal(scene_action(game, "troll"), "perform");
    scene_wait(game, 1);
    assert_int_equal(scene_actor(game, "player")->hp, 29);
}

static void each_body_that_is_spawned_counts_towards_the_chains_limit(void **state)
{
    const char *idle = repeated("{`type`: `heal`, `amount`: 0},", MAX_CHAIN_EFFECTS - 3);
    const Game *game = perform_once(
        "x.......", text_of(DOES("%s {`type`: `spawn`, `creature`: `f`, `count`: 5}"), idle), NULL);
    assert_string_equal(roll_call(game), "x 0,0 10; f 1,0 10; f 2,0 10; f 3,0 10");
    assert_contains(log_of(game), "the rest were dropped");
}

static void the_log_does_not_tell_of_a_set(void **state)
{
    write_doer(
        "`shows`: [`n`], `on`: {`turn`: {`does`: [{`type`: `set`, `key`: `n`, `value`: 7}]}},",
        "{`type`: `wait`}");
    Game *game = things_start("x");
    scene_wait(game, 3);
    assert_string_equal(log_of(game), "");
}

static void terrain_that_is_changed_twice_goes_back_to_what_was_there_first(void **state)
{
    Game *game =
        perform_once("x.v",
                     "`range`: 5, `does`: [{`type`: `terrain`, `name`: `water`, `turns`: 2},"
                     "{`type`: `terrain`, `name`: `grass`, `turns`: 2}]",
                     "[1, 0]");
    assert_int_equal(level_terrain(world_level(game_world(game)), cell_at(1, 0)), TERRAIN_GRASS);
    scene_wait(game, 3);
    assert_int_equal(level_terrain(world_level(game_world(game)), cell_at(1, 0)), TERRAIN_FLOOR);
}

static void a_new_status_drops_the_path_that_the_old_body_planned(void **state)
{
    write_thing("status", "clumsy", "", "");
    write_doer("`abilities`: {`a`: {`does`: [{`type`: `status`, `name`: `clumsy`}]}},",
               "{`type`: `move_to`, `target`: [0, 2]}");
    Game *game = things_start("x....\n####.\n.....");
    scene_wait(game, 1);
    World *world = game_world(game);
    assert_int_not_equal(scene_actor(game, "x")->plan.kind, PLAN_NONE);
    status_gain(world, scene_actor(game, "x"), cast_find(world->cast, KIND_STATUS, "clumsy"),
                FOREVER);
    assert_int_equal(scene_actor(game, "x")->plan.kind, PLAN_NONE);
}

static void a_spawn_of_the_doers_kind_joins_its_pack(void **state)
{
    write_doer("`abilities`: {`a`: {`does`: [{`type`: `spawn`}]}},",
               "{`type`: `perform`, `ability`: `a`}");
    Game *game =
        scene_start("x..", "`legend`: {`x`: {`creature`: `x`, `name`: `mother`, `pack`: `brood`}}");
    scene_wait(game, 1);
    const Actor *mother = scene_actor(game, "mother");
    const Actor *child = game_find_other(game, "x", mother->id);
    assert_int_not_equal(mother->pack, 0);
    assert_int_equal(child->pack, mother->pack);
}

static void an_object_is_used_from_its_own_cell_but_not_where_it_is_not(void **state)
{
    write_thing("object", "o",
                "`solid`: false, `offers`: {`pull`: {`does`: [{`type`: `heal`, `amount`: 1}]}}",
                "");
    write_doer("", NULL);
    Game *game = things_start("@o\n..");
    scene_press(game, "l");
    const World *world = game_world(game);
    const Actor *user = world_player(world);
    Action action = action_to_operate(world, user, scene_actor(game, "o"));
    assert_at(user, 1, 0);
    assert_null(rules_operate.check(world, user, action));
    action.at = cell_at(0, 1);
    assert_string_equal(rules_operate.check(world, user, action), "it is not there");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_status_of_n_turns_acts_on_the_next_n_whoever_acts_first),
        cmocka_unit_test(gaining_it_again_keeps_the_later_end_and_a_cure_ends_it),
        cmocka_unit_test(statuses_lie_over_the_bearer_with_the_latest_on_top),
        cmocka_unit_test(a_status_with_a_faction_changes_sides_and_one_reads_its_bearers_keys),
        cmocka_unit_test(a_bearer_has_at_most_sixteen),
        cmocka_unit_test(
            a_solid_object_stops_bodies_and_missiles_but_not_sight_and_is_nobodys_enemy),
        cmocka_unit_test(a_loose_object_is_entered_in_any_way_but_by_a_spawn),
        cmocka_unit_test(a_loose_object_is_spawned_on_the_very_cell_and_replaces_its_own_kind),
        cmocka_unit_test(nobody_perceives_a_hidden_object_though_it_may_have_a_tree),
        cmocka_unit_test(a_lamp_is_seen_in_the_dark_and_anybody_can_use_what_it_offers),
        cmocka_unit_test(things_are_found_by_kind_and_may_extend_others),
        cmocka_unit_test(a_thing_reloads_rewinds_and_is_carried_by_a_save),
        cmocka_unit_test(a_scene_is_written_out_with_its_objects),
        cmocka_unit_test(an_object_may_teleport_though_it_never_walks),
        cmocka_unit_test(the_search_for_a_free_cell_goes_eight_steps),
        cmocka_unit_test(a_save_of_version_2_opens_in_mid_poison_and_mid_wind_up),
        cmocka_unit_test(each_body_that_is_spawned_counts_towards_the_chains_limit),
        cmocka_unit_test(the_log_does_not_tell_of_a_set),
        cmocka_unit_test(terrain_that_is_changed_twice_goes_back_to_what_was_there_first),
        cmocka_unit_test(a_new_status_drops_the_path_that_the_old_body_planned),
        cmocka_unit_test(a_spawn_of_the_doers_kind_joins_its_pack),
        cmocka_unit_test(an_object_is_used_from_its_own_cell_but_not_where_it_is_not),
    };
    return RUN_TESTS(tests);
}
