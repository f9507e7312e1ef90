// Small flows with default settings, in both schemes, against exact answers.
#include <gtest/gtest.h>

#include <fmt/format.h>
#include <numbers>

#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using std::numbers::pi;

using KnownAnswers = ::testing::TestWithParam<Target>;

double kinetic_energy_of(Simulation& simulation) {
    double sum = 0;
    for (const FluidParticle& particle : fluid_of(simulation))
        sum += dot(particle.velocity, particle.velocity);
    return sum;
}

// Water that rises in the middle of a bowl is the flow that errors of density feed most.
TEST_P(KnownAnswers, ASlowCirculationDiesDown) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.01
fluids:
  - box: {min: [-0.2, -0.2], max: [0.2, 0.05]}
    velocity: ["8*x*(0.04 - x^2 - y^2 + 2*(0.05 - y)*y)", "8*(0.05 - y)*(0.04 - 3*x^2 - y^2)"]
solids: [{sphere: {center: [0, 0], radius: 0.2}, container: true}]
)yaml",
                    backend, [](Simulation& simulation) {
                        const double first = kinetic_energy_of(simulation);
                        simulation.advance_to(8);
                        EXPECT_LT(kinetic_energy_of(simulation), 0.9 * first);
                    });
}

TEST_P(KnownAnswers, ASteepStandingWaveKeepsItsHeight) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.01
domain: {periodic: [x]}
fluids:
  - box: {min: [0, 0], max: [0.6, 0.3]}
    velocity: ["0.0216*sin(pi*x/0.3)*cosh(pi*y/0.3)", "-0.0216*cos(pi*x/0.3)*sinh(pi*y/0.3)"]
solids: [{box: {min: [0, 0], max: [0.6, 0.45]}, container: true, wall: free_slip}]
)yaml",
                    backend, [](Simulation& simulation) {
                        const double first = kinetic_energy_of(simulation);
                        double highest = 0;
                        for (int sample = 0; sample < 32; ++sample) {
                            simulation.advance_to(6 + 0.01 * sample);
                            highest = std::max(highest, kinetic_energy_of(simulation));
                        }
                        EXPECT_NEAR(std::sqrt(highest / first), 1, 0.04);
                    });
}

TEST_P(KnownAnswers, ARotorFeelsTheTorqueOfCircularCouetteFlow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.1
gravity: [0, 0]
materials: {water: {kinematic_viscosity: 0.2}}
fluids: [sphere: {center: [0, 0], radius: 2}]
solids:
  - {sphere: {center: [0, 0], radius: 2}, container: true}
  - {name: rotor, sphere: {center: [0, 0], radius: 1}, motion: {rotation: {degrees: 180*t/pi}}}
probes: [{name: load, force: rotor}]
output: {probes_every: 0.025}
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(2.5);
                        EXPECT_NEAR(mean_reading(simulation, 3, 2) / (-4 * pi * 200 * 4 / 3), 1, 0.04);
                    });
}

TEST_P(KnownAnswers, AFreeRodTurnsWithItsCupInAnyThickness) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double viscosity : {0.01, 0.5}) {
        in_both_schemes(fmt::format(R"(
spacing: 0.005
gravity: [0, 0]
materials: {{water: {{kinematic_viscosity: {}}}}}
fluids: [sphere: {{center: [0, 0], radius: 0.05}}]
solids:
  - {{sphere: {{center: [0, 0], radius: 0.05}}, container: true, motion: {{rotation: {{degrees: 90*t}}}}}}
  - {{sphere: {{center: [0, 0], radius: 0.025}}, floating: {{density: 500, locked: [x, y]}}}}
)",
                                    viscosity),
                        backend, [&](Simulation& simulation) {
                            simulation.advance_to(1);
                            EXPECT_NEAR(simulation.poses()[1].spin.z / (pi / 2), 1, 0.02)
                                << "viscosity " << viscosity;
                        });
    }
}

// Spalding's law gives u⁺ = 25.9 at half a spacing.
TEST_P(KnownAnswers, AFastStreamFeelsASmoothWallsDragAndNoRipple) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.05
domain: {periodic: [x]}
fluids: [{box: {min: [0, 0], max: [0.5, 0.5]}, velocity: [4, 0]}]
solids: [{name: bed, box: {min: [0, 0], max: [0.5, 1]}, container: true}]
probes: [{name: p, pressure: [0.2, 0]}, {name: load, force: bed}]
)",
                    backend, [](Simulation& simulation) {
                        for (const Sample& sample : samples_until(simulation, 0.1, 10)) {
                            EXPECT_NEAR(reading(sample, 0), 4905, 60);
                            EXPECT_NEAR(reading(sample, 1) / (0.5 * 1000 * std::pow(4 / 25.9, 2)), 1, 0.1);
                        }
                    });
}

