// Sums the velocities and the weights of this rank's particles at a node of a grid.
#include "sim/analysis/spectra/interpolation.h"
#include "sim/analysis/spectra/jobs.h"
#include "sim/sph/pressure/pressure.h"

PASS(grid_velocity)
JOB(GridJob)
READS(state velocity listed_x listed_y listed_z)

struct Weighted {
    real3 velocity;
    real weight;
};

FN bool is_carried() {
    return dot(constants.frame_velocity, constants.frame_velocity) > R(0.0);
}

// How far a scene that moves as a whole has come since the particles were sorted, as one of them tells it.
FN real3 scene_travel() {
    real3 listed = real3(fields.listed_x.at[0], fields.listed_y.at[0], fields.listed_z.at[0]);
    return real(is_carried()) * (fields.state.at[0].position - listed);
}

FN Weighted sum_near(Grid cells, Bounds node, real sharpness) {
    int3 first = cell_of(cells, node.low - cells.cutoff);
    int3 last = cell_of(cells, node.low + cells.cutoff);
    Weighted sum;
    sum.velocity = real3(R(0.0));
    sum.weight = R(0.0);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            Stretch row = particles_in(search.fluid_start, 0U, cells_in_reach(cells, node, y, z));
            NO_UNROLL
            for (uint particle = row.begin; particle < row.end; ++particle) {
                State state = load_state(fields.state, particle);
                real3 offset = (state.position - scene_travel() - node.low) * constants.inverse_support;
                real q_squared = dot(offset, offset);
                if (q_squared >= R(1.0)) continue;
                real weight =
                    uniform_value(relative_volume(state.compression)) * sharpened_shape(q_squared, sharpness);
                sum.velocity += weight * real3(load_whole(fields.velocity, particle));
                sum.weight += weight;
            }
        }
    }
    return sum;
}

FN void run(uint item) {
    GridJob grid = job();
    int3 nodes = int3(grid.nodes_x, grid.nodes_y, grid.nodes_z);
    int3 place = place_in(nodes, item);
    SpectralGrid lattice = grid.geometry.at[0];
    Bounds node;
    node.low = real3(lattice.first_node) + real3(place) * real3(lattice.node_spacing);
    node.low = nearest_image(node.low - scene_travel(), constants.period);
    node.high = node.low;

    // The particles have moved since they were sorted.
    Grid cells = constants.grid;
    cells.cutoff =
        R(1.0) / constants.inverse_support + (is_carried() ? R(2.0) : R(1.0)) * control.clock.at[0].travel;
    cells.cutoff_squared = cells.cutoff * cells.cutoff;
    Images images = images_of(node, constants.period, cells.cutoff);
    Weighted sum;
    sum.velocity = real3(R(0.0));
    sum.weight = R(0.0);
    NO_UNROLL
    for (int image = 0; image < image_count(images); ++image) {
        Weighted part =
            sum_near(cells, shifted(node, shift_of(images, image, constants.period)), lattice.sharpness);
        sum.velocity += lattice.weight_scale * part.velocity;
        sum.weight += lattice.weight_scale * part.weight;
    }

    for (int axis = 0; axis < int(constants.dimensions); ++axis)
        grid.velocity.at[uint(axis * nodes.x * nodes.y * nodes.z) + item] = real2(sum.velocity[axis], R(0.0));
    grid.fluid.at[item] = sum.weight;
}
