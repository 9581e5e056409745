/* The latest messages, with a line for each turn. */
#ifndef GAME_UI_PANELS_LOG_VIEW_H
#define GAME_UI_PANELS_LOG_VIEW_H

#include "game/timeline/timeline.h"
#include "game/ui/term/canvas.h"

/* How many rows this turn's speech takes; 0 if nobody has spoken. */
int log_speech_height(const Timeline *timeline, int width);
/* If this turn's line is too long for the box, speech is what stays of it. */
void draw_log(const Timeline *timeline, Box box);

#endif
