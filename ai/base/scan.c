#include "ai/base/scan.h"

#include "ai/base/diagnostics.h"

#include <string.h>

enum {
    // Each node nests two JSON levels, so a tree hits its own depth limit before this one.
    MAX_NESTING = 500,
};

typedef struct {
    const char *path;
    char *text;
    BtSpots *spots;
    BtDiagnostics *diagnostics;
    BtSpot at;
    BtSpot after_last; // just past the latest token
    int nesting;
    int most_values;
} Scanner;

static bool scan_value(Scanner *scanner);

static bool fail_at(const Scanner *scanner, BtSpot spot, const char *problem)
{
    bt_error(scanner->diagnostics, (BtPosition){scanner->path, spot.line, spot.column}, "%s",
             problem);
    return false;
}

static char *here(const Scanner *scanner)
{
    return scanner->text + scanner->at.offset;
}

static bool looking_at(const Scanner *scanner, const char *word)
{
    return *here(scanner) == *word && strncmp(here(scanner), word, strlen(word)) == 0;
}

static void step(Scanner *scanner)
{
    const char *letter = here(scanner);
    scanner->at.offset++;
    if (*letter == '\n' || (*letter == '\r' && letter[1] != '\n')) {
        scanner->at.line++;
        scanner->at.column = 1;
    } else if ((*letter & 0xc0) != 0x80) {
        scanner->at.column++;
    }
}

static void blank(Scanner *scanner, size_t length)
{
    char *start = here(scanner);
    for (size_t i = 0; i < length; i++)
        step(scanner);
    memset(start, ' ', length);
}

static bool skip_blanks(Scanner *scanner)
{
    for (;;) {
        const char letter = *here(scanner);
        if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') {
            step(scanner);
        } else if (looking_at(scanner,
                              "\u00a0")) { // a no-break space, as in text pasted from a web page
            blank(scanner, 2);
        } else if (looking_at(scanner, "//")) {
            blank(scanner, strcspn(here(scanner), "\r\n"));
        } else if (looking_at(scanner, "/*")) {
            const char *end = strstr(here(scanner) + 2, "*/");
            if (!end)
                return fail_at(scanner, scanner->at, "this comment is never closed with */");
            blank(scanner, (size_t)(end + 2 - here(scanner)));
        } else {
            return true;
        }
    }
}

static void take(Scanner *scanner, size_t length)
{
    for (size_t i = 0; i < length; i++)
        step(scanner);
    scanner->after_last = scanner->at;
}

/* Reports the unexpected character here, and says what was `expected`. */
static bool fail_on_stranger(const Scanner *scanner, const char *expected)
{
    const char *problem = expected;
    if (looking_at(scanner, "\u201c") || looking_at(scanner, "\u201d") ||
        looking_at(scanner, "\u201e") || looking_at(scanner, "\u2018") ||
        looking_at(scanner, "\u2019"))
        problem = "this is a curly quote; JSON needs straight double quotes: \"";
    else if (looking_at(scanner, "'"))
        problem = "this is a single quote; JSON needs double quotes: \"";
    else if (looking_at(scanner, "```"))
        problem = "this is a Markdown fence; keep only what is between the fences";
    else if (looking_at(scanner, "#"))
        problem = "a comment starts with //, not with #";
    else if (!*here(scanner))
        problem = "the file ends too soon";
    return fail_at(scanner, scanner->at, problem);
}

static bool scan_escape(Scanner *scanner)
{
    const char *escape = here(scanner);
    if (looking_at(scanner, "\\u0000"))
        return fail_at(scanner, scanner->at, "a text cannot hold \\u0000");
    const bool is_code = escape[1] == 'u' && strspn(escape + 2, "0123456789abcdefABCDEF") >= 4;
    if (!is_code && !(escape[1] && strchr("\"\\/bfnrt", escape[1])))
        return fail_at(
            scanner, scanner->at,
            "this backslash starts no valid escape; write \\\\ for a backslash, or / in a path");
    take(scanner, 2);
    return true;
}

static bool scan_string(Scanner *scanner)
{
    const BtSpot start = scanner->at;
    step(scanner);
    while (*here(scanner) != '"') {
        const unsigned char letter = (unsigned char)*here(scanner);
        if (letter == '\0' || letter == '\n' || letter == '\r')
            return fail_at(scanner, start, "this text has no closing quote on its line");
        if (letter < ' ')
            return fail_at(scanner, scanner->at,
                           "a tab or other control code in a text must be an escape, such as \\t");
        if (letter != '\\')
            step(scanner);
        else if (!scan_escape(scanner))
            return false;
    }
    take(scanner, 1);
    return true;
}

static const char digits[] = "0123456789";

static bool scan_number(Scanner *scanner)
{
    const char *start = here(scanner);
    const char *end = start + (*start == '-');
    bool is_valid = strspn(end, digits) > 0;
    end += strspn(end, digits);
    if (*end == '.')
        end += 1 + strspn(end + 1, digits);
    if (*end == 'e' || *end == 'E') {
        end += 1 + (end[1] == '+' || end[1] == '-');
        is_valid = is_valid && strspn(end, digits) > 0;
        end += strspn(end, digits);
    }
    const bool runs_on = *end && !strchr(" \t\r\n,]}/\"\xc2", *end);
    if (!is_valid || runs_on || end - start > 60)
        return fail_at(
            scanner, scanner->at,
            "this is not a number; write it like 3, -2 or 0.5, or put an expression in quotes");
    take(scanner, (size_t)(end - start));
    return true;
}

