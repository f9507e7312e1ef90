// The steps round the two transforms of Bluestein's method: each line is multiplied by the factors, and
// padded with zeros or cut short.
#include "sim/linalg/fft/jobs.h"

PASS(apply_chirp)
JOB(ChirpJob)

FN void run(uint item) {
    ChirpJob chirp = job();
    uint point = item / chirp.stride % chirp.target_points;
    uint line = item / chirp.stride / chirp.target_points;
    real2 value = real2(R(0.0));
    if (point < chirp.source_points) {
        value = chirp.source.at[(line * chirp.source_points + point) * chirp.stride + item % chirp.stride];
        if (chirp.conjugates != 0U) value.y = -value.y;
        value = complex_product(value, chirp.factors.at[point]);
    }
    chirp.target.at[item] = value;
}
