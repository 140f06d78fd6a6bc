#include "building/joints.h"

#include "building/carpentry.h"

/* An upright crack through several courses must pull bricks out along their beds. Eurocode 6 rates
 * masonry two to four times stronger in bending across such a crack than along a bed joint. */
#define TOOTHED_STRENGTH 3.0
#define TOOTHED_ENERGY 6.0

/* Workmanship varies, and weak joints are where cracks gather. */
#define MORTAR_SCATTER 0.25

#define HINGE_HALF_WIDTH_M 0.005
#define SHORTEST_REACH_M 1e-3

/* A carpentry joint, for each metre of its length. It holds little moment, and gives way slowly. */
typedef struct fixing {
    double normal_stiffness_n_m2, shear_stiffness_n_m2;
    double pull_n_m, shear_n_m;
    double travel_m; /* until it holds nothing */
} fixing;

/* Nailed boards or battens between one strip of joists and the next. In shear they are a diaphragm
 * of single straight sheathing: 350 kN/m, here divided by the strips' spacing, and 1.75 kN/m. */
static const fixing boards = {20e6, 0.35e6, 4e3, 1.75e3, 0.06};
static const fixing ridge = {20e6, 5e6, 3e3, 4e3, 0.06};

/* Joist ends in their pockets, and rafters on their wall plate. Friction under their own load holds
 * them, and they come free after sliding their bearing length. */
static const fixing seat = {30e6, 20e6, 1.5e3, 40e3, 0.1};

/* A roof on a wall that runs the same way as its rafters, where only the battens are bedded. */
static const fixing verge = {10e6, 0.35e6, 0.5e3, 1e3, 0.1};

/* What wall ties add to the pull of a seat, or give to the side of a floor, by code level. */
static const double tie_n_m[] = {0, 4e3, 12e3, 25e3};

const aft_material *aft_fragment_material(const aft_structure *structure,
                                          const aft_fragment *fragment)
{
    const aft_building_def *def = &structure->buildings.items[fragment->building].def;
    if (fragment->part == AFT_PART_LINTEL)
        return &def->lintel;
    const bool timber = fragment->part == AFT_PART_FLOOR || fragment->part == AFT_PART_ROOF;
    return timber ? &def->timber : &def->material;
}

static bool is_deck(const aft_fragment *fragment)
{
    return fragment->part == AFT_PART_FLOOR || fragment->part == AFT_PART_ROOF;
}

static double reach_m(const aft_fragment *fragment, const aft_bond_face *face)
{
    return aft_max(fabs(aft_dot(aft_sub(face->centre_m, fragment->site_m), face->normal)),
                   SHORTEST_REACH_M);
}

/* The joint's spring is the material between a fragment's site and the face. With equal normal and
 * shear springs a Voronoi lattice carries uniform stress exactly, as a solid of zero Poisson's
 * ratio (Bolander and Saito 1998). Coursed blocks share a shear strain between bed and head joints,
 * so there the spring is twice the shear modulus. */
static aft_bond_law half_joint(const aft_structure *structure, const aft_fragment *fragment,
                               const aft_bond_face *face)
{
    const aft_material *material = aft_fragment_material(structure, fragment);
    double shear_pa = material->young_modulus_pa, solid = 1;
    if (is_deck(fragment)) {
        solid = (fragment->part == AFT_PART_ROOF ? AFT_DECK_ROOF : AFT_DECK_FLOOR).joist_fraction;
        shear_pa = material->shear_modulus_pa;
    } else if (material->course_height_m > 0) {
        shear_pa = 2 * material->shear_modulus_pa;
    }
    return (aft_bond_law){
        .normal_stiffness_pa_m = solid * material->young_modulus_pa / reach_m(fragment, face),
        .shear_stiffness_pa_m = solid * shear_pa / reach_m(fragment, face),
        .tensile_strength_pa = solid * material->tensile_strength_pa,
        .compressive_strength_pa = solid * material->compressive_strength_pa,
        .cohesion_pa = solid * material->cohesion_pa,
        .friction = material->friction,
        .fracture_energy_n_m = solid * material->fracture_energy_n_m,
        .shear_fracture_energy_n_m = solid * material->shear_fracture_energy_n_m,
        .damping_ratio = material->damping_ratio,
    };
}

