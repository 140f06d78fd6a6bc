#include "pile_scene.h"

#include "base/memory.h"
#include "base/random.h"

enum { SEED = 1, LAYERS = 10, FEWEST_VERTICES = 12, MOST_VERTICES = 20 };

#define GRID_ASPECT (25.0 / 20.0)
#define PITCH_M 0.5
#define RADIUS_M 0.2
#define DENSITY_KG_M3 2000.0
#define FRICTION 0.7

/* About that of masonry. The peers' bodies are rigid, so only Aftershock reads it. */
#define YOUNG_MODULUS_PA 2e9

static aft_vec3 grid_point_m(int index, int hull_count)
{
    const int per_layer = (hull_count + LAYERS - 1) / LAYERS;
    const int columns = (int)lround(sqrt(per_layer * GRID_ASPECT));
    const int rows = (per_layer + columns - 1) / columns;
    const int layer = index / per_layer, row = index % per_layer / columns;
    const int column = index % per_layer % columns;
    return aft_scale((aft_vec3){column - (columns - 1) / 2.0, row - (rows - 1) / 2.0, layer + 1},
                     PITCH_M);
}

static aft_vec3 random_direction(aft_random *random)
{
    const double z = aft_random_between(random, -1, 1);
    const double bearing = aft_random_between(random, 0, 2 * AFT_PI);
    return (aft_vec3){sqrt(1 - z * z) * cos(bearing), sqrt(1 - z * z) * sin(bearing), z};
}

/* Points on a sphere are all vertices of their hull. */
static bool make_hull(int index, aft_vec3 centre_m, aft_polyhedron *shape)
{
    aft_random random = aft_random_stream(SEED, (uint64_t)index);
    const int count = (int)aft_random_between(&random, FEWEST_VERTICES, MOST_VERTICES + 1);
    aft_vec3 points_m[MOST_VERTICES];
    for (int i = 0; i < count; i++)
        points_m[i] = aft_add_scaled(centre_m, random_direction(&random), RADIUS_M);
    return aft_polyhedron_from_points(points_m, count, shape);
}

aft_status bench_pile_scene_create(int hull_count, bench_pile_scene *scene, aft_error *error)
{
    *scene = (bench_pile_scene){.shapes = AFT_NEW(aft_polyhedron, (size_t)hull_count),
                                .bodies = AFT_NEW(aft_body_def, (size_t)hull_count)};
    if (!scene->shapes || !scene->bodies)
        return aft_fail_memory(error);
    scene->def = (aft_model_def){.bodies = scene->bodies,
                                 .body_count = hull_count,
                                 .group_count = 1,
                                 .ground_friction = FRICTION};
    for (int i = 0; i < hull_count; i++) {
        if (!make_hull(i, grid_point_m(i, hull_count), &scene->shapes[i]))
            return aft_fail_memory(error);
        if (scene->shapes[i].face_count == 0)
            return aft_fail(error, AFT_ERROR_NUMERIC, "hull %d of the pile is empty", i);
        scene->bodies[i] = (aft_body_def){.shape = &scene->shapes[i],
                                          .density_kg_m3 = DENSITY_KG_M3,
                                          .young_modulus_pa = YOUNG_MODULUS_PA,
                                          .friction = FRICTION};
    }
    return AFT_OK;
}

void bench_pile_scene_free(bench_pile_scene *scene)
{
    for (int i = 0; i < scene->def.body_count; i++)
        aft_polyhedron_free(&scene->shapes[i]);
    free(scene->shapes);
    free(scene->bodies);
}
