// Copies one array to another, to measure the bandwidth of a device's memory.
#include "sim/analysis/device/trial_job.h"

PASS(stream_copy)
JOB(TrialJob)

FN void run(uint item) {
    as_real4s(job().results).at[item] = as_real4s(job().operands).at[item];
}
