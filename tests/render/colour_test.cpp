#include <glm/glm.hpp>

#include "render/colour_map.hpp"
#include "render/colour_scale.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

// CIE's L*, which owes nothing to the colour space that the maps are given in.
double lightness(const glm::vec3& linear) {
    return 116 * std::cbrt(glm::dot(linear, glm::vec3(0.2126, 0.7152, 0.0722))) - 16;
}

TEST(ColourMap, EqualStepsLookEqual) {
    for (const char* name : {"ocean", "ember"}) {
        const render::ColourMap map(name);
        const double mean = (lightness(map.blend(1)) - lightness(map.blend(0))) / 20;
        EXPECT_GT(mean, 3);
        for (int step = 0; step < 20; ++step) {
            const float share = static_cast<float>(step) / 20;
            EXPECT_NEAR(lightness(map.blend(share + 0.05F)) - lightness(map.blend(share)), mean, 0.2 * mean)
                << name;
        }
    }
}

TEST(ColourMap, BothSignsLookEquallyStrong) {
    const render::ColourMap map("balance");
    for (const float share : {0.0F, 0.15F, 0.3F}) {
        EXPECT_NEAR(lightness(map.blend(share)), lightness(map.blend(1 - share)), 4);
        EXPECT_GT(map.blend(share).z, map.blend(share).x);
    }
}

TEST(ColourScale, ExpectsWhatAFallFromTheTopGives) {
    const Scene scene = scene_from(R"(
spacing: 0.1
fluids: [box: {min: [0, 0, 0], max: [1, 1, 2]}]
solids: [{box: {min: [0, 0, 0], max: [4, 1, 3]}, container: true}]
)");
    EXPECT_EQ(render::ColourScale(scene, Quantity::speed).expected, (Interval{0, 7}));         // 6.26
    EXPECT_EQ(render::ColourScale(scene, Quantity::pressure).expected, (Interval{0, 20000}));  // 19620
}

TEST(ColourScale, ReachesThePressureInADrop) {
    const Scene scene = scene_from(R"(
spacing: 0.0001
gravity: [0, 0, 0]
materials: {water: {surface_tension: 0.072}}
fluids: [sphere: {center: [0, 0, 0], radius: 0.001}]
)");
    EXPECT_EQ(render::ColourScale(scene, Quantity::pressure).expected, (Interval{0, 160}));  // 144
}

TEST(ColourScale, HasARangeWhereNothingMoves) {
    const Scene scene =
        scene_from("spacing: 0.1\ngravity: [0, 0, 0]\nfluids: [box: {min: [0, 0, 0], max: [1, 1, 1]}]");
    for (std::size_t quantity = 0; quantity < quantity_names.size(); ++quantity) {
        const Interval range = render::ColourScale(scene, static_cast<Quantity>(quantity)).expected;
        EXPECT_LT(range.low, range.high) << quantity_names[quantity];
    }
}

TEST(ColourScale, AFitLeavesOutliersOut) {
    std::vector<glm::vec4> dots(1000);
    for (std::size_t index = 0; index < dots.size(); ++index)
        dots[index].w = 2 + 0.001F * static_cast<float>(index);
    dots[3].w = 1e9;
    dots[4].w = NAN;
    EXPECT_EQ(render::fitted_range(dots), (Interval{2, 3}));
}

}  // namespace
}  // namespace spume::testing
