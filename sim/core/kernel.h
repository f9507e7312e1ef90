// The Wendland C2 smoothing kernel (Wendland 1995), in the closeness t = 1 - r / support.
#ifndef SPUME_CORE_KERNEL_H
#define SPUME_CORE_KERNEL_H

#include "sim/core/dialect/one_lane.h"

BEGIN_PORTABLE

// Particle i and its neighbour j. A term gives what one pair adds to a sum over j, up to a factor that is the
// same for all pairs. In it, `shape` stands for F and `volume` for V_j.
struct Pair {
    lane3 offset;  // x_ij = x_i - x_j
    lane distance_squared;
    lane closeness;  // 1 - distance / support; 0 beyond the support
};

// The pair once its offset has changed by `way`. One that is out of reach stays so.
FN Pair moved_on(Pair pair, lane3 way, real inverse_support) {
    pair.offset += way;
    pair.distance_squared = squared_length(pair.offset);
    // In fp64, a GPU's closeness of 0 is only below 1e-308.
    lane reach = select(pair.closeness > R(1.0e-30), R(1.0), R(0.0));
    pair.closeness = fraction_left(reach, root(pair.distance_squared), inverse_support);
    return pair;
}

// W = wendland_scale * t⁴ (5 - 4 t)
FN lane wendland_quintic(lane t) {
    return t * t * t * t * (R(5.0) - R(4.0) * t);
}

// F = -W'(r) / r = wendland_gradient_scale * t³
FN lane wendland_cubic(lane t) {
    return t * t * t;
}

// W / wendland_scale, at q = r / support.
FN real wendland_shape(real q) {
    return uniform_value(wendland_quintic(max(R(1.0) - q, R(0.0))));
}

// What makes the kernel's integral over 1, 2 or 3 dimensions equal to 1.
FN real wendland_scale(int dimensions, real support) {
    const real pi = R(3.14159265358979323846);
    if (dimensions == 1) return R(1.5) / support;
    if (dimensions == 2) return R(7.0) / (pi * support * support);
    return R(10.5) / (pi * support * support * support);
}

FN real wendland_gradient_scale(int dimensions, real support) {
    return R(20.0) * wendland_scale(dimensions, support) / (support * support);
}

END_PORTABLE

#endif
