/* The game's functions for expressions. Like the leaves, they use only what the creature perceives
 * or believes. */
#include "game/leaves/leaves.h"

#include "game/sim/navigation/walk.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"
#include "game/sim/world/species.h"
#include "game/sim/world/world.h"

#include <math.h>

static BtValue distance(void *host, const BtValue *arguments, int count)
{
    const Self *self = host;
    if (count == 2)
        return bt_number(cell_distance(arguments[0].place, arguments[1].place));
    return bt_number(cell_distance(self->actor->at, arguments[0].place));
}

static BtValue beside(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_boolean(
        cells_are_beside(world_grid(self->world), self->actor->at, arguments[0].place));
}

/* The arc tangent, in degrees, of a number from 0 to 1. It is Euler's series, because the C
 * library's result may differ between machines. */
static double arc_tangent(double x)
{
    double term = x / (1 + x * x);
    double sum = term;
    for (int n = 1; n <= 50; n++) {
        term *= 2.0 * n / (2 * n + 1) * (x * x / (1 + x * x));
        sum += term;
    }
    return sum * (180 / 3.14159265358979323846);
}

static BtValue angle(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Actor *actor = ((const Self *)host)->actor;
    const Cell facing = cell_step((Cell){0, 0}, (int)actor->facing);
    const int across = arguments[0].place.x - actor->at.x;
    const int down = arguments[0].place.y - actor->at.y;
    const double ahead = across * facing.x + down * facing.y;
    const double aside = abs(across * facing.y - down * facing.x);
    const double acute = aside == 0             ? 0
                         : aside <= fabs(ahead) ? arc_tangent(aside / fabs(ahead))
                                                : 90 - arc_tangent(fabs(ahead) / aside);
    return bt_number(round((ahead < 0 ? 180 - acute : acute) * 1000) / 1000);
}

static BtValue sees(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const Actor *other = value_actor(self->world, arguments[0]);
    if (other && other != self->actor)
        return bt_boolean(known_actor(self, arguments[0]) != NULL);
    if (other)
        return bt_boolean(other->body != BODY_DEAD && perceives(self->world, other, other));
    const bool is_long_dead =
        arguments[0].kind == BT_ENTITY && pile_item_number(arguments[0].entity.id) < 0;
    return bt_boolean(!is_long_dead && sees_cell(self->world, self->actor, arguments[0].place));
}

static BtValue in_view(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_boolean(world_line_is_clear(self->world, arguments[0].place, arguments[1].place));
}

/* A creature that is not yet alert does not notice enemies. */
static bool notices_somebody_at(const Self *self, Cell cell)
{
    const Actor *other = perceived_at(self->world, self->actor, cell);
    return other && (notices_enemies(self->world, self->actor) ||
                     stance_of(self->world, self->actor, other) != STANCE_ENEMY);
}

static BtValue clear_shot(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const Grid *grid = world_grid(self->world);
    const Cell from = arguments[0].place;
    const Cell to = arguments[1].place;
    bool is_clear = world_line_is_clear(self->world, from, to);
    for (int step = 1; is_clear && step < cell_distance(from, to); step++)
        is_clear = !notices_somebody_at(self, line_cell(grid, from, to, step));
    return bt_boolean(is_clear);
}

static BtValue steps(void *host, const BtValue *arguments, int count)
{
    const Self *self = host;
    const int length =
        count_steps(self->world, self->actor, count == 2 ? arguments[0].place : self->actor->at,
                    arguments[count - 1].place);
    return length == UNREACHED ? bt_unset() : bt_number(length);
}

static BtValue terrain(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_known_text(
        terrain_names[level_terrain(world_level(self->world), arguments[0].place)]);
}

static BtValue lit(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    const Cell cell = arguments[0].place;
    return faces_cell(self->world, self->actor, cell) ? bt_boolean(is_lit(self->world, cell))
                                                      : bt_unset();
}

static BtValue occupied(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    return bt_boolean(notices_somebody_at(host, arguments[0].place));
}

static BtValue is_closed(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_boolean(level_has_shut_door(world_level(self->world), arguments[0].place));
}

static BtValue danger(void *host, const BtValue *arguments, BT_UNUSED int count)
{
    const Self *self = host;
    return bt_number(danger_at(self->world, self->actor, arguments[0].place));
}

