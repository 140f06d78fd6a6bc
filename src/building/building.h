/* What a user asks for: one building, either generated from a footprint or made of boxes. */
#ifndef AFT_BUILDING_BUILDING_H
#define AFT_BUILDING_BUILDING_H

#include "base/error.h"
#include "base/vector.h"
#include "material/material.h"

enum {
    AFT_MAX_FRAGMENTS = 200000, /* in one scene */
    AFT_MAX_FOOTPRINT_CORNERS = 256,
    AFT_MAX_STOREYS = 6,
    AFT_MAX_BOXES = 2000, /* in one building */
};

typedef enum aft_building_kind { AFT_BUILDING_BRICK_HOUSE, AFT_BUILDING_BOXES } aft_building_kind;

typedef enum aft_code_level {
    AFT_CODE_PRE,
    AFT_CODE_LOW,
    AFT_CODE_MODERATE,
    AFT_CODE_HIGH,
} aft_code_level;

typedef enum aft_foundation { AFT_FOUNDATION_CONTACT, AFT_FOUNDATION_NONE } aft_foundation;

typedef enum aft_roof { AFT_ROOF_PITCHED, AFT_ROOF_FLAT } aft_roof;

typedef struct aft_building_def {
    char name[AFT_NAME_SIZE];
    aft_building_kind kind;
    aft_material material; /* of the boxes, or of a house's walls */
    aft_vec3 position_m;   /* added to every coordinate */
    aft_foundation foundation;
    int fragment_count;     /* about this many; 0 to use the size */
    double fragment_size_m; /* the side of a cube of a fragment's volume; both 0 for a default */

    /* A house. */
    const aft_vec2 *footprint_m; /* outer faces of the walls, either way round */
    int corner_count;
    int storeys;
    double storey_height_m;  /* 2.4 to 6 */
    double wall_thickness_m; /* of outer walls, 0.1 to 1; 0 to suit the storeys */
    aft_code_level code;
    aft_roof roof;
    double overhang_m;           /* of the roof beyond the walls, 0 to 0.5 */
    aft_material timber, lintel; /* of floors and roof; over openings */

    /* Boxes. Where they overlap, the volume is counted once. */
    const aft_box *boxes_m;
    int box_count;
} aft_building_def;

/* A two-storey, pre-code brick house with no footprint yet. */
aft_building_def aft_building_default(void);

/* Refuses a footprint that crosses or touches itself, or is too small or large for a house. The
 * message names the corners, counted from 1. Repeated corners are allowed. */
aft_status aft_footprint_check(const aft_vec2 *corners_m, int corner_count, aft_error *error);

#endif
