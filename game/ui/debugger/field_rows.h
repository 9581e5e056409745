/* Converts JSON fields to the rows of a form, and converts the edited rows back to changes to those
 * fields (BtSetting). */
#ifndef GAME_UI_DEBUGGER_FIELD_ROWS_H
#define GAME_UI_DEBUGGER_FIELD_ROWS_H

#include "game/ui/debugger/form.h"

#include <bestiary/tools.h>

/* What a row of the form stands for. */
typedef struct {
    BtSetting place;      // the path to the row's field
    const BtParam *param; // NULL inside a free-form field
    bool is_in_item;      // the row is a field of an object in a list, such as a transition
    bool adds_member;     // the row is typed as "name = value", and adds that member
} FieldRow;

typedef BT_LIST(FieldRow) FieldRows;

typedef BT_LIST(BtSetting) Settings;

/* Adds rows for each of `params` that has no row yet. A list or an object gets several rows.
 * `within` is the path to `object`. `object` may be NULL. */
void add_field_rows(FieldRows *rows, FormDialog *form, BtSetting within, const BtJson *object,
                    const BtParam *params);

/* The settings for the rows that have changed. Their strings are in `arena`; the caller frees the
 * list. */
Settings changed_settings(const FieldRows *rows, const FormDialog *form, BtArena *arena);

bool is_for_expression(const FieldRow *row);

#endif
