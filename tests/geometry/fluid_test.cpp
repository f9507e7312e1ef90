#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <set>

#include "sim/core/error.hpp"
#include "sim/core/kernel.h"
#include "sim/geometry/boundary_integral.h"
#include "tests/geometry/scenes.hpp"

namespace spume::geometry_test {
namespace {

const Box cube{Vec3(0), Vec3(1)};

double fluid_volume(const Scene& scene) {
    return static_cast<double>(build_geometry(scene).fluid.size()) * scene.particle_volume();
}

std::string refusal_of(const Scene& scene) {
    try {
        build_geometry(scene);
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ExitCode::bad_input);
        return error.what();
    }
    return "accepted";
}

// Water at one end of a tank with an obstacle; few of the lengths are multiples of the spacing.
Scene dam_break(double particle_spacing) {
    Scene scene = scene_of(
        3, {Box{{1.992, 0, 0}, {3.22, 1, 0.55}}},
        {container(Box{Vec3(0), {3.22, 1, 2}}), solid(Box{{0.6635, 0.2985, 0}, {0.8245, 0.7015, 0.161}})});
    scene.spacing = particle_spacing;
    return scene;
}

TEST(Fluid, AGlassHoldsItsVolumeUnderAFreeSurfaceAtAnyDepth) {
    for (int hundredths = 0; hundredths < 10; ++hundredths) {
        const double depth = 0.8 + 0.0095 * hundredths;
        const Geometry built = build_geometry(scene_of(3, {Cylinder{Vec3(0), {0, 0, depth}, 0.83}},
                                                       {container(Cylinder{Vec3(0), {0, 0, 2}, 0.83})}));
        const double volume = static_cast<double>(built.fluid.size()) * std::pow(spacing, 3);
        EXPECT_NEAR(volume / (std::numbers::pi * 0.83 * 0.83 * depth), 1, 0.01) << depth;
        EXPECT_TRUE(built.has_free_surface) << depth;
    }
}

TEST(Fluid, APipeAlongAPeriodHasNoSeam) {
    const Cylinder pipe{{-4, 0, 0}, {4, 0, 0}, 0.525};
    Scene scene = scene_of(3, {pipe});
    scene.periodic.x = true;
    for (const FluidParticle& particle : build_geometry(scene).fluid)
        ASSERT_NEAR(std::abs(std::remainder(particle.position.x, spacing)), spacing / 2, 1e-9);
}

TEST(Fluid, ALevelAnywhereInALayerIsAFreeSurface) {
    for (int tenths = 0; tenths < 10; ++tenths) {
        // A ball's lattice is not fitted to it.
        const Sphere ball{Vec3(0), 1 + 0.1 * spacing * tenths};
        EXPECT_TRUE(build_geometry(scene_of(2, {ball}, {container(Box{{-0.2, -0.2, 0}, {0.2, 2, 0}})}))
                        .has_free_surface)
            << tenths;
    }
}

TEST(Fluid, ABoxHoldsItsVolumeInLevelLayers) {
    const Geometry built = build_geometry(dam_break(0.02));
    EXPECT_EQ(built.fluid.size(), 84425U);
    std::set<double> levels;
    for (const FluidParticle& particle : built.fluid) levels.insert(particle.position.z);
    EXPECT_EQ(levels.size(), 28U);
    EXPECT_NEAR(*levels.rbegin(), 0.55 - 0.55 / 28 / 2, 1e-5);
    EXPECT_TRUE(built.warnings.empty());
    EXPECT_EQ(build_geometry(dam_break(0.01)).fluid.size(), 123U * 100 * 55);
}

TEST(Fluid, OtherShapesHoldTheirVolume) {
    const std::vector<std::pair<int, Shape>> shapes{{3, Sphere{Vec3(0.3), 1.03}},
                                                    {2, Sphere{{0.3, 0, 0}, 2.03}},
                                                    {3, Cylinder{Vec3(0), {1, 2, 1.5}, 0.7}},
                                                    {2, Polygon{{{0, 0}, {3.3, 0.2}, {1, 1}, {0.4, 3}}}}};
    for (const auto& [dimensions, shape] : shapes) {
        EXPECT_NEAR(fluid_volume(scene_of(dimensions, {shape})) / volume(shape, dimensions), 1, 0.02);
    }
}

TEST(Fluid, SolidsCarveItWithAClearance) {
    const Sphere ball{Vec3(0.03), 0.6};
    const Scene scene = scene_of(3, {Box{Vec3(-1), Vec3(1)}}, {solid(ball)});
    for (const FluidParticle& particle : build_geometry(scene).fluid) {
        ASSERT_GT(glm::distance(particle.position, ball.center), ball.radius + 0.29 * spacing);
    }
    EXPECT_NEAR(fluid_volume(scene), 8 - volume(ball, 3), 0.02);
}

TEST(Fluid, ItKeepsItsDensityUpToAFloorThatCutsItsLattice) {
    for (const double rise : {0.0, 0.1, 0.6}) {
        const Polygon floor{{{-3, -2}, {3, -2}, {3, 0.03 + 3 * rise}, {-3, 0.03 - 3 * rise}}};
        const Scene scene = scene_of(2, {Box{{-2, -1.5, 0}, {2, 2.5, 0}}}, {solid(floor)});
        EXPECT_NEAR(fluid_volume(scene), 4 * (2.5 - 0.03), 0.03) << rise;
        const Geometry built = build_geometry(scene);
        for (const FluidParticle& particle : built.fluid) {
            if (std::abs(particle.position.x) > 1.5 || particle.position.y > 2) continue;
            double sum = 0;
            for (const FluidParticle& other : built.fluid)
                sum += wendland_scale(2, 3) *
                       wendland_shape(glm::distance(particle.position, other.position) / (3 * spacing));
            for (const WallElement& wall : built.walls) {
                const Vec3 way = (particle.position - wall.position) / spacing;
                sum += solid_share_term({wendland_scale(2, 3), 2, 1, 3},
                                        {way, dot(way, way), std::max(1 - length(way) / 3, 0.0)},
                                        wall.area / spacing, dot(way, wall.normal));
            }
            ASSERT_NEAR(sum, 1, 0.05) << rise;
        }
    }
}

TEST(Fluid, TheLaterOfTwoWins) {
    Scene scene = scene_of(3, {cube, cube});
    scene.fluids[1].velocity = {"2", "0", "0"};
    const Geometry built = build_geometry(scene);
    EXPECT_EQ(built.fluid.size(), 1000U);
    for (const FluidParticle& particle : built.fluid) ASSERT_EQ(particle.velocity.x, 2);
    ASSERT_EQ(built.warnings.size(), 1U);
    EXPECT_TRUE(built.warnings.front().starts_with(scene.fluids[0].where));
}

TEST(Fluid, SeamsAreNotCrowded) {
    const Scene scene =
        scene_of(2, {Box{Vec3(-1), Vec3(1)}, Sphere{{0.23, 0.16, 0}, 0.55}, Box{Vec3(-0.87), Vec3(0.04)}});
    const std::vector<FluidParticle> fluid = build_geometry(scene).fluid;
    for (std::size_t i = 0; i < fluid.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            ASSERT_GT(glm::distance(fluid[i].position, fluid[j].position), 0.69 * spacing);
        }
    }
    EXPECT_NEAR(fluid_volume(scene), 4, 0.2);
    EXPECT_EQ(build_geometry(scene_of(3, {cube, Box{{0, 0, 1}, {1, 1, 1.45}}})).fluid.size(), 1450U);
}

