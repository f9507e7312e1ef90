// Steps on disordered particles against the plainest backend, and probes against brute force.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/scene/probe_columns.hpp"
#include "tests/solver/brute_force.hpp"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

constexpr double dt = 3e-4;

// Every term is strong enough to show in fp32, and gravity has a part along every axis.
constexpr const char* trial_settings = R"(
spacing: 0.01
time: {max_step: 3.0e-4}
solver: {sound_speed: 20, artificial_viscosity: 0.05}
materials: {water: {density: 900, kinematic_viscosity: 2.0e-3}}
)";

constexpr const char* tank_2d = R"(
dimensions: 2
gravity: [2, -9]
fluids: [{box: {min: [0, 0], max: [0.3, 0.14]}}]
solids: [{box: {min: [0, 0], max: [0.35, 0.2]}, container: true}]
probes:
  - {name: level, height: 0.15}
  - {name: inside, pressure: [0.15, 0.07]}
  - {name: floor, pressure: [0.1, 0]}
  - {name: air, pressure: [0.3, 0.2]}
  - {name: flow, velocity: [0.14, 0.06]}
  - {name: wind, velocity: [0.3, 0.2]}
  - {name: tip, front: [3, 1]}
  - {name: tail, front: [-1, -1]}
)";

constexpr const char* tank_3d = R"(
gravity: [2, -1, -9]
fluids: [{box: {min: [0, 0, 0], max: [0.09, 0.07, 0.06]}}]
solids: [{box: {min: [0, 0, 0], max: [0.1, 0.07, 0.1]}, container: true}]
probes:
  - {name: level, height: [0.04, 0.035]}
  - {name: inside, pressure: [0.04, 0.03, 0.03]}
  - {name: floor, pressure: [0.05, 0.04, 0]}
  - {name: air, pressure: [0.1, 0, 0.1]}
  - {name: flow, velocity: [0.05, 0.04, 0.03]}
  - {name: wind, velocity: [0.1, 0, 0.1]}
  - {name: tip, front: [3, 1, 2]}
  - {name: tail, front: [-1, -1, -1]}
)";

enum class Arrangement { jittered, spray, clump };

struct Trial {
    std::string name;
    Scene scene;
    Geometry geometry;
    std::vector<FluidParticle> start;
    std::vector<FluidParticle> after_two_steps;
};

void disorder(std::vector<FluidParticle>& fluid, const Scene& scene, Arrangement arrangement) {
    Random random;
    if (arrangement == Arrangement::spray) {
        std::erase_if(fluid, [&](const FluidParticle&) { return random.between(0, 1) > 0.25; });
    }
    const Vec3 centre = (fluid.front().position + fluid.back().position) / 2.0;
    const double to_fourfold_density = std::pow(4, -1.0 / scene.dimensions);
    for (FluidParticle& particle : fluid) {
        // Some start so near a wall that the limit at solids must act.
        particle.position += random.vector(0.39 * scene.spacing, scene.dimensions);
        if (arrangement == Arrangement::clump)
            particle.position = centre + to_fourfold_density * (particle.position - centre);
        particle.velocity = random.vector(1, scene.dimensions);
        particle.pressure = random.between(-1500, 2500);
    }
}

Trial make_trial(const std::string& name, const char* tank, const char* setting, Arrangement arrangement) {
    Trial trial{name, scene_from(std::string(trial_settings) + tank, {setting})};
    trial.geometry = build_geometry(trial.scene);
    disorder(trial.geometry.fluid, trial.scene, arrangement);
    const auto backend = open_cpu(Precision::fp64, 1, "scalar");
    Simulation simulation(trial.scene, trial.geometry, *backend);
    trial.start = fluid_of(simulation);
    simulation.advance_to(2 * dt);
    trial.after_two_steps = fluid_of(simulation);
    return trial;
}

const std::vector<Trial>& trials() {
    constexpr const char* free_slip = "solids.0.wall=free_slip";
    constexpr const char* no_slip = "solids.0.wall=no_slip";
    constexpr const char* inviscid = "materials.water.kinematic_viscosity=0";
    static const std::vector all{
        make_trial("2D, free slip", tank_2d, free_slip, Arrangement::jittered),
        make_trial("2D, no slip", tank_2d, no_slip, Arrangement::jittered),
        make_trial("2D, inviscid", tank_2d, inviscid, Arrangement::jittered),
        make_trial("2D, spray", tank_2d, no_slip, Arrangement::spray),
        make_trial("2D, clump", tank_2d, free_slip, Arrangement::clump),
        make_trial("3D, free slip", tank_3d, free_slip, Arrangement::jittered),
        make_trial("3D, no slip", tank_3d, no_slip, Arrangement::jittered),
        make_trial("3D, inviscid", tank_3d, inviscid, Arrangement::jittered),
        make_trial("3D, spray", tank_3d, free_slip, Arrangement::spray),
        make_trial("3D, clump", tank_3d, no_slip, Arrangement::clump),
    };
    return all;
}

