/* An archive that only computes a hash of the world. */
#include "game/archive/archive.h"

#include "ai/base/random.h"
#include "game/sim/world/world.h"

typedef struct {
    Archive archive;
    uint64_t hash;
} Hasher;

static void fold(Archive *archive, uint64_t bits)
{
    Hasher *hasher = (Hasher *)archive;
    hasher->hash = bt_hash(hasher->hash, bits);
}

static void hash_number(Archive *archive, BT_UNUSED const char *name, int32_t *value,
                        BT_UNUSED int32_t min, BT_UNUSED int32_t max)
{
    fold(archive, (uint32_t)*value);
}

static void hash_choice(Archive *archive, BT_UNUSED const char *name, int *value,
                        BT_UNUSED const char *const *names)
{
    fold(archive, (uint32_t)*value);
}

static void hash_bits(Archive *archive, BT_UNUSED const char *name, uint64_t *value)
{
    fold(archive, *value);
}

static void hash_belief(Archive *archive, BT_UNUSED const char *name, BtBelief *value)
{
    fold(archive, bt_belief_hash(value));
}

static void hash_mind(Archive *archive, BT_UNUSED const char *name, const BtAgent *agent)
{
    fold(archive, bt_mind_hash(agent));
}

static void hash_code(Archive *archive, BT_UNUSED const char *name, uint8_t *value,
                      BT_UNUSED Code code)
{
    fold(archive, *value);
}

static void hash_layer(Archive *archive, BT_UNUSED const char *name, const Level *level,
                       CellLayer layer)
{
    for (int i = 0; i < level_size(level); i++) {
        const uint8_t value = layer.first[(size_t)i * layer.stride];
        if (value != 0)
            fold(archive, (uint64_t)i << 8 | value);
    }
    fold(archive, 0);
}

static void hash_open(Archive *archive, BT_UNUSED const char *name, int *count, BT_UNUSED int most)
{
    if (count)
        fold(archive, (uint32_t)*count);
}

static void hash_close(BT_UNUSED Archive *archive)
{
}

uint64_t world_hash(const World *world)
{
    Hasher hasher = {
        .archive = {.number = hash_number,
                    .choice = hash_choice,
                    .bits = hash_bits,
                    .symbol = hash_bits,
                    .belief = hash_belief,
                    .mind = hash_mind,
                    .code = hash_code,
                    .layer = hash_layer,
                    .open = hash_open,
                    .close = hash_close},
    };
    archive_world(&hasher.archive, (World *)world); // only a reading archive changes the world
    return hasher.hash;
}
