// The artificial viscosity, as a kinematic one. Include after PASS, since these use its arguments.

// It is sized for the fastest flow that the scene's height allows. Convection is far slower than that, and
// would be held back, so there it follows the fluid's top speed.
FN real artificial_viscosity() {
    const real margin = R(30.0);
    if (!has(feature_expansion)) return constants.artificial_viscosity;
    return constants.artificial_viscosity *
           min(margin * control.clock.at[0].speed / constants.flow_speed, R(1.0));
}

// A light fluid that a heavy one squeezes out is many times faster than the flow, and would blow up. So among
// unlike densities it grows with a pair's own speed (von Neumann and Richtmyer 1950), up to what the
// steps that it is held for allow.
FN lane squeeze_viscosity(lane speed) {
    const real gain = R(6.0);
    real held = (has(feature_solve) ? R(1.0) : real(steps_in_slow_step) + R(0.5)) * time_step();
    return min(
        gain * density_contrast(constants) * constants.artificial_viscosity / constants.flow_speed * speed,
        lane(R(0.5) * diffusive_step(constants.smoothing_length, held)));
}
