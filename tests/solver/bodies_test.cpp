// Solids that move in the fluid, and its loads on them, in both schemes.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "backends/cpu/cpu_backend.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using InWater = ::testing::TestWithParam<Target>;

constexpr std::array schemes{"solver.pressure=explicit", "solver.pressure=implicit"};

constexpr const char* pool = R"(
    dimensions: 2
    spacing: 0.01
    gravity: [0, -10]
    fluids: [{box: {min: [0, 0], max: [0.4, 0.2]}}]
    solids: [{name: tank, box: {min: [0, 0], max: [0.4, 0.4]}, container: true, open: [y_max]}]
    output: {probes_every: 0.02})";

// Of each column, from `start` to `end`.
std::vector<double> means(const Scene& scene, Backend& backend, double start, double end) {
    Simulation simulation = simulate(scene, backend);
    const auto intervals = [&](double span) {
        return static_cast<int>(std::lround(span / scene.output.probes_every));
    };
    samples_until(simulation, start, intervals(start));
    const std::vector<Sample> samples = samples_until(simulation, end, intervals(end - start));
    EXPECT_EQ(simulation.lost_particles(), 0);
    std::vector<double> sums(samples.front().probes.size());
    for (const Sample& sample : samples) {
        for (std::size_t column = 0; column < sums.size(); ++column)
            sums[column] += reading(sample, column) / static_cast<double>(samples.size());
    }
    return sums;
}

TEST_P(InWater, ARisingTankCarriesTheWaterAndItsInertia) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene = scene_from(
            pool,
            {scheme, "solids.0.motion.translation=[0, t^2]",
             "probes=[{name: load, force: tank}, {name: floor, pressure: [0.2, 0], attached_to: tank}]"});
        const std::vector<double> mean = means(scene, backend, 0.4, 1);
        const double pressure = 1000 * (10 + 2) * 0.2;
        EXPECT_NEAR(mean[0], 0, 0.01 * pressure * 0.4);
        EXPECT_NEAR(mean[1], -pressure * 0.4, 0.01 * pressure * 0.4);
        EXPECT_NEAR(mean[3], pressure, 0.03 * pressure);
    }
}

// As the viewer starts after a live change.
TEST_P(InWater, TheFirstLoadIsKnownWithFluidPressedAgainstTheWall) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const Scene scene = scene_from(pool, {"solids.0.wall=no_slip", "probes=[{name: load, force: tank}]"});
    Geometry geometry = build_geometry(scene);
    geometry.fluid.front().position = Vec3(0.005, 0.0002, 0) - geometry.origin;
    Simulation simulation(scene, std::move(geometry), backend);
    EXPECT_NEAR(reading(simulation.sample(), 1), -800, 40);
}

TEST_P(InWater, BuoyancyActsAtTheCentreOfVolume) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene =
            scene_from(pool, {scheme, R"(solids.1={name: held, box: {min: [0.1, 0.06], max: [0.3, 0.14]},
            floating: {density: 500, center_of_mass: [0.15, 0.1], locked: [x, y, angle]}})",
                              "probes=[{name: load, force: held}]"});
        const std::vector<double> mean = means(scene, backend, 0.4, 1);
        const double lift = 1000 * 10 * 0.2 * 0.08;
        EXPECT_NEAR(mean[1], lift, 0.03 * lift);
        EXPECT_NEAR(mean[2], 0.05 * lift, 0.05 * 0.05 * lift);
    }
}

// The box is 0.06 high. The height of its centre, as a mean over the third second:
double resting_height(const char* scheme, double density, double bottom, Backend& backend) {
    const std::string box = fmt::format(
        "solids.1={{name: box, box: {{min: [0.13, {}], max: [0.27, {}]}}, floating: {{density: {}}}}}",
        bottom, bottom + 0.06, 1000 * density);
    return means(scene_from(pool, {scheme, box, "probes=[{name: box, pose: box}]"}), backend, 2, 3)[1];
}

