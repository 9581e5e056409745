/* Allocation that cannot fail, growing lists, and arenas. */
#ifndef BT_BASE_MEMORY_H
#define BT_BASE_MEMORY_H

#include <bestiary/system.h>

#include "ai/base/compiler.h"
#include <stddef.h>
#include <string.h>

#define BT_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns `memory`, or aborts if it is NULL. For allocations made by other libraries. */
void *bt_must_exist(void *memory);
/* Zeroed memory for `count` items. Release it with bt_free, or in the game with plain free. */
void *bt_allocate(int count, size_t size);
void *bt_resize(void *memory, int count, size_t size);
void *bt_duplicate(const void *memory, int count, size_t size);
char *bt_duplicate_text(const char *text);

/* A growing array. Zero-initialize it, and release it with bt_free(list.items). */
#define BT_LIST(Item) \
    struct {          \
        Item *items;  \
        int count;    \
        int capacity; \
    }

/* Adds a zeroed item and returns its address. Earlier addresses become stale. */
#define BT_PUSH(list)                                                                            \
    ((list).items = bt_grow((list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     &(list).items[(list).count++])

static inline void *bt_grow(void *items, int count, int *capacity, size_t size)
{
    if (!items || count >= *capacity) {
        *capacity = count < 8 ? 8 : count * 2;
        items = bt_resize(items, *capacity, size);
    }
    memset((char *)items + (size_t)count * size, 0, size);
    return items;
}

/* Owns many allocations that are freed together. Zero-initialize it. */
typedef struct {
    BT_LIST(void *) blocks;
} BtArena;

void *bt_arena_allocate(BtArena *arena, int count, size_t size);
char *bt_arena_text(BtArena *arena, const char *text);
/* Takes ownership of `memory`, which came from bt_allocate, and returns it. */
void *bt_arena_adopt(BtArena *arena, void *memory);
void bt_arena_release(BtArena *arena);

#endif
