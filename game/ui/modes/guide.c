#include "game/ui/modes/guide.h"

#include "game/content/lesson.h"
#include "game/sim/world/items.h"
#include "game/testing/census.h"
#include "game/testing/judge.h"
#include "game/ui/modes/state.h"
#include "game/ui/modes/time_travel.h"
#include "game/ui/modes/why.h"
#include "game/ui/term/pen.h"

#include <limits.h>
#include <string.h>

static const Lesson *lesson_of(const Ui *ui)
{
    return ui->view.game->map ? ui->view.game->map->lesson : NULL;
}

static void warn_of_glyphs(Ui *ui)
{
    const Cast *cast = ui_world(ui)->cast;
    for (int i = 0; i < cast->count; i++) {
        if (text_width(cast->species[i]->glyph) != 1)
            view_notify(&ui->view, INK_YELLOW,
                        "The %s is drawn as ? wherever its glyph does not fit a cell.",
                        cast->species[i]->name);
    }
}

/* Announces the result of a fight that is only watched, as it ends. */
static void referee(Ui *ui)
{
    const World *world = ui_world(ui);
    if (world->player)
        return;
    Census census = {0};
    census_take(&census, world);
    const bool has_conflict = census_has_conflict(&census, world->cast);
    if (ui->guide.has_conflict && !has_conflict) {
        char *verdict = census_verdict(&census, world->cast);
        running_stop(ui);
        view_notify(&ui->view, INK_YELLOW, "%s", verdict);
        free(verdict);
    }
    ui->guide.has_conflict = has_conflict;
    census_release(&census);
}

void guide_begin(Ui *ui)
{
    const Game *game = ui->view.game;
    const Lesson *lesson = lesson_of(ui);
    view_watch_game(&ui->view);
    ui->view.shows_overlay = lesson || !ui_world(ui)->player;
    ui->guide = (Guide){.versions = game->content->trees.count};
    if (lesson && lesson->study)
        view_choose(&ui->view, game_find_actor(game, lesson->study));
    if (game->map && game->map->intro)
        view_notify(&ui->view, INK_CYAN, "%s", game->map->intro);
    if (game->dungeon)
        view_notify(&ui->view, INK_CYAN,
                    "The amulet lies on level %d. Bring it out. You need not fight: sneak, lure, "
                    "shut doors. Press o to explore, and > for the stairs.",
                    DUNGEON_LEVELS);
    warn_of_glyphs(ui);
    if (lesson_has_copies(&game->content->copies))
        view_notify(&ui->view, INK_GREEN,
                    "This lesson has your earlier edits. To start afresh, press m and reset it.");
    if (game->lost_files)
        view_notify(&ui->view, INK_ORANGE, "%s", game->lost_files);
    else if (game->reloaded)
        view_notify(&ui->view, INK_GREEN, "%s reloaded: edited since the save.", game->reloaded);
    referee(ui);
    view_keep_choice(&ui->view);
}

/* An edit may take away the node or the key that a step waits for. Says so if it has. */
static bool is_lost(Ui *ui, const LessonStep *step)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    expectation_check_names(&step->claim, ui->view.game->map, ui->view.game->content, diagnostics);
    const bool has_lost_name = bt_diagnostics_errors(diagnostics) > 0;
    if (has_lost_name)
        view_notify(&ui->view, INK_ORANGE, "Step %d is skipped: %s", ui->view.game->lesson_step + 1,
                    first_problem(diagnostics)->message);
    bt_diagnostics_destroy(diagnostics);
    return has_lost_name;
}

static bool is_done(Ui *ui, const LessonStep *step, int key)
{
    return (step->until && (claim_holds(ui->view.game, &step->claim, NULL) || is_lost(ui, step))) ||
           (step->until_key && key > 0 && key <= CHAR_MAX && strchr(step->until_key, key)) ||
           (step->until_change && ui->view.game->content->trees.count > ui->guide.versions);
}

char *guide_hint(const Ui *ui)
{
    const Lesson *lesson = lesson_of(ui);
    if (!lesson)
        return NULL;
    if (ui->view.game->lesson_step < lesson->steps.count)
        return bt_format("%d/%d %s", ui->view.game->lesson_step + 1, lesson->steps.count,
                         lesson->steps.items[ui->view.game->lesson_step].hint);
    return bt_format("Lesson complete!%s%s Press m for the next.",
                     lesson->break_it ? " Now break it: " : "",
                     lesson->break_it ? lesson->break_it : "");
}

