/* Draws the map: what the player sees and remembers or, once it is revealed, everything. The
 * overlay adds the chosen creature's layer, path and beliefs. */
#include "game/ui/panels/panels.h"

#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/panels/map_frame.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

enum {
    LEAST_HEIGHT_FOR_LEGEND = 9,
};

static const Look path_mark = {"•", {.ink = INK_BLUE}};
static const Look belief_mark = {"⊙", {INK_MAGENTA, .is_bold = true}};
static const Look old_route_mark = {"∘", {.ink = INK_ORANGE}};

static void draw_plan(const MapFrame *frame)
{
    const Plan *plan = &frame->chosen->plan;
    if (plan->kind == PLAN_NONE || frame->world->turn - plan->used_on > 1 ||
        !same_cell(plan->from, frame->chosen->at))
        return;
    Cell cell = plan->from;
    for (int step = plan->next; step < plan->length && step < PLAN_STEPS; step++) {
        cell = cell_step(cell, plan->steps[step]);
        map_mark(frame, cell, path_mark);
    }
    if (frame->shown_layer == LAYER_PATH && plan->kind != PLAN_ESCAPE)
        map_mark(frame, plan->goal, (Look){"◆", path_mark.style});
}

/* Marks where the creature believes things to be. Also marks the places in the blackboard keys that
 * it lets others read (its "shows" field). */
static void draw_beliefs(const MapFrame *frame)
{
    const BtAgent agent = AGENT_OF(frame->world, frame->chosen, NULL);
    for (BtKey key = 1; key <= bt_tree_key_count(agent.tree); key++) {
        const BtKeyInfo *info = bt_key_info(agent.tree, key);
        const BtValue value = bt_board_get(&agent, key).value;
        const bool is_memory =
            info->host ? info->host->forget && info->is_used : value.kind == BT_ENTITY;
        const bool is_asked = frame->view->ui->is_asking && key == frame->view->ui->asked_key;
        const bool is_shown =
            words_have(traits_of(frame->world, frame->chosen)->shows, bt_key_name(agent.tree, key));
        Look mark = belief_mark;
        mark.style.is_reversed = is_asked;
        if (bt_value_has_place(value) && (is_memory || is_asked || is_shown))
            map_mark(frame, value.place, mark);
    }
}

/* Marks the places, such as targets, in the blackboard keys that the chosen creature's pack mates
 * let others read (their "shows" field). */
static void draw_shown_places(const MapFrame *frame)
{
    const World *world = frame->world;
    EACH_NEAR (cell, &world->cache->bodies, frame->chosen->at, frame->camera.columns) {
        Actor *other = world_actor_at(world, cell);
        if (other == frame->chosen || other->pack != frame->chosen->pack || !frame->shows_truth)
            continue;
        const Words shows = traits_of(world, other)->shows;
        const BtAgent agent = AGENT_OF(frame->world, other, NULL);
        for (int i = 0; i < shows.count; i++) {
            const BtValue value =
                bt_board_get(&agent, bt_tree_find_key(agent.tree, shows.items[i])).value;
            if (value.kind == BT_PLACE)
                map_mark(frame, value.place,
                         (Look){belief_mark.glyph, creature_style(frame->view, other)});
        }
    }
}

static void draw_cursor(const MapFrame *frame)
{
    const Controls *controls = &frame->view->controls;
    const Actor *player = world_player(frame->world);
    if (controls->action.kind == ACTION_THROW || controls->action.kind == ACTION_SHOOT) {
        Cell cell = player->at;
        for (int step = 1; step < cell_distance(player->at, controls->cursor) &&
                           missile_advance(frame->world, player->at, controls->cursor, step, &cell);
             step++) {
            if (perceived_at(frame->world, player, cell))
                break;
            map_mark(frame, cell, (Look){"•", INKED(INK_ORANGE)});
        }
    }
    Cells shape = outline_cells(frame->view->shape, controls->cursor);
    for (int i = 0; i < shape.count; i++)
        map_mark(frame, shape.items[i], (Look){"•", {INK_ORANGE, .paper = PAPER_AMBER}});
    free(shape.items);
    const Actor *actor =
        actor_shown_at(frame->world, controls->cursor, view_reveals_all(frame->view));
    const char *ground = ground_look(frame, controls->cursor).glyph;
    map_put(frame, controls->cursor, (Style){INK_ORANGE, .is_reversed = true},
            actor ? creature_glyph(frame->view, actor) : ground);
}

