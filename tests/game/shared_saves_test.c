/* A save can be sent to somebody else, and a stranger's save is only data. */
#include "game/archive/archive.h"
#include "game/files/copies.h"
#include "game/files/folders.h"
#include "game/session/editor.h"
#include "game/session/game.h"
#include "tests/support/scene.h"

#include <string.h>

#define WAITER "{`creature`: {}, `root`: {`type`: `wait`, `turns`: 3, `name`: `loaf`}}"

static Game *load(const char *path)
{
    return scene_open_with(
        (GameOptions){.save_path = path, .tracing = TRACING_NEARBY, .history_budget = 1 << 24});
}

static void be_user(const char *name)
{
    setenv("XDG_DATA_HOME", scratch_path(name), 1);
}

static Game *play_as_sender(void)
{
    be_user("sender");
    scratch_json("work/x.json", WAITER);
    Game *game = scene_open(
        scratch_json("work/room.json", "{`rows`: [`@.x`], `legend`: {`x`: {`creature`: `x`}}}"), 1);
    scene_wait(game, 4);
    return game;
}

static const char *text_of_save(const Game *game)
{
    assert_null(game_save(game, scratch_path("work/save.json")));
    return read_file(scratch_path("work/save.json"));
}

static const char *forged(const char *save, const char *old, const char *fresh)
{
    const char *text = replaced(save, "\"checksum\"", "\"ignored\"");
    while (strstr(text, requote(old)))
        text = replaced(text, requote(old), requote(fresh));
    return write_file(scratch_path("work/forged.json"), text);
}

/* Tunes the first number of x. Returns false if that is refused. */
static bool tune(Game *game)
{
    Tunables tunables = find_tunables(
        species_of(game_world(game), world_actor_at(game_world(game), (Cell){2, 0})), BT_NO_NODE);
    const char *problem = keep(tune_number(game, &tunables.items[0], 1));
    tunables_release(&tunables);
    return !problem;
}

/* As the ! key does. */
static void keep_changes(Game *game)
{
    Paths written = {0};
    free(editor_keep(game, &written));
    paths_release(&written);
}

static void a_save_opens_without_the_senders_files_and_is_edited_among_the_users_data(void **state)
{
    Game *game = play_as_sender();
    const uint64_t hash = world_hash(game_world(game));
    const char *text = text_of_save(game);
    assert_lacks(text, "\":\"/");
    const char *path = write_file(scratch_path("post/deep/save.json"), text);
    RUN_OTHER("rm", "-r", scratch_path("work"));
    be_user("friend");
    game = load(path);
    assert_int_equal(world_hash(game_world(game)), hash);
    assert_true(tune(game));
    keep_changes(game);
    assert_false(file_exists(scratch_path("work")) ||
                 file_exists(scratch_path("post/deep/x.json")));
    const char *copy =
        bt_tree_file_path(species_of(game_world(game), scene_actor(game, "x"))->tree, 0);
    assert_contains(copy, scratch_path("friend/bestiary/from-saves/"));
    assert_contains(read_file(copy), "\"turns\": 4");
}

static void a_friends_file_of_the_same_name_does_not_replace_the_senders(void **state)
{
    const char *path =
        write_file(scratch_path("post/deep/save.json"), text_of_save(play_as_sender()));
    scratch_json("work/x.json", replaced(WAITER, "loaf", "other"));
    Game *game = load(path);
    scene_wait(game, 3);
    assert_string_equal(scene_branch(game, "x"), "other"); // for the sender, it is an edit
    be_user("friend");
    game = load(path);
    scene_wait(game, 3);
    assert_string_equal(scene_branch(game, "x"), "loaf");
}

static void a_strangers_unwritten_change_never_goes_into_the_users_file(void **state)
{
    Game *game = play_as_sender();
    assert_true(tune(game));
    const char *save = text_of_save(game);
    assert_non_null(editor_on_trial(load(scratch_path("work/save.json"))));
    be_user("friend");
    keep_changes(load(scratch_path("work/save.json")));
    assert_string_equal(read_file(scratch_path("work/x.json")), requote(WAITER));
    // Without an origin it passes for release 0.2's, which may only have tuned a number.
    keep_changes(load(forged(replaced(save, "\"origin\"", "\"none\""), "loaf", "evil")));
    assert_string_equal(read_file(scratch_path("work/x.json")), requote(WAITER));
}

