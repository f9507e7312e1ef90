#include "sim/analysis/spectra/power.hpp"

namespace spume {

PowerMap::PowerMap(const PowerSpectrum& spectrum, double interval, std::size_t most_columns,
                   std::size_t most_rows)
    : peak(std::ranges::max(spectrum.by_frame)) {
    const std::size_t bins = spectrum.frequencies.size();
    constexpr std::size_t margin = 8;
    std::size_t first = spectrum.is_two_sided() && peak > 0 ? bins : 0;
    std::size_t end = std::min(2 * margin, bins);
    for (std::size_t index = 0; index < spectrum.by_frame.size(); ++index) {
        if (spectrum.by_frame[index] <= 1e-4 * peak) continue;
        const std::size_t bin = index % bins;
        first = std::min(first, bin - std::min(bin, margin));
        end = std::max(end, std::min(bin + margin, bins));
    }
    const double half_bin = (spectrum.frequencies[1] - spectrum.frequencies[0]) / 2;
    const double half_hop = static_cast<double>(spectrum.framing.hop) * interval / 2;
    frequencies = {spectrum.frequencies[first] - half_bin, spectrum.frequencies[end - 1] + half_bin};
    times = {spectrum.times.front() - half_hop, spectrum.times.back() + half_hop};

    columns = std::min(spectrum.frames, most_columns);
    rows = std::min(end - first, most_rows);
    levels.resize(columns * rows);
    for (std::size_t frame = 0; peak > 0 && frame < spectrum.frames; ++frame) {
        for (std::size_t bin = first; bin < end; ++bin) {
            const std::size_t row = rows - 1 - (bin - first) * rows / (end - first);
            float& level = levels[row * columns + frame * columns / spectrum.frames];
            const double share = spectrum.by_frame[frame * bins + bin] / peak;
            level = std::max(level, static_cast<float>(1 + std::log10(share) / decades));
        }
    }
}

}  // namespace spume
