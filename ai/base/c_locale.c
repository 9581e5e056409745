#include "ai/base/c_locale.h"

#include "ai/base/memory.h"

#ifdef _WIN32

BtLocale bt_c_locale_enter(void)
{
    BtLocale before = {_configthreadlocale(_ENABLE_PER_THREAD_LOCALE)};
    before.name = bt_duplicate_text(setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    return before;
}

void bt_c_locale_leave(BtLocale before)
{
    setlocale(LC_NUMERIC, before.name);
    bt_free(before.name);
    if (before.sharing != -1)
        _configthreadlocale(before.sharing);
}

#else

BtLocale bt_c_locale_enter(void)
{
    return uselocale(bt_must_exist(newlocale(LC_ALL_MASK, "C", (locale_t)0)));
}

void bt_c_locale_leave(BtLocale before)
{
    freelocale(uselocale(before));
}

#endif
