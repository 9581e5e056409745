/* Turns the player's keys into actions. The screen and `--keys` both use this module, so a key does
 * the same in both. */
#ifndef GAME_SESSION_CONTROLS_H
#define GAME_SESSION_CONTROLS_H

#include "ai/base/text.h"
#include "game/session/game.h"
#include "game/session/keys.h"

/* The second key of a two-key command: what to do with an item, or which order to give. */
enum {
    KEY_THROW_ITEM = 't',
    KEY_DROP_ITEM = 'd',
    KEY_USE_ITEM = 'u',
};
extern const char order_keys[ORDER_COUNT];

/* What the next key press will be used for. */
typedef enum {
    ASKING_NOTHING,
    ASKING_PLACE, // a cursor is on the map
    ASKING_DIRECTION,
    ASKING_ITEM,
    ASKING_ITEM_USE,
    ASKING_ORDER,
    ASKING_OFFER,
} Asking;

enum {
    NOTICED_STRANGERS = 32,
};

/* A command that takes many turns. */
typedef struct {
    Command command; // COMMAND_NONE when there is none
    Direction direction;
    int turns_left;
    bool is_nap;
    Cell goal; // the destination when travelling (COMMAND_MOVE)
} AutoAction;

/* Zero-initialize it. */
typedef struct {
    Asking asking;
    Action action;           // the action being built; ACTION_NONE while only looking
    ActorId partner;         // the object or creature whose menu is open
    BtSymbol previous_offer; // the menu choice whose `then` field opened this menu, or 0
    Cell cursor;
    AutoAction auto_action;
    ActorId noticed[NOTICED_STRANGERS]; // a ring buffer of creatures that interrupted auto actions
    int noticed_count;
    int confirm_key;  // the key that began aiming; pressing it again confirms, as Enter does
    char notice[160]; // a message about the latest key, such as why it did nothing
} Controls;

/* Returns false if the key is not one of the controls. */
bool controls_press(Controls *controls, Game *game, int key);
/* Whether the key is one that acts in the world, or begins an action. */
bool controls_would_act(const Controls *controls, int key);
/* Like controls_would_act, but false if the key would be refused. It tries the key on a copy. */
bool controls_would_change(const Controls *controls, const Game *game, int key);
/* What the player is being asked, or NULL. */
const char *controls_prompt(const Controls *controls);

/* The inventory's letter for an item that is carried. */
char item_letter(const World *world, const Actor *player, Item item);

// The declarations below are shared by the files that implement the controls.
void controls_say(Controls *controls, const char *format, ...) BT_PRINTF(2, 3);
/* The action for moving into that cell: a step, an attack, opening a door and so on. */
Action action_towards(const World *world, const Actor *player, Cell cell);
/* Does the action, or writes the reason why not in `notice`. Returns whether it was done. */
bool controls_act(Controls *controls, Game *game, Action action);

/* Like controls_act, but opens a menu if the action is to use something that has one. */
void controls_begin(Controls *controls, Game *game, Action action);

/* --- talking.c */

enum {
    MOST_LISTED_OFFERS = 52,
    MOST_LISTED_ORDERS = 9,
};

/* One line of a menu of offers: the things that the player can do with an object or a creature. */
typedef struct {
    char key;
    const Actor *owner;
    const Ability *offer;
} MenuOffer;

/* Fills `offers` with the lines of the open menu, and returns how many there are. While the player
 * is choosing an order, these are the orders that the pets' files define. */
int controls_offers(const Controls *controls, const World *world,
                    MenuOffer offers[MOST_LISTED_OFFERS]);

/* Opens the menu of what the player can do with `owner`. If `owner` is an object and there is only
 * one choice, does that at once. */
void controls_talk(Controls *controls, Game *game, const Actor *owner);

/* Does the menu choice that `key` selects, if any. `asked` is a copy of the Controls from when the
 * menu was shown. */
void controls_take_offer(Controls *controls, Game *game, const Controls *asked, int key);

/* --- aiming.c */
void controls_aim(Controls *controls, const Game *game, Action action, int confirm_key);
void controls_press_while_aiming(Controls *controls, Game *game, int key);

/* --- auto_actions.c */
// Each call plays at most one turn. A new creature in view, or damage, ends an auto action.
void auto_action_begin(Controls *controls, Game *game, Command command, Direction direction);
void auto_action_continue(Controls *controls, Game *game);

/* Starts travelling to a cell that the player has seen. Returns false, having done nothing, if
 * there is no path. */
bool auto_action_travel(Controls *controls, Game *game, Cell goal);

/* --- retyping.c */
/* Finds the keys that produce the input, presses them in `game`, and appends them to `keys`.
 * Returns false if no keys produce the input. */
bool retype_input(Game *game, const Input *input, BtText *keys);

/* --- The player's keys, given as a text. */

typedef struct {
    const char *keys;   // the keys that are still to be pressed; may be NULL
    bool has_autopilot; // the autopilot plays once the keys run out
    Controls controls;
} Script;

/* The first character of `keys` that is not bound to anything, or NULL. Spaces are allowed. */
const char *script_stray_key(const char *keys);
/* Presses keys until a turn has passed. Once the keys run out, the player waits or the autopilot
 * plays. Returns false, having done nothing, if the game is over. */
bool script_play_turn(Script *script, Game *game);

#endif
