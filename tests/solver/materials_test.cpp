// Thick, warm, mixed and cohesive fluids, against what is known exactly.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/scene/material_laws.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

constexpr const char* implicit_pressure = "solver.pressure=implicit";
constexpr const char* explicit_pressure = "solver.pressure=explicit";

// The plates are 0.1 m apart, and the stress on each is 16 Pa.
Scene channel(const std::string& material, std::vector<std::string> settings = {}) {
    settings.push_back("materials.water=" + material);
    return scene_from(R"(
        dimensions: 2
        spacing: 0.005
        gravity: [0.32, 0]
        solver: {artificial_viscosity: 0, sound_speed: 1}
        domain: {periodic: [x]}
        fluids: [box: {min: [0, -0.05], max: [0.04, 0.05]}]
        solids: [{name: plates, box: {min: [0, -0.05], max: [0.04, 0.05]}, container: true, wall: no_slip}]
        probes: [{name: centre, velocity: [0, 0]}, {name: drag, force: plates}])",
                      std::move(settings));
}

// In Pa s.
double viscosity(const std::string& material, double rate, double temperature = room_temperature) {
    return 1000 * viscosity_of(material_laws_of(channel(material)).front(), rate, temperature, 0);
}

TEST(RheologyLaws, GiveTheViscositiesOfTheirFormulas) {
    EXPECT_NEAR(viscosity("{kinematic_viscosity: 0.002}", 7), 2, 1e-12);
    const std::string paste = "{rheology: {model: power_law, consistency: 6, flow_index: 0.5}}";
    EXPECT_NEAR(viscosity(paste, 4), 3, 1e-12);
    EXPECT_NEAR(viscosity(paste, 0), 6 / std::sqrt(1e-3), 1e-9);
    const std::string mud =
        "{rheology: {model: bingham, yield_stress: 20, consistency: 2, regularization: 10}}";
    EXPECT_NEAR(viscosity(mud, 0), 202, 1e-9);
    for (const double rate : {9e-4, 1.1e-3, 5.0})
        EXPECT_NEAR(viscosity(mud, rate), 2 - 20 * std::expm1(-10 * rate) / rate, 1e-8);
    EXPECT_NEAR(
        viscosity("{rheology: {model: herschel_bulkley, yield_stress: 20, consistency: 6, flow_index: 0.5}}",
                  4),
        5 + 3, 1e-12);
    const std::string plateaus = "zero_shear_viscosity: 9, infinite_shear_viscosity: 1, time_constant: 2";
    EXPECT_NEAR(
        viscosity("{rheology: {model: carreau_yasuda, flow_index: 0.5, exponent: 1, " + plateaus + "}}", 7.5),
        1 + 8.0 / 4, 1e-12);
    EXPECT_NEAR(viscosity("{rheology: {model: cross, exponent: 0.5, " + plateaus + "}}", 24.5), 1 + 8.0 / 8,
                1e-12);
}

TEST(RheologyLaws, ViscosityFollowsTemperatureUpToALimit) {
    const std::string oil =
        "{kinematic_viscosity: 0.001, arrhenius: {activation_energy: 8314.462618, reference_temperature: "
        "500}}";
    EXPECT_NEAR(viscosity(oil, 1, 500), 1, 1e-12);
    EXPECT_NEAR(viscosity(oil, 1, 250), std::exp(2), 1e-9);
    EXPECT_NEAR(viscosity(oil, 1, 1), 1e6, 1e-3);
}

using Materials = ::testing::TestWithParam<Target>;

TEST_P(Materials, FramesHaveTheShearRateAndTheViscosityOfALinearFlow) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    // 2 D:D is 2 (1 + 4 + 9) + (2 + 1)² + (3 - 1)² + 4², and what turns the fluid adds nothing.
    const double rate = std::sqrt(57.0);
    Simulation simulation = simulate(scene_from(R"(
        spacing: 0.1
        gravity: [0, 0, 0]
        solver: {smagorinsky: 0.2}
        materials: {water: {rheology: {model: power_law, consistency: 6, flow_index: 0.5}}}
        fluids:
          - box: {min: [-0.45, -0.45, -0.45], max: [0.45, 0.45, 0.45]}
            velocity: [x + 2*y + 3*z, x + 2*y + 4*z, -x - 3*z])"),
                                     backend);
    const Frame frame = simulation.snapshot()->decode();
    const auto middle =
        std::ranges::min_element(frame.position, {}, [](const Vec3& each) { return length(each); }) -
        frame.position.begin();
    ASSERT_EQ(frame.arrays.size(), 2);
    EXPECT_NEAR(frame.array("shear_rate")[middle], rate, 1e-4);
    EXPECT_NEAR(frame.array("viscosity")[middle], 6 / std::sqrt(rate) + 1000 * 0.02 * 0.02 * rate, 1e-4);
}

