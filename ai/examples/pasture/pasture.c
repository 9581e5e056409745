/* A small real-time game with float positions: a wolf stalks five sheep. It records itself, and
 * reloads its trees when they are edited. The lines that do those two things are marked DEBUG.
 *
 *     cc pasture.c $(pkg-config --cflags --libs bestiary-ai) -o pasture
 *     ./pasture &
 *     bestiary view pasture.rec --follow
 *
 * `./pasture SECONDS` plays that long as fast as it can, and says what each animal is doing. */
#ifdef _WIN32
#include <windows.h>
#else

#include <time.h>
#endif

#include <bestiary/ai.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 34, // metres
    HEIGHT = 10,
    ANIMALS = 6, // the first is the wolf
    FRAME_MS = 50,
};

typedef struct Animal {
    BtAgent agent;
    struct Animal *all;
    float x, y;
    float heading;          // radians
    BtValue flock[ANIMALS]; // storage for the list that the `sheep` group returns
} Animal;

static const char *const names[ANIMALS] = {"wolf", "Ada", "Bess", "Cleo", "Dot", "Eve"};

/* --- What trees can know. The library's places are grid cells, which are too coarse for this game.
 * So trees refer to an animal as an entity, and call a function for exact values such as distance.
 * An entity's cell is used only for display. */

static BtValue entity_of(const Animal *self, const Animal *animal)
{
    const BtPlace cell = {(int16_t)animal->x, (int16_t)animal->y};
    return bt_entity((uint32_t)(animal - animal->all) + 1, cell, self->agent.turn);
}

static const Animal *animal_of(const Animal *self, BtValue entity)
{
    return &self->all[entity.entity.id - 1];
}

static BtValue distance(void *host, const BtValue *arguments, int count)
{
    (void)count;
    const Animal *self = host;
    const Animal *other = animal_of(self, arguments[0]);
    return bt_number(hypotf(other->x - self->x, other->y - self->y));
}

static BtBelief read_wolf(void *host, int id)
{
    (void)id;
    const Animal *self = host;
    return (BtBelief){.value = entity_of(self, self->all)};
}

static const BtValue *other_sheep(void *host, int id, int *count)
{
    (void)id;
    Animal *self = host;
    *count = 0;
    for (const Animal *other = self->all + 1; other < self->all + ANIMALS; other++) {
        if (other != self)
            self->flock[(*count)++] = entity_of(self, other);
    }
    return self->flock;
}

static const char *name_of(void *host, uint32_t id)
{
    (void)host;
    return names[id - 1];
}

/* --- What trees can do */

typedef struct {
    BtKey target;
    double speed; // metres a second; a negative speed leads away
} WalkArgs;

/* The pasture has a fence, which turns an animal round. */
static void walk(Animal *self, float heading, double speed)
{
    const float step = (float)speed * FRAME_MS / 1000;
    const float x = self->x + step * cosf(heading);
    const float y = self->y + step * sinf(heading);
    self->x = fminf(fmaxf(x, 0), WIDTH - 1);
    self->y = fminf(fmaxf(y, 0), HEIGHT - 1);
    self->heading = self->x == x && self->y == y ? heading : heading + 2;
}

static BtStatus walk_to(BtTick *tick, const void *raw)
{
    const WalkArgs *args = raw;
    Animal *self = tick->agent.host;
    const BtValue target = bt_read(tick, args->target);
    if (target.kind != BT_ENTITY)
        return bt_fail(tick, "{target?}");
    if (args->speed > 0 && distance(self, &target, 1).number < 1)
        return BT_SUCCESS;
    const Animal *other = animal_of(self, target);
    walk(self, atan2f(other->y - self->y, other->x - self->x), args->speed);
    return BT_RUNNING;
}

static BtStatus roam(BtTick *tick, const void *raw)
{
    Animal *self = tick->agent.host;
    walk(self, self->heading + (float)(bt_draw(tick, 41) - 20) / 100,
         ((const WalkArgs *)raw)->speed);
    return BT_RUNNING;
}

#define SPEED \
    BT_REAL(WalkArgs, speed, .fallback = "1", .min = -10, .max = 10, .doc = "In metres a second.")

static const BtNodeType leaves[] = {
    {.name = "walk_to",
     .doc = "Walks up to an animal or, at a negative speed, away from it.",
     .tick = walk_to,
     BT_FIELDS(WalkArgs, BT_KEY(WalkArgs, target, .required = true, .holds = BT_KINDS(BT_ENTITY)),
               SPEED)},
    {.name = "roam", .doc = "Wanders about for ever.", .tick = roam, BT_FIELDS(WalkArgs, SPEED)},
};

