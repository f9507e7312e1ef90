// Floating bodies out of the water: their free flight, and their contacts.
#include <fmt/format.h>

#include "tests/support/mesh_files.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using DryBodies = ::testing::TestWithParam<Target>;

TEST_P(DryBodies, AThrownBlockFollowsAParabolaAndKeepsItsAngularMomentum) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const Scene scene = dry_scene({R"(box: {min: [-0.05, -0.1, -0.15], max: [0.05, 0.1, 0.15]},
        floating: {density: 800, velocity: [1, 0, 2], angular_velocity: [100, 400, 50]})"});
    const glm::dmat3 inertia = scene.solids[1].floating.value_or(Floating{}).inertia;
    const auto momentum_of = [&](const Pose& pose) {
        return pose.orientation * (inertia * (glm::conjugate(pose.orientation) * pose.spin));
    };
    Simulation simulation = simulate(scene, backend);
    const Pose first = simulation.poses()[1];
    simulation.advance_to(0.4);
    const Pose last = simulation.poses()[1];
    EXPECT_LT(distance(last.center, Vec3(0.4, 0, 0)), 0.006);
    EXPECT_LT(distance(momentum_of(last), momentum_of(first)), 0.01 * length(momentum_of(first)));
    EXPECT_NEAR(dot(momentum_of(last), last.spin) / dot(momentum_of(first), first.spin), 1, 0.01);
    EXPECT_GT(distance(last.spin, first.spin), 0.1 * length(first.spin)) << "it should tumble";
}

TEST_P(DryBodies, FastBodiesPassNeitherASheetNorEachOther) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const MeshFile sheet({{{-2, -2, 0}, {2, -2, 0}, {0, 2, 0}}, {{0, 1, 2}}});
    const MeshFile slab(triangles_of(Box{{-0.2, -0.2, 0.05}, {0.2, 0.2, 0.15}}));
    Simulation simulation =
        simulate(dry_scene({sheet.shape(), slab.shape() + ", floating: {density: 500, velocity: [0, 0, -5]}",
                            "box: {min: [-0.1, -0.1, 0.3], max: [0.1, 0.1, 0.4]}, floating: {density: 2000, "
                            "velocity: [0, 0, -8]}"}),
                 backend);
    for (int look = 1; look <= 30; ++look) {
        simulation.advance_to(0.01 * look);
        const std::vector<Pose> poses = simulation.poses();
        ASSERT_GT(poses[2].center.z, 0.05 - 0.01) << "at " << simulation.time() << " s";
        ASSERT_GT(poses[3].center.z - poses[2].center.z, 0.1 - 0.01) << "at " << simulation.time() << " s";
    }
    EXPECT_LT(distance(simulation.poses()[3].center, Vec3(0, 0, 0.15)), 0.01);
    EXPECT_LT(length(simulation.poses()[3].velocity), 0.01);
}

TEST_P(DryBodies, ABlockComesToRestOnTheEdgeOfAPlate) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const Box block{{-0.2, -0.1, 0.03}, {0.2, 0.1, 0.23}};
    const MeshFile mesh(triangles_of(block));
    for (const std::string& shape :
         {mesh.shape(), std::string("box: {min: [-0.2, -0.1, 0.03], max: [0.2, 0.1, 0.23]}")}) {
        // The plate stands between two rows of the block's particles.
        Simulation simulation =
            simulate(dry_scene({"box: {min: [0, -0.5, -0.5], max: [0, 0.5, 0]}",
                                shape + ", floating: {density: 500, locked: [x, y, roll, pitch, yaw]}"}),
                     backend);
        simulation.advance_to(0.2);
        EXPECT_NEAR(simulation.poses()[2].center.z, 0.1, 0.01) << shape;
    }
}

TEST_P(DryBodies, ABlockOnASlopeObeysCoulomb) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    for (const double friction : {0.2, 0.6}) {
        Simulation simulation =
            simulate(dry_scene({"box: {min: [-0.3, -0.2, -0.1], max: [0.6, 0.2, 0]}",
                                fmt::format("box: {{min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.1]}}, floating: "
                                            "{{mass: 3, friction: {}}}",
                                            friction)},
                               "[4, 0, -10]"),
                     backend);
        simulation.advance_to(0.3);
        EXPECT_NEAR(simulation.poses()[2].velocity.x, 0.3 * std::max(4 - 10 * friction, 0.0), 0.02)
            << friction;
    }
}

TEST_P(DryBodies, LockedAxesStayWhileARamPushes) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation = simulate(
        dry_scene({"box: {min: [-0.3, 0.05, -0.1], max: [-0.15, 0.3, 0.2]}, motion: {translation: [t, 0, 0]}",
                   R"(box: {min: [-0.1, -0.1, -0.1], max: [0.1, 0.2, 0.1]},
                      floating: {density: 500, locked: [y, z, roll, pitch, yaw]})"}),
        backend);
    simulation.advance_to(0.25);
    const Pose pose = simulation.poses()[2];
    EXPECT_NEAR(pose.center.x, 0.2, 0.01);
    EXPECT_LT(std::hypot(pose.center.y - 0.05, pose.center.z), 1e-7);
    EXPECT_EQ(glm::angle(pose.orientation), 0);
}

constexpr const char* floor_slab = "box: {min: [-0.9, -0.3, -0.1], max: [0.9, 0.3, 0]}";

