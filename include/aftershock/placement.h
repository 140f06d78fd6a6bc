/* Where a fragment is. SI units; X east, Y north, Z up; in the frame of the moving ground. */
#ifndef AFTERSHOCK_PLACEMENT_H
#define AFTERSHOCK_PLACEMENT_H

typedef struct aft_placement {
    double centroid_m[3];
    double rotation[4]; /* about the centroid, from the fragment as built: quaternion x, y, z, w */
} aft_placement;

#endif
