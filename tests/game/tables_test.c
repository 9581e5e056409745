/* Tables, and what `finally` does to a pack's tables. */
#include "tests/support/things.h"

#include "game/archive/archive.h"
#include "game/sim/world/tables.h"

#define WAIT "{`type`: `wait`}"
#define SET(key, value) "{`type`: `set`, `key`: `" key "`, `value`: `" value "`}"
#define ONCE(key, value) \
    "{`type`: `set`, `key`: `" key "`, `value`: `" value "`, `if`: `turn == 1`}"
#define SERVING(services) "{`type`: `wait`, `services`: [" services "]}"
#define RELEASE "`finally`: [{`type`: `clear`, `key`: `pack.t`}]"

static char *write_owner(const char *tables, const char *body, const char *root)
{
    return scratch_json(
        "x.json", text_of("{`creature`: {%s `faction`: `us`, `enemies`: [`them`], `role`: `npc`},\n"
                          "`blackboard`: {`u`: null}, `tables`: {%s},\n`root`: %s}",
                          body, tables, root));
}

static Game *play(const char *rows, const char *tables, const char *body, const char *root,
                  int turns)
{
    write_owner(tables, body, root);
    Game *game = things_start(rows);
    scene_wait(game, turns);
    return game;
}

/* The first actor's table, as "index=value" pairs in the table's order. */
static const char *entries(const Game *game, const char *table)
{
    const BtAgent agent = AGENT_OF(game_world(game), scene_actor(game, "x"), NULL);
    const BtKey key = bt_tree_find_key(agent.tree, table);
    int count = 0;
    const BtValue *indexes = bt_table_indexes(&agent, key, &count);
    BtText text = {0};
    for (int i = 0; i < count; i++) {
        bt_text_separate(&text, " ");
        bt_text_add_owned(&text, bt_index_text(&agent, indexes[i]));
        bt_text_add(&text, "=");
        bt_text_add_owned(&text,
                          bt_value_text(&agent, bt_table_get(&agent, key, indexes[i]).value));
    }
    return keep(bt_text_take(&text));
}

static void reload(Game *game)
{
    free(reloader_poll(&game->reloader, game->content));
    free(reloader_poll(&game->reloader, game->content));
}

static void an_index_is_a_text_a_place_or_an_entity_and_defaults_are_dropped(void **state)
{
    Game *game =
        play("x.v", "`t`: {`default`: 0}", "",
             SERVING(ONCE("t[enemy]", "1") "," ONCE("t[place(enemy)]", "2") "," ONCE(
                 "t['a']", "t['a'] + 3") "," ONCE("t[self]", "0") "," SET("t[enemy]",
                                                                          "t[enemy] + 1 - turn")),
             1);
    assert_string_equal(entries(game, "t"), "'a'=3 (2,0)=2 v=1");
    scene_wait(game, 1);
    assert_string_equal(entries(game, "t"), "'a'=3 (2,0)=2");
}

static void an_unset_index_reads_as_unset_and_writes_nothing(void **state)
{
    const Game *game = play("x", "`t`: {`default`: 5}", "",
                            "{`type`: `selector`, `children`: [" SET("t[enemy]", "1") "," SET(
                                "u", "first(t[enemy], 9)") "]}",
                            1);
    assert_string_equal(entries(game, "t"), "");
    assert_string_equal(scene_belief(game, "x", "u"), "9");
    assert_contains(scene_why(game, "x"), "t[enemy] has no index: it perceived no enemy");
}

static void for_and_clear_remove_entries(void **state)
{
    Game *game =
        play("x", "`t`: {}", "",
             SERVING("{`type`: `set`, `key`: `t['a']`, `value`: 1, `for`: 1, `if`: `turn == "
                     "1`}," ONCE("t['b']", "age(t['a']) + 2") "," ONCE(
                         "t[self]", "3") ", {`type`: `clear`, `key`: `t['b']`, `if`: `turn == 4`}, "
                                         "{`type`: `clear`, `key`: `t`, `if`: `turn == 5`}"),
             2);
    assert_contains(entries(game, "t"), "'a'=1");
    static const char *const later[] = {"'b'=2 x=3", "x=3", ""};
    for (int i = 0; i < BT_COUNT(later); i++) {
        scene_wait(game, 1);
        assert_string_equal(entries(game, "t"), later[i]);
    }
}

