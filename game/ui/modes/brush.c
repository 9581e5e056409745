/* The sandbox's brush, which changes one cell, a line or a rectangle. While a map is being built,
 * each stroke is also written to its file. */
#include "game/ui/modes/modes.h"

#include "game/content/map.h"
#include "game/session/controls.h"
#include "game/ui/modes/state.h"

#include <limits.h>
#include <string.h>

/* The keys that choose a line, a rectangle and a filled rectangle, in the order of OutlineKind. */
#define SHAPE_KEYS "/rf"

static Sandbox *sandbox_of(const Ui *ui)
{
    return &ui->play->sandbox;
}

static void write_map(Ui *ui)
{
    const Game *game = ui_game(ui);
    char *problem = sandbox_of(ui)->is_building
                        ? scene_rewrite(ui_world(ui), game->content, game->map->file->path)
                        : NULL;
    if (problem)
        ui_notify(ui, INK_RED, "The map is not saved: %s.", problem);
    free(problem);
}

void brush_apply(Ui *ui)
{
    const char *problem = game_apply(ui_game(ui), sandbox_of(ui)->brush);
    if (problem)
        ui_notify(ui, INK_ORANGE, "Not done: %s.", problem);
    else
        write_map(ui);
}

/* If the brush has placed a newly created creature, opens its tree in the editor. */
static void study_newborn(Ui *ui)
{
    const Sandbox *sandbox = sandbox_of(ui);
    const Actor *actor = world_actor_at(ui_world(ui), sandbox->brush.at);
    if (!sandbox->is_newborn || !actor || actor->species != sandbox->brush.what)
        return;
    ui->play->view.controls.asking = ASKING_NOTHING;
    ui_game(ui)->is_revealed |= !game_actor_to_study(ui_game(ui), actor->id);
    ui_choose_actor(ui, actor);
    diagram_open(ui, BT_NO_NODE);
    char *path = path_shorten(bt_tree_file_path(species_of(ui_world(ui), actor)->tree, 0));
    ui_notify(ui, INK_GREEN, "n adds a node, and B edits its body. Each edit is written to %s.",
              path);
    free(path);
}

/* Applies the brush to each cell of the shape that ends at the cursor. Skips cells where the change
 * is not allowed. */
static void use_brush(Ui *ui)
{
    View *view = &ui->play->view;
    Input *brush = &sandbox_of(ui)->brush;
    const Outline shape = view->shape;
    view->shape.kind = OUTLINE_NONE;
    brush->at = view->controls.cursor;
    if (shape.kind == OUTLINE_NONE) {
        brush_apply(ui);
        study_newborn(ui);
        return;
    }
    Cells cells = outline_cells(shape, view->controls.cursor);
    for (int i = 0; i < cells.count; i++) {
        brush->at = cells.items[i];
        game_apply(ui_game(ui), *brush);
    }
    free(cells.items);
    write_map(ui);
}

static void press(Ui *ui, int key)
{
    View *view = &ui->play->view;
    const char *shape_key = key > 0 && key <= CHAR_MAX ? strchr(SHAPE_KEYS, key) : NULL;
    if (key == PRESS_ENTER || key == ' ')
        use_brush(ui);
    else if (shape_key)
        view->shape = (Outline){(OutlineKind)(OUTLINE_LINE + (shape_key - SHAPE_KEYS)),
                                view->controls.cursor};
    else if (key == 't')
        sandbox_ask_terrain(ui);
    else if (key == 'c')
        sandbox_ask_thing(ui);
    else if (key == 'd' || key == '@')
        brush_take(ui, key == 'd' ? INPUT_REMOVE : INPUT_MOVE_PLAYER, 0);
    else if (key_command(key) == COMMAND_SANDBOX)
        sandbox_open(ui);
    else if (key_command(key) == COMMAND_MOVE || key_command(key) == COMMAND_RUN ||
             key == PRESS_TAB)
        controls_press_while_aiming(&view->controls, ui_game(ui), key);
}

/* A click uses the brush, and dragging paints along the way. */
static void mouse(Ui *ui, int x, int y, Press press)
{
    View *view = &ui->play->view;
    const Cell cell = camera_cell_at(&view->camera, x, y);
    const InputKind kind = sandbox_of(ui)->brush.kind;
    const bool paints = kind == INPUT_PAINT || kind == INPUT_DARKEN || kind == INPUT_REMOVE;
    if (!camera_shows(&view->camera, cell) || !level_contains(world_level(ui_world(ui)), cell))
        return;
    if (press != PRESS_CLICK && (!paints || same_cell(cell, view->controls.cursor)))
        return;
    if (press != PRESS_CLICK)
        view->shape = (Outline){OUTLINE_LINE, view->controls.cursor};
    view->controls.cursor = cell;
    use_brush(ui);
}

static void leave(Ui *ui)
{
    View *view = &ui->play->view;
    if (view->shape.kind != OUTLINE_NONE) {
        view->shape.kind = OUTLINE_NONE;
        return;
    }
    if (sandbox_of(ui)->is_building)
        ui_notify(ui, INK_GREEN,
                  "The map is saved, and is in the menu under Play. You are playing it now. To "
                  "build on, press m, then r.");
    sandbox_of(ui)->is_building = false;
    view->controls.asking = ASKING_NOTHING;
    ui->mode = NULL;
}

static const Mode brush_mode = {press, .mouse = mouse, .leave = leave,
                                .keys = "Enter do   / line   r box   f fill   t terrain   c "
                                        "creature   d delete   Esc done   @ start"};

void brush_resume(Ui *ui)
{
    Controls *controls = &ui->play->view.controls;
    const Cell cursor = controls->cursor;
    controls_aim(controls, ui_game(ui), (Action){.kind = ACTION_NONE}, PRESS_ENTER);
    if (sandbox_of(ui)->is_building && !same_cell(cursor, (Cell){0, 0}))
        controls->cursor = cursor;
    ui->play->view.shape.kind = OUTLINE_NONE;
    ui->mode = &brush_mode;
}

void brush_take(Ui *ui, InputKind kind, int what)
{
    sandbox_of(ui)->brush = (Input){kind, .what = what};
    sandbox_of(ui)->is_newborn = false;
    brush_resume(ui);
}

void brush_begin_building(Ui *ui)
{
    running_stop(ui);
    sandbox_of(ui)->is_building = true;
    ui->shows_overlay = false;
    brush_take(ui, INPUT_PAINT, TERRAIN_WALL);
    ui_notify(ui, INK_CYAN,
              "Drag with the mouse to paint walls. Or move with the arrows, start a line (/) or a "
              "box (r), "
              "and end it with Enter. t picks another terrain, c a creature or a thing, and @ the "
              "player's start. Every change is saved.");
}
