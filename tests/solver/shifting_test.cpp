// Properties of the terms of particle shifting.
#include "sim/sph/shifting/shifting.h"

#include <gtest/gtest.h>

#include "tests/solver/lattice.hpp"

namespace spume::testing {
namespace {

Vec3 downhill_among(int dimensions, const std::vector<Vec3>& neighbours, const Vec3& place, double gain,
                    double volume = 1) {
    return lattice::sum(dimensions, neighbours, place, [&](const Pair& pair, double shape) {
        return concentration_gradient_term(pair, shape, volume, wendland_shape(1 / lattice::radius), gain);
    });
}

// C = Σ V_j W in 2D.
double concentration_among(const std::vector<Vec3>& neighbours, const Vec3& place, double volume = 1) {
    return lattice::sum(2, neighbours, place, [&](const Pair& pair, double) {
        return volume * wendland_scale(2, lattice::radius) * wendland_quintic(pair.closeness);
    });
}

TEST(ShiftingTerms, DownhillIsMinusTheGradientOfConcentration) {
    constexpr double nudge = 1e-6;
    constexpr double volume = 0.9;
    const std::vector<Vec3> neighbours = lattice::under_surface(2);
    const Vec3 place(0.3, 0.2, 0);
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0)}) {
        const double rise = concentration_among(neighbours, place + nudge * axis, volume) -
                            concentration_among(neighbours, place - nudge * axis, volume);
        EXPECT_NEAR(dot(downhill_among(2, neighbours, place, 0, volume), axis), -rise / (2 * nudge), 1e-8);
    }
}

TEST(ShiftingTerms, AParticleRestsInItsPlaceInALatticeAndIsDrawnBackToIt) {
    for (const int dimensions : {2, 3}) {
        std::vector<Vec3> others = lattice::full(dimensions);
        std::erase(others, Vec3(0));
        EXPECT_LT(length(downhill_among(dimensions, others, Vec3(0), 0.2)), 1e-14);
        const Vec3 astray(0.1, -0.05, 0);
        const Vec3 shift =
            shift_from(downhill_among(dimensions, others, astray, 0.2), 0.1, lattice::smoothing_length);
        EXPECT_LT(dot(normalize(shift), normalize(astray)), -0.99) << dimensions << "D";
    }
}

TEST(ShiftingTerms, TheGainPartsClosePairsEquallyAndLeavesFarOnesAlone) {
    const auto gained = [](const Vec3& place) {
        const Vec3 downhill = downhill_among(2, {Vec3(0)}, place, 0.2);
        EXPECT_EQ(downhill, -downhill_among(2, {place}, Vec3(0), 0.2));
        return downhill.x / downhill_among(2, {Vec3(0)}, place, 0).x;
    };
    EXPECT_NEAR(gained({1, 0, 0}), 1.2, 1e-14);
    EXPECT_GT(gained({0.2, 0, 0}), 4);
    EXPECT_NEAR(gained({2, 0, 0}), 1, 1e-4);
}

TEST(ShiftingTerms, ConfinedFluidHasTheGainOnlyUnderSuction) {
    EXPECT_GT(close_pair_gain(0.99, false), 0);
    EXPECT_EQ(close_pair_gain(0.99, true), 0);
    EXPECT_EQ(close_pair_gain(1.01, true), close_pair_gain(1.01, false));
}

TEST(ShiftingTerms, PositionDivergenceIsTheDivergenceOfPositionAndHalvesOnTheSurface) {
    for (const int dimensions : {2, 3}) {
        const auto divergence_at = [&](const std::vector<Vec3>& neighbours, const Vec3& place,
                                       double volume) {
            return lattice::sum(dimensions, neighbours, place,
                                [&](const Pair& pair, double shape) {
                                    return position_divergence_term(pair, shape, volume);
                                }) /
                   dimensions;
        };
        EXPECT_NEAR(divergence_at(lattice::full(dimensions), Vec3(0), 1), 1, 0.01);
        EXPECT_NEAR(divergence_at(lattice::full(dimensions), Vec3(0), 0.9), 0.9, 0.01);
        EXPECT_NEAR(divergence_at(lattice::under_surface(dimensions), {0, 0.5, 0}, 1), 0.5, 0.01);
    }
}

