#include "game/debugger/replay.h"

#include "game/grid/line.h"
#include "game/narration/narrate.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"

#include <stdlib.h>

const char *const hearing_names[] = {
    [HEARING_HEARD] = "heard",     [HEARING_DEAF] = "deaf",       [HEARING_SEALED] = "wall",
    [HEARING_RANGE] = "range",     [HEARING_IGNORED] = "ignored", [HEARING_ASLEEP] = "asleep",
    [HEARING_DROWNED] = "drowned",
};

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

typedef struct {
    const char *name;
    char *text;
} Obstacle;

typedef BT_LIST(Obstacle) Obstacles;

/* Finds the first cell on the line that blocks sight: walkable cover if `wants_cover` is set, and
 * otherwise a solid cell such as a wall. Returns false if there is none. */
static bool find_on_line(const World *world, Cell from, Cell to, bool wants_cover, Cell *found)
{
    const Grid *grid = world_grid(world);
    for (int step = 1; step < cell_distance(from, to); step++) {
        *found = line_cell(grid, from, to, step);
        if (grid_is(grid, grid->opaque, *found) &&
            level_is_walkable(world_level(world), *found) == wants_cover)
            return true;
    }
    return false;
}

static void add_what_is_between(Obstacles *list, const World *world, Cell from, Cell to,
                                unsigned found)
{
    const Level *level = world_level(world);
    Cell cell;
    if ((found & SIGHT_BLOCKED) && find_on_line(world, from, to, false, &cell))
        *BT_PUSH(*list) = (Obstacle){
            "wall", bt_format("%s at (%d,%d) was in between",
                              terrain_info[level_terrain(level, cell)].phrase, cell.x, cell.y)};

    const bool is_behind_cover =
        (found & SIGHT_BLOCKED) && find_on_line(world, from, to, true, &cell);
    cell = is_behind_cover ? cell : to;
    if (is_behind_cover || (found & SIGHT_COVER))
        *BT_PUSH(*list) = (Obstacle){
            "cover", bt_format("hidden by %s at (%d,%d)",
                               terrain_info[level_terrain(level, cell)].phrase, cell.x, cell.y)};
}

static char *cone_text(const Actor *viewer, int cone, Cell cell)
{
    const int towards = direction_towards(viewer->at, cell);
    const int turned = (towards - (int)viewer->facing + DIRECTION_COUNT) % DIRECTION_COUNT;
    return bt_format("%s, to the %s, while it faced %s with a cone of %d degrees",
                     turned >= 3 && turned <= 5 ? "behind it" : "off to one side",
                     direction_names[towards], direction_names[viewer->facing], cone);
}

/* Describes each obstacle to sight. The caller frees the texts. */
static Obstacles describe_obstacles(const World *world, const Actor *viewer, const Actor *other,
                                    Cell cell)
{
    const unsigned found = sight_obstacles(world, viewer, other, cell);
    const Senses *senses = &stats_of(world, viewer)->senses;
    const int distance = cell_distance(viewer->at, cell);
    Obstacles list = {0};
    if (found & SIGHT_ASLEEP)
        *BT_PUSH(list) = (Obstacle){"asleep", bt_format("it was asleep")};
    if ((found & SIGHT_RANGE) && senses->sight == 0)
        *BT_PUSH(list) = (Obstacle){"blind", bt_format("it is blind, with a sight of 0")};
    else if (found & SIGHT_RANGE)
        *BT_PUSH(list) =
            (Obstacle){"range", bt_format("%d steps off, and it sees %d", distance, senses->sight)};
    if (found & SIGHT_CONE)
        *BT_PUSH(list) = (Obstacle){"cone", cone_text(viewer, senses->cone, cell)};
    add_what_is_between(&list, world, viewer->at, cell, found);
    if (found & SIGHT_HIDDEN)
        *BT_PUSH(list) = (Obstacle){
            "cover", is_false_item(world, other)
                         ? bt_format("it looks like %s", disguise_of(world, other)->item.one)
                         : bt_format(is_player(world, other) ? "nothing perceives a ghost"
                                                             : "its file makes it hidden")};
    if (found & SIGHT_IN_WALL)
        *BT_PUSH(list) = (Obstacle){
            "cover", bt_format("one of them was inside a wall, and they were not side by side")};
    if (found & SIGHT_DARK)
        *BT_PUSH(list) = (Obstacle){
            "dark", bt_format("in the dark, %d steps off, where it sees only 1", distance)};
    return list;
}

