// Lists the neighbours of each group: fluid and walls for a fluid group, fluid alone for a wall group.
#include "sim/particles/neighbours/lists.h"

PASS(build_lists)
ITEMS(all_slots(sizes))
READS(state listed_x listed_y listed_z)
VARIANTS(general_search)

// A candidate at p from the first member is a neighbour of the member at m if |p|² - cutoff² + |m|² - 2 m·p
// is negative. That takes fewer operations than four distances.
struct Members {
    real3 first;
    real4 planes[group_size];  // -2 m, and |m|²
};

FN Members members_in(uint group) {
    Members members;
    members.first = fields.state.at[first_of(group)].position;
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 m = fields.state.at[member_of(group, member)].position - members.first;
        members.planes[member] = real4(R(-2.0) * m, member < members_of(group) ? dot(m, m) : R(1.0e30));
    }
    return members;
}

FN run_uint flags_of_run(Members members, uint first) {
    run_real x = load_run(fields.listed_x, first) - members.first.x;
    run_real y = load_run(fields.listed_y, first) - members.first.y;
    run_real z = load_run(fields.listed_z, first) - members.first.z;
    run_real outside_first = x * x - constants.grid.cutoff_squared + y * y + z * z;
    run_uint flags = run_uint(0U);
    UNROLL
    for (uint member = group_size - 1U; member > 0U; --member) {
        real4 plane = members.planes[member];
        flags = push_sign(flags, outside_first + plane.w + plane.x * x + plane.y * y + plane.z * z);
    }
    return push_sign(flags, outside_first);
}

// One loop takes both stretches of a row. With a loop each, a whole warp would wait for one group by a wall.
FN void search_row(INOUT(ListWriter) list, Members members, Stretch fluid, Stretch walls) {
    Stretch now = fluid;
    Stretch next = walls;
    NO_UNROLL
    while (true) {
        if (now.begin >= now.end) {
            now = next;
            next.end = 0U;
        }
        if (now.begin >= now.end) return;
        uint first = now.begin - now.begin % run_alignment;
        append(list, first, now.begin, now.end, flags_of_run(members, first));
        now.begin = first + run_length;
    }
}

FN void search_around(INOUT(ListWriter) list, Members members, Bounds bounds, bool is_fluid) {
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            Stretch cells = cells_in_reach(constants.grid, bounds, y, z);
            Stretch walls = particles_in(search.wall_start, cells);
            if (!is_fluid) walls.end = 0U;
            search_row(list, members, particles_in(search.fluid_start, cells), walls);
        }
    }
}

FN void search_images(INOUT(ListWriter) list, Members members, Bounds bounds, bool is_fluid) {
    real3 first = members.first;
    Images images = images_of(bounds, constants.period, constants.grid.cutoff);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        real3 shift = shift_of(images, image, constants.period);
        members.first = first + shift;
        search_around(list, members, shifted(bounds, shift), is_fluid);
    }
}

FN void search_drawn(INOUT(ListWriter) list, Members members, Bounds bounds, uint body) {
    Grid grid = bodies.plans.at[body].grid;
    real3 gap =
        max(real3(grid.low) - bounds.high, bounds.low - real3(grid.low + grid.cell_size * grid.cells));
    if (max(gap.x, max(gap.y, gap.z)) > R(0.0)) return;
    int3 first = cell_of(grid, bounds.low - grid.cutoff);
    int3 last = cell_of(grid, bounds.high + grid.cutoff);
    Stretch none;
    none.begin = 0U;
    none.end = 0U;
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            Stretch cells = cells_in_reach(grid, bounds, y, z);
            cells.begin += bodies.ranges.at[body].first_cell;
            cells.end += bodies.ranges.at[body].first_cell;
            search_row(list, members, none, particles_in(search.wall_start, cells));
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

FN uint build(uint slot, uint group) {
    Members members = members_in(group);
    Bounds bounds = bounds_of(fields.state, group);
    ListWriter list =
        write_list(page_of(search.list_pages, sizes, slot), slot_in_page(sizes, slot), sizes.list_capacity);
    bool is_fluid = first_of(group) < sizes.fluid.end;
    if (has(feature_general_search)) {
        search_images(list, members, bounds, is_fluid);
        NO_UNROLL
        for (uint body = 0U; is_fluid && body < sizes.bodies; ++body)
            search_body(list, members, bounds, body);
    } else {
        search_around(list, members, bounds, is_fluid);
    }
    close_list(list);
    return list.count;
}

FN void run(uint slot) {
    if (!is_rebuilding()) return;
    if (slot == 0U) control.tally.at[0].rebuilt = 1U;
    uint group = search.groups.at[slot];
    if (group == 0U) return;

    uint listed = build(slot, group);
    search.list_length.at[slot] = listed;
    if (listed + list_chunk > sizes.list_capacity) atomic_raise(control.tally.at[0].longest_list, listed);
}
