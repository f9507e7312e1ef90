#include "sim/api/pass_work.hpp"

#include <algorithm>

namespace spume {

namespace {

// The particles of one kind that have lists.
struct Listed {
    double particles = 0;
    double entries = 0;
    double pairs = 0;
    double wall_entries = 0;
};

// A fluid particle is taken to have a full support, and any other entry to serve as many pairs as one of
// the fluid's.
std::pair<Listed, Listed> fluid_and_walls(const Simulation& simulation) {
    const DeviceState& state = simulation.state();
    const Sizes& sizes = state.sizes();
    const std::size_t slots = all_slots(sizes);
    const std::vector<uint> groups = state.memory().download(state.arguments().search.groups, slots);
    const std::vector<uint> lengths = state.memory().download(state.arguments().search.list_length, slots);

    const std::vector<uint> wall_lengths =
        state.memory().download(state.arguments().search.wall_list_length, slots);
    Listed fluid;
    Listed walls;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (groups[slot] == 0) continue;
        Listed& kind = slot < sizes.wall_slots ? walls : fluid;
        kind.particles += members_of(groups[slot]);
        kind.entries += lengths[slot];
        kind.wall_entries += wall_lengths[slot];
    }

    fluid.pairs = fluid.particles * simulation.scene().listed_particles();
    walls.pairs = walls.entries * fluid.pairs / std::max(fluid.entries, 1.0);
    fluid.pairs *= 1 + fluid.wall_entries / std::max(fluid.entries, 1.0);
    fluid.entries += fluid.wall_entries;
    return {fluid, walls};
}

}  // namespace

std::map<std::string_view, PassWork> pass_work(const Simulation& simulation, const PassCounts& counts) {
    const auto [fluid, walls] = fluid_and_walls(simulation);
    const Sizes& sizes = simulation.state().sizes();
    const double cells = sizes.cells;

    constexpr double index = sizeof(uint);
    const auto scalar = static_cast<double>(real_bytes(simulation.precision()));
    const double vector = 4 * scalar;
    const double particle = 3 * vector + 2 * scalar + index;  // the carried fields

    const double fluid_lists = fluid.entries * index;
    const double wall_lists = walls.entries * index;
    const double wall_bytes = wall_lists + walls.particles * (vector + 2 * scalar);
    const double kick_bytes = fluid_lists + fluid.particles * (8 * vector + scalar);
    const double drift_bytes = fluid_lists + fluid.particles * (8 * vector + 3 * scalar);
    const double finish_bytes = fluid.particles * (2 * particle + 3 * scalar);
    const double list_bytes = fluid_lists + wall_lists + (fluid.particles + walls.particles) * 3 * scalar;

    // A root or a quotient counts as one operation, and a comparison as none.
    constexpr double squared_distance = 8;
    constexpr double pair = squared_distance + 3;

    const double properties = sizes.has(feature_heterogeneous) ? vector : 0;
    const auto by_variant = [&](double plain, double periodic, double mixture) {
        if (sizes.has(feature_mixture)) return mixture;
        return sizes.has(feature_periodic) ? periodic : plain;
    };
    const auto times = [](std::uint64_t count, double bytes, double flops = 0) {
        return PassWork{static_cast<double>(count) * bytes, static_cast<double>(count) * flops};
    };
    const auto [steps, rebuilds, samples] = counts;
    const double entries = simulation.matrix().entries();
    const double matrix = entries * (index + scalar);
    // The first round of a solve has no product.
    const std::uint64_t products = std::max(simulation.rounds(), steps) - steps;
    return {
        {"poisson_source",
         times(steps, fluid_lists + fluid.particles * 2 * (vector + scalar), fluid.pairs * (pair + 24))},
        {"sum_rows",
         times(steps, fluid_lists + fluid.particles * (2 * vector + 4 * scalar), fluid.pairs * (pair + 16))},
        {"assemble_rows", times(steps, fluid_lists + matrix + fluid.particles * (vector + scalar))},
        {"update_vectors", times(products, fluid.particles * 12 * scalar)},
        {"multiply", times(products, matrix + fluid.particles * 2 * scalar, 2 * entries)},
        {"multiply_pairs",
         times(products, fluid_lists + fluid.particles * (vector + 3 * scalar), fluid.pairs * (pair + 7))},
        {"sum_products", times(products, fluid.particles * 3 * scalar)},
        {"wall_loads", times(steps, wall_bytes, walls.pairs * (pair + 40))},
        {"kick", times(steps, kick_bytes + fluid.particles * 2 * properties,
                       fluid.pairs * (pair + by_variant(15, 21, 48)))},
        {"drift", times(steps, drift_bytes + fluid.particles * properties,
                        fluid.pairs * (pair + by_variant(13, 19, 23)))},
        {"count_cells", times(rebuilds, fluid.particles * (vector + 2 * index))},
        {"sum_tiles", times(rebuilds, cells * index)},
        {"scan_tiles", times(rebuilds, cells * index)},
        {"fill_cells", times(rebuilds, fluid.particles * 3 * index)},
        {"sort_particles", times(rebuilds, fluid.particles * 2 * (particle + index))},
        {"finish_sort", times(rebuilds, finish_bytes)},
        {"build_lists", times(rebuilds, list_bytes, (fluid.pairs + walls.pairs) * squared_distance)},
        {"measure", times(samples, fluid.particles * 2 * vector)},
    };
}

}  // namespace spume
