/* The commands, on another game's recording. */
#include "ai/base/file.h"
#include "tests/support/pasture.h"

#include <bestiary/playback.h>

#include <errno.h>
#include <stdio.h>

#define RECORDING scratch_path("pasture.rec")

static const char *why(const char *path, const char *who, const char *turn, const char *option,
                       const char *value)
{
    const Ran ran = RUN("why", path, "--who", who, "--turn", turn, option, value);
    return text_of("%s%s", ran.err, ran.out);
}

static void why_says_what_the_host_would_have_said(void **state)
{
    char *said = text_of("%s", pasture_play(40)); // that is past a keyframe
    for (char *line = strtok(said, "\n"); line; line = strtok(NULL, "\n"))
        assert_contains(
            why(RECORDING, text_of("%.*s", (int)strcspn(line, ":"), line), "40000", NULL, NULL),
            line);
    assert_contains(why(RECORDING, "wolf", "1-7000", NULL, NULL),
                    "6.05 s to 7 s: For example, at 6.5 s: wolf: it chose \"rest\"");
    assert_contains(why(RECORDING, "#2", "100", "--not", "flee"),
                    "\"flee\" (sheep.json:9): its condition was false: distance(wolf)");
    assert_contains(why(RECORDING, "wolf", "1-7000", "--key", "prey"),
                    "0.05 s: The node \"choose\" (wolf.json:5) set prey to Ada");
    assert_contains(why(RECORDING, "wolf", "100", "--json", NULL),
                    "\"key\": \"prey\", \"value\": {\"id\": 2, ");
    assert_contains(why(RECORDING, "wlof", "100", NULL, NULL), "did you mean \"wolf\"");
    assert_contains(why(RECORDING, "wolf", "40001", NULL, NULL),
                    "the recording ends on turn 40000");
    assert_contains(why(RECORDING, "wolf", "100", "--seed", "2"), "--seed is for a map");
}

static void find_gives_the_first_tick_and_the_command(void **state)
{
    pasture_play(10);
    const char *out = RUN("find", RECORDING, "--who", "wolf", "--runs", "rest").out;
    assert_contains(out, "Found at 6.05 s: wolf: it chose \"rest\"");
    assert_contains(out, "pasture.rec --turn 6050 --who '#1'");
    assert_contains(
        RUN("find", RECORDING, "--who", "wolf", "--does", "wait", "--that", "prey", "--json").out,
        "{\"turn\": 6050, ");
    assert_int_equal(RUN("find", RECORDING, "--who", "wolf", "--flips").status, 1);
    assert_contains(RUN("find", RECORDING, "--who", "wolf", "--runs", "rset").err,
                    "did you mean \"rest\"");
}

static Ran compare_edit(const char *folder, const char *file, const char *old, const char *fresh)
{
    write_file(scratch_path(text_of("%s/%s", folder, file)),
               replaced(read_file(scratch_path(file)), old, fresh));
    return RUN("compare", RECORDING, "--against", scratch_path(folder));
}

static void compare_stops_at_a_difference_or_at_what_was_not_recorded(void **state)
{
    pasture_play(30);
    const Ran same = compare_edit("renamed", "sheep.json", "graze", "nibble");
    assert_string_equal(same.out, "Nothing differs in 3600 ticks.\n");
    assert_int_equal(same.status, 0);
    const Ran shy = compare_edit("shy", "sheep.json", "< 5", "< 99");
    assert_contains(shy.out, "The first difference is at 0.05 s, for Ada: it chose \"walk_to "
                             "wolf\"; before, it chose \"graze: roam 0.5\".");
    assert_int_equal(shy.status, 1);
    assert_contains(compare_edit("lazy", "wolf.json", "6000", "2000").out,
                    "at 2.05 s, for wolf: it did nothing more; before, it chose \"walk_to prey\"");
    assert_contains(compare_edit("far", "wolf.json", "-distance", "distance").out,
                    "the target of \"walk_to\" was Eve");
    assert_contains(compare_edit("asks", "wolf.json", "3000", "\"distance(wolf)\"").out,
                    "Nothing differs until 6.05 s. Then the tree of wolf needs a result of the "
                    "function distance");
    assert_contains(compare_edit("broken", "wolf.json", "wait", "wiat").err,
                    "did you mean \"wait\"");
}