TEST(ShiftingTerms, TheShiftIsADiffusionWithinTwoLimits) {
    constexpr double h = 0.03;
    const Vec3 heading(0.6, 0, -0.8);
    EXPECT_LT(distance(shift_from(heading, 0.001, h), 2 * h * 0.001 * heading), 1e-17);
    EXPECT_LT(distance(shift_from(heading, h, h), h * h / 4 * heading), 1e-17) << "the diffusion's limit";
    EXPECT_LT(distance(shift_from(1e3 * heading, 0.001, h), 0.0005 * heading), 1e-17) << "half the travel";
    EXPECT_EQ(shift_from(heading, 0, h), Vec3(0)) << "still water";
    EXPECT_EQ(shift_from(Vec3(0), 0.001, h), Vec3(0));
}

// Both of the pair are shifted, which makes the factor of 2.
TEST(ShiftingTerms, TheCompressionTakenBackIsTheConcentrationThatAPairLoses) {
    const Vec3 place(0.6, 0.3, 0);
    const Vec3 downhill = downhill_among(2, {Vec3(0)}, place, 0);
    const Vec3 shift = shift_from(downhill, 1e-5, lattice::smoothing_length);
    const double change =
        concentration_among({-shift}, place + shift) - concentration_among({Vec3(0)}, place);
    for (const bool meets_air : {false, true})
        EXPECT_NEAR(compression_by_shift(shift, downhill, 0.01, meets_air) / change, 1, 1e-4);
}

TEST(ShiftingTerms, AShiftMakesNoSuction) {
    const auto taken_back = [](double compression, bool meets_air) {
        return compression_by_shift({0.01, 0, 0}, {1, 0, 0}, compression, meets_air);
    };
    for (const bool meets_air : {false, true}) {
        EXPECT_EQ(taken_back(0, meets_air), 0);
        EXPECT_EQ(taken_back(-0.01, meets_air), 0);
    }
    EXPECT_NEAR(taken_back(1e-9, false), 0, 1e-7) << "it fades out in a sealed space";
    EXPECT_EQ(taken_back(1e-9, true), taken_back(0.01, true));
}

TEST(ShiftingTerms, VolumeRelaxationIgnoresDisorderAndMissingNeighbours) {
    for (const double divergence : {0.981, 1.0, 1.019})
        EXPECT_EQ(volume_relaxation_rate(divergence, false, 10), 0);
    const double crowded = volume_relaxation_rate(1.05, false, 10);
    EXPECT_GT(crowded, 0);
    EXPECT_NEAR(volume_relaxation_rate(0.95, false, 10), -crowded, 1e-14);
    EXPECT_DOUBLE_EQ(volume_relaxation_rate(1.05, false, 20), 2 * crowded);
    EXPECT_EQ(volume_relaxation_rate(1.05, true, 10), crowded);
    EXPECT_EQ(volume_relaxation_rate(0.5, true, 10), 0);
}

TEST(ShiftingTerms, OnTheSurfaceParticlesAreShiftedOnlyAlongIt) {
    const Vec3 normal(0.6, 0.8, 0);
    const Vec3 along(-0.8, 0.6, 2);
    const Vec3 shift = along + 3.0 * normal;
    EXPECT_LT(distance(shift_near_surface(shift, 0.6, normal), along), 1e-14);
    EXPECT_EQ(shift_near_surface(shift, 0.6, Vec3(0)), Vec3(0)) << "with no normal";
    EXPECT_LT(distance(shift_near_surface(shift, 1, normal), along + 1.5 * normal), 1e-13);
    EXPECT_EQ(shift_near_surface(shift, 1.05, normal), shift);
}

}  // namespace
}  // namespace spume::testing
