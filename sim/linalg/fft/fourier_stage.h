// One stage of Stockham's fast Fourier transform, of any radix. An item is one point of the result.
#include "sim/linalg/fft/jobs.h"

PASS(fourier_stage)
JOB(StageJob)

FN void run(uint item) {
    StageJob stage = job();
    uint point = item / stage.stride % stage.points;
    uint span = stage.span * stage.radix;
    uint mode = point % span;
    uint source = item + (point / span * stage.span + mode % stage.span - point) * stage.stride;
    uint leap = stage.points / stage.radix * stage.stride;
    uint turn = mode * (stage.points / span);

    real2 sum = stage.source.at[source];
    uint angle = 0U;
    for (uint part = 1U; part < stage.radix; ++part) {
        angle += turn;
        if (angle >= stage.points) angle -= stage.points;
        sum += complex_product(stage.source.at[source + part * leap], stage.twiddles.at[angle]);
    }
    stage.target.at[item] = sum;
}
