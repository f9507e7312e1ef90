#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "app/shipped_scenes.hpp"
#include "app/view/actions.hpp"
#include "app/view/editing.hpp"
#include "app/view/panels.hpp"
#include "app/view/saving.hpp"
#include "render/points.hpp"
#include "sim/core/units.hpp"

namespace spume::view {
namespace {

void list_scenes(UiState& ui) {
    static const std::vector<ShippedScene> scenes = shipped_scenes();
    heading("Open a scene");
    say("Choose one, or drop a scene, a run's folder or a mesh on this window.", colours::quiet_text);
    key_button(ui, "New scene", "N", share_of_row(2));
    ImGui::SameLine();
    if (ImGui::Button("New scene in 2D", {share_of_row(1), 0})) start_new_scene(ui, 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ShippedScene& scene : scenes) {
        ImGui::Spacing();
        ImGui::Separator();
        ImGui::Spacing();
        ImGui::BeginGroup();
        heading(scene.name());
        say(scene.description, colours::quiet_text);
        ImGui::EndGroup();
        const ImVec2 low{ImGui::GetWindowPos().x, ImGui::GetItemRectMin().y - lines(0.6F)};
        const ImVec2 high{low.x + ImGui::GetWindowWidth(), ImGui::GetItemRectMax().y + lines(0.6F)};
        if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(low, high)) continue;
        list.AddRectFilled(low, high, IM_COL32(255, 255, 255, 18));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) open(ui, scene.file);
    }
}

void list_keys() {
    heading("Mouse");
    fact("Drag", "Orbit; in 2D, pan");
    fact("Right drag", "Pan");
    fact("Wheel", "Zoom");
    fact("Click", "Read a particle, select, or enlarge a plot");
    fact("Shift+drag", "Stir the fluid");
    ImGui::Spacing();
    heading("Keys");
    for (const Action& action : actions()) fact(action.key, action.description);
}

void explain(UiState& ui, const Error& error) {
    const bool has_diverged = error.code() == ExitCode::diverged;
    const bool is_input = error.code() == ExitCode::bad_input;
    heading(has_diverged ? "The run has diverged"
            : is_input   ? "That was not accepted"
                         : "That did not work",
            colours::alarm);
    say(error.what());
    ImGui::Spacing();
    has_diverged ? key_button(ui, "Start again", "R") : key_button(ui, "Close", "Esc");
}

void ask_to_replace(UiState& ui) {
    heading("Replace " + ui.editor.file + "?");
    say("It is there already. Of a scene's comments, only those at its top are saved.");
    ImGui::Spacing();
    if (ImGui::Button("Replace", {share_of_row(2), 0})) save_scene_as(ui, ui.editor.file, true);
    ImGui::SameLine();
    key_button(ui, "Keep it", "Esc", share_of_row(1));
}

void over_picture(glm::vec2 size, const std::function<void(ImDrawList&)>& draw) {
    panel("overlay", {.size = size},
          ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing,
          [&] { draw(*ImGui::GetWindowDrawList()); });
}

void ring(const UiState& ui, glm::vec2 size, const Vec3& centre, double radius) {
    const render::Camera camera(ui.renderer->scene(), ui.view.camera, size);
    const std::optional<glm::dvec2> place = camera.pixel_of(centre);
    if (!place) return;
    const float points = std::max(static_cast<float>(radius * camera.pixels_per_metre(centre)), lines(0.4F));
    over_picture(size, [&](ImDrawList& list) {
        list.AddCircle(render::im(*place), points, colours::panel, 48, lines(0.22F));
        list.AddCircle(render::im(*place), points, IM_COL32_WHITE, 48, lines(0.1F));
    });
}

void read_out(const ParticleReading& particle, int dimensions) {
    heading(fmt::format("Particle {}", particle.id));
    fact("Position (m)", format_point(particle.position, dimensions));
    fact("Velocity (m/s)", format_point(particle.velocity, dimensions));
    fact("Speed (m/s)", fmt::format("{:.4g}", glm::length(particle.velocity)));
    fact("Pressure (Pa)", fmt::format("{:.5g}", particle.pressure));
    fact("Density (kg/m³)", fmt::format("{:.6g}", particle.density));
    if (particle.temperature) fact("Temperature (K)", fmt::format("{:.5g}", *particle.temperature));
}

}  // namespace

void draw_cards(UiState& ui, glm::vec2 size) {
    const float margin = lines(0.8F);
    const auto width = [&](float count) { return glm::vec2(std::min(lines(count), size.x), 0); };
    if (ui.renderer && ui.renderer->shot().size.x > 0)
        over_picture(size, [&](ImDrawList& list) { draw_selection(ui, list); });
    if (ui.tool != Tool::none) {
        constexpr std::array hints{"", "Click where the gauge is to stand",
                                   "Click where the pressure is to be read",
                                   "Click where the section is to cross the flow"};
        card(
            "tool", {{size.x / 2, margin}, width(21), {0.5, 0}},
            [&] { say(hints.at(static_cast<std::size_t>(ui.tool))); }, ImGuiWindowFlags_NoInputs);
    }
    if (const std::optional<Stirrer>& rod = ui.controls.stirrer) ring(ui, size, rod->point, rod->radius / 2);
    if (const std::optional<ParticleReading>& particle = ui.watched; particle && ui.controls.cloud.watched) {
        const Scene& scene = ui.renderer->scene();
        ring(ui, size, particle->position, scene.spacing);
        card(
            "particle", {{size.x - margin, margin}, width(19), {1, 0}},
            [&] { read_out(*particle, scene.dimensions); }, ImGuiWindowFlags_NoInputs);
    }
    if (!ui.notice.empty() && ui.notice_age.seconds() < 5) {
        card(
            "notice", {{size.x / 2, size.y - lines(4.6F)}, width(25), {0.5, 1}}, [&] { say(ui.notice); },
            ImGuiWindowFlags_NoInputs);
    }
    // In a small window, a list needs all of its height.
    const glm::vec2 middle = (size.y < lines(32) ? render::point(ImGui::GetIO().DisplaySize) : size) / 2.0F;
    if (ui.editor.asks_to_replace) {
        card("replace", {middle, width(24), {0.5, 0.5}}, [&] { ask_to_replace(ui); });
    } else if (ui.sheet == Sheet::keys) {
        card("keys", {render::point(ImGui::GetIO().DisplaySize) / 2.0F, width(27), {0.5, 0.5}}, list_keys);
    } else if (ui.sheet == Sheet::scenes || (!ui.renderer && !ui.status.busy && !ui.status.error)) {
        card("scenes", {middle, width(34), {0.5, 0.5}}, [&] { list_scenes(ui); });
    } else if (const std::optional<Error>& error = ui.status.error) {
        card("error", {{size.x / 2, lines(3)}, width(36), {0.5, 0}}, [&] { explain(ui, *error); });
    } else if (!ui.renderer) {
        card("opening", {size / 2.0F, width(12), {0.5, 0.5}}, [] { say("Setting the scene up…"); });
    }
}

}  // namespace spume::view