TEST_P(KnownAnswers, PouredWaterKeepsItsVolume) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
solids: [{box: {min: [0, 0], max: [0.15, 0.4]}, container: true}]
inlets: [{center: [0.06, 0.3], direction: [0, -1], size: 0.05, speed: "t < 0.9 ? 0.5 : 0"}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(2.5);
                        const Totals totals = simulation.sample().totals;
                        EXPECT_NEAR(
                            2 * totals.potential_energy / (9.81 * totals.mass) / (totals.mass / 1000 / 0.15),
                            1, 0.03);
                    });
}

TEST_P(KnownAnswers, NothingIsFeltThroughAPlate) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids: [box: {min: [-0.1, 0], max: [0, 0.2]}, box: {min: [0, 0], max: [0.1, 0.08]}]
solids:
  - {box: {min: [-0.1, 0], max: [0.1, 0.3]}, container: true}
  - {name: plate, box: {min: [0, 0], max: [0, 0.3]}}
probes: [{name: deep, pressure: [-0.001, 0.03]}, {name: shallow, pressure: [0.001, 0.03]}, {name: load, force: plate}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.2);
                        EXPECT_NEAR(mean_reading(simulation, 0.3, 0) / (9810 * 0.17), 1, 0.02);
                        EXPECT_NEAR(mean_reading(simulation, 0.4, 1) / (9810 * 0.05), 1, 0.03);
                        EXPECT_NEAR(mean_reading(simulation, 0.5, 2) / (4905 * (0.2 * 0.2 - 0.08 * 0.08)), 1,
                                    0.02);
                        EXPECT_LT(simulation.sample().totals.max_speed, 0.02);
                    });
}

TEST_P(KnownAnswers, ADryCupWithThinWallsHasTheBuoyancyOfItsOutside) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids:
  - polygon: [[0, 0], [0.2, 0], [0.2, 0.15], [0.15, 0.15], [0.15, 0.05], [0.05, 0.05], [0.05, 0.15], [0, 0.15]]
solids:
  - {box: {min: [0, 0], max: [0.2, 0.3]}, container: true}
  - name: cup
    polygon: [[0.05, 0.2], [0.05, 0.05], [0.15, 0.05], [0.15, 0.2], [0.149, 0.2], [0.149, 0.051], [0.051, 0.051], [0.051, 0.2]]
probes: [{name: load, force: cup}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.2);
                        EXPECT_NEAR(mean_reading(simulation, 0.4, 1) / (9810 * 0.1 * 0.1), 1, 0.02);
                    });
}

// By a plate that is one spacing thick, the pressure solve fails unless both of a pair agree on what it
// hides.
TEST_P(KnownAnswers, WaterStaysStillRoundTheEdgesOfAPlateAndBuoysItUp) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double width : {0.003, 0.01}) {
        in_both_schemes(fmt::format(R"(
spacing: 0.01
fluids: [box: {{min: [0, 0], max: [0.3, 0.2]}}]
solids:
  - {{box: {{min: [0, 0], max: [0.3, 0.3]}}, container: true}}
  - {{name: plate, box: {{min: [0.15, 0.05], max: [{}, 0.16]}}}}
probes: [{{name: load, force: plate}}]
)",
                                    0.15 + width),
                        backend, [&](Simulation& simulation) {
                            simulation.advance_to(1);
                            double lift = 0;
                            for (const Sample& sample : samples_until(simulation, 2, 40)) {
                                EXPECT_LT(sample.totals.max_speed, 0.05 * std::sqrt(9.81 * 0.2));
                                lift += reading(sample, 1) / 40;
                            }
                            EXPECT_NEAR(lift / (9810 * 0.11 * width), 1, 0.05);
                        });
    }
}

// A solid of ten spacings has a tenth too much added mass, whatever its shape.
TEST_P(KnownAnswers, AThinPlateHasTheAddedMassOfTheCircleRoundIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.02
gravity: [0, 0]
fluids: [box: {min: [-0.5, -0.5], max: [0.5, 0.5]}]
solids:
  - {box: {min: [-0.5, -0.5], max: [0.5, 0.5]}, container: true}
  - {name: plate, box: {min: [0, -0.1], max: [0, 0.1]}, motion: {translation: ["0.001*(1-cos(2*pi*t))", 0]}}
probes: [{name: load, force: plate}]
)yaml",
                    backend, [](Simulation& simulation) {
                        // The impulse from the top speed one way to that the other way.
                        simulation.advance_to(0.25);
                        const double impulse = 0.5 * mean_reading(simulation, 0.75, 0);
                        const double added_mass = impulse / (2 * 0.002 * std::numbers::pi);
                        EXPECT_NEAR(added_mass / (1000 * std::numbers::pi * 0.01), 1, 0.15);
                    });
}

