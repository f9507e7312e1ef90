#include "sim/geometry/own_wall.hpp"

#include <algorithm>

#include "sim/geometry/boundary_integral.h"

namespace spume::geometry {
namespace {

// Spacings. Of a thin wall's rim, and of the gap before it that lets fluid flow round it: see open_rims.h.
constexpr double rim_width = 1;
constexpr double least_open_gap = 1;

}  // namespace

Proximity OwnWall::way_out(const Vec3& point, double reach) const {
    Proximity nearest(Vec3(0), reach);
    for (const Body& piece : pieces_) {
        if (!contains(grown(piece.extent(), reach), point)) continue;
        const Proximity way = piece.direction_and_distance(point, reach);
        if (way.distance < nearest.distance) nearest = way;
    }
    return nearest;
}

bool OwnWall::is_near_another(const Vec3& point, double reach) const {
    return std::ranges::any_of(others_, [&](const Body* body) { return body->is_within(reach, point); });
}

bool OwnWall::is_in_the_open(const Vec3& point) const {
    const double gap = 0.1 * layout_.spacing;
    return way_out(point, 2 * gap).distance > gap && !is_near_another(point, gap);
}

// Whether a way leads round it from one face to the other, as none does at a bend or a corner.
bool OwnWall::is_free_edge(const Vec3& edge, const Vec3& outwards, const Vec3& normal,
                           double thickness) const {
    const double spacing = layout_.spacing;
    for (int degrees = 0; degrees <= 180; degrees += 30) {
        const double angle = glm::radians(1.0 * degrees);
        const Vec3 away = std::cos(angle) * normal + std::sin(angle) * outwards;
        if (way_out(edge + (1.5 * spacing + thickness / 2) * away, spacing).distance < 0.95 * spacing)
            return false;
    }
    return true;
}

// Each is a spacing long.
std::vector<Vec3> OwnWall::directions_along(const WallElement& element) const {
    const bool is_flat = layout_.dimensions == 2;
    const Vec3 u = layout_.spacing *
                   (is_flat ? glm::cross(element.normal, Vec3(0, 0, 1)) : perpendicular_to(element.normal));
    const Vec3 v = glm::cross(element.normal, u);
    return is_flat ? std::vector{u, -u} : std::vector{u, -u, v, -v};
}

double OwnWall::rim_clearance_of(const WallElement& element, double thickness) const {
    for (const double to_edge : {element_size, rim_width}) {
        for (const Vec3& step : directions_along(element)) {
            const Vec3 edge = element.position + to_edge * step;
            if (!is_in_the_open(edge) || !is_free_edge(edge - thickness / 2 * element.normal,
                                                       glm::normalize(step), element.normal, thickness))
                continue;
            const double clearance = (to_edge + least_open_gap) * layout_.spacing;
            return is_near_another(element.position, clearance) ? 0 : clearance;
        }
    }
    return 0;
}

void OwnWall::mark_if_thin(WallElement& element, double limit) const {
    // Beside a sharp edge every solid is thin, so only a far side that is near to parallel counts.
    const Proximity behind = way_out(element.position - limit * element.normal, 1.5 * limit);
    element.is_thin =
        behind.distance > slack * layout_.spacing && glm::dot(behind.normal, element.normal) < -0.85;
    if (!element.is_thin) return;
    element.is_edge = std::ranges::any_of(directions_along(element), [&](const Vec3& step) {
        return is_in_the_open(element.position + (rim_width + 1.5 * element_size) * step);
    });
    if (element.is_edge)
        element.rim_clearance = rim_clearance_of(element, std::max(limit - behind.distance, 0.0));
}

void OwnWall::fit_ball_behind(WallElement& element, bool is_mesh) const {
    const double spacing = layout_.spacing;
    // The facets of a round mesh cut into a ball a little.
    const double fit = is_mesh ? 0.95 : 0.995;
    double radius = spacing;
    while (radius > 0.05 * spacing &&
           way_out(element.position - radius * element.normal, spacing).distance > -fit * radius)
        radius /= 2;
    element.contact_radius = radius;
    const bool is_thin = way_out(element.position - 1.5 * spacing * element.normal, spacing).distance > 0;
    // From the middle of an element to its corner.
    const double half_diagonal = 0.5 * element_size * spacing * std::sqrt(layout_.dimensions - 1.0);
    if (is_thin && radius < spacing) element.contact_play = half_diagonal;
}

}  // namespace spume::geometry
