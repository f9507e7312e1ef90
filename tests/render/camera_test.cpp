#include "render/camera.hpp"

#include <glm/glm.hpp>

#include "sim/scene_file/save.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using render::Camera;

const char* const tank = R"(
spacing: 0.1
fluids: [box: {min: [100, 0, 0], max: [101, 1, 0.5]}]
solids: [{box: {min: [100, 0, 0], max: [104, 1, 2]}, container: true}]
)";
const char* const flat_tank = R"(
dimensions: 2
spacing: 0.1
fluids: [box: {min: [0, 0], max: [1, 0.5]}]
solids: [{box: {min: [0, 0], max: [4, 2]}, container: true}]
)";
constexpr glm::dvec2 wide(800, 450);

glm::dvec2 pixel_of(const Camera& camera, const Vec3& point) {
    return camera.pixel_of(point).value_or(glm::dvec2(NAN));
}

TEST(Camera, FramesTheWholeSceneAndFillsThePictureOneWay) {
    for (const char* text : {tank, flat_tank}) {
        for (const glm::dvec2 size : {wide, glm::dvec2(300, 900)}) {
            for (const double elevation : {-90, 0, 22, 90}) {
                const Scene scene = scene_from(text);
                const Camera camera(scene, {.elevation = elevation}, size);
                double reach = 0;
                for (const Vec3& corner : corners_of(render::stage_bounds(scene))) {
                    const glm::dvec2 offset = glm::abs(2.0 * pixel_of(camera, corner) / size - 1.0);
                    reach = std::max({offset.x, offset.y, reach});
                }
                EXPECT_LT(reach, 0.9);
                EXPECT_GT(reach, 0.7);
            }
        }
    }
}

TEST(Camera, StandsWhereItsAnglesSay) {
    const Camera camera(scene_from(tank),
                        {.azimuth = 90, .elevation = 30, .target = Vec3(1, 2, 3), .distance = 2}, wide);
    EXPECT_LT(glm::distance(camera.eye(), Vec3(1, 2 + std::sqrt(3), 4)), 1e-12);
    EXPECT_LT(pixel_of(camera, {1, 2, 3.1}).y, wide.y / 2) << "up is up";
    EXPECT_LT(pixel_of(camera, {1.1, 2, 3}).x, wide.x / 2) << "from +y, x runs to the left";
    EXPECT_FALSE(camera.pixel_of({1, 9, 4}));
}

TEST(Camera, TheSceneFollowsAPanAndStaysUnderAZoom) {
    for (const char* text : {tank, flat_tank}) {
        const Scene scene = scene_from(text);
        const Camera camera(scene, {}, wide);
        const glm::dvec2 pointer(610, 120);
        const Vec3 point = camera.point_at(pointer, camera.target());
        const Camera panned(scene, camera.panned({30, -20}), wide);
        EXPECT_LT(glm::distance(pixel_of(panned, point), glm::dvec2(640, 100)), 1e-6);
        const Camera zoomed(scene, camera.zoomed(3, pointer), wide);
        EXPECT_LT(glm::distance(pixel_of(zoomed, point), pointer), 1e-6);
        EXPECT_GT(zoomed.pixels_per_metre(point), 1.5 * camera.pixels_per_metre(point));
    }
}

TEST(Camera, WhereverTheMouseTakesItTheViewCanBeSaved) {
    Scene scene = scene_from(tank, {"view={style: water, color: density, range: [990, 1010], "
                                    "clip: {point: [1, 2, 3], normal: [0, -1, 0]}}"});
    for (const double notches : {1e4, -1e4}) {
        scene.view.camera = Camera(scene, scene.view.camera, wide).orbited({5 * notches, notches});
        scene.view.camera = Camera(scene, scene.view.camera, wide).zoomed(notches, {0, 0});
        EXPECT_EQ(scene_from(scene_to_yaml(scene)).view, scene.view);
    }
}

}  // namespace
}  // namespace spume::testing
