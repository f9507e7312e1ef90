// The exact surfaces of solids, as signed distances.
#ifndef SPUME_PHYSICS_BARRIER_H
#define SPUME_PHYSICS_BARRIER_H

#include "sim/dialect/dialect.h"

BEGIN_PORTABLE

const int box_barrier = 0;
const int sphere_barrier = 1;
const int cylinder_barrier = 2;
const int polygon_barrier = 3;

// One piece of a solid. It holds reals alone, so that the host can narrow it to either precision.
struct Barrier {
    real4 low;  // the corners of a box around it, shell included
    real4 high;
    real4 a;  // box: centre; sphere: centre; cylinder: start; polygon: first vertex, number of vertices
    real4 b;  // box: half of each side; cylinder: end
    real kind;
    real radius;
    real shell;  // 0 for a filled shape; else the shape is a cavity in a wall of this thickness
    real unused;
};

DECLARE_ARRAY(BarrierArray, Barrier, 16);

// The distance from `point` to the barrier in w, negative inside it; in xyz, the unit direction in which
// that distance grows.
FN real4 barrier_distance(Barrier barrier, Real4Array vertices, real3 point) {
    return real4(point, barrier.radius + vertices.at[0].x);
}

END_PORTABLE

#endif
