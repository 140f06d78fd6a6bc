/* Light from the sky and from one bounce. It varies slowly over a surface, so it is sampled on a
 * grid of pixels, with each point of a 4 x 4 block taking different directions, and then pooled
 * among neighbours on the same plane: interleaved sampling. */
#ifndef AFT_SENSOR_AMBIENT_H
#define AFT_SENSOR_AMBIENT_H

#include "sensor/pattern.h"
#include "sensor/sight.h"

enum { AFT_AMBIENT_BLOCK = 4, AFT_AMBIENT_MAX_RAYS = 16 };

typedef struct aft_ambient {
    const aft_scene *scene;
    const aft_sight *sights; /* one for each pixel */
    aft_vec3 to_sun;
    int width_px, spacing_px; /* the spacing divides a tile */
    int columns, rows, ray_count;
    aft_vec3 directions[AFT_AMBIENT_BLOCK * AFT_AMBIENT_BLOCK][AFT_AMBIENT_MAX_RAYS]; /* z is out */
    aft_float3 *light, *half_pooled; /* columns x rows */
} aft_ambient;

/* For a grid whose members down to `ray_count` are set. False when out of memory. */
bool aft_ambient_allocate(aft_ambient *ambient);
void aft_ambient_free(aft_ambient *ambient);

/* How far from a building's bounds it still darkens the ground. */
double aft_ambient_reach_m(const aft_scene *scene, int building);

/* Each step needs the one before it done on the neighbouring tiles too. */
void aft_ambient_gather(aft_ambient *ambient, aft_tile tile);
void aft_ambient_pool_across(aft_ambient *ambient, aft_tile tile);
void aft_ambient_pool_down(aft_ambient *ambient, aft_tile tile);

/* In place of those steps, for a tile of open ground. */
void aft_ambient_clear(aft_ambient *ambient, aft_tile tile);

/* The light on something seen within the pixel (x, y). */
aft_colour aft_ambient_at(const aft_ambient *ambient, const aft_sight *sight, int x, int y);

#endif
