// Scenes that are known to make SPH solvers leak, stall or explode.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

using HardScenes = ::testing::TestWithParam<Target>;

// The plate's near face runs through zero. The one probe is the fluid's front, along the plate's normal.
void expect_plate_holds(const Scene& scene, Backend& backend) {
    Simulation simulation = simulate(scene, backend);
    double furthest = -HUGE_VAL;
    for (const Sample& sample : samples_until(simulation, 0.02, 40)) {
        furthest = std::max(furthest, reading(sample, 0) - scene.spacing / 2);
    }
    EXPECT_LT(furthest, 0) << "a particle is behind the plate";
    EXPECT_GT(furthest, -scene.spacing) << "the jet never arrived";
    EXPECT_EQ(simulation.lost_particles(), 0);
}

TEST_P(HardScenes, AFastJetDoesNotPassAPlateWithoutThickness) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    expect_plate_holds(scene_from(R"(
        spacing: 0.02
        domain: {min: [-0.6, -0.6, -0.6], max: [0.1, 0.6, 0.6]}
        fluids: [{cylinder: {start: [-0.2, 0, 0], end: [-0.04, 0, 0], radius: 0.06}, velocity: [10, 0, 0]}]
        solids: [{box: {min: [0, -1, -1], max: [0, 1, 1]}}]
        probes: [{name: reach, front: [1, 0, 0]}])"),
                       backend);
}

TEST_P(HardScenes, AFastJetDoesNotPassAThinSlopingPolygon) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    expect_plate_holds(scene_from(R"(
        dimensions: 2
        spacing: 0.01
        domain: {min: [-0.8, -0.8], max: [0.8, 0.8]}
        fluids: [{box: {min: [-0.25, -0.04], max: [-0.04, 0.04]}, velocity: [10, 0]}]
        solids: [{polygon: [[-0.5, -1], [-0.498, -1], [0.502, 1], [0.5, 1]]}]
        probes: [{name: reach, front: [2, -1]}])"),
                       backend);
}

TEST_P(HardScenes, TanksJoinedByASlotOfFourSpacingsLevelOut) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const Scene scene = scene_from(R"(
        dimensions: 2
        spacing: 0.01
        fluids:
          - box: {min: [0, 0], max: [0.15, 0.22]}
          - box: {min: [0.15, 0], max: [0.36, 0.1]}
        solids:
          - {box: {min: [0, 0], max: [0.36, 0.3]}, container: true}
          - box: {min: [0.15, 0.04], max: [0.21, 0.3]}
        probes: [{name: left, height: 0.075}, {name: right, height: 0.285}])");
    Simulation simulation = simulate(scene, backend);
    simulation.advance_to(4);
    // They still swing a little.
    double difference = 0;
    for (const Sample& sample : samples_until(simulation, 6.4, 24)) {
        difference += (reading(sample, 0) - reading(sample, 1)) / 24;
        EXPECT_NEAR(reading(sample, 0) + reading(sample, 1), 0.22 + 0.1, scene.spacing);
    }
    EXPECT_NEAR(difference, 0, 0.3 * scene.spacing);
}

constexpr double pool_depth = 0.2;
constexpr const char* calm_pool = R"(
    dimensions: 2
    spacing: 0.01
    fluids: [{box: {min: [0, 0], max: [0.3, 0.2]}}]
    solids: [{box: {min: [0, 0], max: [0.3, 0.3]}, container: true}]
    probes: [{name: level, height: 0.05}])";

void expect_calm(const Scene& scene, Backend& backend) {
    const double speed_of_a_fall = std::sqrt(2 * length(scene.gravity) * pool_depth);
    Simulation simulation = simulate(scene, backend);
    for (const Sample& sample : samples_until(simulation, 0.5, 100)) {
        SCOPED_TRACE(::testing::Message() << "at " << sample.time << " s");
        ASSERT_LT(sample.totals.max_speed, speed_of_a_fall / 4);
        ASSERT_LT(sample.totals.max_density_error, 0.01);
        ASSERT_NEAR(reading(sample, 0), pool_depth, scene.spacing);
    }
    EXPECT_EQ(simulation.lost_particles(), 0);
}

TEST_P(HardScenes, ASolidSphereInsideABlockStartsCalm) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    expect_calm(scene_from(calm_pool, {"solids.1={sphere: {center: [0.17, 0.1], radius: 0.05}}"}), backend);
}

TEST_P(HardScenes, AFluidSphereInsideABlockStartsCalm) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    expect_calm(scene_from(calm_pool, {"fluids.1={sphere: {center: [0.173, 0.104], radius: 0.05}}"}),
                backend);
}

TEST_P(HardScenes, ABlockListedTwiceStartsCalm) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    expect_calm(scene_from(calm_pool, {"fluids.1={box: {min: [0, 0], max: [0.3, 0.2]}}"}), backend);
}

TEST_P(HardScenes, ATankOfAnyLengthIsStable) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double tank_length : {0.301, 0.3033, 0.3049, 0.3051, 0.308}) {
        SCOPED_TRACE(tank_length);
        expect_calm(scene_from(calm_pool, {fmt::format("fluids.0.box.max=[{}, 0.2]", tank_length),
                                           fmt::format("solids.0.box.max=[{}, 0.3]", tank_length)}),
                    backend);
    }
}

TEST_P(HardScenes, AFarDropletLeavesThePoolAlone) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    expect_calm(
        scene_from(calm_pool, {"fluids.1={box: {min: [200, 0], max: [200.01, 0.01]}}",
                               "solids.1={box: {min: [199.9, 0], max: [200.1, 0.1]}, container: true}"}),
        backend);
}

TEST_P(HardScenes, TooLongAStepStopsWithTimePlaceAndRemedy) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(calm_pool, {"time.cfl=20"}), backend);
    const std::string message = message_of(ExitCode::diverged, [&] { simulation.advance_to(1); });
    EXPECT_LT(simulation.time(), 1);
    EXPECT_THAT(message, HasSubstr(fmt::format("t = {:.6g} s", simulation.time())));
    EXPECT_THAT(message, ContainsRegex(R"(at \(0\.[0-2][0-9]+, 0\.[0-2][0-9]+\) m)"));
    EXPECT_THAT(message, HasSubstr("lower time.cfl"));
    for (const FluidParticle& particle : fluid_of(simulation))
        ASSERT_TRUE(std::isfinite(length(particle.position)));
}

SPUME_ON_ALL_TARGETS(HardScenes);

}  // namespace
}  // namespace spume::testing
