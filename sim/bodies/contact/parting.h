// Include after PASS, since this uses its arguments.

// A gap may close within the step. An overlap is undone over many (Baumgarte stabilisation).
FN real least_parting_speed(real gap) {
    if (gap > R(0.0)) return -gap / time_step();
    real overlap = max(-gap - contact_slop * constants.spacing, R(0.0));
    return min(R(0.02) * overlap / time_step(), R(0.002) * constants.diverged_speed);
}
