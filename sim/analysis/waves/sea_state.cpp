#include "sim/analysis/waves/sea_state.hpp"

#include <algorithm>
#include <bit>
#include <complex>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <numeric>

namespace spume {
namespace {

using Amplitudes = std::vector<std::complex<double>>;

// Of the frequencies from 0 on, padded to twice the length or more. Their squares add up to the variance.
Amplitudes amplitudes_of(std::span<const double> levels) {
    const auto count = static_cast<double>(levels.size());
    const double mean = std::accumulate(levels.begin(), levels.end(), 0.0) / count;
    Amplitudes padded(std::bit_ceil(2 * levels.size()));
    double squares = 0;
    // Only the ends are tapered, so that all the waves of a short record count alike.
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const double from_end =
            std::min(static_cast<double>(index), count - 1 - static_cast<double>(index)) / count;
        const double weight = std::pow(std::sin(std::numbers::pi / 2 * std::min(10 * from_end, 1.0)), 2);
        padded[index] = weight * (levels[index] - mean);
        squares += weight * weight;
    }
    Amplitudes amplitudes(padded.size());
    kissfft<double>(padded.size(), false).transform(padded.data(), amplitudes.data());
    amplitudes.resize(padded.size() / 2);
    for (std::complex<double>& each : amplitudes)
        each /= std::sqrt(squares * static_cast<double>(amplitudes.size()));
    return amplitudes;
}

double frequency_of(double bin, const Amplitudes& amplitudes, double interval) {
    return std::numbers::pi * bin / (static_cast<double>(amplitudes.size()) * interval);
}

// The peak is the mean frequency by the fifth power of the spectrum, which scatters less than its highest
// bin.
SeaState state_from(const Amplitudes& amplitudes, double interval) {
    double variance = 0;
    double weights = 0;
    double bins = 0;
    for (double bin = 0; const std::complex<double>& each : amplitudes) {
        variance += std::norm(each);
        weights += std::pow(std::norm(each), 5);
        bins += bin++ * std::pow(std::norm(each), 5);
    }
    return {4 * std::sqrt(variance),
            2 * std::numbers::pi / frequency_of(bins / weights, amplitudes, interval)};
}

struct Separation {
    Amplitudes incident;
    Amplitudes reflected;
    double misfit = 0;  // mostly at the peak, since harmonics that are bound to it fit no free wave
};

std::optional<Separation> separation_of(std::span<const WaveRecord> gauges, std::span<const Amplitudes> read,
                                        std::span<const double> wavenumbers, double stretch) {
    Separation found{Amplitudes(wavenumbers.size()), Amplitudes(wavenumbers.size())};
    const auto count = static_cast<double>(gauges.size());
    double all = 0;
    double told_apart = 0;
    for (std::size_t bin = 1; bin < wavenumbers.size(); ++bin) {
        std::complex<double> onward;
        std::complex<double> back;
        std::complex<double> likeness;
        double energy = 0;
        for (std::size_t gauge = 0; gauge < gauges.size(); ++gauge) {
            const std::complex<double> phase =
                std::polar(1.0, stretch * wavenumbers[bin] * gauges[gauge].distance);
            onward += phase * read[gauge][bin] / count;
            back += std::conj(phase) * read[gauge][bin] / count;
            likeness += phase * phase / count;
            energy += std::norm(read[gauge][bin]) / count;
        }
        all += energy;
        // For two gauges, that is within a twentieth of a wavelength of a whole number of halves.
        const double determinant = 1 - std::norm(likeness);
        if (determinant < 0.095) continue;
        told_apart += energy;
        const auto incident = found.incident[bin] = (onward - likeness * back) / determinant;
        const auto reflected = found.reflected[bin] = (back - std::conj(likeness) * onward) / determinant;
        found.misfit +=
            energy * (energy - std::real(std::conj(incident) * onward + std::conj(reflected) * back));
    }
    return told_apart > 0.85 * all ? std::optional(found) : std::nullopt;
}

}  // namespace

SeaState sea_state_of(std::span<const double> levels, double interval) {
    return state_from(amplitudes_of(levels), interval);
}

std::optional<SeparatedWaves> separated(std::span<const WaveRecord> gauges, double interval,
                                        const Flume& flume, std::optional<double> period) {
    std::vector<Amplitudes> read;
    for (const WaveRecord& gauge : gauges) read.push_back(amplitudes_of(gauge.levels));
    std::vector<double> wavenumbers{0};
    for (std::size_t bin = 1; bin < read[0].size(); ++bin) {
        const double frequency = frequency_of(static_cast<double>(bin), read[0], interval);
        // What lies beside a regular wave's frequency has leaked from it. Its harmonics are no free waves.
        const double own = period ? 2 * std::numbers::pi / *period : frequency;
        wavenumbers.push_back(flume.wavenumber(own));
        if (std::abs(frequency - own) < own / 2) continue;
        for (Amplitudes& amplitudes : read) amplitudes[bin] = 0;
    }
    std::optional<Separation> best = separation_of(gauges, read, wavenumbers, 1);
    if (!best) return std::nullopt;
    // A steep or a coarse wave is not as long as linear theory says, and the difference would pass for a
    // reflection. A third gauge can tell, if another length fits far better.
    double to_beat = best->misfit / 4;
    for (int step = -40; step <= 40 && gauges.size() > 2; ++step) {
        std::optional<Separation> other = separation_of(gauges, read, wavenumbers, 1 + step / 400.0);
        if (!other || other->misfit >= to_beat) continue;
        to_beat = other->misfit;
        best = std::move(other);
    }
    return SeparatedWaves{state_from(best->incident, interval), state_from(best->reflected, interval)};
}

}  // namespace spume
