/* Changes the text of a JSON document, and keeps its style of indentation and line endings.
 *
 * Each function returns the whole new text, for the caller to free. Text that is inserted or copied
 * has plain line feeds and no leading indentation. */
#ifndef BT_EDIT_SPLICE_H
#define BT_EDIT_SPLICE_H

#include "ai/base/json.h"
#include "ai/base/text.h"

#include <bestiary/json.h>

/* Inserts `json`, which may include comments, after the item `after`, or at the start if `after` is
 * NULL. When inserting into a list, `name` is NULL. */
char *bt_splice_insert(const BtDocument *file, const BtJson *container, const BtJson *after,
                       const char *name, const char *json);
char *bt_splice_remove(const BtDocument *file, const BtJson *container, const BtJson *item);
/* Replaces only the value. Its name and the comments around it stay. */
char *bt_splice_replace(const BtDocument *file, const BtJson *value, const char *json);
/* Swaps the item with the next one. */
char *bt_splice_swap(const BtDocument *file, const BtJson *list, const BtJson *item);

/* Copies an item's value, and also its comments if `list` is given. Caller frees. */
char *bt_splice_copy(const BtDocument *file, const BtJson *list, const BtJson *item);
/* Formats `json` as a multi-line list with one item. Caller frees. */
char *bt_splice_list_of(const BtDocument *file, const char *json);

/* --- Formats JSON values that have no source text. */

/* Zero-initialize this struct, and optionally set `sought`. */
typedef struct {
    BtText out;
    bool breaks_lines;    // put each object of a list on its own line
    const BtJson *sought; // optional: a value whose offset in the output is wanted
    int offset;           // set to the offset at which `sought` was printed
} BtPrinter;

void bt_print_value(BtPrinter *printer, const BtJson *json, int depth);

#endif
