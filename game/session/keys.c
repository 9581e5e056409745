#include "game/session/keys.h"

#include <limits.h>
#include <string.h>

/* The movement keys, in the order of Direction. */
#define VI_KEYS "kulnjbhy"
#define NUMPAD_KEYS "89632147"
#define RUN_KEYS "KULNJBHY"

const char *const key_group_names[KEY_GROUP_COUNT] = {"Playing", "Studying", "In the diagram",
                                                      "In the timeline"};

const KeyBinding key_bindings[] = {
    {COMMAND_MOVE, VI_KEYS NUMPAD_KEYS, "hjklyubn", "move/attack (or arrow, digit)",
     KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_RUN, RUN_KEYS, "Shift", "with a direction: run", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_EXPLORE, "o", "o", "explore, and gather items", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_STAIRS_UP, "<", "< >", "go to the stairs, take them", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_STAIRS_DOWN, ">", NULL, NULL, KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_REST, "z", NULL, NULL, KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_FIRE, "f", NULL, NULL, KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_WAIT, ".s5", ". s 5  z", "wait a turn; z rests", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_LOOK, "x;", "x ;", "look", KEY_GROUP_PLAYING},
    {COMMAND_THROW, "t", "t f", "throw; fire (1st press aims)", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_STRIKE, "F", "F", "strike, even at a friend", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_PICK_UP, "g,", "g ,", "pick up", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_INVENTORY, "i", "i", "inventory: use, throw, drop", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_CLOSE, "c", "c E", "close a door; use an object", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_OPERATE, "E", NULL, NULL, KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_ORDER, "O", "O", "give your pets an order", KEY_GROUP_PLAYING, KEY_PLAYS},
    {COMMAND_LOG, "M", "M", "message history", KEY_GROUP_PLAYING},
    {COMMAND_MENU, "m", "m ?", "menu; this help", KEY_GROUP_PLAYING},
    {COMMAND_HELP, "?", NULL, NULL, KEY_GROUP_PLAYING},
    {COMMAND_SAVE, "S", "S Q", "save; quit", KEY_GROUP_PLAYING},
    {COMMAND_QUIT, "Q", NULL, NULL, KEY_GROUP_PLAYING},

    {COMMAND_OVERLAY, "a", "a", "AI overlay on and off", KEY_GROUP_STUDYING, KEY_NEEDS_MAP},
    {COMMAND_NEXT, "\t", "Tab", "select next creature (or click)", KEY_GROUP_STUDYING},
    {COMMAND_WHY, "w", "w W", "ask why; ask about many turns", KEY_GROUP_STUDYING},
    {COMMAND_WHY_RANGE, "W", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_WHY_GONE, "d", "d", "why somebody died", KEY_GROUP_STUDYING},
    {COMMAND_DIAGRAM, "D", "D C", "diagram and editor; timeline", KEY_GROUP_STUDYING},
    {COMMAND_TIMELINE, "C", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_UNFOLD, "T", "T", "unfold or fold the whole tree", KEY_GROUP_STUDYING},
    {COMMAND_LAYER, "v", "v", "next map layer", KEY_GROUP_STUDYING},
    {COMMAND_ITS_VIEW, "V", "V *", "what a creature knows; show all", KEY_GROUP_STUDYING},
    {COMMAND_REVEAL, "*", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_BACK, "[", "[ ]", "back, forward 1 turn; { } for 10", KEY_GROUP_STUDYING},
    {COMMAND_FORWARD, "]", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_FAR_BACK, "{", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_FAR_FORWARD, "}", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_JUMP, ":", ":", "go to a turn", KEY_GROUP_STUDYING},
    {COMMAND_EDIT, "e", "e", "edit the creature's tree as text", KEY_GROUP_STUDYING,
     KEY_NEEDS_CREATURE},
    {COMMAND_MORE, "+", "+ -", "tune a tree's number; = picks it", KEY_GROUP_STUDYING,
     KEY_NEEDS_CREATURE},
    {COMMAND_LESS, "-", NULL, NULL, KEY_GROUP_STUDYING, KEY_NEEDS_CREATURE},
    {COMMAND_PICK_NUMBER, "=", NULL, NULL, KEY_GROUP_STUDYING, KEY_NEEDS_CREATURE},
    {COMMAND_KEEP_NUMBER, "!", "! X", "save tuned number; write a test", KEY_GROUP_STUDYING},
    {COMMAND_KEEP_TEST, "X", NULL, NULL, KEY_GROUP_STUDYING, KEY_NEEDS_CREATURE},
    {COMMAND_RERUN, "r", "r R", "rerun; play the lesson's scene", KEY_GROUP_STUDYING},
    {COMMAND_SUGGEST, "I", "I", "suggest a repair for a lesson", KEY_GROUP_STUDYING},
    {COMMAND_SHOW_CHECK, "R", NULL, NULL, KEY_GROUP_STUDYING},
    {COMMAND_LET_RUN, "p", "p P", "run the world; run to breakpoint", KEY_GROUP_STUDYING,
     KEY_NEEDS_MAP},
    {COMMAND_BREAKPOINT, "P", NULL, NULL, KEY_GROUP_STUDYING, KEY_NEEDS_MAP | KEY_NEEDS_CREATURE},
    {COMMAND_SANDBOX, "&", "&", "sandbox: new creature, spawn...", KEY_GROUP_STUDYING,
     KEY_NEEDS_MAP},
    {COMMAND_AUTOPILOT, "A", "A", "autopilot: a tree plays for you", KEY_GROUP_STUDYING,
     KEY_NEEDS_MAP},
    {COMMAND_GHOST, "G", "G", "ghost: nothing perceives you", KEY_GROUP_STUDYING,
     KEY_PLAYS | KEY_NEEDS_MAP},
    {COMMAND_CHOOSE_NODE, "hjkl", "hjkl", "select node (or arrow, click)", KEY_GROUP_DIAGRAM},
    {COMMAND_NONE, "", "Shift", "with an arrow: pan", KEY_GROUP_DIAGRAM},
    {COMMAND_FIND, "/", "/", "find a node", KEY_GROUP_DIAGRAM},
    {COMMAND_FOLD, "z", "z", "fold or unfold the node", KEY_GROUP_DIAGRAM},
    {COMMAND_FIELDS, "\n", "Enter", "edit the node's fields", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_NEW_NODE, "n", "n N F", "add node/service/finally leaf", KEY_GROUP_DIAGRAM,
     KEY_EDITS_TREE},
    {COMMAND_NEW_SERVICE, "N", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_NEW_FINAL, "F", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_WRAP, "W", "W", "wrap the node in a new parent", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_MOVE_EARLIER, "K", "K J", "move earlier, later; or drag", KEY_GROUP_DIAGRAM,
     KEY_EDITS_TREE},
    {COMMAND_MOVE_LATER, "J", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_CUT, "x", "x y p", "cut, copy, paste", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_COPY, "y", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_PASTE, "p", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_DELETE, "d", "d", "delete", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_SWITCH, " ", "Space", "switch the node off or on", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_UNDO, "u", "u Ctrl-R", "undo, redo", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_REDO, "\022", NULL, NULL, KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_BODY, "B", "B", "edit stats/senses/blackboard", KEY_GROUP_DIAGRAM, KEY_EDITS_TREE},
    {COMMAND_LET_RUN, "g", ". g", "play one turn; run the world", KEY_GROUP_DIAGRAM},
    {COMMAND_TIMELINE, "L", "L", "the timeline", KEY_GROUP_DIAGRAM},
    {COMMAND_NONE, "", "Esc", "back to the map", KEY_GROUP_DIAGRAM},

    {COMMAND_NONE, "", "Arrows", "pick row and turn (or click)", KEY_GROUP_TIMELINE},
    {COMMAND_NEXT_TIME, "n", "n N", "next, previous event in row", KEY_GROUP_TIMELINE},
    {COMMAND_PREVIOUS_TIME, "N", NULL, NULL, KEY_GROUP_TIMELINE},
    {COMMAND_NONE, "", "W", "ask why about all these turns", KEY_GROUP_TIMELINE},
    {COMMAND_OTHER_ROWS, "c", "c", "rows: creatures or branches", KEY_GROUP_TIMELINE},
    {COMMAND_TIMELINE, "L\n", "Enter", "close, at the selected turn", KEY_GROUP_TIMELINE},
    {0},
};

