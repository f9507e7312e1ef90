// Takes out of the rows' slots the groups that are beside a wall, so that a GPU's threads meet walls
// together, or beside the halo, so that the others need not wait for it. It also splits those that span a gap
// in their row, and gives a slot to each wet group of a body's elements.
#include "sim/particles/neighbours/members.h"

PASS(place_groups)
ITEMS(max(sizes.row_slots, sizes.wall_groups))
READS(state wall_place)
WRITES(wall_is_own)
VARIANTS(general_search)

FN void search_row(INOUT(uint) candidates, Members UNUSED(members), Stretch row, bool UNUSED(of_walls)) {
    candidates += row.end - row.begin;
}

#define Finds uint
#include "sim/particles/neighbours/rows_in_reach.h"

FN void set_aside(uint group) {
    uint side = atomic_add(control.tally.at[0].side_groups, 1U);
    if (side < sizes.side_slots) search.groups.at[sizes.wall_slots + side] = group;
}

// Gives what is left of it.
FN uint split_at_gaps(uint group) {
    uint first = first_of(group);
    uint end = first + members_of(group);
    for (uint particle = end - 1U; particle > first; --particle) {
        if (!splits_group(constants.grid, fields.state.at[particle - 1U].position,
                          fields.state.at[particle].position))
            continue;
        set_aside(make_group(particle, end - particle));
        end = particle;
    }
    return make_group(first, end - first);
}

FN void place_fluid(uint slot) {
    uint group = search.groups.at[slot];
    if (group == 0U) return;
    group = split_at_gaps(group);
    StateArray states = fields.state;
    Members members = members_in(as_real4s(states), group);
    Bounds bounds = bounds_of(as_real4s(states), group);
    uint beside = 0U;
    search_walls(beside, members, bounds);
    search_fluid(beside, members, bounds, 1U, cell_tables(sizes));
    if (beside != 0U) set_aside(group);
    search.groups.at[slot] = beside != 0U ? 0U : group;
}

FN void admit_if_wet(uint group) {
    PlaceArray places = fields.wall_place;
    uint particles = 0U;
    search_fluid(particles, members_in(as_real4s(places), group), bounds_of(as_real4s(places), group), 0U,
                 cell_tables(sizes));
    if (particles == 0U) return;
    uint wet = atomic_add(control.tally.at[0].wet_groups, 1U);
    if (wet < sizes.wall_slots) search.groups.at[wet] = group;
}

// Each stretch of the elements that are this rank's makes a group.
FN void place_elements(uint group) {
    uint first = first_of(group);
    uint end = first + members_of(group);
    NO_UNROLL
    for (uint element = first; element <= end; ++element) {
        bool is_taken = element < end && is_own(fields.wall_place.at[element].position);
        if (has(feature_ranks) && element < end) fields.wall_is_own.at[element] = real(is_taken);
        if (is_taken) continue;
        if (element > first) admit_if_wet(make_group(first, element - first));
        first = element + 1U;
    }
}

FN void run(uint item) {
    if (!is_rebuilding()) return;
    if (item < sizes.wall_groups) place_elements(search.wall_groups.at[item]);
    if (item < sizes.row_slots) place_fluid(long_slots(sizes) + item);
}
