#include "game/content/lesson.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"

const BtParam lesson_step_params[] = {
    BT_STRING(LessonStep, hint, .required = true, .doc = "Shown until this step is done."),
    BT_STRING(LessonStep, node, .content = BT_CONTENT_NODE_NAME,
              .doc = "During this step, the diagram opens with the node of this name selected. "
                     "Write `root` for the top node."),
    BT_STRING(LessonStep, field,
              .doc = "During this step, the form for editing a node opens with the cursor on the "
                     "row with this label, if there is such a row."),
    BT_PARAM(LessonStep, until, BT_PARAM_JSON, .fields = expectation_params,
             .doc = "The step is done when this expectation holds. The expectation may not have "
                    "`on`, `by`, `always` or `never`."),
    BT_STRING(LessonStep, until_key,
              .doc = "The step is done when one of these keys is pressed. An arrow key counts as "
                     "the matching movement letter, so Down counts as `j`."),
    BT_FLAG(LessonStep, until_change,
            .doc = "The step is done when the user edits a tree, or tries another value for a "
                   "number with `+` or `-`."),
    BT_FLAG(LessonStep, until_difference,
            .doc =
                "The step is done when a replay with `r` goes differently from the original game."),
    BT_PARAM(LessonStep, until_passes, BT_PARAM_JSON, .fields = test_params, .takes = "a test",
             .doc = "The step is done when this test passes. The test runs from the map's start "
                    "after each edit. The `note` of a failed expectation is shown as a hint."),
    {0},
};

const BtParam lesson_params[] = {
    BT_STRING(Lesson, chapter, .doc = "Shown beside the lesson in the menu."),
    BT_STRING(Lesson, study, .content = CONTENT_WHO,
              .doc = "The creature that is selected in the debugger when the lesson opens."),
    {.name = "steps",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Lesson, steps_json),
     .required = true,
     .fields = lesson_step_params,
     .schema = "{'type': 'array', 'items': '$fields'}",
     .doc = "A list of steps. The last is the lesson's goal."},
    BT_STRING(Lesson, break_it, .doc = "A suggested edit, shown when the lesson is done."),
    {0},
};

Lesson *lesson_read(const Map *map, BtDiagnostics *diagnostics)
{
    Lesson *lesson = bt_allocate(1, sizeof *lesson);
    if (!bt_fields_read(map->lesson_json, lesson_params, "\"lesson\"", lesson, diagnostics) ||
        !bt_json_expect(lesson->steps_json, BT_JSON_ARRAY, "\"steps\"", diagnostics))
        return lesson;
    BT_EACH_JSON (json, lesson->steps_json) {
        LessonStep *step = BT_PUSH(lesson->steps);
        if (bt_fields_read(json, lesson_step_params, "a step", step, diagnostics) && !step->until &&
            !step->until_key && !step->until_change && !step->until_difference &&
            !step->until_passes)
            bt_error(diagnostics, json->at,
                     "a step needs \"until\", \"until_key\" or another \"until\" field, or it "
                     "could never be done");
        if (step->until_passes)
            step->check = map_test_read(step->until_passes, diagnostics);
        if (!step->until)
            continue;
        const Expectation *claim = &step->claim;
        expectation_read(&step->claim, step->until, diagnostics);
        if (claim->on > 0 || claim->by > 0 || claim->always || claim->never)
            bt_error(diagnostics, step->until->at,
                     "\"until\" is asked on every turn, so it takes no \"on\", \"by\", \"always\" "
                     "or \"never\"");
    }
    return lesson;
}

void lesson_destroy(Lesson *lesson)
{
    for (int i = 0; lesson && i < lesson->steps.count; i++)
        map_test_destroy(lesson->steps.items[i].check);
    if (lesson)
        free(lesson->steps.items);
    free(lesson);
}
