/* Carries the language server's messages over standard input and output. */
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/meter.h"
#include "game/lsp/server.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_SIZE = 256,
    NO_LENGTH = -1,
};

static void send_message(BT_UNUSED void *context, const char *message)
{
    printf("Content-Length: %zu\r\n\r\n%s", strlen(message), message);
    fflush(stdout);
}

/* Reads a line, and returns false at the end of the input. If the line is too long, only its end is
 * kept, because the next header may be joined to the end of a malformed message. */
static bool read_line(char line[LINE_SIZE])
{
    int length = 0;
    int byte = 0;
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (length == LINE_SIZE - 1) {
            memmove(line, line + LINE_SIZE / 2, LINE_SIZE / 2);
            length -= LINE_SIZE / 2;
        }
        if (byte != '\r' && byte != '\0')
            line[length++] = (char)byte;
    }
    line[length] = '\0';
    return byte != EOF;
}

/* Returns the length in a valid Content-Length header, or `so_far` for any other line. */
static long long length_in(const char *line, long long so_far)
{
    static const char name[] = "Content-Length:";
    const char *header = bt_find_words(line, name);
    if (!header)
        return so_far;
    char *end = NULL;
    const long long length = strtoll(header + strlen(name), &end, 10);
    return length > 0 && !end[strspn(end, " \t")] ? length : so_far;
}

static void skip_bytes(long long count)
{
    char piece[BUFSIZ];
    for (size_t got = 1; count > 0 && got > 0; count -= (long long)got)
        got = fread(piece, 1, count < BUFSIZ ? (size_t)count : BUFSIZ, stdin);
}

/* Returns false at the end of the input. */
static bool receive_message(LanguageServer *server)
{
    char line[LINE_SIZE];
    long long length = NO_LENGTH;
    do {
        if (!read_line(line))
            return false;
        length = length_in(line, length);
    } while (*line);

    if (length == NO_LENGTH) {
        server_refuse(server, "it has no valid Content-Length");
    } else if (length > (long long)MAX_MESSAGE_MEBIBYTES * BT_MEBIBYTE) {
        server_refuse(server, "it is larger than the limit of 32 MiB");
        // Skip the message's body, unless its length is above INT32_MAX. Such a length must be a
        // mistake in the header.
        skip_bytes(length > INT32_MAX ? 0 : length);
    } else {
        char *message = bt_allocate((int)length + 1, 1);
        if (fread(message, 1, (size_t)length, stdin) == (size_t)length)
            server_receive(server, message);
        free(message);
    }
    return true;
}

static bool is_input_waiting(void)
{
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0;
}

static ExitStatus serve(const Worldless *host)
{
    setvbuf(stdin, NULL, _IONBF, 0); // so that `poll` knows of all the waiting input
    meter_start(NULL);
    LanguageServer *server = server_create(host, send_message, NULL);
    while (server_state(server) < SERVER_EXITED && receive_message(server)) {
        while (!is_input_waiting() && server_check_next(server))
            continue;
    }
    const bool was_shut_down =
        server_state(server) == SERVER_EXITED || server_state(server) == SERVER_SHUT_DOWN;
    server_destroy(server);
    return was_shut_down ? EXIT_FINE : EXIT_BAD_INPUT;
}

static ExitStatus lsp(const Call *call)
{
    Worldless host;
    const ExitStatus status = open_vocabulary(&host, call) ? serve(&host) : EXIT_BAD_INPUT;
    worldless_close(&host);
    return status;
}

const CliCommand command_lsp = {
    .name = "lsp",
    .usage = "[--nodes FILE]",
    .summary = "Runs the language server, for a text editor to start.",
    .options = WITH(OPTION_NODES),
    .run = lsp,
};
