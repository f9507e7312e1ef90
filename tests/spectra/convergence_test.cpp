#include "sim/analysis/convergence.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace spume {
namespace {

TEST(Convergence, APowerLawGivesItsOrderAndItsLimitAtUnevenSpacings) {
    const std::array spacings{0.01, 0.015, 0.04};
    for (const double order : {0.7, 1.0, 2.0, 3.5}) {
        const auto value = [&](int run) { return 5 - 0.3 * std::pow(spacings.at(run) / 0.04, order); };
        const Convergence found = convergence_of(spacings, {value(0), value(1), value(2)}, 5);
        EXPECT_EQ(found.verdict, Convergence::converges);
        EXPECT_NEAR(found.order.value_or(0), order, 1e-6);
        EXPECT_NEAR(found.extrapolated.value_or(0), 5, 1e-6);
        EXPECT_GE(found.band.value_or(0), 1.249 * (5 - value(0)));
    }
}

TEST(Convergence, WhatDoesNotConvergeGetsNoLimit) {
    const auto of = [](double fine, double middle, double coarse) {
        return convergence_of({1, 2, 4}, {fine, middle, coarse}, 10);
    };
    for (const Convergence& found : {of(10, 8, 7), of(10, 9, 8), of(10, 8, 9)}) {
        EXPECT_EQ(found.verdict, Convergence::unconverged);
        EXPECT_FALSE(found.band || found.extrapolated || found.order);
    }
    EXPECT_EQ(of(10, 9.5, 12).verdict, Convergence::oscillates);
    EXPECT_EQ(of(10, 9.5, 12).band, 2.5);
    EXPECT_EQ(of(10, 10.02, 10.01).verdict, Convergence::settled);
    EXPECT_EQ(of(0, 0, 0).band, 0);
    EXPECT_GT(of(10, 9.999, 7).band, 0.2) << "two runs may agree by chance";
}

}  // namespace
}  // namespace spume
