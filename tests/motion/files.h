/* Record files that the tests write for themselves, in a scratch folder. */
#ifndef AFT_TESTS_MOTION_FILES_H
#define AFT_TESTS_MOTION_FILES_H

#include "check.h"
#include "motion/record.h"

#define G AFT_GRAVITY_M_S2

/* cmocka's group set-up and tear-down. The scratch folder is the working folder in between. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_bytes(const char *path, const char *bytes, size_t length);
void write_text(const char *path, const char *text);

/* The texts below are the caller's to free. */
char *read_text(const char *path);
char *replaced(const char *text, const char *old, const char *new);

/* Sample `index` of channel `channel` in the files below, in the file's units. It has three
 * decimals, and is often wide enough to touch its neighbour. */
double sample_value(int channel, int index);

enum { SAMPLE_COUNT = 23 };

char *at2_text(const char *direction, int channel, double dt_s);

/* Channels UP, 360 and 90. Even ones are in g at 0.01 s; pairs are in g/10, at v1_pair_time_s. */
char *v1_text(bool pairs);
double v1_pair_time_s(int index);

/* For one file named "record". */
aft_status open_bytes(const char *bytes, size_t length, aft_record_def def, aft_record **record,
                      aft_error *error);
aft_record *open_text(const char *text, aft_record_def def);
void assert_refused(const char *text, aft_record_def def, int line, const char *cause);

#define WITH(...) ((aft_record_def){.size = sizeof(aft_record_def), __VA_ARGS__})
#define NO_OPTIONS AFT_RECORD_DEF_INIT

void assert_contains(const char *text, const char *part);
bool warns_of(const aft_record *record, const char *part);

#endif
