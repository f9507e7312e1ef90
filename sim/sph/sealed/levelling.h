// A part is a body of fluid. One that is sealed keeps its volume, and has no air to give its pressure a
// level, so its mean is taken out of all that changes the pressure. Include after PASS, and its parameter
// `subject`.

FN uint subject() {
    return uint(parameters().subject);
}

FN bool is_levelling() {
    // Also at the end of a leg, where the pressure is read.
    if (subject() == gain_is_levelled)
        return is_stepping() && (is_finding_slow_terms() || control.clock.at[0].remaining == R(0.0));
    uint stage = subject() == source_is_levelled ? solve_assembling : solve_done;
    return !is_solving_viscosity() && solve_stage() == stage;
}
