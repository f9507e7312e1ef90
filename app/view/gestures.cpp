#include "app/view/gestures.hpp"

#include <glm/glm.hpp>

#include "render/points.hpp"

namespace spume::view {
namespace {

render::Camera camera_of(const Desk& desk) {
    return {desk.painter->scene(), desk.view.camera, desk.painter->shot().size};
}

void pick(glm::ivec2 pixel, Desk& desk) {
    desk.wishes.cloud.watched.reset();
    if (const auto particle = desk.painter->particle_at(pixel))
        desk.wishes.cloud.watched = desk.painter->ids()[*particle];
}

}  // namespace

void Gestures::follow(const Input& input, Desk& desk) {
    const glm::dvec2 pixel = input.place * glm::dvec2(render::point(ImGui::GetIO().DisplayFramebufferScale));
    const bool is_in_picture = !ImGui::GetIO().WantCaptureMouse &&
                               glm::all(glm::lessThan(pixel, glm::dvec2(desk.painter->shot().size)));
    if (input.kind == Input::scroll && is_in_picture)
        desk.view.camera = camera_of(desk).zoomed(input.notches, pixel);
    if (input.kind == Input::press && is_in_picture) {
        drag_ = !input.main_button ? Drag::pan : input.shift ? Drag::stir : Drag::click;
        pixel_ = pixel;
    }
    if (input.kind == Input::move) drag_to(pixel, desk);
    if (input.kind == Input::release && std::exchange(drag_, Drag::none) == Drag::click) pick(pixel_, desk);
}

void Gestures::drag_to(glm::dvec2 pixel, Desk& desk) {
    constexpr double tremor = 4;  // pixels
    if (drag_ == Drag::click && glm::distance(pixel, pixel_) < tremor) return;
    if (drag_ == Drag::click) drag_ = Drag::orbit;
    if (drag_ == Drag::orbit) desk.view.camera = camera_of(desk).orbited(pixel - pixel_);
    if (drag_ == Drag::pan) desk.view.camera = camera_of(desk).panned(pixel - pixel_);
    pixel_ = pixel;
}

// The rod lies along the line of sight, so it stirs whatever the user sees under the pointer.
void Gestures::move_rod(Desk& desk) {
    const double seconds = std::exchange(rod_age_, {}).seconds();
    const std::optional<Stirrer> last = std::exchange(desk.wishes.stirrer, std::nullopt);
    if (drag_ != Drag::stir || !desk.status.solver) return;
    const render::Camera camera = camera_of(desk);
    Stirrer rod{.point = camera.point_at(pixel_, camera.target())};
    rod.direction = camera.sight_towards(rod.point);
    rod.radius = std::max(0.08 * desk.painter->shot().size.y / camera.pixels_per_metre(rod.point),
                          3 * desk.painter->scene().spacing);
    constexpr double smoothing = 0.1;  // s
    if (last) rod.velocity = (smoothing * last->velocity + rod.point - last->point) / (smoothing + seconds);
    desk.wishes.stirrer = rod;
}

}  // namespace spume::view
