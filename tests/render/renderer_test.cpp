#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "render/offscreen.hpp"
#include "render/points.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

// Seen along +y, with a block that hides the left, all behind the container's glass.
const char* const stage = R"(
spacing: 0.2
fluids: [box: {min: [-1, -1, -1], max: [1, 1, 1]}]
solids:
  - {box: {min: [-2, -2, -2], max: [2, 2, 2]}, container: true}
  - {box: {min: [-1.5, -1.5, -0.5], max: [-0.5, -1.2, 0.5]}}
view: {range: [0, 1], camera: {azimuth: -90, elevation: 0, target: [0, 0, 0], distance: 8}}
)";

class Painting : public ::testing::Test {
  protected:
    void SetUp() override {
        SPUME_OPEN_OR_SKIP(vulkan, BackendKind::vulkan, Precision::fp32);
        ASSERT_EQ(vulkan.info().backend, BackendKind::vulkan);
        gpu = std::make_unique<render::Gpu>();
        offscreen = std::make_unique<render::Offscreen>(*gpu, scene, size, 2);
    }

    void paint(const std::vector<std::pair<Vec3, float>>& particles) {
        std::vector<glm::vec4> dots;
        dots.reserve(particles.size());
        for (const auto& [place, value] : particles) dots.emplace_back(place - scene.origin(), value);
        const std::vector<std::uint32_t> ids(dots.size());
        offscreen->expose({.origin = scene.origin(), .dots = dots, .ids = ids}, scene.view);
        picture = offscreen->picture();
    }

    glm::ivec2 pixel_of(const Vec3& place) const {
        return render::Camera(scene, scene.view.camera, size).pixel_of(place).value_or(glm::dvec2(0));
    }

    glm::vec3 colour_at(const Vec3& place) const {
        const glm::ivec2 pixel = pixel_of(place);
        return glm::vec3(picture.pixels.at(pixel.y * size.x + pixel.x)) / 255.0F;
    }

    std::optional<std::size_t> particle_at(const Vec3& place) {
        return offscreen->renderer().particle_at(pixel_of(place));
    }

    Scene scene = scene_from(stage);
    glm::ivec2 size{321, 241};
    std::unique_ptr<render::Gpu> gpu;
    std::unique_ptr<render::Offscreen> offscreen;
    render::Picture picture;
};

TEST_F(Painting, ASphereHasTheColourThatTheLegendGivesItsValue) {
    const std::vector<std::pair<Vec3, float>> particles{
        {{0, 0, 1}, -5}, {{0, 0, 0}, 0.5}, {{1, 0, 0}, 0.8}, {{1, 0, 1}, 7}};
    paint(particles);
    for (const auto& [place, value] : particles) {
        const auto step = static_cast<std::size_t>(std::clamp(value * 256, 0.0F, 255.0F));
        const glm::vec3 legend =
            glm::convertLinearToSRGB(glm::vec3(offscreen->renderer().colour_scale().colours[step]));
        EXPECT_LT(glm::distance(colour_at(place), legend), 0.15) << value;
    }
}

TEST_F(Painting, TheNearestIsSeenWhateverTheOrderAndSolidsHide) {
    const Vec3 hidden(-1, 0, 0);
    paint({{{0, 1, 0}, 0}, {{0, -1, 0}, 1}, {{0, 0, 0}, 0}, {hidden, 0}, {{NAN, 0, 0}, 0}, {{0, -9, 0}, 0}});
    EXPECT_EQ(particle_at({0, 0, 0}), 1);
    EXPECT_GT(colour_at({0, 0, 0}).x, 0.7);
    EXPECT_EQ(particle_at(hidden), std::nullopt);
    EXPECT_GT(colour_at(hidden).x, colour_at(hidden).z) << "solids are tan";
    EXPECT_EQ(particle_at({1, 0, 1}), std::nullopt);
}

TEST_F(Painting, TheClippingPlaneOpensFluidAndSolids) {
    scene.view.clip = {{0, -0.5, 0}, {0, -3, 0}};
    paint({{{0, -1, 0}, 1}, {{0, 0, 0}, 0}, {{-1, 0, 0}, 0}});
    EXPECT_EQ(particle_at({0, 0, 0}), 1);
    EXPECT_EQ(particle_at({-1, 0, 0}), 2);
}

TEST_F(Painting, ASphereBeforeTheLensIsWhole) {
    paint({{{0, -7.4, 0}, 0}});
    for (const Vec3& behind : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0.7, 0, -0.7)}) {
        EXPECT_LT(colour_at(behind).x, 0.4);
    }
}

TEST_F(Painting, ThingsBeyondTheRoomForTilesAreDrawnAllTheSame) {
    const std::vector<std::pair<Vec3, float>> particles{
        {{0, -7.4, 0}, 0}, {{0.1, -7, 0.1}, 1}, {{-0.2, -6, 0}, 0.5}, {{0, -6.5, -0.2}, 0.2}, {{1, 0, 1}, 1}};
    paint(particles);
    const render::Picture roomy = picture;
    gpu->batch = 3;
    offscreen.reset();
    offscreen = std::make_unique<render::Offscreen>(*gpu, scene, size, 2);
    paint(particles);
    EXPECT_TRUE(picture.pixels == roomy.pixels);
}

TEST_F(Painting, ThickerWaterIsDarkerAndCanBePicked) {
    scene.view.style = Style::water;
    const auto slab = [&](int layers) {
        std::vector<std::pair<Vec3, float>> particles;
        particles.reserve(std::size_t{49} * layers);
        for (int index = 0; index < 49 * layers; ++index) {
            particles.emplace_back(
                scene.spacing * Vec3(glm::ivec3(index % 7 - 1, index / 49, index / 7 % 7 - 3)), 0);
        }
        paint(particles);
        return colour_at({0.4, 0, 0});
    };
    const glm::vec3 none = slab(0);
    const glm::vec3 thin = slab(1);
    const glm::vec3 thick = slab(8);
    EXPECT_LT(thin.x, none.x - 0.1);
    EXPECT_LT(thick.x, thin.x - 0.1);
    EXPECT_GT(thick.z, thick.x + 0.15);
    EXPECT_EQ(particle_at({0.4, 0, 0}), 24);
}

}  // namespace
}  // namespace spume::testing
