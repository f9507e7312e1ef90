// Gives a floating body the change in its rows' impulses. A node's mass depends on its tension, so its
// velocity is worked out afresh.
#include "sim/bodies/links/jacobian.h"
#include "sim/bodies/links/morison.h"

PASS(apply_links)
ITEMS(floating_bodies(sizes) + sizes.line_nodes)

#include "sim/bodies/links/ends.h"

// A light link under a heavy load would flap, unless more inertia slows it to what the step can follow. That
// joins at rest, or it would bring energy.
FN void steady(uint body, real twisting) {
    real kept = R(1.0) / max(twisting * bodies.states.at[body].inertia_share, R(1.0));
    bodies.states.at[body].twisting = twisting;
    bodies.states.at[body].inertia_share *= kept;
    bodies.states.at[body].angular_momentum *= kept;
    bodies.states.at[body].spin *= R(1.0) + (kept - R(1.0)) * bodies.plans.at[body].free_turns;
}

FN void push_body(uint number) {
    real3 impulse = real3(R(0.0));
    real3 moment = real3(R(0.0));
    real twisting = R(0.0);
    Tensor inverse = bodies.states.at[number - 1U].inverse_inertia;
    NO_UNROLL
    for (uint place = links.end_starts.at[number]; place < links.end_starts.at[number + 1U]; ++place) {
        uint entry = links.end_rows.at[place];
        Wrench wrench = wrench_of(entry);
        impulse += links.unknowns.at[entry / 2U].change * wrench.impulse;
        moment += links.unknowns.at[entry / 2U].change * wrench.moment;

        LinkRow row = links.rows.at[entry / 2U];
        real pull = abs(links.states.at[entry / 2U].impulse);
        if (int(row.role) == stop_row && pull > R(0.0)) bodies.states.at[number - 1U].is_struck = R(1.0);
        real3 arm =
            turned(bodies.states.at[number - 1U].orientation, entry % 2U == 0U ? row.arm : row.other_arm);
        if (int(row.measure) != angle_row && length(arm) > R(0.0))
            twisting += pull * (length(arm) * trace(inverse) - dot(arm, applied(inverse, arm)) / length(arm));
    }
    push(number, impulse, moment);
    steady(number - 1U, twisting * time_step());
}

FN void push_node(uint number) {
    real3 pull = real3(R(0.0));
    real3 tangent = real3(R(0.0));
    real tautness = R(0.0);
    UNROLL
    for (uint segment = 0U; segment < 2U; ++segment) {
        uint entry = links.end_rows.at[links.end_starts.at[number] + segment];
        real impulse = links.states.at[entry / 2U].impulse;
        pull += impulse * wrench_of(entry).impulse;
        tangent += links.states.at[entry / 2U].jacobian.push;
        // In a snap the tension would outrun the mass, so that is set for four steps ahead.
        real rise = max(impulse - links.states.at[entry / 2U].force * time_step(), R(0.0));
        tautness += (impulse + R(4.0) * rise) * time_step() / links.rows.at[entry / 2U].rest;
    }
    uint index = number - sizes.bodies - 1U;
    LineNode node = links.nodes.at[index];
    node.tautness = max(tautness, node.tautness);
    uint first = links.end_rows.at[links.end_starts.at[number]] / 2U;
    if (is_node(uint(links.rows.at[first].other)) && is_node(uint(links.rows.at[first + 1U].end)))
        smooth_node(
            node, real3(links.nodes.at[index - 1U].last_velocity + links.nodes.at[index + 1U].last_velocity));
    pull_node(node, tangent / max(length(tangent), R(1.0e-6)), pull, real3(constants.gravity), time_step());
    lay_on_bed(node);
    links.nodes.at[index].velocity = node.velocity;
    links.nodes.at[index].inverse_mass = node.inverse_mass;
    links.nodes.at[index].tautness = node.tautness;
}

FN void run(uint item) {
    if (!is_stepping()) return;
    uint number = sizes.first_floating_body + item + 1U;
    if (is_node(number)) {
        push_node(number);
    } else {
        push_body(number);
    }
}
