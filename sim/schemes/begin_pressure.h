// Starts the solve for the pressure, once that for the viscosity is done.

PASS(begin_pressure)
ITEMS(1U)

FN void run(uint item) {
    if (solve_stage() == solve_halfway)
        begin_system(control.tally.at[item], pressure_system, solve_assembling);
}
