// Finds what is around a line's node: the flow, as a Shepard mean, and the solid that it may meet.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/members.h"
#include "sim/sph/walls/impenetrable.h"

PASS(surround_nodes)
ITEMS(sizes.line_nodes)
READS(state velocity kicked support properties)
NEARBY(state velocity kicked support properties)
// While a line settles, each step keeps this share of its speed, and there is no drag. Else it is 1.
PARAMETERS(real kept;)

#include "sim/sph/materials/properties.h"
#include "sim/sph/walls/solids.h"

struct Flow {
    real3 momentum;
    real3 kick;
    real mass;
    real weight;
    real exposure;
};

FN void search_row(INOUT(Flow) flow, Members members, Stretch row, bool UNUSED(of_walls)) {
    NO_UNROLL
    for (uint particle = row.begin; particle < row.end; ++particle) {
        real reach = length(fields.state.at[particle].position - members.first) * constants.inverse_support;
        if (reach >= R(1.0)) continue;
        real weight = constants.shepard_scale * wendland_shape(reach);
        real mass = weight * density_of(particle);
        real3 velocity = real3(fields.velocity.at[particle]);
        flow.momentum += mass * velocity;
        flow.kick += mass * (real3(fields.kicked.at[particle]) - velocity);
        flow.mass += mass;
        flow.weight += weight;
        flow.exposure += weight * fields.support.at[particle].exposure;
    }
}

#define Finds Flow
#include "sim/particles/neighbours/rows_in_reach.h"

FN void find_flow(INOUT(LineNode) node, real3 point) {
    Flow flow;
    flow.momentum = real3(R(0.0));
    flow.kick = real3(R(0.0));
    flow.mass = R(0.0);
    flow.weight = R(0.0);
    flow.exposure = R(0.0);
    search_fluid(flow, member_at(point), bounds_at(point), 0U, cell_tables(sizes));
    node.density = R(0.0);
    if (flow.weight < R(0.01)) return;
    // What the kernel lacks is air near the surface, and else a solid.
    real wet_share = R(1.0) - flow.exposure / flow.weight * max(R(1.0) - flow.weight, R(0.0));
    node.density = wet_share * flow.mass / flow.weight;
    node.flow = flow.momentum / flow.mass;
    node.flow_rate = flow.kick / (flow.mass * time_step());
}

// Lines pass through floating bodies.
FN void find_bed(INOUT(LineNode) node, real3 point) {
    Solids solids = all_solids(true);
    Move move = move_from(point, real3(node.velocity));
    move.reach =
        max(move.reach, node.radius + R(2.0) * move.step *
                                          (length(move.velocity) + move.step * length(constants.gravity)));
    Proximity nearest = Proximity(real3(R(0.0)), move.reach);
    node.bed_velocity = real3(R(0.0));
    FOR_PIECES_NEAR(index, solids, move) {
        if (carrier_of(solids, index) > sizes.first_floating_body) continue;
        Move relative = seen_from(solids, index, move);
        Proximity surface = surface_near(solids, index, relative.start, nearest.distance);
        if (surface.distance >= nearest.distance) continue;
        nearest = Proximity(in_scene(solids, index, surface.normal), surface.distance);
        node.bed_velocity = move.velocity - in_scene(solids, index, relative.velocity);
    }
    // A buried anchor's line cuts through the bed, and nothing pushes it out, which the line might not allow.
    node.bed_normal = nearest.distance > R(-0.1) * constants.spacing ? nearest.normal : real3(R(0.0));
    node.parting_speed = -max(nearest.distance - node.radius, R(0.0)) / move.step;
}

FN void run(uint index) {
    if (!is_stepping()) return;
    LineNode node = links.nodes.at[index];
    real3 point = nearest_image(real3(node.place), constants.period);
    if (control.tally.at[0].is_slow_step != 0U || has(feature_solve)) find_flow(node, point);
    find_bed(node, point);
    node.last_tautness = node.tautness;
    // A mass that followed every ripple of the tension would pump the line's waves.
    node.tautness *= R(0.97);
    node.last_velocity = parameters().kept * node.velocity;
    if (parameters().kept < R(1.0)) node.flow = real3(node.last_velocity);
    // Before the first step, the fluid has had no kick.
    if (control.tally.at[0].steps == 0U) node.flow_rate = real3(R(0.0));
    links.nodes.at[index] = node;
}
