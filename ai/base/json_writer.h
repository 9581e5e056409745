/* All JSON is written here: saves, traces, reports, schemas and exported maps.
 *
 * Each bt_put function adds a field to the object that is open at the end of `out`. With no `name`,
 * it adds an item to the open list. The text has no spaces until bt_json_lay_out adds them. */
#ifndef BT_BASE_JSON_WRITER_H
#define BT_BASE_JSON_WRITER_H

#include "ai/base/text.h"

#include <stdint.h>

/* `bracket` is { or [ to open, and } or ] to close. */
void bt_put_open(BtText *out, const char *name, char bracket);
void bt_put_close(BtText *out, char bracket);
/* Adds `json`, which is already a valid JSON value. */
void bt_put_json(BtText *out, const char *name, const char *json);
/* Like the function above, but frees `json`. */
void bt_put_owned(BtText *out, const char *name, char *json);
void bt_put_text(BtText *out, const char *name, const char *text);
/* Writes an integer. A field is left out if it is 0, but a list item is always written. */
void bt_put_nonzero(BtText *out, const char *name, int32_t number);
/* Writes 64 bits as a hexadecimal string, since a JSON number cannot hold them. */
void bt_put_bits(BtText *out, const char *name, uint64_t bits);
void bt_put_flag(BtText *out, const char *name, bool flag);
/* Prefers few digits, so the last bit may be lost. Infinity and NaN become null. */
void bt_put_number(BtText *out, const char *name, double number);
struct cJSON;
void bt_put_parsed(BtText *out, const char *name, const struct cJSON *json);

/* Quotes the text as a JSON string. Caller frees. */
char *bt_json_quote(const char *text);

/* Formats `json` with spaces, and escapes terminal control codes. In the outermost `broken_levels`
 * levels of nesting, each item gets its own line. Releases `json`, and returns a string for the
 * caller to free. */
char *bt_json_lay_out(BtText *json, int broken_levels);

#endif
