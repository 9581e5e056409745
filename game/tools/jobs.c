#include "game/tools/jobs.h"

#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "game/content/meter.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 100,
    MOST_UNTAKEN_BYTES = 1 << 24, // a worker that is this far ahead has to wait
};

int count_cores(void)
{
    return bt_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}

const char *take_bytes(const char *result, void *bytes, size_t size)
{
    memcpy(bytes, result, size);
    return result + size;
}

static void run_here(const Jobs *jobs)
{
    BtText result = {0};
    bool goes_on = true;
    for (int i = 0; goes_on && i < jobs->count && meter_show(jobs->unit, i, jobs->count); i++) {
        bt_text_clear(&result);
        jobs->work(jobs->context, i, &result);
        goes_on = jobs->take(jobs->context, i, bt_text_view(&result), result.length);
    }
    bt_text_release(&result);
}

/* --- Workers. Worker W of N does the pieces W, W + N and so on, and writes each result to its
 * pipe after the result's size. */

static pid_t parent;

static void exit_if_orphaned(BT_UNUSED int signal)
{
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    alarm(1);
}

static _Noreturn void be_worker(const Jobs *jobs, int first, int step, int pipe_end)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_if_orphaned, .sa_flags = SA_RESTART},
              NULL);
    alarm(1);
    meter_start(NULL);
    FILE *out = fdopen(pipe_end, "w");
    BtText result = {0};
    for (int i = first; out && i < jobs->count; i += step) {
        bt_text_clear(&result);
        jobs->work(jobs->context, i, &result);
        fwrite(&result.length, sizeof result.length, 1, out);
        fwrite(bt_text_view(&result), 1, (size_t)result.length, out);
        fflush(out);
    }
    _exit(EXIT_SUCCESS);
}

typedef struct {
    pid_t process; // 0 if it did not start
    int pipe_end;  // -1 once it is closed
    BtText received;
    int taken; // how many of those bytes have been taken
} Worker;

static Worker start_worker(const Jobs *jobs, int first, int step)
{
    int ends[2];
    if (pipe(ends) != 0)
        return (Worker){.pipe_end = -1};
    const pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        be_worker(jobs, first, step, ends[1]);
    }
    close(ends[1]);
    return (Worker){bt_max(process, 0), .pipe_end = ends[0]};
}

static void receive(Worker *worker)
{
    char bytes[1 << 16];
    const ssize_t count = read(worker->pipe_end, bytes, sizeof bytes);
    if (count > 0) {
        bt_text_add_part(&worker->received, bytes, (int)count);
        return;
    }
    close(worker->pipe_end);
    worker->pipe_end = -1;
}

/* The size of the worker's next result, or -1 if that has not all come. */
static int next_size(const Worker *worker)
{
    const int waiting = worker->received.length - worker->taken - (int)sizeof(int);
    int size = -1;
    if (waiting >= 0)
        take_bytes(worker->received.chars + worker->taken, &size, sizeof size);
    return size <= waiting ? size : -1;
}

static void wait_for_any(Worker *workers, int count)
{
    struct pollfd *pipes = bt_allocate(count, sizeof *pipes);
    for (int i = 0; i < count; i++) {
        const bool is_ahead =
            workers[i].received.length > MOST_UNTAKEN_BYTES && next_size(&workers[i]) >= 0;
        pipes[i] = (struct pollfd){is_ahead ? -1 : workers[i].pipe_end, .events = POLLIN};
    }
    poll(pipes, (nfds_t)count, POLL_MILLISECONDS);
    for (int i = 0; i < count; i++) {
        if (pipes[i].revents != 0)
            receive(&workers[i]);
    }
    free(pipes);
}

static bool take_next(const Jobs *jobs, int index, Worker *worker)
{
    const int size = next_size(worker);
    worker->taken += (int)sizeof size + size;
    const bool goes_on =
        jobs->take(jobs->context, index, worker->received.chars + worker->taken - size, size);
    if (2 * worker->taken >= worker->received.length) { // drop what has been taken
        BtText rest = {0};
        bt_text_add_part(&rest, worker->received.chars + worker->taken,
                         worker->received.length - worker->taken);
        bt_text_release(&worker->received);
        *worker = (Worker){worker->process, worker->pipe_end, .received = rest};
    }
    return goes_on;
}

static bool gather(const Jobs *jobs, Worker *workers, int count)
{
    for (int index = 0; index < jobs->count && meter_show(jobs->unit, index, jobs->count);) {
        Worker *worker = &workers[index % count];
        if (next_size(worker) >= 0) {
            if (!take_next(jobs, index++, worker))
                break;
        } else if (worker->pipe_end < 0) {
            return false;
        } else {
            wait_for_any(workers, count);
        }
    }
    return true;
}

static void stop_worker(Worker *worker)
{
    if (worker->process > 0) {
        kill(worker->process, SIGKILL);
        waitpid(worker->process, NULL, 0);
    }
    if (worker->pipe_end >= 0)
        close(worker->pipe_end);
    bt_text_release(&worker->received);
}

bool jobs_run(const Jobs *jobs)
{
    const int count = bt_min(jobs->processes, jobs->count);
    bool is_done = true;
    if (count <= 1) {
        run_here(jobs);
    } else {
        parent = getpid();
        Worker *workers = bt_allocate(count, sizeof *workers);
        for (int i = 0; i < count; i++)
            workers[i] = start_worker(jobs, i, count);
        is_done = gather(jobs, workers, count);
        for (int i = 0; i < count; i++)
            stop_worker(&workers[i]);
        free(workers);
    }
    meter_hide();
    return is_done;
}
