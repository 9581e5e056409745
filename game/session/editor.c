#include "game/session/editor.h"

#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "game/content/store.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <stdlib.h>
#include <string.h>

char *editor_try(const Game *game, const BtTree *tree, const BtEdit *edit)
{
    const BtEdited edited = bt_tree_edit(tree, edit);
    if (!edited.text)
        return bt_duplicate_text(edited.problem);
    Paths user = {0};
    paths_add(&user, bt_tree_file_path(tree, 0));
    char *problem =
        problem_with_text(game->content, &user, bt_tree_file_path(tree, edited.file), edited.text);
    paths_release(&user);
    free(edited.text);
    return problem;
}

static void take_from_disk(Game *game, const char *path)
{
    reloader_take_file(&game->reloader, game->content, path);
    game_adopt_trees(game);
}

static char *write_text(Game *game, const char *path, uint64_t known, const char *text)
{
    const Writing writing = edit_log_write(&game->edits, &game->content->mounts, path, known, text);
    if (!writing.problem) {
        take_from_disk(game, path);
        return NULL;
    }
    if (writing.is_conflict)
        return writing.problem;

    reloader_load_again(&game->reloader, game->content, path, text);
    game_adopt_trees(game);
    char *problem = bt_format("%s. The file is as it was; the edit runs in this game, and ! tries "
                              "to write it again",
                              writing.problem);
    free(writing.problem);
    return problem;
}

char *editor_apply(Game *game, const BtTree *tree, BtEdited edited)
{
    if (!edited.text)
        return bt_duplicate_text(edited.problem);

    const char *path = bt_tree_file_path(tree, edited.file);
    const char *old = bt_tree_file_text(tree, edited.file);
    const Mount *on_trial = mounts_buffer(&game->content->mounts, path);
    Paths users = users_of_file(game->content, path);
    char *problem = problem_with_text(game->content, &users, path, edited.text);
    if (!problem && strcmp(old, edited.text) != 0)
        problem =
            write_text(game, path, on_trial ? on_trial->disk_hash : text_hash(old), edited.text);
    paths_release(&users);
    return problem;
}

const Mount *editor_on_trial(const Game *game)
{
    EACH_MOUNT (mount, &game->content->mounts) {
        if (mount->kind == MOUNT_BUFFER && text_hash(mount->text) != mount->disk_hash)
            return mount;
    }
    return NULL;
}

char *editor_keep(Game *game, Paths *written)
{
    char *problem = NULL;
    for (const Mount *trial = NULL; !problem && (trial = editor_on_trial(game));) {
        char *path = bt_duplicate_text(trial->path);
        char *text = bt_duplicate_text(trial->text);
        problem = write_text(game, path, trial->disk_hash, text);
        *BT_PUSH(*written) = mounts_source(&game->content->mounts, path);
        free(text);
        free(path);
    }
    return problem;
}

void editor_drop_trials(Game *game)
{
    for (const Mount *trial = NULL; (trial = editor_on_trial(game));) {
        char *path = bt_duplicate_text(trial->path);
        take_from_disk(game, path);
        free(path);
    }
}

char *editor_step(Game *game, int way)
{
    char *problem = NULL;
    const char *path = edit_log_step(&game->edits, &game->content->mounts, way, &problem);
    if (path)
        take_from_disk(game, path);
    return problem;
}

/* New files go in the first --trees folder, or else the trees folder nearest to the map, or else
 * the map's own folder. */
static const char *folder_for_new_files(const Mounts *mounts)
{
    EACH_MOUNT (mount, mounts) {
        const bool is_trees_folder = mount->kind == MOUNT_FOLDER &&
                                     has_ending(mount->full_path, "trees/") &&
                                     is_folder(mount->path);
        if (mount->kind == MOUNT_OVERRIDE || is_trees_folder)
            return mount->path;
    }
    const Mount *beside_map = mounts_first(mounts, MOUNT_FOLDER);
    return (beside_map ? beside_map : mounts_first(mounts, MOUNT_SHIPPED))->path;
}

/* The path for a new creature's file (caller frees). The creature must still exist after the lesson
 * ends, so the file is never put among the lesson's edited copies. */
static char *path_for_new_file(const Mounts *mounts, const char *name)
{
    char *file = bt_format("%s.json", name);
    char *path = path_join(folder_for_new_files(mounts), file);
    Mounts installed = {0};
    mount_installed_copies(&installed);
    char *copy = mounts_copy_path(&installed, path);
    mounts_release(&installed);
    free(file);
    if (!copy)
        return path;
    free(path);
    return copy;
}

/* The `$schema` for a new file: the schema beside it, or else the shipped one. Caller frees. */
static char *schema_for(const char *path)
{
    char *folder = path_folder(path);
    char *beside = path_join(folder, TREE_SCHEMA);
    char *shipped = shipped_path("trees/" TREE_SCHEMA);
    char *schema =
        file_exists(beside) ? bt_duplicate_text("./" TREE_SCHEMA) : path_relative(folder, shipped);
    free(shipped);
    free(beside);
    free(folder);
    return schema;
}

/* Takes ownership of `value`. */
static void add_quoted(BtText *text, const char *before, char *value, const char *after)
{
    bt_text_add(text, before);
    bt_text_add_owned(text, bt_json_quote(value));
    bt_text_add(text, after);
    free(value);
}

static char *first_text(const char *path, const char *name, const char *base)
{
    BtText text = {0};
    add_quoted(&text, "{\n  \"$schema\": ", schema_for(path), ",\n");
    if (base)
        add_quoted(&text, "  \"extends\": ", bt_format("%s.json", base), ",\n");
    add_quoted(&text,
               "  \"creature\": { \"glyph\": ", bt_format("%.*s", bt_letter_length(name), name),
               " }");
    if (!base)
        bt_text_add(&text, ",\n  \"root\": { \"type\": \"selector\", \"children\": [\n"
                           "    { \"type\": \"wait\" }\n  ] }");
    bt_text_add(&text, "\n}\n");
    return bt_text_take(&text);
}

char *editor_check_name(const Game *game, const char *name)
{
    if (!*name || *name == '.' || strchr(name, '/') || has_ending(name, ".json") ||
        has_ending(name, ".schema"))
        return bt_format("a name is a plain word or two, such as cave bear");
    if (content_kind_named(game->content, name) != KIND_COUNT)
        return bt_format("there is one called %s already", name);

    return NULL;
}

char *editor_create(Game *game, const char *name, const char *base)
{
    Mounts *mounts = &game->content->mounts;
    char *path = path_for_new_file(mounts, name);
    char *text = first_text(path, name, base);
    char *problem = problem_with_text(game->content, &(Paths){&path, .count = 1}, path, text);
    if (!problem)
        problem = create_file(path, text);
    // Add the file explicitly if the game cannot find it. That happens in a lesson, which does not
    // search the user's copies of the installed files.
    if (!problem && content_kind_named(game->content, name) == KIND_COUNT)
        mounts_add(mounts, MOUNT_FILE, path);
    free(text);
    free(path);
    return problem;
}
