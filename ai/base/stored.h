/* The plain values of a save: writing them, and reading them back.
 *
 * A writer adds to `out` a field of the object that is open there or, with no `name`, an item of
 * the list. cJSON would need all of a save in memory first, and would change one double in six. */
#ifndef BT_BASE_STORED_H
#define BT_BASE_STORED_H

#include "ai/base/text.h"

#include <bestiary/ai.h>

/* `bracket` is { or [, and then } or ]. */
void bt_put_open(BtText *out, const char *name, char bracket);
void bt_put_close(BtText *out, char bracket);
/* `json` is a value already. */
void bt_put_json(BtText *out, const char *name, const char *json);
/* The same, and frees it. */
void bt_put_owned(BtText *out, const char *name, char *json);
void bt_put_text(BtText *out, const char *name, const char *text);
/* A field that is 0 is left out. */
void bt_put_whole(BtText *out, const char *name, int32_t number);
/* 64 bits, as a text, since JSON's numbers cannot hold them. */
void bt_put_bits(BtText *out, const char *name, uint64_t bits);

/* `json` may be NULL, for zero. `parent` then gives the place of any error. */
int32_t bt_load_number(const BtReader *reader, const BtJson *json, const BtJson *parent,
                       int32_t min, int32_t max);
int32_t bt_load_field(const BtReader *reader, const BtJson *object, const char *name, int32_t max);
uint64_t bt_load_bits(const BtReader *reader, const BtJson *json);

struct cJSON;
/* With indentation, whatever the locale. Deletes `json`, and gives a text to free. */
char *bt_print_cjson(struct cJSON *json);

#endif
