#include "app/view/panels.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "app/report/spectrum_pictures.hpp"
#include "render/colour_map.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::view {
namespace {

using plot::Plot;

// Brightened for the dark panel.
plot::Colour curve_colour(std::size_t index) {
    static const render::ColourMap map("categories");
    return render::srgb(1.25F * map.stop(index));
}

// The axis spans the scene's duration, and grows in round steps if the run goes on past that.
Plot time_plot(std::string title, const Status& status) {
    const double end = status.time > status.end ? round_number_from(status.time) : status.end;
    return {.title = std::move(title),
            .x = {"t", "s", Interval{0, end > 0 ? end : status.scene->time.end}},
            .y = {.includes_zero = true},
            .cursors = {status.time}};
}

Plot energy_spectrum_plot(const std::string& name, const EnergySpectrum* latest) {
    const EnergySpectrum spectrum = latest != nullptr ? *latest : EnergySpectrum{};
    Plot plot{.title = name + ": E(k) (m³/s²)",
              .subtitle = fmt::format("at t = {:g} s", spectrum.time),
              .lines = {report::energy_line("solenoidal", spectrum, &Shell::solenoidal, curve_colour(0)),
                        report::energy_line("compressive", spectrum, &Shell::compressive, curve_colour(1))},
              .shaded_from = spectrum.resolved_wavenumber()};
    const std::vector<double>& wavenumbers = plot.lines.front().x;
    const double peak =
        wavenumbers.size() < 2
            ? 0
            : std::ranges::max(std::span(spectrum.shells).subspan(1), {}, &Shell::energy).energy();
    if (!std::isnormal(peak)) {
        plot.placeholder = wavenumbers.size() < 2 ? "none" : "at rest";
        return plot;
    }
    // Whole decades keep the axis still.
    const double top = std::pow(10, std::ceil(std::log10(peak)));
    plot.x = {"k", "rad/m", Interval{wavenumbers.front(), wavenumbers.back()}, true};
    plot.y = {.range = Interval{1e-9 * top, top}, .is_logarithmic = true};
    return plot;
}

Plot spectrogram_plot(const std::string& name, const PowerMap* map, const Status& status) {
    Plot plot = time_plot(name + ": spectrogram (Hz)", status);
    if (map == nullptr) return {.title = plot.title, .placeholder = "too few samples"};
    plot.y.range = {0, map->frequencies.high};
    plot.heat_map = {map->times, map->frequencies, map->columns, map->levels};
    return plot;
}

}  // namespace

std::vector<Plot> plots_of(const UiState& ui) {
    const Scene& scene = *ui.status.scene;
    // The plots are rebuilt for every frame, so a long history is thinned.
    const std::size_t values = ui.history.size() * (probe_columns(scene).size() + 3);
    const auto add_line = [&, stride = 1 + values / 400'000](Plot& plot, std::string name, auto value_of) {
        plot::Line line{.name = std::move(name), .colour = curve_colour(plot.lines.size())};
        for (std::size_t index = 0; index < ui.history.size(); index += stride) {
            line.x.push_back(ui.history[index].time);
            line.y.push_back(value_of(ui.history[index]));
        }
        plot.lines.push_back(std::move(line));
    };

    // Columns of one kind, and with one unit, share a plot.
    std::map<std::pair<ProbeKind, std::string>, Plot> probes;
    for (std::size_t column = 0; const Probe& probe : scene.probes) {
        for (std::size_t place = 0; const std::string& name : probe_columns(probe, scene.dimensions)) {
            const std::string quantity = quantity_of(probe, place++, scene);
            add_line(probes.try_emplace({probe.kind, quantity}, time_plot(quantity, ui.status)).first->second,
                     name,
                     [index = column++](const Sample& at) { return at.probes.at(index).value_or(NAN); });
        }
    }
    std::vector<Plot> plots;
    plots.reserve(probes.size());
    for (auto& [kind, plot] : probes) plots.push_back(std::move(plot));

    plots.push_back(time_plot(scene.dimensions == 3 ? "Energy (J)" : "Energy (J/m)", ui.status));
    add_line(plots.back(), "kinetic", [](const Sample& at) { return at.totals.kinetic_energy; });
    add_line(plots.back(), "potential", [](const Sample& at) { return at.totals.potential_energy; });
    add_line(plots.back(), "total",
             [](const Sample& at) { return at.totals.kinetic_energy + at.totals.potential_energy; });
    if (scene.is_implicit()) {
        plots.push_back(time_plot("Iterations", ui.status));
        add_line(plots.back(), "a step",
                 [](const Sample& at) { return at.effort ? at.effort->iterations : NAN; });
        plots.push_back(time_plot("Residual", ui.status));
        add_line(plots.back(), "largest",
                 [](const Sample& at) { return at.effort ? at.effort->residual : NAN; });
    }
    for (std::size_t index = 0; index < scene.spectra.size(); ++index) {
        const Spectrum& spectrum = scene.spectra[index];
        plots.push_back(spectrum.is_of_field()
                            ? energy_spectrum_plot(spectrum.name, ui.status.spectra.at(index).get())
                            : spectrogram_plot(spectrum.name, ui.spectrograms.map(index), ui.status));
    }
    return plots;
}

}  // namespace spume::view
