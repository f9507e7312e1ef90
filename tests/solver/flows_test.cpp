// Flows whose outcome is known exactly.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "sim/schemes/step_limits.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

Vec3 mean_of(std::span<const FluidParticle> fluid, Vec3 FluidParticle::* member) {
    Vec3 sum(0);
    for (const FluidParticle& particle : fluid) sum += particle.*member;
    return sum / static_cast<double>(fluid.size());
}

class Flows : public ::testing::TestWithParam<Target> {
  protected:
    static double rounding() { return GetParam().precision == Precision::fp32 ? 1e-5 : 1e-12; }
};

TEST_P(Flows, ADropFallsFreely) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const Scene scene = scene_from(R"(
        spacing: 0.01
        gravity: [1, -2, -9]
        domain: {min: [-0.1, -0.1, -0.3], max: [0.2, 0.1, 0.1]}
        fluids: [{sphere: {center: [0, 0, 0], radius: 0.03}, velocity: [0.3, 0, 0.2]}])");
    constexpr double time = 0.2;
    Simulation simulation = simulate(scene, backend);
    const Vec3 start = mean_of(fluid_of(simulation), &FluidParticle::position);
    simulation.advance_to(time);
    const std::vector<FluidParticle> fluid = fluid_of(simulation);

    const Vec3 thrown(0.3, 0, 0.2);
    EXPECT_EQ(simulation.time(), time);
    EXPECT_LT(length(mean_of(fluid, &FluidParticle::velocity) - thrown - time * scene.gravity),
              2 * rounding());
    // The velocity is staggered: it leads the position by half a step.
    const double step = time / static_cast<double>(simulation.steps());
    const Vec3 expected = start + time * thrown + time * (time + step) / 2 * scene.gravity;
    EXPECT_LT(length(mean_of(fluid, &FluidParticle::position) - expected), 0.01 * scene.spacing);
}

TEST(ThickFluid, StaysAtRestInTheCornersOfNoSlipWalls) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::cpu, Precision::fp32);
    for (const char* ratio : {"1", "1.5", "2.25", "3"}) {
        const Scene scene =
            scene_from(R"(
            spacing: 0.01
            materials: {water: {kinematic_viscosity: 1}}
            fluids: [{box: {min: [0, 0, 0], max: [0.06, 0.06, 0.08]}}]
            solids: [{box: {min: [0, 0, 0], max: [0.06, 0.06, 0.2]}, container: true, wall: no_slip}])",
                       {std::string("solver.smoothing_ratio=") + ratio, "solver.viscosity=explicit"});
        Simulation simulation = simulate(scene, backend);
        ASSERT_EQ(first_step_limit(scene).cause, "viscosity");
        simulation.advance_to(300 * first_step_limit(scene).seconds);
        EXPECT_LT(simulation.sample().totals.max_speed, 0.01) << "at a smoothing ratio of " << ratio;
    }
}

TEST_P(Flows, ASlowDropIsNotHeldBackByRounding) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
        dimensions: 2
        spacing: 0.1
        gravity: [0, 0]
        time: {max_step: 0.001}
        domain: {min: [-40, -1], max: [40, 1]}
        fluids: [{box: {min: [32, 0], max: [32.1, 0.1]}, velocity: [0.001, 0]}])"),
                                     backend);
    simulation.advance_to(0.2);
    EXPECT_NEAR(fluid_of(simulation).at(0).position.x, 32.05 + 2e-4, 4e-6);
}

TEST_P(Flows, CollidingDropsKeepTheirMomentumAndLoseEnergy) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
        dimensions: 2
        spacing: 0.01
        gravity: [0, 0]
        materials: {water: {kinematic_viscosity: 1.0e-3}}
        fluids:
          - {sphere: {center: [0, 0], radius: 0.08}, velocity: [1, 0.2]}
          - {sphere: {center: [0.17, 0.04], radius: 0.06}, velocity: [-1, 0]})"),
                                     backend);
    const Vec3 before = mean_of(fluid_of(simulation), &FluidParticle::velocity);
    const double energy = simulation.sample().totals.kinetic_energy;
    simulation.advance_to(0.12);
    // The forces of a pair are opposite only to the accuracy of the sums.
    const double closing_speed = 2;
    EXPECT_LT(length(mean_of(fluid_of(simulation), &FluidParticle::velocity) - before),
              0.002 * closing_speed);
    EXPECT_LT(simulation.sample().totals.kinetic_energy, 0.8 * energy);
}

// Within the time that it runs, no sound from the ends of the fluid reaches the middle.
constexpr double channel_time = 0.2;
constexpr const char* plane_channel = R"(
    dimensions: 2
    spacing: 0.01
    gravity: [0, 0]
    solver: {sound_speed: 1}
    materials: {water: {kinematic_viscosity: 0.01}}
    fluids: [{box: {min: [-0.4, 0], max: [0.4, 0.2]}, velocity: [0.05, 0]}]
    solids: [{box: {min: [-0.5, 0], max: [0.5, 0.2]}, container: true}])";

// The largest error in the middle of the channel, as a share of the starting speed.
template <class Profile>
double profile_error(const Scene& scene, Backend& backend, Profile share_at) {
    Simulation simulation = simulate(scene, backend);
    simulation.advance_to(channel_time);
    std::vector<double> errors;
    for (const FluidParticle& particle : fluid_of(simulation)) {
        if (std::abs(particle.position.x) > 0.03) continue;
        errors.push_back(length(particle.velocity / 0.05 - Vec3(share_at(particle.position.y), 0, 0)));
    }
    return errors.empty() ? HUGE_VAL : std::ranges::max(errors);
}

