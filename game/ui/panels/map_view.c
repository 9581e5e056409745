#include "game/ui/panels/map_view.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/rules/combat_rules.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/layers.h"
#include "game/ui/panels/selection.h"
#include "game/ui/term/pen.h"

typedef struct {
    View *view;
    World *world;
    Box box;
    Cell corner;
    Actor *chosen;       // NULL with the overlay off
    const Actor *viewer; // whose eyes; NULL for an onlooker's
    bool shows_truth;
    Layer shown_layer;
    HeatMap scores;
    LayerFrame layer;
} MapFrame;

static Look ground_look(Terrain terrain)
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

static bool is_solid_rock(const Level *level, Cell cell)
{
    return level_walls_around(level, cell) > DIRECTION_COUNT;
}

static Look cell_look(const MapFrame *frame, Cell cell)
{
    const Level *level = world_level(frame->world);
    const Tile *tile = level_tile(level, cell);
    const Terrain terrain = level_terrain(level, cell);
    const bool is_seen = !frame->viewer || views_cell(frame->world, frame->viewer, cell);
    if (is_solid_rock(level, cell) || (!is_seen && !frame->chosen && !tile->seen_terrain))
        return (Look){.glyph = ' '};
    if (!is_seen && !frame->chosen)
        return (Look){(char)(tile->seen_item ? item_of(frame->world, tile->seen_item - 1)->glyph[0]
                                             : terrain_info[tile->seen_terrain - 1].glyph),
                      INKED(INK_FAINT)};
    if (tile->pile.count > 0 && (is_seen || frame->shows_truth))
        return (Look){item_of(frame->world, tile->pile.item)->glyph[0],
                      BOLD(item_ink(frame->world, tile->pile.item))};
    Look look = ground_look(terrain);
    if (!is_seen)
        look.style = INKED(INK_FAINT);
    else if (terrain == TERRAIN_FLOOR && tile->is_dark)
        look.style.ink = is_lit(frame->world, cell) ? INK_ORANGE : INK_BLUE;
    return look;
}

/* A layer takes over plain floor, and only tints the rest. */
static Look marked_look(const MapFrame *frame, Cell cell)
{
    Look look = cell_look(frame, cell);
    if (!frame->chosen || level_terrain(world_level(frame->world), cell) == TERRAIN_WALL)
        return look;
    const Look mark = layer_rules(frame->shown_layer)->mark(&frame->layer, cell);
    if (mark.glyph && look.glyph == terrain_info[TERRAIN_FLOOR].glyph)
        return mark;
    if (mark.glyph) {
        look.style.paper = mark.style.paper;
        look.style.ink = look.style.ink == INK_FAINT ? INK_GRAY : look.style.ink;
    }
    return look;
}

static void put(const MapFrame *frame, Cell cell, Style style, const char *glyph)
{
    const int x = cell.x - frame->corner.x;
    const int y = cell.y - frame->corner.y;
    if (x >= 0 && y >= 0 && x < frame->box.width && y < frame->box.height &&
        level_contains(world_level(frame->world), cell))
        draw_glyph(frame->box.x + x, frame->box.y + y, style, glyph);
}

/* Keeps the background that the cell has. */
static void put_over(const MapFrame *frame, Cell cell, Style style, const char *glyph)
{
    if (style.paper == PAPER_PLAIN && level_contains(world_level(frame->world), cell))
        style.paper = marked_look(frame, cell).style.paper;
    put(frame, cell, style, glyph);
}

static void draw_plan(const MapFrame *frame)
{
    const Plan *plan = &frame->chosen->plan;
    if (plan->kind == PLAN_NONE || frame->world->turn - plan->used_on > 1 ||
        !same_cell(plan->from, frame->chosen->at))
        return;
    Cell cell = plan->from;
    for (int step = plan->next; step < plan->length && step < PLAN_STEPS; step++) {
        cell = cell_step(cell, plan->steps[step]);
        put_over(frame, cell, INKED(INK_CYAN), "o");
    }
    if (frame->shown_layer == LAYER_PATH && plan->kind != PLAN_ESCAPE)
        put_over(frame, plan->goal, BOLD(INK_CYAN), "X");
}

/* Where it thinks that something is, from what it remembers or was told; and any place that it
 * shows. */