/* Springs in series, which fail as the weaker does. */
static aft_bond_law join_halves(aft_bond_law a, aft_bond_law b)
{
    aft_bond_law law = a.tensile_strength_pa <= b.tensile_strength_pa ? a : b;
    law.normal_stiffness_pa_m = 1 / (1 / a.normal_stiffness_pa_m + 1 / b.normal_stiffness_pa_m);
    law.shear_stiffness_pa_m = 1 / (1 / a.shear_stiffness_pa_m + 1 / b.shear_stiffness_pa_m);
    law.compressive_strength_pa = aft_min(a.compressive_strength_pa, b.compressive_strength_pa);
    law.friction = aft_min(a.friction, b.friction);
    return law;
}

static void scale_strength(aft_bond_law *law, double strength, double energy)
{
    law->tensile_strength_pa *= strength;
    law->cohesion_pa *= strength;
    law->fracture_energy_n_m *= energy;
    law->shear_fracture_energy_n_m *= energy;
}

/* Narrows the face to a line along `line`, and spreads the fixing over it. */
static void apply_fixing(aft_bond_def *bond, fixing joint, aft_vec3 line)
{
    aft_bond_face *face = &bond->face;
    const double along_u = fabs(aft_dot(face->axis_u, line));
    const double half_length_m =
        hypot(face->half_u_m * along_u, face->half_v_m * sqrt(aft_max(0, 1 - along_u * along_u)));
    face->axis_u = line;
    face->half_u_m = half_length_m;
    face->half_v_m = HINGE_HALF_WIDTH_M;

    const double per_area = 2 * half_length_m / face->area_m2;
    aft_bond_law *law = &bond->law;
    law->normal_stiffness_pa_m = per_area * joint.normal_stiffness_n_m2;
    law->shear_stiffness_pa_m = per_area * joint.shear_stiffness_n_m2;
    law->tensile_strength_pa = per_area * joint.pull_n_m;
    law->cohesion_pa = per_area * joint.shear_n_m;
    law->fracture_energy_n_m = law->tensile_strength_pa * joint.travel_m / 2;
    law->shear_fracture_energy_n_m = law->cohesion_pa * joint.travel_m / 2;
}

/* A joint's share of a fixing that is spread over the depth of a deck. */
static fixing share_of(fixing joint, double share)
{
    return (fixing){joint.normal_stiffness_n_m2 * share, joint.shear_stiffness_n_m2 * share,
                    joint.pull_n_m * share, joint.shear_n_m * share, joint.travel_m};
}

static void join_decks(const aft_fragment *a, const aft_fragment *b, aft_bond_def *bond)
{
    const aft_vec3 normal = bond->face.normal;
    const bool end_to_end = fabs(aft_dot(normal, a->grain)) > 0.5;
    if (end_to_end && aft_dot(a->grain, b->grain) > 0.99)
        return; /* the joists run on through */
    fixing joint = end_to_end ? ridge : boards;
    if (!end_to_end)
        joint.shear_stiffness_n_m2 /= reach_m(a, &bond->face) + reach_m(b, &bond->face);
    const aft_vec3 along_grain = aft_add_scaled(a->grain, normal, -aft_dot(a->grain, normal));
    apply_fixing(bond, joint, end_to_end ? aft_perpendicular(normal) : aft_normalize(along_grain));
}

static void seat_deck(const aft_fragment *deck, const aft_fragment *wall, aft_code_level code,
                      aft_bond_def *bond)
{
    const aft_vec3 normal = bond->face.normal;
    fixing joint = seat;
    joint.pull_n_m += tie_n_m[code];
    if (deck->part == AFT_PART_ROOF) {
        if (fabs(aft_dot(wall->grain, deck->grain)) > 0.8) {
            joint = verge;
            joint.pull_n_m += tie_n_m[code];
            joint.shear_n_m += tie_n_m[code];
        }
        const aft_vec3 line = aft_add_scaled(wall->grain, normal, -aft_dot(wall->grain, normal));
        apply_fixing(bond, joint, aft_length(line) > 0.1 ? aft_normalize(line) : bond->face.axis_u);
        return;
    }
    if (fabs(aft_dot(normal, deck->grain)) < 0.1) /* beside the joists, held by ties alone */
        joint = (fixing){seat.normal_stiffness_n_m2, boards.shear_stiffness_n_m2, tie_n_m[code],
                         tie_n_m[code], seat.travel_m};
    const double depth_m =
        aft_min(deck->top_m, wall->top_m) - aft_max(deck->bottom_m, wall->bottom_m);
    apply_fixing(bond, share_of(joint, aft_clamp(depth_m / AFT_DECK_FLOOR.depth_m, 0.01, 1)),
                 aft_perpendicular(normal));
}

