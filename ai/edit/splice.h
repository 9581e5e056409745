/* Changes to the text of a JSON document, in its own manner of indenting and of ending lines.
 *
 * * Each function leaves the document as it is, and gives the whole of the new text (caller frees).
 * What is put in has plain line feeds and starts at the margin, as what is taken out does. */
#ifndef BT_EDIT_SPLICE_H
#define BT_EDIT_SPLICE_H

#include "ai/base/json.h"

/* `after` is NULL for the first place. `name` is NULL in a list. `json` may have comments round
 * it. */
char *bt_splice_insert(const BtDocument *file, const BtJson *container, const BtJson *after,
                       const char *name, const char *json);
char *bt_splice_remove(const BtDocument *file, const BtJson *container, const BtJson *item);
/* Only the value: its name and the comments round it stay. */
char *bt_splice_replace(const BtDocument *file, const BtJson *value, const char *json);
/* With the next item. */
char *bt_splice_swap(const BtDocument *file, const BtJson *list, const BtJson *item);

/* An item's value; with its comments too, if its `list` is given. Caller frees. */
char *bt_splice_copy(const BtDocument *file, const BtJson *list, const BtJson *item);
/* `json` as the one item of a list, on lines of its own. Caller frees. */
char *bt_splice_list_of(const BtDocument *file, const char *json);

#endif
