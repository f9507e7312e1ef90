// Tells the host where the run stands.
#include "sim/particles/pass.h"

BEGIN_PASS(report)
ITEMS(1U)

FN void run(uint item) {
    control.reported_clock.at[item] = control.clock.at[item];
    control.reported_tally.at[item] = control.tally.at[item];
}

END_PASS
