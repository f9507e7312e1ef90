// The Wendland C2 smoothing kernel (Wendland 1995), in q = r / support.
#ifndef SPUME_PHYSICS_KERNEL_H
#define SPUME_PHYSICS_KERNEL_H

#include "sim/dialect/one_lane.h"

BEGIN_PORTABLE

// W = wendland_norm / support^d * (1 - q)^4 (1 + 4 q)
FN lane wendland_shape(lane q) {
    lane t = clamp(R(1.0) - q, R(0.0), R(1.0));
    return t * t * t * t * (R(5.0) - R(4.0) * t);
}

// F = -W'(r) / r = 20 wendland_norm / support^(d + 2) * (1 - q)^3
FN lane wendland_gradient_shape(lane q) {
    lane t = clamp(R(1.0) - q, R(0.0), R(1.0));
    return t * t * t;
}

// What makes the kernel's integral over 1, 2 or 3 dimensions equal to 1.
FN real wendland_norm(int dimensions) {
    const real pi = R(3.14159265358979323846);
    return dimensions == 3 ? R(10.5) / pi : dimensions == 2 ? R(7.0) / pi : R(1.5);
}

END_PORTABLE

#endif
