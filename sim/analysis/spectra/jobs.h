// What a launch of a spectral pass works on, laid out as in linalg/fft/jobs.h.
#ifndef SPUME_ANALYSIS_SPECTRA_JOBS_H
#define SPUME_ANALYSIS_SPECTRA_JOBS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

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
};

struct REAL4_ALIGNED SpectralGrid {
    real4 first_node;
    real4 node_spacing;
    real4 mode_spacing;  // in shells
    real weight_scale;   // the kernel's scale times a particle's volume
    real sharpness;      // of the kernel
};

DECLARE_RECORDS(SpectralGrid);

struct GridJob {
    SpectralGridArray geometry;
    RealArray windows;    // along x, then y, then z
    Real2Array velocity;  // a whole grid for each component
    RealArray fluid;      // the share of a node that is fluid, times the squared window
    Real4Array sums;      // solenoidal and compressive |u|², and `fluid`, for each share of each shell
    int nodes_x;
    int nodes_y;
    int nodes_z;
    uint shells;
    uint shares;
};

END_PORTABLE

#endif