static void a_table_is_a_group_and_any_leaf_can_write_an_entry(void **state)
{
    const Game *game =
        play("x.v.f", "`t`: {}, `best`: {}", "",
             SERVING(SET("t[enemy]", "2") "," SET(
                 "t[friend]", "5") ", {`type`: `pick`, `from`: `t`, `score`: `t[it]`, `into`: "
                                   "`best['one']`}," SET("u", "count(t) * 100 + sum(t, t[it])")),
             1);
    assert_string_equal(entries(game, "best"), "'one'=f (4,0)");
    assert_string_equal(scene_belief(game, "x", "u"), "207");
}

static void a_subtree_takes_a_table_as_a_parameter(void **state)
{
    const char *path = scratch_json("bump.json", "{`params`: {`table`: null}, `root`: " SET(
                                                     "$table[self]", "$table[self] + 1") "}");
    assert_string_equal(RUN("check", path).err, "");
    const Game *game =
        play("x", "`t`: {`default`: 0}", "",
             SERVING("{`type`: `subtree`, `file`: `bump.json`, `with`: {`table`: `t`}}"), 2);
    assert_string_equal(entries(game, "t"), "x=2");
}

static void a_set_effects_index_is_read_as_the_doer(void **state)
{
    write_owner("`t`: {}", "", WAIT);
    const Game *game =
        things_start_against("xv", "`on`: {`turn`: {`radius`: 1, `does`: [{`type`: `set`, `key`: "
                                   "`t[self]`, `value`: `secret`}]}},");
    scene_wait((Game *)game, 1);
    assert_string_equal(entries(game, "t"), "v=7");
}

static void anothers_table_can_be_read_only_if_it_is_shown(void **state)
{
    const char *root = SERVING(SET("t[self]", "x(self) + 1") "," SET("u", "friend.t[friend]"));
    assert_string_equal(scene_belief(play("x.x", "`t`: {}", "`shows`: [`t`],", root, 2), "x", "u"),
                        "3");
    assert_string_equal(scene_belief(play("x.x", "`t`: {}", "", root, 2), "x", "u"), "unset");
}

static void an_entity_index_follows_what_is_perceived_and_goes_with_its_death(void **state)
{
    Game *game = play("xw", "`t`: {}", "`attack`: {`damage`: 3},",
                      "{`type`: `attack`, `services`: [" ONCE("t[enemy]", "1") "]}", 1);
    assert_string_equal(entries(game, "t"), "w=1");
    scene_wait(game, 2);
    assert_string_equal(entries(game, "t"), "");
}

static void entries_spread_then_fade_and_stop_at_walls(void **state)
{
    Game *game = play(".x+.#.", "`t`: {`default`: 0, `spread`: 0.5, `fade`: 0.5}", "",
                      SERVING(ONCE("t[place(self)]", "16")), 2);
    assert_string_equal(entries(game, "t"), "(0,0)=4 (1,0)=8 (2,0)=4");
    scene_wait(game, 2);
    assert_string_equal(entries(game, "t"), "(0,0)=1 (1,0)=2 (2,0)=1 (3,0)=0.5");
    scene_wait(game, 11);
    assert_string_equal(entries(game, "t"), "");
}

static void seen_cells_take_their_value_last(void **state)
{
    const char *blind = "`senses`: {`sight`: 1},";
    Game *game = play("x.....", "`t`: {`default`: 0, `spread`: 1, `seen`: 0}", blind,
                      SERVING(ONCE("t[place(3, 0)]", "1")), 4);
    assert_string_equal(entries(game, "t"), "(2,0)=1 (3,0)=1 (4,0)=1 (5,0)=1");

    // A pack's table fades once in a turn, and every member's sight counts.
    game = play("x...x.", "`pack.t`: {`seen`: `turn`, `fade`: 0.5}", blind,
                SERVING(ONCE("pack.t['a']", "8")), 2);
    assert_contains(entries(game, "pack.t"), "'a'=4 (0,0)='turn' (1,0)='turn' (3,0)='turn'");
}

static void why_says_who_wrote_an_entry_and_when(void **state)
{
    const Game *game =
        play("x.v", "`t`: {`default`: 0}", "",
             "{`type`: `wait`, `if`: `t[enemy]`, `services`: [" ONCE("t[enemy]", "4") "]}", 2);
    assert_contains(scene_why(game, "x"), "t[v] was 4, written by x.json:3 on turn 1");
    assert_null(game_save((Game *)game, scratch_path("why.save")));
    assert_contains(
        RUN("why", "--load", scratch_path("why.save"), "--turn", "2", "--who", "x", "--not", "t")
            .out,
        "t has 1 entry, and is otherwise 0: t[v] is 4: written by x.json:3 on turn 1");
}

