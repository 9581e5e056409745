/* Draws missiles, hits, area effects, rings of sound and speech over the map. */
#include "game/ui/panels/map_frame.h"

#include "game/sim/rules/abilities.h"
#include "game/sim/senses/hearing.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

enum {
    WIDEST_SPEECH = 30,
};

typedef BT_LIST(Box) Bubbles;

/* An animation must not reveal anything that the viewer cannot see. */
static bool is_visible(const MapFrame *frame, Cell cell)
{
    return map_shows(frame, cell) && (frame->shows_truth || map_sees(frame, cell));
}

static bool is_bare(const MapFrame *frame, Cell cell)
{
    return is_visible(frame, cell) && level_pile(world_level(frame->world), cell).count == 0 &&
           !actor_shown_at(frame->world, cell, frame->shows_truth);
}

static void draw_missile(const MapFrame *frame, const Animation *animation, double progress)
{
    const int length = cell_distance(animation->from, animation->at);
    const int head = 1 + (int)(progress * length);
    for (int step = bt_max(head - 2, 1); step <= head && step <= length; step++) {
        const Cell cell = line_cell(world_grid(frame->world), animation->from, animation->at, step);
        if (is_visible(frame, cell) && (step == head || is_bare(frame, cell)))
            map_put_over(
                frame, cell,
                (Style){animation->ink, .is_bold = step == head, .shade = (Shade)(head - step)},
                animation->text);
    }
}

/* Draws an area effect, which expands and then fades. */
static void draw_area(const MapFrame *frame, const Animation *animation, double progress)
{
    const int radius =
        bt_min((int)(2 * progress * (animation->ability->radius + 1)), animation->ability->radius);
    const Style style = {animation->ink, .is_reversed = true,
                         .shade = (Shade)(progress * SHADE_COUNT)};
    for (int y = animation->at.y - radius; y <= animation->at.y + radius; y++) {
        for (int x = animation->at.x - radius; x <= animation->at.x + radius; x++) {
            if (is_bare(frame, cell_at(x, y)) &&
                ability_covers(frame->world, animation->ability, animation->landing, cell_at(x, y)))
                map_put(frame, cell_at(x, y), style, "*");
        }
    }
}

/* The ring follows the sound's path, around corners too, as far as normal hearing reaches. */
static void draw_ring(const MapFrame *frame, const Animation *animation, double progress)
{
    const int radius = 1 + (int)(progress * animation->reach);
    const Search *sound = spread_sound(frame->world, animation->at, radius);
    const Style style = {animation->ink, .shade = (Shade)(progress * SHADE_COUNT)};
    for (int y = animation->at.y - radius; y <= animation->at.y + radius; y++) {
        for (int x = animation->at.x - radius; x <= animation->at.x + radius; x++) {
            if (is_bare(frame, cell_at(x, y)) &&
                level_terrain(world_level(frame->world), cell_at(x, y)) == TERRAIN_FLOOR &&
                search_cost(sound, cell_at(x, y)) == radius)
                map_mark(frame, cell_at(x, y), (Look){"°", style});
        }
    }
}

/* The victim flashes, and the amount of damage or healing is shown above it. */
static void draw_hit(const MapFrame *frame, const Animation *animation, double progress)
{
    if (!is_visible(frame, animation->at))
        return;
    const Actor *victim = actor_shown_at(frame->world, animation->at, frame->shows_truth);
    if (progress < 0.5)
        map_put(frame, animation->at, (Style){animation->ink, .is_reversed = true},
                victim ? creature_glyph(frame->view, victim) : "x");
    Box above = camera_box_of(&frame->camera, cell_step(animation->at, DIRECTION_NORTH));
    above.width = frame->camera.box.x + frame->camera.box.width - above.x;
    Pen pen = pen_at(above, 0);
    if (above.y >= frame->camera.box.y)
        pen_write(&pen, BOLD(animation->ink), "%s", animation->text);
}

static bool is_free(const MapFrame *frame, Box box, const Bubbles *taken)
{
    const Box map = frame->camera.box;
    for (int i = 0; i < taken->count; i++) {
        if (boxes_overlap(box, taken->items[i]))
            return false;
    }
    for (int i = 0; i < box.width * box.height; i++) {
        const Cell cell =
            camera_cell_at(&frame->camera, box.x + i % box.width, box.y + i / box.width);
        if (is_visible(frame, cell) && world_actor_at(frame->world, cell))
            return false;
    }
    return box.y >= map.y && box.y + box.height <= map.y + map.height;
}

/* Draws speech above the speaker, or else below. Words that do not fit appear only in the log. */
static void draw_speech(const MapFrame *frame, const Animation *animation, Bubbles *taken)
{
    const Actor *speaker = world_actor(frame->world, animation->speaker);
    if (!speaker || speaker->level != frame->world->level || !is_visible(frame, speaker->at))
        return;
    const Box map = frame->camera.box;
    const Box mouth = camera_box_of(&frame->camera, speaker->at);
    Box bubble = {.width =
                      bt_min(text_width(animation->text) + 2, bt_min(WIDEST_SPEECH, map.width))};
    bubble.height = wrapped_height(animation->text, bubble.width - 2);
    bubble.x = bt_clamp(mouth.x - bubble.width / 2, map.x, map.x + map.width - bubble.width);
    bubble.y = mouth.y - bubble.height;
    if (!is_free(frame, bubble, taken))
        bubble.y = mouth.y + 1;
    if (!is_free(frame, bubble, taken))
        return;
    *BT_PUSH(*taken) = bubble;
    const Style style = {INK_PLAIN, .is_reversed = true, .shade = SHADE_SOFT};
    draw_fill(bubble, style);
    draw_wrapped(box_inset(bubble, 1), 0, style, animation->text);
}

void draw_animations(const MapFrame *frame)
{
    static void (*const painters[])(const MapFrame *, const Animation *,
                                    double) = {[ANIMATION_MISSILE] = draw_missile,
                                               [ANIMATION_AREA] = draw_area,
                                               [ANIMATION_RING] = draw_ring,
                                               [ANIMATION_HIT] = draw_hit};
    const Animations *animations = &frame->view->animations;
    for (int i = 0; i < animations->list.count; i++) {
        const Animation *animation = &animations->list.items[i];
        if (animation->kind != ANIMATION_SPEECH && animation_progress(animations, animation) >= 0)
            painters[animation->kind](frame, animation, animation_progress(animations, animation));
    }
    // The latest speech is placed first, and no bubble may cover a creature.
    Bubbles taken = {0};
    for (int i = animations->list.count - 1; i >= 0; i--) {
        const Animation *animation = &animations->list.items[i];
        if (animation->kind == ANIMATION_SPEECH && animation_progress(animations, animation) >= 0)
            draw_speech(frame, animation, &taken);
    }
    free(taken.items);
}
