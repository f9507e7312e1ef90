#include "app/report/spectrum_pictures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <fstream>
#include <functional>

#include "app/plot/svg.hpp"
#include "render/colour_map.hpp"
#include "sim/analysis/spectra/power.hpp"

namespace spume::report {
namespace {

constexpr glm::ivec2 picture_size{900, 480};

plot::Plot mean_plot(const std::string& title, const PowerSpectrum& spectrum) {
    // A logarithmic axis has no place for 0 Hz.
    const int first = spectrum.is_two_sided() ? 0 : 1;
    const plot::Line power{"",
                           {spectrum.frequencies.begin() + first, spectrum.frequencies.end()},
                           {spectrum.mean.begin() + first, spectrum.mean.end()},
                           plot::line_colour(0)};
    const std::vector<double> dominant = dominant_frequencies(spectrum);
    plot::Line peaks{.name = dominant.empty()
                                 ? "no peak"
                                 : fmt::format("dominant frequencies: {:.5g} Hz", fmt::join(dominant, ", ")),
                     .colour = plot::line_colour(1),
                     .has_markers = true};
    for (const double frequency : dominant) {
        const auto bin =
            std::ranges::min_element(power.x, {}, [&](double at) { return std::abs(at - frequency); });
        peaks.x.insert(peaks.x.end(), 2, frequency);
        peaks.y.insert(peaks.y.end(), {power.y[bin - power.x.begin()], NAN});
    }
    return {.title = title,
            .subtitle = plot::signature() + "; the mean of " + describe(spectrum),
            .x = {.quantity = "frequency", .unit = "Hz", .is_logarithmic = !spectrum.is_two_sided()},
            .y = {.quantity = "power density", .unit = "unit² / Hz", .is_logarithmic = true},
            .lines = {power, peaks}};
}

plot::Plot spectrogram_plot(const PowerSpectrum& spectrum, double interval) {
    // No more cells than the plot has pixels, so that a narrow peak cannot fall between two.
    const PowerMap map(spectrum, interval, 630, 350);
    const Interval powers{map.peak * std::pow(10, -PowerMap::decades), map.peak};
    return {
        .title = "Spectrogram",
        .subtitle = describe(spectrum),
        .x = {"time", "s", map.times},
        .y = {"frequency", "Hz", map.frequencies},
        .heat_map = plot::HeatMap{map.times, map.frequencies, map.columns, map.levels,
                                  plot::Axis{.unit = "unit² / Hz", .range = powers, .is_logarithmic = true}}};
}

}  // namespace

std::string describe(const PowerSpectrum& spectrum) {
    const auto& [window, hop, function] = spectrum.framing;
    return fmt::format("{} frame{} of {} samples, hop {}, {} window, {:.4g} Hz between bins", spectrum.frames,
                       spectrum.frames == 1 ? "" : "s", window, hop, name_of(function),
                       spectrum.frequencies[1] - spectrum.frequencies[0]);
}

std::string power_picture(const std::string& title, const PowerSpectrum& mean,
                          const PowerSpectrum* spectrogram, double interval) {
    std::vector plots{mean_plot(title, mean)};
    if (spectrogram != nullptr) plots.push_back(spectrogram_plot(*spectrogram, interval));
    return plot::svg(plots, picture_size);
}

bool is_power_picture(const std::filesystem::path& file) {
    std::string head(std::size_t{1} << 16U, '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head.starts_with("<svg xmlns='http://www.w3.org/2000/svg' width='") &&
           head.find(" Hz between bins</text>") != std::string::npos;
}

plot::Line energy_line(std::string name, const EnergySpectrum& spectrum,
                       const std::function<double(const Shell&)>& part, plot::Colour colour) {
    plot::Line line{.name = std::move(name), .colour = colour};
    for (std::size_t shell = 1; shell < spectrum.shells.size(); ++shell) {
        line.x.push_back(spectrum.shells[shell].wavenumber);
        line.y.push_back(part(spectrum.shells[shell]));
    }
    return line;
}

std::string energy_picture(const std::string& title, std::span<const EnergySpectrum> spectra) {
    const double resolved = spectra.back().resolved_wavenumber();
    plot::Plot energy{
        .title = title,
        .subtitle = fmt::format("{}; shaded: smoothed by the kernel or the grid past {:.3g} rad/m",
                                plot::signature(), resolved),
        .x = {.quantity = "wavenumber k", .unit = "rad/m", .is_logarithmic = true},
        .y = {.quantity = "E(k)", .unit = "m³/s²", .is_logarithmic = true},
        .shaded_from = resolved};
    const render::ColourMap ocean("ocean");
    for (std::size_t age = spectra.size(); const EnergySpectrum& spectrum : spectra) {
        const float shade = 0.9F * static_cast<float>(--age) / static_cast<float>(spectra.size());
        energy.lines.push_back(energy_line(fmt::format("t = {:.4g} s", spectrum.time), spectrum,
                                           &Shell::energy, render::srgb(ocean.blend(shade))));
    }
    energy.lines.push_back(
        energy_line("compressive part", spectra.back(), &Shell::compressive, plot::line_colour(1)));
    return plot::svg({&energy, 1}, picture_size);
}

}  // namespace spume::report