TEST(Fluid, AnOversizedBoxFillsARoundTank) {
    Scene scene =
        scene_of(3, {Box{{-1e4, -1e4, -1}, {1e4, 1e4, 1}}}, {container(Cylinder{Vec3(0), {0, 0, 2}, 1.5})});
    EXPECT_NEAR(fluid_volume(scene) / volume(Cylinder{Vec3(0), {0, 0, 1}, 1.5}, 3), 1, 0.005);
    EXPECT_TRUE(build_geometry(scene).warnings.empty());
}

TEST(Fluid, ATankKeepsWhatStandsOverItsOpenTopAndLeavesOtherFluidsAlone) {
    const Scene scene = scene_of(3, {Box{Vec3(-1), Vec3(2)}, Box{Vec3(-3), Vec3(-2)}}, {open_tank(cube)});
    EXPECT_NEAR(fluid_volume(scene), 2 + 1, 1e-9);
}

TEST(Fluid, WhatLiesOutsideTheDomainIsDroppedWithAWarning) {
    const Geometry built = build_geometry(scene_of(3, {Box{{3, 0, 0}, {1e6, 1, 1}}}));
    EXPECT_EQ(built.fluid.size(), 1000U);
    ASSERT_EQ(built.warnings.size(), 1U);
    EXPECT_NE(built.warnings.front().find("outside the domain"), std::string::npos);
}

