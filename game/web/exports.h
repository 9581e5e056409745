/* What the web page asks of the program. */
#ifndef GAME_WEB_EXPORTS_H
#define GAME_WEB_EXPORTS_H

/* Runs `play` or `run`, and returns the exit status. `arguments` is a JSON array of strings. */
int web_run(const char *arguments);

/* What a file holds: "save", "map", or else "tree". Caller frees. */
char *web_kind_of(const char *path);

/* The first reason why the file is not JSON, with its line; or "". Caller frees. */
char *web_syntax_error(const char *path);

#endif
