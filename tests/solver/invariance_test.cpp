// Seeded random scenes, against what must hold for any scene: symmetries and conservation.
#include <gtest/gtest.h>

#include <fmt/format.h>

#include "tests/support/mesh_files.hpp"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

// A 2D tank with a flow and an obstacle, in sizes that owe nothing to the spacing.
struct Tank {
    Vec3 size;
    double depth;
    Vec3 disc;  // its radius is in z
    double swirl;
    double viscosity;
    std::string pressure;

    // How it is drawn.
    double scale = 1;  // by Froude's law
    double density = 1000;
    Vec3 shift{0};
    double cruise = 0;  // m/s, along x

    std::string point(double x, double y) const {
        return fmt::format("[{}, {}]", shift.x + scale * x, shift.y + scale * y);
    }

    Scene scene() const {
        const std::string x = fmt::format("pi*(x - ({}))/{}", shift.x, scale * size.x);
        const std::string y = fmt::format("pi*(y - ({}))/{}", shift.y, scale * size.x);
        const std::string motion = fmt::format("motion: {{translation: ['{}*t', 0]}}", cruise);
        return scene_from(fmt::format(
            "{{dimensions: 2, spacing: {}, solver: {{pressure: {}}}, materials: {{water: {{density: {}, "
            "kinematic_viscosity: {}}}}},"
            " fluids: [{{box: {{min: {origin}, max: {}}}, velocity: ['{cruise} + "
            "{swirl}*sin({x})*cosh({y})', '-({swirl})*cos({x})*sinh({y})']}}],"
            " solids: [{{name: tank, box: {{min: {origin}, max: {}}}, container: true, {motion}}},"
            "          {{name: disc, sphere: {{center: {}, radius: {}}}, {motion}}}],"
            " probes: [{{name: tank, force: tank}}, {{name: disc, force: disc}}]}}",
            0.01 * scale, pressure, density, viscosity * std::pow(scale, 1.5), point(size.x, depth),
            point(size.x, size.y), point(disc.x, disc.y), scale * disc.z, fmt::arg("origin", point(0, 0)),
            fmt::arg("cruise", cruise), fmt::arg("swirl", swirl * std::sqrt(scale)), fmt::arg("x", x),
            fmt::arg("y", y), fmt::arg("motion", motion)));
    }
    double weight() const {
        return density * 9.81 * scale * scale * (size.x * depth - std::numbers::pi * disc.z * disc.z);
    }
};

std::vector<Tank> random_tanks() {
    Random random;
    std::vector<Tank> tanks;
    for (const char* pressure : {"explicit", "implicit", "explicit", "implicit"}) {
        const Vec3 size(random.between(0.2, 0.3), 0.25, 0);
        tanks.push_back(
            {size,
             random.between(0.14, 0.18),
             {size.x * random.between(0.35, 0.65), random.between(0.06, 0.08), random.between(0.025, 0.035)},
             random.between(-0.05, 0.05),
             std::pow(10, random.between(-6, -3)),
             pressure});
    }
    return tanks;
}

// The mean loads over 0.2 s, over the fluid's weight: on the tank and on the disc, in x and y.
glm::dvec4 loads_in(const Tank& tank, Backend& backend) {
    Simulation simulation = simulate(tank.scene(), backend);
    glm::dvec4 mean(0);
    for (const Sample& sample : samples_until(simulation, 0.2 * std::sqrt(tank.scale), 20))
        mean +=
            glm::dvec4(reading(sample, 0), reading(sample, 1), reading(sample, 3), reading(sample, 4)) / 20.0;
    return mean / tank.weight();
}

using Invariance = ::testing::TestWithParam<Target>;

TEST_P(Invariance, LoadsDoNotDependOnPlaceScaleDensityOrASteadyMotion) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const Tank& tank : random_tanks()) {
        SCOPED_TRACE(fmt::format("{}, {} m wide", tank.pressure, tank.size.x));
        const glm::dvec4 loads = loads_in(tank, backend);
        const auto change_with = [&](auto member, auto value) {
            Tank other = tank;
            other.*member = value;
            return distance(loads_in(other, backend), loads);
        };
        EXPECT_LT(change_with(&Tank::shift, Vec3(-512000.3, 4710.7, 0)), 3e-3);
        EXPECT_LT(change_with(&Tank::scale, 400.0), 3e-3);
        EXPECT_LT(change_with(&Tank::density, 13500.0), 3e-3);
        EXPECT_LT(change_with(&Tank::cruise, 3.0), 5e-3);
    }
}

