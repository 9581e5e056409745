/* The map. It shows what the player sees and remembers; with the overlay on, the whole truth, with
 * the chosen creature's beliefs beside it. */
#include "game/sim/rules/combat_rules.h"
#include "game/ui/panels/layers.h"

typedef struct {
    Ui *ui;
    World *world;
    Box box;
    Cell corner;
    Actor *chosen;       // NULL with the overlay off
    const Actor *viewer; // whose eyes; NULL for an onlooker's
    bool shows_truth;
    LayerView layer;
} MapView;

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

static Look cell_look(const MapView *view, Cell cell)
{
    const Level *level = world_level(view->world);
    const Tile *tile = level_tile(level, cell);
    const Terrain terrain = level_terrain(level, cell);
    const bool is_seen = !view->viewer || views_cell(view->world, view->viewer, cell);
    if (is_solid_rock(level, cell) || (!is_seen && !view->chosen && !tile->seen_terrain))
        return (Look){.glyph = ' '};
    if (!is_seen && !view->chosen)
        return (Look){(char)(tile->seen_item ? item_info[tile->seen_item - 1].glyph
                                             : terrain_info[tile->seen_terrain - 1].glyph),
                      INKED(INK_FAINT)};
    if (tile->pile.count > 0 && (is_seen || view->shows_truth))
        return (Look){item_info[tile->pile.item].glyph, BOLD(item_ink(tile->pile.item))};
    Look look = ground_look(terrain);
    if (!is_seen)
        look.style = INKED(INK_FAINT);
    else if (terrain == TERRAIN_FLOOR && tile->is_dark)
        look.style.ink = is_lit(view->world, cell) ? INK_ORANGE : INK_BLUE;
    return look;
}

/* A layer takes over plain floor, and only tints the rest. */
static Look marked_look(const MapView *view, Cell cell)
{
    Look look = cell_look(view, cell);
    if (!view->chosen || level_terrain(world_level(view->world), cell) == TERRAIN_WALL)
        return look;
    const Look mark = layer_rules(view->ui->layer)->mark(&view->layer, cell);
    if (mark.glyph && look.glyph == terrain_info[TERRAIN_FLOOR].glyph)
        return mark;
    if (mark.glyph) {
        look.style.paper = mark.style.paper;
        look.style.ink = look.style.ink == INK_FAINT ? INK_GRAY : look.style.ink;
    }
    return look;
}

static void put(const MapView *view, Cell cell, Style style, const char *glyph)
{
    const int x = cell.x - view->corner.x;
    const int y = cell.y - view->corner.y;
    if (x >= 0 && y >= 0 && x < view->box.width && y < view->box.height &&
        level_contains(world_level(view->world), cell))
        draw_glyph(view->box.x + x, view->box.y + y, style, glyph);
}

/* Keeps the background that the cell has. */
static void put_over(const MapView *view, Cell cell, Style style, const char *glyph)
{
    if (style.paper == PAPER_PLAIN && level_contains(world_level(view->world), cell))
        style.paper = marked_look(view, cell).style.paper;
    put(view, cell, style, glyph);
}

static void draw_plan(const MapView *view)
{
    const Plan *plan = &view->chosen->plan;
    if (plan->kind == PLAN_NONE || view->world->turn - plan->used_on > 1 ||
        !same_cell(plan->from, view->chosen->at))
        return;
    Cell cell = plan->from;
    for (int step = plan->next; step < plan->length && step < PLAN_STEPS; step++) {
        cell = cell_step(cell, plan->steps[step]);
        put_over(view, cell, INKED(INK_CYAN), "o");
    }
    if (view->ui->layer == LAYER_PATH && plan->kind != PLAN_ESCAPE)
        put_over(view, plan->goal, BOLD(INK_CYAN), "X");
}

/* Where it thinks that something is, from what it remembers or was told. */
static void draw_beliefs(const MapView *view)
{
    const BtAgent agent = AGENT_OF(view->world, view->chosen, NULL);
    for (BtKey key = 1; key <= bt_tree_key_count(agent.tree); key++) {
        const BtKeyInfo *info = bt_key_info(agent.tree, key);
        const BtValue value = bt_board_get(&agent, key).value;
        const bool is_memory =
            info->host ? info->host->forget && info->is_used : value.kind == BT_ENTITY;
        const bool is_asked = view->ui->mode == &why_mode && key == view->ui->asked_key;
        if (bt_value_has_place(value) && (is_memory || is_asked))
            put_over(view, value.place,
                     (Style){INK_MAGENTA, .is_bold = true, .is_reversed = is_asked}, "?");
    }
}

static void draw_actor(const MapView *view, const Actor *actor)
{
    const World *world = view->world;
    const bool is_seen =
        !view->viewer || actor == view->viewer || perceives(world, view->viewer, actor);
    if (!is_seen && !view->shows_truth)
        return;
    if (actor->body == BODY_WINDING_UP && !world_actor_at(world, actor->aim))
        put(view, actor->aim, (Style){INK_RED, PAPER_ALARM, .is_bold = true}, "X");
    Style style = creature_style(world, actor);
    style.is_bold = is_seen && actor->body != BODY_ASLEEP;
    style.is_reversed = actor == view->chosen;
    if (actor->body == BODY_WINDING_UP)
        style.paper = PAPER_ALARM;
    put_over(view, actor->at, style, species_of(world, actor)->glyph);
}

