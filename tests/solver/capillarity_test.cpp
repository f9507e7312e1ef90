// Properties of the terms of surface tension.
#include "sim/sph/surface_tension/capillarity.h"

#include <gtest/gtest.h>

#include <cmath>

#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/contact_line.h"
#include "tests/solver/lattice.hpp"
#include "tests/support/random.hpp"

namespace spume::testing {
namespace {

// h |Σ V_j F x_ij| at zero.
double colour_gradient_among(int dimensions, const std::vector<Vec3>& neighbours) {
    return lattice::smoothing_length *
           length(lattice::sum(dimensions, neighbours, Vec3(0),
                               [](const Pair& pair, double shape) { return shape * pair.offset; }));
}

TEST(CapillaryTerms, NormalsAreTrustedOnTheSurfaceAndNotInDisorderedFluid) {
    Random random;
    for (const int dimensions : {2, 3}) {
        SCOPED_TRACE(dimensions);
        const double outermost = colour_gradient_among(dimensions, lattice::under_surface(dimensions));
        EXPECT_GT(outermost, 0.5);
        EXPECT_GT(surface_weight(outermost), outermost / 2);
        std::vector<Vec3> disordered = lattice::full(dimensions);
        for (Vec3& point : disordered) point += random.vector(0.1, dimensions);
        EXPECT_EQ(surface_weight(colour_gradient_among(dimensions, disordered)), 0);
    }
}

// From exact normals, h / 2 under the surface of a drop. A bubble has a negative radius.
real3 curvature_parts(const Pair& pair, double weight, const Vec3& own, const Vec3& other) {
    const auto [numerator, denominator] = curvature_term(pair, weight, own, other);
    return {numerator, denominator, 0};
}

double curvature_of_ball(int dimensions, double radius) {
    const double inner = radius - lattice::smoothing_length / 2;
    const Vec3 up(0, 1, 0);
    Random random;
    real3 sum(0);
    for (int neighbour = 0; neighbour < 20; ++neighbour) {
        const Vec3 normal = normalize(up + random.vector(0.2 / inner, dimensions));
        sum += curvature_parts(lattice::pair_at(inner * (up - normal)), random.between(0.1, 1), up, normal);
    }
    return curvature_from(sum.x, sum.y, sum.y, dimensions, lattice::smoothing_length);
}

TEST(CapillaryTerms, CirclesAndSpheresHaveTheirCurvature) {
    for (const int dimensions : {2, 3}) {
        for (const double radius : {4.0, 50.0, -4.0, -50.0}) {
            EXPECT_NEAR(curvature_of_ball(dimensions, radius) * radius / (dimensions - 1), 1, 2e-3)
                << dimensions << "D, radius " << radius;
        }
    }
}

TEST(CapillaryTerms, AFlatSheetHasNoCurvatureHoweverThin) {
    const Vec3 up(0, 1, 0);
    const real3 beside = curvature_parts(lattice::pair_at({1, 0, 0}), 1, up, up);
    EXPECT_EQ(beside, real3(0, 1, 0));
    EXPECT_EQ(curvature_parts(lattice::pair_at({0, 1, 0}), 1, up, up), real3(0)) << "a layer further in";
    EXPECT_EQ(curvature_parts(lattice::pair_at({1, 1, 0}), 1, up, -up), real3(0)) << "the far side";
}

TEST(CapillaryTerms, AnUntrustedNormalAddsNothing) {
    EXPECT_EQ(curvature_parts(lattice::pair_at({1, 0.2, 0}), 0, {0, 1, 0}, {-0.6, 0.8, 0}), real3(0));
    EXPECT_EQ(curvature_from(0, 0, 0, 3, 0.1), 0) << "a lone particle";
}

TEST(CapillaryTerms, CurvatureEndsAtWhatTheKernelResolves) {
    constexpr double h = 0.1;
    EXPECT_DOUBLE_EQ(curvature_from(1e9, 1, 1, 2, h), 1 / (h + h / 2));
    EXPECT_DOUBLE_EQ(curvature_from(-1e9, 1, 1, 2, h), -1 / (h - h / 2));
    EXPECT_DOUBLE_EQ(curvature_from(1e9, 1, 0, 2, h), 1 / h) << "with normals on both sides";
}

// The fluid around a drop has the drop's curvature with the other sign.
TEST(CapillaryTerms, ADropInAnotherFluidHasLaplacesJumpFromBothSides) {
    constexpr double curvature = 1000;
    for (const auto& [inside, outside] : {std::pair{0.07, 0.03}, std::pair{0.03, 0.07}}) {
        EXPECT_NEAR(laplace_jump(inside, outside, curvature, -curvature), 40, 1e-12);
        EXPECT_NEAR(laplace_jump(outside, inside, -curvature, curvature), -40, 1e-12);
    }
    EXPECT_EQ(laplace_jump(0.07, 0.07, curvature, 0.5 * curvature), 0) << "within one fluid";
}

TEST(CapillaryTerms, TheAirBalancesLaplacesPressureAcrossTheSurface) {
    constexpr double jump = 0.01;
    constexpr double volume = 1 / (1 + jump);
    const Vec3 normal(0, 1, 0);
    for (const int dimensions : {2, 3}) {
        // A gap beside the particle gives the pressure a part along the surface.
        std::vector<Vec3> neighbours = lattice::under_surface(dimensions);
        std::erase(neighbours, Vec3(1, 0, 0));
        const Vec3 push = lattice::sum(dimensions, neighbours, Vec3(0), [&](const Pair& pair, double shape) {
            return pressure_term(pair, shape, volume, jump, jump);
        });
        const Vec3 air = lattice::sum(dimensions, neighbours, Vec3(0), [&](const Pair& pair, double shape) {
            return air_term(shape * volume * pair.offset, normal, jump, 0, 0.25);
        });
        EXPECT_NEAR(air.y / push.y, -1, 1e-14);
        EXPECT_NEAR(air.x / push.x, -0.8, 1e-13) << "the rest closes the gap";
    }
}

TEST(CapillaryTerms, ASurfaceTurnsToMeetAWallAtItsAngle) {
    const Vec3 wall(1, 0, 0);
    for (const double lean : {-0.6, 0.6}) {
        const Vec3 normal(lean, 0.48, 0.64);
        EXPECT_LT(distance(normal_at_wall(normal, wall, 1, 0), Vec3(0, 0.6, 0.8)), 1e-14);
        EXPECT_LT(distance(normal_at_wall(normal, wall, 1, 0.6), Vec3(0.6, 0.48, 0.64)), 1e-14);
        EXPECT_LT(distance(normal_at_wall(normal, wall, 0, 0), normal), 1e-14);
        const Vec3 halfway = normal_at_wall(normal, wall, 0.5, 0);
        EXPECT_NEAR(length(halfway), 1, 1e-14);
        EXPECT_NEAR(distance(halfway, normal), distance(halfway, Vec3(0, 0.6, 0.8)), 1e-14);
    }
}

TEST(CapillaryTerms, ANormalOffTheWallTurnsOnAsASphericalCapDoes) {
    constexpr double radius = 30;
    constexpr double height = 1.2;
    constexpr double depth = 0.75;
    for (const double wetting : {-0.8, 0.0, 0.8}) {
        const double turn = (height + radius * wetting) / (radius - depth) - wetting;
        EXPECT_NEAR((wetting_off_wall(wetting, height, depth, 1 / radius) - wetting) / turn, 0.8, 0.03);
    }
}

TEST(CapillaryTerms, AFilmOnAWallKeepsItsNormal) {
    for (const double tilt : {0.0, 0.1}) {
        const Vec3 normal(std::cos(tilt), std::sin(tilt), 0);
        EXPECT_LT(distance(normal_at_wall(normal, {1, 0, 0}, 1, 0), normal), 1e-14);
    }
}

}  // namespace
}  // namespace spume::testing
