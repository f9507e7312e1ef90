// Fluid that is sealed in, or that a gate shuts off or lets go.
#include <gtest/gtest.h>

#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using Sealed = ::testing::TestWithParam<Target>;

double mean_pressure_of(Simulation& simulation, double low_x, double high_x) {
    double sum = 0;
    double count = 0;
    for (const FluidParticle& particle : fluid_of(simulation)) {
        if (particle.position.x < low_x || particle.position.x > high_x) continue;
        sum += particle.pressure;
        ++count;
    }
    return sum / count;
}

// A thin wall parts the first two, and an eddy turns in one of them.
TEST_P(Sealed, EachSealedTankKeepsItsOwnLevelOfPressure) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.01
fluids:
  - {box: {min: [0, 0], max: [0.2, 0.2]}, velocity: ["sin(5*pi*x)*cos(5*pi*y)", "-cos(5*pi*x)*sin(5*pi*y)"]}
  - box: {min: [0.2, 0], max: [0.3, 0.2]}
  - box: {min: [0.4, 0], max: [0.5, 0.1]}
solids:
  - {box: {min: [0, 0], max: [0.3, 0.2]}, container: true}
  - box: {min: [0.2, 0], max: [0.2, 0.2]}
  - {box: {min: [0.4, 0], max: [0.5, 0.2]}, container: true, open: [y_max]}
)yaml",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(1);
                        EXPECT_NEAR(mean_pressure_of(simulation, 0, 0.2), 981, 5);
                        EXPECT_NEAR(mean_pressure_of(simulation, 0.2, 0.3), 981, 5);
                        EXPECT_NEAR(mean_pressure_of(simulation, 0.4, 0.5), 490, 15);
                    });
}

TEST_P(Sealed, AChamberTakesThePressureOfThePoolThatAGateOpensItTo) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids: [box: {min: [0, 0], max: [0.1, 0.1]}, box: {min: [0.14, 0], max: [0.3, 0.25]}]
solids:
  - {box: {min: [0, 0], max: [0.3, 0.4]}, container: true, open: [y_max]}
  - box: {min: [0, 0.1], max: [0.14, 0.4]}
  - {box: {min: [0.1, 0], max: [0.14, 0.1]}, motion: {translation: [0, '-0.1*min(t, 0.5)']}}
probes: [{name: chamber, pressure: [0.04, 0.05]}, {name: pool, pressure: [0.25, 0.05]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.8);
                        const double chamber = mean_reading(simulation, 1.4, 0);
                        EXPECT_NEAR(chamber / mean_reading(simulation, 2, 1), 1, 0.05);
                    });
}

// Water is so stiff that the slightest error in the chamber's volume would give megapascals.
TEST_P(Sealed, AChamberThatAGateShutsOffKeepsAPressureLikeThePools) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
dimensions: 2
spacing: 0.01
solver: {pressure: implicit}
fluids: [box: {min: [0, 0], max: [0.3, 0.1]}, box: {min: [0.14, 0.1], max: [0.3, 0.25]}]
solids:
  - {box: {min: [0, 0], max: [0.3, 0.4]}, container: true, open: [y_max]}
  - box: {min: [0, 0.1], max: [0.14, 0.4]}
  - {box: {min: [0.1, -0.12], max: [0.12, 0]}, motion: {translation: [0, 'min(0.3*t, 0.11)']}}
probes: [{name: chamber, pressure: [0.04, 0.05]}]
)yaml"),
                                     backend);
    simulation.advance_to(0.5);
    const double at_first = mean_reading(simulation, 0.6, 0);
    EXPECT_LT(std::abs(at_first), 1e4);
    simulation.advance_to(1.4);
    EXPECT_NEAR(mean_reading(simulation, 1.5, 0), at_first, 20);
}

// The valve waits in the wall of the pipe, and then reaches through its floor. The pipe is of one piece or
// two.
TEST_P(Sealed, AValveThatOverlapsItsPipeLeavesItOpenAndThenShutsIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::string valve = R"yaml(
spacing: 0.01
fluids: [box: {min: [0, 0], max: [0.4, 0.1]}]
outlets:
  - {center: [0, 0.05], direction: [-1, 0], size: 0.1, level: 0.3}
  - {center: [0.4, 0.05], direction: [1, 0], size: 0.1, level: 0.29}
probes: [{name: u, velocity: [0.08, 0.05]}, {name: p, pressure: [0.08, 0.05]}]
solids:
  - {box: {min: [0.18, 0.1], max: [0.22, 0.23]}, motion: {translation: [0, "-0.06*(1 - cos(2*pi*min(max(t - 0.2, 0), 0.5)))"]}}
)yaml";
    for (const char* pipe : {"  - {box: {min: [0, 0], max: [0.4, 0.1]}, container: true}",
                             "  - {box: {min: [0, 0], max: [0.2, 0.1]}, container: true}\n"
                             "  - {box: {min: [0.2, 0], max: [0.4, 0.1]}, container: true}"}) {
        in_both_schemes(valve + pipe, backend, [](Simulation& simulation) {
            simulation.advance_to(0.15);
            EXPECT_NEAR(mean_reading(simulation, 0.2, 0) / (9.81 * 0.01 / 0.4 * 0.175), 1, 0.15);
            simulation.advance_to(1);
            EXPECT_NEAR(mean_reading(simulation, 1.2, 2), 9810 * 0.25, 50);
        });
    }
}

// At first, the air under the gate has not met the water's surface.
TEST_P(Sealed, ASluiceThatOpensAddsNoEnergy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.02
fluids: [box: {min: [0, 0], max: [0.24, 0.2]}]
solids:
  - {box: {min: [0, 0], max: [0.6, 0.3]}, container: true, open: [y_max]}
  - {box: {min: [0.24, -0.05], max: [0.3, 0.35]}, motion: {translation: [0, "0.065*(1 - cos(pi*min(t, 0.4)/0.4))"]}}
)yaml",
                    backend, [](Simulation& simulation) {
                        const double at_first = simulation.sample().totals.potential_energy;
                        for (const Sample& sample : samples_until(simulation, 0.5, 100))
                            EXPECT_LT(sample.totals.kinetic_energy + sample.totals.potential_energy,
                                      1.02 * at_first);
                    });
}

// The piston is flush with its tank, and has water on both sides.
TEST_P(Sealed, APistonSqueezesItsOwnTankAndLeavesTheLevelOfAnother) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
dimensions: 2
spacing: 0.01
gravity: [0, 0]
solver: {sound_speed: 10}
fluids:
  - box: {min: [0, 0], max: [0.24, 0.1]}
  - {box: {min: [0.4, 0], max: [0.6, 0.2]}, velocity: ["sin(5*pi*x)*cos(5*pi*y)", "-cos(5*pi*x)*sin(5*pi*y)"]}
solids:
  - {box: {min: [0, 0], max: [0.24, 0.1]}, container: true}
  - {box: {min: [0.1, 0], max: [0.14, 0.1]}, motion: {translation: [0.0004*(1 - cos(2*pi*t)), 0]}}
  - {box: {min: [0.4, 0], max: [0.6, 0.2]}, container: true}
)yaml"),
                                     backend);
    simulation.advance_to(0.5);
    EXPECT_NEAR(mean_pressure_of(simulation, 0.14, 0.24) / (1000 * 10 * 10 * 0.008), 1, 0.1);
    EXPECT_NEAR(mean_pressure_of(simulation, 0.4, 0.6), 0, 5);
}

SPUME_ON_ALL_TARGETS(Sealed);

}  // namespace
}  // namespace spume::testing
