/* The debugger's screen state. The files in this folder see only a Ui and its DebugSource, never
 * the game. */
#ifndef GAME_UI_DEBUGGER_UI_STATE_H
#define GAME_UI_DEBUGGER_UI_STATE_H

#include "game/debugger/source.h"
#include "game/ui/debugger/diagram.h"
#include "game/ui/debugger/dialog.h"
#include "game/ui/debugger/facts.h"
#include "game/ui/debugger/form.h"
#include "game/ui/debugger/mode.h"
#include "game/ui/debugger/node_form.h"
#include "game/ui/debugger/timeline_view.h"
#include "game/ui/debugger/tree_editing.h"
#include "game/ui/term/terminal.h"

/* The node and the form's row that a lesson's hint points to, by name. Either may be NULL. */
typedef struct {
    const char *node, *field;
} Spotlight;

/* Callbacks for the parts of the screen, and the keys, that belong to the host program. */
typedef struct {
    void (*draw_status)(const Ui *ui, Box line);
    /* Draws the line about the chosen agent at the top of the overlay. */
    void (*draw_heading)(const Ui *ui, Box line);
    /* These draw the world in a free corner of the diagram, and give its preferred size. */
    void (*draw_scene)(Ui *ui, Box box);
    Box (*scene_size)(const Ui *ui);
    /* What to say when there is no agent to choose. */
    const char *(*why_nobody)(const Ui *ui);
    /* What the user should do next (caller frees); or NULL. */
    char *(*hint)(const Ui *ui);
    /* Handles a key as the main screen would. */
    void (*press)(Ui *ui, int key);
    /* Handles a key press that acts on the chosen agent, node or blackboard key. Returns false for
     * any other key press. */
    bool (*press_on_agent)(Ui *ui, int key, BtNodeId node, BtKey board_key);
    /* Optional: the keys that do nothing in this host, named as in the key help on the bottom line.
     * Each name has a space before and after it. */
    const char *unbound_keys;
    /* Optional: returns the node and the form's row that the current hint refers to. */
    Spotlight (*spotlight)(const Ui *ui);
} UiHost;

struct Ui {
    DebugSource *source;
    const UiHost *host;
    struct Play *play; // the host's own state: see ui/modes/state.h

    const Mode *screen; // NULL for the main screen
    const Mode *mode;   // NULL while the screen itself handles the keyboard
    BtText notice;      // shown until the next key
    Ink notice_ink;

    bool shows_overlay;
    bool is_unfolded;
    // The subject of `why`: a node, a blackboard key or, with neither, the latest action.
    bool is_asking;
    BtNodeId asked_node;
    BtKey asked_key;

    // The state of each screen and dialog.
    Departures departures; // the dead or departed agents that the open menu lists
    Diagram diagram;
    Dialog dialog;
    FactPages facts;
    FormDialog form;
    NodeForm node_form;
    TimelineView timeline_view;
    TreeEditing tree_editing;
};

static inline AgentId ui_chosen_id(const Ui *ui)
{
    return ui->source->chosen(ui->source);
}

/* The chosen agent. Its `tree` is NULL if no agent is chosen. */
static inline BtAgent ui_agent(const Ui *ui)
{
    return ui->source->get_agent(ui->source, ui_chosen_id(ui));
}

static inline Timespan ui_time(const Ui *ui)
{
    return ui->source->timespan(ui->source);
}

static inline Spotlight ui_spotlight(const Ui *ui)
{
    return ui->host->spotlight ? ui->host->spotlight(ui) : (Spotlight){0};
}

void ui_choose(Ui *ui, AgentId id);
/* Chooses the first agent if the chosen one is gone. */
void ui_keep_choice(Ui *ui);
/* Turns the overlay on. Returns false, with a notice, if there is no agent to choose. */
bool ui_study_somebody(Ui *ui);
/* The current question about the chosen agent, which must exist. */
Question ui_question(const Ui *ui);
/* The answer in one line (caller frees). */
char *ui_answer_line(const Ui *ui, Question question);

/* Carries out a key that works in every mode, such as a step in time. `node` and `board_key` are
 * what the mode has selected, if anything. Returns false for any other key. */
bool ui_press_common(Ui *ui, int key, BtNodeId node, BtKey board_key);

void ui_notify(Ui *ui, Ink ink, const char *format, ...) BT_PRINTF(3, 4);
/* Opens the user's editor on that line, or says why it cannot. */
void open_text_editor(Ui *ui, BtPosition where);
void ui_release(Ui *ui);

/* --- screen.c */

/* Whether the key does anything in this host. `key` is its name in the key help on the bottom
 * line. */
bool ui_has_key(const Ui *ui, const char *key);
/* Draws a frame: the open screen (or else calls `draw_main`), any mode over it, and the key help on
 * the bottom line. `keys` is the key help for the main screen. */
void ui_draw_frame(Ui *ui, void (*draw_main)(Ui *ui, Box box), const char *keys, bool offers_help);
/* Gives the event to the open mode or screen. Returns false if it is for the main screen. */
bool ui_route(Ui *ui, TerminalEvent event);

/* --- notices.c */
/* Draws text in up to `most` rows taken from the box. Text that is cut short ends in "...". */
void draw_paragraph(Box *box, bool at_bottom, int most, Style style, const char *text);
/* Draws an answer in up to `most` rows taken from the top of the box, with quoted names
 * highlighted. Text after a line feed matters less, and is left out if it does not fit. */
void draw_answer(Box *box, int most, const char *text);
/* Draws the hint (which may be NULL), any file error and the notice, at the bottom of the box. */
void draw_notices(const Ui *ui, Box *box, const char *hint);

/* --- overlay.c */
void draw_overlay(const Ui *ui, Box box);

/* --- time_travel.c */
void travel_to(Ui *ui, int32_t turn);
void travel_by(Ui *ui, int turns);
void travel_ask_turn(Ui *ui);

/* --- why.c */
extern const Mode why_mode;

void why_begin(Ui *ui);
/* Asks about the latest turns: why the node did not run, what wrote the key, or else what the agent
 * chose. */
void why_ask_range(Ui *ui, BtNodeId node, BtKey key);
/* Opens a menu of the agents that have died or left, so that the user can ask about one. */
void why_choose_departed(Ui *ui);

#endif
