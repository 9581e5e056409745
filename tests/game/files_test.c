/* Finding files through the mounts, edited copies, and writing safely. */
#include "game/files/copies.h"
#include "game/files/folders.h"
#include "game/files/writing.h"
#include "game/session/editor.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char *in(const char *project, const char *name)
{
    return scratch_path(text_of("%s/%s", project, name));
}

static void write_leaf(const char *project, const char *name, const char *label)
{
    write_file(in(project, name),
               requote(text_of("{`root`: {`type`: `wait`, `name`: `%s`}}", label)));
}

/* Its mob includes lib/outer.json, which includes inner.json. Returns the map. */
static char *write_project(const char *project)
{
    write_file(
        in(project, "trees/mob.json"),
        requote("{`creature`: {`hp`: 5}, `root`: {`type`: `subtree`, `file`: `lib/outer.json`}}"));
    write_file(in(project, "trees/lib/outer.json"),
               requote("{`root`: {`type`: `subtree`, `file`: `inner.json`}}"));
    write_leaf(project, "trees/lib/inner.json", "original");
    return write_file(in(project, "maps/map.json"),
                      requote("{`rows`: [`m.`], `legend`: {`m`: {`creature`: `mob`}}}"));
}

static Game *open_with_trees(GameOptions options, char *folder)
{
    const Paths folders = {&folder, .count = 1};
    options.tree_folders = &folders;
    return scene_open_with(options);
}

static const BtTree *mobs_tree(const Game *game)
{
    return species_of(game_world(game), scene_actor(game, "mob"))->tree;
}

static const char *last_label(const Game *game)
{
    return bt_node_label(mobs_tree(game), bt_tree_node_count(mobs_tree(game)) - 1);
}

static void an_override_replaces_a_subtree_however_it_is_reached(void **state)
{
    const GameOptions options = {.map_path = write_project("a")};
    write_leaf("a", "new/lib/inner.json", "edited");
    assert_string_equal(last_label(scene_open_with(options)), "original");
    assert_string_equal(last_label(open_with_trees(options, in("a", "new"))), "edited");

    write_file(in("a", "maps/mob.json"), requote("{`extends`: `../trees/mob.json`}"));
    assert_string_equal(last_label(open_with_trees(options, in("a", "new"))), "edited");
}

static void an_overriding_subtree_finds_its_neighbours_in_the_original_folder(void **state)
{
    const GameOptions options = {.map_path = write_project("b")};
    write_file(
        in("b", "new/lib/outer.json"),
        requote(
            "{`root`: {`type`: `invert`, `child`: {`type`: `subtree`, `file`: `inner.json`}}}"));
    const Game *game = open_with_trees(options, in("b", "new"));
    assert_int_not_equal(bt_tree_find_node(mobs_tree(game), "invert"), BT_NO_NODE);
    assert_string_equal(last_label(game), "original");
}

static void an_override_can_be_built_on_the_file_that_it_replaces(void **state)
{
    const GameOptions options = {.map_path = write_project("c")};
    write_file(in("c", "trees/heir.json"), requote("{`extends`: `mob.json`}"));
    static const char *const bases[] = {"mob.json", "../trees/mob.json", "heir.json"};
    for (int i = 0; i < BT_COUNT(bases); i++) {
        write_file(in("c", "new/mob.json"),
                   requote(text_of("{`extends`: `%s`, `creature`: {`hp`: 9}}", bases[i])));
        const Game *game = open_with_trees(options, in("c", "new"));
        assert_int_equal(scene_actor(game, "mob")->max_hp, 9);
        assert_string_equal(last_label(game), "original");
    }
}

static void a_folder_near_the_map_replaces_nothing_in_a_shipped_creature(void **state)
{
    write_leaf("d", "trees/lib/fight.json", "mine");
    const char *map =
        write_file(in("d", "maps/map.json"),
                   requote("{`rows`: [`G`], `legend`: {`G`: {`creature`: `guard`}}}"));
    const Game *game = scene_open(map, 1);
    const BtTree *tree = species_of(game_world(game), scene_actor(game, "guard"))->tree;
    assert_int_equal(bt_tree_find_node(tree, "mine"), BT_NO_NODE);
}

