// In a domain that is mostly empty, distant cells share places in the table.
#include <gtest/gtest.h>

#include <fmt/format.h>

#include "sim/particles/neighbours/grid.h"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

TEST(SparseGrid, RowsThatOneSearchMeetsNeverOverlap) {
    constexpr int widest_search = 12;  // cells
    const Grid grid{.cells = {1000, 1000, 1000, least_hash_bits}};
    std::vector<uint> starts(std::size_t{widest_search} * widest_search);
    for (int row = 0; row < widest_search * widest_search; ++row)
        starts[row] = cell_index(grid, {0, 500 + row % widest_search, 700 + row / widest_search});
    std::ranges::sort(starts);
    starts.push_back(starts.front() + (1U << least_hash_bits));
    for (std::size_t row = 1; row < starts.size(); ++row)
        EXPECT_GT(starts[row] - starts[row - 1], 2 * widest_search);
}

// The way from a cell to another that has its place.
Vec3 way_to_shared_cell(const Grid& grid) {
    const int3 cell = cell_of(grid, Vec3(0));
    for (int rows = 30;; ++rows) {
        const auto along =
            static_cast<int>(cell_index(grid, cell) - cell_index(grid, cell + int3(0, rows, 0)));
        if (std::abs(along) < 200) return Vec3(along, rows, 0) * grid.cell_size;
    }
}

using SparseGrids = ::testing::TestWithParam<Target>;

TEST_P(SparseGrids, DropsThatShareCellsMoveAsEachWouldAlone) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const std::string yaml = R"(
dimensions: 2
spacing: 0.01
gravity: [0, 0]
solver: {sound_speed: 20, shifting: false}
fluids: [{sphere: {center: [0, 0], radius: 0.06}, velocity: [-5*x, 5*y]}]
)";
    const auto after_a_while = [&](const Scene& scene) {
        Simulation simulation = simulate(scene, backend);
        simulation.advance_to(0.03);
        return fluid_of(simulation);
    };
    const std::vector<FluidParticle> alone = after_a_while(scene_from(yaml));

    const std::string domain = "domain={min: [-20, -20], max: [20, 20]}";
    const Grid grid = simulate(scene_from(yaml, {domain}), backend).state().constants().grid;
    ASSERT_EQ(grid.cells.w, least_hash_bits);
    const Vec3 way = way_to_shared_cell(grid);
    const std::string other =
        fmt::format("fluids.1={{sphere: {{center: [{}, {}], radius: 0.06}}}}", way.x, way.y);
    const std::vector<FluidParticle> both = after_a_while(scene_from(yaml, {domain, other}));
    ASSERT_EQ(both.size(), 2 * alone.size());
    for (std::size_t index = 0; index < alone.size(); ++index) {
        EXPECT_LT(distance(both[index].position, alone[index].position), 1e-6);
        EXPECT_LT(length(both[alone.size() + index].velocity), 1e-3);
    }
}

SPUME_ON_ALL_TARGETS(SparseGrids);

}  // namespace
}  // namespace spume::testing
