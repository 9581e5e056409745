#include "ai/base/stored.h"

#include "ai/base/diagnostics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int32_t bt_load_number(const BtReader *reader, const BtJson *json, const BtJson *parent,
                       int32_t min, int32_t max)
{
    const double number = json ? json->number : 0;
    if ((!json || json->type == BT_JSON_NUMBER) && number == floor(number) && number >= min &&
        number <= max)
        return (int32_t)number;
    const BtJson *nearest = json ? json : parent;
    bt_error(reader->diagnostics, nearest ? nearest->at : (BtPosition){.path = "save"},
             "the save is damaged: a whole number from %d to %d belongs here", min, max);
    return min;
}

int32_t bt_load_field(const BtReader *reader, const BtJson *object, const char *name, int32_t max)
{
    return bt_load_number(reader, bt_json_field(object, name), object, 0, max);
}

uint64_t bt_load_bits(const BtReader *reader, const BtJson *json)
{
    if (json &&
        (!json->text || strlen(json->text) != 16 || strspn(json->text, "0123456789abcdef") != 16))
        bt_error(reader->diagnostics, json->at,
                 "the save is damaged: 16 hexadecimal digits belong here");
    return json && json->text ? strtoull(json->text, NULL, 16) : 0;
}
