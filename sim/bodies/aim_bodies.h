// A moving body's velocity over the coming step: from its path if it is driven, and a guess if it floats.
#include "sim/particles/arguments.h"

BEGIN_PASS(aim_bodies)

#include "sim/bodies/path.h"
#include "sim/bodies/stances.h"

FN void run(uint item) {
    if (!is_aiming()) return;
    uint index = sizes.first_driven_body + item;
    Clock clock = fields.clock.at[0];
    Rigid body = fields.bodies.at[index];
    if (index < sizes.first_floating_body) {
        real before = sizes.rows != 0U ? clock.remaining : clock.remaining + clock.step;
        real4 rate =
            (way_along_path(index, before - clock.step) - way_along_path(index, before)) / clock.step;
        real between = R(0.5) * (clock.step + body.last_velocity.w);
        body.velocity = real4(real3(rate), R(0.0));
        body.spin = rate.w * fields.body_plans.at[index].axis;
        body.acceleration = (body.velocity - body.last_velocity) / between;
        body.spin_rate = (body.spin - body.last_spin) / between;
    } else {
        real span = min(clock.step, body.last_velocity.w);
        body.velocity = body.last_velocity + span * body.acceleration;
        body.spin = body.last_spin + span * body.spin_rate;
    }
    fields.bodies.at[index] = body;
}

END_PASS
