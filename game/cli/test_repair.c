/* `test --shrink` and `test --suggest`. */
#include "game/cli/testing.h"

#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "game/files/diff.h"
#include "game/files/writing.h"

#include <string.h>

/* Returns false after printing why the file was not written. */
static bool write_result(const char *path, const char *text)
{
    make_folders_for(path);
    char *problem = create_file(path, text);
    if (problem)
        print_line(stderr, "bestiary test: not written: %s", problem);
    free(problem);
    return !problem;
}

void write_shrunk_scene(const Call *call, Game *game, Failure failure, int jobs, BtText *json)
{
    const char *path = call_text(call, OPTION_SHRINK);
    char *text = shrink_scene(game, failure, path, jobs);
    const bool is_written = write_result(path, text);
    if (is_written && json)
        bt_put_text(json, "shrunk", path);
    else if (is_written)
        print_line(stdout, "  Wrote a smaller scene that fails in the same way: %s", path);
    free(text);
}

/* The name that a file in a --trees folder needs in order to replace `path`, such as
 * "lib/fight.json". */
static char *name_in_folder(const Game *game, const char *path)
{
    char *full_path = path_absolute(path);
    const char *name = NULL;
    EACH_MOUNT (mount, &game->content->mounts) {
        const size_t length = strlen(mount->full_path);
        if (mount_is_searched(mount) && strncmp(full_path, mount->full_path, length) == 0 &&
            (!name || full_path + length > name))
            name = full_path + length;
    }
    char *copy = bt_duplicate_text(name ? name : bt_path_name(path));
    free(full_path);
    return copy;
}

static void write_best(const Call *call, const Game *game, const Suggestion *best, BtText *json)
{
    char *name = name_in_folder(game, best->path);
    char *path = path_join(call_text(call, OPTION_INTO), name);
    const bool is_written = write_result(path, best->text);
    if (is_written && json)
        bt_put_text(json, "written", path);
    else if (is_written)
        print_line(stdout, "Wrote the first to %s.", path);
    free(path);
    free(name);
}

static void print_suggestions(const Suggestions *suggestions)
{
    for (int i = 0; i < suggestions->count; i++) {
        const Suggestion *suggestion = &suggestions->items[i];
        print_line(stdout, "Suggestion %d: %s", i + 1, suggestion->description);
        print_owned(unified_diff(suggestion->path, suggestion->old_text, suggestion->text));
    }
    print_line(
        stdout, "Tried %d of %d small edits. %s", suggestions->tried, suggestions->possible,
        suggestions->count == 0
            ? "None of them makes the test pass."
            : "That the test passes is all that this shows: read an edit before you take it.");
}

static void put_suggestions(BtText *json, const Suggestions *suggestions)
{
    bt_put_open(json, "suggestions", '[');
    for (int i = 0; i < suggestions->count; i++) {
        const Suggestion *suggestion = &suggestions->items[i];
        char *diff = unified_diff(suggestion->path, suggestion->old_text, suggestion->text);
        bt_put_open(json, NULL, '{');
        bt_put_text(json, "text", suggestion->description);
        bt_put_text(json, "file", suggestion->path);
        bt_put_text(json, "diff", diff);
        bt_put_close(json, '}');
        free(diff);
    }
    bt_put_close(json, ']');
}

void offer_repairs(const Call *call, Game *game, Failure failure, int jobs, BtText *json)
{
    Suggestions suggestions = suggest_repairs(game, failure, jobs);
    if (json)
        put_suggestions(json, &suggestions);
    else
        print_suggestions(&suggestions);
    if (suggestions.count > 0 && call_has(call, OPTION_INTO))
        write_best(call, game, &suggestions.items[0], json);
    suggestions_release(&suggestions);
}
