/* What a record holds, for the code that builds it. */
#ifndef AFT_MOTION_RECORD_H
#define AFT_MOTION_RECORD_H

#include "base/memory.h"
#include "base/vector.h"
#include "motion/series.h"
#include "motion/text.h"

typedef struct aft_channel {
    aft_series series; /* with its sign as recorded */
    aft_excerpt name;
    aft_vec3 direction;   /* a unit vector; zero when the file does not say */
    aft_excerpt station;  /* alike for channels that belong together; empty when unknown */
    double start_s;       /* the first value of its time column; NAN without one */
    int number, siblings; /* "channel `number` of `siblings`"; 0 when unknown */
    int line, last_line;  /* where it is named, and where it ends */
    char *path;
    const char *format;
    aft_trace_info info;
} aft_channel;

typedef struct aft_warnings {
    AFT_ARRAY(char *) texts;
} aft_warnings;

struct aft_record {
    aft_channel channels[AFT_AXIS_COUNT];
    int channel_count;
    aft_series components[AFT_AXIS_COUNT];
    aft_trace_info component_infos[AFT_AXIS_COUNT];
    aft_warnings warnings;
};

/* Fails only when memory runs out. */
aft_status aft_warn(aft_warnings *warnings, aft_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

const char *aft_axis_name(aft_axis axis);

/* Makes the components from the channels. */
aft_status aft_record_orient(aft_record *record, aft_error *error);

#endif
