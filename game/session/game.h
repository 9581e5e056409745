/* One game: its creatures, its map and its timeline. Every command that plays starts here. */
#ifndef GAME_SESSION_GAME_H
#define GAME_SESSION_GAME_H

#include "game/files/edit_log.h"
#include "game/files/folders.h"
#include "game/mapgen/mapgen.h"
#include "game/save/save.h"
#include "game/session/reloader.h"
#include "game/session/saves.h"
#include "game/timeline/timeline.h"

#include <time.h>

typedef struct {
    const char *map_path;
    const char *save_path; // load this save instead of a map
    bool is_dungeon;       // play the dungeon instead of a map
    int horde;             // if not 0, play a generated cave with this many creatures
    bool has_autopilot;
    const Paths *tree_folders;
    const ContentStore *bodies; // optional: see ContentStore
    uint64_t seed;
    Tracing tracing;
    size_t history_budget;
    bool keeps_log;
    bool is_interactive; // the game is played on the screen, where its files can be edited
} GameOptions;

typedef struct Game {
    ContentStore *content;
    Map *map;         // NULL unless the game started from a map file
    Dungeon *dungeon; // NULL unless the game is a dungeon
    int horde;        // the number of creatures in a generated --horde cave, or 0
    char *title;
    char *reloaded;     // the names of the files edited since the game was saved, or NULL
    char *lost_files;   // a sentence that names the save's files that were not found, or NULL
    int lesson_step;    // how many steps of the lesson are done
    bool is_revealed;   // the user has asked to see what the player cannot
    bool shows_overlay; // for saves: whether the screen shows the debugger's overlay
    BtText load_caveat; // says what could not be loaded from the save, if anything
    Saves saves;
    Timeline *timeline;
    int versions_weighed; // how many tree versions game_drop_old_versions last measured
    Reloader reloader;
    EditLog edits;
} Game;

/* Returns NULL after reporting an error. */
Game *game_open(const GameOptions *options, BtDiagnostics *diagnostics);
/* Restarts the same map or dungeon, with the same trees. The game must not come from a save. */
void game_restart(Game *game, uint64_t seed);
void game_close(Game *game);

static inline World *game_world(const Game *game)
{
    return game->timeline->world;
}

/* Applies an input, using the latest trees. Returns NULL on success, or why nothing was done. */
const char *game_apply(Game *game, Input input);
const char *game_act(Game *game, Action action);
/* Loads the player's tree, unless it is already loaded. Returns false after reporting an error. */
bool game_load_autopilot(Game *game, BtDiagnostics *diagnostics);

/* Switches the world to the latest trees, unless the past is in view. */
void game_adopt_trees(Game *game);

/* Goes back to `turn`, and replays under the latest trees: see timeline_rerun. */
void game_rerun(Game *game, int32_t turn, Rerun *rerun);

/* NULL if the actor has not been traced. */
const ActorHistory *game_history(const Game *game, const Actor *actor);
/* Matches the actor's name, its species, its glyph on the screen or in the legend, or #id. */
bool game_actor_is_called(const Game *game, const Actor *actor, const char *name);
/* The first matching actor on the level, preferring a match on its own name; or NULL. */
Actor *game_find_actor(const Game *game, const char *name);

/* Like game_find_actor, but skips one actor. */
Actor *game_find_other(const Game *game, const char *name, ActorId except);

/* --- old_versions.c */
/* Frees the old tree versions that no turn used, once old versions fill a quarter of the history's
 * memory budget. `held` is a tree to keep, or NULL. The call may seek in the timeline, which
 * invalidates pointers to the world. */
void game_drop_old_versions(Game *game, const BtTree *held);

#endif