static void an_override_that_breaks_another_creature_is_named_as_the_cause(void **state)
{
    write_leaf("e", "new/guard.json", "plain");
    const char *map = write_file(
        in("e", "map.json"), requote("{`rows`: [`C`], `legend`: {`C`: {`creature`: `captain`}}}"));
    const Ran ran = RUN("run", map, "--trees", in("e", "new"), "--turns", "1");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, text_of("here \"guard.json\" means %s", in("e", "new/guard.json")));
}

static void files_of_an_override_that_were_not_used_are_named_once(void **state)
{
    const char *map = write_project("f");
    write_leaf("f", "new/lib/inner.json", "edited");
    write_leaf("f", "new/inner.json", "in the wrong folder");
    write_file(in("f", "new/rat.json"), read_file("trees/rat.json"));
    const char *note = text_of("note: these files were not used: %s\n", in("f", "new/inner.json"));
    assert_string_equal(
        RUN("trial", map, "--against", in("f", "new"), "--seeds", "2", "--turns", "2").err, note);
    assert_string_equal(RUN("compare", map, "--against", in("f", "new"), "--turns", "2").err, note);
    assert_string_equal(RUN("run", map, "--trees", in("f", "new"), "--turns", "2").err, note);

    write_file(in("f", "new/newt.json"), requote("{`creature`: {}, `root`: {`type`: `wait`}}"));
    assert_contains(RUN("run", "--dungeon", "--trees", in("f", "new"), "--turns", "1").err,
                    "newt.json");
}

static void an_override_applies_to_a_save_and_a_save_remembers_one(void **state)
{
    const GameOptions options = {.map_path = write_project("g")};
    const GameOptions saved = {.save_path = in("g", "save.json")};
    write_leaf("g", "new/lib/inner.json", "edited");
    assert_null(game_save(scene_open_with(options), saved.save_path));
    assert_null(game_save(open_with_trees(saved, in("g", "new")), saved.save_path));
    assert_string_equal(last_label(scene_open_with(saved)), "edited");

    write_file(in("g", "trees/mob.json"), replaced(read_file(in("g", "trees/mob.json")), "5", "6"));
    const Game *game = scene_open_with(saved);
    assert_int_equal(scene_actor(game, "mob")->max_hp, 6);
    assert_string_equal(last_label(game), "edited");
}

static void a_save_holds_no_absolute_path_and_not_the_users_name(void **state)
{
    const char *home = text_of("%s", getenv("HOME") ? getenv("HOME") : "");
    setenv("HOME", scratch_path("home/somebody"), 1);
    const char *map = write_project("home/somebody/den");
    const char *save = scratch_path("elsewhere/save.json");
    assert_null(game_save(scene_open(map, 1), save));
    assert_lacks(read_file(save), "somebody");
    assert_lacks(read_file(save), "\":\"/");

    write_leaf("home/somebody/den", "trees/lib/inner.json", "edited");
    assert_string_equal(last_label(scene_open_with((GameOptions){.save_path = save})), "edited");
    setenv("HOME", home, 1);
}

static void a_save_of_0_2_keeps_three_files_of_one_name_apart_with_none_of_them_there(void **state)
{
    const char *text = read_file("tests/releases/0.2/saves/den.json");
    const Game *game =
        scene_open_with((GameOptions){.save_path = write_file(in("far/away", "den.json"), text)});
    for (int pass = 0; pass < 2; pass++) {
        const Species *guard = species_of(game_world(game), scene_actor(game, "guard"));
        assert_int_equal(guard->color, HUE_RED);
        assert_int_equal(guard->body.hp, 25);
        assert_int_equal(guard->body.stats.senses.cone, 120);
        assert_null(game_save(game, in("far", "again.json")));
        game = scene_open_with((GameOptions){.save_path = in("far", "again.json")});
    }
}

/* --- Lessons' copies */

static Game *open_lesson(const char *project)
{
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    return scene_open_with(
        (GameOptions){.map_path = in(project, "lesson.json"), .is_interactive = true});
}

static Game *start_lesson(const char *project, const char *title)
{
    write_leaf(project, "mob.json", project);
    write_file(
        in(project, "lesson.json"),
        requote(text_of("{`title`: `%s`, `rows`: [`m`], `legend`: {`m`: {`creature`: `mob`}},"
                        "`lesson`: {`steps`: [{`hint`: `Edit.`, `until_change`: true}]}}",
                        title)));
    return open_lesson(project);
}

