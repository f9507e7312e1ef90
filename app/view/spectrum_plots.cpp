#include "app/view/spectrum_plots.hpp"

#include <fmt/format.h>

#include "app/view/plot_frame.hpp"
#include "app/view/theme.hpp"
#include "render/colour_map.hpp"
#include "render/points.hpp"

namespace spume::view {
namespace {

void show_values(PlotFrame& frame, std::span<const Shell> shells, double time) {
    const double wavenumber = frame.x_under_pointer() - shells.front().wavenumber / 2;
    const Shell& shell =
        *std::min(std::ranges::lower_bound(shells, wavenumber, {}, &Shell::wavenumber), shells.end() - 1);
    frame.draw_upright(shell.wavenumber, colours::text);
    ImGui::BeginTooltip();
    ImGui::Text("k = %.4g rad/m at t = %g s", shell.wavenumber, time);
    ImGui::TextColored(ImColor(curve_colour(0)), "solenoidal: %.4g", shell.solenoidal);
    ImGui::TextColored(ImColor(curve_colour(1)), "compressive: %.4g", shell.compressive);
    if (!shell.is_resolved) ImGui::TextUnformatted("smoothed by the kernel or the grid");
    ImGui::EndTooltip();
}

}  // namespace

bool draw_energy_spectrum(const std::string& title, const EnergySpectrum* spectrum, glm::vec2 size) {
    PlotFrame frame(title, {"solenoidal", "compressive"}, size);
    const auto shells = spectrum != nullptr && spectrum->shells.size() > 2
                            ? std::span(spectrum->shells).subspan(1)
                            : std::span<const Shell>();
    const double peak = shells.empty() ? 0 : std::ranges::max(shells, {}, &Shell::energy).energy();
    if (spectrum == nullptr || !std::isnormal(peak)) {
        frame.say(shells.empty() ? "none" : "at rest");
        return frame.is_clicked();
    }
    // Whole decades keep the axis still.
    const double top = std::pow(10, std::ceil(std::log10(peak)));
    const Interval energies{1e-9 * top, top};
    const Interval wavenumbers{shells.front().wavenumber, shells.back().wavenumber};
    frame.draw_axes({wavenumbers, true}, {energies, true}, "k", "rad/m");
    frame.fill({spectrum->resolved_wavenumber(), wavenumbers.high}, energies, IM_COL32(255, 255, 255, 20));
    for (std::size_t curve = 0; double Shell::* const part : {&Shell::solenoidal, &Shell::compressive}) {
        for (const Shell& shell : shells) frame.line_to(shell.wavenumber, shell.*part);
        frame.stroke(curve++);
    }
    if (ImGui::IsItemHovered()) show_values(frame, shells, spectrum->time);
    return frame.is_clicked();
}

bool draw_spectrogram(const std::string& title, const PowerMap* map, const TimeAxis& time, glm::vec2 size) {
    PlotFrame frame(title, {}, size);
    if (map == nullptr) {
        frame.say("too few samples");
        return frame.is_clicked();
    }
    static const render::ColourMap ember("ember");
    const auto part_of = [](Interval whole, std::size_t index, std::size_t parts) {
        const auto edge = [&](std::size_t at) {
            return std::lerp(std::max(whole.low, 0.0), whole.high,
                             static_cast<double>(at) / static_cast<double>(parts));
        };
        return Interval{edge(index), edge(index + 1)};
    };
    frame.draw_axes({{0, time.end}}, {{0, map->frequencies.high}}, "t", "s");
    for (std::size_t cell = 0; cell < map->levels.size(); ++cell) {
        frame.fill(part_of(map->times, cell % map->columns, map->columns),
                   part_of(map->frequencies, map->rows - 1 - cell / map->columns, map->rows),
                   render::im_colour(ember.blend(map->levels[cell])));
    }
    frame.draw_upright(time.now, colours::quiet_text);
    return frame.is_clicked();
}

}  // namespace spume::view
