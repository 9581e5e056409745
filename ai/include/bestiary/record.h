/* For a game in development: a recorder, whose file the `bestiary` program can show and explain,
 * and a watcher, which reloads edited trees. Use each from one thread at a time. */
#ifndef BESTIARY_RECORD_H
#define BESTIARY_RECORD_H

#include "mind.h"

BT_BEGIN_DECLS

typedef struct BtRecorder BtRecorder;

/* Creates or replaces the file. Returns NULL, with errno set, on failure.
 *
 * While a recorder is open, a traced tick first reads every host key, and may allocate. Open and
 * close it while no tick is running. */
BtRecorder *bt_recorder_open(const BtRegistry *registry, const char *path);
/* Call this after each traced tick. It calls bt_trace_digest itself. `id` must identify this agent
 * for the whole recording. `recorder` may be NULL, here and below, and the call then does
 * nothing. */
void bt_record(BtRecorder *recorder, const BtAgent *agent, uint32_t id, const char *name);
/* Optional: a picture of the world on that turn, as lines of text. */
void bt_record_scene(BtRecorder *recorder, int32_t turn, const char *text);
/* Returns false if any write failed. */
bool bt_recorder_close(BtRecorder *recorder);

typedef struct BtWatcher BtWatcher;

/* `options` may be NULL, and is copied. */
BtWatcher *bt_watcher_create(BtRegistry *registry, const BtLoadOptions *options);
/* Also destroys every version of its trees. */
void bt_watcher_destroy(BtWatcher *watcher);

/* The latest version of that file's tree, which the watcher owns. The first call loads it. If that
 * fails, it reports the problems and returns NULL. */
const BtTree *bt_watcher_tree(BtWatcher *watcher, const char *path, BtDiagnostics *diagnostics);

/* Call this once in each frame. It reads the trees' files, and reloads a tree when two calls in a
 * row have found the same new text. An edit with errors is reported once, if `diagnostics` is not
 * NULL, and the old version stays.
 *
 * It then moves each agent whose tree is out of date to the new version, as bt_reload_apply does.
 * The agent gets a new mind and trace, and the old ones are freed, so they must come from
 * bt_mind_create and bt_trace_create. The agents lie `stride` bytes apart, so that they can be
 * members of your own structs. Returns how many were moved. */
int bt_watcher_update(BtWatcher *watcher, BtAgent *agents, int count, size_t stride,
                      BtDiagnostics *diagnostics);

/* Whether some tree is running on an old version, because its files have errors. */
bool bt_watcher_has_errors(const BtWatcher *watcher);

BT_END_DECLS

#endif
