#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "app/shipped_scenes.hpp"
#include "app/view/actions.hpp"
#include "app/view/panels.hpp"
#include "render/points.hpp"
#include "sim/core/units.hpp"

namespace spume::view {
namespace {

void list_scenes(UiState& ui) {
    static const std::vector<ShippedScene> scenes = shipped_scenes();
    heading("Open a scene");
    say("Choose one, or drop a scene or a run's folder on this window.", colours::quiet_text);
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
    fact("Click", "Read a particle, or enlarge a plot");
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

void ring(const UiState& ui, glm::vec2 size, const Vec3& centre, double radius) {
    const render::Camera camera(ui.renderer->scene(), ui.view.camera, size);
    const std::optional<glm::dvec2> place = camera.pixel_of(centre);
    if (!place) return;
    const float points = std::max(static_cast<float>(radius * camera.pixels_per_metre(centre)), lines(0.4F));
    panel("rings", {.size = size},
          ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing,
          [&] {
              ImGui::GetWindowDrawList()->AddCircle(render::im(*place), points, colours::panel, 48,
                                                    lines(0.22F));
              ImGui::GetWindowDrawList()->AddCircle(render::im(*place), points, IM_COL32_WHITE, 48,
                                                    lines(0.1F));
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
    if (ui.sheet == Sheet::keys) {
        card("keys", {middle, width(24), {0.5, 0.5}}, list_keys);
    } else if (ui.sheet == Sheet::scenes || (!ui.renderer && !ui.status.busy && !ui.status.error)) {
        card("scenes", {middle, width(34), {0.5, 0.5}}, [&] { list_scenes(ui); });
    } else if (const std::optional<Error>& error = ui.status.error) {
        card("error", {{size.x / 2, lines(3)}, width(36), {0.5, 0}}, [&] { explain(ui, *error); });
    } else if (!ui.renderer) {
        card("opening", {size / 2.0F, width(12), {0.5, 0.5}}, [] { say("Setting the scene up…"); });
    }
}

}  // namespace spume::view