// The lighter one starts too deep and the other too high, each by more than the tolerance.
TEST_P(InWater, LightBoxesFindTheirDraught) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        for (const auto& [density, first_draught] : {std::pair{0.1, 0.02}, std::pair{0.5, 0.0}}) {
            const double draught = density * 0.06;
            const double level = 0.2 + (draught - first_draught) * 0.14 / 0.4;
            EXPECT_NEAR(resting_height(scheme, density, 0.2 - first_draught, backend), level - draught + 0.03,
                        0.005)
                << scheme << ", density " << density;
        }
    }
}

TEST_P(InWater, ABoxAsDenseAsWaterHoversAndADenserOneSinks) {
    SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        EXPECT_NEAR(resting_height(scheme, 1, 0.07, backend), 0.1, 0.02);
        EXPECT_NEAR(resting_height(scheme, 2, 0.07, backend), 0.03, 0.015);
    }
}

// It is too wide for every particle to get out from under it.
TEST_P(InWater, AGateThatFallsShutHasTheUpliftOfStillWater) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene =
            scene_from(pool, {scheme, R"(solids.1={name: gate, box: {min: [0.15, 0.08], max: [0.25, 0.38]},
            floating: {density: 7800, locked: [x, angle]}})",
                              "probes=[{name: load, force: gate}]"});
        const double depth = (0.4 * 0.2 - 0.1 * 0.12) / 0.3;
        EXPECT_NEAR(means(scene, backend, 1, 2)[1], 1e4 * depth * 0.1, 0.05 * 1e4 * depth * 0.1);
    }
}

TEST_P(InWater, ABlockFlushWithTheFloorHasItsBuoyancy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene = scene_from(
            pool,
            {scheme, "solids.1={name: b, box: {min: [0.1, 0], max: [0.2, 0.06]}, floating: {density: 1300}}",
             "probes=[{name: load, force: b}]"});
        EXPECT_NEAR(means(scene, backend, 0.4, 1)[1], 60, 3);
        EXPECT_GT(resting_height(scheme, 0.5, 0, backend), 0.17);
    }
}

// With so many, they are found by an index.
TEST_P(InWater, DistantSolidsChangeNothing) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    std::vector<std::string> settings{"domain={min: [-0.1, -0.1], max: [1.5, 0.5]}",
                                      "solver.sound_speed=40",
                                      "solids.1={name: b, box: {min: [0.01, 0.17], max: [0.08, 0.23]}}",
                                      "solids.1.floating={density: 600, velocity: [-0.5, 0]}",
                                      "solids.2={sphere: {center: [0.2, 0.1], radius: 0.03}}",
                                      "probes=[{name: b, pose: b}]"};
    const std::vector<double> alone = means(scene_from(pool, settings), backend, 0.02, 0.06);
    for (int index = 3; index < 43; ++index)
        settings.push_back(fmt::format("solids.{}={{sphere: {{center: [{}, 0.1], radius: 0.01}}}}", index,
                                       0.5 + 0.022 * index));
    const std::vector<double> among_many = means(scene_from(pool, settings), backend, 0.02, 0.06);
    for (std::size_t column = 0; column < alone.size(); ++column)
        EXPECT_EQ(among_many[column], alone[column]) << column;
}

// Drops cling to a small ball that leaps from the water, and weigh as much as it does.
TEST_P(InWater, ALightBallLeapsNoHigherThanItsBuoyancyCanThrowIt) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const int density : {100, 150}) {
        const Scene scene = scene_from(R"(
            dimensions: 2
            spacing: 0.02
            fluids: [box: {min: [0, 0], max: [1, 0.3]}]
            solids:
              - {box: {min: [0, 0], max: [1, 0.6]}, container: true, open: [y_max]}
              - {name: ball, sphere: {center: [0.5, 0.1], radius: 0.06}}
            probes: [{name: ball, pose: ball}])",
                                       {fmt::format("solids.1.floating.density={}", density)});
        Simulation simulation = simulate(scene, backend);
        double highest = 0;
        for (const Sample& sample : samples_until(simulation, 0.6, 30))
            highest = std::max(highest, reading(sample, 1));
        EXPECT_GT(highest, 0.3) << density;
        EXPECT_LT(highest, 0.6) << density;
    }
}

