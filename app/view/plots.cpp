#include "app/view/panels.hpp"

#include <fmt/format.h>

#include <cmath>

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

Interval times_shown(const UiState& ui) {
    const Status& status = ui.status;
    const double end = status.end > 0 ? status.end : status.scene->time.end;
    if (time_axis_of(ui) == TimeAxis::latest)
        return {std::max(status.time - end / 10, 0.0), std::max(status.time, end / 10)};
    // It grows in round steps, so that the curves stand still.
    const double reached = round_number_from(std::max(status.time, end / 50));
    if (status.time > end) return {0, reached};
    return {0, time_axis_of(ui) == TimeAxis::whole ? end : std::min(reached, end)};
}

Plot time_plot(std::string title, const UiState& ui) {
    return {.title = std::move(title), .x = {"t", "s", times_shown(ui)}, .cursors = {ui.status.time}};
}

// The plots are rebuilt for every frame, so a long history is thinned to the extremes of each stretch of it.
template <class ValueOf>
void add_line(Plot& plot, std::string name, std::span<const Sample> history, ValueOf value_of) {
    constexpr std::ptrdiff_t most_stretches = 500;
    const Interval times = plot.x.range.value_or(Interval{});
    const auto first = std::ranges::lower_bound(history, times.low, {}, &Sample::time);
    const auto end = std::ranges::upper_bound(history, times.high * (1 + 1e-9), {}, &Sample::time);
    const std::ptrdiff_t stride = 1 + (end - first) / most_stretches;
    plot::Line line{.name = std::move(name), .colour = curve_colour(plot.lines.size())};
    for (auto start = first; start < end; start += std::min(stride, end - start)) {
        const auto [least, most] =
            std::ranges::minmax_element(start, start + std::min(stride, end - start), {}, value_of);
        for (const auto sample : {std::min(least, most), std::max(least, most)}) {
            if (!line.x.empty() && line.x.back() == sample->time) continue;
            line.x.push_back(sample->time);
            line.y.push_back(value_of(*sample));
        }
    }
    plot.lines.push_back(std::move(line));
}

// Columns of one quantity share a plot.
std::vector<Plot> probe_plots(const UiState& ui) {
    const Status& status = ui.status;
    const Scene& scene = *status.scene;
    std::vector<Plot> plots;
    std::span<const Sample> history = ui.history;
    for (std::size_t index = 0, column = 0; const Probe& probe : scene.probes) {
        const bool is_selected = ui.editor.selected == edit::Item{edit::Item::probes, index};
        if (index++ == status.recorded_probes && status.measured)
            std::tie(history, column) = std::pair(std::span(*status.measured), 0);
        for (std::size_t place = 0; const std::string& name : probe_columns(probe, scene.dimensions)) {
            const std::string quantity = quantity_of(probe, place++, scene);
            auto plot = std::ranges::find(plots, quantity, &Plot::title);
            if (plot == plots.end()) plot = plots.insert(plot, time_plot(quantity, ui));
            plot->y.includes_zero = has_true_zero(probe);
            add_line(*plot, name, history,
                     [at = column++](const Sample& sample) { return sample.probes.at(at).value_or(NAN); });
            // A crowded legend has room for the first alone.
            if (is_selected) std::ranges::rotate(plot->lines, plot->lines.end() - 1);
        }
    }
    return plots;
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

Plot spectrogram_plot(const std::string& name, const PowerMap* map, const UiState& ui) {
    Plot plot = time_plot(name + ": spectrogram (Hz)", ui);
    if (map != nullptr && time_axis_of(ui) == TimeAxis::latest)
        plot.x.range = Interval{0, std::max(ui.status.time, map->times.high)};
    if (map == nullptr) return {.title = plot.title, .placeholder = "too few samples"};
    plot.y.range = {0, map->frequencies.high};
    plot.heat_map = {map->times, map->frequencies, map->columns, map->levels};
    return plot;
}

}  // namespace

TimeAxis time_axis_of(const UiState& ui) {
    return ui.time_axis.value_or(ui.status.solver ? TimeAxis::so_far : TimeAxis::whole);
}

std::vector<Plot> plots_of(const UiState& ui) {
    const Scene& scene = *ui.status.scene;
    std::vector<Plot> plots = probe_plots(ui);
    for (std::size_t index = 0; index < scene.spectra.size(); ++index) {
        const Spectrum& spectrum = scene.spectra[index];
        plots.push_back(spectrum.is_of_field()
                            ? energy_spectrum_plot(spectrum.name, ui.status.spectra.at(index).get())
                            : spectrogram_plot(spectrum.name, ui.spectrograms.map(index), ui));
    }
    const auto begin = [&](const char* title) {
        plots.emplace_back(time_plot(title, ui)).y.includes_zero = true;
    };
    const auto add = [&](const char* name, auto value_of) {
        add_line(plots.back(), name, ui.history, value_of);
    };
    begin(scene.dimensions == 3 ? "Energy (J)" : "Energy (J/m)");
    add("kinetic", [](const Sample& at) { return at.totals.kinetic_energy; });
    add("potential", [](const Sample& at) { return at.totals.potential_energy; });
    add("total", [](const Sample& at) { return at.totals.kinetic_energy + at.totals.potential_energy; });
    if (!scene.is_implicit()) return plots;
    begin("Iterations");
    add("a step", [](const Sample& at) { return at.effort ? at.effort->iterations : NAN; });
    begin("Residual");
    add("largest", [](const Sample& at) { return at.effort ? at.effort->residual : NAN; });
    return plots;
}

}  // namespace spume::view
