/* A progress bar, which appears once a job has run for a second. */
#ifndef GAME_CONTENT_METER_H
#define GAME_CONTENT_METER_H

#include <stdbool.h>
#include <stdint.h>

/* Draws the bar, or erases it if `line` is "". Returns false if the user wants to stop the job. */
typedef bool MeterPainter(const char *line);

/* Begins a job. No bar is shown until this function has been called. */
void meter_start(MeterPainter *paint);
/* Draws on standard error, if that is a terminal. Ctrl-C there ends the whole program. */
MeterPainter meter_paint_on_terminal;

/* Updates the bar, and returns false if the job should stop. It is cheap enough to call at every
 * step. */
bool meter_show(const char *what, int64_t done, int64_t total);
bool meter_is_stopped(void);
/* Like meter_is_stopped, but also clears the flag. Call it when reporting the stop to the user. */
bool meter_take_stop(void);
/* Erases the bar. Call this before printing anything else. */
void meter_hide(void);

#endif
