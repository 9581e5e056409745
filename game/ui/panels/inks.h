/* The colours of the world's things. */
#ifndef GAME_UI_PANELS_INKS_H
#define GAME_UI_PANELS_INKS_H

#include "game/narration/mood.h"
#include "game/narration/narrate.h"
#include "game/ui/term/pen.h"

/* A monster's paper is its faction's. The player's friends are underlined, and the neutral have no
 * paper. */
Style creature_style(const World *world, const Actor *actor);
/* Each in its own colour, with the turns that it has left, and a space. */
void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor);
/* Its glyph is 0 for a calm one. */
Look mood_look(Mood mood);
Ink item_ink(const World *world, Item item);
Ink tone_ink(Tone tone);

#endif