/* The cell to centre on: the cursor, or else the midpoint of the player and the chosen creature. If
 * the two do not both fit on the screen, the creature's cell is used. */
static Cell point_of_interest(const MapFrame *frame)
{
    const Level *level = world_level(frame->world);
    const Actor *player = world_player(frame->world);
    if (frame->view->controls.asking == ASKING_PLACE)
        return frame->view->controls.cursor;
    if (!frame->chosen)
        return player ? player->at : cell_at(level->width / 2, level->height / 2);
    const Cell other = frame->chosen->at;
    if (!player || abs(player->at.x - other.x) > frame->camera.columns - 3 ||
        abs(player->at.y - other.y) > frame->camera.box.height - 3)
        return other;
    return cell_at((player->at.x + other.x) / 2, (player->at.y + other.y) / 2);
}

static void draw_legend(const MapFrame *frame, Pen pen)
{
    const View *view = frame->view;
    const BtKey table = frame->shown_layer == LAYER_TABLE ? view_table(view) : BT_NO_KEY;
    pen_write(&pen, BOLD(INK_GRAY), "%s  ",
              table != BT_NO_KEY ? bt_key_name(species_of(frame->world, frame->chosen)->tree, table)
              : frame->shown_layer == LAYER_NONE ? "no layer"
                                                 : layer_names[frame->shown_layer]);
    if (view->shows_its_view)
        pen_write(&pen, INKED(INK_GRAY), "only what it knows  ");
    if (frame->chosen->id == view->rerun.who)
        write_legend_entry(&pen, old_route_mark, "old route");
    write_layer_legend(&pen, frame->shown_layer);
    if (layer_rules(frame->shown_layer)->shows_plan)
        write_legend_entry(&pen, path_mark, "path");
    if (frame->shown_layer != LAYER_NONE && frame->shown_layer != LAYER_SCORES)
        write_legend_entry(&pen, belief_mark, "belief");
}

static MapFrame begin_frame(View *view, Box box)
{
    World *world = view_world(view);
    MapFrame frame = {.view = view,
                      .world = world,

                      .chosen = view->ui->shows_overlay ? view_chosen(view) : NULL};
    frame.shown_layer = view_layer(view);
    const bool is_its_view = frame.chosen && view->shows_its_view && view_reveals_all(view);
    frame.viewer = is_its_view ? frame.chosen : world->is_ghost ? NULL : world_player(world);
    frame.shows_terrain = view_reveals_all(view) || !frame.viewer;
    frame.shows_truth = frame.shows_terrain && !is_its_view;
    if (frame.chosen && box.height >= LEAST_HEIGHT_FOR_LEGEND)
        draw_legend(&frame, pen_at(box_inset(box_take_bottom(&box, 1), 1), 0));
    frame.camera = camera_for(box, world_level(world));
    camera_follow(&frame.camera, world_level(world), point_of_interest(&frame));
    frame.layer = (LayerFrame){.world = world,
                               .actor = frame.chosen,
                               .table_key = frame.chosen ? view_table(view) : BT_NO_KEY};
    if (frame.chosen && layer_rules(frame.shown_layer)->prepare)
        layer_rules(frame.shown_layer)->prepare(&frame.layer);
    return frame;
}

static void draw_overlay_marks(const MapFrame *frame)
{
    const Rerun *rerun = &frame->view->rerun;
    for (int i = 0; frame->chosen->id == rerun->who && i < rerun->old_route.count; i++)
        map_mark(frame, rerun->old_route.items[i], old_route_mark);
    if (layer_rules(frame->shown_layer)->shows_plan)
        draw_plan(frame);
    if (frame->shown_layer == LAYER_NONE || frame->shown_layer == LAYER_SCORES)
        return;
    draw_shown_places(frame);
    draw_beliefs(frame);
}

void draw_map(View *view, Box box)
{
    MapFrame frame = begin_frame(view, box);
    HeatMap scores = frame.shown_layer == LAYER_SCORES ? view_heat_map(view) : (HeatMap){0};
    frame.layer.scores = &scores;
    view->camera = frame.camera;
    draw_ground(&frame);
    if (frame.chosen)
        draw_overlay_marks(&frame);
    draw_actors(&frame);
    draw_animations(&frame);
    if (view->controls.asking == ASKING_PLACE)
        draw_cursor(&frame);
    heat_map_release(&scores);
}
