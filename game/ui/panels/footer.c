#include "game/ui/panels/footer.h"

#include "ai/base/file.h"
#include "game/narration/explain.h"
#include "game/narration/headline.h"
#include "game/ui/panels/description.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/log_view.h"
#include "game/ui/panels/selection.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

/* Takes as many rows as the text needs, up to `most`, and marks a text that was cut. */
static void draw_paragraph(Box *box, bool at_bottom, int most, Style style, const char *text)
{
    const int needed = wrapped_height(text, box->width);
    const int height = needed < most ? needed : most;
    const Box piece = at_bottom ? box_take_bottom(box, height) : box_take_top(box, height);
    draw_wrapped(piece, 0, style, text);
    Pen pen = pen_at(piece, piece.height - 1);
    if (needed > piece.height)
        pen_write_right(&pen, style, " ...");
}

/* The first problem of a reload stays until it is mended. */
static void draw_problems(const View *view, Box *box)
{
    const BtDiagnostics *problems = view->game->reloader.problems;
    if (!problems || bt_diagnostics_errors(problems) == 0)
        return;
    const BtDiagnostic *first = first_problem(problems);
    BtText text = {0};
    bt_text_add(&text, bt_path_name(first->where.path));
    if (first->where.line > 0)
        bt_text_format(&text, ":%d:%d", first->where.line, first->where.column);
    bt_text_format(&text, ": error: %s (", first->message);
    if (bt_diagnostics_count(problems) > 1)
        bt_text_format(&text, "%d more; ", bt_diagnostics_count(problems) - 1);
    bt_text_add(&text, "the old tree runs on)");
    draw_paragraph(box, true, 3, BOLD(INK_RED), text.chars);
    bt_text_release(&text);
}

/* The answer to what is being asked. To free. */
static char *why_text(const View *view, Actor *actor)
{
    const Question question = view_question(view);
    BtText text = {0};
    if (question.topic == ABOUT_ACTION) {
        bt_text_add(&text, HEADLINE_PREFIX);
        bt_text_add_owned(&text,
                          explain_action(view_world(view), actor, game_history(view->game, actor)));
        return bt_text_take(&text);
    }
    Answer answer = inquire(view->game->timeline, question);
    bt_text_add(&text, answer.line);
    answer_release(&answer);
    return bt_text_take(&text);
}

/* What is there, and what the chosen creature made of it. To free. */
static char *cursor_text(const View *view, Actor *chosen)
{
    BtText text = {0};
    bt_text_add_owned(&text, describe_cell(view, view->controls.cursor));
    if (view_is_pointing(view) && view_layer(view) != LAYER_SCORES) {
        bt_text_add(&text, "\n");
        bt_text_add_owned(&text, why_text(view, chosen));
    }
    return bt_text_take(&text);
}

void draw_foot_of_screen(const View *view, Box box, const char *hint, const char *text)
{
    if (hint)
        draw_paragraph(&box, true, box.height, BOLD(INK_CYAN), hint);
    draw_problems(view, &box);
    if (view->notice.length > 0)
        draw_paragraph(&box, true, box.height, INKED(view->notice_ink), view->notice.chars);
    draw_paragraph(&box, false, box.height, INKED(INK_PLAIN), text);
}

static bool is_questioning(const View *view)
{
    return view->is_asking || view_is_pointing(view);
}

int footer_least_height(const View *view, int width, const char *hint)
{
    enum {
        ROWS_FOR_REASON = 2
    };
    return wrapped_height(hint ? hint : "", width) +
           wrapped_height(bt_text_view(&view->notice), width) +
           (is_questioning(view) ? 0 : log_speech_height(view->game->timeline, width)) +
           (view->shows_overlay ? ROWS_FOR_REASON : 0);
}

void draw_footer(const View *view, Box box, const char *hint)
{
    Actor *chosen = view->shows_overlay ? view_chosen(view) : NULL;

    if (hint)
        draw_paragraph(&box, true, box.height, BOLD(INK_CYAN), hint);

    draw_problems(view, &box);
    if (timeline_is_cut_short(view->game->timeline))
        draw_paragraph(
            &box, true, 2, BOLD(INK_RED),
            "The game ends here. Your later moves are kept: undo the edit, and press r.");
    if (view->notice.length > 0)
        draw_paragraph(&box, true, box.height, INKED(view->notice_ink), view->notice.chars);
    else if (view_world(view)->outcome == OUTCOME_DIED && !view->is_asking &&
             !timeline_is_cut_short(view->game->timeline))
        draw_paragraph(&box, true, 2, BOLD(INK_RED),
                       "You have died. Press [ to go back in time, and w to ask why.");

    char *text = view->controls.asking == ASKING_PLACE ? cursor_text(view, chosen)
                 : chosen                              ? why_text(view, chosen)
                                                       : NULL;
    const int usual_rows = box.height < 4 ? 0 : box.height > 5 ? 2 : 1;
    const int rows_for_log =
        is_questioning(view)
            ? 0
            : bt_max(usual_rows, log_speech_height(view->game->timeline, box.width));
    if (text)
        draw_paragraph(&box, false, box.height - rows_for_log, INKED(INK_PLAIN), text);
    free(text);
    draw_log(view->game->timeline, box);
}
