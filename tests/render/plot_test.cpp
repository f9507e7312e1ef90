// Axes and gaps, which the SVG files and the viewer share.
#include <gmock/gmock.h>

#include <cmath>

#include "app/plot/scale.hpp"
#include "app/plot/svg.hpp"

namespace spume::plot {
namespace {

using ::testing::DoubleEq, ::testing::ElementsAre, ::testing::HasSubstr, ::testing::Not;

TEST(Plot, LogarithmicTicksThinOutAsTheRoomShrinks) {
    EXPECT_THAT((Scale{{1, 20}, true, 0, 500}.ticks(40)), ElementsAre(1, 2, 5, 10, 20));
    EXPECT_THAT((Scale{{1, 1e4}, true, 0, 100}.ticks(40)), ElementsAre(1, 100, 1e4));
}

TEST(Plot, AScaleMapsBothWaysAndClamps) {
    const Scale scale{{1, 100}, true, 300, 100};
    EXPECT_THAT(scale.pixel_of(10), DoubleEq(200));
    EXPECT_THAT(scale.value_at(200), DoubleEq(10));
    EXPECT_EQ(scale.pixel_of(0), 300);
}

TEST(Plot, AnyDataGiveFiniteCoordinates) {
    for (const bool is_logarithmic : {false, true}) {
        for (const double value : {0.0, -3.0, 1e-320, 1e300, HUGE_VAL, std::nan("")}) {
            const Plot plot{.y = {.is_logarithmic = is_logarithmic},
                            .lines = {{"", {0, 1}, {value, value}, Colour(0)}}};
            const std::string text = svg({&plot, 1}, {560, 340});
            EXPECT_THAT(text, Not(::testing::AnyOf(HasSubstr("nan"), HasSubstr("inf")))) << value;
        }
    }
}

}  // namespace
}  // namespace spume::plot
