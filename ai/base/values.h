/* Reads numbers, places and blackboard values from JSON. */
#ifndef BT_BASE_VALUES_H
#define BT_BASE_VALUES_H

#include <bestiary/tools.h>

/* 3, 3.0 and "3" are the same number. */
bool bt_json_to_number(const BtJson *json, double *number);
bool bt_text_to_number(const char *text, double *number);
/* Each reports an error and returns false if `json` is not valid. */
bool bt_json_to_place(const BtJson *json, BtPlace *place, BtDiagnostics *diagnostics);
bool bt_json_to_value(BtRegistry *registry, const BtJson *json, BtValue *value,
                      BtDiagnostics *diagnostics);

#endif
