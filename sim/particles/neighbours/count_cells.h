// Finds each particle's cell, and counts the particles of each cell. One that has left the domain, or
// has reached an outlet, gets no cell, and so drops out of the sort, unless a periodic axis brings it back.
// This first pass of a rebuild also clears the last one's groups.

PASS(count_cells)
ITEMS(max(sizes.places, all_slots(sizes)))
READS(id)
WRITES(state cell arrival)

FN bool is_in_domain(real3 position) {
    real3 outside = max(real3(constants.domain_low) - position, position - real3(constants.domain_high));
    outside -= real3(constants.period);
    return max(outside.x, max(outside.y, outside.z)) <= R(0.0);
}

#include "sim/particles/neighbours/to_be_sorted.h"
#include "sim/particles/outlets.h"

FN bool stays(uint particle, real3 position, bool is_counted) {
    if ((sizes.outlets != 0U && is_leaving(position)) ||
        (sizes.emitters != 0U && fields.id.at[particle] == drawn_off)) {
        if (is_counted) atomic_add(control.tally.at[0].left, 1U);
        return false;
    }
    if (is_in_domain(position)) return true;
    if (is_counted) atomic_add(control.tally.at[0].lost, 1U);
    return false;
}

FN void count(uint particle) {
    State state = fields.state.at[particle];
    real3 position = sorted_position(state.position);
    if (has(feature_periodic)) fields.state.at[particle] = State(position, state.compression);
    bool is_foreign = has(feature_ranks) && !is_in_subdomain(sizes.rank, position);
    uint cell = no_cell;
    if (is_present(particle) && (!is_foreign || is_needed_by(sizes.rank, position)) &&
        stays(particle, position, !is_foreign)) {
        cell = uint(is_foreign) * sizes.cells + cell_index(constants.grid, cell_of(constants.grid, position));
        fields.arrival.at[particle] = atomic_add(search.cell_count.at[cell], 1U);
    }
    fields.cell.at[particle] = cell;
}

FN void run(uint item) {
    if (!is_rebuilding()) return;
    if (item < sizes.places) count(item);
    if (item < all_slots(sizes)) search.groups.at[item] = 0U;
    if (item == 0U) {
        control.tally.at[0].side_groups = 0U;
        control.tally.at[0].wet_groups = 0U;
        control.tally.at[0].longest_list = 0U;
        control.tally.at[0].longest_long_list = 0U;
    }
}
