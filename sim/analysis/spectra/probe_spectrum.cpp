#include "sim/analysis/spectra/power.hpp"

namespace spume {

PowerSpectrum probe_spectrum(Backend& backend, const std::vector<Series>& columns, FramingRequest request,
                             Frames frames) {
    const std::size_t samples = columns.front().values.size();
    if (request.window) request.window = std::min(*request.window, samples);
    const Framing framing = request.for_series(samples, frames);
    std::vector<std::string> warnings;
    PowerSpectrum sum = power_spectrum(backend, columns.front(), framing, frames, warnings);
    for (const Series& column : std::span(columns).subspan(1))
        sum.add(power_spectrum(backend, column, framing, frames, warnings));
    return sum;
}

}  // namespace spume
