/* A language server for Bestiary's files. It speaks LSP 3.17, and never writes a file.
 *
 * It takes and gives whole messages, so the caller decides how they travel. */
#ifndef GAME_LSP_SERVER_H
#define GAME_LSP_SERVER_H

#include "game/content/worldless.h"

typedef struct LanguageServer LanguageServer;

typedef void MessageSender(void *context, const char *message);

typedef enum {
    SERVER_NEW,
    SERVER_RUNNING,
    SERVER_SHUT_DOWN,
    SERVER_EXITED,
    SERVER_EXITED_EARLY, // it was told to exit without being shut down
} ServerState;

enum {
    MAX_MESSAGE_MEBIBYTES = 32,
};

/* `host` must outlive the server. */
LanguageServer *server_create(const Worldless *host, MessageSender *send, void *context);
void server_destroy(LanguageServer *server);
ServerState server_state(const LanguageServer *server);

/* Handles one message, and sends the answer if it is a request. */
void server_receive(LanguageServer *server, const char *message);
/* Sends the error for a message that could not be read. */
void server_refuse(LanguageServer *server, const char *problem);
/* Finds one file whose diagnostics are out of date, and sends new ones. Returns false if there is
 * no such file. Call this whenever no message is waiting, so that quick typing is checked only
 * once. */
bool server_check_next(LanguageServer *server);

#endif
