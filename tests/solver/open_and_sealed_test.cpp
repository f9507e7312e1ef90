// Reservoirs, pumps, openings that move, and fluid that is sealed in: with default settings, in both schemes.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "sim/scene_file/warnings.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using OpenAndSealed = ::testing::TestWithParam<Target>;

// 0.3 m long.
const std::string basin = R"(
spacing: 0.01
solids: [{name: tank, box: {min: [0, 0], max: [0.3, 0.3]}, container: true, open: [y_max]}]
)";
const std::string shallows = "fluids: [box: {min: [0, 0], max: [0.3, 0.1]}]\n";

double depth_in_tank(Simulation& simulation) {
    return static_cast<double>(fluid_of(simulation).size()) * 0.01 * 0.01 / 0.3;
}

TEST_P(OpenAndSealed, ATankFollowsTheTideBehindItsOutlet) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::string sea =
        "outlets: [{center: [0.3, 0.15], direction: [1, 0], size: 0.3, level: '0.1 + 0.025*(1 - "
        "cos(pi*t/3))'}]";
    in_both_schemes(basin + shallows + sea, backend, [](Simulation& simulation) {
        simulation.advance_to(3);
        EXPECT_NEAR(depth_in_tank(simulation), 0.15, 0.005);
        simulation.advance_to(6);
        EXPECT_NEAR(depth_in_tank(simulation), 0.1, 0.005);
    });
}

TEST_P(OpenAndSealed, AReservoirFeedsADryChuteWithTheCriticalFlow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
solids: [{box: {min: [0, 0], max: [0.6, 0.3]}, container: true, open: [y_max], wall: free_slip}]
outlets:
  - {center: [0, 0.15], direction: [-1, 0], size: 0.3, level: 0.15}
  - {center: [0.6, 0.15], direction: [1, 0], size: 0.3}
probes: [{name: q, discharge: {center: [0.3, 0.15], direction: [1, 0], size: 0.3}}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(1.5);
                        EXPECT_NEAR(mean_reading(simulation, 2, 0) / std::sqrt(9.81 * std::pow(0.1, 3)), 1,
                                    0.08);
                    });
}

TEST_P(OpenAndSealed, APumpDrawsOffItsDischarge) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(
        basin + shallows + "inlets: [{center: [0.15, 0], direction: [0, 1], size: 0.05, discharge: -0.009}]",
        backend, [](Simulation& simulation) {
            simulation.advance_to(1);
            EXPECT_NEAR(depth_in_tank(simulation), 0.07, 0.002);
        });
}

TEST_P(OpenAndSealed, APumpThatIsNarrowerThanItsPipeLiftsWaterAndKeepsItsPrime) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids: [box: {min: [0, 0], max: [0.4, 0.15]}, box: {min: [0, 0.15], max: [0.08, 0.4]}]
solids: [{box: {min: [0, 0], max: [0.4, 0.4]}, container: true}, box: {min: [0.08, 0.06], max: [0.14, 0.5]}]
inlets: [{center: [0.04, 0.4], direction: [0, -1], size: 0.04, discharge: -0.01}]
probes: [{name: p, pressure: [0.04, 0.33]}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.4);
                        const double level = 0.15 - 0.01 * 0.6 / 0.26;
                        // The pump beats as it takes each row of particles, so the samples must not keep time
                        // with it.
                        double pressure = 0;
                        for (const Sample& sample : samples_until(simulation, 0.8, 197))
                            pressure += reading(sample, 0) / 197;
                        EXPECT_NEAR(pressure / (9810 * (level - 0.33)), 1, 0.15);
                    });
}

TEST_P(OpenAndSealed, AJetDrivesTheBodyThatCarriesItsNozzle) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
gravity: [0, 0]
domain: {min: [-0.5, -0.2], max: [0.5, 0.2]}
solids: [{name: rocket, box: {min: [-0.1, -0.05], max: [0, 0.05]}, floating: {mass: 100}}]
inlets: [{center: [0, 0], direction: [1, 0], size: 0.06, speed: 1, attached_to: rocket}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(0.3);
                        EXPECT_NEAR(simulation.poses().front().velocity.x, -1000 * 0.06 / 100 * 0.3, 0.01);
                    });
}

TEST_P(OpenAndSealed, ATankThatDrivesAwayKeepsTheReservoirBehindItsOutlet) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids: [{box: {min: [0, 0], max: [0.3, 0.1]}, velocity: [0.3, 0]}]
solids:
  - {name: tank, box: {min: [0, 0], max: [0.3, 0.3]}, container: true, motion: {translation: [0.3*t, 0]}}
domain: {min: [-0.1, -0.1], max: [1.6, 0.4]}
outlets: [{center: [0.15, 0], direction: [0, -1], size: 0.06, level: '0.1 + 0.01*min(t, 3)', attached_to: tank}]
)",
                    backend, [](Simulation& simulation) {
                        simulation.advance_to(4);
                        EXPECT_NEAR(depth_in_tank(simulation), 0.13, 0.005);
                    });
}

