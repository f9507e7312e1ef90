#include "sim/scene/waves/sea.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace spume {
namespace {

using std::numbers::pi;

constexpr int sea_bands = 200;

// Of the peak's frequency.
double ratio_in(double band) {
    return std::lerp(0.5, 3.0, band / sea_bands);
}

// Each frequency lies by chance in its band, so that the waves never repeat.
std::vector<WaveComponent> random_sea(const Waves& waves) {
    // The engine's numbers are the same everywhere; a distribution's are not.
    std::mt19937 engine(waves.seed);
    const auto chance = [&] { return std::ldexp(static_cast<double>(engine()), -32); };
    std::vector<WaveComponent> components;
    double variance = 0;
    for (int band = 0; band < sea_bands; ++band) {
        const double ratio = ratio_in(band + chance());
        components.push_back(
            {2 * pi * ratio / waves.period, 2 * pi * chance(), std::sqrt(jonswap(ratio, waves.gamma))});
        variance += jonswap(ratio, waves.gamma) / 2;
    }
    for (WaveComponent& component : components)
        component.amplitude *= waves.height / (4 * std::sqrt(variance));
    return components;
}

// The mean shape of a sea's highest crests has amplitudes that go as its spectrum (Tromans et al. 1991).
std::vector<WaveComponent> focused_group(const Waves& waves, const Flume& flume) {
    std::vector<WaveComponent> components;
    double crest = 0;
    for (int band = 0; band < sea_bands; ++band) {
        const double ratio = ratio_in(band + 0.5);
        const double frequency = 2 * pi * ratio / waves.period;
        const double phase =
            flume.wavenumber(frequency) * waves.focus.distance - frequency * waves.focus.time;
        crest +=
            components.emplace_back(WaveComponent{frequency, phase, jonswap(ratio, waves.gamma)}).amplitude;
    }
    for (WaveComponent& component : components) component.amplitude *= waves.height / (2 * crest);
    return components;
}

}  // namespace

double jonswap(double ratio, double gamma) {
    const double from_peak = (ratio - 1) / (ratio < 1 ? 0.07 : 0.09);
    return std::pow(ratio, -5) * std::exp(-1.25 * std::pow(ratio, -4)) *
           std::pow(gamma, std::exp(-from_peak * from_peak / 2));
}

std::vector<WaveComponent> components_of(const Waves& waves, const Flume& flume) {
    std::vector<WaveComponent> components{{2 * pi / waves.period, 0, waves.height / 2}};
    if (waves.spectrum == WaveSpectrum::jonswap) components = random_sea(waves);
    if (waves.spectrum == WaveSpectrum::focused) components = focused_group(waves, flume);
    for (WaveComponent& component : components) {
        component.wavenumber = flume.wavenumber(component.angular_frequency);
        component.transfer = flume.transfer(component.angular_frequency);
    }
    return components;
}

}  // namespace spume
