// Takes the length of the next leg from the host.
#include "sim/arguments.h"

BEGIN_PASS(begin_leg)

FN void run(uint item) {
    fields.clock.at[item].remaining = fields.leg_length.at[item];
    fields.tally.at[item].steps = 0U;
    fields.tally.at[item].rebuilds = 0U;
}

END_PASS
