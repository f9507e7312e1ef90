// A row's residual, and its entries in the matrix J M⁻¹ Jᵀ + softness.
#include "sim/bodies/links/jacobian.h"

PASS(couple_links)
ITEMS(sizes.link_rows)

#include "sim/bodies/links/ends.h"
#include "sim/bodies/links/skyline.h"

FN void add_couplings(uint index, uint entry, uint number) {
    if (!floats(number)) return;
    Wrench response = response_to(wrench_of(entry), number);
    NO_UNROLL
    for (uint place = links.end_starts.at[number]; place < links.end_starts.at[number + 1U]; ++place) {
        uint other = links.end_rows.at[place];
        if (other / 2U > index) break;
        links.matrix.at[entry_of(index, other / 2U)] += coupling_of(wrench_of(other), response);
    }
}

FN void run(uint index) {
    if (!is_stepping()) return;
    LinkRow row = links.rows.at[index];
    RowState state = links.states.at[index];
    for (uint entry = links.row_starts.at[index]; entry < diagonal_of(index); ++entry)
        links.matrix.at[entry] = R(0.0);
    links.matrix.at[diagonal_of(index)] = state.softness;
    add_couplings(index, 2U * index, uint(row.end));
    add_couplings(index, 2U * index + 1U, uint(row.other));

    real residual = state.aim - state.softness * state.impulse - state.side * rate_over_step(row);
    bool is_active = int(row.role) < slack_row || state.impulse > R(0.0) || residual > R(0.0);
    links.unknowns.at[index] = Unknown(residual, R(0.0), R(0.0), real(is_active));
}
