#include "game/cli/output.h"

#include "ai/base/diagnostics.h"
#include "ai/base/numbers.h"

#include <cJSON.h>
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

void print_json(cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    bool is_in_string = false;
    for (const char *at = text; *at;) {
        const int length = *at == '\\' ? 2 : bt_max(bt_letter_length(at), 1);
        if (bt_unsafe_code(at)) // cJSON escapes only those below a space
            printf("\\u%04x", bt_unsafe_code(at));
        else
            fwrite(at, 1, (size_t)length, stdout);
        if (*at == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string && (*at == ':' || *at == ','))
            putchar(' ');
        at += length;
    }
    putchar('\n');
    cJSON_free(text);
    cJSON_Delete(json);
}
