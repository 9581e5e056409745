/* Map files: rows of glyphs, and a legend that says what each stands for. */
#ifndef GAME_CONTENT_MAP_H
#define GAME_CONTENT_MAP_H

#include "game/content/opening.h"
#include "game/content/store.h"
#include "game/sim/world/world.h"

/* A value that the legend gives one of a creature's keys. */
typedef struct {
    const char *key;
    BtValue value;
} Preset;

/* What one glyph stands for. */
typedef struct {
    const char *creature;
    const char *object;
    const char *name;
    Direction facing;
    int32_t hp; // 0 means the creature's full health
    const BtJson *blackboard;
    const char *pack;
    bool asleep;
    const BtJson *carries;
    const char *item;
    int32_t count;
    bool owned;
    Terrain terrain;
    bool dark;

    const char *glyph;
    const BtJson *json; // NULL for a built-in glyph that the legend does not redefine
    int species;        // the creature, or else the object; or NO_SPECIES
    int underfoot;      // an object that shares the cell with a creature; or NO_SPECIES
    Item item_number;   // or NO_ITEM
    const BtJson *statuses;
    Words status_names;
    Words carried;
    BT_LIST(Preset) presets;
} Legend;

enum {

    MAX_PIECE_WIDTH = 26,
    MAX_PIECE_HEIGHT = 14,
    MAX_LEGEND_ENTRIES = 4096,
    MAX_SCATTER = 20,
};

typedef struct {
    const char *schema;
    const char *title;
    const char *intro;
    const BtJson *rows;
    const BtJson *legend;
    bool dark;
    int32_t hour;
    int32_t scatter;
    Tiers tiers;
    const BtJson *creatures;
    const BtJson *feuds;
    const BtJson *test_json;
    const BtJson *lesson_json;
    const BtJson *depth;
    Opening opening;

    BtDocument *file;
    struct MapTest *test;  // or NULL
    struct Lesson *lesson; // or NULL
    Depths depths;
    int width, height;
    BT_LIST(Legend) meanings;
    uint16_t *cells; // for each cell, its index among the meanings
} Map;

extern const BtParam map_params[];

/* Loads the map, and loads its creatures into `content`. Returns NULL after reporting an error. */
Map *map_load(ContentStore *content, const char *path, BtDiagnostics *diagnostics);
/* Like map_load, for a file that is already parsed. It takes ownership of the file. */
Map *map_read(ContentStore *content, BtDocument *file, BtDiagnostics *diagnostics);
/* Reports names that the map's test and lesson use but its creatures' trees lack. map_load does not
 * check this, so that the map can still be played after one of those trees is edited. */
void map_check_claims(const Map *map, ContentStore *content, BtDiagnostics *diagnostics);
/* Reports a map that is too large to be a set piece in the dungeon. */
void map_check_as_piece(const Map *map, BtPosition where, BtDiagnostics *diagnostics);
/* Whether the autopilot is used by the map's `opening`, by its `test`, or by a check in its
 * lesson. */
bool map_needs_autopilot(const Map *map);
void map_destroy(Map *map);

/* These read the `creatures` and `feuds` fields of a map or a dungeon. `list` may be NULL. */
void read_creature_files(const BtJson *list, Mounts *mounts, BtDiagnostics *diagnostics);
void read_feuds(const BtJson *list, ContentStore *content, BtDiagnostics *diagnostics);

static inline const Legend *map_meaning(const Map *map, Cell cell)
{
    return &map->meanings.items[map->cells[cell.y * map->width + cell.x]];
}

/* --- Reading the legend. */

extern const BtParam legend_params[];

/* Fills in the map's `meanings`, from the built-in glyphs and the legend. */
void map_read_legend(Map *map, ContentStore *content, BtDiagnostics *diagnostics);

/* --- Turns a map into a world. */

/* A new world, ready for its first turn. */
World *map_start(const Map *map, const Cast *cast, uint64_t seed);
/* Sets the cell's terrain and items from the legend. The world's indexes need not be built yet. */
void legend_lay(const Legend *meaning, Level *level, Cell cell);
/* Spawns a glyph's creature. Places in its blackboard are offset by `origin`. */
Actor *legend_spawn(const Legend *meaning, World *world, Cell cell, Cell origin);

/* Exports the level as a new map file. Returns NULL, or why it failed (caller frees). */
char *scene_write(World *world, const ContentStore *content, const char *path);

/* The files that a map at `map_path` must list to load the world's creatures, as paths relative to
 * the map. A creature that differs from its file is written to a new file, unless `problem` is
 * NULL. */
Paths creature_files(const World *world, const char *map_path, char **problem);

/* Like scene_write, but replaces the rows and the legend of an existing map, and keeps the rest of
 * it. */
char *scene_rewrite(World *world, const ContentStore *content, const char *path);

/* --- export.c */
/* The current level as the text of a map file (caller frees), or NULL if it needs too many glyphs.
 * `creature_files`, which may be NULL, becomes the map's `creatures` field. */
char *map_export(World *world, const ContentStore *content, const Paths *creature_files);

/* The title in a map's or a dungeon's file, or else the file's name. Caller frees. */
char *map_title(const BtDocument *file);

#endif
