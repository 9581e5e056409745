/* The fuzz target for recordings. */
#include "ai/record/format.h"
#include "tests/fuzz/fuzz.h"

#include <bestiary/playback.h>

enum {
    MOST_AGENTS = 4,
    MOST_TICKS = 30,
};

/* Gives each entry its right checksum, so that a changed one gets as far as its content. */
static void mend_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = BT_MAGIC_SIZE + 1; at + BT_FRAME_SIZE <= size;) {
        size_t length = 0;
        for (int i = 3; i >= 0; i--)
            length = length << 8 | bytes[at + (size_t)i];
        if (length > size - at - BT_FRAME_SIZE)
            return;
        const uint32_t checksum = bt_entry_checksum(bytes + at + BT_FRAME_SIZE, (int)length);
        for (size_t i = 0; i < 4; i++)
            bytes[at + 4 + i] = (uint8_t)(checksum >> 8 * i);
        at += BT_FRAME_SIZE + length;
    }
}

static void ask_everything(const BtAgent *agent)
{
    free(bt_explain_tick(agent));
    free(bt_agent_graph(agent, BT_GRAPH_TEXT));
    for (BtNodeId node = 0; node < bt_tree_node_count(agent->tree); node++) {
        free(bt_explain_node(agent, node, NULL));
        free(bt_rating_text(agent, node));
    }
    for (BtKey key = 1; key <= bt_tree_key_count(agent->tree); key++)
        free(bt_explain_key(agent, key));
}

static const BtTree *same_tree(BT_UNUSED void *context, const BtTree *recorded)
{
    return recorded;
}

static void play_agent(BtRecording *recording, int index)
{
    BtPlayback *playback = bt_playback_create(recording, index);
    const BtAgent *agent = bt_playback_next(playback);
    for (int ticks = 0; agent && ticks < MOST_TICKS; ticks++) {
        ask_everything(agent);
        bt_recording_scene(recording, bt_recording_step(recording, agent->turn, 1));
        agent = bt_playback_next(playback);
    }
    bt_playback_seek(playback, BT_LARGEST);
    bt_playback_rewind(playback, 2);
    bt_playback_destroy(playback);

    const BtRerun rerun =
        bt_recording_rerun(recording, index, &(BtRerunPlan){NULL, same_tree, BT_LARGEST});
    free(rerun.difference);
    free(rerun.missing);
    free(rerun.reason_before);
    free(rerun.reason_now);
}

bool fuzz_recording(const uint8_t *data, size_t size)
{
    uint8_t *bytes = bt_duplicate(data, (int)size, 1);
    mend_checksums(bytes, size);
    char *path = fuzz_write("game.rec", bytes, size);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtRecording *recording = bt_recording_open(path, diagnostics);
    fuzz_require(recording || bt_diagnostics_errors(diagnostics) > 0, "a refusal has a message");
    for (int i = 0; recording && i < bt_recording_info(recording).agent_count && i < MOST_AGENTS;
         i++)
        play_agent(recording, i);
    const bool is_accepted = recording && !bt_recording_info(recording).problem;
    bt_recording_close(recording);
    fuzz_release_diagnostics(diagnostics);
    free(path);
    free(bytes);
    return is_accepted;
}
