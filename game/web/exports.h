/* What the web page asks of the program. */
#ifndef GAME_WEB_EXPORTS_H
#define GAME_WEB_EXPORTS_H

/* Runs `play` or `run`, and returns the exit status. `arguments` is a JSON array of strings. */
int web_run(const char *arguments);

/* What a file holds: "save", "map", or else "tree". */
const char *web_kind_of(const char *path);

#endif
