#include "sim/scene/waves/linear.hpp"

#include <cmath>
#include <numbers>

namespace spume {

double wavenumber(double angular_frequency, double depth, double gravity) {
    const double deep = angular_frequency * angular_frequency * depth / gravity;
    double kh = deep / std::sqrt(std::tanh(deep));
    for (int round = 0; round < 5; ++round)
        kh -= (kh * std::tanh(kh) - deep) / (std::tanh(kh) + kh / std::pow(std::cosh(kh), 2));
    return kh / depth;
}

Flume::Flume(const Waves& waves, double g)
    : depth(waves.depth), gravity(g), lean(waves.paddle == Paddle::flap ? 1 / waves.draught : 0) {}

double Flume::transfer(double angular_frequency) const {
    const double k = wavenumber(angular_frequency);
    const double kh = k * depth;
    const double piston = 2 * std::tanh(kh) / (1 + 2 * kh / std::sinh(2 * kh));
    if (lean == 0) return piston;
    // (cosh kh - cosh(kh - wet)) / sinh kh, in a form that cannot overflow.
    const double wet = std::min(k / lean, kh);
    const double lacking = std::expm1(-wet) * std::expm1(wet - 2 * kh) / -std::expm1(-2 * kh);
    return piston * (1 - lacking * lean / k);
}

double Flume::evanescent(double angular_frequency, double distance) const {
    constexpr int modes = 30;
    const double deep = angular_frequency * angular_frequency * depth / gravity;
    const double under_hinge = lean > 0 ? std::max(depth - 1 / lean, 0.0) : 0;
    double sum = 0;
    for (int mode = 1; mode <= modes; ++mode) {
        // A root of omega² = -g k tan(k depth).
        double kh = mode * std::numbers::pi;
        for (int round = 0; round < 12; ++round) kh = mode * std::numbers::pi - std::atan(deep / kh);
        const double k = kh / depth;
        const double driven = std::sin(kh) / k + lean * (std::cos(kh) - std::cos(k * under_hinge)) / (k * k);
        sum += std::cos(kh) * driven * std::exp(-k * distance) / (kh / 2 + std::sin(2 * kh) / 4);
    }
    return -deep / depth * sum;
}

}  // namespace spume
