// When to step, by how much, and when to rebuild the lists. The device follows this; the host runs it ahead
// only to guess what to submit, so a wrong guess costs time and changes no result.
#ifndef SPUME_SPH_SCHEDULE_H
#define SPUME_SPH_SCHEDULE_H

#include "sim/particles/constants.h"
#include "sim/particles/sizes.h"

BEGIN_PORTABLE

const uint most_steps_between_rebuilds = 20U;
// Only pressure needs the acoustic step. What changes at the speed of the flow is held for this many.
const uint steps_in_slow_step = 5U;

// dt <= cfl h / (c + max |v|), where the implicit scheme leaves out c.
FN real longest_step(Constants settings, real speed) {
    return min(settings.cfl * settings.smoothing_length / (settings.signal_speed + speed), settings.max_step);
}

// Under pressure, particles oscillate about their places, which a step must follow: dt <= 2 cfl h / sqrt(p /
// rho).
FN real pressure_signal_speed(Constants settings, Tally tally) {
    return R(0.5) * settings.fastest_sound_speed * sqrt(from_float_bits(tally.compression_bits));
}

// dt <= 0.125 h² / ν (Morris, Fox and Zhu 1997)
FN real diffusive_step(real smoothing_length, real diffusivity) {
    return R(0.125) * smoothing_length * smoothing_length / max(diffusivity, R(1.0e-30));
}

FN real viscous_step(Constants settings, real viscosity) {
    return diffusive_step(settings.smoothing_length,
                          settings.wall_gain * viscosity + settings.artificial_viscosity);
}

// The largest that the step must follow. In a heterogeneous scene the device finds it.
FN real explicit_viscosity(Constants settings, Tally tally) {
    return max(settings.viscosity, from_float_bits(tally.viscosity_bits));
}

// Sound and viscosity act on the same shortest waves, and so share one limit. It is that of a damped
// oscillator: (dt / sound's step)² + dt / viscosity's step <= 1.
FN real damped_sound_step(Constants settings, real viscosity) {
    real sound = settings.cfl * settings.smoothing_length / settings.signal_speed;
    real damping = R(0.5) * sound / diffusive_step(settings.smoothing_length, settings.wall_gain * viscosity);
    return sound / (damping + sqrt(damping * damping + R(1.0)));
}

FN real longest_step_at(Constants settings, Clock clock, Tally tally) {
    real viscosity = explicit_viscosity(settings, tally);
    return min(longest_step(settings, max(clock.speed, pressure_signal_speed(settings, tally))),
               min(viscous_step(settings, viscosity), damped_sound_step(settings, viscosity)));
}

// A rebuild reorders the particles, so one that falls due at the end of a leg waits until they are measured.
FN void schedule_rebuild(Constants settings, Clock clock, INOUT(Tally) tally) {
    bool stale =
        clock.travel >= settings.rebuild_travel || tally.steps_since_rebuild >= most_steps_between_rebuilds;
    tally.rebuild_due = uint(stale && clock.remaining > R(0.0));
}

FN void start_leg(Constants settings, real seconds, INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.remaining = seconds;
    tally.steps = 0U;
    tally.rebuilds = 0U;
    tally.leg_rounds = 0U;
    tally.leg_iterations = 0U;
    tally.leg_residual_bits = 0U;
    tally.leg_viscous_rounds = 0U;
    tally.leg_viscous_iterations = 0U;
    schedule_rebuild(settings, clock, tally);
}

FN void accept_rebuild(INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.travel = R(0.0);
    tally.rebuild_due = 0U;
    tally.steps_since_rebuild = 0U;
    tally.rebuilds += 1U;
    tally.is_sorted = 1U;
}

FN void commit_rebuild(Sizes counts, INOUT(Clock) clock, INOUT(Tally) tally) {
    if (tally.rebuilt != 0U) tally.is_sorted = 0U;
    if (tally.rebuilt != 0U && lists_fit(counts, tally)) accept_rebuild(clock, tally);
    tally.rebuilt = 0U;
}

