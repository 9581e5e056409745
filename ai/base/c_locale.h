/* Numbers are read and written the same way under any locale of the host's. */
#ifndef BT_BASE_C_LOCALE_H
#define BT_BASE_C_LOCALE_H

#include <locale.h>

/* Puts this thread in the C locale, and gives what to hand to bt_c_locale_leave. */
locale_t bt_c_locale_enter(void);
void bt_c_locale_leave(locale_t before);

#endif
