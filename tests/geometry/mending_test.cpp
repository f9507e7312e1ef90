// What a mesh holds, for the faults that CAD exports have.
#include <gtest/gtest.h>

#include <numbers>

#include "sim/shapes/mesh/model.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/random.hpp"

namespace spume::testing {
namespace {

const Box cube{Vec3(-1), Vec3(1)};
const Sphere ball{Vec3(0), 1};

Surface unwelded(const Surface& whole) {
    Random random;
    Surface apart;
    for (const Triangle& triangle : whole.triangles) {
        const auto first = static_cast<std::uint32_t>(apart.vertices.size());
        for (const auto corner : triangle)
            apart.vertices.push_back(whole.vertices[corner] + random.vector(2e-7, 3));
        apart.triangles.push_back({first, first + 1, first + 2});
    }
    return apart;
}

Surface flipped(Surface surface, std::size_t every) {
    for (std::size_t index = 0; index < surface.triangles.size(); index += every)
        std::swap(surface.triangles[index][0], surface.triangles[index][1]);
    return surface;
}

Surface without_a_triangle(Surface surface) {
    surface.triangles.erase(surface.triangles.begin() + std::ssize(surface.triangles) / 2);
    return surface;
}

// `depth` is positive inside. Points near the surface are left out, since triangles cut its corners.
template <class Depth>
void expect_inside(const MeshModel& model, Depth depth, bool as_vessel = false) {
    Random random;
    for (int count = 0; count < 2000; ++count) {
        const Vec3 point = random.vector(2, 3);
        if (std::abs(depth(point)) < 0.02) continue;
        ASSERT_EQ(model.encloses(point - model.offset, as_vessel), depth(point) > 0);
    }
}

double depth_in_cube(const Vec3& point) {
    return 1 - largest_of(glm::abs(point));
}

TEST(Mending, InsideAndVolumeSurviveEachFaultAndAllOfThem) {
    for (const Shape& shape : {Shape(cube), Shape(ball)}) {
        const Surface clean = triangles_of(shape);
        const double clean_volume = MeshModel(clean, true).volume;
        EXPECT_NEAR(clean_volume, volume(shape, 3), 0.01 * clean_volume);
        for (const Surface& faulty :
             {unwelded(clean), flipped(clean, 1), flipped(clean, 3), joined(clean, clean),
              without_a_triangle(clean), unwelded(flipped(without_a_triangle(clean), 2))}) {
            const MeshModel model(faulty, true);
            EXPECT_TRUE(model.is_watertight());
            EXPECT_NEAR(model.volume, clean_volume, 1e-5 * clean_volume);
            expect_inside(model, [&](const Vec3& point) {
                return shape.index() == Shape(cube).index() ? depth_in_cube(point) : 1 - length(point);
            });
        }
    }
}

TEST(Mending, AHoleStaysIfThatIsAsked) {
    const MeshModel model(without_a_triangle(triangles_of(ball)), false);
    EXPECT_FALSE(model.is_watertight());
    EXPECT_EQ(model.open_edges, 3);
}

TEST(Mending, APartWithinAnotherIsAHollow) {
    const MeshModel model(joined(triangles_of(cube), triangles_of(Box{Vec3(-0.5), Vec3(0.5)})), true);
    EXPECT_NEAR(model.volume, 8 - 1, 1e-12);
    expect_inside(model, [](const Vec3& point) { return 0.25 - std::abs(depth_in_cube(point) - 0.25); });
}

TEST(Mending, PartsThatOverlapOrTouchAreOneSolid) {
    for (const double start : {0.5, 1.0}) {
        const MeshModel model(joined(triangles_of(cube), triangles_of(Box{{start, -1, -1}, {1.8, 1, 1}})),
                              true);
        EXPECT_TRUE(model.is_watertight());
        expect_inside(model, [](const Vec3& point) {
            return std::min({point.x + 1, 1.8 - point.x, depth_in_cube({0, point.y, point.z})});
        });
    }
}

TEST(Mending, ACupIsASheetThatHoldsFluidUpToItsRim) {
    Surface cup = triangles_of(cube);
    std::erase_if(cup.triangles, [&](const Triangle& triangle) { return cup.middle_of(triangle).z > 0.99; });
    const MeshModel model(cup, true);
    EXPECT_EQ(model.volume, 0);
    EXPECT_FALSE(model.encloses(Vec3(0), false));
    expect_inside(model, depth_in_cube, /*as_vessel=*/true);
}

}  // namespace
}  // namespace spume::testing
