#include "app/edit/picking.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "sim/geometry/surface.hpp"

namespace spume::edit {
namespace {

// Infinite if it is missed.
double distance_to(const Solid& solid, const Displacement& from_drawing, const Sight& sight, int dimensions) {
    const Displacement to_drawing = from_drawing.inverse();
    const Vec3 eye = to_drawing(sight.eye);
    const Vec3 direction = to_drawing.turn * sight.direction;
    const Surface surface = surface_of(solid, dimensions);
    double nearest = HUGE_VAL;
    for (const Triangle& triangle : surface.triangles) {
        if (solid.container && dimensions == 3 && glm::dot(surface.area_of(triangle), direction) < 0)
            continue;
        glm::dvec2 shares(0);
        double distance = 0;
        const bool is_met = glm::intersectRayTriangle(eye, direction, surface.vertices[triangle[0]],
                                                      surface.vertices[triangle[1]],
                                                      surface.vertices[triangle[2]], shares, distance);
        const bool is_clipped =
            sight.clip &&
            glm::dot(sight.eye + distance * sight.direction - sight.clip->point, sight.clip->normal) > 0;
        if (is_met && distance > 0 && !is_clipped) nearest = std::min(nearest, distance);
    }
    return nearest;
}

}  // namespace

std::optional<Hit> solid_in_sight(const Sight& sight, const Scene& scene, std::span<const Pose> poses) {
    std::optional<Hit> hit;
    double nearest = HUGE_VAL;
    for (std::size_t index = 0; index < scene.solids.size(); ++index) {
        const Displacement from_drawing = poses[index].from(scene.solids[index].center);
        const double distance = distance_to(scene.solids[index], from_drawing, sight, scene.dimensions);
        // In 2D all are as near, and the later ones lie in the earlier.
        if (std::isinf(distance) || distance > nearest * (1 + 1e-9)) continue;
        nearest = distance;
        const Vec3 point = sight.eye + distance * sight.direction;
        hit = {index, point, from_drawing.inverse()(point)};
    }
    return hit;
}

std::optional<Item> item_in_sight(const Sight& sight, const Scene& scene, std::span<const Pose> poses) {
    std::optional<Item> found;
    double smallest = HUGE_VAL;
    for (const Item& item : items_of(scene)) {
        if (item.list == Item::probes) continue;
        const bool is_fluid = item.list == Item::fluids;
        const Solid solid =
            is_fluid ? Solid{.shape = scene.fluids[item.index].shape} : scene.solids[item.index];
        const double size = volume(bounds(solid.shape, scene.dimensions), scene.dimensions);
        if (size >= smallest ||
            std::isinf(distance_to(solid, is_fluid ? Displacement{} : poses[item.index].from(solid.center),
                                   sight, scene.dimensions)))
            continue;
        smallest = size;
        found = item;
    }
    return found;
}

}  // namespace spume::edit
