// A pass includes this among its functions.

#include "sim/particles/outlets.h"

FN Solids all_solids(bool is_general) {
    Solids solids;
    solids.pieces = fields.barriers;
    solids.vertices = fields.vertices;
    solids.count = is_general ? sizes.barriers : sizes.plain_barriers;
    solids.is_general = is_general;
    solids.mesh_nodes = fields.mesh_nodes;
    solids.mesh_corners = fields.mesh_corners;
    solids.bodies = fields.bodies;
    solids.plans = fields.body_plans;
    solids.period = constants.period;
    return solids;
}

FN Move move_from(real3 position, real3 velocity) {
    Move move;
    move.start = position;
    move.velocity = velocity;
    move.step = fields.clock.at[0].step;
    move.clearance = wall_clearance * constants.spacing;
    move.reach = R(2.0) * constants.smoothing_length;
    move.push_back = R(0.0);
    return move;
}

// What the solids leave of a particle's velocity in this step. An outlet may lie in a wall, and lets it
// through.
FN Passage passage_from(real3 position, real3 velocity, bool is_general, Blows blows) {
    Move move = move_from(position, velocity);
    Solids solids = all_solids(is_general);
    if (is_general && sizes.outlets != 0U && is_leaving(position + move.step * velocity)) solids.count = 0U;
    return pass_solids(solids, blows, move);
}

// Of a particle of this density; with 0, bodies are not told of them.
FN Blows blows_of(real density) {
    Blows blows;
    blows.sums = fields.blows;
    blows.units = density * constants.blow_units;
    return blows;
}

FN void store_passage(uint particle, real3 position, real volume, Passage passage) {
    fields.kicked.at[particle] =
        real4(passage.velocity, fluid_standoff(passage.wall_distance, constants.spacing));
    fields.midpoint.at[particle] =
        real4(position + R(0.5) * fields.clock.at[0].step * passage.velocity, volume);
}
