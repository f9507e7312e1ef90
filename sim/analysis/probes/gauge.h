// A gauge reduces the whole fluid to one reading.
#ifndef SPUME_ANALYSIS_PROBES_GAUGE_H
#define SPUME_ANALYSIS_PROBES_GAUGE_H

#include "sim/shapes/barrier.h"

BEGIN_PORTABLE

// These add up. Those at a point are Shepard filters: the weight is V / V0 times the shape of the kernel.
const int energy_gauge = 0;       // density * (v² / 2, -g·x, 1), with g as its vector
const int height_gauge = 1;       // the weight alone, by horizontal distance
const int pressure_gauge = 2;     // weight * compression at the point, and the count of particles
const int velocity_gauge = 3;     // weight * velocity
const int temperature_gauge = 4;  // weight * temperature
const int discharge_gauge = 5;    // weight * speed, by distance from an aperture
const int volume_gauge = 6;       // V / V0, within a region
// These take the maximum:
const int extremes_gauge = 7;  // speed, |compression|
const int front_gauge = 8;     // x·vector

struct REAL4_ALIGNED Gauge {
    real4 vector;  // a point or a direction
    real kind;
    real carrier;   // 1 + the index of the body that it moves with, or 0
    real index;     // of its aperture, or of its region
    real material;  // see is_counted
};

DECLARE_RECORDS(Gauge);
DECLARE_VECTOR_PACK(Reading, value, weight);

// Each thread reduces a share of the particles, this many shares are folded into one, and the host finishes.
// The order is fixed, so readings repeat bit for bit.
const uint gauge_fold = 64U;

struct GaugeJob {
    GaugeArray gauges;
    ReadingArray shares;
    ReadingArray folds;  // in the host's memory
    BarrierArray regions;
    Real4Array vertices;
    TreeNodeArray mesh_nodes;
    CornerArray mesh_corners;
    uint threads;  // for each gauge
};

FN Reading no_reading(int kind) {
    return Reading(real3(kind < extremes_gauge ? R(0.0) : R(-1.0e30)), R(0.0));
}

FN Reading combine_readings(int kind, Reading a, Reading b) {
    return Reading(kind < extremes_gauge ? a.value + b.value : max(a.value, b.value), a.weight + b.weight);
}

END_PORTABLE

#endif
