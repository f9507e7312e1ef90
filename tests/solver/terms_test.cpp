// Properties that each term of the equations must have, whatever loop it runs in.
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <numbers>
#include <vector>

#include "sim/core/kernel.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/pressure/volume.h"
#include "sim/sph/shifting/shifting.h"
#include "sim/sph/viscosity/viscosity.h"
#include "sim/sph/walls/no_slip.h"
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

TEST(PairForces, PressureKeepsMomentumAndAngularMomentum) {
    EXPECT_LT(imbalance(pressure_force), 1e-14);
    EXPECT_LT(
        imbalance([&](const Point& i, const Point& j) { return cross(i.position, pressure_force(i, j)); }),
        1e-14);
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

// A jittered block of 6³, with the flow `velocity`.
std::vector<Point> block_in(const std::function<Vec3(const Vec3&)>& velocity) {
    Random random;
    std::vector<Point> block;
    for (int index = 0; index < 216; ++index) {
        const Vec3 place =
            support / 3 * (Vec3(glm::ivec3(index, index / 6, index / 36) % 6) + random.vector(0.15));
        block.push_back({place, velocity(place)});
    }
    return block;
}

// As survey and viscous_forces sum them. `real_share` is μ / μ_e.
std::vector<Vec3> viscous_forces(const std::vector<Point>& block, double real_share) {
    const double scale = std::pow(support / 3, 3) * wendland_gradient_scale(3, support);
    std::vector<real3x3> strains;
    for (const Point& i : block) {
        real3x3 moment(0);
        real3x3 flux(0);
        for (const Point& j : block) {
            moment += scale * shape_of(i, j) * outerProduct(i.position - j.position, i.position - j.position);
            flux += scale * shape_of(i, j) * outerProduct(i.velocity - j.velocity, i.position - j.position);
        }
        const real3x3 inverse = inverse_moment(moment, 3);
        const real3x3 gradient = flux * inverse;
        strains.push_back(
            strain_tensor(gradient, strain_rate_of(gradient, 3), limited_inverse(inverse), real_share));
    }
    std::vector<Vec3> forces(block.size(), Vec3(0));
    for (std::size_t pair = 0; pair < block.size() * block.size(); ++pair) {
        const std::size_t i = pair / block.size();
        const std::size_t j = pair % block.size();
        const Vec3 offset = block[i].position - block[j].position;
        forces[i] -= 2 * scale * shape_of(block[i], block[j]) *
                     (strains[i] * offset + viscous_term(offset, block[i].velocity - block[j].velocity,
                                                         strains[j][0], strains[j][1], strains[j][2]));
    }
    return forces;
}

double largest_of_forces(const std::vector<Vec3>& forces) {
    return length(std::ranges::max(forces, {}, [](const Vec3& force) { return length(force); }));
}

TEST(ViscousForce, KeepsMomentumAndAngularMomentumAndTakesEnergy) {
    Random random;
    const std::vector<Point> block =
        block_in([&](const Vec3& place) { return random.vector(0.1) + place * place.y; });
    for (const double real_share : {0.0, 0.4, 1.0}) {
        const std::vector<Vec3> forces = viscous_forces(block, real_share);
        Vec3 force(0);
        Vec3 torque(0);
        double power = 0;
        for (std::size_t i = 0; i < block.size(); ++i) {
            force += forces[i];
            torque += cross(block[i].position, forces[i]);
            power += dot(block[i].velocity, forces[i]);
        }
        EXPECT_LT(length(force), 1e-12 * largest_of_forces(forces));
        EXPECT_LT(length(torque), 1e-12 * largest_of_forces(forces));
        EXPECT_LT(power, 0);
    }
}

TEST(ViscousForce, SparesRotationAndTheArtificialPartAnyLinearFlow) {
    const std::vector<Point> shear =
        block_in([](const Vec3& place) { return Vec3(place.y, 0, 2 * place.x); });
    const std::vector<Point> spin =
        block_in([](const Vec3& place) { return cross(Vec3(1, -2, 3), place) + 7.0; });
    const double of_real_shear = largest_of_forces(viscous_forces(shear, 1));
    EXPECT_GT(of_real_shear, 1) << "at the free surface";
    EXPECT_LT(largest_of_forces(viscous_forces(spin, 1)), 1e-11 * of_real_shear);
    EXPECT_LT(largest_of_forces(viscous_forces(shear, 0)), 1e-11 * of_real_shear);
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

TEST(Shifting, ChangesVelocitiesOnlyInLaminarFluidThatIsFreeToMove) {
    EXPECT_EQ(unmixing_share(laminar_share(1e-6, 4e-6), 0.74), 1);
    EXPECT_EQ(unmixing_share(laminar_share(1e-6, 3e-3), 1), 0);
    EXPECT_EQ(unmixing_share(laminar_share(1, 3e-3), 0.6), 0);
}

TEST(WallLaw, IsLaminarNearTheWallAndLogarithmicFarFromIt) {
    for (const double height : {0.1, 1.0, 2.0}) EXPECT_NEAR(wall_law_gain(height * height), 1, 2e-3);
    for (const double height : {300.0, 1e4, 1e6}) {
        const double speed = 2.5 * std::log(height) + 5.5;
        EXPECT_NEAR(wall_law_gain(speed * height) / (height / speed), 1, 0.01) << "y⁺ = " << height;
    }
}

}  // namespace
}  // namespace spume::testing