TEST_P(Flows, AShearWaveDecaysBetweenNoSlipWalls) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const Scene scene = scene_from(plane_channel, {"fluids.0.velocity=['0.05*sin(pi*y/0.2)', 0]"});
    constexpr double k = std::numbers::pi / 0.2;
    const double left = std::exp(-scene.densest().kinematic_viscosity * k * k * channel_time);
    EXPECT_LT(profile_error(scene, backend, [&](double y) { return left * std::sin(k * y); }), 0.02);
}

TEST_P(Flows, FreeSlipWallsDoNotSlowAFlow) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    EXPECT_LT(profile_error(scene_from(plane_channel, {"solids.0.wall=free_slip"}), backend,
                            [](double) { return 1; }),
              0.005);
}

TEST_P(Flows, ParticlesThatLeaveAreLostAndTheRestGoOn) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    // A drop of eight particles flies at each face. They cross them at about 0.2, 0.4, ... 1.2 s.
    Simulation simulation = simulate(scene_from(R"(
        spacing: 0.02
        gravity: [0, 0, 0]
        solver: {sound_speed: 5}
        domain: {min: [-0.2, -0.32, -0.44], max: [0.3, 0.42, 0.54]}
        fluids:
          - {box: {min: [-0.10, 0, 0], max: [-0.06, 0.04, 0.04]}, velocity: [-0.6, 0, 0]}
          - {box: {min: [0.12, 0, 0], max: [0.16, 0.04, 0.04]}, velocity: [0.4, 0, 0]}
          - {box: {min: [0, -0.10, 0], max: [0.04, -0.06, 0.04]}, velocity: [0, -0.4, 0]}
          - {box: {min: [0, 0.12, 0], max: [0.04, 0.16, 0.04]}, velocity: [0, 0.35, 0]}
          - {box: {min: [0, 0, -0.10], max: [0.04, 0.04, -0.06]}, velocity: [0, 0, -0.36]}
          - {box: {min: [0, 0, 0.16], max: [0.04, 0.04, 0.20]}, velocity: [0, 0, 0.3]}
        probes: [{name: top, front: [0, 0, 1]}])"),
                                     backend);
    for (std::uint64_t gone = 0; gone < 6; ++gone) {
        const double time = 0.2 * static_cast<double>(gone) + 0.1;
        simulation.advance_to(time);
        EXPECT_EQ(simulation.lost_particles(), 8 * gone);
        EXPECT_EQ(fluid_of(simulation).size(), 48 - 8 * gone);
        EXPECT_NEAR(reading(simulation.sample(), 0), 0.2 + 0.3 * time, 1e-4);
    }
    const Sample last = samples_until(simulation, 1.5, 3).back();
    EXPECT_EQ(simulation.lost_particles(), 48);
    EXPECT_TRUE(fluid_of(simulation).empty());
    EXPECT_EQ(last.totals.mass, 0);
    EXPECT_EQ(last.totals.max_speed, 0);
    EXPECT_EQ(last.probes.at(0), std::nullopt);
}

TEST_P(Flows, TheStepKeepsToItsTightestLimit) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    constexpr const char* lone_particle = R"(
        dimensions: 2
        spacing: 0.1
        gravity: [0, 0]
        time: {cfl: 0.7}
        solver: {smoothing_ratio: 1, sound_speed: 10, artificial_viscosity: 0}
        domain: {min: [-2, -2], max: [2, 2]}
        fluids: [{box: {min: [0, 0], max: [0.1, 0.1]}}])";
    struct Limit {
        std::string setting;
        double step;
        std::string_view cause_at_rest;
    };
    for (const Limit& limit :
         {Limit{"time.cfl=0.5", 0.005, "the sound speed"},
          // Only a speed relative to the rest of the scene counts.
          Limit{"fluids.0.velocity=[4, 0]", 0.007, "the sound speed"},
          Limit{"fluids.1={box: {min: [1, 0], max: [1.1, 0.1]}, velocity: [8, 0]}", 0.005, "the sound speed"},
          Limit{"time.max_step=0.003", 0.003, "time.max_step"},
          Limit{"gravity=[0, -160]", 0.00625, "gravity"},
          // (dt / 0.007)² + dt / 0.00125 = 1
          Limit{"materials.water.kinematic_viscosity=1", 0.0012125, "viscosity"},
          Limit{"solver={smoothing_ratio: 1, sound_speed: 1, artificial_viscosity: 5}", 0.01, "viscosity"},
          Limit{"solver.density_diffusion=0.5", 0.004, "density diffusion"}}) {
        SCOPED_TRACE(limit.setting);
        const Scene scene = scene_from(lone_particle, {limit.setting});
        EXPECT_EQ(first_step_limit(scene).cause, limit.cause_at_rest);
        Simulation simulation = simulate(scene, backend);
        simulation.advance_to(0.99 * limit.step);
        EXPECT_EQ(simulation.steps(), 1);
        simulation.advance_to(2 * limit.step);
        EXPECT_EQ(simulation.steps(), 3);
    }
}

SPUME_ON_ALL_TARGETS(Flows);

}  // namespace
}  // namespace spume::testing
