// What a scene's words make of masses and motions.
#include <gtest/gtest.h>

#include <numbers>

#include "sim/scene/trajectory.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using std::numbers::pi;

Scene scene_with(const std::string& solid) {
    return scene_from("{spacing: 0.1, fluids: [box: {min: [0, 0, 0], max: [1, 1, 1]}]}",
                      {"solids.0={" + solid + "}"});
}

TEST(Masses, ABlockHasTheTextbooksInertiaAsABoxAndAsAMesh) {
    const MeshFile file(triangles_of(Box{{1, 1, 1}, {2, 3, 4}}));
    for (const std::string& shape : {std::string("box: {min: [1, 1, 1], max: [2, 3, 4]}"), file.shape()}) {
        const Solid solid = scene_with(shape + ", floating: {density: 500}").solids[0];
        const Floating floating = solid.floating.value_or(Floating{});
        EXPECT_NEAR(floating.mass, 3000, 1e-9);
        EXPECT_LT(distance(solid.center, Vec3(1.5, 2, 2.5)), 1e-12);
        const glm::dmat3 exact(13, 0, 0, 0, 10, 0, 0, 0, 5);
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_LT(distance(floating.inertia[axis], 3000.0 / 12 * exact[axis]), 1e-9);
    }
}

TEST(Masses, PartsThatOverlapCountOnce) {
    const MeshFile file(
        joined(triangles_of(Box{{2, 0, 0}, {4, 1, 1}}), triangles_of(Box{{3, 0.1, 0.1}, {5, 0.9, 0.9}})));
    const Solid solid = scene_with(file.shape() + ", floating: {density: 1}").solids[0];
    EXPECT_NEAR(solid.floating.value_or(Floating{}).mass, 2.64, 0.005);
    EXPECT_NEAR(solid.center.x, (2 * 3 + 0.64 * 4.5) / 2.64, 0.005);
}

TEST(Masses, ABallAndARodHaveTheTextbooksInertia) {
    const auto inertia_of = [](const std::string& shape) {
        return scene_with(shape + ", floating: {mass: 1}").solids[0].floating.value_or(Floating{}).inertia;
    };
    EXPECT_NEAR(inertia_of("sphere: {center: [3, 0, 0], radius: 1}")[1][1], 0.4, 0.003);
    const glm::dmat3 rod = inertia_of("cylinder: {start: [2, 0, 0], end: [2, 3, 0], radius: 1}");
    EXPECT_NEAR(rod[1][1], 0.5, 0.003);
    EXPECT_NEAR(rod[0][0], (3 + 9) / 12.0, 0.003);
}

TEST(Motions, ASolidIsRotatedAndThenTranslated) {
    const Scene scene = scene_with(R"(sphere: {center: [3, 0, 0], radius: 0.5}, motion: {
        translation: [0, 0, t^2], rotation: {center: [2, 0, 0], axis: [0, 0, 2], degrees: 90*t}})");
    const Pose pose = planned_poses(scene, 1)[0];
    EXPECT_LT(distance(pose.place_of({0.5, 0, 0}), Vec3(2, 1.5, 1)), 1e-12);
    EXPECT_LT(distance(pose.velocity_of({0.5, 0, 0}), Vec3(-1.5 * pi / 2, 0, 2)), 1e-5);
    EXPECT_GT(scene.domain.max.y, 1.5);
}

TEST(Motions, AFlapLeansTowardsTheWavesAboutItsLowerEdge) {
    const Scene scene = scene_with(R"(box: {min: [0, 1, 0], max: [1, 1.2, 2]},
        motion: {waves: {type: flap, height: 0.1, period: 2, depth: 1, direction: [0, -1, 0], ramp: 0}})");
    const Pose pose = planned_poses(scene, 0.5)[0];
    const Vec3 centre = scene.solids[0].center;
    EXPECT_LT(distance(pose.place_of(Vec3(0, 1, 0) - centre), Vec3(0, 1, 0)), 1e-12);
    EXPECT_LT(pose.place_of(Vec3(0, 1, 1) - centre).y, 0.95);
}

}  // namespace
}  // namespace spume::testing
