// A stage of Stockham's transform whose radix is a power of two. An item is one butterfly, which it makes in
// registers, so the data is read once for up to five levels.
#include "sim/linalg/fft/jobs.h"

PASS(butterfly_stage)
JOB(StageJob)

FN uint reversed_bits(uint place) {
    return (place & 1U) << 4U | (place & 2U) << 2U | (place & 4U) | (place & 8U) >> 2U | place >> 4U;
}

// Joins transforms of `width` points in pairs, by decimation in time.
FN void join_transforms(INOUT_ARRAY(real2, values, widest_butterfly), StageJob stage, uint width) {
    if (width >= stage.radix) return;
    UNROLL
    for (uint pair = 0U; pair < widest_butterfly / 2U; ++pair) {
        uint mode = pair % width;
        uint low = 2U * pair - mode;
        real2 turned = values[low + width];
        if (mode != 0U)
            turned = complex_product(turned, stage.twiddles.at[mode * (stage.points / (2U * width))]);
        values[low + width] = values[low] - turned;
        values[low] += turned;
    }
}

FN void run(uint item) {
    StageJob stage = job();
    uint leap = stage.points / stage.radix * stage.stride;
    uint within_line = item % leap;
    uint line = (item - within_line) * stage.radix;
    uint block = stage.span * stage.stride;
    uint within_block = within_line % block;
    uint turn = within_block / stage.stride * (stage.points / (stage.span * stage.radix));

    // The loops have a fixed length, or the values would not stay in registers.
    uint unused_bits = uint(lowest_bit(widest_butterfly / stage.radix));
    real2 values[widest_butterfly];
    UNROLL
    for (uint place = 0U; place < widest_butterfly; ++place) {
        uint part = reversed_bits(place) >> unused_bits;
        values[place] = real2(R(0.0));
        if (place < stage.radix)
            values[place] = complex_product(stage.source.at[line + within_line + part * leap],
                                            stage.twiddles.at[part * turn]);
    }
    join_transforms(values, stage, 1U);
    join_transforms(values, stage, 2U);
    join_transforms(values, stage, 4U);
    join_transforms(values, stage, 8U);
    join_transforms(values, stage, 16U);
    uint first = line + (within_line - within_block) * stage.radix + within_block;
    UNROLL
    for (uint place = 0U; place < widest_butterfly; ++place) {
        if (place < stage.radix) stage.target.at[first + place * block] = values[place];
    }
}
