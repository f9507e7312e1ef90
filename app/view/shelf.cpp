#include <fmt/format.h>

#include "app/view/panels.hpp"
#include "render/fonts.hpp"
#include "render/points.hpp"

namespace spume::view {
namespace {

void draw_plots(UiState& ui) {
    ui.spectrograms.update(ui.status.scene, ui.history, ui.status.phase == Phase::playing);
    const std::vector<plot::Plot> plots = plots_of(ui);
    const auto enlarged = std::ranges::find(plots, ui.enlarged_plot, &plot::Plot::title);
    const auto shown = enlarged == plots.end() ? std::span(plots) : std::span(enlarged, 1);
    const glm::vec2 size(share_of_row(static_cast<int>(shown.size())), ImGui::GetContentRegionAvail().y);
    for (const plot::Plot& plot : shown) {
        if (plot_widget(plot, size)) ui.enlarged_plot = ui.enlarged_plot == plot.title ? "" : plot.title;
        ImGui::SameLine();
    }
}

// A progress bar, which in playback is also a slider.
void draw_time_line(UiState& ui, float width) {
    const Status& status = ui.status;
    ImGui::InvisibleButton("time", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    const glm::vec2 low = render::point(ImGui::GetItemRectMin());
    const glm::vec2 high = render::point(ImGui::GetItemRectMax());
    if (!status.solver && ImGui::IsItemActive())
        ui.session.seek(status.end * (ImGui::GetMousePos().x - low.x) / (high.x - low.x));

    const auto share = static_cast<float>(status.time < status.end ? status.time / status.end : 1);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(render::im(low), render::im(high), colours::well, rounding);
    list.AddRectFilled(render::im(low), {glm::mix(low.x, high.x, share), high.y}, colours::accent, rounding);
    const std::string text =
        status.busy ? "working…" : fmt::format("{:.4g} of {:g} s", status.time, status.end);
    render::write(list, text, (low + high) / 2.0F, {0.5, 0.5}, colours::text);
}

void draw_speed(UiState& ui) {
    static constexpr std::array speeds{0.01, 0.1, 0.25, 1.0, std::numeric_limits<double>::infinity()};
    static constexpr std::array<std::string_view, speeds.size()> names{
        "at most 0.01×", "at most 0.1×", "at most 0.25×", "at most 1×", "no limit"};
    const std::size_t now = std::ranges::find(speeds, ui.controls.speed) - speeds.begin();
    if (const auto chosen = menu("##speed", names, now, lines(7.2F))) ui.controls.speed = speeds.at(*chosen);
}

void draw_transport(UiState& ui) {
    const bool is_playing = ui.status.phase == Phase::playing;
    key_button(ui, is_playing ? "Pause###play" : "Play###play", "Space", lines(3.6F), !is_playing);
    ImGui::SameLine();
    key_button(ui, "Step", "Right", lines(3));
    ImGui::SameLine();
    key_button(ui, "Reset", "R", lines(3));
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    if (room < lines(22)) return draw_time_line(ui, room);
    draw_time_line(ui, room - lines(15));
    ImGui::SameLine();
    draw_speed(ui);
    ImGui::SameLine();
    if (ui.status.real_time_factor > 0)
        ImGui::Text("%.2g× real time", ui.status.real_time_factor);
    else
        ImGui::NewLine();
}

}  // namespace

void draw_shelf(UiState& ui, const Placement& placement) {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse;
    panel("shelf", placement, flags, [&] {
        draw_transport(ui);
        ImGui::Spacing();
        if (ui.status.scene) draw_plots(ui);
    });
}

}  // namespace spume::view
