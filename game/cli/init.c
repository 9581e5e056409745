#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/files/folders.h"
#include "game/files/writing.h"

#include <stdlib.h>

/* Without this setting, VS Code would flag comments in JSON files as errors. */
static const char settings[] = "{ \"files.associations\": { \"*.json\": \"jsonc\" } }\n";

static const char tasks[] =
    "{\n"
    "  \"version\": \"2.0.0\",\n"
    "  \"tasks\": [{\n"
    "    \"label\": \"bestiary check\",\n"
    "    \"type\": \"process\",\n"
    "    \"command\": \"bestiary\",\n"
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

static void add_file(const char *folder, const char *name, const char *text, Copying *copying)
{
    char *path = path_join(folder, name);
    if (file_exists(path)) {
        copying->kept++;
    } else if (!copying->problem) {
        copying->problem = create_file(path, text);
        copying->written++;
    }
    free(path);
}

static ExitStatus init(const Call *call)
{
    const char *folder = call->operands[0];
    if (!*folder)
        return call_refuse(call, "the folder's name is empty");
    Copying copying = copy_shipped(folder, true);
    add_file(folder, ".vscode/settings.json", settings, &copying);
    add_file(folder, ".vscode/tasks.json", tasks, &copying);
    if (copying.problem) {
        print_line(stderr, "bestiary: %s", copying.problem);
        free(copying.problem);
        return EXIT_BAD_INPUT;
    }
    print_line(stdout,
               "Wrote %d files, and left %d that were already there. In %s, try: bestiary play %s",
               copying.written, copying.kept, folder, FIRST_LESSON);
    return EXIT_FINE;
}

const CliCommand command_init = {
    .name = "init",
    .usage = "DIR",
    .summary = "Makes a working folder with trees, maps and schemas. It overwrites nothing.",
    .least_operands = 1,
    .most_operands = 1,
    .run = init,
};
