// Ends a row's step: it keeps its force and its rate for the next, and adds to what its probe reads.
#include "sim/bodies/links/jacobian.h"

PASS(tally_links)
ITEMS(sizes.link_rows)

#include "sim/bodies/links/ends.h"

FN void run(uint index) {
    if (!is_stepping()) return;
    LinkRow row = links.rows.at[index];
    RowState state = links.states.at[index];
    real rate = rate_over_step(row);
    real mean_rate = R(0.5) * (rate + state.rate);
    real earlier = control.tally.at[0].steps > 1U ? R(1.0) : R(0.0);
    real3 way = int(row.measure) == angle_row ? real3(state.jacobian.turn) : state.jacobian.push;
    state.pushed = earlier * state.pushed + state.side * state.impulse * way;
    state.work *= earlier;
    if (state.impulse != R(0.0)) state.work += time_step() * row.damping * mean_rate * mean_rate;
    real missed = state.aim - state.softness * state.impulse - state.side * rate;
    bool was_to_hold = state.impulse != R(0.0) || (int(row.role) == slack_row && missed > R(0.0));
    if (was_to_hold && row.stiffness > R(0.0)) state.drift -= state.side * time_step() * missed;
    state.force = state.impulse / time_step();
    state.rate = rate;
    state.jacobian.value += time_step() * rate;
    links.states.at[index] = state;
}