static char *rename_last_node(Game *game, const char *label)
{
    const BtSetting name = {{"name"}, text_of("\"%s\"", label)};
    const BtTree *tree = mobs_tree(game);
    const BtEdit edit = {BT_EDIT_SET, bt_tree_node_count(tree) - 1, .settings = &name,
                         .setting_count = 1};
    const BtEdited edited = bt_tree_edit(tree, &edit);
    keep(edited.text);
    return keep(editor_apply(game, tree, edited));
}

static void lessons_with_one_title_keep_their_own_copies_even_when_moved(void **state)
{
    assert_null(rename_last_node(start_lesson("one", "Same"), "first edit"));
    assert_string_equal(last_label(start_lesson("two", "Same")), "two");
    assert_null(rename_last_node(open_lesson("two"), "second edit"));
    assert_string_equal(last_label(open_lesson("one")), "first edit");
    assert_contains(read_file(in("one", "mob.json")), "\"one\"");

    assert_non_null(keep(retire_lesson_copies(&open_lesson("one")->content->mounts)));
    assert_string_equal(last_label(open_lesson("one")), "one");
    assert_int_equal(rename(scratch_path("two"), scratch_path("moved")), 0);
    assert_string_equal(last_label(open_lesson("moved")), "second edit");
}

static void an_edit_of_a_copys_original_is_noticed(void **state)
{
    Game *game = start_lesson("three", "Outdated");
    assert_null(rename_last_node(game, "mine"));
    assert_null(describe_outdated_copy(&game->content->mounts, &game->content->opened));
    write_leaf("three", "mob.json", "the author's");
    assert_null(rename_last_node(game, "mine again"));
    assert_contains(keep(describe_outdated_copy(&game->content->mounts, &game->content->opened)),
                    "mob.json has changed");
}

static void a_copy_that_cannot_be_read_is_an_error(void **state)
{
    assert_null(rename_last_node(start_lesson("four", "Unreadable"), "mine"));
    write_file(scratch_path("data/bestiary/lessons/unreadable/mob.json"),
               repeated("// notes\n", 300000));
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_null(
        game_open(&(GameOptions){.map_path = in("four", "lesson.json"), .is_interactive = true},
                  diagnostics));
    assert_contains(bt_diagnostics_get(diagnostics, 0)->text, "cannot read your copy");
    bt_diagnostics_destroy(diagnostics);
}

static void a_copy_that_is_opened_in_an_editor_has_its_schema(void **state)
{
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    const Game *game = scene_open_with((GameOptions){
        .map_path = "maps/lessons/03-repair-the-watchman.json", .is_interactive = true});
    const Mounts *mounts = &game->content->mounts;
    static const char *const files[] = {"maps/lessons/watchman.json", "trees/lib/fight.json"};
    for (int i = 0; i < BT_COUNT(files); i++) {
        assert_null(prepare_for_editor(mounts, files[i]));
        const char *copy = keep(mounts_source(mounts, files[i]));
        assert_string_equal(read_file(copy), read_file(files[i]));
        BtDocument *file = mounts_parse(mounts, files[i]);
        const char *schema = keep(bt_path_beside(copy, bt_json_text(file->root, "$schema")));
        assert_string_equal(read_file(schema), read_file("trees/tree.schema.json"));
        bt_document_destroy(file);
    }
}

/* --- Writing */

static void a_file_that_has_become_unreadable_is_not_overwritten_by_an_edit_or_an_undo(void **state)
{
    const char *huge = repeated("// notes\n", 300000);
    Game *game = scene_open(write_project("h"), 1);
    assert_null(rename_last_node(game, "first"));
    const char *path = write_file(in("h", "trees/lib/inner.json"), huge);
    assert_contains(rename_last_node(game, "second"), "has been changed outside");
    assert_contains(keep(editor_step(game, -1)), "has been changed outside");
    assert_string_equal(read_file(path), huge);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status;
}

static void writing_keeps_hard_links_and_the_owner(void **state)
{
    const char *path = write_file(in("links", "file"), "a long first text");
    const uid_t owner = geteuid() == 0 ? 1000 : geteuid(); // only root can give a file away
    assert_int_equal(chown(path, owner, (gid_t)-1), 0);
    assert_null(replace_file(path, "second text"));
    assert_int_equal(status_of(path).st_uid, owner);

    assert_int_equal(link(path, in("links", "twin")), 0);
    assert_null(replace_file(path, "third"));
    assert_string_equal(read_file(in("links", "twin")), "third");
    assert_string_equal(RUN_OTHER("ls", in("links", "")).out, "file\ntwin\n");
}

