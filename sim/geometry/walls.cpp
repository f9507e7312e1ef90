// Joins the walls of all solids, so that each place is filled by one of them only.
#include "sim/geometry/walls.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/geometry/joined_wall.hpp"
#include "sim/geometry/temperature.hpp"
#include "sim/shapes/mesh/model.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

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
        return std::tuple(placed->solid.container, !placed->is_cup, rounded(diagonal / layout.spacing));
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

// A wall particle's depth, and the unit direction from it to the drawn surface.
Proximity way_to_surface(const Vec3& point, const PlacedSolid& placed, const Layout& layout) {
    if (const auto* mesh = std::get_if<Mesh>(&placed.solid.shape)) {
        const Proximity way = mesh->model->skin.nearest(point - mesh->middle, layout.wall_thickness()).way;
        return {-way.normal, way.distance};
    }
    const Vec3 outward = placed.drawn.direction_and_distance(point, 0).normal;
    return {placed.solid.container ? -outward : outward, placed.depth(point)};
}

void add_walls(const std::vector<Vec3>& points, const PlacedSolid& placed, const Layout& layout,
               std::vector<WallParticle>& walls) {
    std::vector<Proximity> ways(points.size());
    tbb::parallel_for(std::size_t{0}, points.size(),
                      [&](std::size_t i) { ways[i] = way_to_surface(points[i], placed, layout); });
    const Solid& solid = placed.solid;
    std::optional<VectorField> sliding;
    if (solid.surface_velocity) sliding.emplace(*solid.surface_velocity);
    Temperatures temperatures(solid.temperature, solid.where, layout);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 normal = ways[i].normal;
        const Vec3 foot = layout.origin + points[i] + ways[i].distance * normal;
        const Vec3 velocity = sliding ? (*sliding)(foot) : Vec3(0);
        if (!std::isfinite(glm::length(velocity))) {
            throw Error(ExitCode::bad_input,
                        fmt::format("{}: surface_velocity is not a finite number at {}; check the formulas",
                                    solid.where, format_point(foot, layout.dimensions)));
        }
        walls.push_back({points[i], std::max(ways[i].distance, least_depth * layout.spacing), solid.wall,
                         static_cast<std::uint32_t>(placed.index),
                         velocity - glm::dot(velocity, normal) * normal,
                         temperatures.at(foot - layout.origin).value_or(0)});
    }
}

// Moving solids part, so none gives way to another.
void fill(const PlacedSolid& placed, const Filled& filled, const Layout& layout,
          std::vector<WallParticle>& walls, const JoinedWall* joined = nullptr) {
    const double tolerance = slack * layout.spacing;
    const Box reach = grown(layout.reach, tolerance);
    const Box surroundings = grown(placed.drawn.extent(), layout.wall_thickness());
    const std::vector<const Body*> neighbours = bodies_near(filled.bodies, surroundings);
    for (const Shape& part : parts_to_fill(placed.solid, filled, layout)) {
        std::vector<Vec3> points =
            std::visit([&](const auto& kind) { return wall_points(kind, placed, layout); }, part);
        std::erase_if(points, [&](const Vec3& point) {
            if (joined != nullptr && !joined->keeps(placed.index, point)) return true;
            return !contains(reach, point) || std::ranges::any_of(neighbours, [&](const Body* body) {
                return body->is_within(tolerance, point);
            });
        });
        add_walls(points, placed, layout, walls);
    }
}

// Where a cup stands flush with its tank, the tank's wall has been laid first, and now holds the cup's fluid.
void take_over_shared_wall(const PlacedSolid& cup, const Layout& layout, std::vector<WallParticle>& walls) {
    std::vector<Vec3> points;
    std::erase_if(walls, [&](const WallParticle& wall) {
        const PlacedSolid& owner = layout.solids[wall.solid];
        const auto has_it = [&](const Body& piece) { return piece.is_within(0, wall.position); };
        if (!owner.solid.container || owner.solid.moves() ||
            !cup.drawn.is_within(wall.depth + 0.25 * layout.spacing, wall.position) ||
            std::ranges::none_of(cup.pieces, has_it))
            return false;
        points.push_back(wall.position);
        return true;
    });
    add_walls(points, cup, layout, walls);
}

}  // namespace

std::vector<WallParticle> make_walls(const Layout& layout) {
    std::vector<WallParticle> walls;
    Filled filled;
    for (const PlacedSolid* placed : in_order_of_filling(layout)) {
        if (placed->solid.moves()) {
            fill(*placed, {}, layout.for_walls_of(*placed), walls);
        } else if (!placed->space) {
            if (placed->is_cup) take_over_shared_wall(*placed, layout, walls);
            fill(*placed, filled, layout, walls);
            filled.add(placed->solid, layout);
        } else if (const JoinedSpace& space = layout.joined[*placed->space]; !placed->pieces.empty()) {
            for (const std::size_t member : space.members)
                fill(layout.solids[member], filled, layout, walls, space.wall.get());
            filled.bodies.emplace_back(space.wall);
        }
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
