// Properties that each term of the equations must have, whatever loop it runs in.
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <numbers>
#include <vector>

#include "sim/core/kernel.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/viscosity.h"
#include "tests/support/random.hpp"

namespace spume::testing {
namespace {

constexpr double support = 0.3;

double kernel(int dimensions, double r) {
    return wendland_scale(dimensions, support) * wendland_shape(r / support);
}

TEST(SmoothingKernel, IntegratesToOne) {
    constexpr int shells = 2000;
    constexpr double thickness = support / shells;
    for (const int dimensions : {1, 2, 3}) {
        double integral = 0;
        for (int shell = 0; shell < shells; ++shell) {
            const double r = (shell + 0.5) * thickness;
            const std::array areas{2.0, 2 * std::numbers::pi * r, 4 * std::numbers::pi * r * r};
            integral += kernel(dimensions, r) * areas.at(dimensions - 1) * thickness;
        }
        EXPECT_NEAR(integral, 1, 1e-6) << dimensions << "D";
    }
}

TEST(SmoothingKernel, GradientMatchesFiniteDifferences) {
    constexpr double nudge = 1e-6;
    for (const int dimensions : {1, 2, 3}) {
        for (const double q : {0.01, 0.2, 0.5, 0.75, 0.97}) {
            const double r = q * support;
            const double slope =
                (kernel(dimensions, r + nudge) - kernel(dimensions, r - nudge)) / (2 * nudge);
            const double f = wendland_gradient_scale(dimensions, support) * wendland_cubic(1 - q);
            EXPECT_NEAR(-slope / (r * f), 1, 1e-6) << dimensions << "D, q = " << q;
        }
    }
}

TEST(SmoothingKernel, VanishesFromTheSupportOn) {
    for (const double q : {1.0, 1.001, 7.0, 1e30}) {
        EXPECT_EQ(wendland_shape(q), 0);
    }
}

struct Point {
    Vec3 position{0};
    Vec3 velocity{0};
    double compression = 0;

