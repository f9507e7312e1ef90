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

// For a value of at most 1: the value if it is positive and the condition holds, else 0.
FN lane fraction_if(bool condition, lane value) {
#if SPUME_ON_GPU && !SPUME_FP64
    return condition ? saturate(value) : R(0.0);
#else
    return condition && int(sign_word(value)) >= 0 ? value : R(0.0);
#endif
}

// Shifts the flags up, and sets the new one if `value` is negative.
FN lane_uint push_sign(lane_uint flags, lane value) {
    return flags << 1U | sign_word(value) >> 31U;
}

// `root` and `quotient` are for the lengths and volumes of a pair: never negative, and of ordinary size.
// A GPU's own fp64 versions spend most of their time on the other cases. One step of third order takes
// an estimate of 20 bits to the last bit or two.
#if SPUME_ON_GPU && SPUME_FP64
FN lane root(lane square) {
    lane inverse = rough_inversesqrt(square + R(1.0e-36));
    lane estimate = square * inverse;
    lane error = R(1.0) - estimate * inverse;
    return estimate + estimate * error * (R(0.5) + R(0.375) * error);
}

FN lane quotient(lane numerator, lane denominator) {
    lane estimate = rough_reciprocal(denominator);
    lane error = R(1.0) - denominator * estimate;
    return numerator * (estimate + estimate * (error + error * error));
}
#else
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
