/* The protocol's ways of naming a file and a place in it. */
#include "game/lsp/request.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *path_of_uri(const char *uri)
{
    if (strncmp(uri, "file:", strlen("file:")) != 0)
        return NULL;
    const char *at = uri + strlen("file:");
    if (strncmp(at, "//", 2) == 0)
        at += 2 + strcspn(at + 2, "/"); // the host's name, which is usually empty
    BtText path = {0};
    while (*at) {
        const bool is_escape =
            at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        if (is_escape)
            bt_text_add_byte(&path, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
        else
            bt_text_add_byte(&path, *at);
        at += is_escape ? 3 : 1;
    }
    char *real = *bt_text_view(&path) == '/' ? path_real(bt_text_view(&path)) : NULL;
    bt_text_release(&path);
    return real;
}

char *uri_of_path(const Client *client, const char *path)
{
    const char *known = links_find(&client->uris, "", path);
    if (known)
        return bt_duplicate_text(known);
    BtText uri = {0};
    bt_text_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        bt_text_format(&uri, (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X",
                       *at);
    return bt_text_take(&uri);
}

char *escape_for_string(const char *text)
{
    char *quoted = bt_json_quote(text);
    char *inside = bt_format("%.*s", (int)strlen(quoted) - 2, quoted + 1);
    free(quoted);
    return inside;
}

static int read_count(const BtJson *object, const char *name)
{
    const BtJson *field = bt_json_field(object, name);
    return field ? (int)fmin(fmax(field->number, 0), BT_LARGEST) : 0;
}

const char *read_position(const Request *request, const BtJson *position)
{
    return text_at(request->file,
                   (TextPosition){read_count(position, "line"), read_count(position, "character")},
                   request->client->unit);
}

static void put_position(BtText *out, const char *name, TextPosition position)
{
    bt_put_owned(out, name,
                 bt_format("{\"line\":%d,\"character\":%d}", position.line, position.column));
}

void put_range(Request *request, const char *name, const SourceFile *file, Span span)
{
    bt_put_open(&request->result, name, '{');
    put_position(&request->result, "start", position_of(file, span.start, request->client->unit));
    put_position(&request->result, "end", position_of(file, span.end, request->client->unit));
    bt_put_close(&request->result, '}');
}

void put_location(Request *request, const char *name, const SourceFile *file, Span span)
{
    char *uri = uri_of_path(request->client, file->path);
    bt_put_open(&request->result, name, '{');
    bt_put_text(&request->result, "uri", uri);
    put_range(request, "range", file, span);
    bt_put_close(&request->result, '}');
    free(uri);
}

void put_text_edit(Request *request, const char *name, const SourceFile *file, Span span,
                   const char *text)
{
    bt_put_open(&request->result, name, '{');
    put_range(request, "range", file, span);
    bt_put_text(&request->result, "newText", text);
    bt_put_close(&request->result, '}');
}