static void tables_rewind_save_and_reload(void **state)
{
    const char *root = SERVING(SET("t[place(turn, 0)]", "turn") "," SET("pack.t[self]", "turn"));
    Game *game = play("x..", "`t`: {}, `pack.t`: {}", "", root, 3);
    const uint64_t hash = world_hash(game_world(game));
    assert_null(game_save(game, scratch_path("tables.save")));
    write_owner("`new`: {}, `t`: {}, `pack.t`: {}", "", WAIT);
    reload(game);
    scene_wait(game, 1);
    assert_string_equal(entries(game, "t"), "(1,0)=1 (2,0)=2 (3,0)=3");
    timeline_seek(game->timeline, 1);
    assert_string_equal(entries(game, "t"), "(1,0)=1");

    write_owner("`t`: {}, `pack.t`: {}", "", root);
    game = scene_open_with((GameOptions){.save_path = scratch_path("tables.save")});
    assert_string_equal(entries(game, "pack.t"), "x=3");
    assert_true(world_hash(game_world(game)) == hash);
}

static void the_world_has_a_limit_on_entries(void **state)
{
    const char *rows = text_of("x%s", repeated(text_of("%s\n", repeated(".", 700)), 500));
    write_owner("`a`: {`seen`: 1}, `b`: {`seen`: 1}, `c`: {`seen`: 1}", "`senses`: {`all`: true},",
                WAIT);
    Game *game = things_start(rows);
    scene_wait(game, 2);
    assert_int_equal(game_world(game)->table_entries, MAX_TABLE_ENTRIES);
    assert_int_equal(game_world(game)->limits_reached, 1U << LIMIT_ENTRIES);
}

/* The first x claims 'a' until turn 3, and then takes the other branch, which claims 'b'. */
static const char *claimant(const char *other_branch)
{
    return text_of(
        "{`type`: `selector`, `children`: ["
        "{`type`: `wait`, `if`: `x(self) > 0`, `services`: [{`type`: `set`, `if`: `x(self) > 0`, "
        "`key`: `pack.t['theirs']`, `value`: 1}]},"
        "{`type`: `sequence`, `if`: `turn >= 3`, `children`: [%s, {`type`: `wait`, `turns`: 9}]},"
        "{`type`: `sequence`, " RELEASE
        ", `children`: [" SET("pack.t['a']", "1") ", {`type`: `wait`, `turns`: 9}]}]}",
        other_branch);
}

static void a_finally_releases_only_its_own_claims_and_not_its_successors(void **state)
{
    Game *game = play("xx", "`pack.t`: {}", "", claimant(SET("pack.t['b']", "1")), 2);
    assert_contains(entries(game, "pack.t"), "'a'=1");
    scene_wait(game, 1);
    assert_lacks(entries(game, "pack.t"), "'a'");
    assert_contains(entries(game, "pack.t"), "'b'=1");
    assert_contains(entries(game, "pack.t"), "'theirs'=1");

    game = play("x", "`pack.t`: {}", "", claimant(SET("pack.t['a']", "2")), 3);
    assert_string_equal(entries(game, "pack.t"), "'a'=2");
}

static void a_finally_releases_what_an_earlier_step_has_just_claimed(void **state)
{
    Game *game = play(
        "x", "`pack.t`: {}", "",
        "{`type`: `reactive_sequence`, `children`: [{`type`: `limit`, `runs`: 3, `child`: " SET(
            "pack.t['a']",
            "1") "}, {`type`: `check`, `that`: `turn < 3`}, {`type`: `wait`, `turns`: 9, " RELEASE
                 "}]}",
        2);
    assert_string_equal(entries(game, "pack.t"), "'a'=1");
    scene_wait(game, 1);
    assert_string_equal(entries(game, "pack.t"), "");
}

static void death_removal_and_a_reload_release_claims(void **state)
{
    const char *root =
        "{`type`: `sequence`, " RELEASE
        ", `children`: [" SET("pack.t[place(self)]", "1") ", {`type`: `wait`, `turns`: 99}]}";
    static const char *const ends[] = {"`damage`, `amount`: 99", "`remove`"};
    for (int i = 0; i < BT_COUNT(ends); i++) {
        const char *body =
            text_of("`on`: {`turn`: {`if`: `turn == 2 and x(self) > 0`, `does`: [{`type`: %s}]}},",
                    ends[i]);
        Game *game = play("xx", "`pack.t`: {}", body, root, 1);
        assert_string_equal(entries(game, "pack.t"), "(0,0)=1 (1,0)=1");
        scene_wait(game, 1);
        assert_string_equal(entries(game, "pack.t"), "(0,0)=1");
        write_owner("`pack.t`: {}", body, WAIT);
        reload(game);
        scene_wait(game, 1);
        assert_string_equal(entries(game, "pack.t"), "");
    }
}

