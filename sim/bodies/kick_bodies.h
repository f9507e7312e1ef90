// Gathers the fluid's load on a body. If the body floats, that, gravity and its drive change its velocity.
#include "sim/bodies/seepage.h"

PASS(kick_bodies)
ITEMS(sizes.bodies)

#include "sim/bodies/path.h"

FN real4 take_impulses(uint first) {
    real4 sums;
    UNROLL
    for (uint word = 0U; word < 4U; ++word) {
        sums[int(word)] = real(int(bodies.impulses.at[first + word]));
        bodies.impulses.at[first + word] = 0U;
    }
    return sums;
}

// Gives the drag against moving, and that against turning.
FN real2 gather_load(INOUT(Rigid) body, RigidPlan plan, uint index, real step) {
    real4 collisions = take_impulses(impulse_words * index);
    real count = collisions[3];
    real scale = step > R(0.0) ? R(1.0) / (step * constants.impulse_units) : R(0.0);
    real4 force = real4(scale * real3(collisions), R(0.0));
    real4 torque = scale * plan.radius * take_impulses(impulse_words * index + 4U);
    real2 drag = real2(R(0.0));
    real4 rim = real4(R(0.0));
    RigidRange range = bodies.ranges.at[index];
    for (uint fold = range.first_fold; fold < range.end_fold; ++fold) {
        real4 pushing = bodies.load_folds.at[load_sums * fold];
        real4 turning = bodies.load_folds.at[load_sums * fold + 1U];
        rim += bodies.load_folds.at[load_sums * fold + 2U];
        force += real4(real3(pushing), R(0.0));
        torque += real4(real3(turning), R(0.0));
        drag += real2(pushing[3], turning[3]);
    }
    take_rim_sums(body, rim);
    // Collisions treat the body as immovable, which overshoots for a light one, so its load is under-relaxed.
    // Relaxing the impulses alone would leave suction unopposed.
    real lag = R(1.0) - R(1.0) / (R(1.0) + R(4.0) * count * plan.inverse_mass);
    body.force = force + lag * (body.force - force);
    body.torque = torque + lag * (body.torque - torque);
    real earlier = control.tally.at[0].steps > 1U ? R(1.0) : R(0.0);
    body.impulse = earlier * body.impulse + step * body.force;
    body.angular_impulse = earlier * body.angular_impulse + step * body.torque;
    return drag;
}

// Such a body is stopped, or it would fall ever faster and shorten the steps.
FN bool has_left_domain(Rigid body, RigidPlan plan) {
    real3 outside =
        max(real3(constants.domain_low - body.centre), real3(body.centre - constants.domain_high));
    outside *= R(1.0) - sign(real3(constants.period));
    return plan.is_tied == R(0.0) && max(outside.x, max(outside.y, outside.z)) > plan.radius;
}

// Along its locked axes it keeps what was predicted, which is its path's.
FN void kick(INOUT(Rigid) body, RigidPlan plan, real2 drag, real step) {
    real3 force = real3(body.force);
    real3 torque = real3(body.torque);
    if (plan.drive > R(0.0) && step > R(0.0)) {
        force += displacement_along_path(plan.drive, control.clock.at[0].remaining + step).centre;
        torque += displacement_along_path(plan.drive + R(1.0), control.clock.at[0].remaining + step).centre;
    }
    // With the inertia as it is turned at the start, a tumbling body would gain energy.
    real4 halfway = turned_on(body.orientation, R(0.5) * step * real3(body.last_spin));
    body.inverse_inertia = inverse_inertia(plan.inertia, halfway, real3(plan.free_turns));
    // A kick spans from the middle of the last step to that of this one, or a swing would lose energy as the
    // step varies. In thick fluid, friction would throw a light body back, unless it is taken at the end.
    real span = step > R(0.0) ? min(R(0.5) + R(0.5) * body.last_step / step, R(1.5)) : R(1.0);
    body.mass_share = span / (R(1.0) + span * step * drag.x * plan.inverse_mass);
    body.inertia_share =
        span / max(R(1.0) + span * step * drag.y * trace(body.inverse_inertia), body.twisting);
    body.is_struck = R(0.0);

    real stays = has_left_domain(body, plan) ? R(0.0) : R(1.0);
    real3 acceleration = real3(constants.gravity) + plan.inverse_mass * force;
    body.velocity =
        (R(1.0) - plan.free_axes) * body.velocity +
        stays * plan.free_axes * (body.last_velocity + real4(body.mass_share * step * acceleration, R(0.0)));
    body.angular_momentum =
        stays * (body.angular_momentum + real4(body.inertia_share * step * torque, R(0.0)));
    real3 driven = real3((R(1.0) - plan.free_turns) * body.spin);
    real3 of_driven = turned(halfway, applied(plan.inertia, turned_back(halfway, driven)));
    body.spin =
        real4(driven + applied(body.inverse_inertia, real3(body.angular_momentum) - of_driven), R(0.0));
}

FN void run(uint index) {
    if (!is_stepping()) return;
    Rigid body = bodies.states.at[index];
    RigidPlan plan = bodies.plans.at[index];
    real2 drag = gather_load(body, plan, index, time_step());
    if (index >= sizes.first_floating_body) kick(body, plan, drag, time_step());
    bodies.states.at[index] = body;
}
