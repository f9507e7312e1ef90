#include <fmt/format.h>

#include "app/view/panels.hpp"
#include "render/fonts.hpp"
#include "render/points.hpp"

namespace spume::view {
namespace {

// Any narrower, and a plot has no room for its curve.
float least_plot_width() {
    return lines(12) + ImGui::GetStyle().ItemSpacing.x;
}

// Those that the user has chosen, and the first of the others while there is room.
std::vector<bool> shown_among(const std::vector<plot::Plot>& plots, const UiState& ui, float width) {
    auto room = std::max(static_cast<int>(width / least_plot_width()), 1);
    for (const plot::Plot& plot : plots)
        room -= ui.chosen_plots.contains(plot.title) && ui.chosen_plots.at(plot.title) ? 1 : 0;
    std::vector<bool> shown;
    shown.reserve(plots.size());
    for (const plot::Plot& plot : plots)
        shown.push_back(ui.chosen_plots.contains(plot.title) ? ui.chosen_plots.at(plot.title) : room-- > 0);
    return shown;
}

void draw_plots(UiState& ui, std::vector<plot::Plot> plots, const std::vector<bool>& shown) {
    const bool has_enlarged = std::ranges::count(plots, ui.enlarged_plot, &plot::Plot::title) > 0;
    std::vector<plot::Plot> row;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        if (has_enlarged ? plots[index].title == ui.enlarged_plot : shown[index])
            row.push_back(std::move(plots[index]));
    }
    const float width = std::max(share_of_row(std::max(static_cast<int>(row.size()), 1)), lines(12));
    ImGui::BeginChild("plots", {0, 0}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (ImGui::IsWindowHovered())
        ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * lines(4));
    const float height = ImGui::GetContentRegionAvail().y;
    for (const plot::Plot& plot : row) {
        if (plot_widget(plot, {width, height})) ui.enlarged_plot = has_enlarged ? "" : plot.title;
        ImGui::SameLine();
    }
    ImGui::EndChild();
}

void draw_plot_menu(UiState& ui, const std::vector<plot::Plot>& plots, const std::vector<bool>& shown) {
    if (ImGui::Button(
            fmt::format("Plots {}/{}###plots", std::ranges::count(shown, true), shown.size()).c_str(),
            {lines(4.8F), 0}))
        ImGui::OpenPopup("choice");
    ImGui::SetNextWindowPos(ImGui::GetItemRectMin(), ImGuiCond_Always, {0, 1});
    if (!ImGui::BeginPopup("choice")) return;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        bool is_shown = shown[index];
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Checkbox("", &is_shown)) {
            for (std::size_t other = 0; other < plots.size(); ++other)
                ui.chosen_plots[plots[other].title] = other == index ? is_shown : shown[other];
            ui.enlarged_plot.clear();
        }
        ImGui::PopID();
        ImGui::SameLine();
        ImGui::TextUnformatted(plots[index].title.c_str());
    }
    ImGui::Separator();
    constexpr std::array axes{"The time so far", "The latest tenth", "The whole run"};
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        if (ImGui::RadioButton(axes.at(axis), time_axis_of(ui) == static_cast<TimeAxis>(axis)))
            ui.time_axis = static_cast<TimeAxis>(axis);
    }
    close_list_on_escape();
    ImGui::EndPopup();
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

void draw_transport(UiState& ui, const std::function<void()>& plot_menu) {
    const bool is_playing = ui.status.phase == Phase::playing;
    key_button(ui, is_playing ? "Pause###play" : "Play###play", "Space", lines(3.6F), !is_playing);
    ImGui::SameLine();
    key_button(ui, "Step", "Right", lines(3));
    ImGui::SameLine();
    key_button(ui, "Reset", "R", lines(3));
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    const bool has_room = room >= lines(27);
    draw_time_line(ui, room - lines(has_room ? 19.5F : 5.3F));
    ImGui::SameLine();
    plot_menu();
    if (!has_room) return;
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
        if (ui.status.scene)
            ui.spectrograms.update(ui.status.scene, ui.history, ui.status.phase == Phase::playing);
        std::vector<plot::Plot> plots = ui.status.scene ? plots_of(ui) : std::vector<plot::Plot>{};
        const std::vector<bool> shown = shown_among(plots, ui, ImGui::GetContentRegionAvail().x);
        draw_transport(ui, [&] { draw_plot_menu(ui, plots, shown); });
        ImGui::Spacing();
        draw_plots(ui, std::move(plots), shown);
    });
}

}  // namespace spume::view
