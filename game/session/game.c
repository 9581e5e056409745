#include "game/session/game.h"

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "ai/base/json.h"
#include "game/content/file_kinds.h"
#include "game/content/map.h"
#include "game/content/store.h"
#include "game/files/folders.h"

#include <string.h>

bool game_load_autopilot(Game *game, BtDiagnostics *diagnostics)
{
    ContentStore *content = game->content;
    if (content->latest.items[PLAYER_SPECIES]->tree)
        return true;
    char *path = find_file_of_kind(&content->mounts, KIND_CREATURE, AUTOPILOT_TREE);
    const bool has_loaded =
        content_load(content, PLAYER_SPECIES, path ? path : AUTOPILOT_TREE ".json", diagnostics) !=
        NO_SPECIES;
    free(path);
    return has_loaded;
}

static World *new_world(const Game *game, uint64_t seed)
{
    const Cast *cast = content_cast(game->content);
    if (game->horde > 0)
        return horde_start(cast, seed, game->horde);
    return game->dungeon ? dungeon_start(game->dungeon, cast, seed)
                         : map_start(game->map, cast, seed);
}

/* Adds the edited copies of files to the search path. A lesson has its own copies. Any other
 * interactive game uses the user's copies of the installed files. A non-interactive command uses
 * those only with an installed map, so that an edit cannot change an unrelated project's results.
 * `file` is NULL for the generated --horde cave. */
static void mount_copies(Game *game, const GameOptions *options, const BtDocument *file)
{
    Mounts *mounts = &game->content->mounts;
    char *name = file ? shipped_name(file->path) : NULL;
    if (file && bt_json_field(file->root, "lesson")) {
        if (options->is_interactive)
            mount_lesson_copies(mounts, file->path, game->title);
    } else if (options->is_interactive || !file || name) {
        mount_installed_copies(mounts);
    }
    free(name);
}

/* Loads a map or a dungeon, and fills in the title. */
static void load_place(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    char *path = options->is_dungeon ? default_dungeon_path(game->content)
                                     : bt_duplicate_text(options->map_path);
    BtDocument *file = bt_document_load(path, MAX_MAP_MEBIBYTES, diagnostics);
    free(path);
    if (!file)
        return;
    game->title = map_title(file);
    mount_copies(game, options, file);
    if (options->is_dungeon || is_dungeon_file(file))
        game->dungeon = dungeon_read(game->content, file, diagnostics);
    else
        game->map = map_read(game->content, file, diagnostics);
}

static bool start_afresh(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    if (options->horde > 0) {
        mount_copies(game, options, NULL);
        game->horde = horde_load(game->content, diagnostics) ? options->horde : 0;
    } else {
        load_place(game, options, diagnostics);
    }
    const bool needs_autopilot =
        options->has_autopilot || (game->map && map_needs_autopilot(game->map));
    if ((!game->map && !game->dungeon && !game->horde) ||
        !content_need_outfit(game->content, diagnostics) ||
        (needs_autopilot && !game_load_autopilot(game, diagnostics)))
        return false;
    if (game->horde > 0)
        game->title = bt_duplicate_text("The horde");
    game->timeline = timeline_create(new_world(game, options->seed), (ActorHistories){0},
                                     options->tracing, options->history_budget);
    return true;
}

static char *describe_lost_files(const ContentStore *content)
{
    Paths lost = {0};
    for (int species = 0; species < content->latest.count; species++) {
        const BtTree *tree = content->latest.items[species]->tree;
        for (int file = 0; tree && file < bt_tree_file_count(tree); file++) {
            char *path = mounts_source(&content->mounts, bt_tree_file_path(tree, file));
            if (!file_exists(path))
                paths_add_new(&lost, path);
            free(path);
        }
    }
    BtText text = {0};
    if (lost.count > 0) {
        bt_text_format(&text, "The save's %s is missing or different here",
                       bt_path_name(lost.items[0]));
        if (lost.count > 1)
            bt_text_format(&text, ", and so are %d more", lost.count - 1);
        bt_text_add(&text, "; the save's own copies are used. To use your own files, give their "
                           "folder with --trees.");
    }
    paths_release(&lost);
    return text.chars;
}

