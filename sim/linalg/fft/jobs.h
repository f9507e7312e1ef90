// What each launch of a spectral pass works on. A job holds addresses and then whole numbers, in pairs, which
// gives it one layout in either precision. A complex number is a real2.
#ifndef SPUME_LINALG_FFT_JOBS_H
#define SPUME_LINALG_FFT_JOBS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

FN real2 complex_product(real2 a, real2 b) {
    return real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// These two work along lines, whose points lie `stride` apart.
struct StageJob {
    Real2Array source;
    Real2Array target;
    Real2Array twiddles;  // exp(-2 pi i k / points)
    uint points;
    uint stride;
    uint span;  // of the transforms that the stages before have made
    uint radix;
};

struct ChirpJob {
    Real2Array source;
    Real2Array target;
    Real2Array factors;
    uint source_points;
    uint target_points;
    uint stride;
    uint conjugates;
};

struct FramesJob {
    RealArray samples;
    RealArray imaginary_samples;
    RealArray weights;
    Real2Array means;
    Real2Array frames;
    uint first_sample;
    uint frame_count;
    uint window;
    uint hop;
    uint is_complex;
    uint unused_0;
};

struct GridJob {
    Real4Array geometry;  // at the indices below
    RealArray windows;    // along x, then y, then z
    Real2Array velocity;  // a whole grid for each component
    RealArray fluid;      // the share of a node that is fluid, times the squared window
    Real4Array sums;      // solenoidal and compressive |u|², and `fluid`, for each share of each shell
    int nodes_x;
    int nodes_y;
    int nodes_z;
    uint shells;
    uint shares;
    uint unused_0;
};

const uint first_node = 0U;    // w: the kernel's scale times a particle's volume
const uint node_spacing = 1U;  // w: the kernel's sharpness
const uint mode_spacing = 2U;  // in shells

DECLARE_ARRAY(StageJobArray, StageJob, 8);
DECLARE_ARRAY(ChirpJobArray, ChirpJob, 8);
DECLARE_ARRAY(FramesJobArray, FramesJob, 8);
DECLARE_ARRAY(GridJobArray, GridJob, 8);

END_PORTABLE

#endif
