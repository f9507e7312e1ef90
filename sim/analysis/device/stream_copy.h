// Copies one array to another, to measure the bandwidth of a device's memory.
#include "sim/analysis/device/trial_job.h"
#include "sim/particles/pass.h"

BEGIN_PASS(stream_copy)
JOB(TrialJob)

FN void run(uint item) {
    as_real4s(job().results).at[item] = as_real4s(job().operands).at[item];
}

END_PASS
