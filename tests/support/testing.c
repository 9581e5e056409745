#include "tests/support/testing.h"

#include "ai/base/file.h"
#include "ai/base/memory.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_ARGUMENTS = 32,
    DEADLINE_SECONDS = 100,
    MEMORY_CAP = 1000 * 1000 * 1000,
};

static BtArena kept;
static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

int clean_up(void **state)
{
    if (scratch_folder)
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    scratch_folder = NULL;
    bt_arena_release(&kept);
    return 0;
}

void check_contains(const char *text, const char *part, bool should, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == should)
        return;
    print_error("Expected %s\"%s\" in:\n%.900s\n", should ? "" : "no ", part, text);
    _fail(file, line);
}

char *keep(char *owned)
{
    return bt_arena_adopt(&kept, owned);
}

char *text_of(const char *format, ...)
{
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    return keep(bt_text_take(&text));
}

char *requote(const char *text)
{
    char *copy = text_of("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '`'));)
        *quote = '"';
    return copy;
}

char *repeated(const char *piece, int times)
{
    BtText text = {0};
    for (int i = 0; i < times; i++)
        bt_text_add(&text, piece);
    return keep(bt_text_take(&text));
}

char *replaced(const char *text, const char *old, const char *fresh)
{
    assert_contains(text, old);
    const char *found = strstr(text, old);
    return text_of("%.*s%s%s", (int)(found - text), text, fresh, found + strlen(old));
}

char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = mkdtemp(text_of("/tmp/bestiary-test-XXXXXX"));
        assert_non_null(scratch_folder);
    }
    return text_of("%s/%s", scratch_folder, name);
}

char *write_file(const char *path, const char *text)
{
    for (const char *slash = path + 1; (slash = strchr(slash, '/')); slash++)
        mkdir(text_of("%.*s", (int)(slash - path), path), 0700);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return text_of("%s", path);
}

char *scratch_json(const char *name, const char *json)
{
    return write_file(scratch_path(name), requote(json));
}

char *read_file(const char *path)
{
    const BtFileContent content = bt_file_read(path, 256);
    if (!content.bytes)
        fail_msg("%s: %s", path, content.problem);
    return keep(content.bytes);
}

Ran run_program(const char *const *arguments)
{
    const char *line[MOST_ARGUMENTS] = {BESTIARY_PROGRAM};
    for (int i = 0; arguments[i]; i++)
        line[i + 1] = arguments[i];
    return run_command_line(line);
}

Ran run_command_line(const char *const *line)
{
    const char *out = scratch_path("stdout");
    const char *err = scratch_path("stderr");
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open(out, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open(err, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        if (CAPS_MEMORY)
            setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP});
        alarm(DEADLINE_SECONDS);
        execvp(line[0], (char *const *)line);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const Ran ran = {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(out),
                     read_file(err)};
    assert_lacks(ran.err, "Sanitizer"); // which also exits with 1
    assert_lacks(ran.err, "runtime error");
    return ran;
}
