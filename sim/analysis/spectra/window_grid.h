// Turns the sums at a node of a grid into its velocity, and applies the windows.
#include "sim/analysis/spectra/interpolation.h"
#include "sim/analysis/spectra/jobs.h"

PASS(window_grid)
JOB(GridJob)

FN void run(uint item) {
    GridJob grid = job();
    int3 nodes = int3(grid.nodes_x, grid.nodes_y, grid.nodes_z);
    int3 place = place_in(nodes, item);
    real window = grid.windows.at[uint(place.x)] * grid.windows.at[uint(nodes.x + place.y)] *
                  grid.windows.at[uint(nodes.x + nodes.y + place.z)];
    real weight = grid.fluid.at[item];
    for (int axis = 0; axis < int(constants.dimensions); ++axis) {
        uint index = uint(axis * nodes.x * nodes.y * nodes.z) + item;
        real2 sum = grid.velocity.at[index];
        grid.velocity.at[index] = real2(window * node_velocity(sum.x, weight), R(0.0));
    }
    grid.fluid.at[item] = window * window * weight;
}
