// Properties of the terms that keep the particles even, and their volume.
#include <gtest/gtest.h>

#include "sim/sph/pressure/volume.h"
#include "sim/sph/shifting/shifting.h"
#include "sim/sph/surface/exposure.h"
#include "tests/solver/lattice.hpp"

namespace spume::testing {
namespace {

// σ and h |∇σ| of a particle at zero.
std::pair<double, double> shepard_and_slope(int dimensions, const std::vector<Vec3>& neighbours) {
    const double shepard = lattice::sum(dimensions, neighbours, Vec3(0), [&](const Pair& pair, double) {
        return wendland_scale(dimensions, lattice::radius) * wendland_quintic(pair.closeness);
    });
    const Vec3 gradient = lattice::sum(dimensions, neighbours, Vec3(0),
                                       [](const Pair& pair, double shape) { return shape * pair.offset; });
    return {shepard, lattice::smoothing_length * length(gradient)};
}

TEST(ShiftingTerms, AParticleIsDrawnBackToItsPlaceInALatticeAndNotPastIt) {
    for (const int dimensions : {2, 3}) {
        std::vector<Vec3> others = lattice::full(dimensions);
        std::erase(others, Vec3(0));
        const Vec3 astray(0.1, -0.05, 0);
        const Vec3 downhill = lattice::sum(
            dimensions, others, astray, [](const Pair& pair, double shape) { return shape * pair.offset; });
        const Vec3 shift = shift_from(downhill, 10, lattice::smoothing_length);
        EXPECT_LT(dot(normalize(shift), normalize(astray)), -0.99) << dimensions << "D";
        EXPECT_LT(length(shift), length(astray)) << dimensions << "D";
    }
}

TEST(ShiftingTerms, FluidThatMovesAsOneIsNotShifted) {
    EXPECT_EQ(shift_from({0.6, 0, -0.8}, 0, 0.03), Vec3(0));
    EXPECT_EQ(shift_from(Vec3(0), 0.001, 0.03), Vec3(0));
}

TEST(ShiftingTerms, OnTheSurfaceParticlesAreShiftedOnlyAlongIt) {
    const Vec3 normal(0.6, 0.8, 0);
    const Vec3 along(-0.8, 0.6, 2);
    const Vec3 shift = along + 3.0 * normal;
    EXPECT_LT(distance(shift_near_surface(shift, 1, normal), along), 1e-14);
    EXPECT_EQ(shift_near_surface(shift, 1, Vec3(0)), Vec3(0)) << "with no normal";
    EXPECT_EQ(shift_near_surface(shift, 0, normal), shift);
}

TEST(SurfaceTerms, TheOutermostLayerAloneIsTheSurface) {
    for (const int dimensions : {2, 3}) {
        for (const int depth : {0, 1, 2}) {
            const auto [shepard, slope] =
                shepard_and_slope(dimensions, lattice::under_surface(dimensions, depth));
            EXPECT_EQ(lack_of_neighbours(shepard, slope), depth == 0 ? 1 : 0);
            EXPECT_NEAR(likely_air(shepard, slope), 1 - shepard, 0.03);
        }
    }
}

TEST(VolumeTerms, ALatticeKeepsItsVolumeRightUpToTheSurface) {
    for (const int dimensions : {2, 3}) {
        for (const int depth : {0, 1, 2}) {
            const auto [shepard, slope] =
                shepard_and_slope(dimensions, lattice::under_surface(dimensions, depth));
            EXPECT_EQ(volume_source(shepard, most_air(slope), 0, 0, 0, 0), 0)
                << dimensions << "D, layer " << depth;
        }
    }
}

TEST(VolumeTerms, CompressionIsDrawnToHowCloseTheParticlesAre) {
    EXPECT_GT(volume_source(1.05, 0, 0, 0, 0, 0), 0);
    EXPECT_LT(volume_source(0.95, 0, 0, 0, 0, 0), 0);
    EXPECT_EQ(volume_source(1.05, 0, 0, 0.05, 0, 0), 0);
}

TEST(VolumeTerms, ASmallErrorCountsOnlyWhereTheParticlesMix) {
    for (const bool is_implicit : {false, true}) {
        EXPECT_EQ(volume_source(1.005, 0, 0, 0, mixing_of(0, 0.1, is_implicit), 0), 0);
        EXPECT_EQ(volume_source(1.005, 0, 0, 0, mixing_of(0.02, 0, is_implicit), 0), 0);
        EXPECT_GT(volume_source(1.005, 0, 0, 0, mixing_of(0.02, 0.1, is_implicit), 0), 0);
        EXPECT_LT(volume_source(0.995, 0, 0, 0, mixing_of(0.02, 0.1, is_implicit), 0), 0);
    }
}

TEST(VolumeTerms, AStrainedLatticeDoesNotSwell) {
    for (const int dimensions : {2, 3}) {
        const auto sums = [&](double stretch) {
            std::vector<Vec3> points;
            for (const Vec3& point : lattice::full(dimensions))
                points.push_back(point * Vec3(1 / stretch, stretch, 1));
            const double trace =
                lattice::sum(dimensions, points, Vec3(0),
                             [](const Pair& pair, double shape) { return shape * pair.distance_squared; });
            return glm::dvec2(shepard_and_slope(dimensions, points).first, trace);
        };
        const glm::dvec2 strained = sums(1.3) / sums(1);
        EXPECT_GT(volume_source(strained.x, 0, 0, 0, 1, 0), 0) << "by σ alone";
        const double overseen = false_crowding(strained.x, strained.y, 0, dimensions);
        EXPECT_EQ(volume_source(strained.x, 0, overseen, 0, 1, 0), 0) << dimensions << "D";
        EXPECT_EQ(false_crowding(1.05, 1, 0.06, dimensions), 0) << "the compression accounts for it";
    }
}

TEST(VolumeTerms, NoFluidIsDrawnFarIntoSuction) {
    EXPECT_LT(volume_source(0.6, 0, 0, 0, 1, 0), 0);
    EXPECT_NEAR(volume_source(0.6, 0, 0, -0.04, 1, 0), 0, 1e-15);
    EXPECT_LT(volume_source(0.6, 0, 0, -0.04, 1, 0.2), 0) << "a gas that an outlet draws on is rightly thin";
}

TEST(VolumeTerms, SparseFluidPullsItselfTogetherOnlyAwayFromTheAir) {
    EXPECT_DOUBLE_EQ(with_volume_kept(0.01, -0.03, 0, 0), -0.02);
    EXPECT_NEAR(with_volume_kept(0.01, -0.03, 1, 0), 0, 1e-17);
    EXPECT_NEAR(with_volume_kept(0.01, -0.03, 1, 0.005), -0.005, 1e-17);
    EXPECT_DOUBLE_EQ(with_volume_kept(0.01, 0.03, 1, 0), 0.04);
}

}  // namespace
}  // namespace spume::testing
