/* Finds the span of source text that belongs to one item of a JSON list or object. */
#ifndef BT_EDIT_PIECE_H
#define BT_EDIT_PIECE_H

#include <bestiary/json.h>

#include <stdbool.h>

/*      gap  start      body        body_end  end
 *      |    |          |           |         |
 *      \n   // above\n "name": [1] , // beside
 */
typedef struct {
    const char *gap; // the end of the previous item, or of the opening bracket's line
    const char *start;
    const char *body, *body_end;
    const char *comma; // NULL if no comma follows the item
    const char *end;
} BtPiece;

BtPiece bt_piece_of(const BtJson *container, const BtJson *item);

/* Returns NULL for the first item. */
const BtJson *bt_item_before(const BtJson *container, const BtJson *item);
/* Returns NULL for an empty container. */
const BtJson *bt_last_item(const BtJson *container);

/* Whether only spaces lie between `at` and the end of its line. */
bool bt_ends_line(const char *at);
bool bt_breaks_line(const char *start, const char *end);

#endif
