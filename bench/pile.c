/* Loose hulls fall into a pile: collision alone, beside Jolt. */
#include "bench.h"

#include "base/clock.h"
#include "base/memory.h"
#include "child.h"
#include "engine.h"
#include "heap.h"
#include "pile_scene.h"
#include "report.h"

#include <stdio.h>

enum { FRAMES_PER_S = 60, FRAME_COUNT = 600, ENGINE_COUNT = 3 };

static const bench_engine *const engines[ENGINE_COUNT] = {&bench_aftershock, &bench_jolt,
                                                          &bench_tight_jolt};

typedef struct pile_case {
    const bench_engine *engine;
    int hull_count, frame_count;
    bool never_sleep;
} pile_case;

typedef struct pile_result {
    double mean_frame_s, worst_frame_s;
    bench_heap heap;
} pile_result;

static aft_status time_frames(const pile_case *wanted, void *world, pile_result *result,
                              aft_error *error)
{
    for (int frame = 0; frame < wanted->frame_count; frame++) {
        const double start_s = aft_clock_s();
        AFT_TRY(wanted->engine->advance_frame(world, error));
        const double spent_s = aft_clock_s() - start_s;
        result->mean_frame_s += spent_s / wanted->frame_count;
        result->worst_frame_s = aft_max(result->worst_frame_s, spent_s);
    }
    return AFT_OK;
}

static aft_status drop(const pile_case *wanted, const aft_model_def *scene, aft_pose *poses,
                       pile_result *result, aft_error *error)
{
    const bench_world_def def = {.scene = *scene,
                                 .frame_s = 1.0 / FRAMES_PER_S,
                                 .thread_count = 1,
                                 .never_sleep = wanted->never_sleep};
    void *world;
    AFT_TRY(wanted->engine->create(&def, &world, error));
    const aft_status status = time_frames(wanted, world, result, error);
    wanted->engine->poses(world, poses);
    wanted->engine->destroy(world);
    return status == AFT_OK ? bench_measure_heap(scene, poses, &result->heap, error) : status;
}

static aft_status measure(const void *input, void *result, aft_error *error)
{
    const pile_case *wanted = input;
    aft_pose *poses = AFT_NEW(aft_pose, (size_t)wanted->hull_count);
    if (!poses)
        return aft_fail_memory(error);
    bench_pile_scene scene;
    aft_status status = bench_pile_scene_create(wanted->hull_count, &scene, error);
    if (status == AFT_OK)
        status = drop(wanted, &scene.def, poses, result, error);
    bench_pile_scene_free(&scene);
    free(poses);
    return status;
}

static aft_status add_row(const pile_case *wanted, pile_result *result, aft_error *error)
{
    AFT_TRY(bench_in_child(measure, wanted, result, sizeof *result, NULL, error));
    const bench_heap *heap = &result->heap;
    printf("| %s | %s | %.1f | %.1f | %.2f | %.1f | %d | %.2f | %.3f |\n", wanted->engine->name,
           wanted->never_sleep ? "off" : "on", 1e3 * result->mean_frame_s,
           1e3 * result->worst_frame_s, 1e3 * heap->overlap_p99_m, 1e3 * heap->deepest_overlap_m,
           heap->overlap_count, heap->top_m, heap->mean_centroid_height_m);
    return AFT_OK;
}

static void print_targets(const pile_result results[ENGINE_COUNT], bool never_sleep, bool is_trial)
{
    const pile_result *ours = &results[0];
    for (int i = 1; i < ENGINE_COUNT; i++) {
        const pile_result *peer = &results[i];
        const bool is_met = ours->mean_frame_s <= peer->mean_frame_s &&
                            ours->heap.overlap_p99_m <= peer->heap.overlap_p99_m;
        printf("| %s | %s | %.1f against %.1f | %.2f against %.2f | %s |\n", engines[i]->name,
               never_sleep ? "off" : "on", 1e3 * ours->mean_frame_s, 1e3 * peer->mean_frame_s,
               1e3 * ours->heap.overlap_p99_m, 1e3 * peer->heap.overlap_p99_m,
               bench_verdict(is_trial, is_met));
    }
}

aft_status bench_pile(const bench_options *options, aft_error *error)
{
    pile_case wanted = {.hull_count = BENCH_PILE_HULL_COUNT, .frame_count = FRAME_COUNT};
    if (options->hull_count)
        wanted.hull_count = options->hull_count;
    if (options->duration_s > 0)
        wanted.frame_count = (int)lround(options->duration_s * FRAMES_PER_S);
    bench_print_heading("A pile of hulls, beside Jolt");
    printf("%d hulls fall for %d frames at %d Hz, on one thread. One routine measures every "
           "engine's last frame, from the true shapes.\n",
           wanted.hull_count, wanted.frame_count, FRAMES_PER_S);

    bench_print_columns("| Engine | Sleep | Frame, ms | Worst frame, ms | Overlap p99, mm "
                        "| Deepest, mm | Overlaps | Top, m | Mean height, m |");
    pile_result results[2][ENGINE_COUNT];
    for (int never_sleep = 0; never_sleep < 2; never_sleep++)
        for (int i = 0; i < (options->without_peers ? 1 : ENGINE_COUNT); i++) {
            wanted.engine = engines[i];
            wanted.never_sleep = never_sleep;
            AFT_TRY(add_row(&wanted, &results[never_sleep][i], error));
        }
    if (options->without_peers)
        return AFT_OK;

    bench_print_columns("| Target: no slower, at no more overlap, than | Sleep | Frame, ms "
                        "| Overlap p99, mm | Result |");
    for (int never_sleep = 0; never_sleep < 2; never_sleep++)
        print_targets(results[never_sleep], never_sleep,
                      options->hull_count || options->duration_s > 0);
    return AFT_OK;
}
