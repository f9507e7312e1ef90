// Lists the neighbours of each group: a section of fluid and then one of wall elements.
#include "sim/particles/neighbours/lists.h"

PASS(build_lists)
ITEMS(all_slots(sizes))
READS(state listed_x listed_y listed_z wall_place wall_x wall_y wall_z)
VARIANTS(general_search)

// A candidate at p from the first member is a neighbour of the member at m if |p|² - cutoff² + |m|² - 2 m·p
// is negative. That takes fewer operations than four distances.
struct Members {
    real3 first;
    real4 planes[group_size];  // -2 m, and |m|²
};

FN Members members_in(Real4Array places, uint group) {
    Members members;
    members.first = real3(places.at[first_of(group)]);
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 m = real3(places.at[member_of(group, member)]) - members.first;
        members.planes[member] = real4(R(-2.0) * m, member < members_of(group) ? dot(m, m) : R(1.0e30));
    }
    return members;
}

FN run_uint flags_of_run(Members members, uint first, bool of_walls) {
    run_real x =
        (of_walls ? load_run(fields.wall_x, first) : load_run(fields.listed_x, first)) - members.first.x;
    run_real y =
        (of_walls ? load_run(fields.wall_y, first) : load_run(fields.listed_y, first)) - members.first.y;
    run_real z =
        (of_walls ? load_run(fields.wall_z, first) : load_run(fields.listed_z, first)) - members.first.z;
    run_real outside_first = x * x - constants.grid.cutoff_squared + y * y + z * z;
    run_uint flags = run_uint(0U);
    UNROLL
    for (uint member = group_size - 1U; member > 0U; --member) {
        real4 plane = members.planes[member];
        flags = push_sign(flags, outside_first + plane.w + plane.x * x + plane.y * y + plane.z * z);
    }
    return push_sign(flags, outside_first);
}

FN void search_row(INOUT(ListWriter) list, Members members, Stretch row, bool of_walls) {
    NO_UNROLL
    while (row.begin < row.end) {
        uint first = row.begin - row.begin % run_alignment;
        append(list, first, row.begin, row.end, flags_of_run(members, first, of_walls));
        row.begin = first + run_length;
    }
}

FN void search_around(INOUT(ListWriter) list, Members members, Bounds bounds, bool of_walls) {
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            Stretch cells = cells_in_reach(constants.grid, bounds, y, z);
            search_row(list, members, particles_in(of_walls ? search.wall_start : search.fluid_start, cells),
                       of_walls);
        }
    }
}

FN void search_images(INOUT(ListWriter) list, Members members, Bounds bounds, bool of_walls) {
    if (!has(feature_general_search)) {
        search_around(list, members, bounds, of_walls);
        return;
    }
    real3 first = members.first;
    Images images = images_of(bounds, constants.period, constants.grid.cutoff);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        real3 shift = shift_of(images, image, constants.period);
        members.first = first + shift;
        search_around(list, members, shifted(bounds, shift), of_walls);
    }
}

FN void search_drawn(INOUT(ListWriter) list, Members members, Bounds bounds, uint body) {
    Grid grid = bodies.plans.at[body].grid;
    real3 gap =
        max(real3(grid.low) - bounds.high, bounds.low - real3(grid.low + grid.cell_size * grid.cells));
    if (max(gap.x, max(gap.y, gap.z)) > R(0.0)) return;
    int3 first = cell_of(grid, bounds.low - grid.cutoff);
    int3 last = cell_of(grid, bounds.high + grid.cutoff);
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            Stretch cells = cells_in_reach(grid, bounds, y, z);
            cells.begin += bodies.ranges.at[body].first_cell;
            cells.end += bodies.ranges.at[body].first_cell;
            search_row(list, members, particles_in(search.wall_start, cells), true);
        }
    }
}

// A body's walls are sorted once, as they were drawn, and the group is turned to meet them.
FN void search_body(INOUT(ListWriter) list, Members members, Bounds bounds, uint body) {
    BodyFrame frame = frame_of(bodies.states, bodies.plans, body, constants.period);
    real3 arm = arm_to(frame, members.first, constants.period);
    Images images = images_of(shifted(bounds, arm - frame.middle - members.first), constants.period,
                              constants.grid.cutoff);
    Bounds spread;
    spread.low = real3(R(0.0));
    spread.high = real3(R(0.0));
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 plane = turned_back(frame.orientation, real3(members.planes[member]));
        members.planes[member] = real4(plane, members.planes[member].w);
        spread.low = min(spread.low, R(-0.5) * plane);
        spread.high = max(spread.high, R(-0.5) * plane);
    }
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        members.first = as_drawn(frame, arm + shift_of(images, image, constants.period));
        search_drawn(list, members, shifted(spread, members.first), body);
    }
}

// Gives the length of the whole list.
FN uint build(uint slot, uint group) {
    bool is_fluid = slot < sizes.row_slots + sizes.split_slots;
    StateArray states = fields.state;
    PlaceArray elements = fields.wall_place;
    Real4Array places = is_fluid ? as_real4s(states) : as_real4s(elements);
    Members members = members_in(places, group);
    Bounds bounds = bounds_of(places, group);
    ListWriter list =
        write_list(page_of(search.list_pages, sizes, slot), slot_in_page(sizes, slot), sizes.list_capacity);
    search_images(list, members, bounds, false);
    search.list_length.at[slot] = list.count;
    close_section(list);

    uint first_wall = list.count;
    // An element needs its like only to tell which particles a thin wall hides from it.
    bool needs_walls = is_fluid || has(feature_thin_walls);
    if (needs_walls) search_images(list, members, bounds, true);
    NO_UNROLL
    for (uint body = 0U; has(feature_general_search) && needs_walls && body < sizes.bodies; ++body)
        search_body(list, members, bounds, body);
    search.wall_list_length.at[slot] = list.count - first_wall;
    close_section(list);
    return list.count;
}

FN void run(uint slot) {
    if (!is_rebuilding()) return;
    if (slot == 0U) control.tally.at[0].rebuilt = 1U;
    uint group = search.groups.at[slot];
    if (group == 0U) return;
    uint listed = build(slot, group);
    if (listed + list_chunk > sizes.list_capacity) atomic_raise(control.tally.at[0].longest_list, listed);
}
