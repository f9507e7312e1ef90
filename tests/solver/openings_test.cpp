// Inlets and outlets. fluid_of checks that no two particles share an id.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

// A full pipe, 0.3 m long and 0.08 m wide, turned about its inlet.
Scene pipe(double degrees, std::vector<std::string> settings) {
    const double cosine = std::cos(glm::radians(degrees));
    const double sine = std::sin(glm::radians(degrees));
    const auto at = [&](double x, double y) {
        return fmt::format("[{}, {}]", cosine * x - sine * y, sine * x + cosine * y);
    };
    const auto gate = [&](double x) {
        return fmt::format("center: {}, direction: {}, size: 0.08", at(x, 0), at(1, 0));
    };
    const std::string shape =
        fmt::format("polygon: [{}, {}, {}, {}]", at(0, -0.04), at(0.3, -0.04), at(0.3, 0.04), at(0, 0.04));
    settings.insert(settings.begin(), {fmt::format("fluids.0={{{}, velocity: {}}}", shape, at(0.5, 0)),
                                       fmt::format("solids.0={{{}, container: true}}", shape),
                                       fmt::format("inlets.0={{{}, discharge: 0.04}}", gate(0)),
                                       fmt::format("outlets.0={{{}, pressure: 200}}", gate(0.3)),
                                       fmt::format("probes.0={{name: q, discharge: {{{}}}}}", gate(0.15)),
                                       fmt::format("probes.1={{name: p, pressure: {}}}", at(0.2, 0))});
    return scene_from("{dimensions: 2, spacing: 0.01, gravity: [0, 0]}", std::move(settings));
}

Throughput throughput_of(const Simulation& simulation) {
    return simulation.throughput().value_or(Throughput{});
}

using Openings = ::testing::TestWithParam<Target>;

TEST_P(Openings, APipeAtAnyAngleCarriesItsDischargeAndLosesNothing) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double degrees : {0, 13, 225}) {
        for (const char* scheme : {"solver.pressure=explicit", "solver.pressure=implicit"}) {
            SCOPED_TRACE(fmt::format("{} degrees, {}", degrees, scheme));
            Simulation simulation = simulate(pipe(degrees, {scheme}), backend);
            const std::uint64_t initial = simulation.particles() + throughput_of(simulation).left;
            simulation.advance_to(1);
            double discharge = 0;
            double pressure = 0;
            for (const Sample& sample : samples_until(simulation, 2, 37)) {
                discharge += reading(sample, 0) / 37;
                pressure += reading(sample, 1) / 37;
            }
            const auto [entered, left] = throughput_of(simulation);
            EXPECT_NEAR(discharge / 0.04, 1, 0.02);
            EXPECT_NEAR(pressure, 200, 0.2 * 1000 * 0.5 * 0.5) << "a fifth of rho U²";
            EXPECT_NEAR(entered, 800, 8);
            EXPECT_EQ(initial + entered - left, fluid_of(simulation).size());
            EXPECT_NEAR(simulation.particles(), 240, 16);
        }
    }
}

TEST_P(Openings, AFullPipeBearsSuctionBackPressureAndASuddenStart) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::string implicit = "solver.pressure=implicit";
    for (const std::vector<std::string>& settings : std::vector<std::vector<std::string>>{
             {"outlets.0.pressure=-3000"},
             {"outlets.0.pressure=30000"},
             {implicit, "outlets.0.pressure=-3000"},
             {implicit, "outlets.0.pressure=30000"},
             {implicit, "inlets.0.discharge=0.03 + 0.01*cos(20*t)"},
             {implicit, "fluids.0.velocity=[0, 0]", "inlets.0.discharge='t < 0.3 ? 0 : 0.04'"}}) {
        SCOPED_TRACE(settings.back());
        Simulation simulation = simulate(pipe(0, settings), backend);
        for (const Sample& sample : samples_until(simulation, 0.6, 6)) {
            EXPECT_LT(sample.totals.max_speed, 0.7);
            EXPECT_LT(sample.totals.max_density_error, 0.03);
        }
        EXPECT_GT(throughput_of(simulation).left, 100) << "at least 120 particles were pumped in";
    }
}

constexpr const char* empty_tank = R"(
    dimensions: 2
    spacing: 0.01
    solids: [{box: {min: [0, 0], max: [0.2, 0.3]}, container: true, open: [y_max]}])";

TEST_P(Openings, AHoleInTheFloorHoldsTheLevelBehindIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto drained = [&](double level, double time) {
        Simulation simulation =
            simulate(scene_from(empty_tank, {"fluids=[box: {min: [0, 0], max: [0.2, 0.1]}]",
                                             "outlets=[{center: [0.1, 0], direction: [0, -1], size: 0.06}]",
                                             fmt::format("outlets.0.level={}", level)}),
                     backend);
        simulation.advance_to(time);
        return throughput_of(simulation).left;
    };
    EXPECT_LE(drained(0.1, 1), 8) << "of 200";
    EXPECT_GT(drained(0.05, 0.1), 8) << "the hole is shut";
}

