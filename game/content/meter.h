/* A bar on the terminal's last line, for a command that has taken over a second. Where standard
 * error is no terminal, it writes nothing. */
#ifndef GAME_CONTENT_METER_H
#define GAME_CONTENT_METER_H

#include <stdbool.h>
#include <stdint.h>

/* It is off to begin with, and must be off while anything else draws on the terminal. */
void meter_switch(bool is_on);
/* It is cheap enough to call for each step of the work. */
void meter_show(const char *what, int64_t done, int64_t total);
/* Before anything else is printed. */
void meter_hide(void);

#endif
