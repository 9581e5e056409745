#include "ai/base/json_writer.h"

#include "ai/base/numbers.h"
#include "ai/base/values.h"

#include <cJSON.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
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

/* Writes an integer without snprintf, which would take a fifth of the time needed to save a game
 * with millions of numbers. */
static void add_digits(BtText *out, long long number)
{
    if (number >= 10)
        add_digits(out, number / 10);
    bt_text_add_byte(out, (char)('0' + number % 10));
}

void bt_put_nonzero(BtText *out, const char *name, int32_t number)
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

char *bt_json_quote(const char *text)
{
    BtText out = {0};
    add_quoted(&out, text);
    return bt_text_take(&out);
}

void bt_put_flag(BtText *out, const char *name, bool flag)
{
    bt_put_json(out, name, flag ? "true" : "false");
}

void bt_put_number(BtText *out, const char *name, double number)
{
    if (!isfinite(number)) {
        bt_put_json(out, name, "null");
        return;
    }
    char *digits = bt_format("%.15g", number + 0.0); // adding 0 turns -0 into 0
    double as_read = 0;
    if (!bt_text_to_number(digits, &as_read) ||
        fabs(as_read - number) > fabs(number) * DBL_EPSILON) {
        bt_free(digits);
        digits = bt_format("%.17g", number);
    }
    bt_put_owned(out, name, digits);
}

void bt_put_parsed(BtText *out, const char *name, const cJSON *json)
{
    if (cJSON_IsString(json)) {
        bt_put_text(out, name, json->valuestring);
    } else if (cJSON_IsNumber(json)) {
        bt_put_number(out, name, json->valuedouble);
    } else if (cJSON_IsBool(json)) {
        bt_put_flag(out, name, cJSON_IsTrue(json));
    } else if (cJSON_IsNull(json)) {
        bt_put_json(out, name, "null");
    } else {
        const bool is_object = cJSON_IsObject(json);
        bt_put_open(out, name, is_object ? '{' : '[');
        for (const cJSON *item = json->child; item; item = item->next)
            bt_put_parsed(out, is_object ? item->string : NULL, item);
        bt_put_close(out, is_object ? '}' : ']');
    }
}

/* Copies the string at `at`, with its quotes. Returns the byte after it. */
static const char *copy_string(BtText *out, const char *at)
{
    bt_text_add_byte(out, *at++);
    for (int length; *at != '"'; at += length) {
        length = *at == '\\' ? 2 : bt_max(bt_letter_length(at), 1);
        if (bt_unsafe_code(at))
            bt_text_format(out, "\\u%04x", bt_unsafe_code(at));
        else
            bt_text_add_part(out, at, length);
    }
    bt_text_add_byte(out, '"');
    return at + 1;
}

char *bt_json_lay_out(BtText *json, int broken_levels)
{
    BtText out = {0};
    int depth = 0;
    for (const char *at = bt_text_view(json); *at;) {
        if (*at == '"') {
            at = copy_string(&out, at);
            continue;
        }
        const char byte = *at++;
        const bool opens = byte == '{' || byte == '[';
        const bool closes = byte == '}' || byte == ']';
        if (opens && (*at == '}' || *at == ']')) {
            bt_text_format(&out, "%c%c", byte, *at++);
            continue;
        }
        if (closes && depth-- <= broken_levels)
            bt_text_format(&out, "\n%*s", 2 * depth, "");
        bt_text_add_byte(&out, byte);
        depth += opens;
        if ((opens || byte == ',') && depth <= broken_levels)
            bt_text_format(&out, "\n%*s", 2 * depth, "");
        else if (byte == ',' || byte == ':')
            bt_text_add_byte(&out, ' ');
    }
    bt_text_release(json);
    return bt_text_take(&out);
}