static void draw_beliefs(const MapFrame *frame)
{
    const BtAgent agent = AGENT_OF(frame->world, frame->chosen, NULL);
    for (BtKey key = 1; key <= bt_tree_key_count(agent.tree); key++) {
        const BtKeyInfo *info = bt_key_info(agent.tree, key);
        const BtValue value = bt_board_get(&agent, key).value;
        const bool is_memory =
            info->host ? info->host->forget && info->is_used : value.kind == BT_ENTITY;
        const bool is_asked = frame->view->is_asking && key == frame->view->asked_key;
        const bool is_shown = words_have(species_of(frame->world, frame->chosen)->shows,
                                         bt_key_name(agent.tree, key));
        if (bt_value_has_place(value) && (is_memory || is_asked || is_shown))
            put_over(frame, value.place,
                     (Style){INK_MAGENTA, .is_bold = true, .is_reversed = is_asked}, "?");
    }
}

static bool is_seen_in(const MapFrame *frame, const Actor *actor)
{
    return !frame->viewer || actor == frame->viewer ||
           perceives(frame->world, frame->viewer, actor);
}

static bool is_drawn_in(const MapFrame *frame, const Actor *actor)
{
    if (species_of(frame->world, actor)->hidden) // only with the overlay
        return frame->chosen && (frame->shows_truth || actor == frame->chosen);
    return frame->shows_truth || is_seen_in(frame, actor);
}

/* The cells that a wind-up would hit. Whoever is on one keeps their glyph. */
static void draw_threat(const MapFrame *frame, const Actor *actor)
{
    static const Ability blow = {0};
    const World *world = frame->world;
    const Ability *ability = abilities_find(species_of(world, actor)->abilities, actor->winding);
    ability = ability ? ability : &blow;
    const Cell centre = ability_centre(world, ability, actor->at, actor->aim);
    for (int y = centre.y - ability->radius; y <= centre.y + ability->radius; y++) {
        for (int x = centre.x - ability->radius; x <= centre.x + ability->radius; x++) {
            const Actor *there = world_actor_at(world, cell_at(x, y));
            if (there != actor && ability_covers(world, ability, centre, cell_at(x, y)))
                put(frame, cell_at(x, y), (Style){INK_RED, PAPER_ALARM, .is_bold = true},
                    there && is_drawn_in(frame, there) ? species_of(world, there)->glyph : "X");
        }
    }
}

static void draw_actor(const MapFrame *frame, const Actor *actor)
{
    const World *world = frame->world;
    assert(actor);
    const bool is_seen = is_seen_in(frame, actor);
    if (!is_drawn_in(frame, actor))
        return;
    Style style = creature_style(world, actor);
    style.is_bold = is_seen && actor->body != BODY_ASLEEP;
    style.is_reversed = actor == frame->chosen;
    if (actor->body == BODY_WINDING_UP)
        style.paper = PAPER_ALARM;
    put_over(frame, actor->at, style, species_of(world, actor)->glyph);
}

static void draw_actors(const MapFrame *frame)
{
    const Cell centre =
        cell_at(frame->corner.x + frame->box.width / 2, frame->corner.y + frame->box.height / 2);
    const int radius = bt_max(frame->box.width, frame->box.height) / 2 + 1;
    EACH_NEAR (cell, &frame->world->scratch->objects, centre, radius) {
        EACH_OBJECT_AT (object, frame->world, cell)
            draw_actor(frame, object);
    }
    EACH_NEAR (cell, &frame->world->scratch->bodies, centre, radius)
        draw_actor(frame, world_actor_at(frame->world, cell));
    EACH_NEAR (cell, &frame->world->scratch->bodies, centre, radius) {
        const Actor *actor = world_actor_at(frame->world, cell);
        if (actor && actor->body == BODY_WINDING_UP && is_drawn_in(frame, actor))
            draw_threat(frame, actor);
    }
    const Actor *player = world_player(frame->world);
    if (player && (frame->world->is_ghost || player->body == BODY_DEAD) &&
        (frame->viewer == player || frame->shows_truth))
        put_over(frame, player->at, BOLD(player->body == BODY_DEAD ? INK_RED : INK_CYAN), "@");
}

