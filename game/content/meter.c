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
    MeterPainter *paint;
    int64_t due; // when to draw next
    bool is_shown;
    bool is_stopped;
} meter;

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool meter_paint_on_terminal(const char *line)
{
    static int width; // the width of the line that was drawn last
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%*s\r", width, "");
        width = *line ? fprintf(stderr, "%s; Ctrl-C stops", line) : 0;
    }
    return true;
}

void meter_start(MeterPainter *paint)
{
    meter_hide();
    meter.paint = paint;
    meter.is_stopped = false;
    meter.due = milliseconds() + FIRST_AFTER_MS;
}

bool meter_show(const char *what, int64_t done, int64_t total)
{
    static const char full_bar[BAR_WIDTH + 1] = "##############################";
    if (!meter.paint || meter.is_stopped || total <= 0 || milliseconds() < meter.due)
        return !meter.is_stopped;
    char line[100];
    snprintf(line, sizeof line, "[%-*.*s] %" PRId64 "/%" PRId64 " %s", BAR_WIDTH,
             (int)((double)done / (double)total * BAR_WIDTH), full_bar, done, total, what);
    meter.is_stopped = !meter.paint(line);
    meter.is_shown = true;
    meter.due = milliseconds() + REDRAWN_AFTER_MS;
    return !meter.is_stopped;
}

bool meter_is_stopped(void)
{
    return meter.is_stopped;
}

bool meter_take_stop(void)
{
    const bool was_stopped = meter.is_stopped;
    if (was_stopped)
        meter_start(meter.paint);
    return was_stopped;
}

void meter_hide(void)
{
    if (meter.is_shown)
        meter.paint("");
    meter.is_shown = false;
}
