// Ends a moving body's step.
#include "sim/core/compensated_sum.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(move_bodies)

#include "sim/bodies/path.h"

FN void drift_freely(INOUT(Rigid) body, uint index, real step) {
    // An impact is no guide to the next step.
    real rate = fields.contact_keys.at[index * contact_stride + contact_slots] == 0U ? R(1.0) / step : R(0.0);
    body.acceleration = rate * (body.velocity - body.last_velocity);
    body.spin_rate = rate * (body.spin - body.last_spin);
    for (uint slot = 0U; rate == R(0.0) && slot <= contact_slots; ++slot)
        fields.contact_keys.at[index * contact_stride + slot] = 0U;

    body.centre = real4(moved_by(real3(body.centre), step * real3(body.velocity), body.remainder), R(0.0));
    real4 orientation = one_after(real4(R(0.5) * step * real3(body.spin), R(1.0)), body.orientation);
    body.orientation = orientation / length(orientation);
}

FN void run(uint item) {
    if (!is_stepping(fields.tally)) return;
    uint index = sizes.first_driven_body + item;
    Clock clock = fields.clock.at[0];
    Rigid body = fields.bodies.at[index];
    if (index < sizes.first_floating_body) {
        real4 place = fields.knots.at[path_start(index)] + way_along_path(index, clock.remaining);
        body.centre = real4(real3(place), R(0.0));
        body.orientation = rotation_about(real3(fields.body_plans.at[index].axis), place.w);
    } else {
        drift_freely(body, index, clock.step);
    }
    body.last_velocity = real4(real3(body.velocity), clock.step);
    body.last_spin = body.spin;
    fields.bodies.at[index] = body;
    atomic_raise(fields.tally.at[0].speed_bits, float_bits(top_speed_of(body, fields.body_plans.at[index])));
}

END_PASS
