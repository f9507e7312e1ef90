// Says what a row is to do in this step. Its impulse begins as that of the last step's force.
#include "sim/bodies/links/jacobian.h"

PASS(aim_links)
ITEMS(sizes.link_rows)

#include "sim/bodies/links/ends.h"

// The share of what rounding and the solves have left in a row that is undone in a step.
const real joint_recovery = R(0.02);

// The force is -k x - c v, with x and v the means over the last step and this one (Newmark's rule). That
// keeps the energy at any stiffness. What is too quick for the step would ring, so it gets backward Euler.
// So does a line's segment, but most of what that takes from the stretching of the whole line is given back.
FN void aim_spring(INOUT(RowState) state, LinkRow row, real stretch, real compliance, real lines_rate) {
    real step = time_step();
    real damping = int(row.role) == slack_row && stretch > R(0.0) ? R(0.0) : row.damping;
    real of_spring = R(0.25) * row.stiffness * step / (R(1.0) + row.stiffness * step * step * compliance);
    real of_damper = R(0.5) * damping / (R(1.0) + damping * step * compliance);
    real resistance = row.stiffness * step - R(3.0) * of_spring + damping - of_damper;
    real force = -row.stiffness * stretch + (of_spring - of_damper) * state.side * state.rate;
    force += R(0.9) * (row.stiffness * step - R(4.0) * of_spring) * state.side * lines_rate;
    state.aim = resistance > R(0.0) ? force / resistance : R(0.0);
    state.softness = resistance > R(0.0) ? R(1.0) / (step * resistance) : R(1.0e20);
}

// The mean rate of a taut segment and its fellows, as far as the length of a default line.
FN real rate_of_line(uint index) {
    const uint reach = 32U;
    if (links.states.at[index].force <= R(0.0)) return R(0.0);
    uint first = index;
    uint last = index;
    while (first + reach > index && is_node(uint(links.rows.at[first].other))) --first;
    while (last < index + reach && is_node(uint(links.rows.at[last].end))) ++last;
    real sum = R(0.0);
    NO_UNROLL
    for (uint row = first; row <= last; ++row)
        if (links.states.at[row].force > R(0.0)) sum += links.states.at[row].rate;
    return first == last ? R(0.0) : sum / real(last - first + 1U);
}

FN void run(uint index) {
    if (!is_stepping()) return;
    LinkRow row = links.rows.at[index];
    RowState state = links.states.at[index];
    real last_value = state.jacobian.value;
    state.jacobian = jacobian_of(row, end_of(uint(row.end)), end_of(uint(row.other)), R(0.0));
    if (int(row.measure) == angle_row) {
        const real whole_turn = R(6.283185307179586);
        state.jacobian.value += whole_turn * floor((last_value - state.jacobian.value) / whole_turn + R(0.5));
    }
    real value = state.jacobian.value;
    int role = int(row.role);
    // A stiff spring would turn that into energy.
    if (state.side != R(0.0)) state.drift = (R(1.0) - joint_recovery) * (state.drift + (value - last_value));
    bool is_reversed = role == slack_row || (role == stop_row && row.high - value < value - row.low);
    state.side = is_reversed ? -R(1.0) : R(1.0);
    // Other rows are reading its force and its rate.
    links.states.at[index].jacobian = state.jacobian;
    links.states.at[index].drift = state.drift;
    links.states.at[index].side = state.side;

    if (role == rigid_row || role == stop_row) {
        real gap = role == rigid_row ? value - row.rest : min(value - row.low, row.high - value);
        state.aim = -(role == stop_row && gap > R(0.0) ? R(1.0) : joint_recovery) * gap / time_step();
        state.softness = R(0.0);
    } else {
        Wrench own = wrench_of(2U * index);
        Wrench others = wrench_of(2U * index + 1U);
        aim_spring(state, row, state.side * (value - row.rest - state.drift),
                   coupling_of(own, response_to(own, uint(row.end))) +
                       coupling_of(others, response_to(others, uint(row.other))),
                   rate_of_line(index));
    }
    links.states.at[index].aim = state.aim;
    links.states.at[index].softness = state.softness;
    links.states.at[index].impulse = state.force * time_step();
    links.unknowns.at[index].change = state.force * time_step();
}
