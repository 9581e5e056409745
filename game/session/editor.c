#include "game/session/editor.h"

#include "ai/base/text.h"
#include "game/content/users.h"
#include "game/files/folders.h"
#include "game/files/shipped.h"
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
    const Writing writing = edit_log_write(&game->edits, &game->content->copies, path, known, text);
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
    const StandIn *on_trial = content_find_stand_in(game->content, path);
    Paths users = users_of_file(game->content, path);
    char *problem = problem_with_text(game->content, &users, path, edited.text);
    if (!problem && strcmp(old, edited.text) != 0)
        problem =
            write_text(game, path, on_trial ? on_trial->on_disk : text_hash(old), edited.text);
    paths_release(&users);
    return problem;
}

const StandIn *editor_on_trial(const Game *game)
{
    const ContentStore *content = game->content;
    for (int i = 0; i < content->stand_ins.count; i++) {
        if (text_hash(content->stand_ins.items[i].text) != content->stand_ins.items[i].on_disk)
            return &content->stand_ins.items[i];
    }
    return NULL;
}

char *editor_keep(Game *game, Paths *written)
{
    char *problem = NULL;
    for (const StandIn *trial = NULL; !problem && (trial = editor_on_trial(game));) {
        char *path = bt_duplicate_text(trial->path);
        char *text = bt_duplicate_text(trial->text);
        problem = write_text(game, path, trial->on_disk, text);
        *BT_PUSH(*written) = file_in_force(&game->content->copies, path);
        free(text);
        free(path);
    }
    return problem;
}

void editor_drop_trials(Game *game)
{
    for (const StandIn *trial = NULL; (trial = editor_on_trial(game));) {
        char *path = bt_duplicate_text(trial->path);
        take_from_disk(game, path);
        free(path);
    }
}

char *editor_step(Game *game, int way)
{
    char *problem = NULL;
    const char *path = edit_log_step(&game->edits, &game->content->copies, way, &problem);
    if (path)
        take_from_disk(game, path);
    return problem;
}

/* The first that the user named; or the trees folder nearest to the map; or the map's own. */
static char *folder_for_new_files(const Game *game)
{
    const ContentStore *content = game->content;
    const char *chosen = content->chosen_folders > 0 ? content->folders.items[0] : NULL;
    const char *own = NULL;
    for (int i = 0; !chosen && i < content->folders.count; i++) {
        const char *folder = content->folders.items[i];
        const bool is_last = i + 1 == content->folders.count; // the shipped trees
        if (is_users_copy(folder))
            continue;
        own = own ? own : folder;
        if (!is_last && has_ending(folder, "trees") && is_folder(folder))
            chosen = folder;
    }
    chosen = chosen ? chosen : own ? own : "";
    char *copy = users_copy_of(*chosen ? chosen : ".");
    return copy ? copy : bt_duplicate_text(chosen);
}

static char *first_text(const char *name, const char *base)
{
    char *letter = bt_format("%.*s", bt_letter_length(name), name);
    char *file = bt_format("%s.json", base ? base : "");
    char *glyph = bt_json_quote(letter);
    char *extends = bt_json_quote(file);
    char *text = base ? bt_format("{\n  \"extends\": %s,\n  \"creature\": { \"glyph\": %s }\n}\n",
                                  extends, glyph)
                      : bt_format("{\n  \"creature\": { \"glyph\": %s },\n"
                                  "  \"root\": { \"type\": \"selector\", \"children\": [\n"
                                  "    { \"type\": \"wait\" }\n  ] }\n}\n",
                                  glyph);
    free(extends);
    free(glyph);
    free(file);
    free(letter);
    return text;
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
    char *folder = folder_for_new_files(game);
    char *file = bt_format("%s.json", name);
    Paths path = {0};
    *BT_PUSH(path) = path_join(folder, file);
    char *text = first_text(name, base);
    char *problem = problem_with_text(game->content, &path, path.items[0], text);
    if (!problem)
        problem = create_file(path.items[0], text);
    // A lesson looks among none of the user's copies.
    if (!problem && !paths_contain(&game->content->folders, folder))
        paths_add(&game->content->named_files, path.items[0]);
    free(text);
    paths_release(&path);
    free(file);
    free(folder);
    return problem;
}