// Every pass for materials has a part in it.
Scene hot_mud_under_oil(const char* scheme, const std::string& viscous_scheme) {
    return scene_from(R"(
        dimensions: 2
        spacing: 0.005
        time: {max_step: 0.0002}
        solver: {sound_speed: 10, tolerance: 1e-12, smagorinsky: 0.1}
        materials:
          mud:
            density: 1500
            rheology: {model: herschel_bulkley, yield_stress: 2, consistency: 1, flow_index: 0.6, regularization: 1}
            arrhenius: {activation_energy: 5000, reference_temperature: 350}
            conductivity: 5000
          oil:
            density: 500
            surface_tension: 0.05
            rheology: {model: cross, zero_shear_viscosity: 1, time_constant: 1, exponent: 0.7}
        fluids:
          - {material: mud, box: {min: [0, 0], max: [0.06, 0.03]}, temperature: 350 + 500*x}
          - {material: oil, box: {min: [0, 0.03], max: [0.06, 0.05]}}
        solids: [{box: {min: [0, 0], max: [0.1, 0.1]}, container: true, wall: no_slip, temperature: 300}])",
                      {scheme, "solver.viscosity=" + viscous_scheme});
}

void expect_agreement(Backend& backend, const Scene& scene, double duration) {
    const auto run_on = [&](Backend& chosen) {
        Simulation simulation = simulate(scene, chosen);
        simulation.advance_to(duration);
        EXPECT_GE(simulation.steps(), 100);
        return fluid_of(simulation);
    };
    const std::vector<FluidParticle> expected = run_on(*open_cpu(Precision::fp64, 1, "scalar"));
    const std::vector<FluidParticle> actual = run_on(backend);
    ASSERT_EQ(actual.size(), expected.size());
    double fastest = 0;
    double furthest = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) {
        fastest = std::max(fastest, length(expected[i].velocity));
        furthest = std::max(furthest, distance(actual[i].velocity, expected[i].velocity));
        ASSERT_NEAR(actual[i].temperature, expected[i].temperature, 1e-9 * expected[i].temperature);
    }
    EXPECT_LT(furthest, 1e-9 * fastest);
    ::testing::Test::RecordProperty("distance", fmt::format("{:.1e}", furthest / fastest));
}

using MaterialsInFp64 = ::testing::TestWithParam<Target>;

TEST_P(MaterialsInFp64, ChannelsOfMudAndPasteAgreeWithTheCpu) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const char* law : {"bingham, yield_stress: 8", "power_law, flow_index: 0.5"}) {
        SCOPED_TRACE(law);
        const std::string material = fmt::format("{{rheology: {{model: {}, consistency: 1}}}}", law);
        expect_agreement(
            backend,
            channel(material, {"time.max_step=0.001", "solver.viscosity=implicit", "solver.tolerance=1e-12"}),
            0.1);
    }
}

TEST_P(MaterialsInFp64, AFluidWithNoViscosityAgreesWithTheCpu) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    expect_agreement(
        backend, channel("{kinematic_viscosity: 0}", {"time.max_step=0.0001", "fluids.0.temperature=300"}),
        0.01);
}

TEST_P(MaterialsInFp64, EverythingAtOnceAgreesWithTheCpu) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    expect_agreement(backend, hot_mud_under_oil(explicit_pressure, "explicit"), 0.02);
    if (!backend.info().software)
        expect_agreement(backend, hot_mud_under_oil(implicit_pressure, "implicit"), 0.02);
}

TEST_P(Materials, TheViscousSolveGivesPoiseuillesFlowAndItsDragInFewSteps) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const char* scheme : {explicit_pressure, implicit_pressure}) {
        SCOPED_TRACE(scheme);
        Simulation simulation = simulate(channel("{kinematic_viscosity: 0.1}",
                                                 {scheme, "time.max_step=0.004", "output.probes_every=0.02"}),
                                         backend);
        const std::vector<Sample> samples = samples_until(simulation, 0.12, 6);
        const Sample& last = samples.back();
        // The viscous limit would ask for over 2000.
        EXPECT_LE(simulation.steps(), 36);
        EXPECT_NEAR(reading(last, 0) / (0.32 * 0.05 * 0.05 / 2 / 0.1), 1, 0.02);
        EXPECT_NEAR(reading(last, 2) / (16 * 2 * 0.04), 1, 0.01);
        EXPECT_GT(samples.front().viscous_iterations, 0);
    }
}

TEST_P(Materials, AThickFluidThatNoWallHoldsIsLeftWithNoDrift) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
dimensions: 2
spacing: 0.02
gravity: [0, 0]
domain: {min: [0, 0], max: [1, 1], periodic: [x, y]}
materials: {water: {kinematic_viscosity: 1000}}
fluids: [{box: {min: [0, 0], max: [1, 1]}, velocity: ["cos(2*pi*y)", 0]}]
)yaml"),
                                     backend);
    simulation.advance_to(0.02);
    EXPECT_LT(simulation.sample().totals.max_speed, 1e-4);
}

