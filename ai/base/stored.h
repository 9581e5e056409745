/* Reads simple values, such as numbers, from a save file. A value that is out of range is reported
 * as damage to the file. */
#ifndef BT_BASE_STORED_H
#define BT_BASE_STORED_H

#include "ai/base/text.h"

#include <bestiary/tools.h>

/* A NULL `json` reads as zero. If zero is out of range, the error is reported at `parent`. */
int32_t bt_load_number(const BtReader *reader, const BtJson *json, const BtJson *parent,
                       int32_t min, int32_t max);
int32_t bt_load_field(const BtReader *reader, const BtJson *object, const char *name, int32_t max);
uint64_t bt_load_bits(const BtReader *reader, const BtJson *json);

#endif
