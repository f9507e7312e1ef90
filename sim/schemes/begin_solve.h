// Starts the solve for the next step, unless one is under way. The clock moves on only once it is done.
#include "sim/sph/schedule.h"

PASS(begin_solve)
ITEMS(1U)

FN void run(uint item) {
    Clock clock = control.clock.at[item];
    Tally tally = control.tally.at[item];

    commit_rebuild(sizes, clock, tally);
    if (is_ready_to_step(clock, tally) && tally.stage == solve_idle) {
        plan_step(constants, sizes, clock, tally);
        solver.solve.at[item].span = pressure_span(constants, clock, tally);
        begin_system(tally, has(feature_implicit_viscosity) ? 0U : pressure_system, solve_assembling);
    }
    tally.stepping = 0U;

    control.clock.at[item] = clock;
    control.tally.at[item] = tally;
}
