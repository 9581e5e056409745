/* One game: its creatures, its map and its timeline. Every command that plays starts here. */
#ifndef GAME_SESSION_GAME_H
#define GAME_SESSION_GAME_H

#include "game/files/edit_log.h"
#include "game/files/folders.h"
#include "game/mapgen/mapgen.h"
#include "game/save/save.h"
#include "game/session/reloader.h"
#include "game/timeline/timeline.h"

#include <time.h>

typedef struct {
    const char *map_path;
    const char *save_path; // load this save instead of a map
    bool is_dungeon;       // play the dungeon instead of a map
    int horde;             // if not 0, play the horde with this many creatures
    bool has_autopilot;
    const Paths *tree_folders;
    uint64_t seed;
    Tracing tracing;
    size_t history_budget;
    bool keeps_log;
    bool is_interactive; // the game is played on the screen, where its files can be edited
} GameOptions;

/* The save file that a game was loaded from or last wrote, and the moment that it holds. */
typedef struct {
    char *path;     // NULL if there is no save; the saved moment is then the game's start
    uint64_t stamp; // the file_stamp of the save when it was loaded or written
    SaveReason reason;
    int revision, position; // the timeline's revision and position at the saved moment
} SaveSlot;

typedef struct {
    ContentStore *content;
    Map *map;         // NULL unless the game started from a map file
    Dungeon *dungeon; // NULL unless the game is a dungeon
    int horde;        // the number of creatures in the horde, or 0
    char *title;
    char *reloaded;   // the names of the files edited since the game was saved, or NULL
    char *lost_files; // a sentence that names the save's files that were not found, or NULL
    int lesson_step;  // how many steps of the lesson are done
    SaveSlot slot;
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

SavedGame game_as_saved(const Game *game, SaveReason reason);
/* Writes a manual save to `path`. Returns NULL on success, or why it failed (caller frees). */
char *game_save(const Game *game, const char *path);
/* Records that the file at `path` is now the game's save, and that it holds the moment in view. */
void game_take_slot(Game *game, const char *path, SaveReason reason);
/* Whether the moment in view differs from the one in the game's save. */
bool game_has_unsaved_play(const Game *game);

/* NULL if the actor has not been traced. */
const ActorHistory *game_history(const Game *game, const Actor *actor);
/* Matches the actor's name, its species, its glyph on the screen or in the legend, or #id. */
bool game_actor_is_called(const Game *game, const Actor *actor, const char *name);
/* The first matching actor on the level, preferring a match on its own name; or NULL. */
Actor *game_find_actor(const Game *game, const char *name);

/* Like game_find_actor, but skips one actor. */
Actor *game_find_other(const Game *game, const char *name, ActorId except);

/* --- old_versions.c */
/* Once old tree versions fill a quarter of the budget, frees those that no turn used. `held` is a
 * tree to keep, or NULL. The call may move in time, which invalidates pointers to the world. */
void game_drop_old_versions(Game *game, const BtTree *held);

/* --- The saves in the user's state folder. A game overwrites only the save that it came from or
 * last wrote, and an autosave never overwrites a manual save. */

/* Writes a manual save of the moment in view, and stores its path in `game->slot`. Returns NULL on
 * success, or why it failed (caller frees). */
char *save_by_hand(Game *game);
/* The autosave on leaving a game. It writes nothing if nothing has happened since the game was
 * opened or saved. */
char *save_on_leaving(Game *game);

typedef struct {
    char *path;
    struct timespec written;
} ListedSave;
typedef BT_LIST(ListedSave) ListedSaves;

/* Lists the saves, newest first. */
ListedSaves list_saves(void);
void listed_saves_release(ListedSaves *saves);

#endif