static const char *write_bytes(const char *bytes, int count)
{
    FILE *file = fopen(scratch_path("other.rec"), "wb");
    assert_int_equal(fwrite(bytes, 1, (size_t)count, file), count);
    fclose(file);
    return scratch_path("other.rec");
}

static void a_cut_recording_opens_and_a_damaged_one_says_so(void **state)
{
    pasture_play(1);
    BtFileContent whole = bt_file_read(RECORDING, 1);
    keep(whole.bytes);
    int32_t last_turn = 0;
    for (int length = whole.length / 4; length < whole.length; length += 97) {
        BtDiagnostics *diagnostics = bt_diagnostics_create();
        BtRecording *recording = bt_recording_open(write_bytes(whole.bytes, length), diagnostics);
        assert_non_null(recording);
        assert_in_range(bt_recording_info(recording).last_turn, last_turn, 1000);
        last_turn = bt_recording_info(recording).last_turn;
        bt_recording_close(recording);

        whole.bytes[length] ^= 0x10;
        assert_null(bt_recording_open(write_bytes(whole.bytes, whole.length), diagnostics));
        whole.bytes[length] ^= 0x10;
        bt_diagnostics_destroy(diagnostics);
    }
    assert_int_equal(last_turn, 1000);
    whole.bytes[whole.length / 2] ^= 1;
    assert_contains(why(write_bytes(whole.bytes, whole.length), "wolf", "50", NULL, NULL),
                    "other.rec: error: this recording is damaged at byte ");
    whole.bytes[strcspn(whole.bytes, "\n") + 1] = 2;
    assert_contains(why(write_bytes(whole.bytes, whole.length), "wolf", "50", NULL, NULL),
                    "a newer release");
    assert_contains(RUN("view", "maps/keep.json").err, "this is not a recording");
}

static void a_recording_holds_no_absolute_path(void **state)
{
    pasture_play(1);
    const BtFileContent whole = bt_file_read(RECORDING, 1);
    for (const char *at = keep(whole.bytes); at < whole.bytes + whole.length; at += strlen(at) + 1)
        assert_lacks(at, scratch_path(""));
}

static void a_recorder_reports_what_it_could_not_write(void **state)
{
    BtRegistry *registry = bt_registry_create();
    assert_null(bt_recorder_open(registry, scratch_path("no/such/folder.rec")));
    assert_int_equal(errno, ENOENT);
    assert_true(bt_recorder_close(bt_recorder_open(registry, scratch_path("empty.rec"))));
    assert_contains(RUN("view", scratch_path("empty.rec")).err, "it holds no tick");
    bt_registry_destroy(registry);

    pasture_play(1);
    const Ran cramped =
        RUN_OTHER("sh", "-c", "trap '' XFSZ; ulimit -f 40; cd \"$0\" && exec \"$1\" 9",
                  scratch_path(""), keep(realpath(BUILD_FOLDER "/pasture", NULL)));
    assert_contains(cramped.err, "pasture.rec: ");
    assert_contains(why(RECORDING, "wolf", "50", NULL, NULL), "it chose \"hunt\"");
}

/* This file must never change. */
static void version_1_still_opens(void **state)
{
    const char *path = "tests/recordings/version-1.rec";
    assert_contains(why(path, "Ada", "4000", NULL, NULL),
                    "it chose \"flee\" because distance(wolf) (4.922) < 5");
    assert_contains(why(path, "wolf", "4000", NULL, NULL),
                    "it picked Ada (17,1), which scored -16.07");
    assert_contains(why(path, "Ada", "4000", "--not", "flee"), "1.1 s left");
    assert_contains(RUN("compare", path, "--against", "tests/recordings").out,
                    "Nothing differs in 480 ticks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(why_says_what_the_host_would_have_said),
        cmocka_unit_test(find_gives_the_first_tick_and_the_command),
        cmocka_unit_test(compare_stops_at_a_difference_or_at_what_was_not_recorded),
        cmocka_unit_test(a_cut_recording_opens_and_a_damaged_one_says_so),
        cmocka_unit_test(a_recording_holds_no_absolute_path),
        cmocka_unit_test(a_recorder_reports_what_it_could_not_write),
        cmocka_unit_test(version_1_still_opens),
    };
    return RUN_TESTS(tests);
}
