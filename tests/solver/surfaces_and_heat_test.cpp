// Surface tension, wetting and convection: with default settings, in both schemes, against exact answers.
#include <gtest/gtest.h>

#include <fmt/format.h>
#include <numbers>

#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using SurfacesAndHeat = ::testing::TestWithParam<Target>;

TEST_P(SurfacesAndHeat, ADropMeetsAFloorAtItsContactAngle) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    for (const double degrees : {60, 120}) {
        in_both_schemes(fmt::format(R"(
spacing: 0.0002
gravity: [0, 0]
materials: {{water: {{surface_tension: 0.072}}}}
fluids: [sphere: {{center: [0, 0], radius: 0.003}}]
solids: [{{box: {{min: [-0.01, -0.004], max: [0.01, 0]}}, contact_angle: {}}}]
)",
                                    degrees),
                        backend, [&](Simulation& simulation) {
                            simulation.advance_to(0.4);
                            const std::vector<FluidParticle> fluid = fluid_of(simulation);
                            const auto count = static_cast<double>(fluid.size());
                            double height = 0;
                            for (const FluidParticle& particle : fluid) height += particle.position.y / count;
                            // The centroid of a circular cap of the same area.
                            const auto cap = [&](double angle) {
                                const double sector = angle - std::sin(angle) * std::cos(angle);
                                return (2 * std::pow(std::sin(angle), 3) / (3 * sector) - std::cos(angle)) *
                                       0.0002 * std::sqrt(count / sector);
                            };
                            EXPECT_GT(height, cap(glm::radians(degrees - 5)));
                            EXPECT_LT(height, cap(glm::radians(degrees + 5)));
                        });
    }
}

TEST_P(SurfacesAndHeat, ADropDoesNotRollOffOverAFloorThatRepelsIt) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
dimensions: 2
spacing: 0.0002
gravity: [0, 0]
materials: {water: {surface_tension: 0.072}}
fluids: [sphere: {center: [0, 0], radius: 0.003}]
solids: [{box: {min: [-0.02, -0.004], max: [0.02, 0]}, contact_angle: 120}]
probes: [{name: right, front: [1, 0]}, {name: left, front: [-1, 0]}]
)"),
                                     backend);
    const Sample sample = samples_until(simulation, 3.5, 1).back();
    EXPECT_NEAR((reading(sample, 0) - reading(sample, 1)) / 2, 0, 0.0024);  // its radius
}

TEST_P(SurfacesAndHeat, ADropSlidesDownASlopeWholeAndAsFastAtTwoSpacings) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    const auto speed_at = [&](const std::string& size) {
        Simulation simulation = simulate(scene_from("spacing: " + size + R"(
dimensions: 2
gravity: [4.905, -8.496]
materials: {water: {surface_tension: 0.072, kinematic_viscosity: 2.0e-5}}
fluids: [sphere: {center: [0, 0], radius: 0.0025}]
solids: [{box: {min: [-0.005, -0.003], max: [0.03, 0]}, contact_angle: 90}]
probes: [{name: head, front: [1, 0]}, {name: tail, front: [-1, 0]}]
)"),
                                         backend);
        const std::vector<Sample> samples = samples_until(simulation, 0.3, 3);
        EXPECT_LT(reading(samples.back(), 0) + reading(samples.back(), 1), 0.007) << "its length";
        return (reading(samples.back(), 0) - reading(samples.front(), 0)) / 0.2;
    };
    EXPECT_NEAR(speed_at("0.00025") / speed_at("0.00015"), 1, 0.1);
}

// Between endless upright walls, the speed peaks at g β ΔT L² / (72 √3 ν), 0.211 of the way across.
TEST_P(SurfacesAndHeat, FluidRisesByAWarmWallAndSinksByAColdOne) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.001
materials: {water: {kinematic_viscosity: 2.0e-4, conductivity: 500, thermal_expansion: 0.01, reference_temperature: 300}}
fluids: [{box: {min: [0, 0], max: [0.02, 0.08]}, temperature: 305 - 500*x}]
solids:
  - {box: {min: [0, 0], max: [0.02, 0.08]}, container: true}
  - {box: {min: [-0.002, 0], max: [0, 0.08]}, temperature: 305}
  - {box: {min: [0.02, 0], max: [0.022, 0.08]}, temperature: 295}
probes: [{name: u, velocity: [0.00423, 0.04]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.4);
                        const double right =
                            9.81 * 0.01 * 10 * 0.02 * 0.02 / (72 * std::numbers::sqrt3 * 2e-4);
                        EXPECT_NEAR(mean_reading(simulation, 0.45, 1) / right, 1, 0.08);
                    });
}

const std::string tense_water = "spacing: 0.00025\nmaterials: {water: {surface_tension: 0.072}}\n";

// Under its meniscus the water is in suction. The wider gap beside it has a rise of its own (Jurin's law).
TEST_P(SurfacesAndHeat, WaterRisesBetweenPlatesThatItWets) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(tense_water + R"(
fluids: [box: {min: [0, 0], max: [0.0085, 0.005]}]
solids:
  - {box: {min: [0, 0], max: [0.0085, 0.012]}, container: true, open: [y_max], contact_angle: 60}
  - {box: {min: [0.0025, 0.002], max: [0.0035, 0.012]}, contact_angle: 60}
probes: [{name: narrow, height: [0.00125]}, {name: wide, height: [0.006]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.3);
                        const Sample sample = simulation.sample();
                        const double rise = 0.072 / 9810 * (1 / 0.0025 - 1 / 0.005);
                        EXPECT_NEAR(reading(sample, 0) - reading(sample, 1), rise, 0.00025);
                    });
}

