/* A game's saves in the user's state folder. A game has at most one manual save and one autosave.
 * It overwrites a file only if it loaded or wrote that file, and nobody has changed the file since.
 * Each function that can fail returns NULL on success, or why it failed (caller frees). */
#ifndef GAME_SESSION_SAVES_H
#define GAME_SESSION_SAVES_H

#include "game/save/save.h"

#include <sys/types.h>
#include <time.h>

typedef struct Game Game;

/* A save file that the game loaded or wrote. */
typedef struct {
    char *path;     // NULL if there is none
    uint64_t stamp; // its file_stamp at that time
} SaveSlot;

/* The game's progress at the time of a save, for finding what has changed since. */
typedef struct {
    int revision, rewrites; // copies of the timeline's change counters
    int inputs;
    SavedView view;
} SaveMark;

/* A whole autosave that a child process is writing, while the game goes on. */
typedef struct {
    char *path; // NULL if there is none
    pid_t writer;
    SaveMark mark;
} Draft;

/* Zero-initialize it. */
typedef struct {
    SaveSlot manual, automatic;
    SaveMark mark;   // the game's progress in the newer of those two saves
    bool can_append; // this process wrote the autosave, so it may append inputs to it
    bool has_updates;
    Draft draft;
    int64_t drafted_at;     // in milliseconds: when the latest whole autosave began or ended
    clock_t drafted_clock;  // the processor time that had been used by then
    int64_t draft_duration; // the least wait before appended inputs are merged into a whole save
    bool is_failing;        // the latest autosave failed, and the user has been told
} Saves;

void saves_release(Saves *saves);

/* --- saves.c */

SaveMark game_mark(const Game *game);
SavedGame game_as_saved(const Game *game, bool is_automatic);

/* Records that the game has been loaded from `path`. */
void game_adopt_save(Game *game, const char *path, bool is_automatic);

/* Records that the user has deleted the file. If it was this game's save, no new autosave is
 * written until the user plays on. */
void game_forget_save(Game *game, const char *path);

/* The newest save of this game, or NULL. */
const char *game_save_path(const Game *game);

/* Writes a save to a path of the user's choice. It refuses to overwrite a file that is not a
 * save. */
char *game_save(const Game *game, const char *path);

/* Writes the manual save, and removes the autosave, which is then redundant. */
char *save_by_hand(Game *game);

/* Whether the slot's file is in the saves folder, and is unchanged. */
bool slot_is_owned(const SaveSlot *slot);
void slot_take(SaveSlot *slot, const char *path);

/* The slot's path if it is owned, or else an unused one in the saves folder. Caller frees. */
char *slot_choose_path(const SaveSlot *slot, const Game *game);

/* --- autosave.c */

/* Call this several times a second, with a clock in milliseconds. It appends new inputs to the
 * autosave, and has it rewritten in the background when that is needed. It never waits for the
 * disk. A failure is returned only once, until saving works again. */
char *autosave_poll(Game *game, int64_t now);

/* Stops any writing in the background, and removes what was being written. */
void autosave_cancel(Saves *saves);

/* Brings the autosave up to date, as one whole save. It writes nothing if nothing has been played
 * since the game was opened or saved. */
char *save_on_leaving(Game *game);

/* --- save_folder.c */

typedef struct {
    char *path;
    struct timespec written;
    SaveSummary summary;
} ListedSave;

typedef BT_LIST(ListedSave) ListedSaves;

/* Lists the saves, newest first. */
ListedSaves list_saves(void);
void listed_saves_release(ListedSaves *saves);

/* Removes old autosaves of games with this title, and half-written ones that a killed game left
 * behind. */
void prune_autosaves(const char *title);

/* An unused temporary path at which this process can write an autosave. Caller frees. */
char *draft_path(void);

/* Copies a save to a new file, or into a folder. Sets `copy` to the new path (caller frees). */
char *copy_save(const char *path, const char *destination, char **copy);

#endif