TEST_P(InWater, ABodyAndTheFluidItStrikesKeepTheirMomentum) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene = scene_from(R"(
            dimensions: 2
            spacing: 0.02
            gravity: [0, 0]
            domain: {min: [-1, -1], max: [1, 1]}
            fluids: [sphere: {center: [0, 0], radius: 0.15}]
            solids: [{sphere: {center: [-0.25, 0.02], radius: 0.08}, wall: no_slip, floating: {mass: 30, velocity: [1, 0]}}])",
                                       {scheme});
        Simulation simulation = simulate(scene, backend);
        simulation.advance_to(0.15);
        const Vec3 of_body = 30.0 * simulation.poses()[0].velocity;
        Vec3 total = of_body;
        for (const FluidParticle& particle : fluid_of(simulation))
            total += scene.particle_mass() * particle.velocity;
        EXPECT_LT(of_body.x, 0.8 * 30);
        EXPECT_LT(distance(total, Vec3(30, 0, 0)), 0.05 * 30) << "near a wall, sums are not quite reciprocal";
    }
}

TEST_P(InWater, ASlidingLidMakesCouettesProfileAndFeelsItsDrag) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Scene scene = scene_from(R"(
            dimensions: 2
            spacing: 0.05
            gravity: [0, 0]
            domain: {periodic: [x]}
            materials: {water: {kinematic_viscosity: 0.5}}
            fluids: [box: {min: [0, 0], max: [0.5, 1]}]
            solids:
              - {box: {min: [0, -0.2], max: [0.5, 0]}, wall: no_slip}
              - {name: lid, box: {min: [0, 1], max: [0.5, 1.2]}, surface_velocity: [1, 0]}
            probes: [{name: low, velocity: [0.2, 0.25]}, {name: high, velocity: [0.2, 0.8]}, {name: drag, force: lid}]
            output: {probes_every: 0.1})",
                                       {scheme});
        const std::vector<double> mean = means(scene, backend, 1.5, 2);
        EXPECT_NEAR(mean[0], 0.25, 0.01);
        EXPECT_NEAR(mean[2], 0.8, 0.01);
        EXPECT_NEAR(mean[4], -1000 * 0.5 * 0.5, 0.03 * 250);
    }
}

TEST_P(InWater, AnAbsorberCalmsASlosh) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto energy_left = [&](const char* absorbers) {
        Simulation simulation =
            simulate(scene_from(pool, {"fluids.0.velocity=[0.2*sin(pi*x/0.4), 0]", absorbers}), backend);
        simulation.advance_to(0.8);
        double most = 0;
        for (const Sample& sample : samples_until(simulation, 1.2, 20))
            most = std::max(most, sample.totals.kinetic_energy);
        return most;
    };
    EXPECT_LT(energy_left("absorbers=[box: {min: [0.1, 0], max: [0.4, 0.4]}]"),
              0.1 * energy_left("absorbers=[]"));
}

TEST_P(InWater, AFastJetDoesNotPassAnOpenSheetNorAPlateThatComesAtIt) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const MeshFile sheet({{{0, -1, -1}, {0, 1, -1}, {0, 1, 1}, {0, -1, 1}}, {{0, 1, 2}, {0, 3, 2}}});
    for (const double speed : {0.0, -3.0}) {
        const std::string plate =
            speed == 0
                ? sheet.shape()
                : "box: {min: [0, -0.3, -0.3], max: [0, 0.3, 0.3]}, motion: {translation: [-3*t, 0, 0]}";
        const Scene scene = scene_from(R"(
            spacing: 0.02
            domain: {min: [-0.5, -0.4, -0.4], max: [0.1, 0.4, 0.4]}
            fluids: [{cylinder: {start: [-0.16, 0, 0], end: [-0.04, 0, 0], radius: 0.05}, velocity: [10, 0, 0]}]
            probes: [{name: reach, front: [1, 0, 0]}])",
                                       {"time.end=0.01", "solids.0={" + plate + "}"});
        Simulation simulation = simulate(scene, backend);
        double furthest = -HUGE_VAL;
        for (const Sample& sample : samples_until(simulation, 0.01, 20))
            furthest = std::max(furthest, reading(sample, 0) - scene.spacing / 2 - speed * sample.time);
        EXPECT_LT(furthest, 0) << "a particle is behind the plate";
        EXPECT_GT(furthest, -scene.spacing) << "the jet never arrived";
    }
}

