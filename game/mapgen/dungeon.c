/* Stocks the dungeon's levels with pieces, stairs, creatures and items. */
#include "game/mapgen/dungeon.h"

#include "game/content/folders.h"
#include "game/content/populate.h"
#include "game/content/store.h"
#include "game/mapgen/digging.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/spawn.h"

enum {
    QUIET_RADIUS = 10, // round the way in
    PLACING_TRIES = 300,
    MOST_PILES = 100, // or objects, on a level, however many kinds there are
};

static void load_pieces(Dungeon *dungeon, ContentStore *content, BtDiagnostics *diagnostics)
{
    // The user's own come first, and hide shipped ones of the same name.
    Paths names = {0};
    for (int i = 0; i < content->folders.count; i++) {
        char *folder = path_join(content->folders.items[i], "../maps/pieces");
        Paths files = {0};
        list_json_files(&files, folder, false);
        for (int j = 0; j < files.count; j++) {
            char *name = path_stem(files.items[j]);
            Map *piece =
                paths_contain(&names, name) ? NULL : map_load(content, files.items[j], diagnostics);
            if (piece)
                *BT_PUSH(dungeon->pieces) = piece;
            *BT_PUSH(names) = name;
        }
        paths_release(&files);
        free(folder);
    }
    paths_release(&names);
}

Dungeon *dungeon_load(ContentStore *content, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    Dungeon *dungeon = bt_allocate(1, sizeof *dungeon);
    content_need_all(content, KIND_CREATURE, diagnostics);
    content_need_all(content, KIND_OBJECT, diagnostics);
    content_need_all(content, KIND_ITEM, diagnostics);
    load_pieces(dungeon, content, diagnostics);
    if (bt_diagnostics_errors(diagnostics) == errors)
        return dungeon;
    dungeon_destroy(dungeon);
    return NULL;
}

void dungeon_destroy(Dungeon *dungeon)
{
    if (!dungeon)
        return;
    for (int i = 0; i < dungeon->pieces.count; i++)
        map_destroy(dungeon->pieces.items[i]);
    free(dungeon->pieces.items);
    free(dungeon);
}

static bool is_at_depth(Depths depths, int depth)
{
    return depth >= depths.first && depth <= depths.last;
}

