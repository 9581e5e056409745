/* A bar that shows how far a job has come, once it has taken over a second. */
#ifndef GAME_CONTENT_METER_H
#define GAME_CONTENT_METER_H

#include <stdbool.h>
#include <stdint.h>

/* Draws the bar's line; or, given "", takes it away. Returns false if the user wants the job
 * stopped. */
typedef bool MeterPainter(const char *line);

/* A job begins. Until the first does, nothing is shown. */
void meter_start(MeterPainter *paint);
/* On standard error, if that is a terminal. There, Ctrl-C ends the whole program. */
MeterPainter meter_paint_on_terminal;

/* Returns whether to go on. It is cheap enough to call for each step of the work. */
bool meter_show(const char *what, int64_t done, int64_t total);
/* Whether this job has been stopped. */
bool meter_is_stopped(void);
/* The same, for whoever tells the user so. The work that follows is a new job. */
bool meter_take_stop(void);
/* Before anything else is printed. */
void meter_hide(void);

#endif
