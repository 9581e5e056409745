/* The modes and pages of the game's main screen, each with the state that it keeps. */
#ifndef GAME_UI_MODES_MODES_H
#define GAME_UI_MODES_MODES_H

#include "game/session/controls.h"
#include "game/session/game.h"
#include "game/sim/world/actor.h"
#include "game/timeline/input.h"
#include "game/tools/tutor.h"
#include "game/ui/debugger/mode.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/terminal.h"

#include <bestiary/tree.h>

/* --- What each key does on the screen. */

/* Passes a key, a click or a paste to the current mode. */
void ui_press(Ui *ui, TerminalEvent event);
/* Handles a key as the main screen does when no mode is open. */
void ui_play_key(Ui *ui, int key);
/* Handles a key press that acts on the chosen creature, node or blackboard key. Returns false for
 * any other key press. */
bool ui_press_on_creature(Ui *ui, int key, BtNodeId node, BtKey board_key);

/* --- Pages that cover the game: help, the message history, and any text. */

typedef struct {
    BtText text;
    int scroll;
} Page;

void open_help_page(Ui *ui);
void open_log_page(Ui *ui);
/* Opens an empty page, and returns its text for the caller to fill in. */
BtText *open_text_page(Ui *ui);

/* Shows how the game ended, its recap, and a menu for going back to earlier turns. */
void ending_show(Ui *ui);

/* Opens the bestiary: a list of all creatures, with their senses and trees. */
void catalogue_open(Ui *ui);

/* --- Guides the player: a lesson's hints, an arena's result, and the ending screen. */

typedef struct {
    Tutor tutor;
    bool is_playing_scene, has_scene_begun; // the scene that tests the user's edit in a lesson
    bool has_shown_ending;
    bool has_conflict; // on a map with no player: some creatures are still enemies
} Guide;

void guide_begin(Ui *ui);
/* Call this after each key, turn or reload. `key` may be PRESS_NONE. */
void guide_follow(Ui *ui, int key);
/* Restarts the lesson, and plays the scene that checks the user's repair of the tree. */
void guide_show_check(Ui *ui);
Spotlight guide_spotlight(const Ui *ui);
/* Suggests an edit to the tree that would pass the lesson's failed check. */
void guide_suggest(Ui *ui);
/* The timer that plays the scene of guide_show_check. Returns the microseconds until its next
 * call. */
int64_t guide_play_scene(Ui *ui);
/* Skips to the end of the scene, if it is playing. */
void guide_finish_scene(Ui *ui);
/* The lesson's current hint (caller frees), or NULL outside a lesson. */
char *guide_hint(const Ui *ui);

/* --- Saving the current game, and leaving a game without losing progress. */

typedef struct {
    bool has_quit;
    int unsaveable_revision; // the timeline's revision when the save on leaving failed; or 0
    BtText farewell;         // printed after the terminal is restored
    char *autosave_problem;  // why the autosave last failed, or NULL
} Leaving;

void ui_save(Ui *ui);

/* Call this several times a second. Returns true if it has shown a notice. */
bool ui_autosave(Ui *ui);
/* Saves the current game, and returns false on failure. `farewell` gets the path or the error. */
bool ui_keep_game(Ui *ui);
/* Saves the game before the user leaves it. If saving fails, warns the user and returns false. If
 * the user then tries to leave again, returns true even without a save. */
bool ui_may_leave_game(Ui *ui);
/* Replaces the current game with `game`, and takes ownership of it. */
void ui_switch_game(Ui *ui, Game *game);
void ui_ask_to_quit(Ui *ui);

/* --- The menu of things to play. */

typedef struct {
    GameOptions options; // the first game's options, reused for later games
    Paths files;         // the files that the open menu lists
    int chosen;          // the index of the save that is about to be copied
} Menu;

typedef struct {
    char key;
    const char *label;
    const char *detail;
    void (*open)(Ui *ui);
    bool (*is_offered)(const Ui *ui); // NULL for always
    bool is_suggested;                // the cursor starts on this entry
} MenuEntry;

enum {
    MENU_CONTINUE = 0,
    TITLE_ENTRIES = 5, // how many of the entries the title screen shows
};

