#include "game/tools/trial.h"

#include "ai/base/json_writer.h"

#include <string.h>

enum {
    CHART_ROWS = 2,
    COLUMNS_ABREAST = 3, // this many table columns fit in 80 characters
};

static int value_length(const char *text)
{
    int depth = 0;
    int quote = '\0';
    const char *at = text;
    for (; *at && (*at != ',' || depth > 0 || quote); at++) {
        if (quote)
            quote = *at == quote ? '\0' : quote;
        else if (*at == '"' || *at == '\'')
            quote = (unsigned char)*at;
        else
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    return (int)(at - text);
}

static char *trimmed(const char *text, int length)
{
    const int indent = bt_min((int)strspn(text, " "), length);
    while (length > indent && text[length - 1] == ' ')
        length--;
    return bt_format("%.*s", length - indent, text + indent);
}

bool sweep_read(Sweep *sweep, const char *text)
{
    const char *at = text + strcspn(text, "=");
    *sweep = (Sweep){trimmed(text, (int)(at - text))};
    bool is_whole = *at && strchr(sweep->address, '.');
    while (*at++) {
        char *value = trimmed(at, value_length(at));
        *BT_PUSH(sweep->values) = value;
        is_whole = is_whole && *value;
        at += value_length(at);
    }
    return is_whole;
}

void sweep_release(Sweep *sweep)
{
    free(sweep->address);
    paths_release(&sweep->values);
}

typedef struct {
    BtText *out;
    const Sweep *sweep;
    const Trial *trials;
    int indent; // the width of the values' column
} SweepReport;

/* Collects the measures of all trials, since a later trial may have a species the first lacks. */
static Measures columns_of(const SweepReport *table, MeasureKind kind)
{
    Measures columns = {0};
    for (int row = 0; row < table->sweep->values.count; row++) {
        const Trial *trial = &table->trials[row];
        for (int i = 0; i < trial->measures.count; i++) {
            const Measure *measure = &trial->measures.items[i];
            bool is_new = measure->kind == kind;
            for (int earlier = 0; is_new && earlier < row; earlier++)
                is_new = column_of(&table->trials[earlier], measure) < 0;
            if (is_new)
                *BT_PUSH(columns) = measure;
        }
    }
    return columns;
}

static void add_block(const SweepReport *table, const char *title, const Measure **columns,
                      int count)
{
    BtText line = {0};
    bt_text_format(&line, "%-*s", table->indent + 2, title);
    for (int i = 0; i < count; i++)
        bt_text_format(&line, " %-21s",
                       columns[i]->kind == MEASURE_TURNS ? "turns" : columns[i]->who);
    add_trimmed_line(table->out, &line);
    for (int row = 0; row < table->sweep->values.count; row++) {
        bt_text_format(&line, "  %-*s", table->indent, table->sweep->values.items[row]);
        for (int i = 0; i < count; i++) {
            char *cell = estimate_text(columns[i], estimate_of(&table->trials[row], columns[i]));
            bt_text_format(&line, "%-21s ", cell);
            free(cell);
        }
        add_trimmed_line(table->out, &line);
    }
}

static void add_table(const SweepReport *table, const char *title, MeasureKind kind)
{
    Measures columns = columns_of(table, kind);
    for (int i = 0; i < columns.count; i += COLUMNS_ABREAST)
        add_block(table, title, columns.items + i, bt_min(columns.count - i, COLUMNS_ABREAST));
    free(columns.items);
}

char *sweep_report(const Sweep *sweep, const Trial *trials)
{
    BtText out = {0};
    SweepReport table = {&out, sweep, trials, (int)strlen("Damage dealt")};
    bool has_intervals = false;
    add_trial_heading(&out, &trials[0]);
    for (int row = 0; row < sweep->values.count; row++) {
        table.indent = bt_max(table.indent, (int)strlen(sweep->values.items[row]) + 1);
        has_intervals = add_caveat(&out, &trials[row], sweep->values.items[row]) || has_intervals;
    }
    bt_text_add_line(&out, "A row for each value of %s.%s", sweep->address,
                     has_intervals ? " In brackets: 95% confidence." : "");
    bt_text_add(&out, "\n");
    add_table(&table, "Who won", MEASURE_WIN);
    add_table(&table, "Length", MEASURE_TURNS);
    add_table(&table, "Depth reached", MEASURE_DEPTH);
    add_table(&table, "Survival", MEASURE_SURVIVAL);
    add_table(&table, "Damage dealt", MEASURE_DEALT);
    for (int row = 0; row < sweep->values.count; row++)
        add_population_charts(&out, &trials[row], sweep->values.items[row], CHART_ROWS);
    return bt_text_take(&out);
}

void put_sweep_report(BtText *out, const Sweep *sweep, const Trial *trials)
{
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "sweep", sweep->address);
    bt_put_open(out, "rows", '[');
    for (int i = 0; i < sweep->values.count; i++) {
        bt_put_open(out, NULL, '{');
        put_trial_report(out, &trials[i], 1);
        bt_put_text(out, "value", sweep->values.items[i]);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
    bt_put_close(out, '}');
}
