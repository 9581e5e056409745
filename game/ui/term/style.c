#include "game/ui/term/style.h"

#include <math.h>

enum {
    FIRST_IN_CUBE = 16,
    FIRST_GRAY = 232,
    GLOW_STEPS = 6, // how many of the palette's grays the brightest light raises a background by
};

static const int inks[INK_COUNT][SHADE_COUNT] = {
    [INK_PLAIN] = {254, 250, 245},  [INK_GRAY] = {246, 243, 240},  [INK_RED] = {203, 167, 95},
    [INK_ORANGE] = {215, 173, 94},  [INK_BROWN] = {180, 137, 95},  [INK_YELLOW] = {221, 179, 101},
    [INK_GREEN] = {114, 65, 22},    [INK_CYAN] = {80, 73, 23},     [INK_BLUE] = {111, 31, 24},
    [INK_MAGENTA] = {213, 133, 96}, [INK_FAINT] = {242, 240, 237},
};

static const int papers[PAPER_COUNT] = {
    [PAPER_PLAIN] = 232,
    [PAPER_BAR] = 235,
    [PAPER_WALL] = 238,
    [PAPER_SHADOW] = 236,
    [PAPER_BLUE] = 17,
    [PAPER_TEAL] = 23,
    [PAPER_GREEN] = 22,
    [PAPER_AMBER] = 94,
    [PAPER_RED] = 52,
    [PAPER_HEAT] = 17,
    53,
    89,
    125,
    166,
};

ColourPair style_palette_colours(Style style)
{
    const int paper = papers[style.paper];
    const int steps =
        paper >= FIRST_GRAY ? (int)ceil(pow(style.glow.strength, 1.5) * GLOW_STEPS) : 0;
    return (ColourPair){inks[style.ink][style.shade], paper + steps};
}

static int rgb_of(int palette_number)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (palette_number >= FIRST_GRAY)
        return (8 + 10 * (palette_number - FIRST_GRAY)) * 0x010101;
    const int cube = palette_number - FIRST_IN_CUBE;
    return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

/* Moves each channel of `base` that share of the way towards `tint`. */
static int blend(int base, int tint, double share)
{
    int blended = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int from = base >> shift & 0xff;
        const int to = tint >> shift & 0xff;
        blended |= (int)round(from + (to - from) * share) << shift;
    }
    return blended;
}

ColourPair style_direct_colours(Style style)
{
    const double brightest_share = 0.42;
    const int flame = 0xff7020; // lights are blended towards this orange, as dim yellow looks olive
    const int light = blend(rgb_of(inks[style.glow.ink][SHADE_FULL]), flame, 0.35);
    return (ColourPair){
        rgb_of(inks[style.ink][style.shade]),
        blend(rgb_of(papers[style.paper]), light, pow(style.glow.strength, 2) * brightest_share)};
}
