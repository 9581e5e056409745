/* Map files: rows of glyphs, and a legend that says what each stands for. */
#ifndef GAME_CONTENT_MAP_H
#define GAME_CONTENT_MAP_H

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
    int32_t hp; // 0: as the creature has it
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
    const BtJson *json; // NULL for a fixed glyph that the legend leaves alone
    int species;        // of its creature, or else of its object; or NO_SPECIES
    int underfoot;      // an object that shares the cell with a creature; or NO_SPECIES
    Item item_number;   // or NO_ITEM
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

    BtDocument *file;
    struct MapTest *test;  // or NULL
    struct Lesson *lesson; // or NULL
    Depths depths;
    int width, height;
    BT_LIST(Legend) meanings;
    uint16_t *cells; // for each cell, its index among the meanings
} Map;

extern const BtParam map_params[];

/* Loads the map, and its creatures into `library`. Returns NULL after reporting. */
Map *map_load(ContentStore *content, const char *path, BtDiagnostics *diagnostics);
/* The same for a file that has been read already, which it takes over. */
Map *map_read(ContentStore *content, BtDocument *file, BtDiagnostics *diagnostics);
/* Reports the names in its test and its lesson that mean nothing in its creatures' trees. Loading
 * leaves this out, so that a map still plays after one of those trees is edited. */
void map_check_claims(const Map *map, ContentStore *content, BtDiagnostics *diagnostics);
/* Reports it if it is too large for a level of the dungeon. */
void map_check_as_piece(const Map *map, BtPosition where, BtDiagnostics *diagnostics);
/* For its test, or a check in its lesson. */
bool map_needs_autopilot(const Map *map);
void map_destroy(Map *map);

/* The fields `creatures` and `feuds`, which a dungeon has too. `list` may be NULL. */
void read_creature_files(const BtJson *list, ContentStore *content, BtDiagnostics *diagnostics);
void read_feuds(const BtJson *list, ContentStore *content, BtDiagnostics *diagnostics);

static inline const Legend *map_meaning(const Map *map, Cell cell)
{
    return &map->meanings.items[map->cells[cell.y * map->width + cell.x]];
}

#endif