// Its rim is steep, and must not run down under its weight.
TEST_P(SurfacesAndHeat, APuddleOnAFloorThatRepelsItComesToRest) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(tense_water + R"(
fluids: [box: {min: [-0.004, 0], max: [0.004, 0.004]}]
solids: [{box: {min: [-0.012, -0.004], max: [0.012, 0]}, contact_angle: 120}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.5);
                        const Totals totals = simulation.sample().totals;
                        EXPECT_LT(std::sqrt(2 * totals.kinetic_energy / totals.mass), 0.005);
                    });
}

// The normals at a wall take the last curvature, which no piece of work but a step may change.
TEST_P(SurfacesAndHeat, ASplashDoesNotDependOnHowItsStepsAreSubmitted) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto energy_after = [&](const Pace& pace) {
        Simulation simulation = simulate(scene_from(tense_water + R"(
dimensions: 2
fluids: [{sphere: {center: [0, 0.0035], radius: 0.003}, velocity: [0.2, -0.8]}]
solids: [{box: {min: [-0.008, 0], max: [0.008, 0.012]}, container: true, contact_angle: 60}]
)"),
                                         backend);
        while (!simulation.advance_towards(0.02, pace)) {
        }
        return simulation.sample().totals.kinetic_energy;
    };
    EXPECT_EQ(energy_after({.steps = 1}), energy_after({}));
}

TEST_P(SurfacesAndHeat, ADropOnAWallComesToRestInAFluidWithNoTensionOfItsOwn) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
dimensions: 2
spacing: 0.00025
gravity: [0, 0]
materials: {water: {surface_tension: 0.036}, oil: {density: 1000}}
fluids: [{material: oil, box: {min: [-0.006, 0], max: [0.006, 0.006]}}, sphere: {center: [0, 0], radius: 0.003}]
solids: [{box: {min: [-0.006, 0], max: [0.006, 0.006]}, container: true, contact_angle: 120}]
)"),
                                     backend);
    simulation.advance_to(0.4);
    EXPECT_LT(simulation.sample().totals.max_speed, 0.005);
}

TEST_P(SurfacesAndHeat, TwoFluidsOfOneTensionHaveNoLineOfContact) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
dimensions: 2
spacing: 0.0001
gravity: [5, 0]
domain: {periodic: [x]}
materials:
  water: {surface_tension: 0.072, kinematic_viscosity: 1.0e-4}
  dye: {surface_tension: 0.072, kinematic_viscosity: 1.0e-4}
fluids: [box: {min: [0, 0], max: [0.002, 0.002]}, {material: dye, box: {min: [0.002, 0], max: [0.004, 0.002]}}]
solids: [{box: {min: [0, 0], max: [0.004, 0.002]}, container: true}]
)"),
                                     backend);
    simulation.advance_to(0.03);
    const double poiseuille = 5 * 0.002 * 0.002 / (8 * 1e-4);
    EXPECT_NEAR(simulation.sample().totals.max_speed / poiseuille, 1, 0.02);
}

// Errors in the curvature would give it a net force.
TEST_P(SurfacesAndHeat, ADropInOilDoesNotPropelItself) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"(
dimensions: 2
spacing: 0.0004
gravity: [0, 0]
materials: {water: {surface_tension: 0.072}, oil: {density: 900, kinematic_viscosity: 1.0e-5, surface_tension: 0.03}}
fluids: [{material: oil, box: {min: [-0.006, -0.006], max: [0.006, 0.006]}}, sphere: {center: [0.00013, 0.00007], radius: 0.003}]
solids: [{box: {min: [-0.006, -0.006], max: [0.006, 0.006]}, container: true}]
)",
                    backend, [](Simulation& simulation) {
                        const auto centre_at = [&](double time) {
                            simulation.advance_to(time);
                            const Frame frame = simulation.snapshot()->decode();
                            Vec3 sum(0);
                            for (std::size_t index = 0; index < frame.id.size(); ++index)
                                sum += frame.material[index] == 0 ? frame.position[index] : Vec3(0);
                            return sum / static_cast<double>(std::ranges::count(frame.material, 0U));
                        };
                        const Vec3 settled = centre_at(0.3);
                        EXPECT_LT(glm::distance(centre_at(1.5), settled), 0.4 * 0.0004);
                    });
}

// Between walls 2 K apart, the profile is a cubic that peaks at g β ΔT w² / (72 √3 ν). A probe smooths that
// by a tenth.
TEST_P(SurfacesAndHeat, ConvectionThatIsFarSlowerThanAFallHasItsSpeed) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.00025
materials: {water: {thermal_expansion: 2.07e-4}}
fluids: [{box: {min: [0, 0], max: [0.003, 0.01]}, temperature: "294.15 - 2*x/0.003"}]
solids:
  - {box: {min: [0, 0], max: [0.003, 0.01]}, container: true}
  - {box: {min: [-0.001, 0], max: [0, 0.01]}, temperature: 294.15}
  - {box: {min: [0.003, 0], max: [0.004, 0.01]}, temperature: 292.15}
probes: [{name: u, velocity: [0.000634, 0.005]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.8);
                        const double peak = 9.81 * 2.07e-4 * 2 * 9e-6 / (72 * std::numbers::sqrt3 * 1e-6);
                        EXPECT_NEAR(mean_reading(simulation, 1, 1) / peak, 0.9, 0.08);
                    });
}

SPUME_ON_ALL_TARGETS(SurfacesAndHeat);

}  // namespace
}  // namespace spume::testing
