// Interpolates the fluid's velocity to a node of a grid, and applies the windows.
#include "sim/analysis/spectra/interpolation.h"
#include "sim/linalg/fft/jobs.h"
#include "sim/particles/arguments.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(grid_velocity)

// Of the weighted velocities, and in w of the weights.
FN real4 sum_near(Grid cells, Bounds node, real sharpness) {
    int3 first = cell_of(cells, node.low - cells.cutoff);
    int3 last = cell_of(cells, node.low + cells.cutoff);
    real4 sum = real4(R(0.0));
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            Stretch row = particles_in(fields.fluid_start, cells_in_reach(cells, node, y, z));
            NO_UNROLL
            for (uint particle = row.begin; particle < row.end; ++particle) {
                real4 state = load_whole(fields.position, particle);
                real3 offset = (real3(state) - node.low) * constants.inverse_support;
                real q_squared = dot(offset, offset);
                if (q_squared >= R(1.0)) continue;
                real weight = uniform_value(relative_volume(state.w)) * sharpened_shape(q_squared, sharpness);
                sum += weight * real4(real3(load_whole(fields.velocity, particle)), R(1.0));
            }
        }
    }
    return sum;
}

FN void run(uint item) {
    GridJob grid = job_from(GridJobArray);
    int3 nodes = int3(grid.nodes_x, grid.nodes_y, grid.nodes_z);
    int3 place = place_in(nodes, item);
    real4 first = grid.geometry.at[first_node];
    real4 spacing = grid.geometry.at[node_spacing];
    Bounds node;
    node.low = real3(first) + real3(place) * real3(spacing);
    node.high = node.low;

    // The particles have moved since they were sorted.
    Grid cells = constants.grid;
    cells.cutoff += fields.clock.at[0].travel;
    cells.cutoff_squared = cells.cutoff * cells.cutoff;
    Images images = images_of(node, constants.period, cells.cutoff);
    real4 sum = real4(R(0.0));
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image)
        sum += first.w * sum_near(cells, shifted(node, shift_of(images, image, constants.period)), spacing.w);

    real window = grid.windows.at[uint(place.x)] * grid.windows.at[uint(nodes.x + place.y)] *
                  grid.windows.at[uint(nodes.x + nodes.y + place.z)];
    real3 velocity = window * node_velocity(real3(sum), sum.w);
    for (int axis = 0; axis < int(constants.dimensions); ++axis)
        grid.velocity.at[uint(axis * nodes.x * nodes.y * nodes.z) + item] = real2(velocity[axis], R(0.0));
    grid.fluid.at[item] = window * window * sum.w;
}

END_PASS
