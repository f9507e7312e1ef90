// Periodic axes, closed domains and shifting.
#include <algorithm>
#include <numbers>

#include "sim/geometry/boundary_integral.h"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using std::numbers::pi;

class Periodic : public ::testing::TestWithParam<Target> {};

const char* const periodic_channel = R"(
dimensions: 2
spacing: 0.05
gravity: [0.8, 0]
solver: {sound_speed: 10, artificial_viscosity: 0}
domain: {periodic: [x]}
materials: {water: {kinematic_viscosity: 0.1}}
fluids: [box: {min: [0, 0], max: [0.4, 1]}]
solids: [{box: {min: [0, 0], max: [0.4, 1]}, container: true, wall: no_slip}]
probes: [{name: seam, velocity: [0, 0.5]}, {name: depth, height: 0.4}]
)";

TEST_P(Periodic, TheSeamsCanLieAnywhere) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const auto run = [&](const std::string& low, const std::string& high) {
        const std::string box = "{min: " + low + ", max: " + high;
        Simulation simulation =
            simulate(scene_from(R"yaml(
            spacing: 0.125
            gravity: [0, 0, 0]
            solver: {sound_speed: 30}
            fluids: [velocity: ["2+sin(2*pi*y)", "sin(2*pi*z)-2", "2+cos(2*pi*x)"]])yaml",
                                {"fluids.0.box=" + box + "}", "domain=" + box + ", periodic: [x, y, z]}"}),
                     backend);
        // Particles have crossed each seam by then. Later, they are nudged by their ids, which differ.
        simulation.advance_to(0.05);
        EXPECT_EQ(simulation.lost_particles(), 0);
        Vec3 momentum(0);
        for (const FluidParticle& particle : fluid_of(simulation)) {
            EXPECT_TRUE(contains(simulation.scene().domain, {particle.position, particle.position}));
            momentum += particle.velocity / 512.0;
        }
        EXPECT_LT(length(momentum - Vec3(2, -2, 2)), 1e-5);
        return simulation.sample().totals;
    };
    const Totals one = run("[0, 0, 0]", "[1, 1, 1]");
    const Totals other = run("[0.25, -0.625, 0.5]", "[1.25, 0.375, 1.5]");
    const double tolerance = GetParam().precision == Precision::fp32 ? 1e-4 : 1e-9;
    EXPECT_NEAR(one.kinetic_energy / other.kinetic_energy, 1, tolerance);
    EXPECT_NEAR(one.max_density_error / other.max_density_error, 1, 10 * tolerance);
}

TEST_P(Periodic, GravityAlongAChannelDrivesAParabola) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(periodic_channel), backend);
    simulation.advance_to(7);
    for (const FluidParticle& particle : fluid_of(simulation)) {
        const double y = particle.position.y;
        ASSERT_NEAR(particle.velocity.x, 4 * y * (1 - y), 0.04);
    }
    EXPECT_NEAR(reading(simulation.sample(), 0), 1, 0.04);
    EXPECT_NEAR(reading(simulation.sample(), 2), 1, 0.01);
}

TEST_P(Periodic, TaylorGreenVorticesDecayAtTheirRate) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(load_scene(SPUME_SOURCE_DIR "/configs/taylor_green_2d.yaml"), backend);
    for (const Sample& sample : samples_until(simulation, 1, 20)) {
        EXPECT_NEAR(sample.totals.kinetic_energy / (250 * std::exp(-0.16 * pi * pi * sample.time)), 1, 0.05)
            << sample.time;
    }
}

const char* const periodic_stream = R"(
dimensions: 2
spacing: 0.02
domain: {periodic: [x]}
fluids: [{box: {min: [0, 0], max: [0.4, 0.2]}, velocity: [1, 0]}]
solids: [{box: {min: [0, 0], max: [0.4, 0.6]}, container: true, wall: free_slip}]
)";

