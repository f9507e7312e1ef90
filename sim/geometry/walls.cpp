// Joins the walls of all solids, so that each place is filled by one of them only.
#include "sim/geometry/walls.hpp"

#include <algorithm>
#include <functional>

namespace spume::geometry {
namespace {

constexpr double least_depth = 0.05;  // spacings

// The space that solids have filled so far.
struct Filled {
    std::vector<Body> bodies;
    std::vector<Box> boxes;  // those of the bodies that are boxes

    void add(const Solid& solid, const Layout& layout) {
        if (!std::holds_alternative<Box>(solid.shape)) {
            for (const Body& piece : barriers_of(solid, layout)) bodies.push_back(piece);
            return;
        }
        for (const Box& box : boxes_of(solid, layout)) {
            // The particles of a plate take up a whole layer.
            boxes.push_back(thickened(box, layout.spacing, layout.dimensions));
            bodies.emplace_back(boxes.back(), layout.dimensions);
        }
    }
};

// Containers and large solids go first: the surfaces they offer are the ones to keep undisturbed.
std::vector<const PlacedSolid*> in_order_of_filling(const Layout& layout) {
    std::vector<const PlacedSolid*> order;
    order.reserve(layout.solids.size());
    for (const PlacedSolid& placed : layout.solids) order.push_back(&placed);
    std::ranges::stable_sort(order, std::greater(), [&](const PlacedSolid* placed) {
        const double diagonal = glm::length(size_of(bounds(placed->solid.shape, layout.dimensions)));
        return std::pair(placed->solid.container, rounded(diagonal / layout.spacing));
    });
    return order;
}

// The parts of `box` on either side of a `blade` that cuts right through it; else the whole box.
std::vector<Box> cut(const Box& box, const Box& blade, const Layout& layout) {
    const double tolerance = slack * layout.spacing;
    if (!overlap(box, blade)) return {box};
    std::vector<int> protruding_axes;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        if (box.min[axis] < blade.min[axis] - tolerance || box.max[axis] > blade.max[axis] + tolerance) {
            protruding_axes.push_back(axis);
        }
    }
    if (protruding_axes.size() != 1) return {box};

    const int axis = protruding_axes.front();
    if (size_of(intersection(box, blade))[axis] < tolerance) return {box};
    std::vector<Box> parts{box, box};
    parts[0].max[axis] = blade.min[axis];
    parts[1].min[axis] = blade.max[axis];
    std::erase_if(parts, [&](const Box& part) { return size_of(part)[axis] < layout.just_under(0.5); });
    return parts;
}

// A box sunk in another gets a lattice fitted to what sticks out, which makes the seam exact.
std::vector<Shape> parts_to_fill(const Solid& solid, const Filled& filled, const Layout& layout) {
    const Box* box = std::get_if<Box>(&solid.shape);
    if (box == nullptr || solid.container) return {solid.shape};
    std::vector<Box> parts{*box};
    for (const Box& blade : filled.boxes) {
        std::vector<Box> remaining;
        for (const Box& part : parts)
            std::ranges::copy(cut(part, blade, layout), std::back_inserter(remaining));
        parts = std::move(remaining);
    }
    return {parts.begin(), parts.end()};
}

}  // namespace

std::vector<WallParticle> make_walls(const Layout& layout) {
    const double tolerance = slack * layout.spacing;
    const Box reach = grown(layout.reach, tolerance);
    std::vector<WallParticle> walls;
    Filled filled;
    for (const PlacedSolid* placed : in_order_of_filling(layout)) {
        const Box surroundings = grown(placed->drawn.extent(), layout.wall_thickness());
        std::vector<const Body*> neighbours;
        for (const Body& body : filled.bodies) {
            if (overlap(body.extent(), surroundings)) neighbours.push_back(&body);
        }
        const auto points_of = [&](const auto& kind) { return wall_points(kind, *placed, layout); };
        for (const Shape& part : parts_to_fill(placed->solid, filled, layout)) {
            for (const Vec3& point : std::visit(points_of, part)) {
                const auto holds_point = [&](const Body* body) { return body->is_within(tolerance, point); };
                if (!contains(reach, point) || std::ranges::any_of(neighbours, holds_point)) continue;
                const double depth = std::max(placed->depth(point), least_depth * layout.spacing);
                walls.push_back({point, depth, placed->solid.wall});
            }
        }
        filled.add(placed->solid, layout);
    }
    return walls;
}

bool has_thin_part(const PlacedSolid& placed, const Layout& layout) {
    const Solid& solid = placed.solid;
    if (const auto* polygon = std::get_if<Polygon>(&solid.shape)) {
        const auto is_thin = [&](const Edge& edge) {
            const Vec3 first_layer = edge.at(0.5) + 0.5 * layout.spacing * edge.behind;
            return edge.length() > layout.just_under(2) && placed.depth(first_layer) < layout.just_under(0.5);
        };
        if (std::ranges::any_of(edges_in_reach(*polygon, solid, layout), is_thin)) return true;
    }
    if (solid.container) return false;
    Vec3 size = size_of(bounds(solid.shape, layout.dimensions));
    if (const auto* cylinder = std::get_if<Cylinder>(&solid.shape)) {
        size = {2 * cylinder->radius, 2 * cylinder->radius, glm::distance(cylinder->start, cylinder->end)};
    }
    return std::min({size.x, size.y, size[layout.dimensions - 1]}) < layout.just_under(1);
}

}  // namespace spume::geometry
