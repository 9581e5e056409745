/* What the commands do when they are given a recording instead of a map. */
#ifndef GAME_CLI_RECORDED_H
#define GAME_CLI_RECORDED_H

#include "game/cli/call.h"
#include "game/debugger/recorded_source.h"

bool names_recording(const Call *call);
/* Opens the call's recording. `options` is the set of options that are allowed with it. On an
 * error, prints it, sets `status`, and returns NULL. */
RecordedSource *open_recording(const Call *call, uint64_t options, ExitStatus *status);
/* Returns `status`, unless the recording turned out to be damaged; then prints the problem.
 * `recorded` may be NULL. */
ExitStatus close_recording(const Call *call, RecordedSource *recorded, ExitStatus status);
/* The agent of that name, by preference one that is active on the turn in view. If there is none,
 * prints that and returns 0. */
AgentId find_recorded_agent(const RecordedSource *recorded, const char *name);

/* --- recorded_find.c and recorded_compare.c */

ExitStatus find_in_recording(const Call *call);
ExitStatus compare_with_recording(const Call *call);

#endif
