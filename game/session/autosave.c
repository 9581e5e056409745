/* Saving as the game is played. New inputs are appended to the autosave, which costs next to
 * nothing. Anything else needs a whole new save, which a child process writes as a draft: fork
 * gives it a frozen copy of the game, so no key has to wait. The draft then replaces the autosave.
 */
#include "game/session/game.h"

#include "game/content/meter.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* In milliseconds. */
enum {
    PAUSE_BETWEEN_DRAFTS = 500,
    PAUSE_AFTER_FAILURE = 3000,
    // Appended inputs are replayed when the save is opened, and a later release may be unable to
    // replay them. So a whole save is written after this much real time, or this much processor
    // time.
    LONGEST_UPDATING = 30000,
    LONGEST_REPLAY = 3000,
};

enum {
    // Without a child process, writing a whole save blocks the keyboard. Appended inputs are then
    // not merged into another whole save until this many times that delay has passed.
    REST_AFTER_STALL = 50,
};

static bool is_same_view(SavedView a, SavedView b)
{
    return a.position == b.position && a.focus == b.focus && a.shows_overlay == b.shows_overlay &&
           a.lesson_step == b.lesson_step;
}

/* Whether the autosave needs writing. If the user has changed only the view, such as the turn
 * shown, an existing autosave is updated but no new one is created. */
static bool has_unsaved_play(const Game *game)
{
    const Saves *saves = &game->saves;
    const SaveMark now = game_mark(game);
    if (now.revision != saves->mark.revision)
        return true;
    return slot_is_owned(&saves->automatic) && !is_same_view(now.view, saves->mark.view);
}

/* Appends the inputs played since `mark` to the save, and advances `mark`. It stops at a reload,
 * and appends nothing if earlier inputs have changed. Returns 0, or an errno value. */
static int append_update(Game *game, const char *path, SaveMark *mark)
{
    SaveMark next = game_mark(game);
    if (next.rewrites != mark->rewrites)
        return 0;
    const Input *inputs = game->timeline->inputs.items;
    int end = mark->inputs;
    while (end < next.inputs && inputs[end].kind != INPUT_RELOAD)
        end++;
    if (end < next.inputs)
        next = (SaveMark){mark->revision, mark->rewrites, end, next.view};
    next.view.position = bt_min(next.view.position, end);
    int error = 0;
    if (end > mark->inputs || !is_same_view(next.view, mark->view)) {
        SavedGame saved = game_as_saved(game, true);
        saved.view = next.view;
        char *update = save_update_text(&saved, mark->inputs, end);
        error = append_to_file(path, update);
        game->saves.has_updates = true;
        free(update);
    }
    *mark = error == 0 ? next : *mark;
    return error;
}

/* Returns 0, or an errno value. */
static int update_autosave(Game *game)
{
    Saves *saves = &game->saves;
    if (!saves->can_append || !has_unsaved_play(game) || !slot_is_owned(&saves->automatic))
        return 0;
    const int error = append_update(game, saves->automatic.path, &saves->mark);
    saves->automatic.stamp = file_stamp(saves->automatic.path);
    return error;
}

/* Records that the file at `path` is now the autosave. */
static void take_autosave(Game *game, const char *path, SaveMark mark)
{
    Saves *saves = &game->saves;
    slot_take(&saves->automatic, path);
    saves->mark = mark;
    saves->can_append = true;
    saves->is_failing = false;
    prune_autosaves(game->title);
}

static bool write_draft(FILE *stream, const void *raw_game)
{
    const Game *game = raw_game;
    const SavedGame saved = game_as_saved(game, true);
    return save_write_stream(stream, &saved, game->saves.draft.path);
}

/* Makes the newly written save (the draft) the autosave, unless `error` says that writing it
 * failed. Returns 0, or an errno value. */