TEST_P(Invariance, TheLoadsAreWhatTheFluidLosesOfItsMomentum) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const Tank& tank : random_tanks()) {
        Simulation simulation = simulate(tank.scene(), backend);
        const double mass = simulation.scene().particle_mass();
        const auto momentum = [&] {
            Vec3 sum(0);
            for (const FluidParticle& particle : fluid_of(simulation)) sum += mass * particle.velocity;
            return sum;
        };
        const Vec3 before = momentum();
        const double seconds = simulation.scene().output.probes_every;
        Vec3 impulse(0);
        for (const Sample& sample : samples_until(simulation, 150 * seconds, 150))
            impulse += seconds * Vec3(reading(sample, 0) + reading(sample, 3),
                                      reading(sample, 1) + reading(sample, 4), 0);
        const Vec3 of_weight =
            simulation.time() * simulation.sample().totals.mass * simulation.scene().gravity;
        EXPECT_LT(distance(momentum() - before + impulse, of_weight), 0.01 * length(of_weight))
            << tank.pressure;
        EXPECT_NEAR(simulation.sample().totals.mass * 9.81 / tank.weight(), 1, 0.01);
    }
}

TEST_P(Invariance, StillWaterDoesNotDependOnHowItIsTurned) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Random random;
    for (const Tank& tank : random_tanks()) {
        const Vec3 along = normalize(random.vector(1, 2));
        const Vec3 up(-along.y, along.x, 0);
        const auto point = [&](double x, double y) {
            return fmt::format("[{}, {}]", x * along.x + y * up.x, x * along.y + y * up.y);
        };
        const auto rectangle = [&](double height) {
            return fmt::format("polygon: [[0, 0], {}, {}, {}]", point(tank.size.x, 0),
                               point(tank.size.x, height), point(0, height));
        };
        Simulation simulation = simulate(
            scene_from(fmt::format("{{dimensions: 2, spacing: 0.01, gravity: {}, solver: {{pressure: {}}}, "
                                   "fluids: [{}], solids: [{{{}, container: true}}],"
                                   " probes: [{{name: p, pressure: {}}}]}}",
                                   point(0, -9.81), tank.pressure, rectangle(tank.depth),
                                   rectangle(tank.size.y), point(0.1, 0))),
            backend);
        simulation.advance_to(0.6);
        const double depth = simulation.sample().totals.mass / 1000 / tank.size.x;
        double pressure = 0;
        for (const Sample& sample : samples_until(simulation, 1, 20)) pressure += reading(sample, 0) / 20;
        EXPECT_NEAR(depth / tank.depth, 1, 0.02);
        EXPECT_NEAR(pressure / (9810 * depth), 1, 0.03) << tank.pressure;
        EXPECT_LT(simulation.sample().totals.max_speed, 0.1 * std::sqrt(9.81 * depth)) << tank.pressure;
    }
}

TEST_P(Invariance, AFreeBlobKeepsItsMomentumAndItsSpinAndGainsNoEnergy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Random random;
    for (const char* pressure : {"explicit", "implicit"}) {
        for (const char* viscosity :
             {"kinematic_viscosity: 1e-4", "kinematic_viscosity: 1e-2", "kinematic_viscosity: 1",
              "rheology: {model: power_law, consistency: 5, flow_index: 0.5}"}) {
            const Scene scene = scene_from(
                fmt::format("{{dimensions: 2, spacing: 0.01, gravity: [0, 0], solver: {{pressure: {}}}, "
                            "materials: {{water: {{{}}}}},"
                            " fluids: [{{sphere: {{center: [0, 0], radius: {}}}, velocity: ['{} + {strain}*x "
                            "- y', 'x - ({strain})*y']}}]}}",
                            pressure, viscosity, random.between(0.08, 0.1), random.between(-0.3, 0.3),
                            fmt::arg("strain", random.between(1.5, 2))));
            Simulation simulation = simulate(scene, backend);
            const auto totals = [&] {
                Vec3 sum(0);  // of momentum, and of angular momentum in z
                for (const FluidParticle& particle : fluid_of(simulation))
                    sum += particle.velocity + cross(particle.position, particle.velocity);
                return sum / static_cast<double>(simulation.particles());
            };
            const Vec3 before = totals();
            const double energy = simulation.sample().totals.kinetic_energy;
            simulation.advance_to(0.2);
            SCOPED_TRACE(fmt::format("{}, {}", pressure, viscosity));
            EXPECT_LT(distance(glm::dvec2(totals()), glm::dvec2(before)), 1e-3);
            EXPECT_NEAR(totals().z / before.z, 1, 0.02);
            EXPECT_LT(simulation.sample().totals.kinetic_energy, 1.001 * energy);
        }
    }
}

