/* The colours of the world's things. */
#ifndef GAME_UI_PANELS_INKS_H
#define GAME_UI_PANELS_INKS_H

#include "game/narration/narrate.h"
#include "game/ui/term/canvas.h"

Style creature_style(const World *world, const Actor *actor);
Ink item_ink(Item item);
Ink tone_ink(Tone tone);

#endif
