// Gathers the fluid's load on a body. If the body floats, that and gravity change its velocity.
#include "sim/particles/arguments.h"

BEGIN_PASS(kick_bodies)

FN real4 take_blows(uint first) {
    real4 sums;
    UNROLL
    for (uint word = 0U; word < 4U; ++word) {
        sums[int(word)] = real(int(fields.blows.at[first + word]));
        fields.blows.at[first + word] = 0U;
    }
    return sums;
}

FN void gather_load(INOUT(Rigid) body, RigidPlan plan, uint index, real step) {
    real4 blow = take_blows(blow_words * index);
    real scale = step > R(0.0) ? R(1.0) / (step * constants.blow_units) : R(0.0);
    real4 force = real4(scale * real3(blow), R(0.0));
    real4 torque = scale * plan.middle.w * take_blows(blow_words * index + 4U);
    for (uint part = index * sizes.load_shares; part < (index + 1U) * sizes.load_shares; ++part) {
        force += fields.load_shares.at[2U * part];
        torque += fields.load_shares.at[2U * part + 1U];
    }
    // The particles met the body as if it were immovable, and would throw a light one back too far. The whole
    // load is eased in: were only their blows, a particle that is sucked against the body would tow it.
    real lag = R(1.0) - R(1.0) / (R(1.0) + R(4.0) * blow.w * plan.drawn_centre.w);
    body.force = force + lag * (body.force - force);
    body.torque = torque + lag * (body.torque - torque);
    real earlier = fields.tally.at[0].steps > 1U ? R(1.0) : R(0.0);
    body.impulse = earlier * body.impulse + step * body.force;
    body.angular_impulse = earlier * body.angular_impulse + step * body.torque;
}

// It would fall ever faster, and shorten the steps.
FN bool has_left_domain(Rigid body, RigidPlan plan) {
    real3 outside =
        max(real3(constants.domain_low - body.centre), real3(body.centre - constants.domain_high));
    outside *= R(1.0) - sign(real3(constants.period));
    return max(outside.x, max(outside.y, outside.z)) > plan.middle.w;
}

FN void run(uint index) {
    if (!is_stepping(fields.tally)) return;
    real step = fields.clock.at[0].step;
    Rigid body = fields.bodies.at[index];
    RigidPlan plan = fields.body_plans.at[index];
    gather_load(body, plan, index, step);
    if (index >= sizes.first_floating_body) {
        real stays = has_left_domain(body, plan) ? R(0.0) : R(1.0);
        real3 acceleration =
            real3(plan.free_axes) * real3(constants.gravity + plan.drawn_centre.w * body.force);
        body.velocity = real4(stays * (real3(body.last_velocity) + step * acceleration), R(0.0));
        body.angular_momentum = stays * (body.angular_momentum + step * body.torque);
        body.inverse_inertia = inverse_inertia(plan.inertia, body.orientation, real3(plan.free_turns));
        body.spin = real4(applied(body.inverse_inertia, real3(body.angular_momentum)), R(0.0));
    }
    fields.bodies.at[index] = body;
}

END_PASS
