/* Numbers are read and written in the same way, whatever locale the host has set. */
#ifndef BT_BASE_C_LOCALE_H
#define BT_BASE_C_LOCALE_H

#include <locale.h>

#ifdef _WIN32
typedef struct {
    int sharing; // the thread's earlier mode, as _configthreadlocale returned it
    char *name;
} BtLocale;
#else
#ifdef __APPLE__
#include <xlocale.h>
#endif
typedef locale_t BtLocale;
#endif

/* Switches this thread to the C locale. Pass the result to bt_c_locale_leave. */
BtLocale bt_c_locale_enter(void);
void bt_c_locale_leave(BtLocale before);

#endif
