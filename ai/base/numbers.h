#ifndef BT_BASE_NUMBERS_H
#define BT_BASE_NUMBERS_H

static inline int bt_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int bt_max(int a, int b)
{
    return a > b ? a : b;
}

/* If `least` is greater than `most`, the result is `least`. */
static inline int bt_clamp(int number, int least, int most)
{
    return bt_max(bt_min(number, most), least);
}

#endif
