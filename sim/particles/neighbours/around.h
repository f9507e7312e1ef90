// The particles in the cells around a point, as they were last sorted. Include after PASS.

// Its rows of cells are numbered, in each table in turn.
struct Around {
    Bounds bounds;
    int3 first;
    int3 counts;  // along y and z, and of tables
};

FN Around around(real3 point) {
    Around cells;
    cells.bounds.low = cells.bounds.high = point;
    cells.first = cell_of(constants.grid, point - constants.grid.cutoff);
    int3 span = cell_of(constants.grid, point + constants.grid.cutoff) - cells.first + 1;
    cells.counts = int3(span.y, span.z, int(cell_tables(sizes)));
    return cells;
}

FN uint rows_of(Around cells) {
    return uint(cells.counts.x * cells.counts.y * cells.counts.z);
}

FN Stretch particles_of(Around cells, uint row) {
    int3 place = place_in(cells.counts, row);
    Stretch particles = particles_in(
        search.fluid_start, uint(place.z) * sizes.cells,
        cells_in_reach(constants.grid, cells.bounds, cells.first.y + place.x, cells.first.z + place.y));
    // Just after a restart, the cells are of another time.
    particles.end = min(particles.end, control.tally.at[0].particles + control.tally.at[0].halo);
    return particles;
}