typedef enum {
    ENDING_ASK_WHY,
    ENDING_REWIND,
    ENDING_MENU,
    ENDING_STAY,
} EndingChoice;

static void after_ending(Ui *ui, const MenuItem *item)
{
    if (item->value == ENDING_MENU)
        menu_open(ui);
    if (item->value == ENDING_ASK_WHY || item->value == ENDING_REWIND)
        view_choose(&ui->view, world_killer(ui_world(ui)));
    if (item->value == ENDING_REWIND)
        travel_by(ui, -REWOUND_TURNS);
    if (item->value == ENDING_ASK_WHY)
        why_begin(ui);
}

static void show_ending(Ui *ui)
{
    const World *world = ui_world(ui);
    const bool has_died = world->outcome == OUTCOME_DIED;
    const Actor *player = world_player(world);
    BtText story = {0};
    const ActorHistory *history = player ? game_history(ui->view.game, player) : NULL;
    if (!player) {
        ask_choice(ui, has_died ? "The game is lost" : "The game is won", after_ending);
        menu_add(ui, ENDING_MENU, "Play something else", NULL);
        menu_add(ui, ENDING_STAY, "Stay and look round", NULL);
        return;
    }
    const Item prize = carried_with_tag(world, player, TAG_QUEST);
    if (has_died && history && history->harm.turn == world->turn &&
        (player->percepts[PERCEPT_ATTACKER].turn != world->turn || !world_killer(world))) {
        bt_text_format(&story, "Killed by %s",
                       bt_registry_text_of(world->cast->registry, history->harm.cause));
    } else if (has_died && world_killer(world)) {
        bt_text_add(&story, "Killed by ");
        add_actor_phrase(&story, world, world_killer(world));
    } else {
        bt_text_add(&story, has_died           ? "Dead"
                            : prize != NO_ITEM ? "Victory! You brought out "
                                               : "You got away");
        bt_text_add(&story, !has_died && prize != NO_ITEM ? item_of(world, prize)->item.one : "");
    }
    if (has_died && world->levels.count > 1)
        bt_text_format(&story, " on level %d%s%s", world->level + 1,
                       prize != NO_ITEM ? ", with " : "",
                       prize != NO_ITEM ? item_of(world, prize)->item.one : "");
    bt_text_format(&story, ", on turn %d", world->turn);
    EACH_ITEM (item, world->cast) {
        if (player->carried[item] > 0 && item_has_tag(world, item, TAG_TREASURE))
            bt_text_format(&story, ", with %d %s", player->carried[item],
                           item_of(world, item)->name);
    }
    bt_text_clear(&ui->view.notice);
    ask_choice(ui, story.chars, after_ending);
    bt_text_release(&story);
    if (has_died) {
        menu_add(ui, ENDING_ASK_WHY, "Ask why", "what your killer believed, and why it struck");
        menu_add(ui, ENDING_REWIND, "Rewind", "go back ten turns, and try another way");
    }
    menu_add(ui, ENDING_MENU, "Play something else", NULL);
    menu_add(ui, ENDING_STAY, "Stay and look round", NULL);
}

void guide_follow(Ui *ui, int key)
{
    const Lesson *lesson = lesson_of(ui);
    Guide *guide = &ui->guide;
    for (; lesson && ui->view.game->lesson_step < lesson->steps.count &&
           is_done(ui, &lesson->steps.items[ui->view.game->lesson_step], key);
         key = PRESS_NONE) {
        ui->view.game->lesson_step++;
        guide->versions = ui->view.game->content->trees.count;
    }
    referee(ui);
    const bool is_over = ui_world(ui)->outcome != OUTCOME_PLAYING;
    if (timeline_is_cut_short(ui->view.game->timeline))
        return; // the footer tells of that
    if (is_over && !guide->has_shown_ending)
        show_ending(ui);
    if (is_over || !timeline_is_in_past(ui->view.game->timeline))
        guide->has_shown_ending = is_over;
}
