/* Jolt Physics on one thread, with its own defaults wherever the scene does not speak. */
extern "C" {
#include "engine.h"
}

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <vector>

#define TEXT_OF(number) #number
#define NAME_WITH(major, minor) "Jolt " TEXT_OF(major) "." TEXT_OF(minor)
#define JOLT_NAME NAME_WITH(JPH_VERSION_MAJOR, JPH_VERSION_MINOR)

namespace
{

constexpr float tight_slop_m = 0.002F;
constexpr float ground_half_width_m = 100, ground_half_depth_m = 1;

/* Ample: when these run out Jolt drops contacts, which advance_frame reports as a failure. */
constexpr unsigned pairs_per_body = 24, contacts_per_body = 10;
constexpr size_t scratch_bytes_per_body = 16 << 10, least_scratch_bytes = 16 << 20;

/* The ground has a tree of its own, so that its size does not slow the search among hulls. */
enum layer : JPH::ObjectLayer { ground_layer, hull_layer, layer_count };

struct tree_per_layer final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return layer_count;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer object) const override
    {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(object));
    }
};

struct jolt_world {
    bench_world_def def;
    tree_per_layer trees{};
    JPH::ObjectVsBroadPhaseLayerFilter any_tree{};
    JPH::ObjectLayerPairFilter any_pair{};
    JPH::TempAllocatorImpl scratch{least_scratch_bytes +
                                   scratch_bytes_per_body * def.scene.body_count};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system{};
    std::vector<JPH::BodyID> bodies{};
    std::vector<aft_vec3> start_centroids_m{};
};

JPH::Vec3 to_jolt(aft_vec3 a)
{
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

aft_status start_library(aft_error *error)
{
    if (!JPH::VerifyJoltVersionID())
        return aft_fail(error, AFT_ERROR_SYSTEM,
                        "Jolt was built with other definitions than bench/CMakeLists.txt gives");
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return AFT_OK;
}

void add_ground(jolt_world &world, double friction)
{
    JPH::BodyCreationSettings settings(
        new JPH::BoxShape({ground_half_width_m, ground_half_width_m, ground_half_depth_m}),
        {0, 0, -ground_half_depth_m}, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
        ground_layer);
    settings.mFriction = static_cast<float>(friction);
    world.system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
}

aft_status add_hull(jolt_world &world, const aft_body_def &body, bool is_sharp, aft_error *error)
{
    const aft_vec3 centroid_m = aft_polyhedron_mass(body.shape).centroid_m;
    JPH::ConvexHullShapeSettings hull;
    for (int i = 0; i < body.shape->vertex_count; i++)
        hull.mPoints.push_back(to_jolt(aft_sub(body.shape->vertices[i], centroid_m)));
    hull.mDensity = static_cast<float>(body.density_kg_m3);
    hull.mMaxConvexRadius = is_sharp ? 0 : JPH::cDefaultConvexRadius;
    const JPH::ShapeSettings::ShapeResult shape = hull.Create();
    if (shape.HasError())
        return aft_fail(error, AFT_ERROR_SYSTEM, "Jolt refused a hull: %s",
                        shape.GetError().c_str());

    JPH::BodyCreationSettings settings(shape.Get(), to_jolt(centroid_m), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, hull_layer);
    settings.mFriction = static_cast<float>(body.friction);
    world.bodies.push_back(
        world.system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate));
    world.start_centroids_m.push_back(centroid_m);
    return AFT_OK;
}

template <bool is_tight>
aft_status create(const bench_world_def *def, void **handle, aft_error *error)
{
    AFT_TRY(start_library(error));
    std::unique_ptr<jolt_world> world(new jolt_world{*def});
    const unsigned count = def->scene.body_count + 1;
    world->system.Init(count, 0, pairs_per_body * count, contacts_per_body * count, world->trees,
                       world->any_tree, world->any_pair);
    world->system.SetGravity(to_jolt({0, 0, -AFT_GRAVITY_M_S2}));
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = !def->never_sleep;
    if (is_tight)
        settings.mPenetrationSlop = tight_slop_m;
    world->system.SetPhysicsSettings(settings);

    add_ground(*world, def->scene.ground_friction);
    for (int i = 0; i < def->scene.body_count; i++)
        AFT_TRY(add_hull(*world, def->scene.bodies[i], is_tight, error));
    world->system.OptimizeBroadPhase();
    *handle = world.release();
    return AFT_OK;
}

void destroy(void *handle)
{
    delete static_cast<jolt_world *>(handle);
}

aft_status advance_frame(void *handle, aft_error *error)
{
    auto &world = *static_cast<jolt_world *>(handle);
    if (world.system.Update(static_cast<float>(world.def.frame_s), 1, &world.scratch,
                            &world.jobs) != JPH::EPhysicsUpdateError::None)
        return aft_fail(error, AFT_ERROR_SYSTEM, "Jolt ran out of room for its contacts");
    return AFT_OK;
}

void read_poses(const void *handle, aft_pose *poses)
{
    const auto &world = *static_cast<const jolt_world *>(handle);
    for (size_t i = 0; i < world.bodies.size(); i++) {
        JPH::RVec3 at_m;
        JPH::Quat turn;
        world.system.GetBodyInterface().GetPositionAndRotation(world.bodies[i], at_m, turn);
        poses[i] = {aft_sub({at_m.GetX(), at_m.GetY(), at_m.GetZ()}, world.start_centroids_m[i]),
                    {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}};
    }
}

} // namespace

const bench_engine bench_jolt = {JOLT_NAME ", defaults", create<false>, destroy,
                                 advance_frame,          read_poses,    nullptr};
const bench_engine bench_tight_jolt = {JOLT_NAME ", 2 mm slop, sharp corners",
                                       create<true>,
                                       destroy,
                                       advance_frame,
                                       read_poses,
                                       nullptr};
