/* Numbers are read and written in the same way, whatever locale the host has set. */
#ifndef BT_BASE_C_LOCALE_H
#define BT_BASE_C_LOCALE_H

#include <locale.h>

/* Switches this thread to the C locale. Pass the result to bt_c_locale_leave. */
locale_t bt_c_locale_enter(void);
void bt_c_locale_leave(locale_t before);

#endif
