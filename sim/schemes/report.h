// Tells the host where the run stands.
#include "sim/particles/arguments.h"

BEGIN_PASS(report)

FN void run(uint item) {
    fields.reported_clock.at[item] = fields.clock.at[item];
    fields.reported_tally.at[item] = fields.tally.at[item];
}

END_PASS
