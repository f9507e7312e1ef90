#include "app/view/gestures.hpp"

#include <glm/glm.hpp>

#include "render/points.hpp"

namespace spume::view {
namespace {

render::Camera camera_of(const UiState& ui) {
    return {ui.renderer->scene(), ui.view.camera, ui.renderer->shot().size};
}

void pick(glm::ivec2 pixel, UiState& ui) {
    ui.controls.cloud.watched.reset();
    if (const auto particle = ui.renderer->particle_at(pixel))
        ui.controls.cloud.watched = ui.renderer->ids()[*particle];
}

}  // namespace

void Gestures::follow(const Input& input, UiState& ui) {
    const glm::dvec2 pixel = input.place * glm::dvec2(render::point(ImGui::GetIO().DisplayFramebufferScale));
    const bool is_in_picture = !ImGui::GetIO().WantCaptureMouse &&
                               glm::all(glm::lessThan(pixel, glm::dvec2(ui.renderer->shot().size)));
    if (input.kind == Input::scroll && is_in_picture)
        ui.view.camera = camera_of(ui).zoomed(input.notches, pixel);
    if (input.kind == Input::press && is_in_picture) {
        drag_ = !input.main_button ? Drag::pan : input.shift ? Drag::stir : Drag::click;
        pixel_ = pixel;
        grip_ = input.place;
        if (const auto handle = handle_at(grip_, ui); handle && drag_ == Drag::click && ui.tool == Tool::none)
            std::tie(drag_, handle_) = std::pair(Drag::handle, *handle);
    }
    if (input.kind == Input::move) drag_to(pixel, ui);
    if (input.kind == Input::move && drag_ == Drag::handle) drag_handle(handle_, input.place - grip_, ui);
    if (input.kind != Input::release) return;
    const Drag ended = std::exchange(drag_, Drag::none);
    if (ended == Drag::handle && ui.editor.dragged) fit_selected_to(*ui.editor.dragged, ui);
    if (ended != Drag::click) return;
    if (ui.tool != Tool::none) return use_tool_at(grip_, ui);
    ui.editor.is_open ? select_at(grip_, ui) : pick(pixel_, ui);
}

void Gestures::drag_to(glm::dvec2 pixel, UiState& ui) {
    constexpr double tremor = 4;  // pixels
    if (drag_ == Drag::click && glm::distance(pixel, pixel_) < tremor) return;
    if (drag_ == Drag::click) drag_ = Drag::orbit;
    if (drag_ == Drag::orbit) ui.view.camera = camera_of(ui).orbited(pixel - pixel_);
    if (drag_ == Drag::pan) ui.view.camera = camera_of(ui).panned(pixel - pixel_);
    pixel_ = pixel;
}

// The rod lies along the line of sight, so it stirs whatever the user sees under the pointer.
void Gestures::move_rod(UiState& ui) {
    // The scene has refused a drag.
    if (ui.status.error && !ui.status.busy && drag_ != Drag::handle) ui.editor.dragged.reset();
    const double seconds = std::exchange(rod_age_, {}).seconds();
    const std::optional<Stirrer> last = std::exchange(ui.controls.stirrer, std::nullopt);
    if (drag_ != Drag::stir || !ui.status.solver) return;
    const render::Camera camera = camera_of(ui);
    Stirrer rod{.point = camera.point_at(pixel_, camera.target())};
    rod.direction = camera.sight_towards(rod.point);
    rod.radius = std::max(0.08 * ui.renderer->shot().size.y / camera.pixels_per_metre(rod.point),
                          3 * ui.renderer->scene().spacing);
    constexpr double smoothing = 0.1;  // s
    if (last) rod.velocity = (smoothing * last->velocity + rod.point - last->point) / (smoothing + seconds);
    ui.controls.stirrer = rod;
}

}  // namespace spume::view