TEST(OpeningsSetUp, TheSoundSpeedAllowsForTheDepthThatAnInletFillsTo) {
    const Scene scene =
        scene_from(empty_tank, {"inlets=[{center: [0.1, 0], direction: [0, 1], size: 0.1, speed: 0.2}]"});
    EXPECT_NEAR(scene.solver.sound_speed, 20 * std::sqrt(9.81 * 0.1), 1e-9);
}

TEST(OpeningsSetUp, AnInletEndsAtTheWallsOfItsContainer) {
    EXPECT_EQ(build_geometry(pipe(0, {"inlets.0.size=0.3"})).emitters.size(), 8);
}

TEST_P(Openings, AViscousPipeLetsParticlesInAndOut) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(pipe(0, {"solver.viscosity=implicit", "time.cfl=0.8"}), backend);
    simulation.advance_to(0.05);
    EXPECT_EQ(throughput_of(simulation).entered, 16);
    EXPECT_GE(throughput_of(simulation).left, 16);
    EXPECT_EQ(240 + 16 - throughput_of(simulation).left, fluid_of(simulation).size());
}

// Its one emitter has the shortest pitch that there is, and the wide kernel makes rebuilds rare.
TEST_P(Openings, ASmallInletKeepsUpWithItsDischarge) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : {"solver.pressure=explicit", "solver.pressure=implicit"}) {
        SCOPED_TRACE(scheme);
        Simulation simulation = simulate(scene_from(R"(
            spacing: 0.01
            gravity: [0, 0, 0]
            solver: {smoothing_ratio: 2.4}
            domain: {min: [-0.1, -0.1, -0.1], max: [0.4, 0.1, 0.1]}
            inlets: [{center: [0, 0, 0], direction: [1, 0, 0], size: [0.0149, 0.0149], speed: 1}])",
                                                    {scheme}),
                                         backend);
        simulation.advance_to(0.2);
        EXPECT_NEAR(throughput_of(simulation).entered, 1.49 * 1.49 * 20, 2);
    }
}

// There is room for eight layers at first.
TEST_P(Openings, ANozzleFillsAnEmptySceneAndItsMemoryGrows) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const char* scheme : {"solver.pressure=explicit", "solver.pressure=implicit"}) {
        SCOPED_TRACE(scheme);
        Simulation simulation = simulate(scene_from(R"(
            spacing: 0.01
            gravity: [0, 0, 0]
            solver: {sound_speed: 6}
            domain: {min: [-0.1, -0.1, -0.1], max: [0.2, 0.2, 0.2]}
            materials: {oil: {density: 800}}
            solids: [{name: far, sphere: {center: [0.15, -0.05, 0], radius: 0.02}, floating: {density: 1000, velocity: [0, 0.1, 0]}}]
            inlets:
              - {center: [0, 0, 0], direction: [1, 2, 2], size: [0.03, 0.02], speed: 1, material: oil, temperature: 350}
            probes: [{name: where, pose: far}])",
                                                    {scheme}),
                                         backend);
        EXPECT_EQ(simulation.particles(), 0);
        const uint room = simulation.state().sizes().places;
        simulation.advance_to(0.15);
        EXPECT_GT(simulation.state().sizes().places, room);
        const std::vector<FluidParticle> fluid = fluid_of(simulation);
        EXPECT_NEAR(fluid.size(), 6 * 15, 6);
        EXPECT_NEAR(simulation.sample().totals.mass, 800e-6 * static_cast<double>(fluid.size()), 1e-7);
        EXPECT_NEAR(reading(simulation.sample(), 1), -0.05 + 0.015, 1e-5);
        for (const FluidParticle& particle : fluid) {
            ASSERT_LT(distance(particle.velocity, Vec3(1, 2, 2) / 3.0), 0.02);
            ASSERT_NEAR(particle.temperature, 350, 1e-3);
            ASSERT_EQ(particle.material, 1);
        }
    }
}

// The profile's mean is 1. It is curved, or its value at the centre would give the same discharge.
TEST_P(Openings, AnInflowFollowsItsFormulaInSpaceAndTime) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
        dimensions: 2
        spacing: 0.01
        gravity: [0, 0]
        domain: {min: [-0.1, -1], max: [2, 1]}
        inlets: [{center: [0, 0.05], direction: [1, 0], size: 0.1, velocity: ["(1.25 - 300*(y - 0.05)^2) * (t < 0.5 ? 2 - 4*t : -1)", 0]}])yaml"),
                                     backend);
    simulation.advance_to(0.7);
    EXPECT_NEAR(throughput_of(simulation).entered, 0.1 * 0.5 / 1e-4, 10);
    EXPECT_EQ(fluid_of(simulation).size(), throughput_of(simulation).entered);
}

SPUME_ON_ALL_TARGETS(Openings);

}  // namespace
}  // namespace spume::testing
