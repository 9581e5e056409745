/* The screen's own state, and its parts. None of it is visible to the simulation. */
#ifndef GAME_UI_SCREEN_H
#define GAME_UI_SCREEN_H

#include "game/session/controls.h"
#include "game/ui/term/canvas.h"
#include "game/ui/term/terminal.h"

typedef struct Ui Ui;

/* Something that takes the keys for a while. Esc ends any of them. */
typedef struct {
    void (*press)(Ui *ui, int key);
    void (*draw)(Ui *ui, Box screen); // optional: over the game
    const char *keys;                 // for the bottom line
    void (*beat)(Ui *ui);             // optional: called again and again, at the screen's pace
    void (*paste)(Ui *ui, const char *text); // optional
} Mode;

typedef enum {
    LAYER_SIGHT,
    LAYER_SOUND,
    LAYER_SCENT,
    LAYER_LIGHT,
    LAYER_PATH,
    LAYER_FLEE,
    LAYER_NONE,
    LAYER_COUNT,
} Layer;

typedef struct {
    char *label;
    char *detail; // may be NULL
    int value;
} MenuItem;

/* A question in a box: a menu, a line to type, or a yes or no. */
typedef struct {
    BtText title;
    BT_LIST(MenuItem) items;
    int cursor;
    BtText typed;
    void (*on_choice)(Ui *ui, const MenuItem *item);
    void (*on_text)(Ui *ui, const char *text);
    void (*on_yes)(Ui *ui, int key);
    int key; // for on_yes
} Dialog;

/* The number that + and - change. */
typedef struct {
    int species;
    BtNodeId node; // whose numbers it is among, or BT_NO_NODE for all of the creature's
    int dial;
    bool has_dial;
    int way;
} Tuning;

/* The world running by itself, perhaps to a breakpoint. */
typedef struct {
    int speed;
    bool has_autopilot;
    ActorId who; // 0 with no breakpoint
    const BtTree *tree;
    BtNodeId node; // stop when this starts,
    BtKey key;     // or when this changes
    BtValue value;
    int32_t last_turn;
} Running;

typedef struct {
    int versions; // how many trees had been loaded when the lesson's step began
    bool has_shown_ending;
} Guide;

struct Ui {
    Game *game;
    GameOptions options;
    Controls controls;
    const Mode *mode; // NULL while playing
    Dialog dialog;
    int scroll; // of a page
    bool has_quit;
    int unsaveable_revision; // the timeline's, when the game could not be saved on leaving; or 0
    BtText farewell;         // for the shell, once the game is left

    bool shows_overlay;
    bool is_unfolded;
    bool shows_its_view;
    Layer layer;
    // What `why` is asked about: a node, a key, or with neither the latest deed.
    BtNodeId asked_node;
    BtKey asked_key;

    Guide guide;
    Paths listed; // the files in a menu
    BtText page;
    Tuning tuning;
    Running running;
    int64_t pace; // microseconds between a mode's beats
    Rerun rerun;
    Input brush; // what the sandbox does at the cursor

    BtText notice; // until the next key
    Ink notice_ink;
    BtText whereabouts; // of the file last opened in the editor, to say again when it reloads

    Box map_box;     // where the map was last drawn
    Cell map_corner; // and the cell at its top left
};

static inline World *ui_world(const Ui *ui)
{
    return game_world(ui->game);
}

// ui.c
void ui_notify(Ui *ui, Ink ink, const char *format, ...) BT_PRINTF(3, 4);

/* Takes over `game`, in place of the one in play. */
void ui_switch_game(Ui *ui, Game *game);
void ui_save(Ui *ui);
/* Saves the game in play, which is about to be left. If that fails, it says so and gives false; but
 * true when it is asked again, since the user then knows. */
bool ui_may_leave_game(Ui *ui);

// commands.c
void ui_press(Ui *ui, TerminalEvent event);
/* Does what the key does while playing. */
void ui_play_key(Ui *ui, int key);
void ui_leave_mode_for(Ui *ui, int key);
/* Carries out a key that is about the view, whatever the mode. Gives false for any other. */
bool ui_study(Ui *ui, int key);
/* The same for a key that works on a node or a key of the chosen creature; either may be none. */
bool ui_work_on(Ui *ui, int key, BtNodeId node, BtKey board_key);

// choosing.c
/* The creature under study, or NULL. */
Actor *ui_chosen(const Ui *ui);
void ui_choose(Ui *ui, const Actor *actor);
/* Picks the nearest creature in view if the chosen one is gone. */
void ui_keep_choice(Ui *ui);
/* Turns the overlay on. Gives false, having said so, if there is nobody to study. */
bool ui_study_somebody(Ui *ui);
void ui_choose_next(Ui *ui, int way);
/* Fills `nearest` with up to `room` of the creatures that the player sees. Gives how many. */
int ui_creatures_in_view(const Ui *ui, const Actor **nearest, int room);

// layout.c
void ui_draw(Ui *ui);
Style creature_style(const World *world, const Actor *actor);
// map_view.c
void draw_map(Ui *ui, Box box);
// status.c
void draw_status(const Ui *ui, Box box);
void draw_sidebar(const Ui *ui, Box box);
// footer.c
void draw_footer(const Ui *ui, Box box);
/* The first error, or else the first warning. There must be one. */
const BtDiagnostic *first_problem(const BtDiagnostics *problems);
// overlay.c
void draw_overlay(const Ui *ui, Box box);
// why.c
extern const Mode why_mode;
void why_begin(Ui *ui);
/* The answer to what is being asked. To free. */
char *why_text(const Ui *ui, Actor *actor);

// travel.c
void travel_by(Ui *ui, int turns);
void travel_ask_turn(Ui *ui);
void travel_rerun(Ui *ui);

// running.c
void running_begin(Ui *ui);
void running_on_autopilot(Ui *ui);
/* For the chosen creature. With neither a node nor a key, it asks for one. */
void running_to_breakpoint(Ui *ui, BtNodeId node, BtKey key);

// editing.c. Each is about the chosen creature; `node` may be BT_NO_NODE.
void edit_node(Ui *ui, BtNodeId node);
/* A `way` of 0 only picks the number. */
void edit_number(Ui *ui, BtNodeId node, int way);

// guide.c
void guide_begin(Ui *ui);
/* After anything has happened. `key` may be PRESS_NONE. */
void guide_follow(Ui *ui, int key);
/* To free; NULL if this is no lesson. */
char *guide_hint(const Ui *ui);

// menu.c
void menu_open(Ui *ui);

// catalogue.c
void catalogue_open(Ui *ui);

// sandbox.c
void sandbox_open(Ui *ui);

// pages.c
extern const Mode help_mode, log_mode;
/* Gives the page's text, empty, to fill in. */
BtText *open_text_page(Ui *ui);
void draw_inventory(const Ui *ui, Box box);
Ink tone_ink(Tone tone);

// dialog.c
void dialog_release(Dialog *dialog);
/* Starts an empty menu; add its items with menu_add. */
void ask_choice(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item));
void menu_add(Ui *ui, int value, const char *label, const char *detail);
void ask_text(Ui *ui, const char *title, void (*on_text)(Ui *ui, const char *text));
void ask_yes_or_no(Ui *ui, const char *question, void (*on_yes)(Ui *ui, int key), int key);

#endif
