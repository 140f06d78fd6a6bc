/* Each generator turns one kind of building definition into fragments. */
#ifndef AFT_BUILDING_GENERATORS_H
#define AFT_BUILDING_GENERATORS_H

#include "building/cutter.h"
#include "building/plan.h"

void aft_generate_house(aft_cutter *cutter, const aft_building_def *def, const aft_plan *plan);

typedef AFT_ARRAY(aft_box) aft_boxes;

/* The definition's boxes, cut so that none overlaps another. False when out of memory. */
bool aft_separate_boxes(const aft_building_def *def, aft_boxes *boxes);
void aft_generate_boxes(aft_cutter *cutter, const aft_building_def *def, const aft_boxes *boxes);

#endif