TEST_P(OpenAndSealed, APipeThatStartsSuddenlyDoesNotRing) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
gravity: [0, 0]
fluids: [box: {min: [0, 0], max: [0.5, 0.08]}]
solids: [{box: {min: [0, 0], max: [0.5, 0.08]}, container: true}]
inlets: [{center: [0, 0.04], direction: [1, 0], size: 0.08, speed: 1}]
outlets: [{center: [0.5, 0.04], direction: [1, 0], size: 0.08}]
probes: [{name: u, velocity: [0.4, 0.04]}]
)",
                    backend, [](Simulation& simulation) {
                        for (const Sample& sample : samples_until(simulation, 0.3, 15)) {
                            EXPECT_NEAR(reading(sample, 0), 1, 0.06);
                            EXPECT_LT(sample.totals.max_density_error, 0.01);
                        }
                    });
}

TEST_P(OpenAndSealed, NorDoesOneWhoseFlowIsSlow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(R"(
spacing: 0.01
fluids: [box: {min: [0, 0], max: [0.5, 0.08]}]
solids: [{box: {min: [0, 0], max: [0.5, 0.08]}, container: true, wall: free_slip}]
inlets: [{center: [0, 0.04], direction: [1, 0], size: 0.08, speed: 0.1}]
outlets: [{center: [0.5, 0.04], direction: [1, 0], size: 0.08, level: 0.2}]
probes: [{name: u, velocity: [0.4, 0.04]}]
)",
                    backend, [](Simulation& simulation) {
                        for (const Sample& sample : samples_until(simulation, 0.2, 15))
                            EXPECT_NEAR(reading(sample, 0), 0.1, 0.02);
                    });
}