static bool read_save(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    SaveFile *file = save_file_open(options->save_path, diagnostics);
    SavedGame saved = {.content = game->content};
    const LoadOptions load = {options->tracing, options->history_budget, options->keeps_log};
    const bool is_read = file && save_read(&saved, file, load, &game->load_caveat, diagnostics);
    game->title = saved.title;
    game->lesson_step = saved.view.lesson_step;
    game->shows_overlay = saved.view.shows_overlay;
    game->timeline = saved.timeline;
    // Never overwrite a save that loaded only in part, since another release may read all of it.
    const bool is_whole = game->load_caveat.length == 0;
    if (is_read)
        game_adopt_save(game, options->save_path, saved.is_automatic && is_whole);
    if (is_read && !is_whole)
        game->saves.manual.stamp = 0;
    save_file_close(file);
    return is_read;
}

/* Reloads a saved lesson's map, for its hints. If that fails, the game continues without hints. */
static void reopen_lesson(Game *game)
{
    ContentStore *content = game->content;
    const int feuds = content->feuds.count; // the save already has the map's "feuds"
    BtDiagnostics *ignored = bt_diagnostics_create();
    game->map = map_load(content, lesson_copies(&content->mounts)->lesson, ignored);
    content->feuds.count = feuds;
    bt_diagnostics_destroy(ignored);
}

/* Polls twice, since an edit counts only when two polls agree. Returns the changed files' names, or
 * NULL. */
static char *take_in_edits(Game *game)
{
    free(reloader_poll(&game->reloader, game->content));
    return reloader_poll(&game->reloader, game->content);
}

/* Whether a --trees folder replaces any file that the tree extends or includes. */
static bool has_overridden_part(const Mounts *mounts, const BtTree *tree)
{
    for (int file = 1; file < bt_tree_file_count(tree); file++) {
        if (is_overridden(mounts, bt_tree_file_path(tree, file)))
            return true;
    }
    return false;
}

/* If a --trees folder replaces any of a saved species' files, returns the path to reload the
 * species from (caller frees). Otherwise returns NULL. */
static char *file_to_reload(const Mounts *mounts, const Species *species)
{
    const char *own_path = bt_tree_file_path(species->tree, 0);
    char *name = path_stem(own_path);
    char *path = NULL;
    EACH_MOUNT (mount, mounts) {
        if (!path && mount->kind == MOUNT_OVERRIDE)
            path = find_file_in_folder(mounts, mount->path, species->kind, name);
    }
    free(name);
    return !path && has_overridden_part(mounts, species->tree) ? bt_duplicate_text(own_path) : path;
}

/* Returns false after reporting an error. */
static bool apply_overrides(ContentStore *content, BtDiagnostics *diagnostics)
{
    bool has_loaded = true;
    for (int number = 0; number < content->latest.count && has_loaded; number++) {
        const Species *species = content->latest.items[number];
        char *path = species->tree ? file_to_reload(&content->mounts, species) : NULL;
        has_loaded = !path || content_load(content, number, path, diagnostics) != NO_SPECIES;
        free(path);
    }
    return has_loaded;
}

/* Loads a save. Then reloads any trees that were edited since, or that a --trees folder
 * replaces. */
static bool start_from_save(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    ContentStore *content = game->content;
    Mounts *mounts = &content->mounts;
    if (!read_save(game, options, diagnostics))
        return false;
    if (options->is_interactive && !mounts_first(mounts, MOUNT_COPIES))
        mount_installed_copies(mounts);
    mounts_add_overrides(mounts, options->tree_folders);
    if (options->has_autopilot && !game_load_autopilot(game, diagnostics))
        return false;
    if (lesson_copies(mounts))
        reopen_lesson(game);
    game->reloaded = take_in_edits(game);
    if (!apply_overrides(content, diagnostics))
        return false;

    game_adopt_trees(game);
    game->lost_files = describe_lost_files(content);
    game->saves.mark = game_mark(game);
    return true;
}

/* The loader reports a problem in an edited copy under the original's path. This passes each
 * problem on with the path of the file that was really read. */
static void pass_on_problems(const BtDiagnostics *found, const Mounts *mounts, BtDiagnostics *to)
{
    for (int i = 0; i < bt_diagnostics_count(found); i++) {
        const BtDiagnostic *problem = bt_diagnostics_get(found, i);
        BtPosition where = problem->where;
        char *source = where.path && where.line > 0 ? mounts_source(mounts, where.path) : NULL;
        where.path = source ? source : where.path;
        bt_report(to, problem->severity, where, "%s", problem->message);
        free(source);
    }
}

