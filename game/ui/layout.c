/* Divides the screen among its parts. */
#include "game/ui/screen.h"

enum {
    LEAST_WIDTH = 60,
    LEAST_HEIGHT = 18,
    SIDEBAR_WIDTH = 24,
};

Style creature_style(const World *world, const Actor *actor)
{
    return (Style){(Ink)species_of(world, actor)->color, .is_bold = true};
}

static const char *keys_on_offer(const Ui *ui)
{
    if (ui->mode)
        return ui->mode->keys;
    if (controls_prompt(&ui->controls))
        return controls_prompt(&ui->controls);
    if (ui->shows_overlay)
        return "a AI   Tab next   w why   v layer   [] time   e edit   r rerun   m menu";
    return "a AI   Arrows move   o explore   t throw   x look   i items   m menu";
}

static void draw_key_bar(const Ui *ui, Box box)
{
    draw_fill(box, (Style){.paper = PAPER_BAR});
    Pen pen = pen_at(box_inset(box, 1), 0);
    if (!ui->mode && ui->controls.asking == ASKING_NOTHING)
        pen_write_right(&pen, (Style){INK_YELLOW, PAPER_BAR, .is_bold = true}, "? help");
    pen_write_keys(&pen, PAPER_BAR, keys_on_offer(ui));
}

static void draw_game(Ui *ui, Box box)
{
    const int width = box.width;
    const int footer_height = bt_clamp(box.height / 6 + 3, 5, 11);
    draw_status(ui, box_take_top(&box, 1));
    draw_footer(ui, box_inset(box_take_bottom(&box, footer_height), 1));
    draw_rule(box_take_bottom(&box, 1), 0, NULL);

    Box side = box_take_right(&box, ui->shows_overlay ? bt_clamp(width / 2 + 2, 34, 72)
                                                      : bt_clamp(width / 4, 18, SIDEBAR_WIDTH + 8));
    draw_upright(side);
    side.x += 2;
    side.width -= 2;
    if (ui->shows_overlay)
        draw_overlay(ui, side);
    else
        draw_sidebar(ui, side);
    draw_map(ui, box);
    if (ui->controls.asking == ASKING_ITEM || ui->controls.asking == ASKING_ITEM_USE)
        draw_inventory(ui, (Box){0, box.y, width, box.height});
}

void ui_draw(Ui *ui)
{
    Box screen = canvas_begin();
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        char *plea = bt_format("Too small: Bestiary needs %dx%d, and likes 80x24.", LEAST_WIDTH,
                               LEAST_HEIGHT);
        draw_wrapped(screen, 0, INKED(INK_PLAIN), plea);
        free(plea);
    } else {
        draw_key_bar(ui, box_take_bottom(&screen, 1));
        draw_game(ui, screen);
        if (ui->mode && ui->mode->draw)
            ui->mode->draw(ui, screen);
    }
    canvas_show();
}
