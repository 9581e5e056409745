#include "game/ui/panels/map_frame.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/pen.h"

static bool is_wall(const MapFrame *frame, Cell cell)
{
    return level_terrain(world_level(frame->world), cell) == TERRAIN_WALL;
}

/* Terrain has dim colours, so that creatures are the brightest things on the map. */
static Look terrain_look(Terrain terrain)
{
    static const Look looks[TERRAIN_COUNT] = {
        [TERRAIN_WALL] = {"#", {INK_GRAY, .paper = PAPER_WALL}},
        [TERRAIN_FLOOR] = {"·", {.ink = INK_FAINT}},
        [TERRAIN_CLOSED_DOOR] = {.style = {INK_ORANGE, .shade = SHADE_SOFT}},
        [TERRAIN_OPEN_DOOR] = {.style = {INK_ORANGE, .shade = SHADE_SOFT}},
        [TERRAIN_BROKEN_DOOR] = {.style = {INK_BROWN, .shade = SHADE_SOFT}},
        [TERRAIN_LOCKED_DOOR] = {.style = {INK_RED, .shade = SHADE_SOFT}},
        [TERRAIN_SMOKE] = {.style = {INK_GRAY, .paper = PAPER_BAR}},
        [TERRAIN_BARS] = {.style = {.ink = INK_GRAY}},
        [TERRAIN_WATER] = {"≈", {INK_BLUE, .shade = SHADE_SOFT}},
        [TERRAIN_GRASS] = {.style = {INK_GREEN, .shade = SHADE_SOFT}},
        [TERRAIN_STAIRS_UP] = {.style = {.ink = INK_PLAIN}},
        [TERRAIN_STAIRS_DOWN] = {.style = {.ink = INK_PLAIN}},
    };
    Look look = looks[terrain];
    if (terrain == TERRAIN_WALL && canvas_is_rich())
        look.glyph = " ";
    look.glyph = look.glyph ? look.glyph : &terrain_info[terrain].glyph;
    return look;
}

static Look item_look(const World *world, Item item)
{
    return (Look){item_of(world, item)->glyph, INKED(item_ink(world, item))};
}

/* The light on a cell. A wall takes the light of the brightest ground beside it. Returns false if
 * the cell is lit without any lamp. */
static bool find_lamplight(const MapFrame *frame, Cell cell, Lamplight *light)
{
    const Level *level = world_level(frame->world);
    *light = (Lamplight){0};
    if (!is_wall(frame, cell)) {
        const bool is_dark = level_tile(level, cell)->is_dark;
        *light = is_dark ? lamplight_on(frame->world, cell) : *light;
        return is_dark;
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell beside = cell_step(cell, direction);
        Lamplight there = {0};
        if (level_is_walkable(level, beside) && !is_wall(frame, beside) &&
            !find_lamplight(frame, beside, &there))
            return false;
        *light = there.share > light->share ? there : *light;
    }
    return true;
}

static Look dimmed(Look look)
{
    look.style.shade = SHADE_DIM;
    look.style.paper = look.style.paper == PAPER_WALL ? PAPER_SHADOW : PAPER_PLAIN;
    return look;
}

static Look in_its_light(const MapFrame *frame, Cell cell, Look look)
{
    const double bright = 0.45;
    Lamplight light;
    if (!find_lamplight(frame, cell, &light))
        return look;
    if (light.share == 0)
        return look.style.is_bold ? look : dimmed(look);
    look.style.glow = (Glow){(Ink)light.color, light.share};
    if (look.style.ink == INK_FAINT) { // bare floor takes the colour of the light
        look.style.ink = (Ink)light.color;
        look.style.shade = light.share > bright || !canvas_is_rich() ? SHADE_SOFT : SHADE_DIM;
    }
    return look;
}

bool map_sees(const MapFrame *frame, Cell cell)
{
    return !frame->viewer || views_cell(frame->world, frame->viewer, cell);
}

