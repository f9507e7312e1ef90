// Water with air: cushions, vents and impacts.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using WithAir = ::testing::TestWithParam<Target>;

// Bagnold's piston: the air takes all of its energy, at a pressure of u √(γ p₀ ρ l / 2 a).
TEST_P(WithAir, ASlugOfWaterBouncesBetweenCushionsOfAir) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
gravity: [0, 0]
materials: {air: {density: 1.2}}
fluids: [{material: air, box: {min: [0, 0], max: [0.6, 0.08]}}, {box: {min: [0.2, 0], max: [0.4, 0.08]}, velocity: [1, 0]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.08]}, container: true, wall: free_slip}]
probes: [{name: p, pressure: [0.5, 0.04]}]
output: {probes_every: 0.0005}
)",
                    backend, [](Simulation& simulation) {
                        double peak = 0;
                        for (const Sample& sample : samples_until(simulation, 0.03, 60))
                            peak = std::max(peak, reading(sample, 0));
                        EXPECT_NEAR(peak / std::sqrt(1.4 * 101325 * 1000 / 2), 1, 0.06);
                    });
}

// Neither its speed nor its weight calls for a short step. The period is 0.075 s.
TEST_P(WithAir, ASlowSlugKeepsBouncing) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
gravity: [0, 0]
materials: {air: {density: 1.2}}
fluids: [{material: air, box: {min: [0, 0], max: [0.6, 0.08]}}, {box: {min: [0.2, 0], max: [0.4, 0.08]}, velocity: [0.05, 0]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.08]}, container: true, wall: free_slip}]
probes: [{name: u, velocity: [0.3, 0.04]}]
)",
                    backend, [](Simulation& simulation) {
                        EXPECT_NEAR(reading(samples_until(simulation, 0.077, 1).back(), 0), 0.05, 0.0075);
                    });
}

// Water under a pocket of air: p = γ p₀ times the share of the pocket that a piston takes.
TEST_P(WithAir, AirIsAsSoftAsItsOwnSoundSpeedMakesIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
dimensions: 2
spacing: 0.01
gravity: [0, 0]
solver: {pressure: implicit}
materials: {air: {density: 1.2}}
fluids: [{material: air, box: {min: [0, 0.1], max: [0.1, 0.2]}}, box: {min: [0, 0], max: [0.1, 0.1]}]
solids:
  - {box: {min: [0, -0.05], max: [0.1, 0.2]}, container: true}
  - {box: {min: [-0.03, -0.04], max: [0.13, 0]}, motion: {translation: [0, "0.001*(1 - cos(10*pi*min(t, 0.1)))"]}}
probes: [{name: p, pressure: [0.05, 0.05]}]
)yaml"),
                                     backend);
    simulation.advance_to(0.1);
    EXPECT_NEAR(mean_reading(simulation, 0.15, 0) / (1.4 * 101325 * 0.02), 1, 0.1);
}

// Water 0.1 m deep, under as much air.
const std::string under_air = R"(
spacing: 0.0125
materials: {air: {density: 1.2, kinematic_viscosity: 1.5e-5}}
fluids: [{material: air, box: {min: [0, 0], max: [0.2, 0.2]}}, box: {min: [0, 0], max: [0.2, 0.1]}]
solids: [{box: {min: [0, 0], max: [0.2, 0.2]}, container: true}]
)";

TEST_P(WithAir, AnInletSqueezesTheAirOverItAndAPumpStretchesIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double discharge : {0.0125, -0.0125}) {
        const std::string inlet = fmt::format(
            "inlets: [{{center: [0.1, 0], direction: [0, 1], size: 0.05, discharge: 't < 0.2 ? {} : 0'}}]\n"
            "probes: [{{name: air, pressure: [0.1, 0.16]}}]",
            discharge);
        in_both_schemes(under_air + inlet, backend, [&](Simulation& simulation) {
            simulation.advance_to(0.25);
            const double right = 1.4 * 101325 * 0.2 * discharge / (0.02 - 0.2 * discharge);
            EXPECT_NEAR(mean_reading(simulation, 0.3, 0) / right, 1, discharge > 0 ? 0.05 : 0.15);
        });
    }
}

TEST_P(WithAir, AVentLetsAirInAsAPumpDrawsTheWaterOff) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(under_air + R"(
inlets: [{center: [0.1, 0], direction: [0, 1], size: 0.05, discharge: -0.0125}]
outlets: [{center: [0.1, 0.2], direction: [0, 1], size: 0.05}]
)",
                    backend, [](Simulation& simulation) {
                        for (const Sample& sample : samples_until(simulation, 0.5, 50))
                            EXPECT_LT(sample.totals.max_speed, 5) << "a burst at the pump reaches 20 m/s";
                        EXPECT_NEAR(simulation.particles(), 256, 10) << "the pump has taken 40";
                    });
}

// A fifth of the air is drawn out, or a seventh more comes in.
TEST_P(WithAir, TheAirComesToRestAtTheOutletsPressureAndTheDensityOfThat) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const auto& [pressure, rise] : {std::pair(3000.0, 1e-9), {20000.0, 0.1}, {-30000.0, 0.1}}) {
        const std::string outlet = fmt::format(
            "outlets: [{{center: [0.1, 0.2], direction: [0, 1], size: 0.05, pressure: '{}*min(t/{}, 1)'}}]\n"
            "probes: [{{name: air, pressure: [0.1, 0.14]}}]",
            pressure, rise);
        in_both_schemes(under_air + outlet, backend, [&, right = pressure](Simulation& simulation) {
            simulation.advance_to(0.3);
            EXPECT_NEAR(mean_reading(simulation, 0.35, 0) / right, 1, 0.02);
            EXPECT_LT(simulation.sample().totals.max_speed, 1)
                << "this pressure could drive air at 70 m/s or more";
            EXPECT_NEAR(simulation.particles(), 256 + 128 * right / (1.4 * 101325), 6);
        });
    }
}

