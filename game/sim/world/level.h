/* A level's ground, and what lies on it. */
#ifndef GAME_SIM_WORLD_LEVEL_H
#define GAME_SIM_WORLD_LEVEL_H

#include "ai/base/memory.h"
#include "game/grid/bitmap.h"
#include "game/grid/grid.h"
#include <assert.h>

extern const char *const direction_names[];

typedef enum {
    TERRAIN_WALL,
    TERRAIN_FLOOR,
    TERRAIN_CLOSED_DOOR,
    TERRAIN_OPEN_DOOR,
    TERRAIN_BROKEN_DOOR,
    TERRAIN_BARS,
    TERRAIN_WATER,
    TERRAIN_GRASS,
    TERRAIN_STAIRS_UP,
    TERRAIN_STAIRS_DOWN,
    TERRAIN_LOCKED_DOOR,
    TERRAIN_SMOKE,
    TERRAIN_COUNT,
} Terrain;

typedef struct {
    char glyph;
    const char *phrase; // "a closed door"
    bool is_walkable;
    bool is_opaque;
    bool is_door;
    uint8_t sound_cost; // the cost for a sound to enter; 0 stops sound
    bool needs_legend;  // the terrain has no fixed glyph, so a map needs a legend entry for it
} TerrainInfo;

extern const TerrainInfo terrain_info[TERRAIN_COUNT];
/* The names used in files; ends with NULL. */
extern const char *const terrain_names[];

/* A kind of item, as an index into the list of loaded items, `Cast.items`. */
typedef int Item;

enum {
    MAX_LEVEL_SIDE = 2048,
    NO_ITEM = -1,
    MAX_ITEMS = 250, // the most kinds of item in one game
    MAX_STACK = 99,
    TRAIL_LENGTH = 250,
};

/* Items of one kind, lying together. A cell holds one pile. */
typedef struct {
    uint8_t item;
    uint8_t count;
    bool is_owned; // taking from the pile is theft
} Pile;

typedef struct {
    Pile pile;
    bool is_dark;
    uint8_t blows;        // how many blows a door has taken
    uint8_t seen_terrain; // the terrain that the player remembers, plus one; 0 if unseen
    uint8_t seen_item;    // the remembered item, plus one; 0 for none
} Tile;

typedef struct {
    Cell at;
    int32_t turn; // 0 in an unused entry
} Footprint;

/* A cell whose terrain has been changed for a while. */
typedef struct {
    Cell at;
    Terrain became, was;
    int32_t until; // the turn on which the cell changes back, unless it has changed again
} TimedTerrain;

/* Spawned items that vanish after a time limit. */
typedef struct {
    Cell at;
    Pile pile;
    int32_t gone_after; // the turn after which the items vanish
} FleetingPile;

typedef struct {
    int32_t width, height;
    BtSymbol title, intro; // 0 unless the level is part of a dungeon
    uint8_t *terrain;      // stored apart from the tiles, since sight and paths read nothing else
    Tile *tiles;
    int32_t changes; // counts changes of terrain, so that a plan knows it is stale
    BT_LIST(TimedTerrain) timed;
    BT_LIST(FleetingPile) fleeting;
    Footprint trail[TRAIL_LENGTH]; // the player's scent, as a ring buffer indexed by turn
} Level;

/* Creates a level in which every cell is a wall. */
Level level_create(int width, int height);
Level level_copy(const Level *level);
void level_release(Level *level);
Grid level_grid(const Level *level);
/* Counts the walls among the cell and its eight neighbours. */
int level_walls_around(const Level *level, Cell cell);

static inline bool level_contains(const Level *level, Cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < level->width && cell.y < level->height;
}

static inline int level_index(const Level *level, Cell cell)
{
    return cell.y * level->width + cell.x;
}

static inline Cell level_cell(const Level *level, int index)
{
    return cell_at(index % level->width, index / level->width);
}

static inline int level_size(const Level *level)
{
    return level->width * level->height;
}

/* Everything beyond the edge is wall. */
static inline Terrain level_terrain(const Level *level, Cell cell)
{
    return level_contains(level, cell) ? level->terrain[level_index(level, cell)] : TERRAIN_WALL;
}

static inline bool level_is_walkable(const Level *level, Cell cell)
{
    return terrain_info[level_terrain(level, cell)].is_walkable;
}

static inline bool level_has_shut_door(const Level *level, Cell cell)
{
    return terrain_info[level_terrain(level, cell)].is_door && !level_is_walkable(level, cell);
}

/* `cell` must be on the level. */
static inline Tile *level_tile(const Level *level, Cell cell)
{
    assert(level_contains(level, cell));
    return &level->tiles[level_index(level, cell)];
}

static inline Pile level_pile(const Level *level, Cell cell)
{
    return level_contains(level, cell) ? level_tile(level, cell)->pile : (Pile){0};
}

#endif
