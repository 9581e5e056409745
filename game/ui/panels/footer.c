/* The footer under the map: an explanation or a description, the log, and notices. */

#include "game/narration/explain.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/panels/panels.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

#include <string.h>

enum {
    ROWS_FOR_REASON = 2,
};

/* The answer to the user's current question. Caller frees. */
static char *why_text(const View *view, Actor *actor)
{
    const Question question = view_question(view);
    if (question.topic != ABOUT_ACTION)
        return ui_answer_line(view->ui, question);
    return explain_action_briefly(view_world(view), actor, game_history(view->game, actor));
}

/* Describes the cell under the cursor, and whether the chosen creature perceived it. Caller
 * frees. */
static char *cursor_text(const View *view, Actor *chosen)
{
    BtText text = {0};
    bt_text_add_owned(&text, describe_cell(view, view->controls.cursor));
    if (view_is_pointing(view) && view_layer(view) != LAYER_SCORES &&
        view_layer(view) != LAYER_TABLE) {
        bt_text_add(&text, "\n");
        bt_text_add_owned(&text, why_text(view, chosen));
    }
    return bt_text_take(&text);
}

static bool is_questioning(const View *view)
{
    return view->ui->is_asking || view_is_pointing(view);
}

/* Returns the rows needed to show the first line of the "why" answer in full. */
static int reason_height(const View *view, int width)
{
    Actor *chosen = view->ui->shows_overlay ? view_chosen(view) : NULL;
    if (!chosen)
        return 0;
    char *text = why_text(view, chosen);
    text[strcspn(text, "\n")] = '\0';
    const int height = wrapped_height(text, width);
    free(text);
    return bt_max(height, ROWS_FOR_REASON);
}

int footer_least_height(const View *view, int width, const char *hint)
{

    return wrapped_height(hint ? hint : "", width) +
           wrapped_height(bt_text_view(&view->ui->notice), width) +
           (is_questioning(view) ? 0 : log_speech_height(view->game->timeline, width)) +
           reason_height(view, width);
}

void draw_footer(const View *view, Box box, const char *hint)
{
    Actor *chosen = view->ui->shows_overlay ? view_chosen(view) : NULL;

    draw_notices(view->ui, &box, hint);
    if (timeline_is_cut_short(view->game->timeline))
        draw_paragraph(
            &box, true, 2, BOLD(INK_RED),
            "The game ends here. Your later moves are kept: undo the edit, and press r.");
    else if (view_world(view)->outcome == OUTCOME_DIED && !view->ui->is_asking &&
             view->ui->notice.length == 0)
        draw_paragraph(&box, true, 2, BOLD(INK_RED),
                       "You have died. Press [ to go back in time, and w to ask why.");

    char *text = view->controls.asking == ASKING_PLACE ? cursor_text(view, chosen)
                 : chosen                              ? why_text(view, chosen)
                                                       : NULL;
    const int usual_rows = box.height < 5 ? 0 : box.height > 6 ? 2 : 1;
    const int rows_for_log =
        is_questioning(view)
            ? 0
            : bt_max(usual_rows, log_speech_height(view->game->timeline, box.width));
    if (text)
        draw_answer(&box, bt_max(box.height - rows_for_log, reason_height(view, box.width)), text);
    free(text);
    draw_log(view->game->timeline, box);
}
