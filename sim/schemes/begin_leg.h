// Takes the length of the next leg from the host.
#include "sim/sph/schedule.h"

PASS(begin_leg)
ITEMS(1U)

FN void run(uint item) {
    start_leg(constants, control.leg_length.at[item], control.clock.at[item], control.tally.at[item]);
}
