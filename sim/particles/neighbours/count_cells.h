// Finds each particle's cell, and counts the particles of each cell. One that has left the domain, or
// has reached an outlet, gets no cell, and so drops out of the sort, unless a periodic axis brings it back.
// This first pass of a rebuild also clears the last one's groups.

PASS(count_cells)
ITEMS(max(owned(sizes.fluid), all_slots(sizes)))
READS(id)
WRITES(state cell arrival)

FN bool is_in_domain(real3 position) {
    real3 outside = max(real3(constants.domain_low) - position, position - real3(constants.domain_high));
    outside -= real3(constants.period);
    return max(outside.x, max(outside.y, outside.z)) <= R(0.0);
}

#include "sim/particles/outlets.h"

FN bool is_present(uint particle) {
    uint first_fresh = sizes.fluid.first_halo - sizes.emitters;
    if (is_live(particle)) return true;
    return particle >= first_fresh && openings.emitters.at[particle - first_fresh].is_fresh > R(0.0);
}

FN bool stays(uint particle, real3 position) {
    if ((sizes.outlets != 0U && is_leaving(position)) ||
        (sizes.pistons != 0U && fields.id.at[particle] == drawn_off)) {
        atomic_add(control.tally.at[0].left, 1U);
        return false;
    }
    if (is_in_domain(position)) return true;
    atomic_add(control.tally.at[0].lost, 1U);
    return false;
}

FN void count(uint particle) {
    State state = fields.state.at[particle];
    // Rounding could send a particle on a periodic face back and forth.
    real3 position = control.tally.at[0].relisting != 0U ? state.position
                                                         : nearest_image(state.position, constants.period);
    if (has(feature_periodic)) fields.state.at[particle] = State(position, state.compression);
    uint cell = no_cell;
    if (is_present(particle) && stays(particle, position)) {
        cell = cell_index(constants.grid, cell_of(constants.grid, position));
        fields.arrival.at[particle] = atomic_add(search.cell_count.at[cell], 1U);
    }
    fields.cell.at[particle] = cell;
}

FN void run(uint item) {
    if (!is_rebuilding()) return;
    if (item < owned(sizes.fluid)) count(item);
    if (item < all_slots(sizes)) search.groups.at[item] = 0U;
    if (item == 0U) {
        control.tally.at[0].side_groups = 0U;
        control.tally.at[0].wet_groups = 0U;
        control.tally.at[0].longest_list = 0U;
        control.tally.at[0].longest_long_list = 0U;
    }
}
