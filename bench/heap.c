#include "heap.h"

#include "geometry/box_pairs.h"
#include "physics/separation.h"
#include "statistics.h"

typedef struct survey {
    int count;
    aft_hull *hulls; /* about their centroids */
    transform *frames;
    aft_float_box *boxes_m;
    aft_box_pairs pairs;
    AFT_ARRAY(double) depths_m;
} survey;

static bool place_body(survey *bodies, int index, const aft_polyhedron *shape, aft_pose pose)
{
    const aft_vec3 centroid_m = aft_polyhedron_mass(shape).centroid_m;
    if (!aft_hull_create(shape, centroid_m, &bodies->hulls[index]))
        return false;
    const aft_quat q = pose.rotation;
    bodies->frames[index] = make_transform((quatf){(float)q.x, (float)q.y, (float)q.z, (float)q.w},
                                           narrow(aft_add(centroid_m, pose.displacement_m)));
    aft_box box_m = AFT_BOX_EMPTY;
    for (int i = 0; i < shape->vertex_count; i++)
        box_m = aft_box_include(
            box_m, widen(place(&bodies->frames[index], bodies->hulls[index].vertices[i])));
    const vec3f low_m = narrow(box_m.min), high_m = narrow(box_m.max);
    bodies->boxes_m[index] =
        (aft_float_box){{low_m.x, low_m.y, low_m.z}, {high_m.x, high_m.y, high_m.z}};
    return true;
}

static double overlap_m(const survey *bodies, int first, int second)
{
    const transform *a = &bodies->frames[first], *b = &bodies->frames[second];
    const transform second_in_first = {turn_back(a, b->x), turn_back(a, b->y), turn_back(a, b->z),
                                       place_back(a, b->origin)};
    const aft_encounter pair =
        aft_encounter_make(&bodies->hulls[first], &bodies->hulls[second], &second_in_first);
    return aft_overlap_m(&pair);
}

static bool note_depth(survey *bodies, double depth_m)
{
    return depth_m <= 0 || aft_array_push(&bodies->depths_m, depth_m);
}

static bool find_depths(survey *bodies)
{
    if (!aft_box_pairs_find(&bodies->pairs, bodies->boxes_m, bodies->count))
        return false;
    const int *first = bodies->pairs.first.items, *partners = bodies->pairs.partners.items;
    for (int i = 0; i < bodies->count; i++) {
        if (!note_depth(bodies, -bodies->boxes_m[i].min[2]))
            return false;
        for (int k = first[i]; k < first[i + 1]; k++)
            if (!note_depth(bodies, overlap_m(bodies, i, partners[k])))
                return false;
    }
    return true;
}

static bench_heap summarize(survey *bodies)
{
    const size_t count = bodies->depths_m.count;
    bench_heap heap = {.overlap_count = (int)count};
    heap.overlap_p99_m = bench_quantile(bodies->depths_m.items, count, 0.99);
    heap.deepest_overlap_m = bench_quantile(bodies->depths_m.items, count, 1);
    for (int i = 0; i < bodies->count; i++) {
        heap.top_m = aft_max(heap.top_m, bodies->boxes_m[i].max[2]);
        heap.mean_centroid_height_m += (double)bodies->frames[i].origin.z / bodies->count;
    }
    return heap;
}

static void free_survey(survey *bodies)
{
    for (int i = 0; bodies->hulls && i < bodies->count; i++)
        aft_hull_free(&bodies->hulls[i]);
    free(bodies->hulls);
    free(bodies->frames);
    free(bodies->boxes_m);
    aft_box_pairs_free(&bodies->pairs);
    free(bodies->depths_m.items);
}

aft_status bench_measure_heap(const aft_model_def *scene, const aft_pose *poses, bench_heap *heap,
                              aft_error *error)
{
    const size_t count = (size_t)scene->body_count;
    survey bodies = {.count = scene->body_count,
                     .hulls = AFT_NEW(aft_hull, count),
                     .frames = AFT_NEW(transform, count),
                     .boxes_m = AFT_NEW(aft_float_box, count)};
    bool allocated = bodies.hulls && bodies.frames && bodies.boxes_m;
    for (int i = 0; allocated && i < scene->body_count; i++)
        allocated = place_body(&bodies, i, scene->bodies[i].shape, poses[i]);
    allocated = allocated && find_depths(&bodies);
    if (allocated)
        *heap = summarize(&bodies);
    free_survey(&bodies);
    return allocated ? AFT_OK : aft_fail_memory(error);
}