static void draw_cursor(const MapFrame *frame)
{
    const Controls *controls = &frame->view->controls;
    const Actor *player = world_player(frame->world);
    if (controls->deed.kind == ACTION_THROW || controls->deed.kind == ACTION_SHOOT) {
        Cell cell = player->at;
        for (int step = 1; step < cell_distance(player->at, controls->cursor) &&
                           missile_advance(frame->world, player->at, controls->cursor, step, &cell);
             step++) {
            if (perceived_at(frame->world, player, cell))
                break;
            put_over(frame, cell, INKED(INK_ORANGE), "*");
        }
    }
    const Actor *actor =
        actor_shown_at(frame->world, controls->cursor, frame->shows_truth && frame->chosen);
    const char ground[] = {marked_look(frame, controls->cursor).glyph, '\0'};
    put(frame, controls->cursor, (Style){INK_ORANGE, .is_reversed = true},
        actor ? species_of(frame->world, actor)->glyph : ground);
}

/* Centres a map that fits; otherwise follows `focus`, without leaving the map. */
static int corner_for(int focus, int map_size, int view_size)
{
    if (map_size <= view_size)
        return (map_size - view_size) / 2;
    return bt_clamp(focus - view_size / 2, 0, map_size - view_size);
}

/* The cursor; or else the player and the chosen creature, and the creature if both do not fit. */
static Cell point_of_interest(const MapFrame *frame)
{
    const Level *level = world_level(frame->world);
    const Actor *player = world_player(frame->world);
    if (frame->view->controls.asking == ASKING_PLACE)
        return frame->view->controls.cursor;
    if (!frame->chosen)
        return player ? player->at : cell_at(level->width / 2, level->height / 2);
    const Cell other = frame->chosen->at;
    if (!player || abs(player->at.x - other.x) > frame->box.width - 3 ||
        abs(player->at.y - other.y) > frame->box.height - 3)
        return other;
    return cell_at((player->at.x + other.x) / 2, (player->at.y + other.y) / 2);
}

static MapFrame begin_frame(View *view, Box box)
{
    World *world = view_world(view);
    MapFrame frame = {.view = view,
                      .world = world,
                      .box = box,
                      .chosen = view->shows_overlay ? view_chosen(view) : NULL};
    frame.shown_layer = view_layer(view);
    const bool is_its_view = frame.chosen && view->shows_its_view;
    frame.viewer = is_its_view ? frame.chosen : world->is_ghost ? NULL : world_player(world);
    frame.shows_truth = !is_its_view && (frame.chosen || !frame.viewer);
    if (frame.chosen) {
        Pen pen = pen_at(box_inset(box_take_bottom(&frame.box, 1), 1), 0);
        if (frame.chosen->id == view->rerun.who)
            pen_write_keys(&pen, PAPER_PLAIN, "x old route");
        pen_write_keys(&pen, PAPER_PLAIN,
                       is_its_view ? "V only what it knows   ? belief"
                                   : layer_rules(frame.shown_layer)->legend);
    }
    const Cell focus = point_of_interest(&frame);
    frame.corner = cell_at(corner_for(focus.x, world_level(world)->width, frame.box.width),
                           corner_for(focus.y, world_level(world)->height, frame.box.height));
    frame.layer = (LayerFrame){.world = world, .actor = frame.chosen};
    if (frame.chosen && layer_rules(frame.shown_layer)->prepare)
        layer_rules(frame.shown_layer)->prepare(&frame.layer);
    return frame;
}

void draw_map(View *view, Box box)
{
    MapFrame frame = begin_frame(view, box);
    if (frame.shown_layer == LAYER_SCORES)
        frame.scores = view_heat_map(view);
    frame.layer.scores = &frame.scores;
    view->map_box = frame.box;
    view->map_corner = frame.corner;
    for (int y = 0; y < frame.box.height; y++) {
        for (int x = 0; x < frame.box.width; x++) {
            const Cell cell = cell_at(frame.corner.x + x, frame.corner.y + y);
            const Look look = level_contains(world_level(frame.world), cell)
                                  ? marked_look(&frame, cell)
                                  : (Look){0};
            if (look.glyph)
                put(&frame, cell, look.style, (const char[]){look.glyph, '\0'});
        }
    }
    for (int i = 0;
         frame.chosen && frame.chosen->id == view->rerun.who && i < view->rerun.old_route.count;
         i++)
        put_over(&frame, view->rerun.old_route.items[i], INKED(INK_BROWN), "x");
    if (frame.chosen && layer_rules(frame.shown_layer)->shows_plan)
        draw_plan(&frame);
    if (frame.chosen && frame.shown_layer != LAYER_NONE && frame.shown_layer != LAYER_SCORES)
        draw_beliefs(&frame);
    draw_actors(&frame);
    if (view->controls.asking == ASKING_PLACE)
        draw_cursor(&frame);
    heat_map_release(&frame.scores);
}
