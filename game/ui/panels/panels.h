/* The parts of the game's main screen. Each draws a View into a box. */
#ifndef GAME_UI_PANELS_PANELS_H
#define GAME_UI_PANELS_PANELS_H

#include "game/narration/narrate.h"
#include "game/timeline/timeline.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/canvas.h"
#include "game/ui/term/pen.h"

/* --- status.c */
void draw_status(const View *view, Box box);
/* Draws the line about the chosen creature, at the top of the overlay. */
void draw_heading(const View *view, Box box);
void draw_sidebar(const View *view, Box box);

/* --- map_view.c */
/* Draws the map, and records the camera in `view`, so that clicks can be mapped to cells. */
void draw_map(View *view, Box box);

/* --- inventory.c */
void draw_inventory(const View *view, Box box);

/* Draws the menu of what the player can ask of a creature or an object, if that menu is open. */
void draw_offers(const View *view, Box box);

/* --- description.c */
/* The caller frees the description. */
char *describe_cell(const View *view, Cell cell);

/* --- log_view.c */
/* How many rows this turn's speech takes; 0 if nobody has spoken. */
int log_speech_height(const Timeline *timeline, int width);
/* If this turn's messages do not fit the box, only the speech is shown. */
void draw_log(const Timeline *timeline, Box box);

/* --- footer.c */
/* The rows needed to show the hint, notices and speech in full. In both functions, `hint` may be
 * NULL. */
int footer_least_height(const View *view, int width, const char *hint);
void draw_footer(const View *view, Box box, const char *hint);

/* --- The colours of creatures, items and terrain. */

/* The player's friends are underlined. */
Style creature_style(const View *view, const Actor *actor);

/* The actor's glyph. A disguised creature other than the player has the glyph of its disguise,
 * unless the overlay is on. */
const char *creature_glyph(const View *view, const Actor *actor);
/* Writes each status in its own colour, with its remaining turns and a space. */
void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor);
/* The glyph is NULL for a calm creature. */
Look mood_look(Mood mood);
Ink item_ink(const World *world, Item item);
Ink tone_ink(Tone tone);

#endif
