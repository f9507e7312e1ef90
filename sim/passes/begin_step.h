// Decides whether this step runs, how long it is, and whether the lists must be rebuilt after it.
#include "sim/schemes/schedule.h"

BEGIN_PASS(begin_step)

FN void run(uint item) {
    Clock clock = fields.clock.at[item];
    Tally tally = fields.tally.at[item];

    take_up_rebuild(sizes, clock, tally);
    tally.stepping =
        uint(is_ready_to_step(clock, tally) && (sizes.implicit == 0U || tally.stage == solve_done));
    if (tally.stepping != 0U) {
        tally.stage = solve_idle;
        take_step(constants, clock, tally);
        // Starting just under the last maximum spares nearly all particles their atomic operation.
        tally.speed_bits = float_bits(R(0.9375) * clock.speed);
    }

    fields.clock.at[item] = clock;
    fields.tally.at[item] = tally;
}

END_PASS