static BtValue count_perceived(const Self *self, Stance stance, const BtValue *arguments, int count)
{
    const World *world = self->world;
    int reach = sight_reach(stats_of(world, self->actor));
    if (count > 0 && arguments[0].number < reach)
        reach = arguments[0].number > 0 ? (int)arguments[0].number : 0;
    int total = 0;
    EACH_NEAR (cell, &world->cache->bodies, self->actor->at, reach)
        total +=
            stance_at(world, self->actor, cell) == stance && perceived_at(world, self->actor, cell);
    return bt_number(total);
}

static BtValue enemies(void *host, const BtValue *arguments, int count)
{
    const Self *self = host;
    if (self->actor->alertness != ALERTNESS_ALERT)
        return bt_number(0);
    return count_perceived(self, STANCE_ENEMY, arguments, count);
}

static BtValue friends(void *host, const BtValue *arguments, int count)
{
    return count_perceived(host, STANCE_FRIEND, arguments, count);
}

#define NUMBER BT_KINDS(BT_NUMBER)
#define BOOLEAN BT_KINDS(BT_BOOLEAN)

static const BtFunction functions[] = {
    {"distance",
     "`distance(a)`: the number of steps to `a`, ignoring walls. `distance(a, b)`: the number of "
     "steps from `a` to `b`.",
     1, 2, BT_SOMEWHERE, NUMBER, .call = distance, .range = {0, INFINITY}},
    {"beside", "`beside(a)`: whether a is within striking reach.", 1, 1, BT_SOMEWHERE, BOOLEAN,
     .call = beside},
    {"angle",
     "`angle(a)`: the angle between the creature's facing and the direction to `a`, from 0 to 180 "
     "degrees.",
     1, 1, BT_SOMEWHERE, NUMBER, .call = angle, .range = {0, 180}},
    {"sees",
     "`sees(a)`: asks this creature whether it perceives the creature `a`, or sees the place `a`, "
     "right now.",
     1, 1, BT_SOMEWHERE, BOOLEAN, .call = sees},
    {"in_view", "`in_view(a, b)`: whether a sight line joins two places. Only the terrain counts.",
     2, 2, BT_SOMEWHERE, BOOLEAN, .call = in_view},
    {"clear_shot",
     "`clear_shot(a, b)`: whether a missile could fly between two places. Other creatures block "
     "the shot only if this creature perceives them.",
     2, 2, BT_SOMEWHERE, BOOLEAN, .call = clear_shot},
    {"steps",
     "`steps(a)`: the length of this creature's path to `a`, ignoring other creatures. `steps(a, "
     "b)`: the length of the path from `a` to `b`. The result is unset if there is no path of 64 "
     "steps or fewer.",
     1, 2, BT_SOMEWHERE, NUMBER, .call = steps, .range = {0, INFINITY}},
    {"terrain",
     "`terrain(a)`: the name of the terrain at `a`, as written in a map's legend, such as "
     "`'water'`.",
     1, 1, BT_SOMEWHERE, BT_KINDS(BT_TEXT), .call = terrain, .results = terrain_names},
    {"lit",
     "`lit(a)`: whether the cell `a` is lit. The result is unset if the cell is out of view.", 1, 1,
     BT_SOMEWHERE, BOOLEAN, .call = lit},
    {"occupied", "`occupied(a)`: whether this creature perceives somebody else at `a`.", 1, 1,
     BT_SOMEWHERE, BOOLEAN, .call = occupied},
    {"is_closed", "`is_closed(a)`: whether a closed door is there.", 1, 1, BT_SOMEWHERE, BOOLEAN,
     .call = is_closed},
    {"danger",
     "`danger(a)`: the total `danger` of the objects on the cell `a`. An object counts only if "
     "this creature perceives it or is beside it.",
     1, 1, BT_SOMEWHERE, NUMBER, .call = danger, .range = {0, INFINITY}},
    {"enemies",
     "`enemies()`: how many enemies this creature perceives. `enemies(3)` counts only those within "
     "3 steps.",
     0, 1, NUMBER, NUMBER, .call = enemies, .range = {0, INFINITY}},
    {"friends",
     "`friends()`: how many friends this creature perceives. `friends(3)` counts only those within "
     "3 steps.",
     0, 1, NUMBER, NUMBER, .call = friends, .range = {0, INFINITY}},
};

void add_functions(BtRegistry *registry)
{
    for (int i = 0; i < BT_COUNT(functions); i++)
        bt_registry_add_function(registry, &functions[i]);
}
