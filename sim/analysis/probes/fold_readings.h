// Folds the shares of each gauge into a few, and hands those to the host.
#include "sim/analysis/probes/gauge.h"

PASS(fold_readings)
JOB(GaugeJob)

FN void run(uint item) {
    if (control.clock.at[0].remaining > R(0.0)) return;
    GaugeJob work = job();
    uint folds = work.threads / gauge_fold;
    uint gauge = item / folds;
    int kind = int(work.gauges.at[gauge].kind);

    uint first = gauge * work.threads + item % folds;
    Reading folded = no_reading(kind);
    UNROLL
    for (uint part = 0U; part < gauge_fold; ++part)
        folded = combine_readings(kind, folded, work.shares.at[first + part * folds]);
    work.folds.at[item] = folded;
}
