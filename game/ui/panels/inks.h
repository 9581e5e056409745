/* The colours of creatures, items and terrain. */
#ifndef GAME_UI_PANELS_INKS_H
#define GAME_UI_PANELS_INKS_H

#include "game/narration/mood.h"
#include "game/narration/narrate.h"
#include "game/ui/term/pen.h"

/* A monster has its faction's background. The player's friends are underlined, and neutrals have no
 * background. */
Style creature_style(const World *world, const Actor *actor);
/* Writes each status in its own colour, with its remaining turns and a space. */
void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor);
/* The glyph is 0 for a calm creature. */
Look mood_look(Mood mood);
Ink item_ink(const World *world, Item item);
Ink tone_ink(Tone tone);

#endif
