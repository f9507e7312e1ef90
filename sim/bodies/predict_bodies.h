// A moving body's velocity over the coming step: from its path where it is driven, and extrapolated where it
// floats.

PASS(predict_bodies)
ITEMS(sizes.bodies - sizes.first_driven_body)

#include "sim/bodies/path.h"

FN void run(uint item) {
    if (!is_predicting()) return;
    uint index = sizes.first_driven_body + item;
    Clock clock = control.clock.at[0];
    Rigid body = bodies.states.at[index];
    RigidPlan plan = bodies.plans.at[index];
    real span = min(clock.step, body.last_step);
    body.velocity = plan.free_axes * (body.last_velocity + span * body.acceleration);
    body.spin = plan.free_turns * (body.last_spin + span * body.spin_rate);
    if (plan.path > R(0.0)) {
        real before = has(feature_solve) ? clock.remaining : clock.remaining + clock.step;
        Knot start = displacement_along_path(plan.path, before);
        Knot end = displacement_along_path(plan.path, before - clock.step);
        body.velocity += real4((end.centre - start.centre) / clock.step, R(0.0));
        body.spin += (end.angle - start.angle) / clock.step * plan.axis;
    }
    if (index < sizes.first_floating_body) {
        real between = R(0.5) * (clock.step + body.last_step);
        body.acceleration = (body.velocity - body.last_velocity) / between;
        body.spin_rate = (body.spin - body.last_spin) / between;
    }
    bodies.states.at[index] = body;
}
