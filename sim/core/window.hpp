#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

namespace spume {

enum class WindowFunction { hann, hamming, blackman, rectangular };

inline constexpr std::array<std::string_view, 4> window_names{"hann", "hamming", "blackman", "rectangular"};

constexpr std::string_view name_of(WindowFunction function) {
    return window_names.at(static_cast<std::size_t>(function));
}

// `share` runs from 0 to 1 across the window.
inline double window_weight(WindowFunction function, double share) {
    constexpr std::array<std::array<double, 3>, 4> cosines{
        {{0.5, 0.5, 0}, {0.54, 0.46, 0}, {0.42, 0.5, 0.08}, {1, 0, 0}}};
    const auto [level, first, second] = cosines.at(static_cast<std::size_t>(function));
    const double angle = 2 * std::numbers::pi * share;
    return level - first * std::cos(angle) + second * std::cos(2 * angle);
}

}  // namespace spume
