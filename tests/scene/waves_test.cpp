// The strokes of wave makers, and the analysis of their waves, against theory.
#include <gtest/gtest.h>

#include <numbers>

#include "sim/analysis/waves/sea_state.hpp"
#include "sim/scene/waves/absorption.hpp"
#include "sim/scene/waves/sea.hpp"
#include "sim/scene/waves/wave_maker.hpp"

namespace spume::testing {
namespace {

WaveMaker maker_of(const Waves& waves) {
    return wave_maker_for(waves, 9.81, 0.01, 30);
}

TEST(WaveMakers, WavenumbersObeyTheDispersionRelation) {
    for (const double frequency : {0.01, 1.0, 5.0, 100.0}) {
        const double k = wavenumber(frequency, 0.5, 9.81);
        EXPECT_NEAR(9.81 * k * std::tanh(k * 0.5) / (frequency * frequency), 1, 1e-12);
    }
}

// A long wave holds the water that the paddle has swept. A short one is twice as high as the stroke is long.
TEST(WaveMakers, StrokesHaveTheLimitsOfLongAndShortWaves) {
    const auto height_over_stroke = [](Paddle paddle, double period, double draught = 1) {
        const WaveMaker maker =
            maker_of({.paddle = paddle, .height = 0.1, .period = period, .depth = 1, .draught = draught});
        return 0.1 / (2 * maker.stroke_at(period / 4));
    };
    const double kh = wavenumber(2 * std::numbers::pi / 100, 1, 9.81);
    EXPECT_NEAR(height_over_stroke(Paddle::piston, 100) / kh, 1, 1e-3);
    EXPECT_NEAR(height_over_stroke(Paddle::flap, 100) / kh, 0.5, 1e-3);
    EXPECT_NEAR(height_over_stroke(Paddle::flap, 100, 0.5) / kh, 0.25, 1e-3);
    EXPECT_NEAR(height_over_stroke(Paddle::flap, 100, 2) / kh, 0.75, 1e-3);
    EXPECT_NEAR(height_over_stroke(Paddle::piston, 0.1), 2, 1e-3);
    EXPECT_NEAR(height_over_stroke(Paddle::flap, 0.1), 2, 1e-2);
}

TEST(WaveMakers, ASeaHasItsHeightAndPeakAndFollowsItsSeed) {
    Waves waves{.spectrum = WaveSpectrum::jonswap, .height = 0.2, .period = 2, .depth = 1, .seed = 7};
    const WaveMaker sea = maker_of(waves);
    const std::vector<WaveComponent> components = components_of(waves, Flume(waves, 9.81));
    double variance = 0;
    for (const auto& component : components) variance += std::pow(component.amplitude, 2) / 2;
    EXPECT_NEAR(4 * std::sqrt(variance), 0.2, 1e-12);
    const auto peak = std::ranges::max(components, {}, &WaveComponent::amplitude);
    EXPECT_NEAR(peak.angular_frequency, std::numbers::pi, 0.02 * std::numbers::pi);

    EXPECT_EQ(sea.stroke_at(5), maker_of(waves).stroke_at(5));
    waves.seed = 8;
    EXPECT_NE(sea.stroke_at(5), maker_of(waves).stroke_at(5));
}

TEST(WaveMakers, TheSecondOrderHasMadsensStrokeAndStokessCrest) {
    Waves waves{.height = 0.1, .period = 8, .depth = 1};
    const WaveMaker first = maker_of(waves);
    waves.order = 2;
    const WaveMaker second = maker_of(waves);
    const Flume flume(waves, 9.81);
    const double kh = flume.wavenumber(std::numbers::pi / 4);
    const double madsen =
        0.01 / 32 *
        (3 * std::cosh(kh) / std::pow(std::sinh(kh), 3) - 2 / flume.transfer(std::numbers::pi / 4));
    EXPECT_NEAR((second.stroke_at(9) - first.stroke_at(9)) / madsen, 1, 0.02);
    const double stokes =
        0.01 * kh / 16 * std::cosh(kh) * (2 + std::cosh(2 * kh)) / std::pow(std::sinh(kh), 3);
    EXPECT_NEAR((second.elevation_at(0, 8) - first.elevation_at(0, 8)) / stokes, 1, 1e-6);
}

TEST(WaveMakers, APaddleSweepsTheVolumeOfASolitaryWave) {
    const double volume = 4 * std::sqrt(0.3 * 1.3 / 3);
    Waves waves{.spectrum = WaveSpectrum::solitary, .height = 0.3, .depth = 1, .draught = 1};
    EXPECT_EQ(maker_of(waves).stroke_at(0), 0);
    EXPECT_NEAR(maker_of(waves).stroke_at(20), volume, 0.002);
    waves.paddle = Paddle::flap;
    EXPECT_NEAR(maker_of(waves).stroke_at(20), 2 * volume, 0.004);
}

TEST(WaveMakers, AGroupHasItsCrestAtTheFocusAndDoesNotComeAgain) {
    const WaveMaker group = maker_of(
        {.spectrum = WaveSpectrum::focused, .height = 0.1, .period = 1.5, .depth = 1, .focus = {6, 12}});
    EXPECT_NEAR(group.elevation_at(6, 12), 0.05, 0.002);
    EXPECT_LT(std::abs(group.elevation_at(6, 10)), 0.02);
    EXPECT_EQ(group.stroke_at(130), 0);
}

TEST(WaveMakers, ARecordOfASineGivesTheStrokeOfRegularWaves) {
    for (const Paddle paddle : {Paddle::piston, Paddle::flap}) {
        const WaveMaker regular =
            maker_of({.paddle = paddle, .height = 0.002, .period = 2, .depth = 1, .draught = 1});
        const WaveMaker record = maker_of({.paddle = paddle,
                                           .spectrum = WaveSpectrum::record,
                                           .depth = 1,
                                           .draught = 1,
                                           .elevation = Signal{"0.001*cos(pi*t)"}});
        const auto swing = [](const WaveMaker& maker) {
            return maker.stroke_at(20.5) - maker.stroke_at(19.5);
        };
        EXPECT_NEAR(swing(record) / swing(regular), 1, 0.01);
        EXPECT_NEAR(record.period, 2, 0.05);
    }
}

TEST(WaveMakers, AbsorptionReflectsLittleAndAmplifiesNothing) {
    for (const Paddle paddle : {Paddle::piston, Paddle::flap}) {
        for (const double period : {1.5, 2.0, 4.0, 10.0}) {
            SCOPED_TRACE(period);
            const Waves waves{.paddle = paddle,
                              .spectrum = WaveSpectrum::jonswap,
                              .period = period,
                              .depth = 1,
                              .draught = 1};
            const Flume flume(waves, 9.81);
            const AbsorptionFilter filter(waves, flume, 0.02);
            double energy = 0;
            double reflected = 0;
            for (const WaveComponent& wave :
                 components_of({.spectrum = waves.spectrum, .height = 1, .period = period}, flume)) {
                energy += std::pow(wave.amplitude, 2);
                reflected += std::pow(wave.amplitude * filter.reflection(wave.angular_frequency), 2);
                EXPECT_LT(filter.reflection(wave.angular_frequency), 1.02);
            }
            EXPECT_LT(std::sqrt(reflected / energy), 0.1);
        }
    }
}

TEST(SeaStates, GaugesTellAnIrregularSeaFromItsReflection) {
    const Waves waves{.spectrum = WaveSpectrum::jonswap, .height = 0.1, .period = 2, .depth = 1};
    const Flume flume(waves, 9.81);
    const std::array distances{0.0, 0.5, 1.3};
    std::array<std::vector<double>, 3> levels;
    std::vector<WaveRecord> gauges;
    for (std::size_t gauge = 0; gauge < levels.size(); ++gauge) {
        levels.at(gauge).assign(8000, 1);
        for (const WaveComponent& wave : components_of(waves, flume)) {
            for (double time = 0; double& level : levels.at(gauge)) {
                time += 0.1;
                level += wave.amplitude * (std::cos(wave.phase_at(distances.at(gauge), time)) +
                                           0.4 * std::cos(wave.phase_at(10 - distances.at(gauge), time)));
            }
        }
        gauges.push_back({distances.at(gauge), levels.at(gauge)});
    }
    const SeparatedWaves both = separated(gauges, 0.1, flume).value_or(SeparatedWaves{});
    EXPECT_NEAR(both.incident.significant_height, 0.1, 0.003);
    EXPECT_NEAR(both.incident.peak_period, 2, 0.04);
    EXPECT_NEAR(both.reflected.significant_height, 0.04, 0.002);
    EXPECT_FALSE(separated(std::span(gauges).first(1), 0.1, flume));
}

TEST(SeaStates, AWaveThatIsShorterThanInTheoryIsNoReflection) {
    const Flume flume(Waves{.height = 0.1, .period = 2, .depth = 1}, 9.81);
    const double k = 1.05 * flume.wavenumber(std::numbers::pi);
    std::array<std::vector<double>, 4> levels;
    std::vector<WaveRecord> gauges;
    for (const double distance : {0.0, 3.6, 4.7, 5.2}) {
        std::vector<double>& own = levels.at(gauges.size());
        for (int row = 0; row < 400; ++row)
            own.push_back(std::cos(k * distance - std::numbers::pi * row / 10));
        gauges.push_back({distance, own});
    }
    const SeparatedWaves both = separated(gauges, 0.1, flume, 2).value_or(SeparatedWaves{});
    EXPECT_LT(both.reflected.significant_height, 0.03 * both.incident.significant_height);
}

}  // namespace
}  // namespace spume::testing
