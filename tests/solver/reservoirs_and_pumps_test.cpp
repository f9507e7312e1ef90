// Reservoirs, pumps and openings that move: with default settings, in both schemes.
#include <gtest/gtest.h>

#include "sim/scene_file/warnings.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using ReservoirsAndPumps = ::testing::TestWithParam<Target>;

// 0.3 m long.
const std::string basin = R"(
spacing: 0.01
solids: [{name: tank, box: {min: [0, 0], max: [0.3, 0.3]}, container: true, open: [y_max]}]
)";
const std::string shallows = "fluids: [box: {min: [0, 0], max: [0.3, 0.1]}]\n";

double depth_in_tank(Simulation& simulation) {
    return static_cast<double>(fluid_of(simulation).size()) * 0.01 * 0.01 / 0.3;
}

TEST_P(ReservoirsAndPumps, ATankFollowsTheTideBehindItsOutlet) {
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

TEST_P(ReservoirsAndPumps, AReservoirFeedsADryChuteWithTheCriticalFlow) {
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

TEST_P(ReservoirsAndPumps, APumpDrawsOffItsDischarge) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    in_both_schemes(
        basin + shallows + "inlets: [{center: [0.15, 0], direction: [0, 1], size: 0.05, discharge: -0.009}]",
        backend, [](Simulation& simulation) {
            simulation.advance_to(1);
            EXPECT_NEAR(depth_in_tank(simulation), 0.07, 0.002);
        });
}

TEST_P(ReservoirsAndPumps, APumpThatIsNarrowerThanItsPipeLiftsWaterAndKeepsItsPrime) {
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

TEST_P(ReservoirsAndPumps, AJetDrivesTheBodyThatCarriesItsNozzle) {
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

TEST_P(ReservoirsAndPumps, ATankThatDrivesAwayKeepsTheReservoirBehindItsOutlet) {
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

TEST_P(ReservoirsAndPumps, APipeThatStartsSuddenlyDoesNotRing) {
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

TEST_P(ReservoirsAndPumps, NorDoesOneWhoseFlowIsSlow) {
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
TEST_P(ReservoirsAndPumps, NorDoesOneThatStartsAndStopsLater) {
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

TEST_P(ReservoirsAndPumps, AReservoirFillsATankThroughASmallPort) {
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

TEST(KeysOfFlows, KeysThatCannotApplyAreRefusedWithTheRemedy) {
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

TEST(KeysOfFlows, TemperaturesAndExpansionsThatLookMistypedGetAWarning) {
    const auto warnings = [](const std::string& expansion, const std::string& temperature) {
        return scene_warnings(scene_from(
            "dimensions: 2" + basin + shallows,
            {"materials.water.thermal_expansion=" + expansion, "solids.0.temperature=" + temperature}));
    };
    EXPECT_TRUE(warnings("2e-4", "333").empty());
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "Celsius", warnings("2e-4", "60").at(0));
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "only for small changes", warnings("0.2", "333").at(0));
}

SPUME_ON_ALL_TARGETS(ReservoirsAndPumps);

}  // namespace
}  // namespace spume::testing
