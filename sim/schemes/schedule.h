// When to step, by how much, and when to rebuild the lists. The device follows this; the host runs it ahead
// only to guess what to submit, so a wrong guess costs time and changes no result.
#ifndef SPUME_SCHEMES_SCHEDULE_H
#define SPUME_SCHEMES_SCHEDULE_H

#include "sim/arguments.h"

BEGIN_PORTABLE

// The lists have no margin. A pair that they miss meanwhile lies in the far tail of the kernel.
const real travel_between_rebuilds = R(0.3);  // in smoothing lengths
const uint most_steps_between_rebuilds = 20U;

// dt <= cfl h / (c + max |v|)
FN real longest_step(Constants settings, real speed) {
    return min(settings.cfl * settings.smoothing_length / (settings.sound_speed + speed), settings.max_step);
}

// A rebuild reorders the particles, so one that falls due at the end of a leg waits until they are measured.
FN void schedule_rebuild(Constants settings, Clock clock, INOUT(Tally) tally) {
    bool stale = clock.travel >= travel_between_rebuilds * settings.smoothing_length ||
                 tally.steps_since_rebuild >= most_steps_between_rebuilds;
    tally.rebuild_due = uint(stale && clock.remaining > R(0.0));
}

FN void start_leg(Constants settings, real seconds, INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.remaining = seconds;
    tally.steps = 0U;
    tally.rebuilds = 0U;
    schedule_rebuild(settings, clock, tally);
}

FN void accept_rebuild(INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.travel = R(0.0);
    tally.rebuild_due = 0U;
    tally.steps_since_rebuild = 0U;
    tally.rebuilds += 1U;
}

FN void take_step(Constants settings, INOUT(Clock) clock, INOUT(Tally) tally) {
    clock.speed = from_float_bits(tally.speed_bits);
    // Equal steps land on the end of the leg: one short step would excite sound waves.
    real steps = ceil(R(0.9999) * clock.remaining / longest_step(settings, clock.speed));
    clock.step = clock.remaining / steps;
    clock.remaining = steps > R(1.0) ? clock.remaining - clock.step : R(0.0);
    clock.travel += clock.step * clock.speed;

    tally.steps += 1U;
    tally.steps_since_rebuild += 1U;
    schedule_rebuild(settings, clock, tally);
}

END_PORTABLE

#endif