/* Whether the user may be shown the cell's terrain. */
static bool is_known(const MapFrame *frame, Cell cell)
{
    return frame->shows_terrain || level_tile(world_level(frame->world), cell)->seen_terrain ||
           map_sees(frame, cell);
}

static Look bare_look(const MapFrame *frame, Cell cell)
{
    const Level *level = world_level(frame->world);
    const Tile *tile = level_tile(level, cell);
    const bool is_solid_rock = level_walls_around(level, cell) > DIRECTION_COUNT;
    if (is_solid_rock || !is_known(frame, cell))
        return (Look){.glyph = " "};
    const bool is_seen = map_sees(frame, cell);
    if (!is_seen && !frame->shows_terrain)
        return dimmed(tile->seen_item ? item_look(frame->world, tile->seen_item - 1)
                                      : terrain_look((Terrain)(tile->seen_terrain - 1)));
    const Pile pile = apparent_pile(frame->world, cell);
    const bool shows_pile = pile.count > 0 && (is_seen || frame->shows_truth);
    Look look =
        shows_pile ? item_look(frame->world, pile.item) : terrain_look(level_terrain(level, cell));
    look.style.is_bold = shows_pile;
    return is_seen || frame->shows_truth ? in_its_light(frame, cell, look) : dimmed(look);
}

static bool is_bare_floor(Look ground)
{
    return ground.glyph == terrain_look(TERRAIN_FLOOR).glyph;
}

/* Combines a cell's look with a layer's mark. The mark's glyph replaces bare floor. On anything
 * else the mark only tints the background, so that it hides nothing. */
static Look with_mark(Look ground, Look mark)
{
    const Style beneath = ground.style;
    if (mark.glyph && is_bare_floor(ground))
        ground = mark;
    else if (beneath.ink == INK_FAINT)
        ground.style = INKED(INK_GRAY);
    ground.style.paper = mark.style.paper != PAPER_PLAIN ? mark.style.paper : beneath.paper;
    ground.style.glow = beneath.glow;
    return ground;
}

Look ground_look(const MapFrame *frame, Cell cell)
{
    const Look look = bare_look(frame, cell);
    if (!frame->chosen || is_wall(frame, cell) || !is_known(frame, cell))
        return look;
    const Look mark = layer_mark(frame->shown_layer, &frame->layer, cell);
    return mark.glyph || mark.style.paper != PAPER_PLAIN ? with_mark(look, mark) : look;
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
    if (draw_glyph_within(box.x, box.y, box.width, style, glyph) == box.width)
        return;
    style.is_underlined = false;
    draw_glyph(box.x + 1, box.y, style, " ");
}

void map_put_over(const MapFrame *frame, Cell cell, Style style, const char *glyph)
{
    if (style.paper == PAPER_PLAIN && !style.is_reversed && map_shows(frame, cell)) {
        const Style ground = ground_look(frame, cell).style;
        style.paper = ground.paper;
        style.glow = ground.glow;
    }
    map_put(frame, cell, style, glyph);
}

void map_mark(const MapFrame *frame, Cell cell, Look mark)
{
    if (!map_shows(frame, cell) || !is_known(frame, cell))
        return;
    const Look bare = bare_look(frame, cell);
    Look look = is_bare_floor(bare) ? mark : bare;
    look.style.is_underlined = !is_bare_floor(bare);
    look.style.is_reversed = mark.style.is_reversed;
    look.style.paper = mark.style.paper;
    map_put_over(frame, cell, look.style, look.glyph);
}

/* Ground that has no gaps, such as a wall, fills both columns of a wide cell. */
static bool fills_cell(const MapFrame *frame, Cell cell, Look look)
{
    const Terrain terrain = level_terrain(world_level(frame->world), cell);
    return (terrain == TERRAIN_WALL || terrain == TERRAIN_SMOKE) &&
           look.glyph == terrain_look(terrain).glyph;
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
        map_put(frame, cell, look.style, look.glyph);
        const Box box = camera_box_of(camera, cell);
        if (box.width > 1 && fills_cell(frame, cell, look))
            draw_glyph(box.x + 1, box.y, look.style, look.glyph);
    }
}