static void draw_actors(const MapView *view)
{
    const Cell centre =
        cell_at(view->corner.x + view->box.width / 2, view->corner.y + view->box.height / 2);
    const int radius = bt_max(view->box.width, view->box.height) / 2 + 1;
    EACH_NEAR (cell, &view->world->scratch->bodies, centre, radius)
        draw_actor(view, world_actor_at(view->world, cell));
    const Actor *player = world_player(view->world);
    if (player && (view->world->is_ghost || player->body == BODY_DEAD) &&
        (view->viewer == player || view->shows_truth))
        put_over(view, player->at, BOLD(player->body == BODY_DEAD ? INK_RED : INK_CYAN), "@");
}

static void draw_cursor(const MapView *view)
{
    const Controls *controls = &view->ui->controls;
    const Actor *player = world_player(view->world);
    if (controls->deed.kind == ACTION_THROW || controls->deed.kind == ACTION_SHOOT) {
        Cell cell = player->at;
        for (int step = 1; step < cell_distance(player->at, controls->cursor) &&
                           missile_advance(view->world, player->at, controls->cursor, step, &cell);
             step++) {
            if (perceived_at(view->world, player, cell))
                break;
            put_over(view, cell, INKED(INK_ORANGE), "*");
        }
    }
    const Actor *actor = world_actor_at(view->world, controls->cursor);
    const bool shows_actor = actor && (view->shows_truth || is_in_view(view->world, actor));
    const char ground[] = {cell_look(view, controls->cursor).glyph, '\0'};
    put(view, controls->cursor, (Style){INK_ORANGE, .is_reversed = true},
        shows_actor ? species_of(view->world, actor)->glyph : ground);
}

/* Centres a map that fits; otherwise follows `focus`, without leaving the map. */
static int corner_for(int focus, int map_size, int view_size)
{
    if (map_size <= view_size)
        return (map_size - view_size) / 2;
    return bt_clamp(focus - view_size / 2, 0, map_size - view_size);
}

/* The cursor; or else the player and the chosen creature, and the creature if both do not fit. */
static Cell point_of_interest(const MapView *view)
{
    const Level *level = world_level(view->world);
    const Actor *player = world_player(view->world);
    if (view->ui->controls.asking == ASKING_PLACE)
        return view->ui->controls.cursor;
    if (!view->chosen)
        return player ? player->at : cell_at(level->width / 2, level->height / 2);
    const Cell other = view->chosen->at;
    if (!player || abs(player->at.x - other.x) > view->box.width - 3 ||
        abs(player->at.y - other.y) > view->box.height - 3)
        return other;
    return cell_at((player->at.x + other.x) / 2, (player->at.y + other.y) / 2);
}

static MapView frame_view(Ui *ui, Box box)
{
    World *world = ui_world(ui);
    MapView view = {
        .ui = ui, .world = world, .box = box, .chosen = ui->shows_overlay ? ui_chosen(ui) : NULL};
    const bool is_its_view = view.chosen && ui->shows_its_view;
    view.viewer = is_its_view ? view.chosen : world->is_ghost ? NULL : world_player(world);
    view.shows_truth = !is_its_view && (view.chosen || !view.viewer);
    if (view.chosen) {
        Pen pen = pen_at(box_inset(box_take_bottom(&view.box, 1), 1), 0);
        if (view.chosen->id == ui->rerun.who)
            pen_write_keys(&pen, PAPER_PLAIN, "x old route");
        pen_write_keys(&pen, PAPER_PLAIN,
                       is_its_view ? "V only what it knows   ? belief"
                                   : layer_rules(ui->layer)->legend);
    }
    const Cell focus = point_of_interest(&view);
    view.corner = cell_at(corner_for(focus.x, world_level(world)->width, view.box.width),
                          corner_for(focus.y, world_level(world)->height, view.box.height));
    view.layer = (LayerView){.world = world, .actor = view.chosen};
    if (view.chosen && layer_rules(ui->layer)->prepare)
        layer_rules(ui->layer)->prepare(&view.layer);
    return view;
}

void draw_map(Ui *ui, Box box)
{
    const MapView view = frame_view(ui, box);
    ui->map_box = view.box;
    ui->map_corner = view.corner;
    for (int y = 0; y < view.box.height; y++) {
        for (int x = 0; x < view.box.width; x++) {
            const Cell cell = cell_at(view.corner.x + x, view.corner.y + y);
            const Look look = level_contains(world_level(view.world), cell)
                                  ? marked_look(&view, cell)
                                  : (Look){0};
            if (look.glyph)
                put(&view, cell, look.style, (const char[]){look.glyph, '\0'});
        }
    }
    for (int i = 0;
         view.chosen && view.chosen->id == ui->rerun.who && i < ui->rerun.old_route.count; i++)
        put_over(&view, ui->rerun.old_route.items[i], INKED(INK_BROWN), "x");
    if (view.chosen && layer_rules(ui->layer)->shows_plan)
        draw_plan(&view);
    if (view.chosen && ui->layer != LAYER_NONE)
        draw_beliefs(&view);
    draw_actors(&view);
    if (ui->controls.asking == ASKING_PLACE)
        draw_cursor(&view);
}
