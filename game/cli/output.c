#include "game/cli/call.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json_writer.h"

#include <stdlib.h>
#include <string.h>

void print_line(FILE *stream, const char *format, ...)
{
    BtText raw = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&raw, format, arguments);
    va_end(arguments);
    BtText safe = {0};
    bt_text_add_safely(&safe, bt_text_view(&raw));
    fprintf(stream, "%s\n", bt_text_view(&safe));
    bt_text_release(&raw);
    bt_text_release(&safe);
}

void print_owned(char *safe_lines)
{
    fputs(safe_lines, stdout);
    free(safe_lines);
}

void print_diagnostics(BtDiagnostics *diagnostics)
{
    for (int i = 0; i < bt_diagnostics_count(diagnostics); i++)
        fprintf(stderr, "%s\n", bt_diagnostics_get(diagnostics, i)->text);
    if (bt_diagnostics_are_full(diagnostics))
        fputs("There may be more; fix these first.\n", stderr);
    bt_diagnostics_destroy(diagnostics);
}

ExitStatus print_unknown(const char *where, const char *what, const BtSuggestion *suggestion)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    bt_report_unknown(diagnostics, (BtPosition){.path = where}, what, suggestion);
    print_diagnostics(diagnostics);
    return EXIT_BAD_INPUT;
}

void print_json(BtText *json)
{
    char *line = bt_json_lay_out(json, 0);
    puts(line);
    free(line);
}
