#include "ai/base/diagnostics.h"

#include "ai/base/memory.h"

#include <string.h>

enum {
    MOST_KEPT = 200,
    LONGEST_MESSAGE = 400, // a message may quote what the user wrote, which can be huge
};

struct BtDiagnostics {
    BT_LIST(BtDiagnostic) list;
    int errors;
    BtArena strings;
};

BtDiagnostics *bt_diagnostics_create(void)
{
    return bt_allocate(1, sizeof(BtDiagnostics));
}

void bt_diagnostics_destroy(BtDiagnostics *diagnostics)
{
    if (!diagnostics)
        return;
    bt_free(diagnostics->list.items);
    bt_arena_release(&diagnostics->strings);
    bt_free(diagnostics);
}

int bt_diagnostics_count(const BtDiagnostics *diagnostics)
{
    return diagnostics->list.count;
}

const BtDiagnostic *bt_diagnostics_get(const BtDiagnostics *diagnostics, int index)
{
    return &diagnostics->list.items[index];
}

int bt_diagnostics_errors(const BtDiagnostics *diagnostics)
{
    return diagnostics->errors;
}

bool bt_diagnostics_are_full(const BtDiagnostics *diagnostics)
{
    return diagnostics->list.count >= MOST_KEPT;
}

static void shorten(BtText *message)
{
    if (message->length <= LONGEST_MESSAGE)
        return;
    message->length = LONGEST_MESSAGE;
    while ((message->chars[message->length] & 0xc0) == 0x80) // do not cut a UTF-8 character in half
        message->length--;
    bt_text_add(message, "...");
}

const char *bt_severity_name(BtSeverity severity)
{
    return severity == BT_ERROR ? "error" : severity == BT_WARNING ? "warning" : "note";
}

int bt_diagnostics_of(const BtDiagnostics *diagnostics, BtSeverity severity)
{
    int count = 0;
    for (int i = 0; i < diagnostics->list.count; i++)
        count += diagnostics->list.items[i].severity == severity;
    return count;
}

static char *full_text(BtSeverity severity, BtPosition where, const char *message)
{
    BtText text = {0};
    bt_text_add_safely(&text, where.path);
    if (where.line > 0)
        bt_text_format(&text, ":%d:%d", where.line, where.column);
    bt_text_format(&text, ": %s: ", bt_severity_name(severity));
    bt_text_add_safely(&text, message);
    return bt_text_take(&text);
}

static bool belongs_before(BtPosition a, BtPosition b)
{
    return strcmp(a.path, b.path) == 0 &&
           (a.line < b.line || (a.line == b.line && a.column < b.column));
}

static void insert(BtDiagnostics *diagnostics, BtDiagnostic diagnostic)
{
    int at = 0;
    while (at < diagnostics->list.count &&
           !belongs_before(diagnostic.where, diagnostics->list.items[at].where))
        at++;
    (void)BT_PUSH(diagnostics->list);
    BtDiagnostic *slot = &diagnostics->list.items[at];
    memmove(slot + 1, slot, (size_t)(diagnostics->list.count - 1 - at) * sizeof *slot);
    *slot = diagnostic;
}

static bool is_known(const BtDiagnostics *diagnostics, const char *text)
{
    for (int i = 0; i < diagnostics->list.count; i++) {
        if (strcmp(diagnostics->list.items[i].text, text) == 0)
            return true;
    }
    return false;
}

void bt_report_list(BtDiagnostics *diagnostics, BtSeverity severity, BtPosition where,
                    const char *format, va_list arguments)
{
    diagnostics->errors += severity == BT_ERROR;
    // Notes may fill only part of the list, to leave room for warnings and errors.
    if (diagnostics->list.count >= (severity == BT_NOTE ? MOST_KEPT / 2 : MOST_KEPT))
        return;
    BtText message = {0};
    bt_text_format_list(&message, format, arguments);
    shorten(&message);
    char *text = full_text(severity, where, bt_text_view(&message));
    if (is_known(diagnostics, text)) {
        bt_text_release(&message);
        bt_free(text);
        return;
    }
    BtArena *strings = &diagnostics->strings;
    where.path = bt_arena_text(strings, where.path);
    const char *kept_message = bt_arena_adopt(strings, bt_text_take(&message));
    insert(diagnostics,
           (BtDiagnostic){severity, where, kept_message, bt_arena_adopt(strings, text)});
}

void bt_report(BtDiagnostics *diagnostics, BtSeverity severity, BtPosition where,
               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bt_report_list(diagnostics, severity, where, format, arguments);
    va_end(arguments);
}

void bt_error(BtDiagnostics *diagnostics, BtPosition where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bt_report_list(diagnostics, BT_ERROR, where, format, arguments);
    va_end(arguments);
}

void bt_warning(BtDiagnostics *diagnostics, BtPosition where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bt_report_list(diagnostics, BT_WARNING, where, format, arguments);
    va_end(arguments);
}

const BtDiagnostic *bt_diagnostics_gravest(const BtDiagnostics *problems)
{
    const BtDiagnostic *first = bt_diagnostics_get(problems, 0);
    for (int i = 1; i < bt_diagnostics_count(problems); i++) {
        if (bt_diagnostics_get(problems, i)->severity < first->severity)
            first = bt_diagnostics_get(problems, i);
    }
    return first;
}