    double volume() const { return relative_volume(compression); }
};

std::vector<Point> random_cloud() {
    Random random;
    std::vector<Point> cloud(60);
    for (Point& point : cloud)
        point = {random.vector(support), random.vector(1), random.between(-0.05, 0.05)};
    return cloud;
}

Pair pair_of(const Point& i, const Point& j) {
    const Vec3 offset = i.position - j.position;
    return {offset, dot(offset, offset), fraction_left(1, length(offset), 1 / support)};
}

// With the particle's own volume in it, a term is what the pair adds to a conserved total.
double shape_of(const Point& i, const Point& j) {
    return i.volume() * wendland_cubic(pair_of(i, j).closeness);
}

double parting_of(const Point& i, const Point& j) {
    return parting_rate(pair_of(i, j), shape_of(i, j), i.velocity - j.velocity);
}

Vec3 pressure_force(const Point& i, const Point& j) {
    return pressure_term(pair_of(i, j), shape_of(i, j), j.volume(), i.compression, j.compression);
}

Vec3 laminar_force(const Point& i, const Point& j) {
    return laminar_viscosity_term(shape_of(i, j), i.velocity - j.velocity, j.volume());
}

Vec3 artificial_force(const Point& i, const Point& j) {
    return artificial_viscosity_term(pair_of(i, j), parting_of(i, j), j.volume(), support / 2);
}

using Force = Vec3 (*)(const Point&, const Point&);

void for_each_pair(const std::function<void(const Point&, const Point&)>& visit) {
    const std::vector<Point> cloud = random_cloud();
    for (const Point& i : cloud) {
        for (const Point& j : cloud) visit(i, j);
    }
}

// What is left of a sum over all pairs, as a share of its terms' sizes.
double imbalance(const std::function<Vec3(const Point&, const Point&)>& term) {
    Vec3 sum(0);
    double sizes = 0;
    for_each_pair([&](const Point& i, const Point& j) {
        sum += term(i, j);
        sizes += length(term(i, j));
    });
    return length(sum) / sizes;
}

TEST(PairForces, AreEqualAndOpposite) {
    for (const Force force : {pressure_force, laminar_force, artificial_force}) {
        for_each_pair(
            [&](const Point& i, const Point& j) { ASSERT_LT(length(force(i, j) + force(j, i)), 1e-14); });
        EXPECT_LT(imbalance(force), 1e-14);
    }
}

TEST(PairForces, PressureAndArtificialViscosityExertNoTorque) {
    for (const Force force : {pressure_force, artificial_force}) {
        EXPECT_LT(imbalance([&](const Point& i, const Point& j) { return cross(i.position, force(i, j)); }),
                  1e-14);
    }
}

TEST(PairForces, PressureRepels) {
    EXPECT_GT(pressure_force({.position = {0.1, 0, 0}, .compression = 0.01}, {.compression = 0.01}).x, 0);
}

TEST(PairForces, TheWorkOfPressureIsWhatCompressionStores) {
    double work = 0;
    double stored = 0;
    for_each_pair([&](const Point& i, const Point& j) {
        work += dot(i.velocity, pressure_force(i, j));
        const double divergence = j.volume() * parting_of(i, j) / i.volume();
        // du = p / rho² drho, with c = 1
        stored += kinematic_pressure(i.compression, 1) * i.volume() * i.volume() *
                  compression_rate(i.compression, divergence, 0);
    });
    EXPECT_NEAR(work / stored, -1, 1e-12);
}

TEST(PairForces, ViscosityOnlyTakesEnergy) {
    for (const Force force : {laminar_force, artificial_force}) {
        double power = 0;
        for_each_pair([&](const Point& i, const Point& j) {
            const double of_pair = dot(i.velocity - j.velocity, force(i, j));
            ASSERT_LE(of_pair, 0);
            power += of_pair;
        });
        EXPECT_LT(power, 0);
    }
}

TEST(PairForces, ArtificialViscosityLeavesPartingParticlesAlone) {
    EXPECT_EQ(artificial_force({.position = {0.1, 0, 0}, .velocity = {1, 5, 0}}, {}), Vec3(0));
}

TEST(DensityDiffusion, EvensOutCompressionAndConservesIt) {
    const auto diffusion = [](const Point& i, const Point& j) {
        return density_diffusion_term(shape_of(i, j), j.volume(), i.compression, j.compression);
    };
    double change_of_variance = 0;
    for_each_pair([&](const Point& i, const Point& j) {
        change_of_variance += i.compression * compression_rate(i.compression, 0, diffusion(i, j));
    });
    EXPECT_LT(change_of_variance, 0);
    EXPECT_LT(imbalance([&](const Point& i, const Point& j) { return Vec3(diffusion(i, j)); }), 1e-14);
}

TEST(DensityDiffusion, SeesNoExcessInStillWater) {
    constexpr double sound_speed = 20;
    const Vec3 slope = Vec3(0, 0, -9.81) / (sound_speed * sound_speed);
    for (const Point& point : random_cloud()) {
        const double compression = compression_from_excess(0, point.position, slope);
        EXPECT_NEAR(kinematic_pressure(compression, sound_speed), 9.81 * -point.position.z, 1e-14);
        EXPECT_NEAR(excess_compression(compression, point.position, slope), 0, 1e-17);
    }
}

TEST(WallViscosity, NoSlipContinuesAStraightProfileThroughTheSurface) {
    constexpr double shear = 3;
    constexpr double height = 0.08;
    constexpr double depth = 0.15;
    const double gain =
        no_slip_gain(limited_wall_distance(height, 0.1), wall_particle_distance(true, depth), 1);
    EXPECT_NEAR(gain * shear * height, shear * height - shear * -depth, 1e-14);
}

TEST(WallViscosity, FreeSlipHasNoneAndFluidKeepsItsOwn) {
    const double touching = limited_wall_distance(0, 0.1);
    EXPECT_EQ(no_slip_gain(touching, wall_particle_distance(false, 0.15), 2), 0);
    EXPECT_EQ(no_slip_gain(touching, touching, 2), 2);
}

}  // namespace
}  // namespace spume::testing
