/* `extends`: a file that starts as another. It is worked out on the JSON, before any node is read,
 * and each value keeps the place at which it was written. */
#ifndef BT_LOAD_EXTENDS_H
#define BT_LOAD_EXTENDS_H

#include "ai/load/loader.h"

extern const BtParam bt_change_params[];

/* The file's top level, laid over those of its bases, with its `changes` made. It lasts as long as
 * the tree. Gives NULL after reporting. */
const BtJson *bt_inherit(BtLoader *loader, const BtDocument *file);

#endif
