#include "app/spectrum/pictures.hpp"

#include <fmt/format.h>

#include <fstream>

#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "app/charts/axis.hpp"
#include "render/colour_map.hpp"
#include "render/picture.hpp"
#include "sim/analysis/spectra/power_map.hpp"

namespace spume::spectrum {

namespace {

using namespace charts;

constexpr double width = 900;
constexpr double left = 100;
constexpr double right = width - 170;
constexpr double bottom = 420;
constexpr std::string_view accent = "#d55e00";

glm::u8vec3 srgb(const glm::vec3& linear) {
    return glm::round(255.0F * glm::convertLinearToSRGB(linear));
}

std::string hex(const glm::vec3& linear) {
    const glm::ivec3 colour = srgb(linear);
    return fmt::format("#{:02x}{:02x}{:02x}", colour.x, colour.y, colour.z);
}

// What lies ten decades under the peak is seldom more than rounding.
Axis density_axis(double least, double peak) {
    if (peak <= 0) return logarithmic_axis({1e-3, 0.9}, bottom, top);
    return logarithmic_axis({std::max(least, 1e-10 * peak), peak}, bottom, top);
}

Point point_at(const Axis& x, const Axis& y, double along, double density) {
    return {x.place(along), y.place(std::max(density, y.range.low))};
}

void draw_mean(Svg& svg, const PowerSpectrum& spectrum) {
    const std::size_t first = spectrum.is_two_sided() ? 0 : 1;
    const auto frequencies = std::span(spectrum.frequencies).subspan(first);
    const auto power = std::span(spectrum.mean).subspan(first);
    const Interval band{frequencies.front(), frequencies.back()};
    const Axis x =
        spectrum.is_two_sided() ? linear_axis(band, left, right) : logarithmic_axis(band, left, right);
    const Axis y = density_axis(std::ranges::min(power), std::ranges::max(power));
    draw_y_axis(svg, y, x, "power density (unit² / Hz)");
    draw_x_axis(svg, x, bottom, "frequency (Hz)");
    std::vector<Point> curve;
    curve.reserve(power.size());
    for (std::size_t bin = 0; bin < power.size(); ++bin)
        curve.push_back(point_at(x, y, frequencies[bin], power[bin]));
    svg.curve(curve, "#0072b2");

    const std::vector<double> dominant = dominant_frequencies(spectrum);
    svg.text({right + 20, top + 6}, dominant.empty() ? "no peak" : "dominant frequencies", "start");
    for (double line = top + 6; const double frequency : dominant) {
        const double place = std::max(x.place(frequency), left);
        svg.line({place, top}, {place, top + 10}, accent, 2);
        svg.text({right + 20, line += 20}, fmt::format("{:.5g} Hz", frequency), "start",
                 fmt::format("fill='{}'", accent));
    }
}

void draw_spectrogram(Svg& svg, const PowerSpectrum& spectrum, double interval) {
    const PowerMap map(spectrum, interval, static_cast<std::size_t>(right - left),
                       static_cast<std::size_t>(bottom - top));
    const Axis x = linear_axis(map.times, left, right);
    const Axis y = linear_axis(map.frequencies, bottom, top);
    svg.text({left, top - 16}, "Spectrogram: " + describe(spectrum), "start", small_print);
    draw_y_axis(svg, y, x, "frequency (Hz)");
    draw_x_axis(svg, x, bottom, "time (s)");

    const render::ColourMap colours("ember");
    const auto paint = [&](const std::vector<float>& levels, std::size_t columns, Point corner, Point size) {
        render::Picture picture{.size = {columns, levels.size() / columns}};
        for (const float level : levels) picture.pixels.push_back(srgb(colours.blend(level)));
        svg.image(corner, size, render::encode_png(picture));
    };
    paint(map.levels, map.columns, {left, top}, {right - left, bottom - top});
    std::vector<float> scale;
    for (int step = 100; step >= 0; --step) scale.push_back(static_cast<float>(step) / 100);
    paint(scale, 1, {right + 20, top}, {16, bottom - top});
    svg.text({right + 20, top - 16}, "unit² / Hz", "start", small_print);
    for (int decade = 0; decade <= PowerMap::decades; ++decade) {
        svg.text({right + 42, std::lerp(top, bottom, decade / PowerMap::decades)},
                 fmt::format("{:.2g}", map.peak * std::pow(10, -decade)), "start");
    }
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
    Svg svg;
    draw_title(svg, title, "the mean of " + describe(mean));
    draw_mean(svg, mean);
    if (spectrogram == nullptr) return svg.document({width, bottom + below_plot});
    Svg lower;
    draw_spectrogram(lower, *spectrogram, interval);
    svg.insert({0, bottom + 20}, lower);
    return svg.document({width, 2 * bottom + 20 + below_plot});
}

bool is_power_picture(const std::filesystem::path& file) {
    std::string head(std::size_t{1} << 16U, '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head.starts_with("<svg xmlns='http://www.w3.org/2000/svg' width='") &&
           head.find(" Hz between bins</text>") != std::string::npos;
}

std::string energy_picture(const std::string& title, std::span<const EnergySpectrum> spectra) {
    double peak = 0;
    for (const EnergySpectrum& spectrum : spectra) {
        for (const Shell& shell : std::span(spectrum.shells).subspan(1))
            peak = std::max(peak, shell.energy());
    }
    const EnergySpectrum& last = spectra.back();
    const Axis x = logarithmic_axis({last.shells[1].wavenumber, last.shells.back().wavenumber}, left, right);
    const Axis y = density_axis(0, peak);
    Svg svg;
    draw_title(svg, title);
    const double edge = x.place(std::max(last.resolved_wavenumber(), x.range.low));
    svg.rectangle({edge, top}, {right - edge, bottom - top}, "#f0f0f0");
    svg.text({right, top - 10},
             fmt::format("smoothed by the kernel or the grid past {:.3g} rad/m", last.resolved_wavenumber()),
             "end", small_print);
    draw_y_axis(svg, y, x, "E(k) (m³/s²)");
    draw_x_axis(svg, x, bottom, "wavenumber k (rad/m)");

    Point key{right + 14, top + 6};
    const auto draw = [&](const EnergySpectrum& spectrum, auto part, std::string_view colour,
                          const std::string& name) {
        std::vector<Point> curve;
        for (const Shell& shell : std::span(spectrum.shells).subspan(1))
            curve.push_back(point_at(x, y, shell.wavenumber, std::invoke(part, shell)));
        svg.curve(curve, colour);
        svg.line(key, {key.x + 16, key.y}, colour, 3);
        svg.text({key.x + 22, key.y}, name, "start");
        key.y += 20;
    };
    const render::ColourMap colours("ocean");
    for (std::size_t age = spectra.size(); const EnergySpectrum& spectrum : spectra) {
        const float shade = 0.9F * static_cast<float>(--age) / static_cast<float>(spectra.size());
        draw(spectrum, &Shell::energy, hex(colours.blend(shade)), fmt::format("t = {:.4g} s", spectrum.time));
    }
    draw(last, &Shell::compressive, accent, "compressive part");
    return svg.document({width, bottom + below_plot});
}

}  // namespace spume::spectrum
