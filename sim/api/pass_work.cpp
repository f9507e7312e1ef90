#include "sim/api/pass_work.hpp"

#include <algorithm>

namespace spume {

namespace {

// The particles of one kind that have lists.
struct Listed {
    double particles = 0;
    double entries = 0;
    double pairs = 0;
};

// A fluid particle is taken to have a full support, and an entry of a wall's list to serve as many pairs as
// one of the fluid's.
std::pair<Listed, Listed> fluid_and_walls(const Simulation& simulation) {
    const DeviceState& state = simulation.state();
    const Sizes& sizes = state.sizes();
    const std::size_t slots = std::size_t{sizes.row_slots} + sizes.split_slots + sizes.wall_slots;
    const std::vector<uint> groups = state.memory().download(state.fields().groups, slots);
    const std::vector<uint> lengths = state.memory().download(state.fields().list_length, slots);

    Listed fluid;
    Listed walls;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (groups[slot] == 0) continue;
        Listed& kind = first_of(groups[slot]) < sizes.first_wall ? fluid : walls;
        kind.particles += members_of(groups[slot]);
        kind.entries += lengths[slot];
    }

    fluid.pairs = fluid.particles * simulation.scene().particles_in_support();
    walls.pairs = walls.entries * fluid.pairs / std::max(fluid.entries, 1.0);
    return {fluid, walls};
}

// Padding included.
double matrix_entries(const DeviceState& state) {
    const Sizes& sizes = state.sizes();
    if (sizes.rows == 0) return 0;
    const auto starts =
        state.memory().download(state.fields().slice_start, (sizes.rows >> sizes.slice_shift) + 1);
    double entries = 0;
    for (std::size_t slice = 1; slice < starts.size(); ++slice) entries += starts[slice] - starts[slice - 1];
    return entries;
}

}  // namespace

std::map<std::string_view, PassWork> pass_work(const Simulation& simulation, const PassCounts& counts) {
    const auto [fluid, walls] = fluid_and_walls(simulation);
    const double cells = simulation.state().sizes().cells;
    const auto all_walls = static_cast<double>(simulation.wall_particles());

    constexpr double index = sizeof(uint);
    const auto scalar = static_cast<double>(real_bytes(simulation.state().memory().precision()));
    const double vector = 4 * scalar;
    const double particle = 3 * vector + index;  // position, velocity, remainder and id

    const double fluid_lists = fluid.entries * index;
    const double wall_lists = walls.entries * index;
    const double wall_bytes = wall_lists + walls.particles * (vector + 2 * scalar);
    const double kick_bytes =
        fluid_lists + fluid.particles * (4 * vector + scalar) + walls.particles * vector;
    const double drift_bytes =
        fluid_lists + fluid.particles * (7 * vector + scalar) + walls.particles * 2 * vector;
    const double settle_bytes = fluid.particles * (2 * particle + 3 * scalar) + all_walls * vector;
    const double list_bytes = fluid_lists + wall_lists + (fluid.particles + walls.particles) * 3 * scalar;

    // A root or a quotient counts as one operation, and a comparison as none.
    constexpr double squared_distance = 8;
    constexpr double pair = squared_distance + 3;

    const auto times = [](std::uint64_t count, double bytes, double flops = 0) {
        return PassWork{static_cast<double>(count) * bytes, static_cast<double>(count) * flops};
    };
    const auto [steps, rebuilds, samples] = counts;
    const double entries = matrix_entries(simulation.state());
    const double matrix = entries * (index + scalar);
    // The first round of a solve has no product.
    const std::uint64_t products = std::max(simulation.rounds(), steps) - steps;
    return {
        {"weigh_rows",
         times(steps, fluid_lists + fluid.particles * 2 * (vector + scalar), fluid.pairs * (pair + 24))},
        {"fill_rows", times(steps, fluid_lists + matrix + fluid.particles * (vector + 4 * scalar))},
        {"update_vectors", times(products, fluid.particles * 12 * scalar)},
        {"multiply", times(products, matrix + fluid.particles * 2 * scalar, 2 * entries)},
        {"sum_products", times(products, fluid.particles * 3 * scalar)},
        {"wall_pressure", times(steps, wall_bytes, walls.pairs * (pair + 9))},
        {"wall_pressure_periodic", times(steps, wall_bytes, walls.pairs * (pair + 15))},
        {"wall_pressure_moving", times(steps, wall_bytes, walls.pairs * (pair + 16))},
        {"wall_loads", times(steps, wall_bytes, walls.pairs * (pair + 40))},
        {"kick", times(steps, kick_bytes, fluid.pairs * (pair + 15))},
        {"drift", times(steps, drift_bytes, fluid.pairs * (pair + 31))},
        {"drift_inviscid", times(steps, drift_bytes, fluid.pairs * (pair + 22))},
        {"kick_periodic", times(steps, kick_bytes, fluid.pairs * (pair + 21))},
        {"drift_periodic", times(steps, drift_bytes, fluid.pairs * (pair + 37))},
        {"wall_pressure_rich",
         times(steps, wall_bytes + walls.particles * vector, walls.pairs * (pair + 18))},
        {"kick_rich", times(steps, kick_bytes + fluid.particles * 2 * vector, fluid.pairs * (pair + 48))},
        {"drift_rich", times(steps, drift_bytes + fluid.particles * vector, fluid.pairs * (pair + 44))},
        {"count_cells", times(rebuilds, fluid.particles * (vector + 2 * index))},
        {"sum_tiles", times(rebuilds, cells * index)},
        {"scan_tiles", times(rebuilds, cells * index)},
        {"fill_cells", times(rebuilds, fluid.particles * 3 * index)},
        {"sort_particles", times(rebuilds, fluid.particles * 2 * (particle + index))},
        {"settle_groups", times(rebuilds, settle_bytes)},
        {"build_lists", times(rebuilds, list_bytes, (fluid.pairs + walls.pairs) * squared_distance)},
        {"build_lists_general", times(rebuilds, list_bytes, (fluid.pairs + walls.pairs) * squared_distance)},
        {"measure", times(samples, fluid.particles * 2 * vector)},
    };
}

}  // namespace spume
