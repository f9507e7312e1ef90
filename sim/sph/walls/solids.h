// Include after PASS, since these use its arguments.

#include "sim/particles/outlets.h"

FN Solids all_solids(bool is_general) {
    Solids solids;
    solids.pieces = shapes.barriers;
    solids.vertices = shapes.vertices;
    solids.count = is_general ? sizes.barriers : sizes.barriers_in_kick;
    solids.is_general = is_general;
    solids.mesh_nodes = shapes.mesh_nodes;
    solids.mesh_corners = shapes.mesh_corners;
    solids.bodies = bodies.states;
    solids.plans = bodies.plans;
    solids.index = solid_index();
    solids.period = constants.period;
    return solids;
}

FN Move move_from(real3 position, real3 velocity) {
    Move move;
    move.start = position;
    move.velocity = velocity;
    move.step = time_step();
    move.clearance = wall_clearance * constants.spacing;
    move.reach = R(2.0) * constants.smoothing_length;
    move.push_back = R(0.0);
    return move;
}

// What the solids leave of a particle's velocity in this step. An outlet may lie in a wall, and lets it
// through: there, only its move along the outlet is tried, and from just before it.
FN real3 allowed_velocity(real3 position, real3 velocity, bool is_general, ImpulseSink sink) {
    Move move = move_from(position, velocity);
    real3 outflow = real3(R(0.0));
    real lead = outlet_lead * constants.spacing;
    uint outlet = is_general && sizes.outlets != 0U
                      ? outlet_within(lead, R(0.0), position + move.step * velocity)
                      : sizes.outlets;
    if (is_general && outlet < sizes.outlets) {
        Aperture aperture = openings.apertures.at[outlet];
        BodyFrame frame = frame_of_opening(aperture.carrier);
        real3 arm = arm_to(frame, position, constants.period);
        real3 direction = turned(frame.orientation, real3(aperture.direction));
        outflow = dot(velocity - velocity_at(frame, arm), direction) * direction;
        move.start -= max(way_past(aperture, as_drawn(frame, arm)) + lead, R(0.0)) * direction;
        move.velocity -= outflow;
    }
    real3 allowed = collide_with_solids(all_solids(is_general), sink, move);
    return allowed == move.velocity ? velocity : allowed + outflow;
}

// For the impulses of a particle of this density; with 0, bodies do not feel them.
FN ImpulseSink impulse_sink(real density) {
    ImpulseSink sink;
    sink.sums = bodies.impulses;
    sink.units = density * constants.impulse_units;
    return sink;
}
