#include "ai/base/memory.h"

#include <assert.h>
#include <stdlib.h>

static BtAllocator hosts_allocator;

void bt_set_allocator(const BtAllocator *allocator)
{
    assert(!allocator || (allocator->resize && allocator->release));
    hosts_allocator = allocator ? *allocator : (BtAllocator){0};
}

void bt_free(void *memory)
{
    if (!hosts_allocator.release)
        free(memory);
    else if (memory)
        hosts_allocator.release(hosts_allocator.context, memory);
}

void *bt_must_exist(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

/* Never returns 0, so that NULL from the allocator always means failure. */
static size_t bytes_for(int count, size_t size)
{
    assert(count >= 0);
    const size_t bytes = (size_t)count * size;
    return bytes > 0 ? bytes : 1;
}

void *bt_allocate(int count, size_t size)
{
    if (hosts_allocator.resize)
        return memset(bt_resize(NULL, count, size), 0, bytes_for(count, size));
    return bt_must_exist(calloc(1, bytes_for(count, size)));
}

void *bt_resize(void *memory, int count, size_t size)
{
    const size_t bytes = bytes_for(count, size);
    return bt_must_exist(hosts_allocator.resize
                             ? hosts_allocator.resize(hosts_allocator.context, memory, bytes)
                             : realloc(memory, bytes));
}

void *bt_duplicate(const void *memory, int count, size_t size)
{
    void *copy = bt_resize(NULL, count, size);
    if (count > 0)
        memcpy(copy, memory, (size_t)count * size);
    return copy;
}

char *bt_duplicate_text(const char *text)
{
    return bt_duplicate(text, 1, strlen(text) + 1);
}

void *bt_arena_adopt(BtArena *arena, void *memory)
{
    *BT_PUSH(arena->blocks) = memory;
    return memory;
}

void *bt_arena_allocate(BtArena *arena, int count, size_t size)
{
    return bt_arena_adopt(arena, bt_allocate(count, size));
}

char *bt_arena_text(BtArena *arena, const char *text)
{
    return bt_arena_adopt(arena, bt_duplicate_text(text));
}

void bt_arena_release(BtArena *arena)
{
    for (int i = 0; i < arena->blocks.count; i++)
        bt_free(arena->blocks.items[i]);
    bt_free(arena->blocks.items);
    *arena = (BtArena){0};
}
