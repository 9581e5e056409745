#ifndef BT_BASE_DIAGNOSTICS_H
#define BT_BASE_DIAGNOSTICS_H

#include "ai/base/text.h"

#include <bestiary/tools.h>

void bt_error(BtDiagnostics *diagnostics, BtPosition where, const char *format, ...)
    BT_PRINTF(3, 4);
void bt_warning(BtDiagnostics *diagnostics, BtPosition where, const char *format, ...)
    BT_PRINTF(3, 4);
void bt_report(BtDiagnostics *diagnostics, BtSeverity severity, BtPosition where,
               const char *format, ...) BT_PRINTF(4, 5);
void bt_report_list(BtDiagnostics *diagnostics, BtSeverity severity, BtPosition where,
                    const char *format, va_list arguments) BT_PRINTF(4, 0);
const char *bt_severity_name(BtSeverity severity);

/* Counts the diagnostics of that severity in the list. */
int bt_diagnostics_of(const BtDiagnostics *diagnostics, BtSeverity severity);

/* Whether so many problems were found that no more are kept. */
bool bt_diagnostics_are_full(const BtDiagnostics *diagnostics);
/* The first diagnostic of the highest severity in the list. The list must not be empty. */
const BtDiagnostic *bt_diagnostics_gravest(const BtDiagnostics *problems);

#endif
