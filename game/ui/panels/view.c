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

const BtDiagnostic *first_problem(const BtDiagnostics *problems)
{
    assert(bt_diagnostics_count(problems) > 0);
    const BtDiagnostic *first = bt_diagnostics_get(problems, 0);
    for (int i = 1; i < bt_diagnostics_count(problems); i++) {
        if (bt_diagnostics_get(problems, i)->severity < first->severity)
            first = bt_diagnostics_get(problems, i);
    }
    return first;
}
