// Include after PASS, since these use its arguments.
//
// For each leg, the host writes what is prescribed as paths of knots. A path is its start, and then the
// displacement from there at evenly spaced times. Paths are numbered from 1.

FN uint path_start(real path) {
    return (uint(path) - 1U) * (uint(bodies.path_intervals.at[0]) + 2U);
}

FN Knot displacement_along_path(real path, real remaining) {
    real intervals = bodies.path_intervals.at[0];
    real place = intervals * (R(1.0) - remaining / control.leg_length.at[0]);
    real interval = clamp(floor(place), R(0.0), intervals - R(1.0));
    uint knot = path_start(path) + 1U + uint(interval);
    Knot before = bodies.knots.at[knot];
    Knot after = bodies.knots.at[knot + 1U];
    real share = place - interval;
    return Knot(before.centre + share * (after.centre - before.centre),
                before.angle + share * (after.angle - before.angle));
}
