/* The fields of some JSON as the rows of a form, and what is typed there as settings. */
#ifndef GAME_UI_DEBUGGER_FIELD_ROWS_H
#define GAME_UI_DEBUGGER_FIELD_ROWS_H

#include "game/ui/debugger/form.h"

#include <bestiary/tools.h>

/* What a row of the form stands for. */
typedef struct {
    BtSetting place;      // its route
    const BtParam *param; // NULL within a field of a free shape
    bool adds_member;     // "name = value" is typed, and the name is the end of the route
} FieldRow;

/* One for each row of the form. */
typedef BT_LIST(FieldRow) FieldRows;

typedef BT_LIST(BtSetting) Settings;

/* Adds a row for each of `params` that has none yet, or several for one that holds several things.
 * `within` is the route to `object`, which may be NULL. */
void add_field_rows(FieldRows *rows, FormDialog *form, BtSetting within, const BtJson *object,
                    const BtParam *params);

/* Of the rows that have been changed. Their texts are put in `arena`; the list is to free. */
Settings changed_settings(const FieldRows *rows, const FormDialog *form, BtArena *arena);

/* Whether its row takes an expression, or may. */
bool is_for_expression(const FieldRow *row);

#endif