TEST(Fluid, ASceneWithNoneLeftIsRefused) {
    EXPECT_TRUE(refusal_of(scene_of(3, {cube}, {solid(cube)})).starts_with("scene.yaml:3: fluids.0"));
    EXPECT_NE(refusal_of(scene_of(3, {Box{Vec3(5), Vec3(6)}})).find("outside the domain"), std::string::npos);
    EXPECT_NE(refusal_of(scene_of(3, {Box{Vec3(0), {1, 1, 0.04}}})).find("thinner"), std::string::npos);
}

TEST(Fluid, VelocityIsEvaluatedAtTheScenesCoordinates) {
    Scene scene = scene_of(3, {cube});
    scene.domain.max = Vec3(20);
    scene.fluids[0].velocity = {"z", "0", "2*x"};
    const Geometry built = build_geometry(scene);
    for (const FluidParticle& particle : built.fluid) {
        const Vec3 point = particle.position + built.origin;
        ASSERT_LT(glm::distance(particle.velocity, Vec3(point.z, 0, 2 * point.x)), 1e-12);
    }
    scene.fluids[0].velocity[1] = "sqrt(x - 0.5)";
    EXPECT_TRUE(refusal_of(scene).starts_with(
        "scene.yaml:3: fluids.0: the velocity is not a finite number at [0.05, 0.05, 0.05]"));
}

// Expects the pressure of water under a surface at the height `level(position)`.
template <class Level>
void expect_hydrostatic(const Scene& scene, Level level) {
    for (const FluidParticle& particle : build_geometry(scene).fluid) {
        ASSERT_NEAR(particle.pressure, 1e4 * (level(particle.position) - particle.position.z), 1e-6);
    }
}

TEST(Fluid, FluidsThatTouchShareASurface) {
    const Box upper{{0, 0, 2}, {1, 1, 2.55}};
    const Box link{{0.2, 0.2, 1}, {0.6, 0.6, 2}};
    for (const FluidParticle& particle : build_geometry(scene_of(3, {cube, upper, link})).fluid) {
        const Vec3& at = particle.position;
        const bool is_linked = at.z > 2 || (at.x > 0.2 && at.x < 0.6 && at.y > 0.2 && at.y < 0.6);
        ASSERT_NEAR(particle.pressure, 1e4 * ((is_linked ? 2.55 : 1) - at.z), 1);
    }
    expect_hydrostatic(scene_of(3, {cube, upper}), [](const Vec3& at) { return at.z > 2 ? 2.55 : 1; });
}

TEST(Fluid, EachColumnOfAStepBearsItsOwnWeightAndAHullThatOfThoseBesideIt) {
    const Scene scene =
        scene_of(3, {cube, Box{{-2, 0, 0}, {0, 1, 0.5}}},
                 {container(Box{{-2, 0, 0}, {1, 1, 2}}), solid(Box{{-1.6, 0, 0.3}, {-1, 1, 0.8}})});
    for (const FluidParticle& particle : build_geometry(scene).fluid)
        ASSERT_NEAR(particle.pressure, 1e4 * ((particle.position.x > 0 ? 1 : 0.5) - particle.position.z), 1);
}

TEST(Fluid, APlateKeepsTwoLevelsApart) {
    const Scene scene = scene_of(3, {cube, Box{{-1, 0, 0}, {0, 1, 0.5}}},
                                 {container(Box{{-1, 0, 0}, {1, 1, 2}}), solid(Box{Vec3(0), {0, 1, 2}})});
    expect_hydrostatic(scene, [](const Vec3& at) { return at.x > 0 ? 1 : 0.5; });
}