// The pipe ends at a reservoir, or in a pool.
TEST_P(OpenAndSealed, NorDoesOneThatStartsAndStopsLater) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const std::string pipe = R"(
spacing: 0.01
inlets: [{center: [0, 0.04], direction: [1, 0], size: 0.08, speed: "t > 0.2 && t < 0.7 ? 1 : 0"}]
probes: [{name: u, velocity: [0.4, 0.04]}]
solids:
  - {box: {min: [0, 0], max: [0.5, 0.08]}, container: true, wall: free_slip}
)";
    for (const char* end :
         {"fluids: [box: {min: [0, 0], max: [0.5, 0.08]}]\n"
          "outlets: [{center: [0.5, 0.04], direction: [1, 0], size: 0.08, level: 0.2}]",
          "  - {box: {min: [0.5, 0], max: [0.8, 0.5]}, container: true, open: [y_max]}\n"
          "fluids: [box: {min: [0, 0], max: [0.5, 0.08]}, box: {min: [0.5, 0], max: [0.8, 0.15]}]"}) {
        in_both_schemes(pipe + end, backend, [](Simulation& simulation) {
            for (const auto& [from, speed] : {std::pair{0.35, 1.0}, std::pair{0.85, 0.0}}) {
                simulation.advance_to(from);
                for (const Sample& sample : samples_until(simulation, from + 0.2, 15))
                    EXPECT_NEAR(reading(sample, 0), speed, 0.06);
            }
        });
    }
}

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
TEST_P(OpenAndSealed, EachSealedTankKeepsItsOwnLevelOfPressure) {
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

TEST_P(OpenAndSealed, AChamberTakesThePressureOfThePoolThatAGateOpensItTo) {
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
TEST_P(OpenAndSealed, AChamberThatAGateShutsOffKeepsAPressureLikeThePools) {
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
TEST_P(OpenAndSealed, AValveThatOverlapsItsPipeLeavesItOpenAndThenShutsIt) {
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
TEST_P(OpenAndSealed, ASluiceThatOpensAddsNoEnergy) {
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

TEST_P(OpenAndSealed, AReservoirFillsATankThroughASmallPort) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
spacing: 0.02
fluids: [box: {min: [0, 0, 0], max: [0.16, 0.2, 0.12]}]
solids: [{box: {min: [0, 0, 0], max: [0.16, 0.2, 0.3]}, container: true, open: [z_max]}]
outlets: [{center: [0, 0.1, 0.06], direction: [-1, 0, 0], size: [0.1, 0.1], level: 0.22}]
)"),
                                     backend);
    simulation.advance_to(1.5);
    EXPECT_NEAR(static_cast<double>(simulation.particles()) * 0.02 / (8 * 10), 0.22, 0.015);
}

// Bagnold's piston: the air takes all of its energy, at a pressure of u √(γ p₀ ρ l / 2 a).
TEST_P(OpenAndSealed, ASlugOfWaterBouncesBetweenCushionsOfAir) {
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
TEST_P(OpenAndSealed, ASlowSlugKeepsBouncing) {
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
TEST_P(OpenAndSealed, AirIsAsSoftAsItsOwnSoundSpeedMakesIt) {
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

TEST_P(OpenAndSealed, AnInletSqueezesTheAirOverItAndAPumpStretchesIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double discharge : {0.0125, -0.0125}) {
        const std::string inlet = fmt::format(
            "inlets: [{{center: [0.1, 0], direction: [0, 1], size: 0.05, discharge: 't < 0.2 ? {} : 0'}}]\n"
            "probes: [{{name: air, pressure: [0.1, 0.16]}}]",
            discharge);
        in_both_schemes(under_air + inlet, backend, [&](Simulation& simulation) {
            simulation.advance_to(0.25);
            const double right = 1.4 * 101325 * 0.2 * discharge / (0.02 - 0.2 * discharge);
            EXPECT_NEAR(mean_reading(simulation, 0.3, 0) / right, 1, 0.15);
        });
    }
}

TEST_P(OpenAndSealed, AVentLetsAirInAsAPumpDrawsTheWaterOff) {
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

TEST_P(OpenAndSealed, ATideComesInUnderAirAndTheRestOfTheAirStays) {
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

// The piston is flush with its tank, and has water on both sides.
TEST_P(OpenAndSealed, APistonSqueezesItsOwnTankAndLeavesTheLevelOfAnother) {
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

// Drops of one particle fly through the air, and bubbles of one are squeezed in the water.
TEST_P(OpenAndSealed, ADamBreakUnderAirBreaksIntoSprayAndGoesOn) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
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
TEST_P(OpenAndSealed, AnImpactUnderAirNeitherGainsEnergyNorRingsOn) {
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

TEST_P(OpenAndSealed, WaterThatFallsFlatThroughAirLandsAndKeepsItsVolume) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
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

TEST_P(OpenAndSealed, ALockExchangeAtARatioOfAHundredEndsWithTheWaterBelow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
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

TEST(OpenAndSealedScene, KeysThatCannotApplyAreRefusedWithTheRemedy) {
    const auto message = [](const std::vector<std::string>& settings) {
        return message_of(ExitCode::bad_input,
                          [&] { build_geometry(scene_from("dimensions: 2" + basin + shallows, settings)); });
    };
    using ::testing::IsSubstring;
    EXPECT_PRED_FORMAT2(IsSubstring, "give a material its surface_tension",
                        message({"solids.0.contact_angle=60"}));
    EXPECT_PRED_FORMAT2(IsSubstring, "nothing has a temperature",
                        message({"materials.water.thermal_expansion=2e-4"}));
    EXPECT_PRED_FORMAT2(IsSubstring, "without thermal_expansion",
                        message({"materials.water.reference_temperature=300"}));
    EXPECT_PRED_FORMAT2(IsSubstring, "solver.sound_speed", message({"materials.water.sound_speed=1500"}));
    EXPECT_PRED_FORMAT2(
        IsSubstring, "a pump that matches the inflow",
        message({"solids.0={box: {min: [0, 0], max: [0.3, 0.1]}, container: true}",
                 "inlets.0={center: [0, 0.05], direction: [1, 0], size: 0.1, discharge: 0.02}",
                 "inlets.1={center: [0.3, 0.05], direction: [-1, 0], size: 0.1, discharge: -0.01}"}));
    EXPECT_PRED_FORMAT2(
        IsSubstring, "a pump that matches the inflow",
        message({"solids.1={box: {min: [0.5, 0], max: [0.6, 0.1]}, container: true}",
                 "fluids.1={box: {min: [0.5, 0], max: [0.6, 0.1]}}",
                 "inlets.0={center: [0.5, 0.05], direction: [1, 0], size: 0.1, discharge: -0.01}"}));
    EXPECT_PRED_FORMAT2(
        IsSubstring, "leave it some air",
        message(
            {"solids.0={box: {min: [0, 0], max: [0.3, 0.1]}, container: true}", "materials.air.density=1.2",
             "inlets.0={material: air, center: [0, 0.05], direction: [1, 0], size: 0.1, discharge: 0.02}"}));
    EXPECT_PRED_FORMAT2(IsSubstring, "it belongs to a solid", message({"materials.water.contact_angle=60"}));
    EXPECT_PRED_FORMAT2(
        IsSubstring, "write {table: tide.csv, column: NAME}",
        message({"outlets.0={center: [0.3, 0.15], direction: [1, 0], size: 0.3, level: tide.csv}"}));
}

TEST(OpenAndSealedScene, TemperaturesAndExpansionsThatLookMistypedGetAWarning) {
    const auto warnings = [](const std::string& expansion, const std::string& temperature) {
        return scene_warnings(scene_from(
            "dimensions: 2" + basin + shallows,
            {"materials.water.thermal_expansion=" + expansion, "solids.0.temperature=" + temperature}));
    };
    EXPECT_TRUE(warnings("2e-4", "333").empty());
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "Celsius", warnings("2e-4", "60").at(0));
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "only for small changes", warnings("0.2", "333").at(0));
}

SPUME_ON_ALL_TARGETS(OpenAndSealed);

}  // namespace
}  // namespace spume::testing
