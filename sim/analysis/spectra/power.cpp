#include "sim/analysis/spectra/power.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sim/analysis/spectra/short_time.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"

namespace spume {

namespace {

constexpr std::size_t most_kept_powers = 50'000'000;

struct Bin {
    std::size_t mode;
    double sides;  // 2 where the negative frequency is folded in
};

std::vector<Bin> bins_of(const Series& series, std::size_t window, std::vector<double>& frequencies) {
    const auto modes = static_cast<std::ptrdiff_t>(window);
    const std::ptrdiff_t lowest = series.is_complex() ? -(modes / 2) : 0;
    const std::ptrdiff_t highest = series.is_complex() ? lowest + modes - 1 : modes / 2;
    std::vector<Bin> bins;
    for (std::ptrdiff_t mode = lowest; mode <= highest; ++mode) {
        const bool is_folded = !series.is_complex() && mode > 0 && 2 * mode < modes;
        bins.push_back({static_cast<std::size_t>((mode + modes) % modes), is_folded ? 2.0 : 1.0});
        frequencies.push_back(static_cast<double>(mode) / (static_cast<double>(window) * series.interval));
    }
    return bins;
}

void check_can_be_kept(std::size_t frames, std::size_t bins) {
    if (frames * bins <= most_kept_powers) return;
    throw Error(
        ExitCode::bad_input,
        fmt::format("a spectrogram of {} frames and {} frequencies is over the limit of {} values; give a "
                    "longer hop",
                    format_count(frames), format_count(bins), format_count(most_kept_powers)));
}

// In bins: the top of the parabola through the logarithms, which a window's main lobe nearly is.
double offset_of_peak(double below, double peak, double above) {
    if (std::min(below, above) <= 1e-12 * peak) return 0;
    const double rise = std::log(peak / below);
    const double fall = std::log(peak / above);
    return 0.5 * (rise - fall) / (rise + fall);
}

}  // namespace

void PowerSpectrum::add(const PowerSpectrum& other) {
    std::ranges::transform(mean, other.mean, mean.begin(), std::plus());
    std::ranges::transform(by_frame, other.by_frame, by_frame.begin(), std::plus());
}

PowerSpectrum power_spectrum(Backend& backend, const Series& series, const Framing& framing, Frames frames,
                             std::vector<std::string>& warnings) {
    PowerSpectrum spectrum{.framing = framing, .frames = framing.frames_in(series.values.size())};
    const std::vector<Bin> bins = bins_of(series, framing.window, spectrum.frequencies);
    if (frames == Frames::kept) check_can_be_kept(spectrum.frames, bins.size());
    spectrum.mean.resize(bins.size());

    ShortTimeTransform transform(backend, series, framing, warnings);
    transform.upload();
    const std::vector<double>& weights = transform.weights();
    const double scale =
        series.interval / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
    for (std::size_t batch = 0; batch < transform.batches(); ++batch) {
        const std::vector<std::complex<double>> modes = transform.transform(batch);
        for (std::size_t first = 0; first < modes.size(); first += framing.window) {
            for (std::size_t bin = 0; bin < bins.size(); ++bin) {
                const double power = scale * bins[bin].sides * std::norm(modes[first + bins[bin].mode]);
                spectrum.mean[bin] += power / static_cast<double>(spectrum.frames);
                if (frames == Frames::kept) spectrum.by_frame.push_back(power);
            }
        }
    }
    for (std::size_t frame = 0; frames == Frames::kept && frame < spectrum.frames; ++frame) {
        const double middle = 0.5 * static_cast<double>(2 * frame * framing.hop + framing.window);
        spectrum.times.push_back(series.start + middle * series.interval);
    }
    return spectrum;
}

std::vector<double> dominant_frequencies(const PowerSpectrum& spectrum) {
    constexpr std::size_t most = 5;
    constexpr double least_share = 0.01;
    const std::vector<double>& power = spectrum.mean;
    const std::vector<double>& frequencies = spectrum.frequencies;
    const auto beside = [&](std::size_t bin) { return bin < power.size() ? power[bin] : 0; };
    const double least = least_share * std::ranges::max(power);
    std::vector<std::size_t> peaks;
    for (std::size_t bin = 0; bin < power.size(); ++bin) {
        const bool is_peak = power[bin] > std::max(least, beside(bin - 1)) && power[bin] >= beside(bin + 1);
        if (is_peak && frequencies[bin] != 0) peaks.push_back(bin);
    }
    std::ranges::stable_sort(peaks, std::greater(), beside);
    peaks.resize(std::min(peaks.size(), most));

    std::vector<double> dominant;
    dominant.reserve(peaks.size());
    for (const std::size_t bin : peaks) {
        dominant.push_back(frequencies[bin] +
                           (frequencies[1] - frequencies[0]) *
                               offset_of_peak(beside(bin - 1), power[bin], beside(bin + 1)));
    }
    return dominant;
}

}  // namespace spume
