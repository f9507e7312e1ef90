// Starts the solve for the pressure, once that for the viscosity is done.
#include "sim/particles/arguments.h"

BEGIN_PASS(begin_pressure)

FN void run(uint item) {
    if (stage_of(fields.tally) == solve_halfway)
        begin_system(fields.tally.at[item], pressure_system, solve_assembling);
}

END_PASS
