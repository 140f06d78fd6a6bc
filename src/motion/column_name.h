/* What a column holds, from its heading: "Time (s)", "acc_EW_gal", "North [m/s^2]". */
#ifndef AFT_MOTION_COLUMN_NAME_H
#define AFT_MOTION_COLUMN_NAME_H

#include "base/vector.h"
#include "motion/text.h"

typedef enum aft_column_role {
    AFT_COLUMN_UNKNOWN,
    AFT_COLUMN_TIME,
    AFT_COLUMN_ACCELERATION,
    AFT_COLUMN_OTHER_MOTION, /* velocity or displacement */
} aft_column_role;

typedef struct aft_column_name {
    aft_column_role role;
    aft_span name, unit; /* the heading's two parts; either may be empty */
    aft_vec3 direction;  /* zero when it names none */
} aft_column_name;

aft_column_name aft_column_name_parse(aft_span heading);

#endif
