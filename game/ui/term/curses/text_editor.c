/* Opens a file in the user's own editor. */
#include "game/ui/term/curses/back_end.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef BT_LIST(char *) Arguments;

static const char *editor_command(void)
{
    static const char *const variables[] = {"VISUAL", "EDITOR"};
    for (int i = 0; i < BT_COUNT(variables); i++) {
        const char *command = getenv(variables[i]);
        if (command && *command)
            return command;
    }
    return "nano"; // it shows its keys, so nobody gets stuck in it
}

/* Whether any word of a shell command names that program. */
static bool runs_program(const char *command, const char *program)
{
    const size_t length = strlen(program);
    for (const char *at = command; (at = strstr(at, program)); at++) {
        if ((at == command || strchr(" /'\"", at[-1])) && strchr(" '\"", at[length]))
            return true;
    }
    return false;
}

/* Adds the file and line. Most editors take +LINE; those below take FILE:LINE, some with a flag. */
static void add_place(Arguments *arguments, const char *path, int line)
{
    static const char *const exceptions[][2] = {
        {"code", "-g"},
        {"code-insiders", "-g"},
        {"code-oss", "-g"},
        {"codium", "-g"},
        {"codium-insiders", "-g"},
        {"vscodium", "-g"},
        {"cursor", "-g"},
        {"windsurf", "-g"},
        {"subl", NULL},
        {"sublime_text", NULL},
        {"hx", NULL},
        {"helix", NULL},
        {"zed", NULL},
        {"zeditor", NULL},
    };
    const char *guard =
        path[0] == '/' ? "" : "./"; // so that the path cannot be taken for an option
    for (int i = 0; i < BT_COUNT(exceptions); i++) {
        if (!runs_program(editor_command(), exceptions[i][0]))
            continue;
        if (exceptions[i][1])
            *BT_PUSH(*arguments) = bt_duplicate_text(exceptions[i][1]);
        *BT_PUSH(*arguments) = bt_format("%s%s:%d", guard, path, line);
        return;
    }
    *BT_PUSH(*arguments) = bt_format("+%d", line > 0 ? line : 1);
    *BT_PUSH(*arguments) = bt_format("%s%s", guard, path);
}

const char *terminal_edit(const char *path, int line)
{
    enum {
        SHELL_CANNOT_RUN = 126,
        SHELL_CANNOT_FIND = 127,
    };
    // $EDITOR is a shell command. The path is a separate argument, so the shell never parses it.
    Arguments arguments = {0};
    *BT_PUSH(arguments) = bt_duplicate_text("sh");
    *BT_PUSH(arguments) = bt_duplicate_text("-c");
    *BT_PUSH(arguments) = bt_format("%s \"$@\"", editor_command());
    *BT_PUSH(arguments) = bt_duplicate_text("sh");
    add_place(&arguments, path, line);
    *BT_PUSH(arguments) = NULL;
    const int status = terminal_run(arguments.items);
    for (int i = 0; i < arguments.count; i++)
        free(arguments.items[i]);
    free(arguments.items);
    const bool has_started =
        status >= 0 && status != SHELL_CANNOT_RUN && status != SHELL_CANNOT_FIND;
    return has_started ? NULL : editor_command();
}
