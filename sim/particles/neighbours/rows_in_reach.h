// Goes through the rows of cells that can hold a group's neighbours. Include it in a pass that has defined
// the type Finds, and search_row(finds, members, candidates, of_walls).

FN void search_around(INOUT(Finds) finds, Members members, Bounds bounds, bool of_walls, uint table) {
    int3 first = cell_of(constants.grid, bounds.low - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, bounds.high + constants.grid.cutoff);
    NO_UNROLL
    for (int z = first.z; z <= last.z; ++z) {
        NO_UNROLL
        for (int y = first.y; y <= last.y; ++y) {
            Stretch cells = cells_in_reach(constants.grid, bounds, y, z);
            search_row(
                finds, members,
                particles_in(of_walls ? search.wall_start : search.fluid_start, table * sizes.cells, cells),
                of_walls);
        }
    }
}

FN void search_images(INOUT(Finds) finds, Members members, Bounds bounds, bool of_walls, uint table) {
    if (!has(feature_general_search)) {
        search_around(finds, members, bounds, of_walls, table);
        return;
    }
    real3 first = members.first;
    Images images = images_of(bounds, constants.period, constants.grid.cutoff);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        real3 shift = shift_of(images, image, constants.period);
        members.first = first + shift;
        search_around(finds, members, shifted(bounds, shift), of_walls, table);
    }
}

// Table 0 has this rank's particles, and table 1 its halo.
FN void search_fluid(INOUT(Finds) finds, Members members, Bounds bounds, uint first_table, uint end_table) {
    NO_UNROLL
    for (uint table = first_table; table < end_table; ++table)
        search_images(finds, members, bounds, false, table);
}

FN void search_drawn(INOUT(Finds) finds, Members members, Bounds bounds, uint body) {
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
            search_row(finds, members,
                       particles_in(search.wall_start, bodies.ranges.at[body].first_cell, cells), true);
        }
    }
}

// A body's walls are sorted once, as they were drawn, and the group is turned to meet them.
FN void search_body(INOUT(Finds) finds, Members members, Bounds bounds, uint body) {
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
        search_drawn(finds, members, shifted(spread, members.first), body);
    }
}

FN uint next_body_near(Members members, uint body) {
    if (sizes.index_words == 0U) return body;
    uint end = sizes.barriers + sizes.bodies;
    uint nearest = next_near(solid_index(), members.first, constants.grid.cutoff, sizes.barriers + body, end);
    UNROLL
    for (uint member = 1U; member < group_size; ++member) {
        real3 place = members.first - R(0.5) * real3(members.planes[member]);
        nearest = min(nearest,
                      next_near(solid_index(), place, constants.grid.cutoff, sizes.barriers + body, nearest));
    }
    return nearest - sizes.barriers;
}

FN void search_walls(INOUT(Finds) finds, Members members, Bounds bounds) {
    search_images(finds, members, bounds, true, 0U);
    if (!has(feature_general_search)) return;
    NO_UNROLL
    for (uint body = next_body_near(members, 0U); body < sizes.bodies;
         body = next_body_near(members, body + 1U))
        search_body(finds, members, bounds, body);
}

#undef Finds