TEST_P(DryBodies, AHeavyBlockOnLightOnesStandsWithoutCreep) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    std::vector<std::string> solids{floor_slab};
    for (int level = 0; level < 4; ++level) {
        solids.push_back(
            fmt::format("box: {{min: [{}, -0.1, {}], max: [{}, 0.1, {}]}}, floating: {{density: {}}}",
                        0.02 * (level % 2) - 0.1, 0.1 * level, 0.02 * (level % 2) + 0.1, 0.1 * (level + 1),
                        level == 3 ? 8000 : 400));
    }
    Simulation simulation = simulate(dry_scene(solids, "[0.5, 0, -10]"), backend);
    const Vec3 drawn = simulation.poses().back().center;
    simulation.advance_to(3);
    const Vec3 settled = simulation.poses().back().center;
    simulation.advance_to(5);
    EXPECT_LT(distance(settled, drawn), 0.002);
    EXPECT_LT(distance(simulation.poses().back().center, settled), 1e-4);
}

TEST_P(DryBodies, AThinPlateRestsOnAThinRodWhereverThatLies) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const double place : {0.0, 0.007, 0.0125}) {
        Simulation simulation = simulate(
            dry_scene(
                {fmt::format("cylinder: {{start: [{0}, -0.3, 0], end: [{0}, 0.3, 0], radius: 0.002}}", place),
                 "box: {min: [-0.2, -0.1, 0.2], max: [0.2, 0.1, 0.202]}, floating: {density: 7800, locked: "
                 "[pitch]}"}),
            backend);
        simulation.advance_to(0.5);
        EXPECT_LT(distance(simulation.poses()[2].center, Vec3(0, 0, 0.003)), 0.003) << place;
    }
}

TEST_P(DryBodies, ABallBouncesStraightUpByItsRestitution) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation = simulate(
        dry_scene({floor_slab,
                   "sphere: {center: [0, 0, 0.6], radius: 0.1}, floating: {mass: 1, restitution: 0.8}"}),
        backend);
    simulation.advance_to(1.8 * std::sqrt(0.1));
    EXPECT_LT(distance(simulation.poses()[2].center, Vec3(0, 0, 0.1 + 0.64 * 0.5)), 0.012);
}

TEST_P(DryBodies, TwoBallsShareTheirMomentumAsNewtonSays) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation = simulate(
        dry_scene({"sphere: {center: [-0.25, 0, 0], radius: 0.1}, floating: {mass: 1, restitution: 0.5, "
                   "velocity: [1, 0, 0]}",
                   "sphere: {center: [0, 0, 0], radius: 0.1}, floating: {mass: 2, restitution: 0.9}"},
                  "[0, 0, 0]"),
        backend);
    simulation.advance_to(0.1);
    EXPECT_LT(length(simulation.poses()[1].velocity), 0.01);
    EXPECT_LT(distance(simulation.poses()[2].velocity, Vec3(0.5, 0, 0)), 0.01);
}

TEST_P(DryBodies, ABlowPassesThroughARowOfBallsToTheLast) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    std::vector<std::string> balls;
    for (const double x : {-0.45, -0.2, 0.0, 0.2}) {
        balls.push_back("sphere: {center: [" + std::to_string(x) +
                        ", 0, 0], radius: 0.1}, floating: {mass: 1, restitution: 1" +
                        (balls.empty() ? ", velocity: [1, 0, 0]}" : "}"));
    }
    Simulation simulation = simulate(dry_scene(balls, "[0, 0, 0]"), backend);
    simulation.advance_to(0.1);
    for (const std::size_t ball : {1U, 2U, 3U, 4U})
        EXPECT_NEAR(simulation.poses()[ball].velocity.x, ball == 4 ? 1 : 0, 0.03) << ball;
}

TEST_P(DryBodies, ABallBouncesBackFromOneThatRestsOnTheFloor) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        dry_scene({floor_slab,
                   "sphere: {center: [0, 0, 0.1], radius: 0.1}, floating: {mass: 1, restitution: 1}",
                   "sphere: {center: [0, 0, 0.5], radius: 0.1}, floating: {mass: 1, restitution: 1}"}),
        backend);
    simulation.advance_to(0.4);
    EXPECT_NEAR(simulation.poses()[3].center.z, 0.5, 0.008);
}

TEST_P(DryBodies, ABeltBringsABlockUpToItsSpeed) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation =
        simulate(dry_scene({std::string(floor_slab) + ", surface_velocity: [0.6, 0, 0]",
                            "box: {min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.1]}, floating: {mass: 3}"}),
                 backend);
    simulation.advance_to(0.1);
    EXPECT_NEAR(simulation.poses()[2].velocity.x, 0.3, 0.01);
    simulation.advance_to(0.3);
    EXPECT_NEAR(simulation.poses()[2].velocity.x, 0.6, 0.001);
}

TEST_P(DryBodies, ATowedBodyFollowsItsMotionAndAnswersItsForces) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    Simulation simulation = simulate(
        dry_scene({R"(sphere: {center: [0, 0, 0], radius: 0.1}, motion: {translation: [sin(t), 5*t, 0]},
        floating: {mass: 2, inertia: [1, 1, 1], locked: [x], force: [9, 12*t, 0], torque: [0, 0, 3]})"}),
        backend);
    simulation.advance_to(0.3);
    const Pose pose = simulation.poses()[1];
    EXPECT_LT(distance(pose.center, Vec3(std::sin(0.3), 0.027, -0.45)), 1e-4);
    EXPECT_NEAR(glm::angle(pose.orientation), 0.135, 1e-4);
}

SPUME_ON_ALL_TARGETS(DryBodies);

}  // namespace
}  // namespace spume::testing
