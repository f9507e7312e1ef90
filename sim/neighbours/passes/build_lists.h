// Lists the neighbours of each group: fluid and walls for a fluid group, fluid alone for a wall group.
#include "sim/neighbours/lists.h"

BEGIN_PASS(build_lists)

FN void search(INOUT(ListCursor) list, real3 members[group_size], uint begin, uint end) {
    real cutoff_squared = constants.grid.cutoff * constants.grid.cutoff;
    for (uint first = begin; first < end; first += uint(SPUME_LANES)) {
        lane3 candidate = lane3(load_run(fields.position, first));
        lane_uint flags = lane_uint(0U);
        UNROLL
        for (uint member = 0U; member < group_size; ++member) {
            lane3 offset = lane3(members[member]) - candidate;
            flags |= flag_if(dot(offset, offset) < cutoff_squared, 1U << member);
        }
        append(list, sizes.list_capacity, first, end, flags);
    }
}

FN uint build(uint slot, uint group) {
    // A place that the group leaves empty is given a point that is near nothing.
    real3 members[group_size];
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        members[member] = member < members_of(group) ? real3(fields.position.at[first_of(group) + member]) : real3(R(1.0e18));
    }

    Bounds bounds = bounds_of(fields.position, group);
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    bool is_fluid = first_of(group) < sizes.first_wall;
    ListCursor list = list_in_slot(fields.list_pages, sizes, slot);
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            CellRange cells = cells_in_reach(constants.grid, bounds, y, z);
            uint wall_begin = fields.wall_start.at[cells.begin];
            uint wall_end = fields.wall_start.at[cells.end];
            search(list, members, fields.fluid_start.at[cells.begin], fields.fluid_start.at[cells.end]);
            if (is_fluid) search(list, members, wall_begin, wall_end);
        }
    }
    close_list(list, sizes.list_capacity);
    return list.count;
}

FN void run(uint slot) {
    if (!is_rebuilding(fields.tally)) return;
    if (slot == 0U) fields.tally.at[0].rebuilt = 1U;
    uint group = fields.groups.at[slot];
    if (group == 0U) return;

    uint listed = build(slot, group);
    fields.list_length.at[slot] = listed;
    if (listed + list_chunk > sizes.list_capacity) atomic_raise(fields.tally.at[0].longest_list, listed);
}

END_PASS