static bool scan_plain_value(Scanner *scanner)
{
    static const char *const words[] = {"true", "false", "null"};
    const char letter = *here(scanner);
    if (letter == '"')
        return scan_string(scanner);
    if (letter && strchr("-+.0123456789", letter))
        return scan_number(scanner);
    for (int i = 0; i < BT_COUNT(words); i++) {
        if (looking_at(scanner, words[i])) {
            take(scanner, strlen(words[i]));
            return true;
        }
    }
    if (letter && strchr(",]}:", letter))
        return fail_at(scanner, scanner->at, "a value is missing here");
    return fail_on_stranger(
        scanner, "a text needs double quotes; only true, false and null, in lower case, have none");
}

/* Scans a token with `scan`, and records its position. */
static bool scan_noted(Scanner *scanner, bool (*scan)(Scanner *))
{
    BtSpot spot = scanner->at;
    if (!scan(scanner))
        return false;
    spot.length = scanner->at.offset - spot.offset;
    *BT_PUSH(*scanner->spots) = spot;
    return true;
}

static bool scan_member(Scanner *scanner)
{
    if (*here(scanner) == ',')
        return fail_at(scanner, scanner->at, "this is one comma too many");
    if (*here(scanner) != '"')
        return fail_on_stranger(scanner, "a field's name, in double quotes, should be here");
    if (!scan_noted(scanner, scan_string) || !skip_blanks(scanner))
        return false;
    if (*here(scanner) != ':')
        return fail_at(scanner, scanner->after_last, "a colon is missing after this field's name");
    take(scanner, 1);
    return skip_blanks(scanner) && scan_value(scanner);
}

static bool fail_unclosed(const Scanner *scanner, BtSpot opening)
{
    const char opener = scanner->text[opening.offset];
    if (!*here(scanner)) {
        bt_error(scanner->diagnostics, (BtPosition){scanner->path, opening.line, opening.column},
                 "this %c is never closed: the file ends too soon", opener);
    } else {
        bt_error(scanner->diagnostics,
                 (BtPosition){scanner->path, scanner->at.line, scanner->at.column},
                 "this %c does not close the %c on line %d", *here(scanner), opener, opening.line);
    }
    return false;
}

static bool is_at_closer(const Scanner *scanner)
{
    return !*here(scanner) || *here(scanner) == ']' || *here(scanner) == '}';
}

static bool scan_container(Scanner *scanner, char closer, bool (*scan_item)(Scanner *))
{
    const BtSpot opening = scanner->at;
    const int index = scanner->spots->count;
    *BT_PUSH(*scanner->spots) = opening;
    if (++scanner->nesting > MAX_NESTING)
        return fail_at(scanner, opening,
                       "this is nested too deeply; a tree may be at most 200 nodes deep");
    take(scanner, 1);
    if (!skip_blanks(scanner))
        return false;
    while (!is_at_closer(scanner)) {
        if (!scan_item(scanner) || !skip_blanks(scanner))
            return false;
        if (is_at_closer(scanner))
            break;
        char *comma = here(scanner);
        if (*comma == '#')
            return fail_on_stranger(scanner, "");
        if (*comma != ',')
            return fail_at(scanner, scanner->after_last, "a comma is missing here");
        take(scanner, 1);
        if (!skip_blanks(scanner))
            return false;
        if (is_at_closer(scanner))
            *comma = ' ';
    }
    if (*here(scanner) != closer)
        return fail_unclosed(scanner, opening);
    take(scanner, 1);
    scanner->spots->items[index].length = scanner->at.offset - opening.offset;
    scanner->nesting--;
    return true;
}

static bool scan_value(Scanner *scanner)
{
    if (scanner->spots->count >= scanner->most_values) {
        bt_error(scanner->diagnostics,
                 (BtPosition){scanner->path, scanner->at.line, scanner->at.column},
                 "a file may have at most %d names and values", scanner->most_values);
        return false;
    }
    if (*here(scanner) == '{')
        return scan_container(scanner, '}', scan_member);
    if (*here(scanner) == '[')
        return scan_container(scanner, ']', scan_value);
    return scan_noted(scanner, scan_plain_value);
}

/* Whether the remaining text starts with a word other than true, false or null. */
static bool starts_with_word(const Scanner *scanner)
{
    const char letter = (char)(*here(scanner) | ('a' - 'A'));
    return letter >= 'a' && letter <= 'z' && !looking_at(scanner, "true") &&
           !looking_at(scanner, "false") && !looking_at(scanner, "null");
}

bool bt_scan(BtPosition start, char *text, int most_values, BtSpots *spots,
             BtDiagnostics *diagnostics)
{
    Scanner scanner = {.path = start.path,
                       .text = text,
                       .spots = spots,
                       .diagnostics = diagnostics,
                       .most_values = most_values};
    if (looking_at(&scanner, "\ufeff"))
        blank(&scanner, 3);
    scanner.at.line = start.line;
    scanner.at.column = 1;
    if (!skip_blanks(&scanner))
        return false;
    if (!*here(&scanner))
        return fail_at(&scanner, scanner.at, "the file is empty");
    if (*here(&scanner) == '<')
        return fail_at(&scanner, scanner.at, "this is XML, not a Bestiary file; those are JSON");
    if (starts_with_word(&scanner))
        return fail_at(&scanner, scanner.at,
                       "this is not a Bestiary file; those are JSON, and start with {");
    if (!scan_value(&scanner) || !skip_blanks(&scanner))
        return false;
    if (*here(&scanner))
        return fail_at(&scanner, scanner.at,
                       "there is more after the end of the JSON; is a bracket closed too early?");
    return true;
}