double tolerance_of(const Backend& backend) {
    return backend.info().precision == Precision::fp32 ? 1e-4 : 1e-11;
}

// Where the limit at solids acts, the velocity is a distance over dt, and so takes on a position's rounding.
double rounding_at_wall(const Scene& scene, const Vec3& position, const Backend& backend) {
    const Box& tank = std::get<Box>(scene.solids[0].shape);
    const Vec3 gaps = min(position - tank.min, tank.max - position);
    const double gap = std::min({gaps.x, gaps.y, scene.dimensions == 3 ? gaps.z : gaps.x});
    if (backend.info().precision == Precision::fp64 || gap > 0.2001 * scene.spacing) return 0;
    return std::numeric_limits<float>::epsilon() * length(tank.max - tank.min) / 2 / dt;
}

// Errors are measured against the largest change, since the values themselves hardly move in a step.
void expect_same_change(const std::vector<FluidParticle>& start, const std::vector<FluidParticle>& expected,
                        Simulation& simulation, const Backend& backend) {
    const std::vector<FluidParticle> actual = fluid_of(simulation);
    ASSERT_EQ(actual.size(), expected.size());
    const auto expect_close = [&](std::string_view quantity, auto member) {
        const auto difference = [&](const std::vector<FluidParticle>& other, std::size_t i) {
            return length(Vec3(other[i].*member - expected[i].*member));
        };
        double change = 0;
        for (std::size_t i = 0; i < start.size(); ++i) change = std::max(change, difference(start, i));
        for (std::size_t i = 0; i < start.size(); ++i) {
            const double rounding = quantity == "velocity"
                                        ? rounding_at_wall(simulation.scene(), expected[i].position, backend)
                                        : 0;
            ASSERT_LE(difference(actual, i), tolerance_of(backend) * change + rounding)
                << quantity << " of particle " << i;
        }
    };
    expect_close("position", &FluidParticle::position);
    expect_close("velocity", &FluidParticle::velocity);
    expect_close("pressure", &FluidParticle::pressure);
}

void expect_sample_matches(Simulation& simulation, double tolerance) {
    const Sample actual = simulation.sample();
    const Sample expected = brute_force_sample(simulation.scene(), fluid_of(simulation));
    EXPECT_EQ(actual.totals.particles, expected.totals.particles);
    for (const auto total : {&Totals::mass, &Totals::kinetic_energy, &Totals::potential_energy,
                             &Totals::max_speed, &Totals::max_density_error}) {
        EXPECT_NEAR(actual.totals.*total, expected.totals.*total,
                    tolerance * std::abs(expected.totals.*total));
    }
    const std::vector<std::string> columns = probe_columns(simulation.scene());
    ASSERT_EQ(actual.probes.size(), columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
        EXPECT_EQ(actual.probes[column].has_value(), expected.probes[column].has_value()) << columns[column];
        const double value = expected.probes[column].value_or(0);
        EXPECT_NEAR(actual.probes[column].value_or(0), value, tolerance * std::abs(value)) << columns[column];
    }
}

void expect_first_steps_match(Backend& backend) {
    for (const Trial& trial : trials()) {
        SCOPED_TRACE(trial.name);
        Simulation simulation(trial.scene, trial.geometry, backend);
        expect_sample_matches(simulation, tolerance_of(backend));
        simulation.advance_to(2 * dt);
        ASSERT_EQ(simulation.steps(), 2);
        expect_same_change(trial.start, trial.after_two_steps, simulation, backend);
        expect_sample_matches(simulation, tolerance_of(backend));
    }
}

using Passes = ::testing::TestWithParam<Target>;

TEST_P(Passes, FirstStepsAndProbesMatchTheirReferences) {
    SPUME_OPEN_ANY_TARGET_OR_SKIP(backend);
    expect_first_steps_match(backend);
}

SPUME_ON_ALL_TARGETS(Passes);

TEST(CpuPasses, MatchTheirReferencesWithEveryInstructionSet) {
    for (const std::string_view set : cpu_instruction_sets()) {
        for (const Precision precision : {Precision::fp32, Precision::fp64}) {
            SCOPED_TRACE(::testing::Message() << set << ", " << name_of(precision));
            expect_first_steps_match(*open_cpu(precision, 1, set));
        }
    }
}

// Otherwise the clumps above would not try the growth of the lists.
TEST(CpuPasses, AClumpOutgrowsTheRoomFirstGivenToIt) {
    const auto backend = open_cpu(Precision::fp32, 1);
    const auto peak_bytes = [&](const Scene& scene, const Geometry& geometry) {
        return Simulation(scene, geometry, *backend).peak_bytes();
    };
    for (const Trial& trial : trials()) {
        if (!trial.name.ends_with("clump")) continue;
        EXPECT_GT(peak_bytes(trial.scene, trial.geometry),
                  peak_bytes(trial.scene, build_geometry(trial.scene)))
            << trial.name;
    }
}

}  // namespace
}  // namespace spume::testing
