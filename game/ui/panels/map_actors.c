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
            const Actor *there = world_actor_at(world, cell_at(x, y));
            if (there != actor && ability_covers(world, ability, landing, cell_at(x, y)))
                map_put(frame, cell_at(x, y), (Style){INK_RED, PAPER_ALARM, .is_bold = true},
                        there && is_drawn_in(frame, there) ? creature_glyph(frame->view, there)
                                                           : "X");
        }
    }
}

static void draw_actor(const MapFrame *frame, const Actor *actor)
{
    assert(actor);
    const bool is_seen = is_seen_in(frame, actor);
    if (!is_drawn_in(frame, actor))
        return;
    Style style = creature_style(frame->view, actor);
    style.is_bold = is_seen && actor->body != BODY_ASLEEP;
    style.is_reversed = actor == frame->chosen;
    if (actor->body == BODY_WINDING_UP)
        style.paper = PAPER_ALARM;
    map_put_over(frame, actor->at, style, creature_glyph(frame->view, actor));
}

/* Whether a mood mark can go on that cell without hiding anything important. */
static bool has_room_for_mark(const MapFrame *frame, Cell cell)
{
    const Level *level = world_level(frame->world);
    const Terrain terrain = level_terrain(level, cell);
    return camera_shows(&frame->camera, cell) && level_is_walkable(level, cell) &&
           !terrain_info[terrain].is_door && terrain != TERRAIN_STAIRS_UP &&
           terrain != TERRAIN_STAIRS_DOWN && level_pile(level, cell).count == 0 &&
           !actor_shown_at(frame->world, cell, frame->shows_truth);
}

/* The creature's mood mark or, on the scores layer, its score. */
static Look mark_for(const MapFrame *frame, const Actor *actor)
{
    return frame->chosen && frame->shown_layer == LAYER_SCORES
               ? layer_rules(LAYER_SCORES)->mark(&frame->layer, actor->at)
               : mood_look(mood_of(frame->world, actor));
}

/* Draws the mark in the second column of a wide cell. If there is no room there, the mark goes in a
 * neighbouring cell, in reverse video so that it does not look like a creature or an item. */
static void draw_mark(const MapFrame *frame, const Actor *actor)
{
    static const Direction sides[] = {DIRECTION_EAST, DIRECTION_NORTH, DIRECTION_SOUTH,
                                      DIRECTION_WEST};
    Look mark = mark_for(frame, actor);
    const char glyph[] = {mark.glyph, '\0'};
    if (!mark.glyph || !camera_shows(&frame->camera, actor->at))
        return;
    if (text_width(creature_glyph(frame->view, actor)) < frame->camera.cell_width) {
        const Box box = camera_box_of(&frame->camera, actor->at);
        mark.style.paper = creature_style(frame->view, actor).paper;
        draw_glyph(box.x + 1, box.y, mark.style, glyph);
        return;
    }
    mark.style.is_reversed = true;
    for (int i = 0; i < BT_COUNT(sides); i++) {
        const Cell cell = cell_step(actor->at, (int)sides[i]);
        if (has_room_for_mark(frame, cell)) {
            map_put(frame, cell, mark.style, glyph);
            return;
        }
    }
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
        if (!actor || !is_drawn_in(frame, actor))
            continue;
        draw_mark(frame, actor);
        if (actor->body == BODY_WINDING_UP)
            draw_threat(frame, actor);
    }
    const Actor *player = world_player(frame->world);
    if (player && (frame->world->is_ghost || player->body == BODY_DEAD) &&
        (frame->viewer == player || frame->shows_truth))
        map_put_over(frame, player->at, BOLD(player->body == BODY_DEAD ? INK_RED : INK_CYAN), "@");
}