static void mistakes_with_tables_are_located_errors(void **state)
{
    static const struct {
        const char *tables, *body, *root, *error;
    } cases[] = {
        {"`t`: {`sprad`: 1}", "", WAIT, "did you mean \"spread\""},
        {"`t`: {`fade`: 2}", "", WAIT, "at most 1"},
        {"`t`: {`spread`: 1, `default`: -1}", "", WAIT, "not below 0"},
        {"`t`: 0", "", WAIT, "a table must be an object"},
        {"`u`: {}", "", WAIT, "also declared in \"blackboard\""},
        {"`a-b`: {}", "", WAIT, "must be one word"},
        {"`opinion`: {}", "", SET("u", "opinoin[self]"), "did you mean \"opinion\""},
        {"`t`: {}", "", SET("u", "u[self]"), "it is a plain key"},
        {"`t`: {}", "", SET("u", "t + 1"), "t is a table; give an index"},
        {"`t`: {}", "", SET("t", "1"), "t is a table; give an index"},
        {"`t`: {}", "", "{`type`: `move_to`, `target`: `t`}", "t is a table; give an index"},
        {"`t`: {}", "", SET("t[hp]", "1"), "index must be an entity, a place or a text"},
        {"`t`: {}", "", SET("t[self", "1"), "a closing ] is missing"},
        {"`t`: {}", "", SET("friend.t[self]", "1"), "one of this tree's tables"},
        {"`t`: {}",
         "`on`: {`hurt`: {`does`: [{`type`: `set`, `on`: `self`, `key`: `t[othr]`, `value`: 1}]}},",
         WAIT, "did you mean \"other\""},
        {"`t`: {}",
         "`on`: {`hurt`: {`does`: [{`type`: `set`, `on`: `self`, `key`: `t`, `value`: 1}]}},", WAIT,
         "only an entry of it can be set"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran ran = RUN("check", write_owner(cases[i].tables, cases[i].body, cases[i].root));
        assert_contains(ran.err, cases[i].error);
        assert_contains(ran.err, "x.json:");
    }
}

static void dry_run_keeps_tables_too(void **state)
{
    const char *path = write_owner(
        "`t`: {`default`: 0}", "",
        "{`type`: `check`, `that`: `t['a'] > 1`, `services`: [" SET("t['a']", "t['a'] + 1") "]}");
    assert_string_equal(RUN("dry-run", path, "--ticks", "2").out, "1 F\n2 S\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_is_a_text_a_place_or_an_entity_and_defaults_are_dropped),
        cmocka_unit_test(an_unset_index_reads_as_unset_and_writes_nothing),
        cmocka_unit_test(for_and_clear_remove_entries),
        cmocka_unit_test(a_table_is_a_group_and_any_leaf_can_write_an_entry),
        cmocka_unit_test(a_subtree_takes_a_table_as_a_parameter),
        cmocka_unit_test(a_set_effects_index_is_read_as_the_doer),
        cmocka_unit_test(anothers_table_can_be_read_only_if_it_is_shown),
        cmocka_unit_test(an_entity_index_follows_what_is_perceived_and_goes_with_its_death),
        cmocka_unit_test(entries_spread_then_fade_and_stop_at_walls),
        cmocka_unit_test(seen_cells_take_their_value_last),
        cmocka_unit_test(why_says_who_wrote_an_entry_and_when),
        cmocka_unit_test(tables_rewind_save_and_reload),
        cmocka_unit_test(the_world_has_a_limit_on_entries),
        cmocka_unit_test(a_finally_releases_only_its_own_claims_and_not_its_successors),
        cmocka_unit_test(a_finally_releases_what_an_earlier_step_has_just_claimed),
        cmocka_unit_test(death_removal_and_a_reload_release_claims),
        cmocka_unit_test(mistakes_with_tables_are_located_errors),
        cmocka_unit_test(dry_run_keeps_tables_too),
    };
    return RUN_TESTS(tests);
}
