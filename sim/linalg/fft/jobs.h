// What each launch of a transform works on. A job holds addresses and then whole numbers, which
// gives it one layout in either precision. A complex number is a real2.
#ifndef SPUME_LINALG_FFT_JOBS_H
#define SPUME_LINALG_FFT_JOBS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

FN real2 complex_product(real2 a, real2 b) {
    return real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

const uint widest_butterfly = 32U;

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

END_PORTABLE

#endif
