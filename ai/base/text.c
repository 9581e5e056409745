#include "ai/base/text.h"

#include "ai/base/c_locale.h"
#include "ai/base/memory.h"
#include "ai/base/numbers.h"

#include <string.h>

/* Makes the text `length` bytes longer, and returns where to write them. */
static inline char *extend(BtText *text, int length)
{
    const int start = text->length;
    text->length += length;
    if (!text->chars || text->length >= text->capacity) {
        text->capacity = text->length * 2 + 32;
        text->chars = bt_resize(text->chars, text->capacity, 1);
    }
    text->chars[text->length] = '\0';
    return text->chars + start;
}

void bt_text_add_part(BtText *text, const char *more, int length)
{
    memcpy(extend(text, length), more, (size_t)length);
}

void bt_text_add_byte(BtText *text, char byte)
{
    *extend(text, 1) = byte;
}

void bt_text_add(BtText *text, const char *more)
{
    bt_text_add_part(text, more, (int)strlen(more));
}

void bt_text_format_list(BtText *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const BtLocale hosts_locale = bt_c_locale_enter();
    const int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0)
        vsnprintf(extend(text, length), (size_t)length + 1, format, again);
    bt_c_locale_leave(hosts_locale);
    va_end(again);
}

void bt_text_format(BtText *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(text, format, arguments);
    va_end(arguments);
}

char *bt_format(const char *format, ...)
{
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    return bt_text_take(&text);
}

int bt_letter_length(const char *text)
{
    const unsigned char lead = (unsigned char)text[0];
    const int length = lead < 0x80                  ? 1
                       : lead < 0xc2 || lead > 0xf4 ? 0
                                                    : 2 + (lead >= 0xe0) + (lead >= 0xf0);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    }
    // Reject overlong encodings, surrogates, and anything past U+10FFFF.
    const unsigned char second = length > 2 ? (unsigned char)text[1] : 0;
    const bool is_overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
    const bool is_no_letter = (lead == 0xed && second >= 0xa0) || (lead == 0xf4 && second >= 0x90);
    return is_overlong || is_no_letter ? 0 : length;
}

int bt_unsafe_code(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bt_letter_length(text) == 0 || bytes[0] < ' ' || bytes[0] == 0x7f)
        return bytes[0];
    return bytes[0] == 0xc2 && bytes[1] <= 0x9f ? bytes[1] : 0;
}

void bt_text_add_safely(BtText *text, const char *more)
{
    while (*more) {
        const int length = bt_max(bt_letter_length(more), 1);
        if (bt_unsafe_code(more))
            bt_text_format(text, "\\x%02x", bt_unsafe_code(more));
        else
            bt_text_add_part(text, more, length);
        more += length;
    }
}

void bt_text_add_line(BtText *text, const char *format, ...)
{
    BtText raw = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&raw, format, arguments);
    va_end(arguments);
    bt_text_add_safely(text, bt_text_view(&raw));
    bt_text_add(text, "\n");
    bt_text_release(&raw);
}

void bt_text_add_owned(BtText *text, char *more)
{
    bt_text_add(text, more);
    bt_free(more);
}

void bt_text_separate(BtText *text, const char *separator)
{
    if (text->length > 0)
        bt_text_add(text, separator);
}

const char *bt_text_view(const BtText *text)
{
    return text->chars ? text->chars : "";
}

void bt_text_clear(BtText *text)
{
    text->length = 0;
    extend(text, 0);
}

char *bt_text_take(BtText *text)
{
    extend(text, 0);
    char *chars = text->chars;
    *text = (BtText){0};
    return chars;
}

void bt_text_release(BtText *text)
{
    bt_free(text->chars);
    *text = (BtText){0};
}

bool bt_same_letter(char a, char b)
{
    const bool is_ascii_letter = (a >= 'A' && a <= 'Z') || (a >= 'a' && a <= 'z');
    return a == b || (is_ascii_letter && (a ^ b) == ('a' ^ 'A'));
}

const char *bt_find_words(const char *text, const char *words)
{
    for (;; text++) {
        int length = 0;
        while (words[length] && bt_same_letter(text[length], words[length]))
            length++;
        if (!words[length] || !*text)
            return words[length] ? NULL : text;
    }
}

static const char *after_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

bool bt_same_word(const char *typed, const char *word)
{
    for (typed = after_blanks(typed); *word; typed++, word++) {
        if (!bt_same_letter(*typed, *word))
            return false;
    }
    return *after_blanks(typed) == '\0';
}

int bt_glyph_length(const char *text)
{
    int length = *text != '\0';
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length++;
    return length;
}
