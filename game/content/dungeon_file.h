/* Dungeon files: a list of levels, each with its spawn tables. */
#ifndef GAME_CONTENT_DUNGEON_FILE_H
#define GAME_CONTENT_DUNGEON_FILE_H

#include "game/content/map.h"

typedef enum {
    DRAW_CREATURE,
    DRAW_OBJECT,
    DRAW_ITEM,
    DRAW_PIECE,
    DRAW_KINDS,
} DrawKind;

typedef enum {
    NEAR_ANYWHERE,
    NEAR_ENTRANCE,
    NEAR_EXIT,
} Nearness;

/* One entry in a level's spawn table. */
typedef struct {
    const BtJson *names[DRAW_KINDS]; // exactly one is set
    int32_t times, odds;
    int32_t count; // 0 means the count that the species' own file gives
    int32_t asleep;
    bool once;
    Nearness near;
    const char *note;

    DrawKind kind;
    BT_LIST(int) choices; // species numbers, or indices into the dungeon's set pieces
} Draw;

typedef BT_LIST(Draw) Draws;

typedef enum {
    LAYOUT_ROOMS,
    LAYOUT_CAVES,
} Layout;

typedef struct {
    const char *title, *intro;
    Layout layout;
    int32_t dark, ajar;
    int32_t water, grass;
    const BtJson *stock;

    // The spawn table. It combines the level's `stock`, the dungeon's `every_level`, and the files
    // whose `depth` includes this level.
    Draws draws;
} LevelPlan;

typedef struct {
    const char *schema, *title, *intro;
    const BtJson *creatures, *feuds, *tables, *every_level, *levels_json;
    int32_t pack;

    BtDocument *file;
    BT_LIST(LevelPlan) levels;
    BT_LIST(Map *) pieces;
} Dungeon;

extern const BtParam dungeon_params[], level_plan_params[], draw_params[];

bool is_dungeon_file(const BtDocument *file);
/* Looks for ../maps/dungeon.json from each --trees folder, and falls back to the shipped dungeon.
 * Caller frees. */
char *default_dungeon_path(const ContentStore *content);
/* Reads a dungeon, and takes ownership of `file`. Also loads every file that the dungeon names or
 * that has a `depth`. Returns NULL after reporting an error. */
Dungeon *dungeon_read(ContentStore *content, BtDocument *file, BtDiagnostics *diagnostics);
void dungeon_destroy(Dungeon *dungeon);

/* --- depths.c */
/* Adds to each level the creatures, things and set pieces whose `depth` includes that level. They
 * must all be loaded already. */
void add_draws_by_depth(Dungeon *dungeon, const ContentStore *content);

#endif
