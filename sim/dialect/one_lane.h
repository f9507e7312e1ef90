// Pair code with one neighbour at a time, as a GPU thread and the host run it. The CPU backend puts a
// vector of neighbours behind the same names.
#ifndef SPUME_DIALECT_ONE_LANE_H
#define SPUME_DIALECT_ONE_LANE_H

#include "sim/dialect/dialect.h"

#ifndef SPUME_LANES
#define SPUME_LANES 1

#ifdef __cplusplus
BEGIN_PORTABLE
using lane = real;
using lane3 = real3;
using lane4 = real4;
using lane_uint = uint;
END_PORTABLE
#else
#define lane real
#define lane3 real3
#define lane4 real4
#define lane_uint uint
#endif

BEGIN_PORTABLE

FN lane select(bool condition, lane if_true, lane if_false) {
    return condition ? if_true : if_false;
}

FN lane_uint flag_if(bool condition, uint flag) {
    return condition ? flag : 0U;
}

// The square root of a squared distance, which a backend may take faster.
FN lane root(lane square) {
    return sqrt(square);
}

// For a denominator that is positive and of ordinary size, which a backend may divide by faster.
FN lane quotient(lane numerator, lane denominator) {
    return numerator / denominator;
}

// For a term that was given the same value in every lane.
FN real uniform_value(lane value) {
    return value;
}

// The sum over the lanes.
FN real total(lane value) {
    return value;
}

FN real3 total(lane3 value) {
    return value;
}

END_PORTABLE

#endif
#endif
