#include "game/ui/panels/view.h"

void view_notify(View *view, Ink ink, const char *format, ...)
{
    bt_text_clear(&view->notice);
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&view->notice, format, arguments);
    va_end(arguments);
    view->notice_ink = ink;
}
