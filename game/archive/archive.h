/* Describes the world's state field by field, with names and ranges. Hashing, saving and loading
 * all walk this one description, so they always cover the same fields. */
#ifndef GAME_ARCHIVE_ARCHIVE_H
#define GAME_ARCHIVE_ARCHIVE_H

#include "game/archive/codes.h"
#include "game/sim/world/actor.h"

typedef struct Archive Archive;

/* A view of one byte for each cell of a level. The first cell's byte is at `first`, and the bytes
 * are `stride` apart. */
typedef struct {
    uint8_t *first;
    size_t stride;
    Code code;
    bool starts_at_one; // if true, 0 means none, and code N is stored as N + 1
    int limit;          // if `code` is NOT_A_CODE, every byte is less than this
} CellLayer;

/* The callbacks that hash, save or load one field. When loading, a callback stores the field
 * through `value` and must enforce its range; a missing field reads as 0. `name` is NULL for the
 * items of a list. */
struct Archive {
    bool is_reading;
    void (*number)(Archive *archive, const char *name, int32_t *value, int32_t min, int32_t max);
    void (*choice)(Archive *archive, const char *name, int *value, const char *const *names);
    void (*bits)(Archive *archive, const char *name, uint64_t *value);
    /* Archives an interned string. A `value` of 0 means no string. */
    void (*symbol)(Archive *archive, const char *name, BtSymbol *value);
    void (*belief)(Archive *archive, const char *name, BtBelief *value);
    void (*mind)(Archive *archive, const char *name, const BtAgent *agent);
    void (*code)(Archive *archive, const char *name, uint8_t *value, Code code);
    void (*layer)(Archive *archive, const char *name, const Level *level, CellLayer layer);
    /* Starts an object or, with a `count`, a list of at most `most` items. */
    void (*open)(Archive *archive, const char *name, int *count, int most);
    void (*close)(Archive *archive);
    bool is_stopped; // the save or load has been stopped, so the remaining actors are skipped
    size_t room;     // when reading: how many more bytes may be allocated; 0 once that has run out
};

/* Counts memory against the archive's `room`. If there is too little, stops the archive and returns
 * false. A small file can describe a huge world, so a reader calls this before it allocates. */
bool archive_reserve(Archive *archive, int count, size_t size);

void archive_id(Archive *archive, const char *name, ActorId *value);
void archive_flag(Archive *archive, const char *name, bool *value);
/* If `level` is given, the cell must be on it. */
void archive_cell(Archive *archive, const char *name, Cell *value, const Level *level);

/* When reading, `world` must be fresh from world_create. */
void archive_world(Archive *archive, World *world);

/* A hash of all the state that can affect later turns. */
uint64_t world_hash(const World *world);

#endif