static void a_file_that_is_no_tree_is_neither_written_nor_taken_in(void **state)
{
    static const char *const names[] = {"secret.json", ".profile"};
    for (int i = 0; i < BT_COUNT(names); i++) {
        const char *save = replaced(text_of_save(play_as_sender()), "\"origin\"", "\"none\"");
        const char *secret =
            scratch_json(text_of("work/%s", names[i]), "{`password`: `swordfish`}");
        Game *game = load(forged(save, "x.json`", text_of("%s`", names[i])));
        if (tune(game))
            keep_changes(game);
        assert_string_equal(read_file(secret), requote("{`password`: `swordfish`}"));
        assert_lacks(text_of_save(game), "password");
    }
}

static void a_small_save_cannot_ask_for_much_memory(void **state)
{
    const char *save = text_of_save(play_as_sender());
    const char *levels = text_of("`levels`: [%s", repeated("{`width`:2048,`height`:2048},", 31));
    const Ran ran = RUN("run", "--turns=1", "--load", forged(save, "`levels`:[", levels));
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "memory");
    const char *values = text_of("`list`:[%s0],`title` :", repeated("0,", 5000000));
    assert_contains(RUN("run", "--turns=1", "--load", forged(save, "`title`:", values)).err,
                    "too large");
}

static void inputs_that_make_no_sense_do_no_harm(void **state)
{
    static const char *const inputs[] = {
        "`action`:`eat`",
        "`action`:`wind_up`,`at`:{`x`:-1}",
        "`kind`:`spawn`,`at`:{`x`:1}",
        "`kind`:`afflict`,`what`:1",
        "`kind`:`put_item`,`item`:`none`",
        "`kind`:`reload`,`cast`:7",
        "`kind`:`set_key`,`whom`:5",
    };
    const char *save = text_of_save(play_as_sender());
    for (int i = 0; i < BT_COUNT(inputs); i++) {
        const char *update = requote(text_of("{`then`:[{%s}],`position`:5}\n", inputs[i]));
        Game *game =
            load(write_file(scratch_path("work/forged.json"), text_of("%s%s", save, update)));
        assert_int_equal(game_world(game)->actors.count, 2);
        assert_int_equal(scene_actor(game, "@")->status_count, 0);
        assert_int_equal(scene_actor(game, "@")->body, BODY_READY);
    }
}

static void a_strangers_file_is_written_out_for_the_editor_also_in_a_lesson(void **state)
{
    const char *path =
        write_file(scratch_path("post/deep/save.json"), text_of_save(play_as_sender()));
    RUN_OTHER("rm", "-r", scratch_path("work"));
    be_user("student");
    Game *game = load(path);
    Mounts *mounts = &game->content->mounts;
    mount_lesson_copies(mounts, "maps/lessons/01-the-stone.json", "stone");
    const char *file =
        bt_tree_file_path(species_of(game_world(game), scene_actor(game, "x"))->tree, 0);
    assert_null(prepare_for_editor(mounts, file));
    assert_string_equal(read_file(file), requote(WAITER));
}

static void a_copy_finds_its_files_from_its_new_place(void **state)
{
    assert_null(game_save(play_as_sender(), scratch_path("far/off/save.json")));
    char *copy = NULL;
    assert_null(
        copy_save(scratch_path("far/off/save.json"), scratch_path("work/copy.json"), &copy));
    assert_contains(read_file(keep(copy)), "\"save\":\"x.json\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_opens_without_the_senders_files_and_is_edited_among_the_users_data),
        cmocka_unit_test(a_friends_file_of_the_same_name_does_not_replace_the_senders),
        cmocka_unit_test(a_strangers_unwritten_change_never_goes_into_the_users_file),
        cmocka_unit_test(a_file_that_is_no_tree_is_neither_written_nor_taken_in),
        cmocka_unit_test(a_small_save_cannot_ask_for_much_memory),
        cmocka_unit_test(inputs_that_make_no_sense_do_no_harm),
        cmocka_unit_test(a_strangers_file_is_written_out_for_the_editor_also_in_a_lesson),
        cmocka_unit_test(a_copy_finds_its_files_from_its_new_place),
    };
    return RUN_TESTS(tests);
}
