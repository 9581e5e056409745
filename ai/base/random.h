/* Random streams and hashes, based on SplitMix64. They are the same on every machine. */
#ifndef BT_BASE_RANDOM_H
#define BT_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} BtRandom;

#define BT_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t bt_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Folds `more` into a running hash. It also derives one seed from another. */
static inline uint64_t bt_hash(uint64_t hash, uint64_t more)
{
    return bt_mix(hash + BT_GOLDEN_RATIO) ^ bt_mix(more ^ (hash << 1));
}

/* Hashes one piece of a longer run of bytes. Finish by passing their total size to bt_hash. */
static inline uint64_t bt_hash_piece(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static inline uint64_t bt_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return bt_hash(bt_hash_piece(hash, bytes, size), size);
}

static inline uint64_t bt_random_next(BtRandom *random)
{
    random->state += BT_GOLDEN_RATIO;
    return bt_mix(random->state);
}

/* From 0 up to, but not including, `bound`. */
static inline int bt_random_below(BtRandom *random, int bound)
{
    return (int)(((bt_random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double bt_random_fraction(BtRandom *random)
{
    return (double)(bt_random_next(random) >> 11) * 0x1p-53;
}

#endif