static int finish_draft(Game *game, int error)
{
    Saves *saves = &game->saves;
    Draft *draft = &saves->draft;
    const bool had_updates = saves->has_updates;
    char *path = slot_choose_path(&saves->automatic, game);
    saves->has_updates = false;
    if (error == 0)
        error = append_update(game, draft->path, &draft->mark);
    if (error == 0 && rename(draft->path, path) != 0)
        error = errno;
    if (error == 0)
        take_autosave(game, path, draft->mark);
    else
        saves->has_updates = had_updates;
    free(path);
    draft->writer = 0;
    autosave_cancel(saves);
    return error;
}

/* Returns 0, or an errno value. */
static int begin_draft(Game *game)
{
    Draft *draft = &game->saves.draft;
    const pid_t parent = getpid();
    *draft = (Draft){draft_path(), .mark = game_mark(game)};
    draft->writer = fork();
    if (draft->writer < 0) // fork failed, so write the draft here, which blocks the keyboard
        return finish_draft(game, write_new_file(draft->path, write_draft, game));
    if (draft->writer > 0)
        return 0;
    meter_start(NULL);
    const int error = write_new_file(draft->path, write_draft, game);
    if (getppid() != parent)
        unlink(draft->path);
    _exit(error);
}

void autosave_cancel(Saves *saves)
{
    Draft *draft = &saves->draft;
    if (draft->writer > 0) {
        kill(draft->writer, SIGKILL);
        while (waitpid(draft->writer, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (draft->path)
        unlink(draft->path);
    free(draft->path);
    *draft = (Draft){0};
}

static int64_t computed_since_draft(const Saves *saves)
{
    return (int64_t)(clock() - saves->drafted_clock) * 1000 / (int64_t)CLOCKS_PER_SEC;
}

static bool needs_draft(const Game *game, int64_t now)
{
    const Saves *saves = &game->saves;
    const int64_t waited = now - saves->drafted_at;
    const int64_t computed = computed_since_draft(saves);
    if (saves->draft.path ||
        waited < (saves->is_failing ? PAUSE_AFTER_FAILURE : PAUSE_BETWEEN_DRAFTS))
        return false;
    const bool has_many_updates = saves->has_updates && waited > saves->draft_duration &&
                                  (waited > LONGEST_UPDATING || computed > LONGEST_REPLAY);
    return has_unsaved_play(game) || (has_many_updates && slot_is_owned(&saves->automatic));
}

char *autosave_poll(Game *game, int64_t now)
{
    Saves *saves = &game->saves;
    int error = update_autosave(game);
    int status = 0;
    if (saves->draft.writer > 0 && waitpid(saves->draft.writer, &status, WNOHANG) > 0) {
        saves->draft_duration = now - saves->drafted_at;
        saves->drafted_at = now;
        error = finish_draft(game, WIFEXITED(status) ? WEXITSTATUS(status) : EINTR);
    } else if (needs_draft(game, now)) {
        saves->drafted_at = now;
        saves->drafted_clock = clock();
        const int draft_error = begin_draft(game);
        error = draft_error ? draft_error : error;
        if (!saves->draft.path) // there was no child process, so saving blocked the keyboard
            saves->draft_duration = REST_AFTER_STALL * computed_since_draft(saves);
    }
    if (error == 0 || saves->is_failing)
        return NULL;
    saves->is_failing = true;
    char *folder = user_path(USER_STATE, "");
    char *problem = bt_format("cannot write in %s: %s", folder, strerror(error));
    free(folder);
    return problem;
}

char *save_on_leaving(Game *game)
{
    Saves *saves = &game->saves;
    autosave_cancel(saves);
    update_autosave(game); // try appending first, in case the disk has no room for a whole save
    const bool is_safe = !has_unsaved_play(game) && slot_is_owned(&saves->automatic);
    const bool was_removed = saves->can_append && !slot_is_owned(&saves->automatic);
    if (!has_unsaved_play(game) && !saves->has_updates && !was_removed)
        return NULL;
    char *path = slot_choose_path(&saves->automatic, game);
    const SavedGame saved = game_as_saved(game, true);
    char *problem = save_write(&saved, path);
    if (!problem) {
        take_autosave(game, path, game_mark(game));
        saves->has_updates = false;
    }
    free(path);
    if (!is_safe)
        return problem;
    free(problem);
    return NULL;
}