/* Each piece gets a half of the level to itself. */
static void lay_pieces(Site *site, const Dungeon *dungeon)
{
    const int start = site_roll(site, 0, dungeon->pieces.count);
    for (int i = 0; i < dungeon->pieces.count && site->piece_count < MOST_PIECES; i++) {
        const Map *piece = dungeon->pieces.items[(start + i) % dungeon->pieces.count];
        if (!is_at_depth(piece->depths, site->depth) || site_roll(site, 1, 3) == 1)
            continue;
        Area area = {.width = piece->width, .height = piece->height};
        area.x = (site->piece_count + site->depth) % 2 * DUNGEON_WIDTH / 2 +
                 site_roll(site, 2, DUNGEON_WIDTH / 2 - 2 - piece->width);
        area.y = site_roll(site, 2, DUNGEON_HEIGHT - 2 - piece->height);
        site->pieces[site->piece_count] = piece;
        site->piece_areas[site->piece_count++] = area;
        for (int cell = 0; cell < area.width * area.height; cell++)
            legend_lay(&piece->meanings.items[piece->cells[cell]], site->level,
                       area_cell(area, cell));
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

/* Bare floor, outside the pieces and as far from `shunned` as asked; or as far as it finds. */
static Cell spare_cell(Site *site, const World *world, Cell shunned, int distance)
{
    for (int tries = 0;; tries++) {
        const Cell cell = site_any_cell(site);
        if (level_terrain(site->level, cell) == TERRAIN_FLOOR && !site_is_in_piece(site, cell) &&
            !world_actor_at(world, cell) && level_pile(site->level, cell).count == 0 &&
            cell_distance(cell, shunned) >= distance - tries / (PLACING_TRIES / 10))
            return cell;
    }
}

static void spawn_group(Site *site, World *world, int species, Cell near)
{
    const Species *kind = world->cast->species[species];
    const bool is_asleep = kind->role == ROLE_MONSTER && site_roll(site, 1, 3) == 1;
    Cell cell;
    for (int i = 0; i < kind->group && world_free_cell(world, near, &cell); i++) {
        Actor *actor = world_spawn(world, species, cell, 0);
        actor->facing = (Direction)site_roll(site, 0, DIRECTION_COUNT - 1);
        if (is_asleep && !kind->fixed && kind->senses.hearing > 0)
            actor->body = BODY_ASLEEP;
    }
}

/* A pet of the first level starts with the player. */
static void spawn_natives(Site *site, World *world, Cell way_in)
{
    const Cast *cast = world->cast;
    BT_LIST(int) natives = {0};
    for (int species = PLAYER_SPECIES + 1; species < cast->count; species++) {
        if (cast->species[species]->kind != KIND_CREATURE ||
            !is_at_depth(cast->species[species]->depths, site->depth))
            continue;
        if (cast->species[species]->role == ROLE_PET)
            spawn_group(site, world, species,
                        site->depth == 1 ? way_in : spare_cell(site, world, way_in, QUIET_RADIUS));
        else
            *BT_PUSH(natives) = species;
    }
    for (int groups = 4 + site->depth * 2 / 3; groups > 0 && natives.count > 0; groups--) {
        const int species = natives.items[site_roll(site, 0, natives.count - 1)];
        spawn_group(site, world, species, spare_cell(site, world, way_in, QUIET_RADIUS));
    }
    free(natives.items);
}

/* One of each. A solid one needs room all round, so that it blocks no way. */
static void scatter_objects(Site *site, World *world, Cell way_in)
{
    for (int species = PLAYER_SPECIES + 1; species < world->cast->count; species++) {
        const Species *object = world->cast->species[species];
        if (object->kind != KIND_OBJECT || !is_at_depth(object->depths, site->depth))
            continue;
        for (int tries = 0; tries < PLACING_TRIES && world->scratch->objects.count < MOST_PILES;
             tries++) {
            const Cell cell = spare_cell(site, world, way_in, 2);
            if (object->solid && (level_walls_around(site->level, cell) > 0 ||
                                  bitmap_has_any_near(&world->scratch->objects, cell, 1)))
                continue;
            world_spawn(world, species, cell, 0);
            break;
        }
    }
}

static void scatter_treasure(Site *site, World *world)
{
    EACH_ITEM (item, world->cast) {
        const Species *treasure = item_of(world, item);
        const Pile pile = {.item = (uint8_t)item, .count = (uint8_t)treasure->item.count};

        const bool has_room = world->scratch->piles.count < MOST_PILES;
        for (int odds = has_room && is_at_depth(treasure->depths, site->depth) ? treasure->item.odds
                                                                               : 0;
             odds > 0 && site_roll(site, 1, 100) <= odds; odds -= 100)
            world_set_pile(world, spare_cell(site, world, (Cell){0, 0}, 0), pile);
    }
}

static void build_level(const Dungeon *dungeon, World *world, int depth)
{
    Site site = {.random = {bt_hash(world->seed, (uint64_t)-depth)},
                 .level = BT_PUSH(world->levels),
                 .depth = depth};
    *site.level = level_create(DUNGEON_WIDTH, DUNGEON_HEIGHT);
    lay_pieces(&site, dungeon);
    dig_level(&site);
    world->level = depth - 1;
    world_index(world);

    const Cell way_in = spare_cell(&site, world, (Cell){0, 0}, 0);
    world_set_terrain(world, way_in, TERRAIN_STAIRS_UP);
    const Cell way_on = spare_cell(&site, world, way_in, DUNGEON_WIDTH / 2);
    if (depth < DUNGEON_LEVELS)
        world_set_terrain(world, way_on, TERRAIN_STAIRS_DOWN);
    else if (first_item_tagged(world, TAG_QUEST) != NO_ITEM)
        world_set_pile(world, way_on,
                       (Pile){.item = (uint8_t)first_item_tagged(world, TAG_QUEST), .count = 1});
    if (depth == 1)
        world_spawn(world, PLAYER_SPECIES, way_in, 0);
    people_pieces(&site, world);
    scatter_treasure(&site, world);
    spawn_natives(&site, world, way_in);
    scatter_objects(&site, world, way_in);
}

World *dungeon_start(const Dungeon *dungeon, const Cast *cast, uint64_t seed)
{
    World *world = world_create(cast, seed);
    world->first_hour = 8;
    world->tiers = (Tiers){.near = 16, .far = 40, .every = 4};
    for (int depth = 1; depth <= DUNGEON_LEVELS; depth++)
        build_level(dungeon, world, depth);
    world->level = 0;
    world_index(world);
    world_begin(world);
    return world;
}
