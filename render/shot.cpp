#include "render/shot.hpp"

#include <algorithm>
#include <glm/glm.hpp>

#include "sim/core/round_numbers.hpp"

namespace spume::render {
namespace {

View view_from(const Camera& camera, const Shot& shot, const Scene& scene) {
    // Without perspective, the eye need only be clear of the particles.
    const Vec3 eye =
        camera.is_flat() ? camera.target() - 1000 * scene.spacing * camera.forward() : camera.eye();
    const double scale = camera.is_flat() ? camera.pixels_per_metre(camera.target()) : camera.focal_length();
    return {.eye = {eye - scene.origin(), 0},
            .right = {camera.right(), 0},
            .up = {camera.up(), 0},
            .forward = {camera.forward(), 0},
            .size = shot.size * shot.samples,
            .scale = static_cast<float>(scale * shot.samples),
            .perspective = camera.is_flat() ? 0U : 1U};
}

// The key light stays over the camera's left shoulder.
View light_on(const Box& box, const Camera& camera, const Scene& scene) {
    constexpr int side = 1024;
    const Vec3 ahead = glm::cross(Vec3(0, 0, 1), camera.right());
    const Vec3 forward = glm::normalize(0.55 * camera.right() + 0.25 * ahead - Vec3(0, 0, 1));
    const Vec3 right = glm::normalize(glm::cross(forward, ahead));
    const double diameter = 1.1 * glm::distance(box.min, box.max) + 4 * scene.spacing;
    return {.eye = {(box.min + box.max) / 2.0 - 2 * diameter * forward - scene.origin(), 0},
            .right = {right, 0},
            .up = {glm::cross(right, forward), 0},
            .forward = {forward, 0},
            .size = {side, side},
            .scale = static_cast<float>(side / diameter)};
}

// Every particle adds to every pixel that it covers, so pixels are made no finer than the fluid's detail.
View coarsened(View view, double pixels_per_spacing) {
    const double wanted = view.perspective != 0 ? 2 : 6;
    const auto factor = static_cast<float>(std::min(1.0, wanted / pixels_per_spacing));
    view.size = glm::ivec2(glm::vec2(view.size) * factor) + 2;
    view.scale *= factor;
    return view;
}

// The thickness that a ray through the fluid is measured against.
double fluid_size(const Scene& scene) {
    double total = 0;
    for (const Fluid& fluid : scene.fluids) total += volume(fluid.shape, scene.dimensions);
    for (const Inlet& inlet : scene.inlets) total += std::pow(3 * inlet.gate.size.x, scene.dimensions);
    return std::pow(total, 1.0 / scene.dimensions);
}

}  // namespace

Parameters parameters_of(const Shot& shot, const Scene& scene) {
    const Camera camera = shot.camera(scene);
    const Box box = stage_bounds(scene);
    const double size = glm::distance(box.min, box.max);
    const Vec3 origin = scene.origin();
    const double pixels_per_metre = camera.pixels_per_metre(camera.target());
    const double interval =
        round_number_near(camera.is_flat() ? shot.size.y / pixels_per_metre / 10 : size / 16);
    const View view = view_from(camera, shot, scene);

    Parameters parameters{
        .views = {view, light_on(box, camera, scene),
                  coarsened(view, shot.samples * pixels_per_metre * scene.spacing)},
        .ground = {glm::dvec2((box.min + box.max) / 2.0 - origin), box.min.z - origin.z, size},
        .grid = {glm::mod(-glm::dvec2(origin), interval), interval, 0},
        .spacing = static_cast<float>(scene.spacing),
        .fluid_size = static_cast<float>(fluid_size(scene)),
        .samples = static_cast<uint>(shot.samples),
        .water = shot.view.style == Style::water ? 1U : 0U,
        .line_width = shot.line_width * static_cast<float>(shot.samples)};
    if (const std::optional<ClipPlane>& clip = shot.view.clip) {
        const Vec3 normal = glm::normalize(clip->normal);
        parameters.clip = {normal, glm::dot(normal, origin - clip->point)};
    }
    return parameters;
}

}  // namespace spume::render
