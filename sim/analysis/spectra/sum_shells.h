// Sums the modes of one shell, in one share of the grid's rows. The part of a mode's velocity that lies along
// its wave vector is compressive, and the rest solenoidal.
#include "sim/analysis/spectra/jobs.h"

PASS(sum_shells)
JOB(GridJob)

// The upper half of an axis holds the negative wavenumbers.
FN real signed_mode(int place, int nodes) {
    return real(2 * place > nodes ? place - nodes : place);
}

FN real2 split_mode(GridJob grid, uint index, real3 wave) {
    real3 cosine = real3(R(0.0));
    real3 sine = real3(R(0.0));
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        if (axis >= int(constants.dimensions)) continue;
        real2 mode = grid.velocity.at[uint(axis * grid.nodes_x * grid.nodes_y * grid.nodes_z) + index];
        cosine[axis] = mode.x;
        sine[axis] = mode.y;
    }
    real3 direction = wave / max(length(wave), R(0.5));  // 0 for the mean flow
    real2 along = real2(dot(cosine, direction), dot(sine, direction));
    cosine -= along.x * direction;
    sine -= along.y * direction;
    return real2(dot(cosine, cosine) + dot(sine, sine), dot(along, along));
}

// The first mode along x that lies outside the shell. Both shells at a border ask with the same numbers, so
// each mode is in exactly one.
FN int end_of_shell(int shell, real across_squared, real spacing) {
    PRECISE real radius = max(real(shell) + R(0.5), R(0.0));
    PRECISE real rest = fused(radius, radius, -across_squared);
    return int(ceil(sqrt(max(rest, R(0.0))) / spacing));
}

FN real2 sum_row(GridJob grid, int shell, int row) {
    real3 spacing = real3(grid.geometry.at[0].mode_spacing);
    real3 wave = spacing * real3(R(0.0), signed_mode(row % grid.nodes_y, grid.nodes_y),
                                 signed_mode(row / grid.nodes_y, grid.nodes_z));
    real across_squared = dot(wave, wave);
    int end = min(end_of_shell(shell, across_squared, spacing.x), grid.nodes_x / 2 + 1);
    real2 sum = real2(R(0.0));
    for (int x = end_of_shell(shell - 1, across_squared, spacing.x); x < end; ++x) {
        wave.x = real(x) * spacing.x;
        sum += split_mode(grid, uint(row * grid.nodes_x + x), wave);
        wave.x = -wave.x;
        if (x > 0 && 2 * x < grid.nodes_x) sum += split_mode(grid, uint((row + 1) * grid.nodes_x - x), wave);
    }
    return sum;
}

FN void run(uint item) {
    GridJob grid = job();
    int rows = grid.nodes_y * grid.nodes_z;
    real2 sum = real2(R(0.0));
    for (int row = int(item / grid.shells); row < rows; row += int(grid.shares))
        sum += sum_row(grid, int(item % grid.shells), row);
    real fluid = R(0.0);
    for (uint node = item; node < uint(rows * grid.nodes_x); node += grid.shells * grid.shares)
        fluid += grid.fluid.at[node];
    grid.sums.at[item] = real4(sum.x, sum.y, fluid, R(0.0));
}
