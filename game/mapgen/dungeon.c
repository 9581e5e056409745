/* Stocks the dungeon's levels with set pieces (prebuilt rooms), stairs, creatures and things. */
#include "game/mapgen/mapgen.h"

#include "game/content/map.h"
#include "game/mapgen/digging.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"

enum {
    QUIET_RADIUS = 10, // creatures placed "anywhere" start this far from the entrance, or more
    PLACING_TRIES = 300,
    MOST_PLACED = 100, // the most piles, objects or creatures on one level
    NOTHING_DRAWN = -1,
};

/* A dungeon, while it is being made. */
typedef struct {
    const Dungeon *dungeon;
    World *world;
    bool *has_drawn_species, *has_drawn_piece;
    Site site; // the current level
    Cell way_in, way_on;
} Builder;

static int make_draw(Builder *builder, const Draw *draw)
{
    bool *has_drawn =
        draw->kind == DRAW_PIECE ? builder->has_drawn_piece : builder->has_drawn_species;
    const bool is_once = draw->once || draw->kind == DRAW_PIECE;
    int drawn = NOTHING_DRAWN;
    if (site_roll(&builder->site, 1, 100) > draw->odds)
        return drawn;
    for (int i = 0, seen = 0; i < draw->choices.count; i++) {
        const int choice = draw->choices.items[i];
        if (!(is_once && has_drawn[choice]) && site_roll(&builder->site, 0, seen++) == 0)
            drawn = choice;
    }
    if (drawn != NOTHING_DRAWN)
        has_drawn[drawn] = true;
    return drawn;
}

/* Places a set piece. Each piece gets its own half of the level. */
static void lay_piece(Site *site, const Map *piece)
{
    Area area = {.width = piece->width, .height = piece->height};
    area.x = (site->piece_count + site->depth) % 2 * DUNGEON_WIDTH / 2 +
             site_roll(site, 2, DUNGEON_WIDTH / 2 - 2 - piece->width);
    area.y = site_roll(site, 2, DUNGEON_HEIGHT - 2 - piece->height);
    site->pieces[site->piece_count] = piece;
    site->piece_areas[site->piece_count++] = area;
    for (int cell = 0; cell < area.width * area.height; cell++)
        legend_lay(&piece->meanings.items[piece->cells[cell]], site->level, area_cell(area, cell));
}

/* Whether the level has room for one more pile, object or creature. `index` marks the cells that
 * already hold that kind of thing. */
static bool has_room(World *world, const Bitmap *index)
{
    if (index->count >= MOST_PLACED)
        world_note_limit(world, LIMIT_STOCK);
    return index->count < MOST_PLACED;
}

static void lay_pieces(Builder *builder, const Draw *draw)
{
    for (int i = 0; i < draw->times && builder->site.piece_count < MOST_PIECES; i++) {
        const int piece = make_draw(builder, draw);
        if (piece != NOTHING_DRAWN)
            lay_piece(&builder->site, builder->dungeon->pieces.items[piece]);
    }
}

static void people_pieces(const Site *site, World *world)
{
    for (int i = 0; i < site->piece_count; i++) {
        const Area area = site->piece_areas[i];
        for (int index = 0; index < area.width * area.height; index++) {
            const Legend *meaning = &site->pieces[i]->meanings.items[site->pieces[i]->cells[index]];
            if (meaning->species > PLAYER_SPECIES && !world_actor_at(world, area_cell(area, index)))
                legend_spawn(meaning, world, area_cell(area, index), cell_at(area.x, area.y));
        }
    }
}

static bool is_spare(const Builder *builder, Cell cell)
{
    const Site *site = &builder->site;
    return level_terrain(site->level, cell) == TERRAIN_FLOOR && !site_is_in_piece(site, cell) &&
           !world_actor_at(builder->world, cell) && level_pile(site->level, cell).count == 0;
}

/* A free floor cell outside the set pieces, `least` to `most` steps from `from`, or as close to
 * that as possible. Falls back to any floor cell. */
static Cell spare_cell(Builder *builder, Cell from, int least, int most)
{
    for (int tries = 0;; tries++) {
        const Cell cell = site_any_cell(&builder->site);
        const int slack = tries / (PLACING_TRIES / 10);
        const int distance = cell_distance(cell, from);
        if (is_spare(builder, cell)
                ? distance >= least - slack && distance <= most + slack / 10
                : slack > PLACING_TRIES && level_is_walkable(builder->site.level, cell))
            return cell;
    }
}

static Cell cell_for(Builder *builder, const Draw *draw)
{
    if (draw->near == NEAR_ANYWHERE)
        return spare_cell(builder, builder->way_in, draw->kind == DRAW_CREATURE ? QUIET_RADIUS : 2,
                          DUNGEON_WIDTH);
    return spare_cell(builder, draw->near == NEAR_ENTRANCE ? builder->way_in : builder->way_on, 1,
                      2);
}

