// Folds the shares of each gauge into a few, and hands those to the host.
#include "sim/analysis/probes/gauge.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(fold_readings)

FN void run(uint item) {
    if (fields.clock.at[0].remaining > R(0.0)) return;
    uint folds = sizes.gauge_threads / gauge_fold;
    uint gauge = item / folds;
    int kind = kind_of(fields.gauges.at[gauge]);
    uint first = gauge * sizes.gauge_threads + item % folds;
    real4 folded = no_reading(kind);
    UNROLL
    for (uint part = 0U; part < gauge_fold; ++part) {
        folded = combine_readings(kind, folded, fields.gauge_parts.at[first + part * folds]);
    }
    fields.readings.at[item] = folded;
}

END_PASS