// The mass is 80 kg for each metre of depth.
double mean_height(const Sample& sample) {
    return sample.totals.potential_energy / (80 * 9.81);
}

TEST_P(Periodic, AStreamOverAFreeSlipFloorKeepsItsSpeedAndItsSurface) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(periodic_stream), backend);
    ASSERT_TRUE(simulation.state().sizes().has(feature_shifting));
    simulation.advance_to(8);
    EXPECT_NEAR(mean_height(simulation.sample()), 0.1, 0.0015);
    EXPECT_NEAR(simulation.sample().totals.kinetic_energy, 40, 0.2);
}

TEST_P(Periodic, ShiftingKeepsTheVolumeUnderAFreeSurface) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::vector<std::string> fast{"fluids.0.velocity=[3, 0]"};
    const std::vector<std::string> dam_break{"domain={}", "solver.shifting=true",
                                             "fluids.0={box: {min: [0, 0], max: [0.2, 0.4]}}"};
    const std::vector<std::string> with_tension{"materials.water={surface_tension: 0.072}", dam_break[0],
                                                dam_break[2]};
    for (const auto& changes : {fast, dam_break, with_tension}) {
        Simulation simulation = simulate(scene_from(periodic_stream, changes), backend);
        simulation.advance_to(10);
        EXPECT_NEAR(mean_height(simulation.sample()), 0.1, 0.005) << changes.front();
    }
}

TEST_P(Periodic, WaterWithTensionSpreadsOverADryFloor) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation =
        simulate(scene_from(periodic_stream,
                            {"materials.water={surface_tension: 0.072}", "domain={}",
                             "fluids.0={box: {min: [0, 0], max: [0.2, 0.4]}}", "solids.0.box.max=[1.6, 1]"}),
                 backend);
    simulation.advance_to(3);
    EXPECT_LT(simulation.sample().totals.max_density_error, 0.05);
    EXPECT_LT(mean_height(simulation.sample()), 0.05);
}

// The laminar layers at its walls would take about a tenth of its energy in that time, and corners take more.
TEST_P(Periodic, AStirredTankKeepsItsVolumeAndSlowsGently) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    const std::string sealed = R"yaml(
        dimensions: 2
        spacing: 0.025
        fluids:
          - box: {min: [0, 0], max: [0.8, 0.5]}
            velocity: ["0.3*sin(pi*x/0.8)*cos(pi*y/0.5)", "-0.1875*cos(pi*x/0.8)*sin(pi*y/0.5)"]
        solids: [{box: {min: [0, 0], max: [0.8, 0.5]}, container: true}])yaml";
    const std::vector<std::string> open_with_tension{"solids.0.box.max.1=0.9",
                                                     "materials.water={surface_tension: 0.072}"};
    for (const auto& changes : {std::vector<std::string>{}, open_with_tension}) {
        Simulation simulation = simulate(scene_from(sealed, changes), backend);
        const auto first = simulation.sample().totals;
        simulation.advance_to(12);
        const auto last = simulation.sample().totals;
        EXPECT_NEAR(last.potential_energy / first.potential_energy, 1, 0.005) << changes.size();
        EXPECT_LT(last.kinetic_energy, 0.9 * first.kinetic_energy) << changes.size();
        EXPECT_GT(last.kinetic_energy, 0.2 * first.kinetic_energy) << changes.size();
    }
}

TEST_P(Periodic, ASwirlInARoundTankKeepsItsPressure) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
        dimensions: 2
        spacing: 0.025
        fluids: [{sphere: {center: [0, 0], radius: 0.5}, velocity: [-2*y, 2*x]}]
        solids: [{sphere: {center: [0, 0], radius: 0.5}, container: true}])"),
                                     backend);
    simulation.advance_to(3);
    EXPECT_LT(simulation.sample().totals.max_density_error, 0.01);
}

