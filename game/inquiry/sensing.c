#include "game/inquiry/sensing.h"

#include "game/grid/line.h"
#include "game/narration/narrate.h"
#include "game/sim/senses/awareness.h"
#include "game/sim/world/entities.h"

const char *const sight_names[] = {
    [SIGHT_ASLEEP] = "asleep", [SIGHT_BLIND] = "blind", [SIGHT_RANGE] = "range",
    [SIGHT_CONE] = "cone",     [SIGHT_WALL] = "wall",   [SIGHT_COVER] = "cover",
    [SIGHT_DARK] = "dark",     [SIGHT_SEEN] = "seen",
};

const char *const hearing_names[] = {
    [HEARING_HEARD] = "heard",     [HEARING_DEAF] = "deaf",       [HEARING_SEALED] = "wall",
    [HEARING_RANGE] = "range",     [HEARING_IGNORED] = "ignored", [HEARING_ASLEEP] = "asleep",
    [HEARING_DROWNED] = "drowned",
};

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static bool is_beyond_senses(const World *world, const Actor *other)
{
    return other &&
           (species_of(world, other)->hidden || (world->is_ghost && is_player(world, other)));
}

static Sighting examine(const World *world, const Actor *viewer, const Actor *other, Cell cell)
{
    Sighting sighting = examine_sight(world, viewer, cell);
    if (other && species_of(world, other)->light.json && faces_cell(world, viewer, cell))
        sighting.obstacles = 0;
    return sighting;
}

Sight sight_of(const World *world, const Actor *viewer, const Actor *other, Cell cell)
{
    const unsigned obstacles = examine(world, viewer, other, cell).obstacles |
                               (unsigned)is_beyond_senses(world, other) << SIGHT_COVER;
    return obstacles ? (Sight)__builtin_ctz(obstacles) : SIGHT_SEEN;
}

static char *obstacle_text(const World *world, const Actor *viewer, Cell cell, Sighting sighting,
                           Sight obstacle)
{
    const Senses *senses = &species_of(world, viewer)->senses;
    const Cell screen = obstacle == SIGHT_WALL ? sighting.wall : sighting.cover;
    const char *terrain = terrain_info[level_terrain(world_level(world), screen)].phrase;
    const int towards = direction_towards(viewer->at, cell);
    const int turned = (towards - (int)viewer->facing + DIRECTION_COUNT) % DIRECTION_COUNT;
    switch (obstacle) {
    case SIGHT_ASLEEP:
        return bt_format("it was asleep");
    case SIGHT_BLIND:
        return bt_format("it is blind, with a sight of 0");
    case SIGHT_RANGE:
        return bt_format("%d steps off, and it sees %d", cell_distance(viewer->at, cell),
                         senses->sight);
    case SIGHT_CONE:
        return bt_format("%s, to the %s, while it faced %s with a cone of %d degrees",
                         turned >= 3 && turned <= 5 ? "behind it" : "off to one side",
                         direction_names[towards], direction_names[viewer->facing], senses->cone);
    case SIGHT_WALL:
        return bt_format("%s at (%d,%d) was in between", terrain, screen.x, screen.y);
    case SIGHT_COVER:
        return bt_format("hidden by %s at (%d,%d)", terrain, screen.x, screen.y);
    default:
        return bt_format("in the dark, %d steps off, where it sees only 1",
                         cell_distance(viewer->at, cell));
    }
}

static void add_note(BtFact *fact, BtFactRole role, const char *topic, char *text)
{
    bt_fact_add(fact, role, bt_fact_create(topic, fact->turn, text));
}

/* What came of perceiving them. */
static void add_regard(BtFact *fact, const World *world, const Actor *viewer, const Actor *other)
{
    const Species *species = species_of(world, viewer);
    const Stance stance = stance_of(world, viewer, other);
    const Actor *enemy = value_actor(world, viewer->percepts[PERCEPT_ENEMY].value);
    BtText text = {0};
    if (stance == STANCE_FRIEND) {
        bt_text_add(&text, "that is a friend, and no enemy");
    } else if (stance != STANCE_ENEMY && is_player(world, other)) {
        bt_text_add(&text, "the player is no enemy to it, since its role is not \"monster\"");
    } else if (stance != STANCE_ENEMY) {
        bt_text_format(&text, "that is no enemy: its faction, \"%s\", is not at war with \"%s\"",
                       species->faction, species_of(world, other)->faction);
    } else if (!notices_enemies(world, viewer)) {
        bt_text_format(
            &text,
            "that is an enemy, but it had yet to notice: its awareness was %d, and it takes %d",
            viewer->awareness, species->senses.awareness.alert);
    } else if (enemy && enemy != other) {
        bt_text_add(&text, "that is an enemy, but its \"enemy\" is the nearest, which was ");
        add_exact_phrase(&text, world, enemy);
    } else {
        bt_text_add(&text, "that is an enemy");
    }
    add_note(fact, BT_FACT_FOLLOWS, "stance", bt_text_take(&text));
}

