#include "game/timeline/game.h"

#include "game/content/horde.h"
#include "game/timeline/save.h"

#include <string.h>

bool game_load_autopilot(Game *game, BtDiagnostics *diagnostics)
{
    Library *library = game->library;
    if (library->latest.items[PLAYER_SPECIES]->tree)
        return true;
    char *path = find_creature_file(&library->folders, AUTOPILOT_TREE);
    const bool has_loaded =
        library_load(library, PLAYER_SPECIES, path ? path : AUTOPILOT_TREE ".json", diagnostics) !=
        NO_SPECIES;
    free(path);
    return has_loaded;
}

static World *new_world(const Game *game, uint64_t seed)
{
    const Cast *cast = library_cast(game->library);
    if (game->horde > 0)
        return horde_start(cast, seed, game->horde);
    return game->dungeon ? dungeon_start(game->dungeon, cast, seed)
                         : map_start(game->map, cast, seed);
}

static bool start_afresh(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    if (options->horde > 0)
        game->horde = horde_load(game->library, diagnostics) ? options->horde : 0;
    else if (options->is_dungeon)
        game->dungeon = dungeon_load(game->library, diagnostics);
    else
        game->map = map_load(game->library, options->map_path, diagnostics);
    if ((!game->map && !game->dungeon && !game->horde) ||
        (options->has_autopilot && !game_load_autopilot(game, diagnostics)))
        return false;
    const char *title = game->map ? game->map->title : game->dungeon ? "The dungeon" : "The horde";
    game->title = title ? bt_duplicate_text(title) : path_stem(options->map_path);
    game->timeline = timeline_create(new_world(game, options->seed), (Dossiers){0},
                                     options->tracing, options->history_budget);
    return true;
}

/* Edits made since the save, and the creatures in any --trees folder, apply as a reload. */
static bool start_from_save(Game *game, const GameOptions *options, BtDiagnostics *diagnostics)
{
    Library *library = game->library;
    if (!save_read(game, options, diagnostics) ||
        (options->has_autopilot && !game_load_autopilot(game, diagnostics)))
        return false;
    free(reloader_poll(&game->reloader, library));
    game->reloaded = reloader_poll(&game->reloader, library);
    for (int species = PLAYER_SPECIES + 1; options->tree_folders && species < library->latest.count;
         species++) {
        char *path =
            find_creature_file(options->tree_folders, library->latest.items[species]->name);
        const bool has_failed =
            path && library_load(library, species, path, diagnostics) == NO_SPECIES;
        free(path);
        if (has_failed)
            return false;
    }
    game_adopt_trees(game);
    return true;
}

Game *game_open(const GameOptions *options, BtDiagnostics *diagnostics)
{
    Game *game = bt_allocate(1, sizeof *game);
    game->library = library_create(creature_folders(options->tree_folders, options->map_path));
    if (!(options->save_path ? start_from_save : start_afresh)(game, options, diagnostics)) {
        game_close(game);
        return NULL;
    }
    game->timeline->keeps_log = options->keeps_log;
    return game;
}

void game_restart(Game *game, uint64_t seed)
{
    Timeline *old = game->timeline;
    World *world = new_world(game, seed);
    game->timeline = timeline_create(world, (Dossiers){0}, old->tracing, old->budget);
    game->timeline->keeps_log = old->keeps_log;
    timeline_destroy(old);
}

void game_close(Game *game)
{
    if (!game)
        return;
    timeline_destroy(game->timeline);
    reloader_release(&game->reloader);
    map_destroy(game->map);
    dungeon_destroy(game->dungeon);
    library_destroy(game->library);
    free(game->title);
    free(game->reloaded);
    free(game);
}

void game_adopt_trees(Game *game)
{
    if (!timeline_is_in_past(game->timeline))
        timeline_apply(game->timeline, (Input){INPUT_RECAST, .cast = library_cast(game->library)});
}

char *game_use_own_copies(Game *game)
{
    char *problem = make_users_copies().problem;
    if (problem)
        return problem;
    Library *library = game->library;
    for (int species = 0; species < library->latest.count; species++) {
        const BtTree *tree = library->latest.items[species]->tree;
        char *copy = tree ? users_copy_of(bt_tree_file_path(tree, 0)) : NULL;
        if (copy)
            reloader_move(&game->reloader, library, species, copy);
        free(copy);
    }
    game_adopt_trees(game);
    return NULL;
}

const char *game_apply(Game *game, Input input)
{
    const char *problem = input.kind == INPUT_DEED ? input_check(game_world(game), &input) : NULL;
    if (problem)
        return problem;
    timeline_apply(game->timeline, (Input){INPUT_RECAST, .cast = library_cast(game->library)});
    return timeline_apply(game->timeline, input);
}

const char *game_act(Game *game, Action deed)
{
    return game_apply(game, (Input){INPUT_DEED, .deed = deed});
}

const Dossier *game_dossier(const Game *game, const Actor *actor)
{
    return dossier_find(&game->timeline->dossiers, actor);
}

/* The legend's glyph for the cell where it started, or NULL if the map did not put it there. */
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
    const char *glyph = is_in_legend(game->map, name) ? legend_glyph(game, actor) : species->glyph;
    return glyph && strcmp(name, glyph) == 0;
}

Actor *game_find_actor(const Game *game, const char *name)
{
    const World *world = game_world(game);
    EACH_ACTOR (actor, world) {
        if (strcmp(actor_name(world, actor), name) == 0)
            return actor;
    }
    EACH_ACTOR (actor, world) {
        if (game_actor_is_called(game, actor, name))
            return actor;
    }
    return NULL;
}