TEST_P(Periodic, AStreamThatFillsAFreeSlipDuctKeepsItsSpeedAndItsPressure) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(periodic_stream, {"solids.0.box.max.1=0.2"}), backend);
    simulation.advance_to(4);
    EXPECT_LT(simulation.sample().totals.max_density_error, 0.01);
    EXPECT_NEAR(simulation.sample().totals.kinetic_energy, 40, 0.2);
}

TEST_P(Periodic, AProbeBeyondTheSeamReadsItsImage) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    // The water is deeper in the first half of the period, so that a wrong image reads another depth.
    const Scene scene =
        scene_from(periodic_channel,
                   {"spacing=0.025",
                    "fluids=[box: {min: [0, 0], max: [0.2, 0.5]}, box: {min: [0.2, 0], max: [0.4, 0.25]}]",
                    "probes=[{name: near, height: 0.5}, {name: far, height: -2.9}]"});
    const Sample sample = simulate(scene, backend).sample();
    EXPECT_NEAR(reading(sample, 0), 0.5, 0.005);
    EXPECT_NEAR(reading(sample, 1), 0.25, 0.0025);
}

SPUME_ON_ALL_TARGETS(Periodic);

TEST(PeriodicScene, WallsGoRoundTheSeamOnceAndHaveNoEnds) {
    for (const char* solids :
         {"solids.0.wall=no_slip",
          "solids=[box: {min: [0, -1], max: [0.4, 0]}, box: {min: [-3.01, 1], max: [7, 1.2]}]"}) {
        const Geometry geometry = build_geometry(
            scene_from(periodic_channel, {solids, "domain={min: [0, 0], max: [0.4, 1], periodic: [x]}"}));
        EXPECT_EQ(geometry.fluid.size(), 8 * 20);
        EXPECT_EQ(geometry.walls.size(), 2 * 8 / element_size) << solids;
        EXPECT_FALSE(geometry.has_free_surface);
    }
}

TEST(PeriodicScene, KnowsAFreeSurface) {
    const auto has_one = [](const std::vector<std::string>& changes) {
        return build_geometry(scene_from(periodic_channel, changes)).has_free_surface;
    };
    EXPECT_FALSE(has_one({"domain={}"}));
    EXPECT_TRUE(has_one({"domain={}", "solids.0.open=[y_max]"}));
    EXPECT_TRUE(has_one({"fluids.0.box.max.1=0.95"}));
    EXPECT_TRUE(has_one({"solids=[]"}));
    EXPECT_TRUE(has_one({"domain={}", "fluids.0.box.max=[9, 1.2]",
                         "solids=[{container: true, polygon: [[0, 0], [9, 0], [9, 1], [4.6, 1], [4.6, 2], "
                         "[4.4, 2], [4.4, 1], [0, 1]]}]"}))
        << "a narrow neck";
    EXPECT_FALSE(has_one({"solids=[]", "domain.periodic=[x, y]"}));
    EXPECT_TRUE(has_one({"domain={}", "fluids.0.box={min: [2, 0], max: [2.4, 1]}"}))
        << "beside the container";
}

TEST(PeriodicScene, AnObstacleOnTheSeamLeavesThePeriodToTheChannel) {
    EXPECT_EQ(scene_from(periodic_channel, {"solids.1={sphere: {center: [0, 0.5], radius: 0.1}}"}).period().x,
              0.4);
}

TEST(PeriodicScene, IsSavedWholeAndRefusedIfTooShort) {
    const Scene saved = scene_from(scene_to_yaml(scene_from(periodic_channel, {"solver.shifting=false"})));
    EXPECT_EQ(saved.period(), Vec3(0.4, 0, 0));
    EXPECT_EQ(saved.solver.shifting, Shifting::off);
    EXPECT_PRED_FORMAT2(
        ::testing::IsSubstring, "the period in x is 0.4 m, and must be at least 0.6 m",
        message_of(ExitCode::bad_input, [] { scene_from(periodic_channel, {"spacing=0.1"}); }));
}

}  // namespace
}  // namespace spume::testing
