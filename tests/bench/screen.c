/* The real program in a pseudo-terminal, by the clock on the wall. */
#include "tests/bench/bench.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STARTS = 5,
    KEYS = 11,
    QUIET_MILLISECONDS = 15, // after which a frame is taken to be whole
    PATIENCE_MILLISECONDS = 10000,
    IDLE_SECONDS = 1,
};

typedef struct {
    pid_t child;
    int terminal;
} Player;

static double wall_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Reads until `text` has shown and the program has fallen quiet. Returns the time of the last
 * byte. */
static double await_frame(Player player, const char *text)
{
    BtText output = {0};
    double last = 0;
    struct pollfd readable = {.fd = player.terminal, .events = POLLIN};
    for (bool has_shown = false;
         poll(&readable, 1, has_shown ? QUIET_MILLISECONDS : PATIENCE_MILLISECONDS) > 0;) {
        char bytes[8192];
        const ssize_t count = read(player.terminal, bytes, sizeof bytes);
        require(count > 0, "the game goes on");
        last = wall_time();
        bt_text_add_part(&output, bytes, (int)count);
        has_shown = strstr(output.chars, text) != NULL;
    }
    require(last > 0, "the game draws");
    bt_text_release(&output);
    return last;
}

static Player start_game(const char *what)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    require(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0,
            "there is a pseudo-terminal");
    char *home = temporary_path("home"); // for its autosaves
    const pid_t child = fork();
    if (child != 0) {
        free(home);
        return (Player){child, terminal};
    }
    const int screen = open(ptsname(terminal), O_RDWR);
    dup2(screen, STDIN_FILENO);
    dup2(screen, STDOUT_FILENO);
    char *settings[] = {"TERM=xterm-256color",
                        "LANG=C.UTF-8",
                        "COLUMNS=120",
                        "LINES=40",
                        bt_format("HOME=%s", home),
                        NULL};
    execle(BESTIARY_PROGRAM, "bestiary", "play", what, "--seed=1", (char *)NULL, settings);
    _exit(127);
}

/* Returns the CPU time that it took in all. */
static double stop_game(Player player)
{
    const double before = children_cpu_time();
    kill(player.child, SIGKILL);
    waitpid(player.child, NULL, 0);
    close(player.terminal);
    return children_cpu_time() - before;
}

/* Milliseconds from the key to the last byte of its frame. */
static double time_key(Player player, char key, int count)
{
    double samples[KEYS];
    for (int i = 0; i < count; i++) {
        const double start = wall_time();
        require(write(player.terminal, &key, 1) == 1, "a key is sent");
        samples[i] = await_frame(player, "") - start;
    }
    return median(samples, count) / 1e6;
}

static void measure_dungeon(void)
{
    double starts[STARTS], start_costs[STARTS];
    for (int i = 0; i < STARTS; i++) {
        const double start = wall_time();
        const Player player = start_game("--dungeon");
        starts[i] = await_frame(player, "Turn") - start;
        start_costs[i] = stop_game(player);
    }
    print_row("the dungeon: from the command to its first frame", median(starts, STARTS) / 1e6,
              "ms");

    Player player = start_game("--dungeon");
    await_frame(player, "Turn");
    time_key(player, 'a', 1);
    print_row("from a key to its frame, with the overlay on", time_key(player, '.', KEYS), "ms");
    stop_game(player);

    player = start_game("--dungeon");
    await_frame(player, "Turn");
    sleep(IDLE_SECONDS);
    const double idle_cost = stop_game(player) - median(start_costs, STARTS);
    print_row("left idle", 100 * idle_cost / (IDLE_SECONDS * 1e9), "% of a core");
}

/* A selector of 100 sequences, each of 19 leaves. */
static char *write_large_scene(void)
{
    BtText text = {0};
    bt_text_add(&text, "{\"creature\": {}, \"root\": {\"type\": \"selector\", \"children\": [");
    for (int branch = 0; branch < 100; branch++) {
        bt_text_format(&text, "{\"type\": \"sequence\", \"name\": \"job %d\", \"children\": [\n",
                       branch);
        for (int step = 0; step < 18; step++)
            bt_text_format(&text, "{\"type\": \"check\", \"that\": \"turn < %d\"},\n",
                           branch + 30 - step);
        bt_text_add(&text, "{\"type\": \"wander\"}]},\n");
    }
    bt_text_add(&text, "]}}");
    free(write_temporary("large.json", &text));
    bt_text_add(&text,
                "{\"rows\": [\"@....x....\"], \"legend\": {\"x\": {\"creature\": \"large\"}}}");
    return write_temporary("large_scene.json", &text);
}

static void measure_diagram(void)
{
    char *map = write_large_scene();
    const Player player = start_game(map);
    await_frame(player, "Turn");
    time_key(player, 'a', 1);
    print_row("a tree of 2,000 nodes: a turn, beside the map", time_key(player, '.', KEYS), "ms");
    time_key(player, 'D', 1);
    print_row("in the diagram: choosing a node", time_key(player, 'l', KEYS), "ms");
    time_key(player, 'T', 1);
    print_row("the same, with all of it unfolded", time_key(player, 'l', KEYS), "ms");
    print_row("a turn, likewise", time_key(player, '.', KEYS), "ms");
    time_key(player, 'T', 1);
    time_key(player, '\n', 1);
    print_row("a letter in a form, which loads the tree to check it", time_key(player, 'x', KEYS),
              "ms");
    time_key(player, '\n', 1);
    print_row("an edit, which checks, writes and reloads the file", time_key(player, ' ', KEYS),
              "ms");
    stop_game(player);
    free(map);
}

void measure_screen(BT_UNUSED Goals *goals)
{
    puts("The screen, at 120x40");
    fflush(stdout);
    measure_dungeon();
    measure_diagram();

    const double start = wall_time();
    const Player player = start_game("--horde=10000");
    print_row("a horde of 10,000: to its first frame", (await_frame(player, "Turn") - start) / 1e6,
              "ms");
    time_key(player, 'a', 1);
    print_row("from a key to its frame, with the overlay on", time_key(player, '.', KEYS), "ms");
    print_row("a step back in time", time_key(player, '[', 5), "ms");
    stop_game(player);
}
