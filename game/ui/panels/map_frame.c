#include "game/ui/panels/map_frame.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/pen.h"

typedef enum {
    LIGHT_NONE,
    LIGHT_FAINT,
    LIGHT_FAIR,
    LIGHT_BRIGHT,
    LIGHT_OF_DAY, // the cell is lit without a lamp
} Light;

static Look terrain_look(Terrain terrain)
{
    static const Style styles[TERRAIN_COUNT] = {
        [TERRAIN_WALL] = {INK_STONE, .paper = PAPER_WALL},
        [TERRAIN_FLOOR] = {.ink = INK_GRAY},
        [TERRAIN_CLOSED_DOOR] = {INK_ORANGE, .is_bold = true},
        [TERRAIN_OPEN_DOOR] = {INK_ORANGE, .is_bold = true},
        [TERRAIN_BROKEN_DOOR] = {.ink = INK_BROWN},
        [TERRAIN_LOCKED_DOOR] = {INK_RED, .is_bold = true},
        [TERRAIN_SMOKE] = {INK_PLAIN, .paper = PAPER_BAR},
        [TERRAIN_BARS] = {.ink = INK_CYAN},
        [TERRAIN_WATER] = {INK_BLUE, .paper = PAPER_COOL},
        [TERRAIN_GRASS] = {.ink = INK_GREEN},
        [TERRAIN_STAIRS_UP] = {INK_PLAIN, .is_bold = true},
        [TERRAIN_STAIRS_DOWN] = {INK_PLAIN, .is_bold = true},
    };
    return (Look){terrain_info[terrain].glyph, styles[terrain]};
}

static Look item_look(const World *world, Item item)
{
    return (Look){item_of(world, item)->glyph[0], INKED(item_ink(world, item))};
}

static Light light_on_floor(const World *world, Cell cell)
{
    if (!level_tile(world_level(world), cell)->is_dark)
        return LIGHT_OF_DAY;
    const double share = lamplight_on(world, cell);
    return share > 0.65  ? LIGHT_BRIGHT
           : share > 0.4 ? LIGHT_FAIR
           : share > 0   ? LIGHT_FAINT
                         : LIGHT_NONE;
}

/* The light on a cell. A wall takes the light of the brightest ground beside it. */
static Light light_on(const World *world, Cell cell)
{
    if (level_terrain(world_level(world), cell) != TERRAIN_WALL)
        return light_on_floor(world, cell);
    Light most = LIGHT_NONE;
    for (int direction = 0; direction < DIRECTION_COUNT && most != LIGHT_OF_DAY; direction++) {
        const Cell beside = cell_step(cell, direction);
        const Light light = level_is_walkable(world_level(world), beside)
                                ? light_on_floor(world, beside)
                                : LIGHT_NONE;
        most = light > most ? light : most;
    }
    return most;
}

static Style lit_style(Style style, Light light)
{
    static const Paper glows[] = {PAPER_PLAIN, PAPER_GLOW_FAINT, PAPER_GLOW, PAPER_GLOW_BRIGHT};
    if (light == LIGHT_OF_DAY)
        return style;
    if (style.ink == INK_GRAY || style.ink == INK_STONE) // bare stone takes the light's colour
        style.ink = light == LIGHT_NONE ? INK_BLUE : INK_ORANGE;
    if (style.paper == PAPER_PLAIN)
        style.paper = glows[light];
    style.shade = light <= LIGHT_FAINT ? SHADE_SOFT : SHADE_FULL;
    return style;
}

static Look dimmed(Look look)
{
    look.style.shade = SHADE_DIM;
    look.style.paper = look.style.paper == PAPER_WALL ? PAPER_SHADOW : PAPER_PLAIN;
    return look;
}

bool map_sees(const MapFrame *frame, Cell cell)
{
    return !frame->viewer || views_cell(frame->world, frame->viewer, cell);
}

static Look bare_look(const MapFrame *frame, Cell cell)
{
    const Level *level = world_level(frame->world);
    const Tile *tile = level_tile(level, cell);
    const bool is_solid_rock = level_walls_around(level, cell) > DIRECTION_COUNT;
    const bool is_seen = !is_solid_rock && map_sees(frame, cell);
    if (is_solid_rock || (!is_seen && !frame->chosen && !tile->seen_terrain))
        return (Look){.glyph = ' '};
    if (!is_seen && !frame->chosen)
        return dimmed(tile->seen_item ? item_look(frame->world, tile->seen_item - 1)
                                      : terrain_look((Terrain)(tile->seen_terrain - 1)));

    const Pile pile = apparent_pile(frame->world, cell);
    const bool shows_pile = pile.count > 0 && (is_seen || frame->shows_truth);
    Look look =
        shows_pile ? item_look(frame->world, pile.item) : terrain_look(level_terrain(level, cell));
    if (!is_seen && !shows_pile)
        return dimmed(look);
    look.style.is_bold |= shows_pile;
    look.style = lit_style(look.style, light_on(frame->world, cell));
    return look;
}

/* A layer's mark replaces plain floor, but only tints other terrain. */
Look ground_look(const MapFrame *frame, Cell cell)
{
    Look look = bare_look(frame, cell);
    if (!frame->chosen || level_terrain(world_level(frame->world), cell) == TERRAIN_WALL)
        return look;
    const Look mark = layer_rules(frame->shown_layer)->mark(&frame->layer, cell);
    if (mark.glyph && look.glyph == terrain_info[TERRAIN_FLOOR].glyph)
        return mark;
    if (mark.glyph) {
        look.style.paper = mark.style.paper;
        look.style.shade = SHADE_FULL;
    }
    return look;
}

bool map_shows(const MapFrame *frame, Cell cell)
{
    return camera_shows(&frame->camera, cell) && level_contains(world_level(frame->world), cell);
}

void map_put(const MapFrame *frame, Cell cell, Style style, const char *glyph)
{
    if (!map_shows(frame, cell))
        return;
    const Box box = camera_box_of(&frame->camera, cell);
    if (draw_glyph_within(box.x, box.y, box.width, style, glyph) < box.width)
        draw_glyph(box.x + 1, box.y, (Style){.paper = style.paper}, " ");
}

void map_put_over(const MapFrame *frame, Cell cell, Style style, const char *glyph)
{
    if (style.paper == PAPER_PLAIN && map_shows(frame, cell))
        style.paper = ground_look(frame, cell).style.paper;
    map_put(frame, cell, style, glyph);
}

/* Ground that has no gaps, such as a wall, fills both columns of a wide cell. */
static bool fills_cell(const MapFrame *frame, Cell cell, char glyph)
{
    const Terrain terrain = level_terrain(world_level(frame->world), cell);
    return glyph == terrain_info[terrain].glyph &&
           (terrain == TERRAIN_WALL || terrain == TERRAIN_WATER || terrain == TERRAIN_GRASS ||
            terrain == TERRAIN_SMOKE);
}

void draw_ground(const MapFrame *frame)
{
    const Camera *camera = &frame->camera;
    for (int i = 0; i < camera->columns * camera->box.height; i++) {
        const Cell cell =
            cell_at(camera->corner.x + i % camera->columns, camera->corner.y + i / camera->columns);
        if (!map_shows(frame, cell))
            continue;
        const Look look = ground_look(frame, cell);
        const char glyph[] = {look.glyph, '\0'};
        map_put(frame, cell, look.style, glyph);
        const Box box = camera_box_of(camera, cell);
        if (box.width > 1 && fills_cell(frame, cell, look.glyph))
            draw_glyph(box.x + 1, box.y, look.style, glyph);
    }
}
