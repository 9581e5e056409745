/* Working folders: a user's own copy of the trees and maps. */
#include "game/files/folders.h"

#include "ai/base/json_writer.h"
#include "game/files/writing.h"

#include <stdlib.h>
#include <string.h>

/* In each of these texts, PROGRAM stands for the program's path in quotes. */

/* VS Code's settings. They treat *.json as JSON with comments, or comments would show as errors. */
static const char settings[] = "{\n"
                               "  \"files.associations\": { \"*.json\": \"jsonc\" },\n"
                               "  \"bestiary.path\": PROGRAM\n"
                               "}\n";

static const char helix_languages[] = "[language-server.bestiary]\n"
                                      "command = PROGRAM\n"
                                      "args = [\"lsp\"]\n"
                                      "\n"
                                      "[[language]]\n"
                                      "name = \"json\"\n"
                                      "language-servers = [\"bestiary\"]\n";

static const char neovim_settings[] =
    "vim.lsp.config('bestiary', { cmd = { PROGRAM, 'lsp' }, filetypes = { 'json', 'jsonc' } })\n"
    "vim.lsp.enable('bestiary')\n";

static const char tasks[] =
    "{\n"
    "  \"version\": \"2.0.0\",\n"
    "  \"tasks\": [{\n"
    "    \"label\": \"bestiary check\",\n"
    "    \"type\": \"process\",\n"
    "    \"command\": PROGRAM,\n"
    "    \"args\": [\"check\", \"trees\", \"maps\"],\n"
    "    \"group\": { \"kind\": \"build\", \"isDefault\": true },\n"
    "    \"problemMatcher\": [{\n"
    "      \"owner\": \"bestiary\",\n"
    "      \"fileLocation\": [\"autoDetect\", \"${workspaceFolder}\"],\n"
    "      \"severity\": \"info\",\n"
    "      \"pattern\": {\n"
    "        \"regexp\": \"^(.+):([0-9]+):([0-9]+): (error|warning|note): (.*)$\",\n"
    "        \"file\": 1, \"line\": 2, \"column\": 3, \"severity\": 4, \"message\": 5\n"
    "      }\n"
    "    }, {\n"
    "      \"owner\": \"bestiary\",\n"
    "      \"fileLocation\": [\"autoDetect\", \"${workspaceFolder}\"],\n"
    "      \"severity\": \"info\",\n"
    "      \"pattern\": {\n"
    "        \"regexp\": \"^([^:]+): (error|warning|note): (.*)$\",\n"
    "        \"kind\": \"file\", \"file\": 1, \"severity\": 2, \"message\": 3\n"
    "      }\n"
    "    }]\n"
    "  }]\n"
    "}\n";

/* Caller frees. */
static char *with_program(const char *pattern)
{
    char *program = is_installed ? bt_duplicate_text("bestiary") : shipped_path("build/bestiary");
    char *quoted = bt_json_quote(program);
    const char *mark = strstr(pattern, "PROGRAM");
    char *text =
        bt_format("%.*s%s%s", (int)(mark - pattern), pattern, quoted, mark + strlen("PROGRAM"));
    free(quoted);
    free(program);
    return text;
}

static void add_file(const char *folder, const char *name, const char *pattern, Copying *copying)
{
    char *path = path_join(folder, name);
    char *text = with_program(pattern);
    if (file_exists(path)) {
        copying->kept++;
    } else if (!copying->problem) {
        copying->problem = create_file(path, text);
        copying->written++;
    }
    free(text);
    free(path);
}

Copying make_working_folder(const char *folder)
{
    Copying copying = copy_shipped(folder, true);
    add_file(folder, ".vscode/settings.json", settings, &copying);
    add_file(folder, ".vscode/tasks.json", tasks, &copying);
    add_file(folder, ".helix/languages.toml", helix_languages, &copying);
    add_file(folder, ".nvim.lua", neovim_settings, &copying);
    return copying;
}