const char *sight_name(const World *world, const Actor *viewer, const Actor *other, Cell cell)
{
    const Obstacles obstacles = describe_obstacles(world, viewer, other, cell);
    const char *name = obstacles.count > 0 ? obstacles.items[0].name : "seen";
    for (int i = 0; i < obstacles.count; i++)
        free(obstacles.items[i].text);
    free(obstacles.items);
    return name;
}

static void add_note(BtFact *fact, BtFactRole role, const char *topic, char *text)
{
    bt_fact_add(fact, role, bt_fact_create(topic, fact->turn, text));
}

/* Appends how a disguise, or the viewer's `hostile` expression, affected whether the viewer took
 * `other` for an enemy. */
static void add_cause_of_stance(BtText *out, const World *world, const Actor *viewer,
                                const Actor *other)
{
    const Species *disguise = disguise_of(world, other);
    if (disguise)
        bt_text_format(out, "it takes that for a %s; ", disguise->name);
    const BtJson *hostile = stats_of(world, viewer)->hostile.json;
    const Stance by_faction =
        cast_stance(world->cast, side_of_actor(world, viewer), apparent_side(world, other));
    if (!hostile || !hostile->text || by_faction == STANCE_ENEMY)
        return;
    bt_text_format(out, "its \"hostile\", %s, was %s", hostile->text,
                   is_hostile(world, viewer, other) ? "true" : "false");
    // Give the expression's reason only where evaluating it here matches is_hostile. That function
    // also gives a pet the player's enemies, and temporarily sets the `player` percept when `other`
    // is the player.
    if (traits_of(world, viewer)->role != ROLE_PET && !is_player(world, other)) {
        const FormulaContext formulas = {(World *)world, (Actor *)viewer,
                                         .given = {[GIVEN_IT] = actor_value(world, other)}};
        bt_text_add(out, ", as ");
        bt_text_add_owned(out, formula_reason(&formulas, &stats_of(world, viewer)->hostile));
    }
    bt_text_add(out, "; ");
}

/* Adds whether the viewer regarded `other` as a friend or an enemy, and had noticed it. */
static void add_regard(BtFact *fact, const World *world, const Actor *viewer, const Actor *other)
{
    const Stance stance = stance_of(world, viewer, other);
    const Actor *enemy = value_actor(world, viewer->percepts[PERCEPT_ENEMY].value);
    BtText text = {0};
    add_cause_of_stance(&text, world, viewer, other);
    if (stance == STANCE_FRIEND) {
        bt_text_add(&text, "that is a friend, and no enemy");
    } else if (stance != STANCE_ENEMY && is_player(world, other)) {
        bt_text_add(&text, "the player is no enemy to it, since its role is not \"monster\"");
    } else if (stance != STANCE_ENEMY) {
        bt_text_format(&text,
                       "that is no enemy: their factions are \"%s\" and \"%s\", and neither their "
                       "own \"enemies\" nor the map's \"feuds\" set them at war",
                       actor_faction(world, viewer),
                       world->cast->species[apparent_side(world, other)]->faction);
    } else if (!notices_enemies(world, viewer)) {
        bt_text_format(
            &text,
            "that is an enemy, but it had yet to notice: its awareness was %d, and it takes %d",
            viewer->awareness, stats_of(world, viewer)->senses.awareness.alert);
    } else if (enemy && enemy != other) {
        bt_text_add(&text, "that is an enemy, but its \"enemy\" is the nearest, which was ");
        add_exact_phrase(&text, world, enemy);
    } else {
        bt_text_add(&text, "that is an enemy");
    }
    add_note(fact, BT_FACT_FOLLOWS, "stance", bt_text_take(&text));
}

