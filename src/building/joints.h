/* The stiffness and strength of the joint between two fragments. docs/method.md lists them. */
#ifndef AFT_BUILDING_JOINTS_H
#define AFT_BUILDING_JOINTS_H

#include "base/random.h"
#include "building/structure.h"

const aft_material *aft_fragment_material(const aft_structure *structure,
                                          const aft_fragment *fragment);

/* Sets the law of a bond whose bodies and face are known, and narrows the face of a hinge. */
void aft_choose_joint(const aft_structure *structure, double ground_friction, aft_random *random,
                      aft_bond_def *bond);

#endif
