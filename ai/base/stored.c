#include "ai/base/stored.h"

#include "ai/base/c_locale.h"
#include "ai/base/diagnostics.h"
#include "ai/base/memory.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_quoted(BtText *out, const char *text)
{
    bt_text_add_byte(out, '"');
    while (*text) {
        int plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        bt_text_add_part(out, text, plain);
        text += plain;
        if (*text == '\n')
            bt_text_add(out, "\\n");
        else if (*text)
            bt_text_format(out, *text < ' ' ? "\\u%04x" : "\\%c", *text);
        text += *text != '\0';
    }
    bt_text_add_byte(out, '"');
}

static void begin_value(BtText *out, const char *name)
{
    if (out->length > 0 && !strchr("{[", out->chars[out->length - 1]))
        bt_text_add_byte(out, ',');
    if (!name)
        return;
    add_quoted(out, name);
    bt_text_add_byte(out, ':');
}

void bt_put_open(BtText *out, const char *name, char bracket)
{
    begin_value(out, name);
    bt_text_add_byte(out, bracket);
}

void bt_put_close(BtText *out, char bracket)
{
    bt_text_add_byte(out, bracket);
}

void bt_put_json(BtText *out, const char *name, const char *json)
{
    begin_value(out, name);
    bt_text_add(out, json);
}

void bt_put_owned(BtText *out, const char *name, char *json)
{
    bt_put_json(out, name, json);
    bt_free(json);
}

void bt_put_text(BtText *out, const char *name, const char *text)
{
    begin_value(out, name);
    add_quoted(out, text);
}

/* A large save has millions of numbers, and snprintf would take a fifth of its time. */
static void add_digits(BtText *out, long long number)
{
    if (number >= 10)
        add_digits(out, number / 10);
    bt_text_add_byte(out, (char)('0' + number % 10));
}

void bt_put_whole(BtText *out, const char *name, int32_t number)
{
    if (number == 0 && name)
        return;
    begin_value(out, name);
    if (number < 0)
        bt_text_add_byte(out, '-');
    add_digits(out, llabs(number));
}

void bt_put_bits(BtText *out, const char *name, uint64_t bits)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, bits);
    bt_put_text(out, name, digits);
}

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

char *bt_print_cjson(cJSON *json)
{
    const locale_t hosts_locale = bt_c_locale_enter();
    char *own = bt_must_exist(cJSON_Print(json));
    bt_c_locale_leave(hosts_locale);
    char *text = bt_duplicate_text(own);
    cJSON_free(own);
    cJSON_Delete(json);
    return text;
}
