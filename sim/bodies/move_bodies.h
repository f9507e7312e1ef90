// Ends a moving body's step.
#include "sim/core/compensated_sum.h"

PASS(move_bodies)
ITEMS(sizes.bodies - sizes.first_driven_body)

#include "sim/bodies/path.h"

FN void drift_freely(INOUT(Rigid) body, uint index, real step) {
    // An impact is no guide to the next step.
    real rate = bodies.contact_keys.at[index * contact_stride + contact_slots] == 0U ? R(1.0) / step : R(0.0);
    body.acceleration = rate * (body.velocity - body.last_velocity);
    body.spin_rate = rate * (body.spin - body.last_spin);
    for (uint slot = 0U; rate == R(0.0) && slot <= contact_slots; ++slot)
        bodies.contact_keys.at[index * contact_stride + slot] = 0U;

    body.centre =
        real4(compensated_add(real3(body.centre), step * real3(body.velocity), body.remainder), R(0.0));
    real4 orientation = one_after(real4(R(0.5) * step * real3(body.spin), R(1.0)), body.orientation);
    body.orientation = orientation / length(orientation);
}

FN void run(uint item) {
    if (!is_stepping()) return;
    uint index = sizes.first_driven_body + item;
    Clock clock = control.clock.at[0];
    Rigid body = bodies.states.at[index];
    if (index < sizes.first_floating_body) {
        Knot start = bodies.knots.at[path_start(index)];
        Knot moved = displacement_along_path(index, clock.remaining);
        body.centre = real4(start.centre + moved.centre, R(0.0));
        body.orientation = rotation_about(real3(bodies.plans.at[index].axis), start.angle + moved.angle);
    } else {
        drift_freely(body, index, clock.step);
    }
    body.last_step = clock.step;
    body.last_velocity = body.velocity;
    body.last_spin = body.spin;
    bodies.states.at[index] = body;
    atomic_raise(control.tally.at[0].speed_bits,
                 float_bits(top_speed_of(body, bodies.plans.at[index], constants.frame_velocity)));
}