TEST_P(Materials, ColdWallsThickenTheFlow) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const std::string oil = R"({kinematic_viscosity: 0.05, conductivity: 3000, specific_heat: 100,
                                arrhenius: {activation_energy: 8314.462618, reference_temperature: 500}})";
    const Scene scene = channel(
        oil, {"fluids.0.temperature=400", "solids.0.temperature=333.333", "solver.viscosity=implicit"});
    Simulation simulation = simulate(scene, backend);
    EXPECT_EQ(simulation.step_limit().cause, "conduction");
    if (backend.info().software) GTEST_SKIP() << "this flow is too long for a software device";
    simulation.advance_to(0.3);
    EXPECT_NEAR(reading(simulation.sample(), 0) / (0.32 * 0.05 * 0.05 / 2 / 0.05 / std::numbers::e), 1, 0.02);
}

TEST_P(Materials, TwoFluidsBetweenInsulatingWallsShareTheirHeat) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
        dimensions: 2
        spacing: 0.01
        gravity: [0, 0]
        materials:
          water: {conductivity: 4000, specific_heat: 4000}
          oil: {density: 500, conductivity: 1000, specific_heat: 2000}
        fluids:
          - {box: {min: [0, 0], max: [0.02, 0.04]}, temperature: 300}
          - {material: oil, box: {min: [0.02, 0], max: [0.04, 0.04]}, temperature: 400}
        solids: [{box: {min: [0, 0], max: [0.04, 0.04]}, container: true}])"),
                                     backend);
    simulation.advance_to(2);
    for (const FluidParticle& particle : fluid_of(simulation))
        EXPECT_NEAR(particle.temperature, (4 * 300 + 400) / 5.0, 0.05);
}

TEST_P(Materials, LayersStayAtRestAndAnUpturnedPairSwapsPlaces) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    constexpr const char* layers = R"(
        dimensions: 2
        spacing: 0.01
        materials: {light: {density: 100}}
        fluids:
          - {box: {min: [0, 0], max: [0.12, 0.08]}}
          - {material: light, box: {min: [0, 0.08], max: [0.12, 0.16]}}
        solids: [{box: {min: [0, 0], max: [0.12, 0.5]}, container: true}]
        probes: [{name: floor, pressure: [0.06, 0]}])";
    for (const char* scheme : {explicit_pressure, implicit_pressure}) {
        SCOPED_TRACE(scheme);
        Simulation still = simulate(scene_from(layers, {scheme}), backend);
        still.advance_to(1.5);
        EXPECT_NEAR(still.sample().totals.mass, 1100 * 0.12 * 0.08, 1e-4);
        EXPECT_NEAR(reading(still.sample(), 0) / (1100 * 9.81 * 0.08), 1, 0.03);
        EXPECT_LT(still.sample().totals.max_speed, 0.03);
    }
    Simulation upturned =
        simulate(scene_from(layers, {implicit_pressure, "fluids.0.material=light", "fluids.1.material=water",
                                     "fluids.1.velocity=[0, x - 0.06]"}),
                 backend);
    upturned.advance_to(1.5);
    const auto is_high_water = [](const FluidParticle& each) {
        return each.material == 0 && each.position.y > 0.11;
    };
    EXPECT_LT(std::ranges::count_if(fluid_of(upturned), is_high_water), 10) << "of 96";
}

TEST_P(Materials, ADropHasLaplacesPressureInAirAndInAnotherFluid) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    constexpr const char* drop = R"(
        dimensions: 2
        spacing: 0.0001
        gravity: [0, 0]
        materials: {water: {surface_tension: 0.07, kinematic_viscosity: 2e-5}, oil: {surface_tension: 0.03}}
        fluids: [sphere: {center: [0, 0], radius: 0.001}]
        probes: [{name: inside, pressure: [0, 0]}, {name: outside, pressure: [0.0015, 0.0015]}])";
    const std::string box = "box: {min: [-0.002, -0.002], max: [0.002, 0.002]}";
    for (const char* scheme : {explicit_pressure, implicit_pressure}) {
        SCOPED_TRACE(scheme);
        const auto jump_in = [&](const Scene& scene) {
            Simulation simulation = simulate(scene, backend);
            simulation.advance_to(0.01);
            double sum = 0;
            for (const Sample& sample : samples_until(simulation, 0.015, 10))
                sum += reading(sample, 0) - reading(sample, 1);
            return sum / 10;
        };
        EXPECT_NEAR(jump_in(scene_from(drop, {scheme})), 70, 5);
        EXPECT_NEAR(jump_in(scene_from(drop, {scheme, "solids=[{container: true, " + box + "}]",
                                              "fluids.0={material: oil, " + box + "}",
                                              "fluids.1={sphere: {center: [0, 0], radius: 0.001}}"})),
                    40, 4);
    }
}

SPUME_ON_ALL_TARGETS(Materials);
INSTANTIATE_TEST_SUITE_P(On, MaterialsInFp64,
                         ::testing::Values(Target{BackendKind::cpu, Precision::fp64},
                                           Target{BackendKind::vulkan, Precision::fp64},
                                           Target{BackendKind::cuda, Precision::fp64}),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace spume::testing
