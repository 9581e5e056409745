#include "game/ui/panels/map_effects.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/senses/hearing.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

enum {
    WIDEST_SPEECH = 30,
};

typedef BT_LIST(Box) Boxes;

/* An effect gives away nothing that the viewer could not see. */
static bool is_visible(const MapFrame *frame, Cell cell)
{
    return camera_shows(&frame->camera, cell) && level_contains(world_level(frame->world), cell) &&
           (frame->shows_truth || map_sees(frame, cell));
}

static bool is_bare(const MapFrame *frame, Cell cell)
{
    return is_visible(frame, cell) && level_pile(world_level(frame->world), cell).count == 0 &&
           !actor_shown_at(frame->world, cell, frame->shows_truth);
}

static void draw_missile(const MapFrame *frame, const Effect *effect, double progress)
{
    const int length = cell_distance(effect->from, effect->at);
    const int head = 1 + (int)(progress * length);
    for (int step = bt_max(head - 2, 1); step <= head && step <= length; step++) {
        const Cell cell = line_cell(world_grid(frame->world), effect->from, effect->at, step);
        if (is_visible(frame, cell) && (step == head || is_bare(frame, cell)))
            map_put_over(
                frame, cell,
                (Style){effect->ink, .is_bold = step == head, .shade = (Shade)(head - step)},
                effect->text);
    }
}

/* It bursts outwards, and then fades. */
static void draw_area(const MapFrame *frame, const Effect *effect, double progress)
{
    const int radius =
        bt_min((int)(2 * progress * (effect->ability->radius + 1)), effect->ability->radius);
    const Style style = {effect->ink, .is_reversed = true,
                         .shade = (Shade)(progress * SHADE_COUNT)};
    for (int y = effect->at.y - radius; y <= effect->at.y + radius; y++) {
        for (int x = effect->at.x - radius; x <= effect->at.x + radius; x++) {
            if (is_bare(frame, cell_at(x, y)) &&
                ability_covers(frame->world, effect->ability, effect->at, cell_at(x, y)))
                map_put(frame, cell_at(x, y), style, "*");
        }
    }
}

/* It goes the way that the sound went, round corners too, as far as ordinary ears would hear it. */
static void draw_ring(const MapFrame *frame, const Effect *effect, double progress)
{
    const int radius = 1 + (int)(progress * effect->reach);
    const Search *sound = spread_sound(frame->world, effect->at, radius);
    const Style style = {effect->ink, PAPER_COOL, .shade = (Shade)(progress * SHADE_COUNT)};
    for (int y = effect->at.y - radius; y <= effect->at.y + radius; y++) {
        for (int x = effect->at.x - radius; x <= effect->at.x + radius; x++) {
            if (is_bare(frame, cell_at(x, y)) && search_cost(sound, cell_at(x, y)) == radius)
                map_put(frame, cell_at(x, y), style, sign_or("°", "`"));
        }
    }
}

/* The victim flashes, and the number floats above it. */
static void draw_hit(const MapFrame *frame, const Effect *effect, double progress)
{
    if (!is_visible(frame, effect->at))
        return;
    const Actor *victim = actor_shown_at(frame->world, effect->at, frame->shows_truth);
    if (progress < 0.5)
        map_put(frame, effect->at, (Style){effect->ink, .is_reversed = true},
                victim ? species_of(frame->world, victim)->glyph : "x");
    Box above = camera_box_of(&frame->camera, cell_step(effect->at, DIRECTION_NORTH));
    above.width = frame->camera.box.x + frame->camera.box.width - above.x;
    Pen pen = pen_at(above, 0);
    if (above.y >= frame->camera.box.y)
        pen_write(&pen, BOLD(effect->ink), "%s", effect->text);
}

static bool overlaps(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool is_free(const MapFrame *frame, Box box, const Boxes *taken)
{
    const Box map = frame->camera.box;
    for (int i = 0; i < taken->count; i++) {
        if (overlaps(box, taken->items[i]))
            return false;
    }
    return box.y >= map.y && box.y + box.height <= map.y + map.height;
}

/* Above the speaker, or else below. Words that find no room whole are left to the log. */
static void draw_speech(const MapFrame *frame, const Effect *effect, Boxes *taken)
{
    const Actor *speaker = world_actor(frame->world, effect->speaker);
    if (!speaker || speaker->level != frame->world->level || !is_visible(frame, speaker->at))
        return;
    const Box map = frame->camera.box;
    const Box mouth = camera_box_of(&frame->camera, speaker->at);
    Box bubble = {.width = bt_min(text_width(effect->text), bt_min(WIDEST_SPEECH, map.width))};
    bubble.height = wrapped_height(effect->text, bubble.width);
    bubble.x = bt_clamp(mouth.x - bubble.width / 2, map.x, map.x + map.width - bubble.width);
    bubble.y = mouth.y - bubble.height;
    if (!is_free(frame, bubble, taken))
        bubble.y = mouth.y + 1;
    if (!is_free(frame, bubble, taken))
        return;
    *BT_PUSH(*taken) = bubble;
    const Style style = {INK_CYAN, .is_reversed = true};
    draw_fill(bubble, style);
    draw_wrapped(bubble, 0, style, effect->text);
}

void draw_effects(const MapFrame *frame)
{
    static void (*const painters[])(const MapFrame *, const Effect *,
                                    double) = {[EFFECT_MISSILE] = draw_missile,
                                               [EFFECT_AREA] = draw_area,
                                               [EFFECT_RING] = draw_ring,
                                               [EFFECT_HIT] = draw_hit};
    const Effects *effects = &frame->view->effects;
    for (int i = 0; i < effects->list.count; i++) {
        const Effect *effect = &effects->list.items[i];
        if (effect->kind != EFFECT_SPEECH && effect_progress(effects, effect) >= 0)
            painters[effect->kind](frame, effect, effect_progress(effects, effect));
    }
    // The latest words come first, and none may hide the player.
    Boxes taken = {0};
    if (world_player(frame->world))
        *BT_PUSH(taken) = camera_box_of(&frame->camera, world_player(frame->world)->at);
    for (int i = effects->list.count - 1; i >= 0; i--) {
        const Effect *effect = &effects->list.items[i];
        if (effect->kind == EFFECT_SPEECH && effect_progress(effects, effect) >= 0)
            draw_speech(frame, effect, &taken);
    }
    free(taken.items);
}
