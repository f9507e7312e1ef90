#include "app/session/spectrograms.hpp"

#include "backends/cpu/cpu_backend.hpp"
#include "sim/analysis/spectra/power.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume {

namespace {

constexpr std::size_t least_samples = 16;
constexpr std::size_t columns = 64;
constexpr std::size_t rows = 48;

std::unique_ptr<PowerMap> map_of(const Spectrum& spectrum, const Scene& scene,
                                 std::span<const Sample> history) {
    if (spectrum.is_of_field() || history.size() < least_samples) return nullptr;
    const double start = history.front().time;
    const double interval = (history.back().time - start) / static_cast<double>(history.size() - 1);
    if (!(interval > 0)) return nullptr;
    std::vector<Series> series;
    for (const std::size_t column : columns_of(spectrum, scene)) {
        series.push_back({start, interval});
        for (const Sample& sample : history) {
            const double value = sample.probes.at(column).value_or(0);
            series.back().values.push_back(std::isfinite(value) ? value : 0);
        }
    }
    // The hop is whatever gives a frame for each column of the picture.
    FramingRequest request = spectrum.framing;
    const std::size_t window =
        std::min(request.for_series(history.size(), Frames::kept).window, history.size());
    request.hop = (history.size() - window) / columns + 1;
    const PowerSpectrum power = probe_spectrum(*open_cpu(Precision::fp64, 1), series, request, Frames::kept);
    return std::make_unique<PowerMap>(power, interval, columns, rows);
}

}  // namespace

void Spectrograms::update(const std::shared_ptr<const Scene>& scene, std::span<const Sample> history,
                          bool is_playing) {
    const bool can_wait = is_playing && history.size() > samples_ && age_.seconds() < 20 * cost_;
    if (scene == scene_ && (history.size() == samples_ || can_wait)) return;
    scene_ = scene;
    samples_ = history.size();
    age_ = {};
    maps_.clear();
    for (const Spectrum& spectrum : scene->spectra) {
        try {
            maps_.push_back(map_of(spectrum, *scene, history));
        } catch (const std::exception&) {
            maps_.emplace_back();  // too large to draw, which must not close the window
        }
    }
    cost_ = age_.seconds();
}

}  // namespace spume