TEST_P(WithAir, AirAloneIsBlownFromOneOutletToAnotherAtBernoullisSpeed) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.02
materials: {air: {density: 1.2, kinematic_viscosity: 1.5e-5}}
fluids: [{material: air, box: {min: [0, 0], max: [0.4, 0.2]}}]
solids: [{box: {min: [0, 0], max: [0.4, 0.2]}, container: true, wall: free_slip}]
outlets:
  - {center: [0, 0.1], direction: [-1, 0], size: 0.2, pressure: 15}
  - {center: [0.4, 0.1], direction: [1, 0], size: 0.2}
probes: [{name: u, velocity: [0.2, 0.1]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.5);
                        EXPECT_NEAR(mean_reading(simulation, 0.6, 0), 5, 0.15);
                        EXPECT_NEAR(simulation.particles(), 200, 15);
                    });
}

TEST_P(WithAir, ATideComesInUnderAirAndTheRestOfTheAirStays) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(under_air +
                        "outlets: [{center: [0.2, 0.1], direction: [1, 0], size: 0.2, level: '0.1 + 0.02*(1 "
                        "- cos(pi*t))'}]",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(1);
                        const auto water =
                            std::ranges::count(fluid_of(simulation), 0U, &FluidParticle::material);
                        EXPECT_NEAR(static_cast<double>(water) * 0.0125 / 16, 0.14, 0.0125);
                        EXPECT_NEAR(simulation.particles(), 256, 13);
                    });
}

// Drops of one particle fly through the air, and bubbles of one are squeezed in the water.
TEST_P(WithAir, ADamBreakUnderAirBreaksIntoSprayAndGoesOn) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
dimensions: 2
spacing: 0.016
materials: {air: {density: 1.2, kinematic_viscosity: 1.5e-5}}
fluids: [{material: air, box: {min: [0, 0], max: [0.8, 0.4]}}, box: {min: [0, 0], max: [0.4, 0.304]}]
solids: [{box: {min: [0, 0], max: [0.8, 0.4]}, container: true}]
)"),
                                     backend);
    for (const Sample& sample : samples_until(simulation, 2, 100))
        EXPECT_LT(sample.totals.max_density_error, 0.1);
}

// The slab squeezes the air out from under it at tens of metres a second.
// The breaker traps a pocket of air against the far wall, and squeezes it out.
TEST_P(WithAir, AnImpactUnderAirNeitherGainsEnergyNorRingsOn) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.015
materials: {air: {density: 1.2, kinematic_viscosity: 1.5e-5}}
fluids:
  - {material: air, box: {min: [0, 0], max: [0.45, 0.3]}}
  - box: {min: [0, 0], max: [0.45, 0.045]}
  - box: {min: [0, 0], max: [0.18, 0.21]}
solids: [{box: {min: [0, 0], max: [0.45, 0.3]}, container: true}]
probes: [{name: floor, pressure: [0.35, 0]}]
output: {probes_every: 0.002}
)",
                    backend, [](Simulation& simulation) {
                        const double at_first = simulation.sample().totals.potential_energy;
                        for (const Sample& sample : samples_until(simulation, 0.4, 200))
                            EXPECT_LT(sample.totals.kinetic_energy + sample.totals.potential_energy,
                                      1.1 * at_first);
                        const std::vector<Sample> later = samples_until(simulation, 0.6, 100);
                        double squares = 0;
                        for (std::size_t index = 1; index < later.size(); ++index)
                            squares += std::pow(reading(later[index], 0) - reading(later[index - 1], 0), 2);
                        EXPECT_LT(std::sqrt(squares / 100), 60);  // Pa, of some 1,500
                    });
}

TEST_P(WithAir, WaterThatFallsFlatThroughAirLandsAndKeepsItsVolume) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.0125
materials: {air: {density: 1.2, kinematic_viscosity: 1.5e-5}}
fluids: [{material: air, box: {min: [0, 0], max: [0.3, 0.5]}}, box: {min: [0.04, 0.3], max: [0.2, 0.48]}]
solids: [{box: {min: [0, 0], max: [0.3, 0.5]}, container: true}]
)",
                    backend, [](Simulation& simulation) {
                        for (const Sample& sample : samples_until(simulation, 0.6, 60))
                            EXPECT_LT(sample.totals.max_density_error, 0.1);
                    });
}

TEST_P(WithAir, ALockExchangeAtARatioOfAHundredEndsWithTheWaterBelow) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.0125
materials: {light: {density: 10}}
fluids: [{material: light, box: {min: [0, 0], max: [0.6, 0.2]}}, box: {min: [0, 0], max: [0.3, 0.2]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.2]}, container: true}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(2.5);
                        // It still sloshes, so only the lower half of its depth is sure to be water.
                        const auto is_bubble = [](const FluidParticle& particle) {
                            return particle.material != 0 && particle.position.y < 0.05;
                        };
                        EXPECT_LE(std::ranges::count_if(fluid_of(simulation), is_bubble), 6);
                    });
}

SPUME_ON_ALL_TARGETS(WithAir);

}  // namespace
}  // namespace spume::testing
