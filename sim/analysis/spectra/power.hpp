// Power over frequency: Welch's mean of the frames, or the spectrogram.
#pragma once

#include <span>
#include <string>

#include "sim/core/backend.hpp"
#include "sim/core/series.hpp"
#include "sim/core/vectors.hpp"

namespace spume {

// A density, in the series' unit squared over Hz. It is one-sided for a real series, and two-sided for a
// complex one.
struct PowerSpectrum {
    Framing framing;
    std::size_t frames = 0;
    std::vector<double> frequencies;  // rising
    std::vector<double> mean;
    // With Frames::kept: the middle of each frame, and the frames' powers end to end.
    std::vector<double> times;
    std::vector<double> by_frame;

    bool is_two_sided() const { return frequencies.front() < 0; }
    // Of another component of a vector.
    void add(const PowerSpectrum& other);
};

// The series has a window's samples at least. Throws Error(ExitCode::bad_input) if the frames are too many.
PowerSpectrum power_spectrum(Backend& backend, const Series& series, const Framing& framing, Frames frames,
                             std::vector<std::string>& warnings);

// Those of the highest peaks, from the highest down, each placed between the bins.
std::vector<double> dominant_frequencies(const PowerSpectrum& spectrum);

// Of a probe's columns, whose powers add up. They have two samples at least; a longer window is cut to fit.
PowerSpectrum probe_spectrum(Backend& backend, const std::vector<Series>& columns, FramingRequest request,
                             Frames frames);

// A spectrogram as it is drawn: the band that holds its power, in cells that each show the most in them.
struct PowerMap {
    static constexpr double decades = 6;

    PowerMap(const PowerSpectrum& spectrum, double interval, std::size_t most_columns, std::size_t most_rows);

    Interval times;
    Interval frequencies;
    double peak = 0;
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<float> levels;  // in rows from the top: 1 at the peak, and 0 that many decades under it
};

}  // namespace spume
