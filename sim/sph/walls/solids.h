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
// through.
FN real3 allowed_velocity(real3 position, real3 velocity, bool is_general, ImpulseSink sink) {
    Move move = move_from(position, velocity);
    Solids solids = all_solids(is_general);
    if (is_general && sizes.outlets != 0U && is_leaving(position + move.step * velocity)) solids.count = 0U;
    return collide_with_solids(solids, sink, move);
}

// For the impulses of a particle of this density; with 0, bodies do not feel them.
FN ImpulseSink impulse_sink(real density) {
    ImpulseSink sink;
    sink.sums = bodies.impulses;
    sink.units = density * constants.impulse_units;
    return sink;
}
