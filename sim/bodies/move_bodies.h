// Ends a moving body's step.
#include "sim/core/compensated_sum.h"

PASS(move_bodies)
ITEMS(sizes.bodies - sizes.first_driven_body)

#include "sim/bodies/path.h"

FN void drift_freely(INOUT(Rigid) body, uint floating, real step) {
    // An impact is no guide to the next step.
    real rate = (R(1.0) - body.is_struck) / step;
    body.acceleration = rate * (body.velocity - body.last_velocity);
    body.spin_rate = rate * (body.spin - body.last_spin);
    body.centre =
        real4(compensated_add(real3(body.centre), step * real3(body.velocity), body.remainder), R(0.0));
    body.orientation = turned_on(body.orientation, step * real3(body.spin));

    uint words = floating_words(sizes);
    for (uint word = 0U; word < words; ++word) bodies.touched_by.at[floating * words + word] = 0U;
}

FN void run(uint item) {
    if (!is_stepping()) return;
    uint index = sizes.first_driven_body + item;
    Clock clock = control.clock.at[0];
    Rigid body = bodies.states.at[index];
    if (index < sizes.first_floating_body) {
        Knot start = bodies.knots.at[path_start(bodies.plans.at[index].path)];
        Knot moved = displacement_along_path(bodies.plans.at[index].path, clock.remaining);
        body.centre = real4(start.centre + moved.centre, R(0.0));
        body.orientation = rotation_about(real3(bodies.plans.at[index].axis), start.angle + moved.angle);
    } else {
        drift_freely(body, index - sizes.first_floating_body, clock.step);
    }
    body.last_step = clock.step;
    body.last_velocity = body.velocity;
    body.last_spin = body.spin;
    bodies.states.at[index] = body;
    real speed = top_speed_of(body, bodies.plans.at[index], constants.frame_velocity);
    atomic_raise(control.tally.at[0].speed_bits, float_bits(speed));
    // It would only shorten the steps, without end.
    if (index >= sizes.first_floating_body && !(speed < R(20.0) * constants.diverged_speed)) {
        atomic_raise(control.tally.at[0].unstable, first_unstable_body + index);
    }
}