static void place_band(Builder *builder, const Draw *draw, int number)
{
    const Species *species = builder->world->cast->species[number];
    const Cell near = cell_for(builder, draw);
    const bool is_asleep = site_roll(&builder->site, 1, 100) <= draw->asleep &&
                           species->body.role == ROLE_MONSTER && !species->body.fixed &&
                           species->body.stats.senses.hearing > 0;
    Cell cell;
    for (int left = draw->count > 0 ? draw->count : species->body.creature.group;
         left > 0 && has_room(builder->world, &builder->world->cache->bodies) &&
         world_free_cell(builder->world, &species->body.stats, near, &cell);
         left--) {
        Actor *actor = world_spawn(builder->world, number, cell, 0);
        actor->facing = (Direction)site_roll(&builder->site, 0, DIRECTION_COUNT - 1);
        if (is_asleep)
            actor->body = BODY_ASLEEP;
    }
}

/* A solid object needs free cells all round, so that it blocks no passage. */
static void place_object(Builder *builder, const Draw *draw, int number)
{
    World *world = builder->world;
    for (int tries = 0; tries < PLACING_TRIES && has_room(world, &world->cache->objects); tries++) {
        const Cell cell = cell_for(builder, draw);
        if (!world->cast->species[number]->body.solid ||
            (is_spare(builder, cell) && level_walls_around(builder->site.level, cell) == 0 &&
             !bitmap_has_any_near(&world->cache->objects, cell, 1))) {
            world_spawn(world, number, cell, 0);
            return;
        }
    }
}

static void place_pile(Builder *builder, const Draw *draw, int number)
{
    World *world = builder->world;
    const Species *item = world->cast->species[number];
    const Pile pile = {(uint8_t)item_named(world->cast, item->name),
                       .count = (uint8_t)(draw->count > 0 ? draw->count : item->item.count)};
    if (has_room(world, &world->cache->piles))
        world_drop_pile(world, cell_for(builder, draw), pile);
}

static void place_drawn(Builder *builder, const Draw *draw)
{
    static void (*const placers[])(Builder *, const Draw *, int) = {
        [DRAW_CREATURE] = place_band, [DRAW_OBJECT] = place_object, [DRAW_ITEM] = place_pile};
    for (int i = 0; i < draw->times; i++) {
        const int species = make_draw(builder, draw);
        if (species != NOTHING_DRAWN)
            placers[draw->kind](builder, draw, species);
    }
}

/* Puts the quest item where the last level's down stairs would be, unless it is placed already. */
static void place_prize(const Builder *builder)
{
    World *world = builder->world;
    for (int depth = 0; depth < world->levels.count; depth++) {
        const Level *level = &world->levels.items[depth];
        for (int i = 0; i < level_size(level); i++) {
            if (level->tiles[i].pile.count > 0 &&
                item_has_tag(world, level->tiles[i].pile.item, TAG_QUEST))
                return;
        }
    }
    if (first_item_tagged(world, TAG_QUEST) != NO_ITEM)
        world_set_pile(world, builder->way_on,
                       (Pile){(uint8_t)first_item_tagged(world, TAG_QUEST), .count = 1});
}

static BtSymbol symbol_for(const World *world, const char *text)
{
    return text ? bt_registry_text(world->cast->registry, text).symbol : 0;
}

static void build_level(Builder *builder, int depth)
{
    World *world = builder->world;
    const LevelPlan *plan = &builder->dungeon->levels.items[depth - 1];
    Site *site = &builder->site;
    *site = (Site){.random = {bt_hash(world->seed, (uint64_t)-depth)},
                   .level = BT_PUSH(world->levels),
                   .depth = depth,
                   .plan = plan};
    *site->level = level_create(DUNGEON_WIDTH, DUNGEON_HEIGHT);
    site->level->title = symbol_for(world, plan->title);
    site->level->intro = symbol_for(world, plan->intro);
    for (int i = 0; i < plan->draws.count; i++) {
        if (plan->draws.items[i].kind == DRAW_PIECE)
            lay_pieces(builder, &plan->draws.items[i]);
    }
    dig_level(site);
    world->level = depth - 1;
    world_index(world);

    builder->way_in = spare_cell(builder, (Cell){0, 0}, 0, DUNGEON_WIDTH);
    world_set_terrain(world, builder->way_in, TERRAIN_STAIRS_UP);
    builder->way_on = spare_cell(builder, builder->way_in, DUNGEON_WIDTH / 2, DUNGEON_WIDTH);
    if (depth < builder->dungeon->levels.count)
        world_set_terrain(world, builder->way_on, TERRAIN_STAIRS_DOWN);
    if (depth == 1)
        world_spawn(world, PLAYER_SPECIES, builder->way_in, 0);
    people_pieces(site, world);
    for (int i = 0; i < plan->draws.count; i++) {
        if (plan->draws.items[i].kind != DRAW_PIECE)
            place_drawn(builder, &plan->draws.items[i]);
    }
}

World *dungeon_start(const Dungeon *dungeon, const Cast *cast, uint64_t seed)
{
    World *world = world_create(cast, seed);
    world->first_hour = 8;
    world->tiers = (Tiers){.near = 16, .far = 40, .every = 4};
    world->pack_size = dungeon->pack;
    Builder builder = {dungeon, world, .has_drawn_species = bt_allocate(cast->count, sizeof(bool)),
                       .has_drawn_piece = bt_allocate(dungeon->pieces.count, sizeof(bool))};
    for (int depth = 1; depth <= dungeon->levels.count; depth++)
        build_level(&builder, depth);
    place_prize(&builder);
    free(builder.has_drawn_species);
    free(builder.has_drawn_piece);
    world->level = 0;
    world_index(world);
    world_begin(world);
    return world;
}
