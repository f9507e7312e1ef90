// Ends a round: from its sums, it sets the stage and the coefficients of the next.

PASS(end_iteration)
ITEMS(1U)

FN uint take_norms(INOUT(Solve) solve, Tally tally, real4 sum) {
    if (tally.row_capacity > sizes.row_capacity) return solve_idle;
    // A strain of 1e-12 is as good as none, and the products of less would underflow.
    solve.scale = max(max(sum[residual_sum], sum[reference_sum]), R(1.0e-24) * (sum[row_count] + R(1.0)));
    solve.alpha = R(0.0);
    return solve_starting;
}

FN uint plan_iteration(INOUT(Solve) solve, INOUT(Tally) tally, real4 sum) {
    bool is_fresh = solve.alpha == R(0.0);
    solve.beta = is_fresh ? R(0.0) : sum[gamma_sum] / solve.gamma;
    real curvature = is_fresh ? sum[delta_sum] : sum[delta_sum] - solve.beta * sum[gamma_sum] / solve.alpha;
    if (!(curvature > R(0.0)) || tally.iterations == most_iterations) return solve_failed;
    solve.alpha = sum[gamma_sum] / curvature;
    solve.gamma = sum[gamma_sum];
    tally.iterations += 1U;
    return solve_iterating;
}

FN uint next_stage(INOUT(Solve) solve, INOUT(Tally) tally, real4 sum) {
    if (tally.stage == solve_next_component) {
        if (real(tally.system + 1U) == constants.dimensions)
            return has(feature_implicit_pressure) ? solve_halfway : solve_done;
        begin_system(tally, tally.system + 1U, solve_assembling);
    }
    if (tally.stage == solve_assembling) return take_norms(solve, tally, sum);

    // In deep water the solution dwarfs the right-hand side, and merely rounding it leaves a residual.
    real scale =
        tally.stage == solve_checking ? max(solve.scale, R(1.0e-6) * sum[reference_sum]) : solve.scale;
    real residual = sqrt(sum[residual_sum] / scale);
    tally.residual_bits = float_bits(residual);
    if (tally.stage != solve_iterating && residual <= constants.tolerance) return solve_done;
    // The recurrence aims a little lower, so that rounding seldom fails the check.
    bool is_close = residual <= R(0.9) * constants.tolerance;
    if (tally.stage != solve_checking && !is_close) return plan_iteration(solve, tally, sum);

    solve.alpha = R(0.0);
    solve.beta = R(0.0);
    if (tally.stage != solve_checking) return solve_checking;
    tally.failed_checks += 1U;
    return tally.failed_checks < most_failed_checks ? solve_iterating : solve_failed;
}

FN void run(uint item) {
    Tally tally = control.tally.at[item];
    if (!is_solving(tally.stage)) return;
    Solve solve = solver.solve.at[item];
    bool was_switching = tally.stage == solve_next_component;
    uint stage = next_stage(solve, tally, sum_of(solver.product_folds, 0U, 1U, sizes.sum_folds));
    tally.stage = stage;
    tally.multiplying = uint(is_solving(stage));
    tally.leg_rounds += 1U;
    if (tally.system != pressure_system) {
        tally.leg_viscous_rounds += 1U;
        if (stage == solve_done && !was_switching) {
            tally.leg_viscous_iterations += tally.iterations;
            tally.stage = solve_next_component;
        }
    } else if (stage == solve_done) {
        tally.leg_iterations += tally.iterations;
        tally.leg_residual_bits = max(tally.leg_residual_bits, tally.residual_bits);
    }
    solver.solve.at[item] = solve;
    control.tally.at[item] = tally;
}
