/* What the program asks of the web page. page.js passes each call on to `Page` in program.ts. */
#ifndef GAME_WEB_PAGE_H
#define GAME_WEB_PAGE_H

#include <stdbool.h>

int page_columns(void);
int page_rows(void);
/* How many times the size has changed. Each change may spoil what the terminal shows. */
int page_resizes(void);
/* Sends text and control sequences to the page's terminal. */
void page_write(const char *text);

/* Lets the browser run, until an input or a message is waiting or the time has passed. */
void page_wait(int milliseconds);
/* The text that the terminal sent for the next key, click or paste (caller frees), or NULL. */
char *page_take_input(void);
/* As terminal_take_escape. */
bool page_take_escape(void);
/* Whether the page wants the program to end, so that it can open something else. */
bool page_wants_exit(void);

/* Opens a file in the editor's pane. */
void page_edit(const char *path, int line);
/* The pane's next message to the language server (caller frees), or NULL. */
char *page_take_message(void);
void page_send_message(const char *message);

#endif