FN bool is_ready_to_step(Clock clock, Tally tally) {
    return clock.remaining > R(0.0) && tally.rebuild_due == 0U && tally.unstable == 0U;
}

// For the passes that prepare a step, before its length is known.
FN bool is_about_to_step(Sizes counts, Clock clock, Tally tally) {
    commit_rebuild(counts, clock, tally);
    return is_ready_to_step(clock, tally) && tally.stage == solve_idle;
}

// A step that has not sought it keeps the last.
FN void commit_viscosity(INOUT(Tally) tally) {
    if (tally.next_viscosity_bits != 0U) tally.viscosity_bits = tally.next_viscosity_bits;
    tally.next_viscosity_bits = 0U;
}

// Equal steps land on the end of the leg: one short step would excite sound waves.
FN real equal_step(real seconds, real longest) {
    real steps = ceil(R(0.9999) * seconds / longest);
    return steps > R(1.0) ? seconds / steps : seconds;
}

FN void size_step(Constants settings, INOUT(Clock) clock, Tally tally) {
    clock.speed = from_float_bits(tally.speed_bits);
    clock.step = equal_step(clock.remaining, longest_step_at(settings, clock, tally));
}

// A rebuild discards the slow terms, so they wait for one that is near. A viscous force is held for no longer
// than half of the step that it allows.
FN void plan_slow_terms(Constants settings, Sizes counts, INOUT(Clock) clock, INOUT(Tally) tally) {
    bool is_rebuild_near = clock.travel > R(0.6) * settings.rebuild_travel;
    real steps = real(is_rebuild_near ? 2U * steps_in_slow_step : steps_in_slow_step);
    real longest = min((steps + R(0.5)) * clock.step,
                       R(0.5) * viscous_step(settings, explicit_viscosity(settings, tally)));
    bool is_always_slow = (counts.features & (feature_solve | feature_shear_dependence)) != 0U;
    tally.is_slow_step = uint(is_always_slow || tally.steps_since_rebuild == 0U ||
                              clock.since_slow_step + clock.step > longest);
    clock.slow_span = clock.since_slow_step;
}

FN void plan_step(Constants settings, Sizes counts, INOUT(Clock) clock, INOUT(Tally) tally) {
    commit_viscosity(tally);
    size_step(settings, clock, tally);
    plan_slow_terms(settings, counts, clock, tally);
}

// From 0 for one fluid to nearly 1 for water and air.
FN real density_contrast(Constants settings) {
    real root_of_ratio = settings.sound_speed / settings.fastest_sound_speed;
    return R(1.0) - root_of_ratio * root_of_ratio;
}

// The projection's pressure goes as 1 / dt, so a very short step would give a spike. A leg that is shorter
// than the usual step therefore gets the pressure of that step. Air that outruns the flow shortens the step
// too, and its spike would shorten the next one, without end. So that gets half of the flow's own step.
FN real pressure_span(Constants settings, Clock clock, Tally tally) {
    real usual = equal_step(settings.usual_leg, longest_step_at(settings, clock, tally));
    bool is_whole_leg = tally.steps == 0U && clock.step == clock.remaining;
    real outrun = clamp(clock.speed / max(settings.flow_speed, R(1.0e-20)) - R(1.0), R(0.0), R(1.0));
    real of_flow = min(longest_step(settings, settings.flow_speed),
                       viscous_step(settings, explicit_viscosity(settings, tally)));
    return max(is_whole_leg && clock.step < R(0.9) * usual ? usual : clock.step,
               R(0.5) * density_contrast(settings) * outrun * of_flow);
}

FN void take_step(Constants settings, INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.remaining -= clock.step;
    clock.travel += clock.step * max(clock.speed, settings.least_pace);
    clock.since_slow_step = clock.step + (tally.is_slow_step != 0U ? R(0.0) : clock.since_slow_step);

    tally.steps += 1U;
    tally.steps_since_rebuild += 1U;
    schedule_rebuild(settings, clock, tally);
}

END_PORTABLE

#endif
