// Runs independent chains of multiply-adds on every lane, to measure the arithmetic a device can do.
#include "sim/core/dialect/one_lane.h"

// Enough to hide the latency of a multiply-add, and few enough for sixteen registers.
#define SPUME_CHAINS 12U
#include "sim/analysis/device/trial_job.h"

PASS(chain_arithmetic)
JOB(TrialJob)

// The first operand is 1, which the compiler cannot know. So each chain counts from 0, and the result is the
// number of multiply-adds that the item did, however many lanes it has.
FN void run(uint item) {
    real one = job().operands.at[0];
    lane chains[SPUME_CHAINS];
    UNROLL
    for (uint chain = 0U; chain < SPUME_CHAINS; ++chain) {
        chains[chain] = lane((one - R(1.0)) * real(item + chain));
    }
    for (uint lap = 0U; lap < 64U; ++lap) {
        UNROLL
        for (uint link = 0U; link < 8U; ++link) {
            UNROLL
            for (uint chain = 0U; chain < SPUME_CHAINS; ++chain) {
                chains[chain] = multiply_add(chains[chain], lane(one), lane(one));
            }
        }
    }
    lane count = lane(R(0.0));
    UNROLL
    for (uint chain = 0U; chain < SPUME_CHAINS; ++chain) count += chains[chain];
    job().results.at[item] = uniform_value(count) * real(SPUME_LANES);
}

#undef SPUME_CHAINS