TEST_P(Invariance, BuoyancyDoesNotDependOnASolidsSizeOrOnWhetherItIsAMesh) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Random random;
    for (const std::string pressure : {"explicit", "implicit"}) {
        const Vec3 half = 0.022 + random.vector(0.008);
        const Vec3 centre = 0.06 + random.vector(0.004);
        const Box box{centre - half, centre + half};
        const MeshFile file(triangles_of(box));
        for (const std::string& shape :
             {file.shape(), fmt::format("box: {{min: [{}, {}, {}], max: [{}, {}, {}]}}", box.min.x, box.min.y,
                                        box.min.z, box.max.x, box.max.y, box.max.z)}) {
            Simulation simulation =
                simulate(scene_from("{spacing: 0.01, output: {probes_every: "
                                    "0.1}, fluids: [box: {min: [0, 0, 0], max: [0.12, 0.12, 0.14]}],"
                                    " solids: [{box: {min: [0, 0, 0], max: [0.12, 0.12, 0.2]}, container: "
                                    "true}, {name: block, " +
                                        shape + "}], probes: [{name: block, force: block}]}",
                                    {"solver.pressure=" + pressure}),
                         backend);
            EXPECT_NEAR(reading(samples_until(simulation, 0.2, 2).back(), 2) / (9810 * volume(box, 3)), 1,
                        0.03)
                << pressure << ", " << shape;
        }
    }
}

// The gate reaches through the floor and the sides. The tank is of one piece or two.
TEST_P(Invariance, ADrivenGateBearsStillWaterHoweverThinAndWhateverIsAMesh) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const MeshFile whole(triangles_of(Box{{0, 0, 0}, {0.3, 0.12, 0.2}}));
    const MeshFile half(triangles_of(Box{{0, 0, 0}, {0.1, 0.12, 0.2}}));
    const std::string other_half = "{box: {min: [0.1, 0, 0], max: [0.3, 0.12, 0.2]}, container: true}";
    for (const double thickness : {0.004, 0.02, 0.08}) {
        const MeshFile gate(triangles_of(Box{{0.16, -0.05, -0.045}, {0.16 + thickness, 0.17, 0.19}}));
        for (const std::string& tank :
             {fmt::format("{{{}, container: true}}", whole.shape()),
              fmt::format("{{{}, container: true}}, {}", half.shape(), other_half)}) {
            SCOPED_TRACE(fmt::format("{} m thick in {}", thickness, tank));
            Simulation simulation =
                simulate(scene_from(fmt::format(
                             "{{spacing: 0.02, fluids: [box: {{min: [0, 0, 0], max: [0.16, 0.12, 0.14]}}],"
                             " solids: [{}, {{name: gate, {}, motion: {{translation: [0, 0, 0.001*t]}}}}],"
                             " probes: [{{name: load, force: gate}}]}}",
                             tank, gate.shape())),
                         backend);
            EXPECT_NEAR(mean_reading(simulation, 0.2, 0) / (9810 * 0.12 * 0.14 * 0.14 / 2), 1, 0.02);
            EXPECT_LT(simulation.sample().totals.max_speed, 0.03);
        }
    }
}

SPUME_ON_ALL_TARGETS(Invariance);

}  // namespace
}  // namespace spume::testing
