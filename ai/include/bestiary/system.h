/* The library's version, and where its memory comes from. */
#ifndef BESTIARY_SYSTEM_H
#define BESTIARY_SYSTEM_H

#include <stddef.h>

/* Each header wraps its declarations in these macros, so that C++ can include it. */
#ifdef __cplusplus
#define BT_BEGIN_DECLS extern "C" {
#define BT_END_DECLS }
#else
#define BT_BEGIN_DECLS
#define BT_END_DECLS
#endif

BT_BEGIN_DECLS

#define BT_VERSION_MAJOR 0
#define BT_VERSION_MINOR 3
#define BT_VERSION_PATCH 0
/* The version as one number. For example, 0.3.0 is 300. */
#define BT_VERSION (BT_VERSION_MAJOR * 10000 + BT_VERSION_MINOR * 100 + BT_VERSION_PATCH)

/* The BT_VERSION of the library that was linked. */
int bt_version(void);

typedef struct {
    /* As realloc: `memory` may be NULL, and `size` is never 0. Returning NULL aborts the
     * program. */
    void *(*resize)(void *context, void *memory, size_t size);
    /* Works like free, but `memory` is never NULL. */
    void (*release)(void *context, void *memory);
    void *context;
} BtAllocator;

/* Sets the allocator for the whole program. The allocator is the library's only global state. Call
 * this while the library holds no memory and no other thread is using the library. The struct is
 * copied. NULL restores malloc and free. */
void bt_set_allocator(const BtAllocator *allocator);
/* Frees what the library returns. Plain free works too, unless an allocator is set. */
void bt_free(void *memory);

BT_END_DECLS

#endif