Game *game_open(const GameOptions *options, BtDiagnostics *diagnostics)
{
    Game *game = bt_allocate(1, sizeof *game);
    // A save is first read with its own trees, so any --trees folders are added afterwards.
    game->content = content_create(
        mounts_for_map(options->save_path ? NULL : options->tree_folders, options->map_path));
    game->content->bodies = options->bodies;
    BtDiagnostics *found = bt_diagnostics_create();
    const bool has_started =
        (options->save_path ? start_from_save : start_afresh)(game, options, found);
    pass_on_problems(found, &game->content->mounts, diagnostics);
    bt_diagnostics_destroy(found);
    if (!has_started) {
        game_close(game);
        return NULL;
    }
    game->timeline->keeps_log = options->keeps_log;
    return game;
}

void game_restart(Game *game, uint64_t seed)
{
    assert(game->map || game->dungeon || game->horde > 0);
    Timeline *old = game->timeline;
    World *world = new_world(game, seed);
    game->timeline = timeline_create(world, (ActorHistories){0}, old->tracing, old->budget);
    game->timeline->keeps_log = old->keeps_log;
    game->timeline->revision = old->revision + 1;
    game->timeline->rewrites = old->rewrites + 1;
    timeline_destroy(old);
}

void game_close(Game *game)
{
    if (!game)
        return;
    saves_release(&game->saves);
    timeline_destroy(game->timeline);
    reloader_release(&game->reloader);
    edit_log_release(&game->edits);
    map_destroy(game->map);
    dungeon_destroy(game->dungeon);
    content_destroy(game->content);
    free(game->title);
    free(game->reloaded);
    free(game->lost_files);
    bt_text_release(&game->load_caveat);
    free(game);
}

void game_adopt_trees(Game *game)
{
    if (!timeline_is_in_past(game->timeline))
        timeline_apply(game->timeline, (Input){INPUT_RELOAD, .cast = content_cast(game->content)});
}

const char *game_apply(Game *game, Input input)
{
    // Check the input first, because a reload while the past is in view discards the future.
    const char *problem = input_check(game_world(game), &input);
    if (problem)
        return problem;
    timeline_apply(game->timeline, (Input){INPUT_RELOAD, .cast = content_cast(game->content)});
    return timeline_apply(game->timeline, input);
}

const char *game_act(Game *game, Action action)
{
    return game_apply(game, (Input){INPUT_ACTION, .action = action});
}

void game_rerun(Game *game, int32_t turn, Rerun *rerun)
{
    timeline_rerun(game->timeline, content_cast(game->content), turn, rerun);
}

const ActorHistory *game_history(const Game *game, const Actor *actor)
{
    return actor_history_find(&game->timeline->histories, actor);
}

/* The legend's glyph for the actor's starting cell, or NULL if the map did not place the actor. */
static const char *legend_glyph(const Game *game, const Actor *actor)
{
    const Map *map = game->map;
    if (!map || actor->home.x >= map->width || actor->home.y >= map->height)
        return NULL;
    const Legend *meaning = map_meaning(map, actor->home);
    return meaning->species == actor->species ? meaning->glyph : NULL;
}

static bool is_in_legend(const Map *map, const char *glyph)
{
    for (int i = 0; map && i < map->meanings.count; i++) {
        if (map->meanings.items[i].species != NO_SPECIES &&
            strcmp(map->meanings.items[i].glyph, glyph) == 0)
            return true;
    }
    return false;
}

bool game_actor_is_called(const Game *game, const Actor *actor, const char *name)
{
    const World *world = game_world(game);
    const Species *species = species_of(world, actor);
    if (bt_same_word(name, species->name) || bt_same_word(name, actor_name(world, actor)))
        return true;
    if (name[0] == '#' && name[1]) {
        char *end = NULL;
        return strtol(name + 1, &end, 10) == actor->number && !*end;
    }
    const char *glyph = is_in_legend(game->map, name) ? legend_glyph(game, actor)
                                                      : actor_glyph(game_world(game), actor);
    return glyph && strcmp(name, glyph) == 0;
}

Actor *game_find_other(const Game *game, const char *name, ActorId except)
{
    const World *world = game_world(game);
    EACH_ACTOR (actor, world) {
        if (actor->id != except && strcmp(actor_name(world, actor), name) == 0)
            return actor;
    }
    EACH_ACTOR (actor, world) {
        if (actor->id != except && game_actor_is_called(game, actor, name))
            return actor;
    }
    return NULL;
}

Actor *game_find_actor(const Game *game, const char *name)
{
    return game_find_other(game, name, 0);
}
