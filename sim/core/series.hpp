#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "sim/core/window.hpp"

namespace spume {

// Evenly spaced, finite samples.
struct Series {
    double start = 0;     // s
    double interval = 1;  // s
    std::vector<double> values;
    std::vector<double> imaginary{};  // empty in a real series

    bool is_complex() const { return !imaginary.empty(); }
};

// How a series is cut into frames. What is left after the last whole one is not used.
struct Framing {
    std::size_t window = 0;  // samples
    std::size_t hop = 0;
    WindowFunction function = WindowFunction::hann;

    std::size_t frames_in(std::size_t samples) const { return (samples - window) / hop + 1; }
};

// Welch's method wants a fine resolution, and a spectrogram many frames as well.
enum class Frames { averaged, kept };

// What a user has asked for.
struct FramingRequest {
    static constexpr std::size_t shortest_window = 2;
    static constexpr std::size_t longest_window = std::size_t{1} << 24;

    std::optional<std::size_t> window;
    std::optional<std::size_t> hop;
    WindowFunction function = WindowFunction::hann;

    Framing for_series(std::size_t samples, Frames frames) const {
        const auto balanced = static_cast<std::size_t>(6 * std::sqrt(samples));
        const std::size_t usual = frames == Frames::averaged
                                      ? std::clamp<std::size_t>(samples / 2, 256, 8192)
                                      : std::max<std::size_t>(std::min(balanced, samples / 4), 8);
        const std::size_t length = window.value_or(std::min(std::bit_floor(usual), samples));
        return {length, hop.value_or((length + 1) / 2), function};
    }
};

}  // namespace spume
