/* Compiler features that standard C17 lacks. Each has a fallback for compilers without GNU's
 * extensions. */
#ifndef BT_BASE_COMPILER_H
#define BT_BASE_COMPILER_H

#include <stdint.h>

#ifdef __GNUC__

#define BT_UNUSED __attribute__((unused))
#define BT_NOT_INLINED __attribute__((noinline))
#define BT_USUALLY(condition) __builtin_expect((condition), 1)
/* Put this inside a branch, to stop the compiler from replacing the branch with arithmetic. */
#define BT_KEEP_BRANCH() __asm__ volatile("")
#define BT_PREFETCH(address) __builtin_prefetch(address)
/* Allocates `count` items on the stack. They last until the calling function returns. */
#define BT_ON_STACK(Item, count) ((Item *)__builtin_alloca(sizeof(Item) * (size_t)(count)))

#ifdef __MINGW32__
#define BT_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define BT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

/* The position of the lowest set bit. `bits` must not be 0. */
static inline int bt_lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

#else

#include <malloc.h>

#define BT_UNUSED
#define BT_NOT_INLINED
#define BT_USUALLY(condition) (condition)
#define BT_KEEP_BRANCH() ((void)0)
#define BT_PREFETCH(address) ((void)(address))
#define BT_ON_STACK(Item, count) ((Item *)_alloca(sizeof(Item) * (size_t)(count)))
#define BT_PRINTF(format_at, first_at)

static inline int bt_lowest_bit(uint64_t bits)
{
    int position = 0;
    while (!(bits >> position & 1))
        position++;
    return position;
}

#endif

#endif
