/* Working folders: a user's own copy of the trees and maps. */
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

Copying make_working_folder(const char *folder)
{
    Copying copying = copy_shipped(folder, true);
    add_file(folder, ".vscode/settings.json", settings, &copying);
    add_file(folder, ".vscode/tasks.json", tasks, &copying);
    return copying;
}
