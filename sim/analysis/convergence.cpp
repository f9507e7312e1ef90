#include "sim/analysis/convergence.hpp"

#include <algorithm>
#include <cmath>

namespace spume {
namespace {

constexpr double least_order = 0.5;  // below it, the extrapolation is mostly a guess
constexpr double formal_order = 2;
constexpr double most_order = 8;
constexpr double safety = 1.25;

}  // namespace

Convergence convergence_of(const std::array<double, 3>& spacings, const std::array<double, 3>& values,
                           double scale) {
    // Over the finest run's error, at that order.
    const auto growth = [&](int run, double order) {
        return std::pow(spacings.at(run) / spacings[0], order);
    };
    const auto ratio_at = [&](double order) {
        return (growth(2, order) - growth(1, order)) / (growth(1, order) - 1);
    };
    const double fine_change = values[0] - values[1];
    const double coarse_change = values[1] - values[2];
    const double spread = std::ranges::max(values) - std::ranges::min(values);
    const bool shrinks = std::abs(coarse_change) > ratio_at(least_order) * std::abs(fine_change);

    if (shrinks && fine_change * coarse_change > 0 && spread > 1e-6 * scale) {
        double order = least_order;
        for (int halving = 1; halving < 40; ++halving) {
            const double higher = order + std::ldexp(most_order - least_order, -halving);
            if (ratio_at(higher) < coarse_change / fine_change) order = higher;
        }
        const double error = fine_change / (growth(1, order) - 1);
        // Two runs may agree by chance, so the band trusts no order above the method's own.
        const double least_error = spread / (growth(2, formal_order) - 1);
        return {Convergence::converges, order, values[0] + error,
                safety * std::max(std::abs(error), least_error)};
    }
    // Noise hides the trend of so small a change.
    if (spread <= 0.05 * scale) return {.verdict = Convergence::settled, .band = 3 * spread};
    if (shrinks) return {.verdict = Convergence::oscillates, .band = spread};
    return {};
}

}  // namespace spume
