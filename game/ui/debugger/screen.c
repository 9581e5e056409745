/* Screen code that all hosts share: it draws each frame, and passes events to the modes. */
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/canvas.h"
#include "game/ui/term/pen.h"

enum {
    LEAST_WIDTH = 60,
    LEAST_HEIGHT = 18,
};

bool ui_has_key(const Ui *ui, const char *key)
{
    char *word = bt_format(" %.*s ", (int)strcspn(key, " "), key);
    const bool has = !ui->host->unbound_keys || !strstr(ui->host->unbound_keys, word);
    free(word);
    return has;
}

static void draw_key_bar(const Ui *ui, Box box, const char *keys, bool offers_help)
{
    static const char gap[] = "   ";
    BtText bound = {0};
    for (const char *item = keys; *item;) {
        const char *end = strstr(item, gap) ? strstr(item, gap) : item + strlen(item);
        if (ui_has_key(ui, item)) {
            bt_text_separate(&bound, gap);
            bt_text_add_part(&bound, item, (int)(end - item));
        }
        item = end + strspn(end, " ");
    }
    draw_fill(box, (Style){.paper = PAPER_BAR});
    Pen pen = pen_at(box_inset(box, 1), 0);
    if (offers_help)
        pen_write_right(&pen, (Style){INK_YELLOW, PAPER_BAR, .is_bold = true}, "? help");
    pen_write_keys(&pen, PAPER_BAR, bt_text_view(&bound));
    bt_text_release(&bound);
}

void ui_draw_frame(Ui *ui, void (*draw_main)(Ui *ui, Box box), const char *keys, bool offers_help)
{
    const Mode *top = ui->mode ? ui->mode : ui->screen;
    ui->is_asking = ui->mode == &why_mode;
    Box screen = canvas_begin();
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        char *plea = bt_format("Too small: Bestiary needs %dx%d, and likes 80x24.", LEAST_WIDTH,
                               LEAST_HEIGHT);
        draw_wrapped(screen, 0, INKED(INK_PLAIN), plea);
        free(plea);
    } else {
        draw_key_bar(ui, box_take_bottom(&screen, 1), top ? top->keys : keys, offers_help && !top);
        (ui->screen ? ui->screen->draw : draw_main)(ui, screen);
        if (ui->mode && ui->mode->draw)
            ui->mode->draw(ui, screen);
    }
    canvas_show();
}

static void leave(Ui *ui, const Mode **open)
{
    if ((*open)->leave)
        (*open)->leave(ui);
    else
        *open = NULL;
}

bool ui_route(Ui *ui, TerminalEvent event)
{
    const Mode *top = ui->mode ? ui->mode : ui->screen;
    const bool is_mouse =
        event.key == PRESS_CLICK || event.key == PRESS_DRAG || event.key == PRESS_RELEASE;
    if (event.pasted && ui->mode && ui->mode->paste)
        ui->mode->paste(ui, event.pasted);
    else if (event.pasted)
        ui_notify(ui, INK_GRAY, "Pasted text is ignored here.");
    else if (is_mouse && top && top->mouse)
        top->mouse(ui, event.x, event.y, (Press)event.key);
    else if (is_mouse)
        return event.key != PRESS_CLICK || ui->screen || (top && top->draw);
    else if (!top)
        return false;
    else if (event.key == PRESS_ESCAPE)
        leave(ui, ui->mode ? &ui->mode : &ui->screen);
    else
        top->press(ui, event.key);
    if (ui->screen && ui->mode == &why_mode) // the diagram and the timeline have their own "why"
        ui->mode = NULL;
    return true;
}
