#include "sim/scene/waves.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace spume {
namespace {

using std::numbers::pi;

// A wave's height over the paddle's stroke. A flap's hinge may lie above the floor or below it (Hughes 1993).
double transfer(const Waves& waves, double k) {
    const double kh = k * waves.depth;
    const double piston = 2 * std::tanh(kh) / (1 + 2 * kh / std::sinh(2 * kh));
    if (waves.paddle == Paddle::piston) return piston;
    // (cosh kh - cosh(kh - wet)) / sinh kh, in a form that cannot overflow.
    const double wet = std::min(k * waves.draught, kh);
    const double lacking = std::expm1(-wet) * std::expm1(wet - 2 * kh) / -std::expm1(-2 * kh);
    return piston * (1 - lacking / (k * waves.draught));
}

// The spectrum's shape, at a multiple of its peak's frequency (Hasselmann et al. 1973).
double jonswap(double ratio, double gamma) {
    const double from_peak = (ratio - 1) / (ratio < 1 ? 0.07 : 0.09);
    return std::pow(ratio, -5) * std::exp(-1.25 * std::pow(ratio, -4)) *
           std::pow(gamma, std::exp(-from_peak * from_peak / 2));
}

// Each frequency lies by chance in its band, so that the waves never repeat.
std::vector<WaveMaker::Component> random_sea(const Waves& waves) {
    constexpr int bands = 200;
    constexpr double lowest = 0.5;
    constexpr double highest = 3;
    // The engine's numbers are the same everywhere; a distribution's are not.
    std::mt19937 engine(waves.seed);
    const auto chance = [&] { return std::ldexp(static_cast<double>(engine()), -32); };
    std::vector<WaveMaker::Component> components;
    double variance = 0;
    for (int band = 0; band < bands; ++band) {
        const double ratio = std::lerp(lowest, highest, (band + chance()) / bands);
        components.push_back(
            {2 * pi * ratio / waves.period, 2 * pi * chance(), std::sqrt(jonswap(ratio, waves.gamma))});
        variance += jonswap(ratio, waves.gamma) / 2;
    }
    for (WaveMaker::Component& component : components)
        component.wave_amplitude *= waves.height / (4 * std::sqrt(variance));
    return components;
}

}  // namespace

double wavenumber(double angular_frequency, double depth, double gravity) {
    const double deep = angular_frequency * angular_frequency * depth / gravity;
    double kh = deep / std::sqrt(std::tanh(deep));
    for (int round = 0; round < 5; ++round)
        kh -= (kh * std::tanh(kh) - deep) / (std::tanh(kh) + kh / std::pow(std::cosh(kh), 2));
    return kh / depth;
}

WaveMaker::WaveMaker(const Waves& waves, double gravity)
    : ramp_(waves.ramp),
      components_(waves.spectrum == WaveSpectrum::jonswap
                      ? random_sea(waves)
                      : std::vector<Component>{{2 * pi / waves.period, 0, waves.height / 2}}) {
    for (Component& component : components_) {
        const double k = wavenumber(component.angular_frequency, waves.depth, gravity);
        component.stroke_amplitude = component.wave_amplitude / transfer(waves, k);
    }
}

double WaveMaker::stroke_at(double time) const {
    double stroke = 0;
    for (const Component& component : components_)
        stroke += component.stroke_amplitude * std::sin(component.angular_frequency * time + component.phase);
    return time < ramp_ ? stroke * std::pow(std::sin(pi / 2 * time / ramp_), 2) : stroke;
}

}  // namespace spume
