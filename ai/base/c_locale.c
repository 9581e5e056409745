#include "ai/base/c_locale.h"

#include "ai/base/memory.h"

locale_t bt_c_locale_enter(void)
{
    return uselocale(bt_must_exist(newlocale(LC_ALL_MASK, "C", (locale_t)0)));
}

void bt_c_locale_leave(locale_t before)
{
    freelocale(uselocale(before));
}
