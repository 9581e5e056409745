/* Building strings. */
#ifndef BT_BASE_TEXT_H
#define BT_BASE_TEXT_H

#include <stdarg.h>

#include "ai/base/compiler.h"
#include <stdbool.h>
#include <stdio.h>

/* A growing string. Zero-initialize it, and finish with bt_text_take or bt_text_release. */
typedef struct {
    char *chars;
    int length;
    int capacity;
} BtText;

void bt_text_add(BtText *text, const char *more);
void bt_text_add_byte(BtText *text, char byte);
void bt_text_add_part(BtText *text, const char *more, int length);
void bt_text_format(BtText *text, const char *format, ...) BT_PRINTF(2, 3);
void bt_text_format_list(BtText *text, const char *format, va_list arguments) BT_PRINTF(2, 0);
/* How many bytes the UTF-8 character at `text` has; 0 if there is no such character. */
int bt_letter_length(const char *text);
/* The length of the first byte of `text` plus the UTF-8 continuation bytes after it. Unlike
 * bt_letter_length, this accepts invalid UTF-8. Returns 0 at the end of the text. */
int bt_glyph_length(const char *text);
/* Returns the control code or invalid UTF-8 byte that `text` starts with, or else 0. */
int bt_unsafe_code(const char *text);
/* Adds `more`, with its unsafe codes escaped as in \x1b, so that it cannot control a terminal. */
void bt_text_add_safely(BtText *text, const char *more);
/* Formats a line, escapes it as bt_text_add_safely does, and adds it with a line feed. */
void bt_text_add_line(BtText *text, const char *format, ...) BT_PRINTF(2, 3);
/* Adds `more`, and frees it. */
void bt_text_add_owned(BtText *text, char *more);
/* Adds `separator` unless the text is empty. */
void bt_text_separate(BtText *text, const char *separator);

const char *bt_text_view(const BtText *text);
void bt_text_clear(BtText *text);
/* Returns the string, and leaves `text` empty. Release the string with bt_free. */
char *bt_text_take(BtText *text);
void bt_text_release(BtText *text);

/* Returns a new string. Release it with bt_free. */
char *bt_format(const char *format, ...) BT_PRINTF(1, 2);

/* Compares two letters, ignoring case. Unlike tolower, this does not depend on the locale. */
bool bt_same_letter(char a, char b);
/* As strstr, but without regard to letter case. */
const char *bt_find_words(const char *text, const char *words);
/* Compares words as type and field names are compared: ignoring case and surrounding spaces. */
bool bt_same_word(const char *typed, const char *word);

#endif
