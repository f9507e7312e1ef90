// Starts the solve for the next step, unless one is under way. The clock moves on only once it is done.
#include "sim/sph/schedule.h"

BEGIN_PASS(begin_solve)

FN void run(uint item) {
    Clock clock = fields.clock.at[item];
    Tally tally = fields.tally.at[item];

    take_up_rebuild(sizes, clock, tally);
    if (is_ready_to_step(clock, tally) && tally.stage == solve_idle) {
        take_up_viscosity(tally);
        size_step(constants, clock, tally);
        fields.solve.at[item].span = pressure_span(constants, clock, tally);
        begin_system(tally, sizes.viscous_solve != 0U ? 0U : pressure_system, solve_assembling);
    }
    tally.stepping = 0U;

    fields.clock.at[item] = clock;
    fields.tally.at[item] = tally;
}

END_PASS
