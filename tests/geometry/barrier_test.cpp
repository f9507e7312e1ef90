#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "sim/geometry/body.hpp"
#include "tests/geometry/scenes.hpp"

namespace spume::geometry_test {
namespace {

using geometry::Body;
using std::numbers::pi;

double distance_of(const Body& body, const Vec3& point) {
    return body.direction_and_distance(point, 100).distance;
}

std::vector<Vec3> random_points(int count, int dimensions, double reach) {
    std::mt19937 engine(7);
    std::uniform_real_distribution<double> coordinate(-reach, reach);
    std::vector<Vec3> points(count, Vec3(0));
    for (Vec3& point : points) {
        for (int axis = 0; axis < dimensions; ++axis) point[axis] = coordinate(engine);
    }
    return points;
}

// A dense cloud on a shape's surface, from the shape's own parameters u and v, which run from 0 to 1.
void add_surface_points(const Box& box, double u, double v, std::vector<Vec3>& cloud) {
    for (const double side : {0.0, 1.0}) {
        for (const Vec3& shares : {Vec3(side, u, v), Vec3(u, side, v), Vec3(u, v, side)}) {
            cloud.push_back(glm::mix(box.min, box.max, shares));
        }
    }
}

void add_surface_points(const Sphere& sphere, double u, double v, std::vector<Vec3>& cloud) {
    const glm::dvec2 ring = std::sin(pi * v) * glm::dvec2(std::cos(2 * pi * u), std::sin(2 * pi * u));
    cloud.push_back(sphere.center + sphere.radius * Vec3(ring, std::cos(pi * v)));
}

void add_surface_points(const Cylinder& cylinder, double u, double v, std::vector<Vec3>& cloud) {
    const Vec3 axis = glm::normalize(cylinder.end - cylinder.start);
    const Vec3 across = cylinder.radius * glm::normalize(glm::cross(axis, Vec3(1, 2, 3)));
    const Vec3 rim = std::cos(2 * pi * u) * across + std::sin(2 * pi * u) * glm::cross(axis, across);
    cloud.insert(cloud.end(), {glm::mix(cylinder.start, cylinder.end, v) + rim, cylinder.start + v * rim,
                               cylinder.end + v * rim});
}

void add_surface_points(const Polygon& polygon, double u, double /*v*/, std::vector<Vec3>& cloud) {
    glm::dvec2 start = polygon.vertices.back();
    for (const glm::dvec2& end : polygon.vertices) {
        cloud.emplace_back(glm::mix(start, end, u), 0);
        start = end;
    }
}

void add_surface_points(const Mesh& /*mesh*/, double /*u*/, double /*v*/, std::vector<Vec3>& /*cloud*/) {
    FAIL() << "meshes are compared with the shapes that they stand for";
}

int dimensions_of(const Shape& shape) {
    return std::holds_alternative<Polygon>(shape) ? 2 : 3;
}

const std::vector<Shape> barrier_shapes{Box{{-0.5, -0.7, -0.3}, {0.8, 0.6, 0.9}}, Box{{-1, 0, -1}, {1, 0, 1}},
                                        Sphere{{0.1, 0, -0.2}, 0.8}, leaning, ell};

TEST(Barrier, DistanceIsThatToTheNearestPointOfTheSurface) {
    for (const Shape& shape : barrier_shapes) {
        std::vector<Vec3> cloud;
        for (int u = 0; u <= 150; ++u) {
            for (int v = 0; v <= 150; ++v) {
                std::visit([&](const auto& kind) { add_surface_points(kind, u / 150.0, v / 150.0, cloud); },
                           shape);
            }
        }
        const Body body(shape, dimensions_of(shape));
        for (const Vec3& point : random_points(50, dimensions_of(shape), 1.2)) {
            double nearest = 100;
            for (const Vec3& other : cloud) nearest = std::min(nearest, glm::distance(point, other));
            EXPECT_NEAR(std::abs(distance_of(body, point)), nearest - 0.01, 0.0100001)
                << "shape " << shape.index();
        }
    }
}

TEST(Barrier, DistanceIsNegativeInTheShapesVolume) {
    for (const Shape& shape : barrier_shapes) {
        const int dimensions = dimensions_of(shape);
        const Body body(shape, dimensions);
        const auto inside =
            std::ranges::count_if(random_points(400000, dimensions, 2.1),
                                  [&](const Vec3& point) { return distance_of(body, point) < 0; });
        EXPECT_NEAR(static_cast<double>(inside) / 400000 * std::pow(4.2, dimensions),
                    volume(shape, dimensions), 0.04 * volume(shape, dimensions));
    }
}

TEST(Barrier, DirectionIsTheGradientOfTheDistance) {
    for (const Shape& shape : barrier_shapes) {
        for (const double shell : {0.0, 0.3}) {
            const Body body(shape, dimensions_of(shape), shell);
            for (const Vec3& point : random_points(300, dimensions_of(shape), 2.2)) {
                for (int axis = 0; axis < 3; ++axis) {
                    Vec3 step(0);
                    step[axis] = 1e-7;
                    EXPECT_NEAR(body.direction_and_distance(point, 100).normal[axis],
                                (distance_of(body, point + step) - distance_of(body, point - step)) / 2e-7,
                                1e-6);
                }
            }
        }
    }
}

TEST(Barrier, DirectionIsAUnitVectorOnCentresAxesAndSurfaces) {
    const std::vector<Vec3> places{
        {0, 0, 0},      {0.1, 0, -0.2}, {1, 0, 1},   {1.06, 0.94, 0},
        {0.5, 0, 0},    leaning.start,  leaning.end, (leaning.start + leaning.end) / 2.0,
        {0.8, 0.6, 0.9}};
    for (const Shape& shape : barrier_shapes) {
        for (const Vec3& place : places) {
            const Body body(shape, dimensions_of(shape));
            EXPECT_NEAR(glm::length(body.direction_and_distance(place, 100).normal), 1, 1e-12);
        }
    }
}

TEST(Barrier, AShellIsSolidOnlyInItsWall) {
    const Body shell(Sphere{Vec3(0), 1}, 3, 0.3);
    EXPECT_NEAR(distance_of(shell, {0.8, 0, 0}), 0.2, 1e-12);
    EXPECT_NEAR(distance_of(shell, {1.1, 0, 0}), -0.1, 1e-12);
    EXPECT_NEAR(distance_of(shell, {1.5, 0, 0}), 0.2, 1e-12);
}

double distance_to_solids(Geometry& built, const Vec3& point) {
    double least = 100;
    for (const Barrier& piece : built.barriers.pieces) {
        least = std::min(least, barrier_distance(piece, {{built.barriers.vertices.data()}}, point).distance);
    }
    return least;
}

TEST(Barrier, ATanksSlabsCoverItsCornersAndEndAtTheRim) {
    Geometry built = build_geometry(dry_scene(3, {open_tank({Vec3(0), Vec3(1)})}));
    EXPECT_EQ(built.barriers.pieces.size(), 5U);
    EXPECT_LT(distance_to_solids(built, Vec3(-0.25)), 0);
    EXPECT_NEAR(distance_to_solids(built, {-0.1, 0.5, 1.2}), 0.2, 1e-12);
    EXPECT_NEAR(distance_to_solids(built, {0.5, 0.5, 0.04}), 0.04, 1e-12);
}

TEST(Barrier, EachPolygonFindsItsOwnVertices) {
    Geometry built = build_geometry(dry_scene(2, {solid(ramp), solid(Polygon{{{-3, 2}, {-2, 2}, {-2, 3}}})}));
    EXPECT_NEAR(distance_to_solids(built, {0, -1.2, 0}), 0.2, 1e-12);
    EXPECT_NEAR(distance_to_solids(built, {-2.5, 1.9, 0}), 0.1, 1e-12);
}

}  // namespace
}  // namespace spume::geometry_test
