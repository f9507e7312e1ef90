// Shapes that are turned, or have others taken out of them.
#include "sim/geometry/carving.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "sim/core/even_spread.hpp"
#include "sim/geometry/body.hpp"

namespace spume::geometry {
namespace {

bool sketch_holds(const Sketch& sketch, const Vec3& point, int dimensions, double margin) {
    const Vec3 middle = centre_of(bounds(sketch.shape, dimensions));
    const glm::dquat turn(glm::radians(sketch.rotate.value_or(Vec3(0))));
    return Body(sketch.shape, dimensions)
               .is_within(margin, middle + glm::conjugate(turn) * (point - middle)) &&
           std::ranges::none_of(sketch.without, [&](const Sketch& cutter) {
               return sketch_holds(cutter, point, dimensions, -margin);
           });
}

void expect_carved(const Sketch& sketch, int dimensions, double right_volume) {
    const Shape shape = shape_of(sketch, dimensions, 0.02);
    EXPECT_NEAR(volume(shape, dimensions) / right_volume, 1, 2e-3);
    const Body body(shape, dimensions);
    const Box box = bounds(grown(bounds(shape, dimensions), 0.1), dimensions);
    int wrong = 0;
    for (int sample = 0; sample < 5000; ++sample) {
        const Vec3 point = box.min + evenly_spread(sample) * size_of(box);
        wrong += body.is_within(0, point) ? !sketch_holds(sketch, point, dimensions, 1e-3)
                                          : sketch_holds(sketch, point, dimensions, -1e-3);
    }
    EXPECT_EQ(wrong, 0);
}

TEST(Carving, APipeIsHollowWhetherItsBoreIsFlushOrLonger) {
    for (const double beyond : {0.0, 1.0}) {
        expect_carved({.shape = Cylinder{{0, 0, 1}, {3, 0, 1}, 0.3},
                       .without = {{Cylinder{{-beyond, 0, 1}, {3 + beyond, 0, 1}, 0.25}}}},
                      3, 3 * std::numbers::pi * (0.09 - 0.0625));
    }
}

TEST(Carving, CuttersMayOverlapShareFacesOrOnlyTouch) {
    const Sketch block{.shape = Box{{0, 0, 0}, {1, 1, 1}},
                       .without = {{Box{{0.2, 0.2, 0.5}, {0.6, 0.6, 1}}},
                                   {Box{{0.4, 0.2, 0.5}, {0.8, 0.6, 2}}},
                                   {Box{{1, 0, 0}, {2, 1, 1}}},
                                   {Sphere{{0, 1, 0}, 0.3}}}};
    expect_carved(block, 3, 1 - 0.6 * 0.4 * 0.5 - std::numbers::pi * 0.027 / 6);
}

TEST(Carving, ABoxTurnsAboutItsMiddleFarFromTheOrigin) {
    const Vec3 far(5e5, 5e6, 0);
    expect_carved({.shape = Box{far, far + Vec3(2, 1, 0.5)},
                   .rotate = Vec3(10, 20, 30),
                   .without = {{Sphere{far + Vec3(1, 0.5, 0.25), 0.2}}}},
                  3, 1 - 4 * std::numbers::pi * 0.008 / 3);
}

TEST(Carving, APlaneShapeGetsHolesAndFallsIntoParts) {
    const Sketch slab{
        .shape = Box{{0, 0, 0}, {2, 1, 0}},
        .without = {{Sphere{{0.5, 0.5, 0}, 0.3}}, {Box{{1.4, -1, 0}, {1.6, 2, 0}}, Vec3(0, 0, 30)}}};
    expect_carved(slab, 2, 2 - std::numbers::pi * 0.09 - 0.2 / std::cos(std::numbers::pi / 6));
}

}  // namespace
}  // namespace spume::geometry
