#include <fmt/format.h>

#include "app/view/panels.hpp"
#include "app/view/plot.hpp"
#include "app/view/spectrum_plots.hpp"
#include "render/lettering.hpp"
#include "render/points.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::view {
namespace {

// One for each kind of probe that the scene has, one for the energy, and two for an implicit solve.
std::vector<Plot> plots_of(const Scene& scene) {
    std::vector<Plot> plots;
    for (int kind = 0; kind <= static_cast<int>(ProbeKind::pose); ++kind)
        plots.push_back({quantity_of(static_cast<ProbeKind>(kind), false, scene.dimensions)});
    for (const ProbeKind kind : {ProbeKind::force, ProbeKind::pose})
        plots.push_back({quantity_of(kind, true, scene.dimensions)});
    std::size_t column = 0;
    for (const Probe& probe : scene.probes) {
        for (int place = 0; std::string & name : probe_columns(probe, scene.dimensions)) {
            const std::size_t plot =
                static_cast<std::size_t>(probe.kind) + (place++ < scene.dimensions ? 0 : 2);
            plots.at(plot).curves.push_back({std::move(name), [index = column++](const Sample& sample) {
                                                 return sample.probes.at(index);
                                             }});
        }
    }
    std::erase_if(plots, [](const Plot& plot) { return plot.curves.empty(); });
    plots.push_back({scene.dimensions == 3 ? "Energy (J)" : "Energy (J/m)",
                     {{"kinetic", [](const Sample& at) { return at.totals.kinetic_energy; }},
                      {"potential", [](const Sample& at) { return at.totals.potential_energy; }},
                      {"total", [](const Sample& at) {
                           return at.totals.kinetic_energy + at.totals.potential_energy;
                       }}}});
    if (!scene.is_implicit()) return plots;
    const auto of_solve = [](double SolveEffort::* member) {
        return [member](const Sample& at) {
            return at.effort ? std::optional(*at.effort.*member) : std::nullopt;
        };
    };
    plots.push_back({"Iterations", {{"a step", of_solve(&SolveEffort::iterations)}}});
    plots.push_back({"Residual", {{"largest", of_solve(&SolveEffort::residual)}}});
    return plots;
}

struct Tile {
    std::string title;
    std::function<bool(glm::vec2 size)> draw;  // says whether it was clicked
};

Tile spectrum_tile(const Desk& desk, const Spectrum& spectrum, std::size_t index, const TimeAxis& time) {
    if (spectrum.is_of_field()) {
        const std::string title = spectrum.name + ": E(k) (m³/s²)";
        const EnergySpectrum* energy = desk.status.spectra.at(index).get();
        return {title, [=](glm::vec2 size) { return draw_energy_spectrum(title, energy, size); }};
    }
    const std::string title = spectrum.name + ": spectrogram (Hz)";
    const PowerMap* map = desk.spectrograms.map(index);
    return {title, [=](glm::vec2 size) { return draw_spectrogram(title, map, time, size); }};
}

void draw_plots(Desk& desk, const Scene& scene) {
    const Status& status = desk.status;
    const double end = status.time > status.end ? round_number_from(status.time) : status.end;
    const TimeAxis time{status.time, end > 0 ? end : scene.time.end};
    desk.spectrograms.update(status.scene, desk.history, status.phase == Phase::playing);

    std::vector<Tile> tiles;
    for (const Plot& plot : plots_of(scene))
        tiles.push_back(
            {plot.title, [&, plot](glm::vec2 size) { return draw_plot(plot, desk.history, time, size); }});
    for (std::size_t index = 0; index < scene.spectra.size(); ++index)
        tiles.push_back(spectrum_tile(desk, scene.spectra[index], index, time));
    if (const auto enlarged = std::ranges::find(tiles, desk.enlarged_plot, &Tile::title);
        enlarged != tiles.end())
        tiles = {*enlarged};

    const glm::vec2 size(share_of_row(static_cast<int>(tiles.size())), ImGui::GetContentRegionAvail().y);
    for (const Tile& tile : tiles) {
        if (tile.draw(size)) desk.enlarged_plot = desk.enlarged_plot == tile.title ? "" : tile.title;
        ImGui::SameLine();
    }
}

// In playback it can be dragged.
void draw_time_line(Desk& desk, float width) {
    const Status& status = desk.status;
    ImGui::InvisibleButton("time", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    const glm::vec2 low = render::point(ImGui::GetItemRectMin());
    const glm::vec2 high = render::point(ImGui::GetItemRectMax());
    if (!status.solver && ImGui::IsItemActive())
        desk.session.seek(status.end * (ImGui::GetMousePos().x - low.x) / (high.x - low.x));

    const auto share = static_cast<float>(status.time < status.end ? status.time / status.end : 1);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(render::im(low), render::im(high), colours::well, rounding);
    list.AddRectFilled(render::im(low), {glm::mix(low.x, high.x, share), high.y}, colours::accent, rounding);
    const std::string text =
        status.busy ? "working…" : fmt::format("{:.4g} of {:g} s", status.time, status.end);
    render::write(list, text, (low + high) / 2.0F, {0.5, 0.5}, colours::text);
}

void draw_speed(Desk& desk) {
    static constexpr std::array speeds{0.01, 0.1, 0.25, 1.0, std::numeric_limits<double>::infinity()};
    static constexpr std::array<std::string_view, speeds.size()> names{
        "at most 0.01×", "at most 0.1×", "at most 0.25×", "at most 1×", "no limit"};
    const std::size_t now = std::ranges::find(speeds, desk.wishes.speed) - speeds.begin();
    if (const auto chosen = menu("##speed", names, now, lines(7.2F))) desk.wishes.speed = speeds.at(*chosen);
}

void draw_transport(Desk& desk) {
    const bool is_playing = desk.status.phase == Phase::playing;
    key_button(desk, is_playing ? "Pause###play" : "Play###play", "Space", lines(3.6F), !is_playing);
    ImGui::SameLine();
    key_button(desk, "Step", "Right", lines(3));
    ImGui::SameLine();
    key_button(desk, "Reset", "R", lines(3));
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    if (room < lines(22)) return draw_time_line(desk, room);
    draw_time_line(desk, room - lines(15));
    ImGui::SameLine();
    draw_speed(desk);
    ImGui::SameLine();
    if (desk.status.real_time_factor > 0)
        ImGui::Text("%.2g× real time", desk.status.real_time_factor);
    else
        ImGui::NewLine();
}

}  // namespace

void draw_shelf(Desk& desk, const Placement& placement) {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse;
    panel("shelf", placement, flags, [&] {
        draw_transport(desk);
        ImGui::Spacing();
        if (desk.status.scene) draw_plots(desk, *desk.status.scene);
    });
}

}  // namespace spume::view
