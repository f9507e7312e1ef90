// Pair code with one neighbour at a time, as a GPU thread and the host run it. The CPU backend puts a
// vector of neighbours behind the same names.
#ifndef SPUME_CORE_DIALECT_ONE_LANE_H
#define SPUME_CORE_DIALECT_ONE_LANE_H

#include "sim/core/dialect/dialect.h"

#ifndef SPUME_LANES
#define SPUME_LANES 1

#ifdef __cplusplus
BEGIN_PORTABLE
using lane = real;
using lane3 = real3;
using lane4 = real4;
END_PORTABLE
#else
#define lane real
#define lane3 real3
#define lane4 real4
#endif

BEGIN_PORTABLE

FN lane select(bool condition, lane if_true, lane if_false) {
    return condition ? if_true : if_false;
}

// Never quite 0, so that `root` has no special case.
FN lane squared_length(lane3 vector) {
    return vector.x * vector.x + R(1.0e-36) + vector.y * vector.y + vector.z * vector.z;
}

// Pair code spends most of its time in these:
//
//   multiply_add(a, b, c)       a b + c, where it matters which product is fused
//   fraction_left(whole, a, b)  max(whole - a b, 0), for a whole of 0 or 1
//   negative_part(a)            min(a, 0)
//   root(a), quotient(a, b)     for lengths and volumes, which are positive and of ordinary size
#if SPUME_ON_GPU
#include "sim/core/dialect/gpu_pair_math.h"
#else
FN lane multiply_add(lane a, lane b, lane c) {
    return a * b + c;
}

FN lane fraction_left(lane whole, lane a, lane b) {
    return max(whole - a * b, R(0.0));
}

FN lane negative_part(lane value) {
    return min(value, R(0.0));
}

FN lane root(lane square) {
    return sqrt(square);
}

FN lane quotient(lane numerator, lane denominator) {
    return numerator / denominator;
}
#endif

// For a term that was given the same value in every lane.
FN real uniform_value(lane value) {
    return value;
}

END_PORTABLE

#endif
#endif
