// The artificial viscosity, as a kinematic one. Include after PASS, since these use its arguments.

// It is sized for the fastest flow that the scene's height allows. Convection is far slower than that, and
// would be held back, so there it follows the fluid's top speed.
FN real artificial_viscosity() {
    const real margin = R(30.0);
    if (!has(feature_expansion)) return constants.artificial_viscosity;
    return constants.artificial_viscosity *
           min(margin * control.clock.at[0].speed / constants.flow_speed, R(1.0));
}

// The most that the steps allow for which a viscous force is held.
FN real largest_held_viscosity() {
    real held = (has(feature_solve) ? R(1.0) : real(steps_in_slow_step) + R(0.5)) * time_step();
    return R(0.5) * diffusive_step(constants.smoothing_length, held);
}

// A light fluid that a heavy one squeezes out is many times faster than the flow, and would blow up. So among
// unlike densities it grows with a pair's own speed (von Neumann and Richtmyer 1950).
FN lane squeeze_viscosity(lane speed) {
    const real gain = R(6.0);
    return min(
        gain * density_contrast(constants) * constants.artificial_viscosity / constants.flow_speed * speed,
        lane(largest_held_viscosity()));
}
