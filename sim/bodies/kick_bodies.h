// Gathers the fluid's load on a body. If the body floats, that and gravity change its velocity.

PASS(kick_bodies)
ITEMS(sizes.bodies)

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
    RigidRange range = bodies.ranges.at[index];
    for (uint fold = range.first_fold; fold < range.end_fold; ++fold) {
        real4 pushing = bodies.load_folds.at[2U * fold];
        real4 turning = bodies.load_folds.at[2U * fold + 1U];
        force += real4(real3(pushing), R(0.0));
        torque += real4(real3(turning), R(0.0));
        drag += real2(pushing[3], turning[3]);
    }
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
    return max(outside.x, max(outside.y, outside.z)) > plan.radius;
}

FN void run(uint index) {
    if (!is_stepping()) return;
    real step = time_step();
    Rigid body = bodies.states.at[index];
    RigidPlan plan = bodies.plans.at[index];
    real2 drag = gather_load(body, plan, index, step);
    if (index >= sizes.first_floating_body) {
        real stays = has_left_domain(body, plan) ? R(0.0) : R(1.0);
        body.inverse_inertia = inverse_inertia(plan.inertia, body.orientation, real3(plan.free_turns));
        real turnability =
            body.inverse_inertia.rows[0].x + body.inverse_inertia.rows[1].y + body.inverse_inertia.rows[2].z;
        // In thick fluid, friction would throw a light body back, unless it is taken at the end of the step.
        real2 span = step / (R(1.0) + step * drag * real2(plan.inverse_mass, turnability));
        real3 acceleration =
            real3(plan.free_axes) * real3(constants.gravity + plan.inverse_mass * body.force);
        body.velocity = real4(stays * (real3(body.last_velocity) + span.x * acceleration), R(0.0));
        body.angular_momentum = stays * (body.angular_momentum + span.y * body.torque);
        body.spin = real4(applied(body.inverse_inertia, real3(body.angular_momentum)), R(0.0));
    }
    bodies.states.at[index] = body;
}