static void add_obstacles(BtFact *fact, const World *world, const Actor *viewer, const Actor *other,
                          Cell cell)
{
    const Sighting sighting = examine(world, viewer, other, cell);
    if (is_beyond_senses(world, other))
        add_note(fact, BT_FACT_DECIDES, "cover",
                 bt_format(is_player(world, other) ? "nothing perceives a ghost"
                                                   : "its file makes it hidden"));
    for (Sight obstacle = 0; obstacle < SIGHT_SEEN; obstacle++) {
        if (sighting.obstacles >> obstacle & 1)
            add_note(fact, BT_FACT_DECIDES, sight_names[obstacle],
                     obstacle_text(world, viewer, cell, sighting, obstacle));
    }
}

BtFact *sight_fact(const World *world, const Actor *viewer, const Actor *other, Cell cell,
                   const char *subject)
{
    const Senses *senses = &species_of(world, viewer)->senses;
    const bool is_seen = sight_of(world, viewer, other, cell) == SIGHT_SEEN;
    const int distance = cell_distance(viewer->at, cell);
    BtText text = {0};
    bt_text_format(&text, "%s %s ", subject, is_seen ? "saw" : "did not see");
    if (other)
        add_exact_phrase(&text, world, other);
    bt_text_format(&text, "%s(%d,%d)", other ? " " : "", cell.x, cell.y);

    BtFact *fact = bt_fact_create("sight", world->turn, bt_text_take(&text));
    fact->belief.value = other ? actor_value(world, other) : bt_place(cell);
    fact->joiner = ": ";
    if (!is_seen)
        add_obstacles(fact, world, viewer, other, cell);
    else if (senses->all)
        add_note(fact, BT_FACT_DECIDES, "seen", bt_format("it perceives the whole level"));
    else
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

static void add_way(BtText *out, Audition heard)
{
    bt_text_format(out, "%d step%s away", heard.cost, plural(heard.cost));
    if (heard.doors > 0)
        bt_text_format(out, " through %d shut door%s (%d steps each)", heard.doors,
                       plural(heard.doors), terrain_info[TERRAIN_CLOSED_DOOR].sound_cost);
    bt_text_format(out, ", and it carries %d to its ears", heard.reach);
}

static char *hearing_text(Audition heard)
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
        return bt_format("walls leave the sound no way to it of %d steps or fewer",
                         FURTHEST_TRACED);
    BtText text = {0};
    add_way(&text, heard);
    bt_text_add(&text, catches[heard.hearing] ? catches[heard.hearing] : "");
    return bt_text_take(&text);
}

BtFact *sound_fact(const World *world, const HeardSound *sound)
{
    const Hearing hearing = sound->audition.hearing;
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
                   sound->is_late ? ", after its go" : "");

    BtFact *fact = bt_fact_create("hearing", sound->turn, bt_text_take(&text));
    fact->belief.from = sound->maker;
    fact->joiner = ": ";
    add_note(fact, BT_FACT_DECIDES, hearing_names[hearing], hearing_text(sound->audition));
    return fact;
}

BtFact *smell_fact(const World *world, const Actor *sniffer)
{
    const int32_t smell = species_of(world, sniffer)->senses.smell;
    const BtValue trail = sniffer->percepts[PERCEPT_SCENT].value;
    char *text = smell == 0                     ? bt_format("it has no sense of smell")
                 : sniffer->body == BODY_ASLEEP ? bt_format("it smells nothing while asleep")
                 : trail.kind == BT_UNSET
                     ? bt_format("no footprint of the last %d turns led on from its cell", smell)
                     : bt_format("it smelt the player's trail, leading to (%d,%d)", trail.place.x,
                                 trail.place.y);
    return bt_fact_create("smell", world->turn, text);
}
