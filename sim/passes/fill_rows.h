// Writes a particle's row of the matrix, and the defect: what the old pressure leaves of the right-hand side.
// Solving for the change keeps the digits that deep water would otherwise take.
#include "sim/neighbours/lists.h"
#include "sim/physics/projection.h"
#include "sim/sparse/matrix.h"

BEGIN_PASS(fill_rows)

FN lane coupling_with(Entries entries, uint member, lane3 offset) {
    if (sizes.periodic != 0U) offset = nearest_images(offset, constants.period);
    lane is_fluid = select(index_below(entries, sizes.first_wall), R(1.0), R(0.0));
    lane listed = select(is_listed(entries, member), is_fluid, R(0.0));
    return constants.coupling_scale *
           coupling_shape(fraction_left(listed, root(squared_length(offset)), constants.inverse_support));
}

FN void fill(uint particle, uint slot, uint member, Row row) {
    MatrixPage page = fields.matrix_pages.at[row.page];
    UintArray lists = page_of(fields.list_pages, sizes, slot);
    uint listed = fields.list_length.at[slot];
    real4 state = fields.position.at[particle];

    lane couplings = lane(R(0.0));
    lane outflows = lane(R(0.0));
    uint place = row.first + row.stride;
    NO_UNROLL
    for (uint read = 0U; read < listed; read += lane_count) {
        Entries entries = entries_from(lists, slot_in_page(sizes, slot), sizes.list_capacity, read);
        lane4 neighbour = gather(fields.position, entries);
        lane coupling = coupling_with(entries, member, lane3(real3(state)) - lane3(neighbour));
        couplings += coupling;
        outflows += coupling * (state.w - neighbour.w);
        UNROLL
        for (uint which = 0U; which < lane_count; ++which) {
            uint other = index_in_lane(entries, which);
            uint kept = uint(value_in_lane(coupling, which) > R(0.0)) & uint(other != particle);
            // A CPU would mispredict the branch, so it writes what it drops where the diagonal will be.
            if (SPUME_ON_GPU != 0 && kept == 0U) continue;
            uint target = row.first + kept * (place - row.first);
            page.columns.at[target] = other;
            page.values.at[target] = -value_in_lane(coupling, which);
            place += kept * row.stride;
        }
    }
    for (; place < row.end; place += row.stride) {
        page.columns.at[place] = particle;
        page.values.at[place] = R(0.0);
    }

    real air = fields.inverse_diagonal.at[particle] + least_diagonal;  // weigh_rows has left it there
    real diagonal = air - constants.coupling_scale * uniform_value(coupling_shape(R(1.0)));
    real outflow = air * state.w;
    for (uint which = 0U; which < lane_count; ++which) {
        diagonal += value_in_lane(couplings, which);
        outflow += value_in_lane(outflows, which);
    }
    real softness = softness_of(constants.sound_speed, fields.clock.at[0].step, constants.laplacian_scale);
    page.columns.at[row.first] = particle;
    page.values.at[row.first] = diagonal + softness;
    fields.inverse_diagonal.at[particle] = R(1.0) / (diagonal + softness);
    fields.defect.at[particle] = fields.source.at[particle] - outflow / softness;
}

FN void run(uint item) {
    uint slot = item / group_size;
    uint member = item % group_size;
    uint group = fields.groups.at[slot];
    if (stage_of(fields.tally) != solve_assembling || member >= members_of(group)) return;
    uint particle = first_of(group) + member;
    Row row = row_of(fields.slice_start, sizes, particle);
    uint capacity = (row.end - 1U) / rows_in_page(sizes, row.page) + 1U;
    if (capacity <= sizes.row_capacity) {
        fill(particle, slot, member, row);
    } else {
        atomic_raise(fields.tally.at[0].row_capacity, capacity);
    }
}

END_PASS
