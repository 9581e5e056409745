#include "game/ui/layout.h"

#include "game/ui/modes/modes.h"
#include "game/ui/modes/state.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/pen.h"
#include "game/ui/term/terminal.h"

enum {

    LEAST_MAP_HEIGHT = 8,
    SIDEBAR_WIDTH = 24,
};

static const char *keys_on_offer(const Ui *ui)
{

    if (view_is_pointing(&ui->play->view))
        return "Arrows point   Tab next   w what it sensed   Enter study it   Esc back";
    if (controls_prompt(&ui->play->view.controls))
        return controls_prompt(&ui->play->view.controls);
    if (ui->shows_overlay)
        return "a AI   Tab next   w why   D diagram   [] time   e edit   r rerun   m menu   v "
               "layer   C timeline   & sandbox";
    return "a AI   Arrows move   o explore   t throw   x look   i items   m menu";
}

static void draw_game(Ui *ui, Box box)
{
    const Box whole = box;
    const int width = box.width;
    draw_status(&ui->play->view, box_take_top(&box, 1));
    char *hint = guide_hint(ui);
    const int usual_height = bt_clamp((box.height + 1) / 6 + 3, 5, 11);
    // While time runs, the footer never shrinks, or the map would jump about.
    const bool is_running = (ui->mode && ui->mode->beat) || ui->play->guide.is_playing_scene;
    const int least_height =
        is_running ? bt_max(ui->play->footer_height, usual_height) : usual_height;
    const int footer_height =
        bt_min(bt_max(footer_least_height(&ui->play->view, width - 2, hint), least_height),
               box.height - LEAST_MAP_HEIGHT);
    ui->play->footer_height = is_running ? footer_height : 0;
    draw_footer(&ui->play->view, box_inset(box_take_bottom(&box, footer_height), 1), hint);
    free(hint);
    draw_rule(box_take_bottom(&box, 1), 0, NULL);

    Box side = box_take_right(&box, ui->shows_overlay ? bt_clamp(width / 2 + 2, 34, 72)
                                                      : bt_clamp(width / 4, 18, SIDEBAR_WIDTH + 8));
    draw_upright(side);
    side.x += 2;
    side.width -= 2;
    if (ui->shows_overlay)
        draw_overlay(ui, side);
    else
        draw_sidebar(&ui->play->view, side);
    draw_map(&ui->play->view, box);
    if (ui->play->view.controls.asking == ASKING_ITEM ||
        ui->play->view.controls.asking == ASKING_ITEM_USE)
        draw_inventory(&ui->play->view, whole);
    draw_offers(&ui->play->view, box);
}

static void draw_status_line(const Ui *ui, Box line)
{
    draw_status(&ui->play->view, line);
}

static void draw_creatures_heading(const Ui *ui, Box line)
{
    draw_heading(&ui->play->view, line);
}

static void draw_scene(Ui *ui, Box box)
{
    draw_map(&ui->play->view, box);
}

static Box scene_size(const Ui *ui)
{
    const Level *level = world_level(ui_world(ui));
    return (Box){.width = level->width, .height = level->height};
}

static const char *why_nobody(const Ui *ui)
{
    return game_hides_unseen(ui_game(ui))
               ? "No creature is in view. Press * to reveal the whole level."
               : "There is no creature to study. Press & to spawn one, or to make your own.";
}

const UiHost game_host = {draw_status_line,
                          draw_creatures_heading,
                          draw_scene,
                          scene_size,
                          why_nobody,
                          guide_hint,
                          ui_play_key,
                          ui_press_on_creature,
                          .spotlight = guide_spotlight};

void ui_draw(Ui *ui)
{
    animations_advance(&ui->play->view.animations, ui_world(ui)->turn, clock_microseconds());
    ui_draw_frame(ui, draw_game, keys_on_offer(ui),
                  ui->play->view.controls.asking == ASKING_NOTHING);
}
