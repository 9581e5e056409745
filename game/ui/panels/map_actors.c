/* Draws the creatures and objects on the map, with their mood marks. */
#include "game/ui/panels/map_frame.h"

#include "game/narration/narrate.h"
#include "game/sim/rules/abilities.h"
#include "game/sim/senses/sight.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/pen.h"

static bool is_seen_in(const MapFrame *frame, const Actor *actor)
{
    return !frame->viewer || actor == frame->viewer ||
           perceives(frame->world, frame->viewer, actor);
}

static bool is_drawn_in(const MapFrame *frame, const Actor *actor)
{
    // Hidden objects are drawn only while the overlay is on.
    if (traits_of(frame->world, actor)->object.hidden)
        return frame->chosen && (frame->shows_truth || actor == frame->chosen);
    return frame->shows_truth || is_seen_in(frame, actor);
}

/* Marks the cells that an attack being wound up would hit. Creatures there keep their glyphs. */
static void draw_threat(const MapFrame *frame, const Actor *actor)
{
    static const Ability blow = {0};
    const World *world = frame->world;
    const Ability *ability = abilities_find(traits_of(world, actor)->abilities, actor->winding);
    ability = ability ? ability : &blow;
    const Landing landing = ability_landing(world, ability, actor, actor->aim);
    const Cell centre = ability_centre(ability, landing);
    for (int y = centre.y - ability->radius; y <= centre.y + ability->radius; y++) {
        for (int x = centre.x - ability->radius; x <= centre.x + ability->radius; x++) {
            const Cell cell = cell_at(x, y);
            const Actor *there = actor_shown_at(world, cell, frame->shows_truth);
            if (there == actor || !ability_covers(world, ability, landing, cell))
                continue;
            const Style style = {INK_RED, PAPER_RED, .is_bold = true,
                                 .is_reversed = !canvas_is_rich()};
            if (there && is_drawn_in(frame, there))
                map_put(frame, cell, style, creature_glyph(frame->view, there));
            else
                map_mark(frame, cell, (Look){"×", style});
        }
    }
}

/* The creature's mood mark or, on the scores layer, its score. */
static Look mark_for(const MapFrame *frame, const Actor *actor)
{
    if (frame->chosen && frame->shown_layer == LAYER_SCORES)
        return layer_mark(LAYER_SCORES, &frame->layer, actor->at);
    return disguise_of(frame->world, actor) && !frame->chosen
               ? (Look){0}
               : mood_look(mood_of(frame->world, actor));
}

/* Draws an actor with its mood or score mark. The mark colours the actor's own cell, so that it
 * hides nothing and is not mistaken for an object. If the cell is two columns wide, the mark's
 * glyph goes in the second. */
static void draw_actor(const MapFrame *frame, const Actor *actor)
{
    if (!actor || !is_drawn_in(frame, actor) || !map_shows(frame, actor->at))
        return;
    const Look mark = mark_for(frame, actor);
    const char *glyph = creature_glyph(frame->view, actor);
    Style style = creature_style(frame->view, actor);
    style.is_bold = !is_object(frame->world, actor) && actor->body != BODY_ASLEEP;
    style.is_reversed = actor == frame->chosen;
    if (!style.is_reversed)
        style.paper = actor->body == BODY_WINDING_UP ? PAPER_RED : mark.style.paper;
    map_put_over(frame, actor->at, style, glyph);
    if (!mark.glyph || text_width(glyph) >= frame->camera.cell_width)
        return;
    Style beside = style.is_reversed ? style : mark.style;
    beside.is_reversed |= !canvas_is_rich();
    const Box box = camera_box_of(&frame->camera, actor->at);
    draw_glyph(box.x + 1, box.y, beside, mark.glyph);
}

void draw_actors(const MapFrame *frame)
{
    const Camera *camera = &frame->camera;
    const Cell centre =
        cell_at(camera->corner.x + camera->columns / 2, camera->corner.y + camera->box.height / 2);
    const int radius = bt_max(camera->columns, camera->box.height) / 2 + 1;
    EACH_NEAR (cell, &frame->world->cache->objects, centre, radius) {
        EACH_OBJECT_AT (object, frame->world, cell)
            draw_actor(frame, object);
    }
    EACH_NEAR (cell, &frame->world->cache->bodies, centre, radius)
        draw_actor(frame, world_actor_at(frame->world, cell));
    EACH_NEAR (cell, &frame->world->cache->bodies, centre, radius) {
        const Actor *actor = world_actor_at(frame->world, cell);
        if (actor && actor->body == BODY_WINDING_UP && is_drawn_in(frame, actor))
            draw_threat(frame, actor);
    }
    const Actor *player = world_player(frame->world);
    if (player && (frame->world->is_ghost || player->body == BODY_DEAD) &&
        (frame->viewer == player || frame->shows_truth))
        map_put_over(frame, player->at, BOLD(player->body == BODY_DEAD ? INK_RED : INK_CYAN), "@");
}
