/* Follows one building's drift, and grades its damage. */
#ifndef AFT_BUILDING_DAMAGE_H
#define AFT_BUILDING_DAMAGE_H

#include "building/structure.h"

typedef enum aft_damage_state {
    AFT_DAMAGE_NONE,
    AFT_DAMAGE_SLIGHT,
    AFT_DAMAGE_MODERATE,
    AFT_DAMAGE_EXTENSIVE,
    AFT_DAMAGE_COMPLETE,
    AFT_DAMAGE_COLLAPSED,
} aft_damage_state;

typedef struct aft_damage {
    aft_vec2 roof_drift;    /* now: the top level's displacement east and north, over its height */
    double peak_drift;      /* of any storey, so far */
    double fallen_fraction; /* of the mass, now */
    aft_damage_state state;
} aft_damage;

/* Updates `damage`, which starts zeroed, from the poses of all the structure's fragments. */
void aft_damage_update(aft_damage *damage, const aft_structure *structure, int building,
                       const aft_pose *poses);

/* "none", "slight" and so on. */
const char *aft_damage_state_name(aft_damage_state state);

#endif
