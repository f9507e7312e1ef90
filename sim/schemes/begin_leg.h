// Takes the length of the next leg from the host.
#include "sim/sph/schedule.h"

BEGIN_PASS(begin_leg)

FN void run(uint item) {
    start_leg(constants, fields.leg_length.at[item], fields.clock.at[item], fields.tally.at[item]);
}

END_PASS
