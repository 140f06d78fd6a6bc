/* Vectors, rotations and screws, one to a lane. */
#ifndef AFT_PHYSICS_KERNELS_WIDE_VECTOR_H
#define AFT_PHYSICS_KERNELS_WIDE_VECTOR_H

#include "physics/kernels/wide.h"

#define TINY 1e-30F /* keeps empty lanes from dividing zero by zero */

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct wide_quat {
    wide3 axis;
    wide w;
} wide_quat;

typedef struct wide_axes {
    wide3 x, y, z;
} wide_axes;

typedef struct wide_screw {
    wide3 linear, angular;
} wide_screw;

WIDE wide3 load3(aft_lanes member[3], int lane)
{
    return (wide3){AT(member[0]), AT(member[1]), AT(member[2])};
}

WIDE void store3(aft_lanes member[3], int lane, wide3 value)
{
    AT(member[0]) = value.x;
    AT(member[1]) = value.y;
    AT(member[2]) = value.z;
}

WIDE wide3 add3(wide3 a, wide3 b)
{
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE wide3 sub3(wide3 a, wide3 b)
{
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

WIDE wide3 scale3(wide3 a, wide factor)
{
    return (wide3){a.x * factor, a.y * factor, a.z * factor};
}

WIDE wide3 add_scaled3(wide3 a, wide3 b, wide factor)
{
    return (wide3){madd(b.x, factor, a.x), madd(b.y, factor, a.y), madd(b.z, factor, a.z)};
}

WIDE wide dot3(wide3 a, wide3 b)
{
    return madd(a.z, b.z, madd(a.y, b.y, a.x * b.x));
}

/* sum + a x b */
WIDE wide3 add_cross3(wide3 sum, wide3 a, wide3 b)
{
    return (wide3){nmadd(a.z, b.y, madd(a.y, b.z, sum.x)), nmadd(a.x, b.z, madd(a.z, b.x, sum.y)),
                   nmadd(a.y, b.x, madd(a.x, b.y, sum.z))};
}

WIDE wide_quat compose(wide_quat a, wide_quat b)
{
    return (wide_quat){add_cross3(add_scaled3(scale3(a.axis, b.w), b.axis, a.w), a.axis, b.axis),
                       a.w * b.w - dot3(a.axis, b.axis)};
}

WIDE wide_axes axes_of(wide_quat q)
{
    const wide3 v = q.axis, twice = add3(v, v), turn = scale3(twice, q.w);
    const wide less_x = nmadd(twice.x, v.x, splat(1));
    return (wide_axes){
        {nmadd(twice.z, v.z, nmadd(twice.y, v.y, splat(1))), madd(twice.x, v.y, turn.z),
         madd(twice.x, v.z, -turn.y)},
        {madd(twice.x, v.y, -turn.z), nmadd(twice.z, v.z, less_x), madd(twice.y, v.z, turn.x)},
        {madd(twice.x, v.z, turn.y), madd(twice.y, v.z, -turn.x), nmadd(twice.y, v.y, less_x)}};
}

WIDE wide3 to_world(const wide_axes *axes, wide3 v)
{
    return add_scaled3(add_scaled3(scale3(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

WIDE wide3 to_local(const wide_axes *axes, wide3 v)
{
    return (wide3){dot3(axes->x, v), dot3(axes->y, v), dot3(axes->z, v)};
}

WIDE wide_screw screw_of_rows(const whole_row rows[AFT_WIDTH])
{
    wide columns[8];
    rows_to_columns(rows, columns);
    return (wide_screw){{columns[0], columns[1], columns[2]}, {columns[4], columns[5], columns[6]}};
}

/* `last` fills the eighth column. */
WIDE void rows_of_screw(wide_screw screw, wide last, whole_row rows[AFT_WIDTH])
{
    const wide columns[8] = {screw.linear.x,  screw.linear.y,  screw.linear.z,  splat(0),
                             screw.angular.x, screw.angular.y, screw.angular.z, last};
    columns_to_rows(columns, rows);
}

/* How each body b moves relative to its body a. */
WIDE wide_screw gather_motion(const aft_row *motions, const uint32_t *a, const uint32_t *b)
{
    whole_row rows[AFT_WIDTH];
    for (int i = 0; i < AFT_WIDTH; i++)
        rows[i] = ROW_AT(motions, b[i]) - ROW_AT(motions, a[i]);
    return screw_of_rows(rows);
}

/* Applies each load to body a and its opposite to body b. Lanes are taken in order, so they may
 * share bodies, and the sums do not depend on the width. */
WIDE void scatter_load(aft_row *loads, const uint32_t *a, const uint32_t *b, wide_screw load)
{
    whole_row rows[AFT_WIDTH];
    rows_of_screw(load, splat(0), rows);
#pragma GCC unroll 16
    for (int i = 0; i < AFT_WIDTH; i++) {
        ROW_AT(loads, a[i]) += rows[i];
        ROW_AT(loads, b[i]) -= rows[i];
    }
}

#endif
