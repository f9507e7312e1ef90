// The elements of walls, and the integrals over them.
#include <gtest/gtest.h>

#include <numbers>

#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/layout.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "tests/geometry/scenes.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/random.hpp"

namespace spume::geometry_test {
namespace {

using geometry::Body;
using std::numbers::pi;

const Box tank{Vec3(-1), {1.04, 0.97, 1.02}};

Scene with_meshes(Scene scene) {
    for (Solid& solid : scene.solids) {
        const auto model = std::make_shared<MeshModel>(spume::testing::triangles_of(solid.shape), true);
        solid.shape = Mesh{.model = model, .middle = model->offset};
    }
    return scene;
}

double distance_to_solids(const Geometry& built, const Vec3& point) {
    double least = 1;
    for (const Body& body : built.layout->barriers)
        least = std::min(least, body.direction_and_distance(point, 1).distance);
    return least;
}

Pair pair_at(const Vec3& offset, double support) {
    return {offset, dot(offset, offset), std::max(1 - length(offset) / support, 0.0)};
}

// The share of the kernel that is solid, and minus its gradient in spacings.
struct Share {
    double solid = 0;
    Vec3 push{0};
};

Share over_elements(const Scene& scene, const std::vector<WallElement>& walls, const Vec3& point) {
    const WallKernel kernel{wendland_scale(scene.dimensions, scene.support_radius()), 1.0 * scene.dimensions,
                            spacing, scene.support_radius()};
    Share share;
    for (const WallElement& wall : walls) {
        const Pair pair = pair_at(point - wall.position, kernel.support);
        share.solid += solid_share_term(kernel, pair, wall.area, dot(wall.normal, pair.offset));
        share.push += spacing * wall_weight(kernel, pair, wall.area) * wall.normal;
    }
    return share;
}

// By a fine lattice in the solids. wall_weight of a unit of area is the kernel that both integrate.
Share over_volume(const Scene& scene, const Geometry& built, const Vec3& point) {
    const double support = scene.support_radius();
    const WallKernel kernel{wendland_scale(scene.dimensions, support), 1.0 * scene.dimensions, spacing,
                            support};
    const auto weight = [&](const Vec3& offset) { return wall_weight(kernel, pair_at(offset, support), 1); };
    const int across = scene.dimensions == 3 ? 32 : 128;
    const double step = 2 * support / across;
    Share share;
    for (int index = 0; index < std::pow(across, scene.dimensions); ++index) {
        Vec3 offset =
            (Vec3(glm::ivec3(index, index / across, index / (across * across)) % across) + 0.5) * step -
            support;
        if (scene.dimensions == 2) offset.z = 0;
        if (length(offset) > support) continue;
        const double volume = std::clamp(0.5 - distance_to_solids(built, point + offset) / step, 0.0, 1.0) *
                              std::pow(step, scene.dimensions);
        const Vec3 nudge = 1e-6 * normalize(offset);
        share.solid += volume * weight(offset);
        share.push +=
            spacing * volume * (weight(offset + nudge) - weight(offset - nudge)) / 2e-6 * normalize(offset);
    }
    return share;
}

struct WallCase {
    std::string name;
    int dimensions = 3;
    std::vector<Solid> solids;
    std::vector<Vec3> corners{};  // to try besides random places
    bool as_meshes = false;
};

// Random places half a spacing from the nearest solid.
std::vector<Vec3> places_beside_walls(const WallCase& walls, const Geometry& built) {
    spume::testing::Random random;
    std::vector<Vec3> places = walls.corners;
    const Body interior(walls.solids.front().shape, walls.dimensions);
    while (places.size() < 30) {
        const Vec3 point = random.vector(2.2, walls.dimensions);
        if (walls.solids.front().container && !interior.is_within(0, point)) continue;
        if (std::abs(distance_to_solids(built, point) - spacing / 2) < spacing / 20) places.push_back(point);
    }
    return places;
}

const std::vector<WallCase> wall_cases{
    {"Tank", 3, {container(tank)}, {Vec3(-0.95)}},
    {"Tank2D", 2, {container(tank)}, {{-0.95, -0.95, 0}}},
    {"OutsideOfOpenTank", 3, {open_tank(tank)}, {Vec3(-1.33), {-1.15, 0, 1.07}, {0, 0, -1.35}}},
    {"Block", 3, {solid(tank)}},
    {"Disc", 2, {solid(Sphere{Vec3(0), 0.74})}},
    {"RoundTank2D", 2, {container(Sphere{Vec3(0), 0.74})}, {{1.09, 0, 0}}},
    {"Ball", 3, {solid(Sphere{Vec3(0), 0.74})}},
    {"SmallBall", 3, {solid(Sphere{Vec3(0), 0.22})}},
    {"HollowBall", 3, {container(Sphere{Vec3(0), 0.74})}, {{0.63, 0.63, 0.63}}},
    {"Cylinder", 3, {solid(leaning)}},
    {"Drum", 3, {container(leaning)}},
    {"Ell", 2, {solid(ell)}, {{1.11, 0.99, 0}}},
    {"EllTank", 2, {container(ell)}, {{0.05, 0.05, 0}}},
    {"Ramp", 2, {solid(ramp)}},
    {"SunkBlock", 3, {container(tank), solid(Box{{0, 0, -1.15}, {0.6, 0.6, 0}})}, {{-0.05, 0.3, -0.95}}},
    {"Divider", 3, {container(tank), solid(Box{{0, -1.24, -1}, {0.4, 1.2, 0}})}, {Vec3(-0.05, -0.95, -0.95)}},
    {"SunkBall", 3, {container(tank), solid(Sphere{{0, 0, -0.9}, 0.6})}, {{0.65, 0, -0.95}}},
    {"RampInTank", 2, {container(tank), solid(ramp)}},
    {"SameBlockTwice", 3, {solid(tank), solid(tank)}},
    {"MeshTank", 3, {container(tank)}, {Vec3(-0.95)}, true},
    {"MeshBlock", 3, {solid(tank)}, {}, true},
    {"MeshBall", 3, {solid(Sphere{Vec3(0), 0.74})}, {}, true},
    {"MeshDrum", 3, {container(leaning)}, {}, true},
};

class BoundaryIntegrals : public ::testing::TestWithParam<std::size_t> {};

// Beside a flat wall, the two are 0.26 and 0.42.
TEST_P(BoundaryIntegrals, AreThoseOverTheSolids) {
    const WallCase& walls = wall_cases[GetParam()];
    const Scene scene = dry_scene(walls.dimensions, walls.solids);
    const Geometry built = build_geometry(scene);
    const std::vector<WallElement> elements =
        walls.as_meshes ? build_geometry(with_meshes(scene)).walls : built.walls;
    for (const Vec3& place : places_beside_walls(walls, built)) {
        const Share summed = over_elements(scene, elements, place);
        const Share right = over_volume(scene, built, place);
        EXPECT_NEAR(summed.solid, right.solid, 0.02) << place.x << ' ' << place.y << ' ' << place.z;
        EXPECT_LT(distance(summed.push, right.push), 0.016) << place.x << ' ' << place.y << ' ' << place.z;
    }
}

INSTANTIATE_TEST_SUITE_P(Geometry, BoundaryIntegrals, ::testing::Range<std::size_t>(0, wall_cases.size()),
                         [](const auto& test) { return wall_cases[test.param].name; });

TEST(Walls, CompleteALatticeThatStandsOnThem) {
    for (const int dimensions : {2, 3}) {
        const Box box{Vec3(0), Vec3(1)};
        const Scene scene = scene_of(dimensions, {bounds(box, dimensions)}, {container(box)});
        const Geometry built = build_geometry(scene);
        const double volume = scene.particle_volume();
        for (const FluidParticle& particle : built.fluid) {
            Share sum = over_elements(scene, built.walls, particle.position);
            for (const FluidParticle& other : built.fluid) {
                const Pair pair = pair_at(particle.position - other.position, scene.support_radius());
                sum.solid += volume * wendland_scale(dimensions, scene.support_radius()) *
                             wendland_quintic(pair.closeness);
                sum.push += spacing * volume * wendland_gradient_scale(dimensions, scene.support_radius()) *
                            wendland_cubic(pair.closeness) * pair.offset;
            }
            ASSERT_NEAR(sum.solid, 1, 0.015);
            ASSERT_LT(length(sum.push), 0.005);
        }
    }
}

double area_of(const std::vector<WallElement>& walls, bool is_thin) {
    double area = 0;
    for (const WallElement& wall : walls) area += wall.is_thin == is_thin ? wall.area : 0;
    return area;
}

TEST(Walls, BothSidesOfAPlateAreThinAndNoOtherSolidIs) {
    const std::vector<std::pair<Shape, double>> shapes{
        {Box{{0, 0, 0}, {2, 0, 1}}, 4},
        {Box{{0, 0, 0}, {2, 0.07, 1}}, 4},
        {Cylinder{{0, 0, 0}, {0, 0.01, 0}, 1}, 2 * pi},
        {Polygon{{{0, 0}, {1.2, 1.6}, {1.18, 1.615}, {-0.02, 0.015}}}, 4},
        {Cylinder{{0, 0, 0}, {1.2, 1.6, 0}, 0.05}, 0},
        {tank, 0},
        {leaning, 0}};
    for (const auto& [shape, area] : shapes) {
        const Geometry built =
            build_geometry(dry_scene(std::holds_alternative<Polygon>(shape) ? 2 : 3, {solid(shape)}));
        EXPECT_NEAR(area_of(built.walls, true), area, 0.01 * area) << "shape " << shape.index();
        EXPECT_TRUE(built.warnings.empty());
    }
}

TEST(Walls, HugeFloorsHaveElementsOnlyNearTheDomain) {
    constexpr double far = 1e5;
    const std::vector<Shape> floors{Box{Vec3(-far), {far, far, 0}},
                                    Sphere{{0, 0, -far}, far},
                                    Sphere{{0, -far, 0}, far},
                                    Cylinder{{-far, 0, -far}, {far, 0, -far}, far},
                                    Cylinder{{500, 0, -far}, {500, 0, 0}, far},
                                    Polygon{{{-far, 0}, {0, -far}, {far, 0}}}};
    for (const Shape& floor_shape : floors) {
        const int dimensions = std::holds_alternative<Polygon>(floor_shape) ? 2 : 3;
        const double expected = std::pow(8.6, dimensions - 1);
        EXPECT_NEAR(area_of(build_geometry(dry_scene(dimensions, {solid(floor_shape)})).walls, false),
                    expected, 0.01 * expected);
    }
}

}  // namespace
}  // namespace spume::geometry_test
