/* Draws the map. Normally it shows what the player sees and remembers. With the overlay on it shows
 * everything, and marks the chosen creature's beliefs. */
#include "game/ui/panels/panels.h"

#include "game/sim/rules/actions.h"
#include "game/sim/senses/sight.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/panels/map_frame.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

static void draw_plan(const MapFrame *frame)
{
    const Plan *plan = &frame->chosen->plan;
    if (plan->kind == PLAN_NONE || frame->world->turn - plan->used_on > 1 ||
        !same_cell(plan->from, frame->chosen->at))
        return;
    Cell cell = plan->from;
    for (int step = plan->next; step < plan->length && step < PLAN_STEPS; step++) {
        cell = cell_step(cell, plan->steps[step]);
        map_put_over(frame, cell, INKED(INK_CYAN), "o");
    }
    if (frame->shown_layer == LAYER_PATH && plan->kind != PLAN_ESCAPE)
        map_put_over(frame, plan->goal, BOLD(INK_CYAN), "X");
}

/* Marks where the creature believes things to be, and the places in its `shows` keys. */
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
        if (bt_value_has_place(value) && (is_memory || is_asked || is_shown))
            map_put_over(frame, value.place,
                         (Style){INK_MAGENTA, .is_bold = true, .is_reversed = is_asked}, "?");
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
            map_put_over(frame, cell, INKED(INK_ORANGE), "*");
        }
    }
    const Actor *actor =
        actor_shown_at(frame->world, controls->cursor, frame->shows_truth && frame->chosen);
    const char ground[] = {ground_look(frame, controls->cursor).glyph, '\0'};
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

static MapFrame begin_frame(View *view, Box box)
{
    World *world = view_world(view);
    MapFrame frame = {.view = view,
                      .world = world,

                      .chosen = view->ui->shows_overlay ? view_chosen(view) : NULL};
    frame.shown_layer = view_layer(view);
    const bool is_its_view = frame.chosen && view->shows_its_view;
    frame.viewer = is_its_view ? frame.chosen : world->is_ghost ? NULL : world_player(world);
    frame.shows_truth = !is_its_view && (frame.chosen || !frame.viewer);
    if (frame.chosen) {
        Pen pen = pen_at(box_inset(box_take_bottom(&box, 1), 1), 0);
        if (frame.chosen->id == view->rerun.who)
            pen_write_keys(&pen, PAPER_PLAIN, "x old route");
        pen_write_keys(&pen, PAPER_PLAIN,
                       is_its_view ? "V only what it knows   ? belief"
                                   : layer_rules(frame.shown_layer)->legend);
    }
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
        map_put_over(frame, rerun->old_route.items[i], INKED(INK_BROWN), "x");
    if (layer_rules(frame->shown_layer)->shows_plan)
        draw_plan(frame);
    if (frame->shown_layer != LAYER_NONE && frame->shown_layer != LAYER_SCORES)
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