BtFact *sight_fact(const World *world, const Actor *viewer, const Actor *other, Cell cell,
                   const char *subject)
{
    const Senses *senses = &stats_of(world, viewer)->senses;
    const Obstacles obstacles = describe_obstacles(world, viewer, other, cell);
    const bool is_seen = obstacles.count == 0;
    const int distance = cell_distance(viewer->at, cell);
    BtText text = {0};
    bt_text_format(&text, "%s %s ", subject, is_seen ? "saw" : "did not see");
    if (other)
        add_exact_phrase(&text, world, other);
    bt_text_format(&text, "%s(%d,%d)", other ? " " : "", cell.x, cell.y);

    BtFact *fact = bt_fact_create("sight", world->turn, bt_text_take(&text));
    fact->belief.value = other ? actor_value(world, other) : bt_place(cell);
    fact->joiner = ": ";
    for (int i = 0; i < obstacles.count; i++)
        add_note(fact, BT_FACT_DECIDES, obstacles.items[i].name, obstacles.items[i].text);
    free(obstacles.items);
    if (is_seen && senses->all)
        add_note(fact, BT_FACT_DECIDES, "seen", bt_format("it perceives the whole level"));
    else if (is_seen)
        add_note(
            fact, BT_FACT_DECIDES, "seen",
            bt_format("%d step%s off, and it sees %d", distance, plural(distance), senses->sight));

    const bool is_perceived =
        other && viewer->body != BODY_ASLEEP && perceives(world, viewer, other);
    if (is_perceived && !is_seen)
        add_note(fact, BT_FACT_FOLLOWS, "touch",
                 bt_format("but it felt them, having just touched"));
    if (is_perceived && other != viewer)
        add_regard(fact, world, viewer, other);
    return fact;
}

static void add_way(BtText *out, HearingResult heard)
{
    bt_text_format(out, "%d step%s away", heard.cost, plural(heard.cost));
    if (heard.doors > 0)
        bt_text_format(out, " through %d shut door%s (%d steps each)", heard.doors,
                       plural(heard.doors), terrain_info[TERRAIN_CLOSED_DOOR].sound_cost);
    bt_text_format(out, ", and it carries %d to its ears", heard.reach);
}

static char *hearing_text(HearingResult heard)
{
    static const char *const catches[] = {
        [HEARING_IGNORED] = ", but it minds only an enemy's steps and doors",
        [HEARING_ASLEEP] = ", but it was asleep, and wakes only with 3 to spare",
        [HEARING_DROWNED] = ", but a louder one in that turn drowned it",
    };
    _Static_assert(WAKING_MARGIN == 3, "the words for a sleeper give the margin");
    if (heard.hearing == HEARING_DEAF)
        return bt_format("it is deaf, with a hearing of 0");
    if (heard.hearing == HEARING_SEALED)
        return bt_format("walls leave the sound no path to it of %d steps or fewer",
                         bt_max(heard.reach, FURTHEST_TRACED));
    BtText text = {0};
    add_way(&text, heard);
    bt_text_add(&text, catches[heard.hearing] ? catches[heard.hearing] : "");
    if (heard.hearing == HEARING_RANGE && heard.is_asleep)
        bt_text_add(&text, "; also, it was asleep, and wakes only with 3 to spare");
    if (heard.hearing == HEARING_DROWNED && heard.gets_word)
        bt_text_add(&text, "; it still got the message, as its rumor");
    return bt_text_take(&text);
}

BtFact *sound_fact(const World *world, const HeardSound *sound)
{
    const Hearing hearing = sound->result.hearing;
    const Actor *maker = world_actor(world, sound->maker);
    BtText text = {0};
    bt_text_format(&text, "it %s the sound",
                   hearing == HEARING_HEARD     ? "heard"
                   : hearing == HEARING_IGNORED ? "ignored"
                                                : "did not hear");
    if (maker) {
        bt_text_add(&text, " that ");
        add_exact_phrase(&text, world, maker);
        bt_text_add(&text, " made");
    }
    bt_text_format(&text, " at (%d,%d) on turn %d%s", sound->at.x, sound->at.y, sound->turn,
                   sound->is_late ? ", after it had acted" : "");

    BtFact *fact = bt_fact_create("hearing", sound->turn, bt_text_take(&text));
    fact->belief.from = sound->maker;
    fact->joiner = ": ";
    add_note(fact, BT_FACT_DECIDES, hearing_names[hearing], hearing_text(sound->result));
    return fact;
}

BtFact *smell_fact(const World *world, const Actor *sniffer)
{
    const int32_t smell = stats_of(world, sniffer)->senses.smell;
    const BtValue trail = sniffer->percepts[PERCEPT_SCENT].value;
    char *text = smell == 0                     ? bt_format("it has no sense of smell")
                 : sniffer->body == BODY_ASLEEP ? bt_format("it smells nothing while asleep")
                 : trail.kind == BT_UNSET
                     ? bt_format("no footprint of the last %d turns led on from its cell", smell)
                     : bt_format("it smelt the player's trail, leading to (%d,%d)", trail.place.x,
                                 trail.place.y);
    return bt_fact_create("smell", world->turn, text);
}