TEST(Fluid, TheSurfaceIsWhatCarvingLeaves) {
    expect_hydrostatic(scene_of(3, {Box{Vec3(0), Vec3(3)}}, {container(cube)}),
                       [](const Vec3&) { return 1.0; });
}

TEST(Fluid, PressureFollowsGravity) {
    Scene scene = scene_of(3, {cube});
    scene.gravity = {5, 0, 0};
    for (const FluidParticle& particle : build_geometry(scene).fluid) {
        ASSERT_NEAR(particle.pressure, 5000 * particle.position.x, 1e-6);
    }
    scene.gravity = Vec3(0);
    for (const FluidParticle& particle : build_geometry(scene).fluid) ASSERT_EQ(particle.pressure, 0);
}

// Every kind of shape, with lengths on the ties of the roundings.
Scene mixed_scene(int dimensions, double distance) {
    const Vec3 at{distance, -distance, dimensions == 3 ? distance : 0};
    const auto box = [&](const Vec3& low, const Vec3& high) {
        return bounds(Box{at + low, at + high}, dimensions);
    };
    const glm::dvec2 flat(at);
    const Shape slanted = dimensions == 3
                              ? Shape(Cylinder{at, at + Vec3(1, 1, 0), 0.35})
                              : Polygon{{flat, flat + glm::dvec2(1.5, 0), flat + glm::dvec2(0, 1.5)}};
    Scene scene = scene_of(dimensions, {box(Vec3(-2), {2, 0.55, 0.55}), Sphere{at - Vec3(1, 0, 0), 0.75}},
                           {container(box(Vec3(-2), Vec3(2.05))), solid(box(Vec3(-2.15), Vec3(-1.32))),
                            solid(Sphere{at + Vec3(1, -1, 0), 0.45}), solid(slanted)});
    scene.domain = box(Vec3(-3), Vec3(3));
    return scene;
}

template <class Particle>
void expect_same_positions(const std::vector<Particle>& one, const std::vector<Particle>& other) {
    ASSERT_EQ(one.size(), other.size());
    for (std::size_t i = 0; i < one.size(); ++i) {
        ASSERT_LT(glm::distance(one[i].position, other[i].position), 1e-5 * spacing);
    }
}

TEST(Geometry, ASceneFarFromZeroGivesTheSameParticles) {
    for (const int dimensions : {2, 3}) {
        const Geometry near = build_geometry(mixed_scene(dimensions, 0));
        for (const double distance : {1000.3, 5e6 + 0.1, 4.1e6 + 0.77}) {
            const Geometry far = build_geometry(mixed_scene(dimensions, distance));
            expect_same_positions(near.fluid, far.fluid);
            expect_same_positions(near.walls, far.walls);
        }
    }
}

TEST(Estimate, IsWithinATenthOfTheCounts) {
    const Box plenty{Vec3(-9), {9, 9, 0}};
    for (const Scene& scene : {dam_break(0.04), mixed_scene(2, 0), mixed_scene(3, 0),
                               scene_of(3, {plenty}, {container(Sphere{Vec3(0), 1.2})}),
                               scene_of(3, {plenty}, {container(Cylinder{Vec3(-1), Vec3(1), 0.8})}),
                               scene_of(3, {cube, cube}, {solid(plenty)})}) {
        const Geometry built = build_geometry(scene);
        const ParticleEstimate estimate = estimate_particles(scene);
        EXPECT_NEAR(estimate.fluid / static_cast<double>(built.fluid.size()), 1, 0.1);
        EXPECT_NEAR(estimate.wall / static_cast<double>(built.walls.size()), 1, 0.1)
            << built.fluid.size() << " particles";
    }
}

TEST(Estimate, CountsMoreThanAnIntegerHolds) {
    const ParticleEstimate estimate = estimate_particles(dam_break(1e-12));
    EXPECT_NEAR(estimate.fluid / (1.228 * 0.55 * 1e36), 1, 0.01);
    EXPECT_GT(estimate.wall, static_cast<double>(std::numeric_limits<std::uint64_t>::max()));
    EXPECT_LT(estimate.wall, 1e26);
}

}  // namespace
}  // namespace spume::geometry_test
