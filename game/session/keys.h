/* The only table of key bindings. The key handlers, the help screen and the manual all read it. */
#ifndef GAME_SESSION_KEYS_H
#define GAME_SESSION_KEYS_H

#include "game/ui/term/press.h"

typedef enum {
    COMMAND_NONE,

    COMMAND_MOVE,
    COMMAND_RUN,
    COMMAND_WAIT,
    COMMAND_REST,
    COMMAND_EXPLORE,
    COMMAND_STAIRS_UP,
    COMMAND_STAIRS_DOWN,
    COMMAND_LOOK,
    COMMAND_THROW,
    COMMAND_FIRE,
    COMMAND_STRIKE,
    COMMAND_PICK_UP,
    COMMAND_INVENTORY,
    COMMAND_CLOSE,
    COMMAND_OPERATE,
    COMMAND_ORDER,
    COMMAND_GHOST,

    COMMAND_OVERLAY,
    COMMAND_NEXT,
    COMMAND_PREVIOUS,
    COMMAND_WHY,
    COMMAND_LAYER,
    COMMAND_ITS_VIEW,
    COMMAND_REVEAL,
    COMMAND_UNFOLD,
    COMMAND_BACK,
    COMMAND_FORWARD,
    COMMAND_FAR_BACK,
    COMMAND_FAR_FORWARD,
    COMMAND_JUMP,
    COMMAND_EDIT,
    COMMAND_MORE,
    COMMAND_LESS,
    COMMAND_PICK_NUMBER,
    COMMAND_KEEP_NUMBER,
    COMMAND_KEEP_TEST,
    COMMAND_DIAGRAM,
    COMMAND_TIMELINE,
    COMMAND_WHY_RANGE,
    COMMAND_WHY_GONE,
    COMMAND_RERUN,
    COMMAND_SHOW_CHECK,
    COMMAND_SUGGEST,
    COMMAND_LET_RUN,
    COMMAND_BREAKPOINT,
    COMMAND_SANDBOX,
    COMMAND_AUTOPILOT,
    COMMAND_LOG,
    COMMAND_MENU,
    COMMAND_HELP,
    COMMAND_SAVE,
    COMMAND_QUIT,

    COMMAND_CHOOSE_NODE,
    COMMAND_FIND,
    COMMAND_FOLD,

    COMMAND_FIELDS,
    COMMAND_BODY,
    COMMAND_NEW_NODE,
    COMMAND_NEW_SERVICE,
    COMMAND_NEW_FINAL,
    COMMAND_WRAP,
    COMMAND_MOVE_EARLIER,
    COMMAND_MOVE_LATER,
    COMMAND_CUT,
    COMMAND_COPY,
    COMMAND_PASTE,
    COMMAND_DELETE,
    COMMAND_SWITCH,
    COMMAND_UNDO,
    COMMAND_REDO,

    COMMAND_NEXT_TIME,
    COMMAND_PREVIOUS_TIME,
    COMMAND_OTHER_ROWS,
} Command;

typedef enum {
    KEY_GROUP_PLAYING,
    KEY_GROUP_STUDYING,
    KEY_GROUP_DIAGRAM, // this group and the later ones each have their own screen
    KEY_GROUP_TIMELINE,
    KEY_GROUP_COUNT,
} KeyGroup;

typedef enum {
    KEY_PLAYS = 1,     // controls.c handles the key, so it also works in --keys
    KEY_NEEDS_MAP = 2, // the key does nothing in the diagram or the timeline
    KEY_EDITS_TREE = 4,
    KEY_NEEDS_CREATURE = 8, // the key works only when a creature is chosen
} KeyTrait;

typedef struct {
    Command command;
    const char *letters; // the keys that give the command
    const char *shown;   // the keys as the help shows them; NULL if the row above covers this key
    const char *help;
    KeyGroup group;
    unsigned traits; // a set of KeyTrait
} KeyBinding;

/* Ends with {0}. */
extern const KeyBinding key_bindings[];
extern const char *const key_group_names[KEY_GROUP_COUNT];

/* The command that the key gives on the map screen. */
Command key_command(int key);
Command key_command_in(KeyGroup group, int key);
bool command_has(Command command, KeyTrait trait);
/* The first key that is bound to the command. */
char command_key(Command command);
char direction_key(Direction direction);
/* The direction of a key that moves or runs. */
Direction key_direction(int key);
/* -1 for the up arrow or the wheel, 1 for down, and 0 for any other key. */
int key_list_step(int key);

#endif