static void join_masonry(const aft_building_def *def, const aft_fragment *a, const aft_fragment *b,
                         aft_bond_def *bond)
{
    const bool upright = fabs(bond->face.normal.z) < 0.5;
    const bool butted =
        a->part != b->part &&
        (def->code == AFT_CODE_PRE || a->part == AFT_PART_LINTEL || b->part == AFT_PART_LINTEL);
    const double height_m = aft_min(a->top_m, b->top_m) - aft_max(a->bottom_m, b->bottom_m);
    if (upright && !butted && def->material.course_height_m > 0 &&
        height_m > 1.5 * def->material.course_height_m)
        scale_strength(&bond->law, TOOTHED_STRENGTH, TOOTHED_ENERGY);
}

/* The normal of the nearest two opposite faces, which a cell has if it spans its member. */
static aft_vec3 through_thickness(const aft_polyhedron *shape)
{
    aft_vec3 direction = {0};
    double thinnest_m = INFINITY;
    for (int i = 0; i < shape->face_count; i++)
        for (int j = 0; j < i; j++) {
            const aft_plane a = shape->faces[i].plane, b = shape->faces[j].plane;
            if (aft_dot(a.normal, b.normal) < -1 + 1e-12 && a.offset_m + b.offset_m < thinnest_m) {
                thinnest_m = a.offset_m + b.offset_m;
                direction = a.normal;
            }
        }
    return direction;
}

/* A cut through a solid warps, so it twists as Saint-Venant found for a bar, but no more easily
 * than a plate of its thickness does. Held flat, as a joint between blocks is, each oblique cut
 * would stiffen a plate in bending, and shorten its period by up to a tenth. */
static double warping_radius_m(const aft_fragment *fragment, const aft_bond_face *face)
{
    const aft_vec3 through = through_thickness(&fragment->shape);
    const double u_m = face->half_u_m, v_m = face->half_v_m;
    const double plate_m = hypot(u_m * aft_dot(through, face->axis_u),
                                 v_m * aft_dot(through, aft_cross(face->normal, face->axis_u)));
    return aft_max(sqrt(2) * u_m * v_m / hypot(u_m, v_m), plate_m) / sqrt(3);
}

void aft_choose_joint(const aft_structure *structure, double ground_friction, aft_random *random,
                      aft_bond_def *bond)
{
    const aft_fragment *a = &structure->fragments.items[bond->body_a];
    const aft_building_def *def = &structure->buildings.items[a->building].def;
    bond->law = half_joint(structure, a, &bond->face);
    if (bond->body_b == AFT_GROUND) {
        bond->law.friction = aft_min(bond->law.friction, ground_friction);
        bond->law.fracture_energy_n_m = 0; /* one smooth bed on a footing, which lets go at once */
        if (def->foundation == AFT_FOUNDATION_NONE)
            scale_strength(&bond->law, 0, 0);
        return;
    }
    const aft_fragment *b = &structure->fragments.items[bond->body_b];
    bond->law = join_halves(bond->law, half_joint(structure, b, &bond->face));
    if (a->building != b->building) {
        scale_strength(&bond->law, 0, 0);
    } else if (is_deck(a) && is_deck(b)) {
        join_decks(a, b, bond);
    } else if (is_deck(a) || is_deck(b)) {
        seat_deck(is_deck(a) ? a : b, is_deck(a) ? b : a, def->code, bond);
    } else {
        if (def->material.course_height_m == 0)
            bond->law.twist_radius_m = warping_radius_m(a, &bond->face);
        join_masonry(def, a, b, bond);
        const double scatter = 1 + aft_random_between(random, -MORTAR_SCATTER, MORTAR_SCATTER);
        if (def->kind != AFT_BUILDING_BOXES)
            scale_strength(&bond->law, scatter, scatter);
    }
}
