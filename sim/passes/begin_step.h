// Decides whether this step runs, how long it is, and whether the lists must be rebuilt after it.
#include "sim/schemes/schedule.h"

BEGIN_PASS(begin_step)

FN void run(uint item) {
    Clock clock = fields.clock.at[item];
    Tally tally = fields.tally.at[item];

    if (tally.rebuilt != 0U && lists_fit(sizes, tally)) accept_rebuild(clock, tally);
    tally.rebuilt = 0U;

    tally.stepping = uint(clock.remaining > R(0.0) && tally.rebuild_due == 0U && tally.unstable == 0U);
    if (tally.stepping != 0U) {
        take_step(constants, clock, tally);
        // Starting just under the last maximum spares nearly all particles their atomic operation.
        tally.speed_bits = float_bits(R(0.9375) * clock.speed);
    }

    fields.clock.at[item] = clock;
    fields.tally.at[item] = tally;
}

END_PASS