TEST_P(KnownAnswers, AThinGateThatIsShutBearsAllOfTheWater) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"yaml(
spacing: 0.02
fluids: [box: {min: [0, 0], max: [0.3, 0.2]}]
solids:
  - {box: {min: [0, 0], max: [0.6, 0.4]}, container: true}
  - {name: gate, box: {min: [0.3, 0], max: [0.3, 0.3]}, motion: {translation: [0, "max(t-9, 0)"]}}
probes: [{name: load, force: gate}]
time: {end: 10}
)yaml",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.5);
                        EXPECT_NEAR(mean_reading(simulation, 1, 0) / (0.5 * 9810 * 0.04), 1, 0.02);
                    });
}

TEST_P(KnownAnswers, ALevelPlateTakesNoWaterAwayAndDrivesNoEddy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.02
fluids: [box: {min: [0, 0], max: [0.6, 0.4]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.6]}, container: true}, box: {min: [0.2, 0.205], max: [0.4, 0.205]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(5);
                        EXPECT_EQ(simulation.particles(), 600);
                        EXPECT_LT(std::sqrt(kinetic_energy_of(simulation) / 600),
                                  0.003 * std::sqrt(9.81 * 0.4));
                    });
}

TEST_P(KnownAnswers, AFlowPassesAPlateEdgeOn) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.02
gravity: [0, 0]
domain: {min: [0, 0], max: [1, 0.4], periodic: [x, y]}
fluids: [{box: {min: [0, 0], max: [1, 0.4]}, velocity: [1, 0]}]
solids: [{box: {min: [0.4, 0.2], max: [0.6, 0.2]}, wall: free_slip}]
)",
                    backend, [](Simulation& simulation) {
                        const double before = kinetic_energy_of(simulation);
                        simulation.advance_to(1);
                        EXPECT_NEAR(kinetic_energy_of(simulation) / before, 1, 0.01);
                    });
}

// A bell that is full of water stands in a pool. Water under an open roof falls.
TEST_P(KnownAnswers, SuctionHoldsOnlyWhereNoAirCanReach) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::string roofed_column = R"(
spacing: 0.01
fluids: [box: {min: [0, 0], max: [0.3, 0.1]}, box: {min: [0.11, 0.1], max: [0.19, 0.25]}]
probes: [{name: top, pressure: [0.15, 0.22]}, {name: column, height: 0.15}]
solids:
  - {box: {min: [0, 0], max: [0.3, 0.4]}, container: true}
  - box: {min: [0.08, 0.25], max: [0.22, 0.28]}
)";
    const std::string sides =
        "  - box: {min: [0.08, 0.04], max: [0.11, 0.25]}\n  - box: {min: [0.19, 0.04], max: [0.22, 0.25]}\n";
    in_both_schemes(roofed_column + sides, backend, [](Simulation& simulation) {
        simulation.advance_to(0.5);
        EXPECT_NEAR(mean_reading(simulation, 0.7, 0) / (-9810 * 0.12), 1, 0.05);
        EXPECT_NEAR(mean_reading(simulation, 0.8, 1), 0.25, 0.005);
    });
    in_both_schemes(roofed_column, backend, [](Simulation& simulation) {
        simulation.advance_to(0.5);
        EXPECT_NEAR(mean_reading(simulation, 0.7, 0), 0, 50);
    });
}

// Potential flow gives no damping. Particles that lock under the pressure give as much as the added mass.
TEST_P(KnownAnswers, DeepWaterIsNoStifferThanShallow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(
        R"(
spacing: 0.025
fluids: [box: {min: [-0.35, -1], max: [0.35, 0]}]
solids:
  - {box: {min: [-0.35, -1], max: [0.35, 0.2]}, container: true}
  - {name: rod, sphere: {center: [0, -0.65], radius: 0.1}, motion: {translation: ['0.02*(1 - cos(4*pi*t))', 0]}}
probes: [{name: load, force: rod}]
output: {probes_every: 0.005}
)",
        backend, [](Simulation& simulation) {
            simulation.advance_to(0.25);
            double in_phase_with_velocity = 0;
            for (const Sample& sample : samples_until(simulation, 0.75, 100))
                in_phase_with_velocity -= reading(sample, 0) * std::sin(4 * pi * (sample.time - 0.0025)) / 50;
            EXPECT_NEAR(in_phase_with_velocity / (1000 * pi * 0.01 * 0.02 * 16 * pi * pi), 0.05, 0.1);
        });
}

SPUME_ON_ALL_TARGETS(KnownAnswers);

}  // namespace
}  // namespace spume::testing
