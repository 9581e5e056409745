#include "game/content/meter.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    FIRST_AFTER_MS = 1000,
    REDRAWN_AFTER_MS = 100,
};

static struct {
    bool is_on;
    int64_t due; // for the next drawing
    int width;   // of what is on the screen
} meter;

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void meter_switch(bool is_on)
{
    meter_hide();
    meter.is_on = is_on && isatty(STDERR_FILENO);
    meter.due = milliseconds() + FIRST_AFTER_MS;
}

void meter_show(const char *what, int64_t done, int64_t total)
{
    static const char full_bar[BAR_WIDTH + 1] = "##############################";
    if (!meter.is_on || total <= 0 || milliseconds() < meter.due)
        return;
    meter_hide();
    meter.due = milliseconds() + REDRAWN_AFTER_MS;
    meter.width =
        fprintf(stderr, "[%-*.*s] %" PRId64 "/%" PRId64 " %s; Ctrl-C stops", BAR_WIDTH,
                (int)((double)done / (double)total * BAR_WIDTH), full_bar, done, total, what);
}

void meter_hide(void)
{
    if (meter.width > 0)
        fprintf(stderr, "\r%*s\r", meter.width, "");
    meter.width = 0;
}
