// A gauge reduces the whole fluid to four numbers. It is a real4: a point or a direction, and its kind in w.
#ifndef SPUME_ANALYSIS_PROBES_GAUGE_H
#define SPUME_ANALYSIS_PROBES_GAUGE_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// These add up, with weights V / V0 times the shape of the kernel:
const int energy_gauge = 0;       // density * (v² / 2, -g·x, 1), with g as its direction
const int height_gauge = 1;       // weight, by horizontal distance
const int pressure_gauge = 2;     // weight * compression at the point, 1; w: weight
const int velocity_gauge = 3;     // weight * velocity; w: weight
const int temperature_gauge = 4;  // weight * temperature; w: weight
const int discharge_gauge = 5;    // weight * speed, by distance from the aperture whose index is x
// These take the maximum:
const int extremes_gauge = 6;  // speed, |compression|
const int front_gauge = 7;     // x·direction

// One that moves with a body adds this to its kind, times 1 + the body's index.
const int gauge_kinds = 8;

FN int kind_of(real4 gauge) {
    return int(gauge.w) % gauge_kinds;
}

// Each thread reduces a share of the particles, this many shares are folded into one, and the host finishes.
// The order is fixed, so readings repeat bit for bit.
const uint gauge_fold = 64U;

FN real4 no_reading(int kind) {
    return real4(kind < extremes_gauge ? R(0.0) : R(-1.0e30));
}

FN real4 combine_readings(int kind, real4 a, real4 b) {
    return kind < extremes_gauge ? a + b : max(a, b);
}

END_PORTABLE

#endif