static const KeyBinding *binding_of(Command command)
{
    const KeyBinding *binding = key_bindings;
    while (binding->letters && binding->command != command)
        binding++;
    return binding;
}

bool command_has(Command command, KeyTrait trait)
{
    return binding_of(command)->traits & trait;
}

char command_key(Command command)
{
    return binding_of(command)->letters[0];
}

char direction_key(Direction direction)
{
    return VI_KEYS[direction];
}

Command key_command_in(KeyGroup group, int key)
{
    for (const KeyBinding *binding = key_bindings; binding->letters; binding++) {
        if (binding->group == group && key > 0 && key <= CHAR_MAX && strchr(binding->letters, key))
            return binding->command;
    }
    return COMMAND_NONE;
}

Command key_command(int key)
{
    if (key >= PRESS_ARROW && key < PRESS_BACK_TAB)
        return key < PRESS_SHIFTED_ARROW ? COMMAND_MOVE : COMMAND_RUN;
    if (key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN)
        return COMMAND_MOVE; // the wheel only scrolls lists; it never moves the player
    if (key == PRESS_BACK_TAB)
        return COMMAND_PREVIOUS;
    const Command playing = key_command_in(KEY_GROUP_PLAYING, key);
    return playing != COMMAND_NONE ? playing : key_command_in(KEY_GROUP_STUDYING, key);
}

Direction key_direction(int key)
{
    static const char letters[] = VI_KEYS NUMPAD_KEYS RUN_KEYS;
    if (key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN)
        return key == PRESS_WHEEL_UP ? DIRECTION_NORTH : DIRECTION_SOUTH;
    const long index = key >= PRESS_ARROW ? key - PRESS_ARROW : strchr(letters, key) - letters;
    return (Direction)(index % DIRECTION_COUNT);
}

int key_list_step(int key)
{
    if (key == PRESS_WHEEL_UP || key == PRESS_ARROW + DIRECTION_NORTH)
        return -1;
    return key == PRESS_WHEEL_DOWN || key == PRESS_ARROW + DIRECTION_SOUTH;
}
