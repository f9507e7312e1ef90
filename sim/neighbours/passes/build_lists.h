// Lists the neighbours of each group: fluid and walls for a fluid group, fluid alone for a wall group.
#include "sim/neighbours/lists.h"

BEGIN_PASS(build_lists)

// A candidate at p from the first member is a neighbour of the member at m if |p|² - cutoff² + |m|² - 2 m·p
// is negative. That takes fewer operations than four distances.
struct Members {
    real3 first;
    real4 planes[group_size];  // -2 m, and |m|²
};

FN Members members_in(uint group) {
    Members members;
    members.first = real3(fields.position.at[first_of(group)]);
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 m = real3(fields.position.at[first_of(group) + min(member, members_of(group) - 1U)]) - members.first;
        members.planes[member] = real4(R(-2.0) * m, member < members_of(group) ? dot(m, m) : R(1.0e30));
    }
    return members;
}

FN lane_uint flags_of(Members members, lane3 candidate) {
    lane3 p = candidate - lane3(members.first);
    lane outside_first = p.x * p.x - constants.grid.cutoff * constants.grid.cutoff + p.y * p.y + p.z * p.z;
    lane_uint flags = lane_uint(0U);
    UNROLL
    for (uint member = group_size - 1U; member > 0U; --member) {
        real4 plane = members.planes[member];
        flags = push_sign(flags, outside_first + plane.w + plane.x * p.x + plane.y * p.y + plane.z * p.z);
    }
    return push_sign(flags, outside_first);
}

FN void search(INOUT(ListCursor) list, Members members, uint begin, uint end) {
    NO_UNROLL
    for (uint first = begin; first < end; first += candidates_per_read) {
        lane3 candidates[candidates_per_read / uint(SPUME_LANES)];
        UNROLL
        for (uint read = 0U; read < candidates_per_read / uint(SPUME_LANES); ++read) {
            candidates[read] = lane3(load_run(fields.position, first, read));
        }
        UNROLL
        for (uint read = 0U; read < candidates_per_read / uint(SPUME_LANES); ++read) {
            uint index = first + read * uint(SPUME_LANES);
            append(list, sizes.list_capacity, index, end, flags_of(members, candidates[read]));
        }
    }
}

FN uint build(uint slot, uint group) {
    Members members = members_in(group);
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
