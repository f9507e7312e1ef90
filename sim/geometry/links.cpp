#include "sim/geometry/links.hpp"

#include <map>

#include "sim/scene/survey.hpp"

namespace spume {
namespace {

using Stroke = std::vector<Vec3>;

Vec3 across(const Vec3& way, int dimensions) {
    if (glm::length(way) == 0) return {1, 0, 0};
    const Vec3 unit = glm::normalize(way);
    return dimensions == 2 && unit.z == 0 ? Vec3(-unit.y, unit.x, 0) : perpendicular_to(unit);
}

void add_ring(Stroke& stroke, const Vec3& centre, const Vec3& axis, const Vec3& spoke) {
    constexpr int sides = 16;
    for (int corner = 0; corner <= sides; ++corner)
        stroke.push_back(centre + glm::angleAxis(2 * std::numbers::pi * corner / sides, axis) * spoke);
}

Stroke zigzag(const Vec3& from, const Vec3& to, const Vec3& width) {
    constexpr int bends = 12;
    Stroke stroke{from, glm::mix(from, to, 0.15)};
    for (int bend = 0; bend < bends; ++bend)
        stroke.push_back(glm::mix(from, to, 0.15 + 0.7 * (bend + 0.5) / bends) +
                         (bend % 2 == 0 ? width : -width));
    stroke.insert(stroke.end(), {glm::mix(from, to, 0.85), to});
    return stroke;
}

// A slider is its rail, a hinge a ring on its axle, and a ball a ring about each axis.
Stroke stroke_of_joint(const Link& joint, const Vec3& point, const Scene& scene,
                       const std::vector<Pose>& poses) {
    const double size = size_of_solid(scene.solids[joint.body], scene.dimensions);
    const Vec3 axis = poses[joint.body].orientation * glm::normalize(joint.axis);
    if (joint.kind == LinkKind::slider) return {point - size * axis, point + size * axis};
    const Vec3 spoke = 0.05 * size * across(axis, scene.dimensions);
    Stroke stroke{point};
    add_ring(stroke, point, axis, spoke);
    if (scene.dimensions == 2) return stroke;
    if (joint.kind == LinkKind::ball) {
        add_ring(stroke, point, glm::normalize(glm::cross(axis, spoke)), spoke);
    } else {
        stroke.insert(stroke.end(), {point, point - size / 2 * axis, point + size / 2 * axis});
    }
    return stroke;
}

// Whether the element is so near a hinge or a ball that it would catch as that turns.
bool is_by_pivot(const WallElement& wall, const Link& joint, const Scene& scene) {
    if (joint.kind == LinkKind::slider) return false;
    const Vec3 axis = glm::normalize(joint.axis);
    Vec3 arm = scene.origin() + wall.position - joint.point;
    if (joint.kind == LinkKind::hinge) arm -= glm::dot(arm, axis) * axis;
    const Vec3 size = geometry::size_of(bounds(scene.solids[wall.solid].shape, scene.dimensions));
    const double thickness = std::min({size.x, size.y, size[scene.up_axis()]});
    return glm::length(arm) < 0.75 * std::max(thickness, scene.spacing);
}

// The elements that are drawn into the other solid and, if that touches them by the pivot, all those there.
void spare(const geometry::PlacedSolid& other, const std::vector<WallElement*>& walls, const Link& joint,
           const Scene& scene, const geometry::Layout& layout) {
    const auto comes_within = [&](double spacings, const WallElement& wall) {
        const Vec3 ball =
            layout.solids[wall.solid].at_start(wall.position - wall.contact_radius * wall.normal);
        return std::ranges::any_of(other.pieces, [&](const geometry::Body& piece) {
            return piece.is_within(wall.contact_radius + spacings * layout.spacing, ball);
        });
    };
    const bool touches = std::ranges::any_of(walls, [&](const WallElement* wall) {
        return comes_within(0.25, *wall) && is_by_pivot(*wall, joint, scene);
    });
    for (WallElement* wall : walls) {
        if (comes_within(-0.1, *wall) || (touches && is_by_pivot(*wall, joint, scene)))
            wall->spares_ground = true;
    }
}

}  // namespace

std::array<Vec3, 2> ends_of(const Link& link, const Scene& scene, const std::vector<Pose>& poses) {
    const auto carried = [&](const Vec3& point, std::size_t solid) {
        return poses[solid].place_of(point - scene.solids[solid].center);
    };
    const Vec3 point = carried(link.point, link.body);
    if (link.is_joint()) return {point, point};
    return {link.other ? carried(link.anchor, *link.other) : link.anchor, point};
}

std::vector<Vec3> straight_lines(const Scene& scene, const std::vector<Pose>& poses) {
    std::vector<Vec3> nodes;
    for (const Link& link : scene.links) {
        const auto [anchor, point] = ends_of(link, scene, poses);
        for (int node = 0; link.kind == LinkKind::line && node < link.line.nodes; ++node)
            nodes.push_back(glm::mix(anchor, point, (node + 0.5) / link.line.nodes));
    }
    return nodes;
}

std::vector<Stroke> strokes_of_links(const Scene& scene, const std::vector<Pose>& poses,
                                     std::span<const Vec3> line_nodes) {
    const std::vector<Vec3> straight = straight_lines(scene, poses);
    if (line_nodes.size() != straight.size()) line_nodes = straight;
    std::vector<Stroke> strokes;
    for (const Link& link : scene.links) {
        const auto [anchor, point] = ends_of(link, scene, poses);
        if (link.is_joint()) {
            strokes.push_back(stroke_of_joint(link, point, scene, poses));
        } else if (link.kind == LinkKind::spring) {
            const double width = 0.04 * glm::distance(link.point, link.anchor);
            strokes.push_back(zigzag(anchor, point, width * across(point - anchor, scene.dimensions)));
        } else {
            Stroke& stroke = strokes.emplace_back(1, anchor);
            std::ranges::copy(line_nodes.first(link.nodes()), std::back_inserter(stroke));
            stroke.push_back(point);
            line_nodes = line_nodes.subspan(link.nodes());
        }
    }
    return strokes;
}

void geometry::exempt_joints_from_contact(const Scene& scene, const Layout& layout,
                                          std::vector<WallElement>& walls) {
    std::map<std::size_t, std::vector<WallElement*>> walls_of;
    for (WallElement& wall : walls) {
        if (wall.contact_radius > 0 && !scene.links.empty()) walls_of[wall.solid].push_back(&wall);
    }
    for (const Link& joint : scene.links) {
        if (!joint.is_joint() || (joint.other && scene.solids[*joint.other].moves())) continue;
        for (const PlacedSolid& other : layout.solids) {
            if (!other.solid.moves()) spare(other, walls_of[joint.body], joint, scene, layout);
        }
    }
}

}  // namespace spume
