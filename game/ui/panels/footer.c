#include "game/ui/panels/footer.h"

#include "ai/base/file.h"
#include "game/narration/causes.h"
#include "game/narration/explain.h"
#include "game/narration/headline.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/selection.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

static void describe_creature(BtText *out, const View *view, const Actor *actor)
{
    const World *world = view_world(view);
    const char *doing = state_word(actor, game_history(view->game, actor));
    add_actor_phrase(out, world, actor);
    const Species *species = species_of(world, actor);
    if (!species->is_unbreakable)
        bt_text_format(out, ", hp %d/%d", actor->hp, actor->max_hp);
    bt_text_add(out, actor->status_count > 0 ? ", " : "");
    add_statuses(out, world, actor);
    if (!is_player(world, actor) && !is_object(world, actor))
        bt_text_format(out, ", facing %s%s%s", direction_names[actor->facing], *doing ? "; " : "",
                       doing);
    bt_text_add(out, out->chars[out->length - 1] == '!' ? "" : ".");
    add_powers(out, species);
    if (view->shows_overlay || is_player(world, actor))
        add_harm(out, world, actor, game_history(view->game, actor));
    if (!is_player(world, actor))
        bt_text_format(out, " %s", species->about);
}

static char *describe_cell(const View *view, Cell cell)
{
    char *as_candidate = view_candidate_text(view, cell);
    if (as_candidate)
        return as_candidate;
    const World *world = view_world(view);
    const Actor *player = world_player(world);
    const Tile *tile = level_tile(world_level(world), cell);
    const Actor *actor = actor_shown_at(world, cell, view->shows_overlay);
    BtText what = {0};
    if (player && !actor && !view->shows_overlay && !world->is_ghost &&
        !views_cell(world, player, cell)) {
        if (tile->seen_terrain)
            bt_text_format(&what, "you remember %s",
                           tile->seen_item ? item_of(world, tile->seen_item - 1)->item.one
                                           : terrain_info[tile->seen_terrain - 1].phrase);
        else
            bt_text_add(&what, "you have not seen this place");
    } else if (actor) {
        describe_creature(&what, view, actor);
    } else if (tile->pile.count > 0) {
        const Species *item = item_of(world, tile->pile.item);
        bt_text_format(&what, "%s%s%s%s.", tile->pile.count > 1 ? item->item.many : item->item.one,
                       tile->pile.is_owned ? " (somebody's property)" : "",
                       *item->about ? ": " : "", item->about);
        add_powers(&what, item);
    } else {
        bt_text_format(&what, "%s%s", terrain_info[level_terrain(world_level(world), cell)].phrase,
                       is_lit(world, cell) ? "" : ", in the dark");
    }
    capitalize(&what);
    char *line = bt_format("(%d,%d) %s", cell.x, cell.y, bt_text_view(&what));
    bt_text_release(&what);
    return line;
}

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

/* The latest messages, a row for each turn. */
static void draw_log(const View *view, Box box)
{
    const Timeline *timeline = view->game->timeline;
    int end = timeline_messages_in_view(timeline);
    BtText line = {0};
    for (int row = box.height; row > 0 && end > 0;) {
        const int32_t turn = timeline->log.items[end - 1].turn;
        int start = end;
        while (start > 0 && timeline->log.items[start - 1].turn == turn)
            start--;
        Tone tone = TONE_PLAIN;
        bt_text_clear(&line);
        bt_text_format(&line, "%d", turn);
        for (int i = start; i < end; i++) {
            bt_text_format(&line, " %s", timeline->log.items[i].text);
            tone = timeline->log.items[i].tone > tone ? timeline->log.items[i].tone : tone;
        }
        row -= wrapped_height(line.chars, box.width);
        if (row < 0 && turn != timeline->world->turn) // the tail of an old line says nothing
            break;
        draw_wrapped(box, row, INKED(turn == timeline->world->turn ? tone_ink(tone) : INK_FAINT),
                     line.chars);
        end = start;
    }
    bt_text_release(&line);
}

/* The answer to what is being asked. To free. */
static char *why_text(const View *view, Actor *actor)
{
    const Question question = view_question(view);
    BtText text = {0};
    if (question.topic == ABOUT_DEED) {
        bt_text_add(&text, HEADLINE_PREFIX);
        bt_text_add_owned(&text,
                          explain_deed(view_world(view), actor, game_history(view->game, actor)));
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
        draw_paragraph(&box, true, 2, BOLD(INK_CYAN), hint);
    draw_problems(view, &box);
    if (view->notice.length > 0)
        draw_paragraph(&box, true, box.height, INKED(view->notice_ink), view->notice.chars);
    draw_paragraph(&box, false, box.height, INKED(INK_PLAIN), text);
}

void draw_footer(const View *view, Box box, const char *hint)
{
    Actor *chosen = view->shows_overlay ? view_chosen(view) : NULL;

    if (hint)
        draw_paragraph(&box, true, 3, BOLD(INK_CYAN), hint);

    draw_problems(view, &box);
    if (timeline_is_cut_short(view->game->timeline))
        draw_paragraph(
            &box, true, 2, BOLD(INK_RED),
            "The game ends here. Your later moves are kept: undo the edit, and press r.");
    if (view->notice.length > 0)
        draw_paragraph(&box, true, 3, INKED(view->notice_ink), view->notice.chars);
    else if (view_world(view)->outcome == OUTCOME_DIED && !view->is_asking &&
             !timeline_is_cut_short(view->game->timeline))
        draw_paragraph(&box, true, 2, BOLD(INK_RED),
                       "You have died. Press [ to go back in time, and w to ask why.");

    char *text = view->controls.asking == ASKING_PLACE ? cursor_text(view, chosen)
                 : chosen                              ? why_text(view, chosen)
                                                       : NULL;
    const int rows_for_log = view->is_asking || view_is_pointing(view) || box.height < 4 ? 0
                             : box.height > 5                                            ? 2
                                                                                         : 1;
    if (text)
        draw_paragraph(&box, false, box.height - rows_for_log, INKED(INK_PLAIN), text);
    free(text);
    draw_log(view, box);
}