static void new_files_obey_the_umask_and_the_users_folders_are_private(void **state)
{
    const mode_t old_mask = umask(027);
    setenv("XDG_STATE_HOME", scratch_path("private/state"), 1);
    assert_null(replace_file(keep(user_path(USER_STATE, "save.json")), "{}"));
    assert_null(replace_file(in("open", "save.json"), "{}"));
    umask(old_mask);
    assert_int_equal(status_of(in("open", "save.json")).st_mode & 0777, 0640);
    assert_int_equal(status_of(in("open", "")).st_mode & 0777, 0750);
    assert_int_equal(status_of(in("private", "state")).st_mode & 0777, 0700);
    assert_int_equal(status_of(in("private", "state/bestiary")).st_mode & 0777, 0700);
}

static void a_new_creature_goes_into_the_trees_folder_that_the_user_named(void **state)
{
    write_leaf("named", "other.json", "other");
    Game *game =
        open_with_trees((GameOptions){.map_path = write_project("making")}, scratch_path("named"));
    assert_null(editor_create(game, "newt", NULL));
    assert_contains(read_file(in("named", "newt.json")), "\"root\"");
}

static void a_creature_made_in_a_lesson_can_be_placed_at_once(void **state)
{
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    Game *game = start_lesson("maker", "Making");
    assert_null(editor_create(game, "eft", NULL));
    assert_int_equal(content_kind_named(game->content, "eft"), KIND_CREATURE);
}

static void an_edit_on_top_of_a_number_on_trial_is_no_conflict(void **state)
{
    write_project("trial");
    write_file(in("trial", "solo.json"),
               requote("{`creature`: {`hp`: 5}, `root`: {`type`: `wait`}}"));
    Game *game = scene_open(
        write_file(
            in("trial", "room.json"),
            requote("{`rows`: [`m`], `legend`: {`m`: {`creature`: `solo`, `name`: `mob`}}}")),
        1);
    Tunables tunables =
        find_tunables(species_of(game_world(game), scene_actor(game, "mob")), BT_NO_NODE);
    assert_null(tune_number(game, &tunables.items[0], 1));
    tunables_release(&tunables);
    assert_null(rename_last_node(game, "idle"));
    assert_contains(read_file(in("trial", "solo.json")), "\"hp\": 6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_override_replaces_a_subtree_however_it_is_reached),
        cmocka_unit_test(an_overriding_subtree_finds_its_neighbours_in_the_original_folder),
        cmocka_unit_test(an_override_can_be_built_on_the_file_that_it_replaces),
        cmocka_unit_test(a_folder_near_the_map_replaces_nothing_in_a_shipped_creature),
        cmocka_unit_test(an_override_that_breaks_another_creature_is_named_as_the_cause),
        cmocka_unit_test(files_of_an_override_that_were_not_used_are_named_once),
        cmocka_unit_test(an_override_applies_to_a_save_and_a_save_remembers_one),
        cmocka_unit_test(a_save_holds_no_absolute_path_and_not_the_users_name),
        cmocka_unit_test(a_save_of_0_2_keeps_three_files_of_one_name_apart_with_none_of_them_there),
        cmocka_unit_test(lessons_with_one_title_keep_their_own_copies_even_when_moved),
        cmocka_unit_test(an_edit_of_a_copys_original_is_noticed),
        cmocka_unit_test(a_copy_that_cannot_be_read_is_an_error),
        cmocka_unit_test(a_copy_that_is_opened_in_an_editor_has_its_schema),
        cmocka_unit_test(
            a_file_that_has_become_unreadable_is_not_overwritten_by_an_edit_or_an_undo),
        cmocka_unit_test(writing_keeps_hard_links_and_the_owner),
        cmocka_unit_test(new_files_obey_the_umask_and_the_users_folders_are_private),
        cmocka_unit_test(a_new_creature_goes_into_the_trees_folder_that_the_user_named),
        cmocka_unit_test(a_creature_made_in_a_lesson_can_be_placed_at_once),
        cmocka_unit_test(an_edit_on_top_of_a_number_on_trial_is_no_conflict),
    };
    return RUN_TESTS(tests);
}