static BtRegistry *make_registry(void)
{
    static const BtHostKey wolf = {.name = "wolf", .holds = BT_KINDS(BT_ENTITY), .read = read_wolf};
    static const BtGroup sheep = {
        .name = "sheep", .holds = BT_KINDS(BT_ENTITY), .members = other_sheep};
    static const BtFunction metres = {.name = "distance",
                                      .min_arguments = 1,
                                      .max_arguments = 1,
                                      .takes = BT_KINDS(BT_ENTITY),
                                      .gives = BT_KINDS(BT_NUMBER),
                                      .call = distance};
    BtRegistry *registry = bt_registry_create();
    bt_registry_set_hooks(
        registry, &(BtHooks){.entity_name = name_of, .time_unit = "s", .turns_per_unit = 1000});
    if (!bt_registry_add_node(registry, &leaves[0]) ||
        !bt_registry_add_node(registry, &leaves[1]) || !bt_registry_add_key(registry, &wolf) ||
        !bt_registry_add_group(registry, &sheep) || !bt_registry_add_function(registry, &metres)) {
        fprintf(stderr, "%s\n", bt_registry_refusal(registry));
        exit(EXIT_FAILURE);
    }
    return registry;
}

/* --- The game */

static const char *picture(const Animal *animals)
{
    static char rows[HEIGHT][WIDTH + 1];
    for (int y = 0; y < HEIGHT; y++) {
        memset(rows[y], '.', WIDTH);
        rows[y][WIDTH] = y + 1 < HEIGHT ? '\n' : '\0';
    }
    for (int i = ANIMALS - 1; i >= 0; i--)
        rows[(int)animals[i].y][(int)animals[i].x] = names[i][0];
    return (const char *)rows;
}

static void wait_for_next_frame(void)
{
#ifdef _WIN32
    Sleep(FRAME_MS);
#else
    nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
#endif
}

static void play(const BtRegistry *registry, BtWatcher *watcher, Animal *animals, long seconds)
{
    BtRecorder *recorder = bt_recorder_open(registry, "pasture.rec"); // DEBUG
    for (int32_t now = FRAME_MS; now <= (seconds > 0 ? seconds : 3600) * 1000; now += FRAME_MS) {
        bt_watcher_update(watcher, &animals->agent, ANIMALS, sizeof *animals, NULL); // DEBUG
        for (uint32_t i = 0; i < ANIMALS; i++) {
            animals[i].agent.turn = now;
            bt_tick(&animals[i].agent);
            bt_record(recorder, &animals[i].agent, i + 1, names[i]); // DEBUG
        }
        bt_record_scene(recorder, now, picture(animals)); // DEBUG
        if (seconds <= 0)
            wait_for_next_frame();
    }
    if (!recorder || !bt_recorder_close(recorder)) // DEBUG
        perror("pasture.rec");                     // DEBUG
}

int main(int argc, char **argv)
{
    BtRegistry *registry = make_registry();
    BtDiagnostics *problems = bt_diagnostics_create();
    BtWatcher *watcher = bt_watcher_create(registry, NULL); // DEBUG
    Animal animals[ANIMALS];
    for (int i = 0; i < ANIMALS; i++) {
        const BtTree *tree =
            bt_watcher_tree(watcher, i == 0 ? "wolf.json" : "sheep.json", problems); // DEBUG
        if (!tree) {
            fprintf(stderr, "%s\n", bt_diagnostics_get(problems, 0)->text);
            exit(EXIT_FAILURE);
        }
        const BtAgent agent = {.tree = tree,
                               .mind = bt_mind_create(tree, (uint64_t)i),
                               .host = &animals[i],
                               .trace = bt_trace_create(tree)};
        animals[i] = (Animal){.agent = agent,
                              .all = animals,
                              .x = i == 0 ? 1 : 14 + 3 * (float)i,
                              .y = 1.5F * (float)i,
                              .heading = (float)i};
    }

    play(registry, watcher, animals, argc > 1 ? strtol(argv[1], NULL, 10) : 0);

    for (int i = 0; i < ANIMALS; i++) {
        char *why = bt_explain_tick(&animals[i].agent);
        printf("%s: %s.\n", names[i], why);
        bt_free(why);
        bt_free(animals[i].agent.mind);
        bt_trace_destroy(animals[i].agent.trace);
    }
    bt_watcher_destroy(watcher); // DEBUG
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
    return EXIT_SUCCESS;
}