// A rocking tank, a ramp and a boat that are meshes, and a ball that strikes the boat.
std::vector<Sample> harbour_on(Backend& backend, const char* scheme) {
    const MeshFile block(triangles_of(Box{{-0.05, -0.04, -0.02}, {0.05, 0.04, 0.02}}));
    const Scene scene = scene_from(
        R"(
        spacing: 0.02
        fluids: [box: {min: [0, 0, 0], max: [0.26, 0.16, 0.1]}]
        solids:
          - name: tank
            box: {min: [0, 0, 0], max: [0.26, 0.16, 0.2]}
            container: true
            motion: {rotation: {axis: [0.3, 1, 0], degrees: 300*t^2}}
          - {sphere: {center: [0.09, 0.07, 0.165], radius: 0.03}, floating: {density: 700, velocity: [0.1, 0.1, -0.5]}}
        probes: [{name: p, pressure: [0.05, 0.05, 0], attached_to: tank}, {name: load, force: tank}]
        absorbers: [box: {min: [0.2, 0, 0], max: [0.26, 0.16, 0.2]}]
        output: {probes_every: 0.02})",
        {scheme, "time.end=0.06",
         backend.info().precision == Precision::fp64 ? "solver.tolerance=1e-10" : "solver.tolerance=1e-4",
         "solids.2={" + block.shape("rotate: [5, 30, 10], translate: [0.2, 0.08, 0.02]") + "}",
         "solids.3={name: boat, floating: {density: 400}, " +
             block.shape("rotate: [0, 0, 20], translate: [0.1, 0.08, 0.1]") + "}",
         "probes.2={name: boat, pose: boat}"});
    Simulation simulation = simulate(scene, backend);
    return samples_until(simulation, 0.06, 3);
}

void expect_readings_near(const Sample& actual, const Sample& expected, double tolerance) {
    for (std::size_t column = 0; column < expected.probes.size(); ++column) {
        const double value = reading(expected, column);
        EXPECT_NEAR(reading(actual, column), value, tolerance * std::max(std::abs(value), 1.0)) << column;
    }
}

TEST_P(InWater, BackendsAgreeAndRepeat) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const char* scheme : schemes) {
        SCOPED_TRACE(scheme);
        const Sample expected = harbour_on(*open_cpu(Precision::fp64, 1), scheme).back();
        const Sample actual = harbour_on(backend, scheme).back();
        EXPECT_EQ(actual.probes, harbour_on(backend, scheme).back().probes);
        expect_readings_near(actual, expected, GetParam().precision == Precision::fp32 ? 0.03 : 1e-6);
        // The boat moves by a few millimetres, which the tolerance above would not see in fp32.
        const auto boat_in = [](const Sample& sample) {
            return Vec3(reading(sample, 7), reading(sample, 8), reading(sample, 9));
        };
        EXPECT_LT(distance(boat_in(actual), boat_in(expected)), 2e-4);
    }
}

// Each instruction set rounds in its own way, as GPUs do.
TEST(CpuBodies, RoundingDoesNotChangeHowBodiesMove) {
    for (const char* scheme : schemes) {
        const Sample expected = harbour_on(*open_cpu(Precision::fp64, 1), scheme).back();
        for (const std::string_view set : cpu_instruction_sets()) {
            SCOPED_TRACE(fmt::format("{} with {}", scheme, set));
            const Sample actual = harbour_on(*open_cpu(Precision::fp64, 1, set), scheme).back();
            expect_readings_near(actual, expected, 1e-9);
        }
    }
}

SPUME_ON_ALL_TARGETS(InWater);

}  // namespace
}  // namespace spume::testing
