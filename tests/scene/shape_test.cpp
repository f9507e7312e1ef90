#include "sim/shapes/shape.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "sim/core/error.hpp"
#include "sim/scene/formula.hpp"

namespace spume {
namespace {

using std::numbers::pi;

TEST(SceneShape, VolumesAreAreasIn2D) {
    EXPECT_DOUBLE_EQ(volume(Box{{1, 1, 1}, {2, 3, 4}}, 3), 6);
    EXPECT_DOUBLE_EQ(volume(Box{{1, 1, 0}, {2, 3, 0}}, 2), 2);
    EXPECT_DOUBLE_EQ(volume(Sphere{{}, 3}, 3), 36 * pi);
    EXPECT_DOUBLE_EQ(volume(Sphere{{}, 3}, 2), 9 * pi);
    EXPECT_DOUBLE_EQ(volume(Cylinder{{0, 0, 0}, {3, 4, 0}, 2}, 3), 20 * pi);
}

TEST(SceneShape, ConcavePolygonKeepsItsAreaFarFromTheOrigin) {
    Polygon ell{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
    for (glm::dvec2& vertex : ell.vertices) vertex += 5e8;
    EXPECT_DOUBLE_EQ(volume(ell, 2), 3);
    EXPECT_EQ(bounds(ell, 2).max, Vec3(5e8 + 2, 5e8 + 2, 0));
}

TEST(SceneShape, DiscIsFlat) {
    EXPECT_EQ(bounds(Sphere{{1, 2, 0}, 1}, 2).min, Vec3(0, 1, 0));
    EXPECT_EQ(bounds(Sphere{{1, 2, 0}, 1}, 3).min, Vec3(0, 1, -1));
}

TEST(SceneShape, TiltedCylinderHasTightBounds) {
    const Box box = bounds(Cylinder{{0, 0, 0}, {3, 4, 0}, 1}, 3);
    EXPECT_NEAR(box.max.x, 3.8, 1e-14);
    EXPECT_NEAR(box.max.y, 4.6, 1e-14);
    EXPECT_NEAR(box.min.z, -1, 1e-14);
}

TEST(SceneFormula, EvaluatesAtEachPoint) {
    VectorField field({"2*pi*x", "y >= 2 ? -y^2 : 010", "sin(z)"});
    EXPECT_EQ(field({1, 2, 3}), Vec3(2 * pi, -4, std::sin(3.0)));
    EXPECT_EQ(field({0, 0, 0}), Vec3(0, 10, 0));
}

TEST(SceneFormula, IsOneValueOfKnownVariables) {
    for (const char* good : {"max(x, y)", "x == 1", "x <= y", "x != 0", "1e-3", "+.5"}) {
        EXPECT_FALSE(formula_problem(good, "xy")) << good;
    }
    for (const char* bad : {"z", "t", "x = 1", "1,5", "", "sin(", "2 m/s"}) {
        EXPECT_TRUE(formula_problem(bad, "xy")) << bad;
    }
    EXPECT_THROW(VectorField({"0", "1 +", "0"}), Error);
}

}  // namespace
}  // namespace spume
