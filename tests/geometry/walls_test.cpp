#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "sim/core/kernel.h"
#include "sim/geometry/body.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "tests/geometry/scenes.hpp"
#include "tests/support/mesh_files.hpp"

namespace spume::geometry_test {
namespace {

using geometry::Body;
using std::numbers::pi;

const Polygon ell{{{0, 0}, {2.03, 0}, {2.03, 0.94}, {1.06, 0.94}, {1.06, 2}, {0, 2}}};
const Polygon ramp{{{-1, -1}, {2, -1}, {2, 0.7}}};
const Cylinder leaning{{-0.4, -0.3, -0.5}, {0.5, 0.2, 0.6}, 0.63};

double distance_of(const Body& body, const Vec3& point) {
    return body.direction_and_distance(point, 100).distance;
}

// Away from the shapes under test, since a scene must have some fluid.
Scene dry_scene(int dimensions, const std::vector<Solid>& solids) {
    return scene_of(dimensions, {Box{Vec3(3.5), Vec3(3.9)}}, solids);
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

const std::vector<Shape> shapes{Box{{-0.5, -0.7, -0.3}, {0.8, 0.6, 0.9}}, Box{{-1, 0, -1}, {1, 0, 1}},
                                Sphere{{0.1, 0, -0.2}, 0.8}, leaning, ell};

TEST(Barrier, DistanceIsThatToTheNearestPointOfTheSurface) {
    for (const Shape& shape : shapes) {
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
    for (const Shape& shape : shapes) {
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
    for (const Shape& shape : shapes) {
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
    for (const Shape& shape : shapes) {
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

// The kernel sum at `point` over the wall particles, plus the kernel's integral over what is not solid. It is
// 1 where the particles stand for the solids exactly.
double kernel_sum(const Scene& scene, Geometry& built, const Vec3& point) {
    const double support = scene.support_radius();
    const auto kernel = [&](const Vec3& offset) {
        return wendland_scale(scene.dimensions, support) * wendland_shape(glm::length(offset) / support);
    };
    double sum = 0;
    for (const WallParticle& wall : built.walls)
        sum += scene.particle_volume() * kernel(wall.position - point);
    const int across = scene.dimensions == 3 ? 24 : 96;
    const double step = 2 * support / across;
    for (int index = 0; index < std::pow(across, scene.dimensions); ++index) {
        const glm::ivec3 cell(index % across, index / across % across, index / (across * across));
        Vec3 offset = (Vec3(cell) + 0.5) * step - support;
        if (scene.dimensions == 2) offset.z = 0;
        if (glm::length(offset) > support) continue;
        const double open = std::clamp(0.5 + distance_to_solids(built, point + offset) / step, 0.0, 1.0);
        sum += open * std::pow(step, scene.dimensions) * kernel(offset);
    }
    return sum;
}

struct WallCase {
    std::string name;
    int dimensions = 3;
    std::vector<Solid> solids;
    double tolerance = 0;
    std::vector<Vec3> corners;  // to try besides random places
    bool as_meshes = false;
};

// Random places half a spacing from the nearest solid, on the fluid's side.
std::vector<Vec3> places_beside_walls(const WallCase& walls, Geometry& built) {
    const Solid& first = walls.solids.front();
    const Body interior(first.shape, walls.dimensions);
    std::vector<Vec3> places = walls.corners;
    for (const Vec3& point : random_points(walls.dimensions == 3 ? 200000 : 100000, walls.dimensions, 2.2)) {
        if (places.size() == 100) break;
        if (first.container && distance_of(interior, point) > 0) continue;
        if (std::abs(distance_to_solids(built, point) - spacing / 2) < spacing / 20) places.push_back(point);
    }
    return places;
}

const Box tank{Vec3(-1), {1.04, 0.97, 1.02}};

// Even a perfect lattice is off by 0.02 beside a flat wall and by almost 0.04 in a corner. The wider
// tolerances are for a sharp tip, which holds a whole particle, and for a seam between unlike lattices.
const std::vector<WallCase> wall_cases{
    {"Tank", 3, {container(tank)}, 0.04, {Vec3(-0.95)}},
    {"Tank2D", 2, {container(tank)}, 0.03, {{-0.95, -0.95, 0}}},
    {"Block", 3, {solid(tank)}, 0.03, {}},
    {"Disc", 2, {solid(Sphere{Vec3(0), 0.74})}, 0.03, {}},
    {"RoundTank2D", 2, {container(Sphere{Vec3(0), 0.74})}, 0.03, {}},
    {"Ball", 3, {solid(Sphere{Vec3(0), 0.74})}, 0.03, {}},
    {"SmallBall", 3, {solid(Sphere{Vec3(0), 0.22})}, 0.03, {}},
    {"HollowBall", 3, {container(Sphere{Vec3(0), 0.74})}, 0.03, {}},
    {"Cylinder", 3, {solid(leaning)}, 0.03, {}},
    {"Drum", 3, {container(leaning)}, 0.03, {}},
    {"Ell", 2, {solid(ell)}, 0.04, {{1.11, 0.99, 0}}},
    {"EllTank", 2, {container(ell)}, 0.04, {{0.05, 0.05, 0}}},
    {"Ramp", 2, {solid(ramp)}, 0.11, {}},
    {"RampTank", 2, {container(ramp)}, 0.04, {}},
    {"SunkBlock",
     3,
     {container(tank), solid(Box{{0, 0, -1.15}, {0.6, 0.6, 0}})},
     0.04,
     {{-0.05, 0.3, -0.95}}},
    {"Divider",
     3,
     {container(tank), solid(Box{{0, -1.24, -1}, {0.4, 1.2, 0}})},
     0.04,
     {Vec3(-0.05, -0.95, -0.95)}},
    {"SunkBall", 3, {container(tank), solid(Sphere{{0, 0, -0.9}, 0.6})}, 0.08, {{0.65, 0, -0.95}}},
    {"RampInTank", 2, {container(tank), solid(ramp)}, 0.11, {}},
    {"SameBlockTwice", 3, {solid(tank), solid(tank)}, 0.03, {}},
    {"MeshTank", 3, {container(tank)}, 0.075, {Vec3(-0.95)}, true},
    {"MeshBlock", 3, {solid(tank)}, 0.07, {}, true},
    {"MeshBall", 3, {solid(Sphere{Vec3(0), 0.74})}, 0.07, {}, true},
    {"MeshDrum", 3, {container(leaning)}, 0.07, {}, true},
};

Scene with_meshes(Scene scene) {
    for (Solid& solid : scene.solids) {
        const auto model = std::make_shared<MeshModel>(spume::testing::triangles_of(solid.shape), true);
        solid.shape = Mesh{.model = model, .middle = model->offset};
    }
    return scene;
}

class WallDensity : public ::testing::TestWithParam<std::size_t> {};

TEST_P(WallDensity, CompletesTheKernelOfAParticleBesideTheWall) {
    const WallCase& walls = wall_cases[GetParam()];
    const Scene scene = dry_scene(walls.dimensions, walls.solids);
    Geometry built = build_geometry(scene);
    if (walls.as_meshes) built.walls = build_geometry(with_meshes(scene)).walls;
    const std::vector<Vec3> places = places_beside_walls(walls, built);
    ASSERT_GT(places.size(), 10U);
    double worst = 0;
    for (const Vec3& place : places) worst = std::max(worst, std::abs(kernel_sum(scene, built, place) - 1));
    EXPECT_LT(worst, walls.tolerance);
    for (const WallParticle& wall : built.walls) {
        ASSERT_LT(distance_to_solids(built, wall.position), 0);
        ASSERT_GT(wall.depth, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Geometry, WallDensity, ::testing::Range<std::size_t>(0, wall_cases.size()),
                         [](const auto& test) { return wall_cases[test.param].name; });

TEST(Walls, LayersOfATankLieAtHalfSpacingsBehindTheDrawnFloor) {
    Solid sticky = open_tank(tank);
    sticky.wall = WallKind::no_slip;
    std::array<int, 3> in_layer{};
    for (const WallParticle& wall : build_geometry(dry_scene(3, {sticky})).walls) {
        EXPECT_EQ(wall.kind, WallKind::no_slip);
        EXPECT_LT(wall.position.z, tank.max.z);
        if (!geometry::contains(tank, {wall.position.x, wall.position.y, 0})) continue;
        EXPECT_NEAR(wall.depth, tank.min.z - wall.position.z, 1e-12);
        EXPECT_NEAR(std::fmod(wall.depth, spacing), spacing / 2, 1e-12);
        ++in_layer.at(static_cast<std::size_t>(wall.depth / spacing));
    }
    EXPECT_EQ(in_layer, (std::array{400, 400, 400}));
}

TEST(Walls, ThinSolidsGetOneLayerAndAWarning) {
    const std::vector<std::pair<Shape, double>> sheets{
        {Box{{0, 0, 0}, {2, 0, 1}}, 200},
        {Box{{0, 0, 0}, {2, 0.07, 1}}, 200},
        {Cylinder{{0, 0, 0}, {0, 0.01, 0}, 1}, 100 * pi},
        {Cylinder{{0, 0, 0}, {1.2, 1.6, 0}, 0.01}, 20},
        {Polygon{{{0, 0}, {1.2, 1.6}, {1.18, 1.615}, {-0.02, 0.015}}}, 20}};
    for (const auto& [shape, count] : sheets) {
        const Geometry built = build_geometry(dry_scene(dimensions_of(shape), {solid(shape)}));
        EXPECT_NEAR(static_cast<double>(built.walls.size()), count, 0.05 * count);
        ASSERT_EQ(built.warnings.size(), 1U);
        EXPECT_TRUE(built.warnings.front().starts_with("scene.yaml:9: solids.0"));
        for (const WallParticle& wall : built.walls) EXPECT_GE(wall.depth, 0.05 * spacing);
    }
}

TEST(Walls, HugeFloorsAreFilledOnlyNearTheDomain) {
    constexpr double far = 1e5;
    const std::vector<Shape> floors{Box{Vec3(-far), {far, far, 0}},
                                    Sphere{{0, 0, -far}, far},
                                    Sphere{{0, -far, 0}, far},
                                    Cylinder{{-far, 0, -far}, {far, 0, -far}, far},
                                    Cylinder{{500, 0, -far}, {500, 0, 0}, far},
                                    Polygon{{{-far, 0}, {0, -far}, {far, 0}}}};
    for (const Shape& floor_shape : floors) {
        const Scene scene = dry_scene(dimensions_of(floor_shape), {solid(floor_shape)});
        const double expected = 3 * std::pow(86, scene.dimensions - 1);
        EXPECT_NEAR(static_cast<double>(build_geometry(scene).walls.size()), expected, 0.03 * expected);
    }
}

}  // namespace
}  // namespace spume::geometry_test
