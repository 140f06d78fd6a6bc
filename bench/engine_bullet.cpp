/* Bullet as it is used for collapse: convex fragments, held by fixed joints that break. */
extern "C" {
#include "engine.h"
}

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace
{

/* Bullet's contacts are quick and steady while only the margins overlap. Each hull is shrunk by
 * its margin, which leaves its faces where they were and rounds its edges. */
constexpr double widest_margin_m = 0.01, margin_share_of_inradius = 0.25;

/* Gravity comes on slowly and is then held, so that the house starts from rest as ours does. */
constexpr double loading_s = 0.5, settling_s = 1;

struct fragment {
    std::unique_ptr<btConvexHullShape> shape;
    std::unique_ptr<btRigidBody> body;
    btTransform at_rest; /* Bullet needs a body's own axes to be its principal ones */
};

struct joint {
    std::unique_ptr<btFixedConstraint> constraint;
    double strength_n;
};

/* The world is declared last, because its destructor visits the bodies. */
struct bullet_world {
    bench_world_def def = {};
    int frame_count = 0, broken_count = 0;
    btStaticPlaneShape plane{{0, 0, 1}, 0};
    btRigidBody ground{0, nullptr, &plane};
    std::vector<fragment> fragments;
    std::vector<joint> joints; /* those that still hold */
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

btVector3 to_bullet(aft_vec3 a)
{
    return {static_cast<btScalar>(a.x), static_cast<btScalar>(a.y), static_cast<btScalar>(a.z)};
}

/* As in our solver. Bullet's own rule, the product, would make its rubble more slippery. */
btScalar lesser_friction(const btCollisionObject *a, const btCollisionObject *b)
{
    return std::min(a->getFriction(), b->getFriction());
}

double margin_m(const aft_polyhedron &shape, aft_vec3 centroid_m)
{
    double margin = widest_margin_m;
    for (int i = 0; i < shape.face_count; i++)
        margin = std::min(margin, -margin_share_of_inradius *
                                      aft_plane_distance(shape.faces[i].plane, centroid_m));
    return margin;
}

aft_status make_shape(const aft_polyhedron &shape, aft_vec3 centroid_m, fragment &made,
                      aft_error *error)
{
    const double margin = margin_m(shape, centroid_m);
    aft_plane planes[AFT_MAX_FACES];
    for (int i = 0; i < shape.face_count; i++)
        planes[i] = {shape.faces[i].plane.normal, shape.faces[i].plane.offset_m - margin};
    aft_polyhedron core;
    if (!aft_polyhedron_from_planes(aft_polyhedron_bounds(&shape), planes, shape.face_count, &core))
        return aft_fail_memory(error);
    if (core.face_count == 0)
        return aft_fail(error, AFT_ERROR_NUMERIC, "a fragment vanished inside Bullet's margin");

    made.shape = std::make_unique<btConvexHullShape>();
    made.shape->setMargin(static_cast<btScalar>(margin));
    for (int i = 0; i < core.vertex_count; i++)
        made.shape->addPoint(made.at_rest.invXform(to_bullet(core.vertices[i])), false);
    made.shape->recalcLocalAabb();
    aft_polyhedron_free(&core);
    return AFT_OK;
}

btVector3 principal_inertia_kg_m2(const aft_mass_properties &mass, double density_kg_m3,
                                  btMatrix3x3 &axes)
{
    constexpr btScalar tolerance = 1e-6F;
    constexpr int most_rotations = 50;
    btMatrix3x3 tensor;
    for (int i = 0; i < 3; i++) {
        const double *row = mass.inertia_m5[i];
        tensor[i] = to_bullet(aft_scale({row[0], row[1], row[2]}, density_kg_m3));
    }
    tensor.diagonalize(axes, tolerance, most_rotations);
    return {tensor[0][0], tensor[1][1], tensor[2][2]};
}

aft_status add_fragment(bullet_world &world, const aft_body_def &def, aft_error *error)
{
    const aft_mass_properties mass = aft_polyhedron_mass(def.shape);
    fragment made;
    made.at_rest.setOrigin(to_bullet(mass.centroid_m));
    const btVector3 inertia_kg_m2 =
        principal_inertia_kg_m2(mass, def.density_kg_m3, made.at_rest.getBasis());
    AFT_TRY(make_shape(*def.shape, mass.centroid_m, made, error));

    made.body =
        std::make_unique<btRigidBody>(static_cast<btScalar>(def.density_kg_m3 * mass.volume_m3),
                                      nullptr, made.shape.get(), inertia_kg_m2);
    made.body->setCenterOfMassTransform(made.at_rest);
    made.body->setFriction(static_cast<btScalar>(def.friction));
    made.body->setActivationState(DISABLE_DEACTIVATION);
    world.dynamics.addRigidBody(made.body.get());
    world.fragments.push_back(std::move(made));
    return AFT_OK;
}

void add_joint(bullet_world &world, const aft_bond_def &bond)
{
    btRigidBody &a = *world.fragments[bond.body_a].body;
    btRigidBody &b = bond.body_b == AFT_GROUND ? world.ground : *world.fragments[bond.body_b].body;
    btTransform face(btQuaternion::getIdentity(), to_bullet(bond.face.centre_m));
    face.getBasis() = btMatrix3x3(to_bullet(bond.face.normal), to_bullet(bond.face.axis_u),
                                  to_bullet(aft_cross(bond.face.normal, bond.face.axis_u)))
                          .transpose();
    auto constraint = std::make_unique<btFixedConstraint>(
        a, b, a.getWorldTransform().inverseTimes(face), b.getWorldTransform().inverseTimes(face));
    world.dynamics.addConstraint(constraint.get(), /*disableCollisionsBetweenLinkedBodies=*/true);
    const double strength_pa = std::max(bond.law.tensile_strength_pa, bond.law.cohesion_pa);
    world.joints.push_back({std::move(constraint), strength_pa * bond.face.area_m2});
}

void step(bullet_world &world, aft_vec3 gravity_m_s2)
{
    world.dynamics.setGravity(to_bullet(gravity_m_s2));
    world.dynamics.stepSimulation(static_cast<btScalar>(world.def.frame_s), 0);
}

void settle(bullet_world &world)
{
    for (int frame = 1; frame * world.def.frame_s < settling_s; frame++) {
        const double loaded = std::min(1.0, frame * world.def.frame_s / loading_s);
        step(world, {0, 0, -AFT_GRAVITY_M_S2 * (1 - cos(AFT_PI * loaded)) / 2});
    }
}

/* Bullet holds a moment in newton metres to the same threshold as a force in newtons. */
double carried_load(const btFixedConstraint &constraint, const btJointFeedback &load)
{
    const btVector3 arm_m = constraint.getCalculatedTransformA().getOrigin() -
                            constraint.getRigidBodyA().getCenterOfMassPosition();
    const btVector3 moment_n_m = load.m_appliedTorqueBodyA - arm_m.cross(load.m_appliedForceBodyA);
    return std::max(load.m_appliedForceBodyA.length(), moment_n_m.length());
}

/* A joint has one threshold for pushing, pulling, shearing and bending. Mortar's strength alone
 * would let the house crush under its own weight, so each joint is allowed its load at rest too. */
void set_thresholds(bullet_world &world)
{
    std::vector<btJointFeedback> loads(world.joints.size());
    for (size_t i = 0; i < loads.size(); i++)
        world.joints[i].constraint->setJointFeedback(&loads[i]);
    step(world, {0, 0, -AFT_GRAVITY_M_S2});
    for (size_t i = 0; i < loads.size(); i++) {
        btFixedConstraint &constraint = *world.joints[i].constraint;
        const double limit_n = world.joints[i].strength_n + carried_load(constraint, loads[i]);
        constraint.setBreakingImpulseThreshold(static_cast<btScalar>(limit_n * world.def.frame_s));
        constraint.setJointFeedback(nullptr);
    }
}

aft_status create(const bench_world_def *def, void **handle, aft_error *error)
{
    gCalculateCombinedFrictionCallback = lesser_friction;
    auto world = std::make_unique<bullet_world>();
    world->def = *def;
    world->dynamics.getSolverInfo().m_numIterations = BENCH_BULLET_ITERATIONS;
    world->ground.setFriction(static_cast<btScalar>(def->scene.ground_friction));
    world->dynamics.addRigidBody(&world->ground);
    for (int i = 0; i < def->scene.body_count; i++)
        AFT_TRY(add_fragment(*world, def->scene.bodies[i], error));
    for (int i = 0; i < def->scene.bond_count; i++)
        if (bench_has_strength(&def->scene.bonds[i].law)) /* a dry joint is a plain contact */
            add_joint(*world, def->scene.bonds[i]);

    settle(*world);
    if (!def->never_break)
        set_thresholds(*world);
    *handle = world.release();
    return AFT_OK;
}

void destroy(void *handle)
{
    delete static_cast<bullet_world *>(handle);
}

/* Bullet only disables a broken joint, which would go on keeping its bodies from colliding. */
void remove_broken_joints(bullet_world &world)
{
    const auto is_broken = [](const joint &link) { return !link.constraint->isEnabled(); };
    for (const joint &link : world.joints)
        if (is_broken(link)) {
            world.dynamics.removeConstraint(link.constraint.get());
            world.broken_count++;
        }
    world.joints.erase(std::remove_if(world.joints.begin(), world.joints.end(), is_broken),
                       world.joints.end());
}

aft_status advance_frame(void *handle, aft_error * /*error*/)
{
    auto &world = *static_cast<bullet_world *>(handle);
    const double middle_s = (world.frame_count++ + 0.5) * world.def.frame_s;
    aft_vec3 ground_m_s2 = {0, 0, 0};
    if (world.def.ground_acceleration_m_s2)
        ground_m_s2 = world.def.ground_acceleration_m_s2(world.def.ground_context, middle_s);
    step(world, aft_sub({0, 0, -AFT_GRAVITY_M_S2}, ground_m_s2));
    remove_broken_joints(world);
    return AFT_OK;
}

void read_poses(const void *handle, aft_pose *poses)
{
    for (const fragment &piece : static_cast<const bullet_world *>(handle)->fragments) {
        const btTransform &now = piece.body->getWorldTransform();
        const btVector3 moved_m = now.getOrigin() - piece.at_rest.getOrigin();
        const btQuaternion turn = now.getRotation() * piece.at_rest.getRotation().inverse();
        *poses++ = {{moved_m.x(), moved_m.y(), moved_m.z()},
                    {turn.x(), turn.y(), turn.z(), turn.w()}};
    }
}

int broken_count(const void *handle)
{
    return static_cast<const bullet_world *>(handle)->broken_count;
}

} // namespace

const bench_engine bench_bullet = {"Bullet",      create,     destroy,
                                   advance_frame, read_poses, broken_count};
