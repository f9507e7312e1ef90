// Properties of the terms between unlike particles.
#include "sim/sph/materials/mixture.h"

#include <gtest/gtest.h>

#include <array>
#include <utility>

namespace spume::testing {
namespace {

// From oil on water to air on water, and either way round.
constexpr std::array<std::pair<double, double>, 4> unlike_pairs{{{1, 0.8}, {0.1, 1}, {1, 0.001}, {0.3, 0.7}}};

TEST(MixtureTerms, EqualMaterialsAreOneFluid) {
    for (const double value : {1e-6, 0.3, 1.0}) {
        SCOPED_TRACE(value);
        EXPECT_NEAR(harmonic_mean(value, value) / value, 1, 1e-14);
        EXPECT_DOUBLE_EQ(own_share(value, value), 1);
        EXPECT_DOUBLE_EQ(inverse_mean_density(value, value), 1 / value);
    }
}

// Otherwise a pair would make momentum or heat.
TEST(MixtureTerms, BothParticlesOfAPairSeeTheSameInterface) {
    for (const auto& [a, b] : unlike_pairs) {
        EXPECT_DOUBLE_EQ(harmonic_mean(a, b), harmonic_mean(b, a));
        EXPECT_DOUBLE_EQ(own_share(a, b) + own_share(b, a), 2);
        EXPECT_DOUBLE_EQ(inverse_mean_density(a, b), inverse_mean_density(b, a));
    }
}

TEST(MixtureTerms, TwoLayersResistInSeries) {
    for (const auto& [a, b] : unlike_pairs) {
        const double resistance = 0.5 / a + 0.5 / b;
        EXPECT_NEAR(harmonic_mean(a, b) * resistance, 1, 1e-14);
    }
}

TEST(MixtureTerms, NothingPassesAnInsulatorOrAnInviscidFluid) {
    for (const double other : {0.0, 5.0}) {
        EXPECT_EQ(harmonic_mean(0, other), 0);
        EXPECT_EQ(harmonic_mean(other, 0), 0);
    }
}

// The particles are a unit apart, and the interface is halfway.
TEST(MixtureTerms, ThePressureBetweenTwoParticlesAcceleratesBothAlike) {
    constexpr double behind = 7;
    constexpr double ahead = 3;
    for (const auto& [a, b] : unlike_pairs) {
        const double between = (own_share(a, b) * behind + (2 - own_share(a, b)) * ahead) / 2;
        const double acceleration = (behind - ahead) * inverse_mean_density(a, b);
        EXPECT_NEAR((behind - between) / (0.5 * a), acceleration, 1e-11);
        EXPECT_NEAR((between - ahead) / (0.5 * b), acceleration, 1e-11);
    }
}

TEST(MixtureTerms, TheInterfaceMovesWithThePairsCentreOfMass) {
    constexpr double own = 2;
    constexpr double other = -1;
    for (const auto& [a, b] : unlike_pairs)
        EXPECT_NEAR(own - own_share(a, b) * (own - other) / 2, (a * own + b * other) / (a + b), 1e-14);
}

}  // namespace
}  // namespace spume::testing
