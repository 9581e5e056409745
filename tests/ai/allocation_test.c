/* A tick allocates nothing. This program has an allocator of its own, which counts, and never gives
 * anything back. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

static int allocations;

#if CAPS_MEMORY // the address sanitizer has its own
static max_align_t heap[1 << 20];
static size_t heap_used;

/* Each block follows its size. */
static void *take(size_t size)
{
    max_align_t *block = &heap[heap_used];
    heap_used += 2 + size / sizeof *heap;
    allocations++;
    memcpy(block, &size, sizeof size);
    return heap_used < BT_COUNT(heap) ? block + 1 : NULL;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size)
{
    return take(size);
}

void *calloc(size_t count, size_t size)
{
    return take(count * size);
}

void *realloc(void *old, size_t size)
{
    size_t old_size = 0;
    void *fresh = take(size);
    if (!old || !fresh)
        return fresh;
    memcpy(&old_size, (max_align_t *)old - 1, sizeof old_size);
    return memcpy(fresh, old, old_size < size ? old_size : size);
}

void free(void *block)
{
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

static void a_tick_allocates_nothing_with_a_trace_or_without(void **state)
{
    if (!CAPS_MEMORY)
        skip();
    Rig *rig = toy_start(
        "{`blackboard`: {`spot`: null, `n`: 0}, `root`: {`type`: `planner`, `goal`: `done`, "
        "`facts`: {`done`: `n == 9`, `odd`: `n % 2`}, `services`: ["
        "{`type`: `pick`, `from`: `cells`, `as`: `c`, `where`: `count(things, x(it) == x(c)) == "
        "0`, `score`: {`a`: `y(c)`}, `near`: `mean(things, it)`, `into`: `spot`},"
        "{`type`: `roll`, `min`: 0, `max`: `curve(x(spot), 0, 9, 99, 12)`, `into`: `n`}],"
        "`children`: [{`type`: `timeout`, `turns`: `n`, `gives`: `done`, `cost`: `n`, "
        "`child`: " ACTION_LEAF("A", "R") "}]}}");
    toy_add(toy_of(rig), 5, 5, bt_unset());
    BtAgent untraced = rig->agent;
    untraced.trace = NULL;
    const int before = allocations;
    assert_true(before > 0);
    int actions = 0;
    for (int turn = 1; turn < 100; turn++) {
        BtAgent *agent = turn % 2 ? &rig->agent : &untraced;
        agent->turn = turn;
        if (turn % 5 == 0)
            bt_serve(agent);
        actions += bt_tick(agent).spender != BT_NO_NODE;
    }
    assert_int_equal(allocations, before);
    assert_in_range(actions, 30, 99);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_allocates_nothing_with_a_trace_or_without),
    };
    return RUN_TESTS(tests);
}
