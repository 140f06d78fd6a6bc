/* Poses as the public API gives them. */
#ifndef AFT_WORLD_PLACEMENT_H
#define AFT_WORLD_PLACEMENT_H

#include <aftershock/placement.h>

#include "building/structure.h"

static inline void aft_place_fragments(const aft_structure *structure, const aft_pose *poses,
                                       aft_placement *placements)
{
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_vec3 centroid_m =
            aft_add(structure->fragments.items[i].centroid_m, poses[i].displacement_m);
        const aft_quat turn = poses[i].rotation;
        placements[i] = (aft_placement){{centroid_m.x, centroid_m.y, centroid_m.z},
                                        {turn.x, turn.y, turn.z, turn.w}};
    }
}

#endif