extern const MenuEntry menu_entries[];

void menu_open(Ui *ui);
/* What Continue would open (caller frees), or NULL for nothing. */
char *menu_describe_last_game(const Ui *ui);
/* Options for another game, with a new seed and no map. */
GameOptions menu_fresh_options(const Ui *ui);
/* Each leaves the current game for another. It returns false, with a notice, if it cannot. */
bool menu_start_game(Ui *ui, GameOptions options);
bool menu_open_map(Ui *ui, const char *path);

/* Leaves the current game for the one in a save. */
void menu_load(Ui *ui, const char *path);

/* --- The menus of maps. */

void list_lessons(Ui *ui);
void list_games(Ui *ui);
void list_shows(Ui *ui);
/* Returns the path of a folder such as "maps/lessons". It is in the user's working folder if the
 * program started with a map from there, and otherwise among the shipped files. Caller frees. */
char *maps_folder(const Ui *ui, const char *part);
/* Adds a folder's maps to the open menu, and to `files`. `is_wanted` may be NULL. */
void menu_add_maps(Ui *ui, const char *folder, bool (*is_wanted)(const char *path));
/* Whether no shipped map has that file's name. */
bool is_users_own_map(const char *path);

/* --- The title screen. */

typedef struct {
    int shot;
    int turns_left; // in that shot
    bool has_begun;
    Script script;
    int cursor;
    Box choices;     // where the menu entries were last drawn
    char *last_game; // the description of Continue, or NULL
} Title;

extern const Mode title_screen;
/* Opens the title screen. The game's map must have "shots", which script the title scene. */
void title_begin(Ui *ui);

/* --- The "Create" menu, for building maps in a working folder. */

void workshop_open(Ui *ui);
/* The working folder's maps (caller frees), or NULL if there is no working folder yet. */
char *workshop_maps_folder(const Ui *ui);

/* --- The menu of saved games, which opens, copies and deletes them. */

void saved_games_open(Ui *ui);

/* The save's name, turn and time. Caller frees. */
char *describe_save(const ListedSave *save);

/* --- The sandbox menu (the & key). Its changes to the world are recorded as inputs, so they can be
 * replayed. */

typedef struct {
    Input brush;      // the change to apply at the cursor
    BtText new_name;  // the name of a creature that is being created
    bool is_building; // each change is written to the map's file
    bool is_newborn;  // the brush spawns the creature that was just created
} Sandbox;

void sandbox_open(Ui *ui);
void sandbox_ask_terrain(Ui *ui);
void sandbox_ask_thing(Ui *ui);

/* Sets the brush to the change that `kind` and `what` describe, and puts a cursor on the map to
 * apply it with. */
void brush_take(Ui *ui, InputKind kind, int what);
/* Like brush_take, with the brush that was used last. */
void brush_resume(Ui *ui);
/* Makes the brush's change once. */
void brush_apply(Ui *ui);
/* Starts writing each brush stroke to the map's file. The game must be on turn 0 of a map. */
void brush_begin_building(Ui *ui);

/* --- Letting the world run by itself, perhaps to a breakpoint. */

enum {
    FIRST_RUNNING_SPEED = 2,
};

typedef struct {
    int speed;
    Script script; // what the player does meanwhile

    ActorId who; // the creature to watch; 0 with no breakpoint
    const BtTree *tree;
    BtNodeId node; // stop when this node starts,
    BtKey key;     // or when this key changes
    BtValue value;
    int32_t last_turn;
    int64_t pace; // microseconds between turns
} Running;

void running_begin(Ui *ui);
void running_on_autopilot(Ui *ui);

void running_as_map_says(Ui *ui, const Opening *opening);
/* Whether the world is running while the map's intro is shown. The hints replace the intro after a
 * while. */
bool running_shows_intro(const Ui *ui);
/* Stops the world if it is running by itself. */
void running_stop(Ui *ui);
/* Runs to a breakpoint on the chosen creature. Given no node or key, asks the user for one. */
void running_to_breakpoint(Ui *ui, BtNodeId node, BtKey key);

#endif
