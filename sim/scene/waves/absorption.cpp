#include "sim/scene/waves/absorption.hpp"

#include <numbers>
#include <utility>

#include "sim/scene/waves/sea.hpp"
#include "sim/scene/waves/wave_maker.hpp"

namespace spume {
namespace {

// Of the leak: the rate at which a lasting change of the level is forgotten.
constexpr double forgetting = 0.2;

// How much a reflection counts, at a multiple of the waves' frequency.
double importance(double ratio, const Waves& waves) {
    constexpr double of_any_wave = 0.01;
    if (waves.spectrum == WaveSpectrum::solitary || waves.spectrum == WaveSpectrum::record)
        return of_any_wave + ratio * std::exp(-ratio * ratio / 2);
    return of_any_wave + jonswap(ratio, waves.spectrum == WaveSpectrum::regular ? 20 : waves.gamma);
}

}  // namespace

AbsorptionFilter::AbsorptionFilter(const Waves& waves, const Flume& flume, double spacing)
    : flume_(flume), gap_(gauge_gap(spacing)), interval_(waves.period / 180), smoothing_(3 * interval_) {
    fit(waves);
}

AbsorptionFilter::State AbsorptionFilter::advanced(const State& state, double excess, double seconds) const {
    const auto rate = [&](const State& now) {
        const double passing = now.y - now.z;
        const Vec3 of_level((excess - now.x) / smoothing_, (now.x - now.y) / smoothing_,
                            forgetting * leak_ * passing);
        return State(of_level, -leak_ * now.w - gain_ * passing - lead_ * (of_level.y - of_level.z));
    };
    // Taylor's series, since the equations are linear.
    State later = state;
    for (const double order : {4, 3, 2, 1}) later = state + seconds / order * rate(later);
    return later;
}

AbsorptionFilter::Response AbsorptionFilter::response(double frequency) const {
    const double phase = flume_.wavenumber(frequency) * gap_;
    const double transfer = flume_.transfer(frequency);
    return {frequency, transfer, 2 * std::cos(phase),
            std::polar(transfer, std::numbers::pi / 2 - phase) + flume_.evanescent(frequency, gap_)};
}

std::complex<double> AbsorptionFilter::reflection(const Response& flume) const {
    const std::complex<double> s(0, flume.frequency);
    const std::complex<double> filter = -(gain_ + lead_ * s) / (s + leak_) * s / (s + forgetting * leak_) /
                                        std::pow(1.0 + smoothing_ * s, 2) * std::exp(-s * interval() / 2.0);
    return 1.0 +
           std::complex(0.0, flume.transfer) * flume.of_returning * filter / (1.0 - filter * flume.of_stroke);
}

void AbsorptionFilter::fit(const Waves& waves) {
    const double peak = 2 * std::numbers::pi / waves.period;
    // A shorter wave has a node between the paddle and the gauge. The particles soon damp it.
    const double largest_k = 2 * std::numbers::pi / (4 * gap_);
    std::vector<std::pair<Response, double>> bands;
    for (int band = -40; band <= 40; ++band) {
        const double ratio = std::pow(1.06, band);
        if (band <= 0 || flume_.wavenumber(ratio * peak) < largest_k)
            bands.emplace_back(response(ratio * peak), importance(ratio, waves));
    }
    // A wave that came back higher would grow without end.
    const auto cost = [&] {
        double sum = 0;
        for (const auto& [flume, weight] : bands) {
            const double energy = std::norm(reflection(flume));
            sum += weight * energy + 10 * std::max(energy - 1, 0.0);
        }
        return sum;
    };

    // With less, the long wave that a train's start sends out would move the paddle by a quarter of its
    // stroke.
    const double least_leak = 0.065 * peak;
    gain_ = peak / flume_.transfer(peak);
    lead_ = gain_ * smoothing_;
    leak_ = least_leak;
    double least = cost();
    for (int round = 0; round < 200; ++round) {
        const double step = 1 + 0.3 * std::pow(0.975, round);
        for (double* const value : {&gain_, &lead_, &leak_, &smoothing_}) {
            for (const double factor : {step, 1 / step}) {
                const double before = std::exchange(*value, factor * *value);
                const double tried = leak_ < least_leak || smoothing_ < 3 * interval_ ? HUGE_VAL : cost();
                if (!(tried < least)) *value = before;
                least = std::min(least, tried);
            }
        }
    }
}

}  // namespace spume
