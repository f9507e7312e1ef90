// A node of a line in the flow, by Morison's equation (Morison, O'Brien, Johnson and Schaaf 1950). Across the
// line and along it,
//
//   (m + C_a ρ V) dv/dt = T + (m - ρ V) g + (1 + C_a) ρ V du/dt + ½ ρ C_d A |u - v| (u - v)
#ifndef SPUME_BODIES_LINKS_MORISON_H
#define SPUME_BODIES_LINKS_MORISON_H

#include "sim/particles/link.h"

BEGIN_PORTABLE

// In one of the two ways. The drag is taken at the end of the step.
struct NodeMomentum {
    real3 momentum;
    real mass;
};

// A wave on a taut line that would be too quick for the step is slowed by more mass, as a share of the
// tautness, dt² Σ T / l. Across the line, a half would just do. Along it, the mass would soften a snap, but
// with none a node could be flung off as the line turns.
const real slowing_across = R(0.7);
const real slowing_along = R(0.1);

// That mass joins at rest, or it would bring energy.
FN NodeMomentum momentum_of(LineNode node, real3 load, real added, real drag, real slip, real share,
                            real step) {
    real displaced = node.density * node.volume;
    real inertia = node.mass + added * displaced;
    real moving = max(inertia, share * min(node.tautness, node.last_tautness));
    real resistance = step * node.density * drag * slip;
    NodeMomentum result;
    result.momentum = moving * real3(node.last_velocity) + resistance * node.flow + load +
                      step * (R(1.0) + added) * displaced * node.flow_rate;
    result.mass = max(inertia, share * node.tautness) + resistance;
    return result;
}

// Waves that have been slowed so are false, and the shortest are damped. `neighbours` is the sum of their
// velocities.
FN void smooth_node(INOUT(LineNode) node, real3 neighbours) {
    real share = R(0.25) * max(R(1.0) - node.mass / max(node.last_tautness, node.mass), R(0.0));
    node.last_velocity += share * (real4(R(0.5) * neighbours, R(0.0)) - node.last_velocity);
}

// `pull` is the impulse of its two segments.
FN void pull_node(INOUT(LineNode) node, real3 tangent, real3 pull, real3 gravity, real step) {
    real3 slip = node.flow - real3(node.last_velocity);
    real slip_along = dot(slip, tangent);
    real3 load = pull + step * (node.mass - node.density * node.volume) * gravity;
    NodeMomentum across = momentum_of(node, load, node.added_across, node.drag_across,
                                      length(slip - slip_along * tangent), slowing_across, step);
    NodeMomentum along =
        momentum_of(node, load, node.added_along, node.drag_along, abs(slip_along), slowing_along, step);
    real3 velocity = across.momentum / across.mass;
    node.velocity = real4(velocity + dot(along.momentum / along.mass - velocity, tangent) * tangent, R(0.0));
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        real4 row = real4((R(1.0) / along.mass - R(1.0) / across.mass) * tangent[axis] * tangent, R(0.0));
        row[axis] += R(1.0) / across.mass;
        node.inverse_mass.rows[axis] = row;
    }
}

// The bed stops it, with Coulomb's friction.
FN void lay_on_bed(INOUT(LineNode) node) {
    real3 relative = real3(node.velocity) - node.bed_velocity;
    real lacking = node.parting_speed - dot(relative, node.bed_normal);
    if (lacking <= R(0.0)) return;
    real3 yield = applied(node.inverse_mass, node.bed_normal);
    real impulse = lacking / dot(yield, node.bed_normal);
    relative += impulse * yield;
    real3 sliding = relative - dot(relative, node.bed_normal) * node.bed_normal;
    real most = node.friction * impulse * dot(sliding, applied(node.inverse_mass, sliding));
    real speed = length(sliding);
    if (most > R(0.0)) relative -= most / max(most, speed * speed * speed) * sliding;
    node.velocity = real4(relative + node.bed_velocity, R(0.0));
}

END_PORTABLE

#endif
