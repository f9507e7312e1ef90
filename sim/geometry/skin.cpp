#include "sim/geometry/skin.hpp"

#include <numbers>

#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/carving.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

Skin skin_from(std::vector<Patch> patches) {
    Skin skin{.patches = patches.size()};
    for (const Patch& patch : patches) skin.box = united(skin.box, patch.box());
    skin.patch = [all = std::make_shared<std::vector<Patch>>(std::move(patches))](std::size_t index) {
        return (*all)[index];
    };
    return skin;
}

Patch triangle_patch(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 area = glm::cross(b - a, c - a);
    return glm::length(area) > 0 ? Patch{{a, b, c}, 3, glm::normalize(area)} : Patch{};
}

Skin skin_of_outline(const Polygon& polygon) {
    std::vector<Patch> patches;
    for (const Edge& edge : polygon.edges()) {
        const Vec3 start(edge.from, 0);
        const Vec3 end(edge.to, 0);
        patches.push_back({{start, end}, 2, glm::normalize(Vec3(end.y - start.y, start.x - end.x, 0))});
    }
    return skin_from(std::move(patches));
}

Skin skin_of_round(const Shape& shape, double radius, const Measures& measures) {
    const uint segments = segments_for(radius, measures.dimensions, measures.spacing);
    Skin skin;
    if (measures.dimensions == 2) {
        std::vector<glm::dvec2> circle;
        for (uint step = 0; step < segments; ++step) {
            const double angle = 2 * std::numbers::pi * step / segments;
            circle.push_back(glm::dvec2(std::get<Sphere>(shape).center) +
                             radius * glm::dvec2(std::cos(angle), std::sin(angle)));
        }
        skin = skin_of_outline({circle});
    } else {
        const auto surface = std::make_shared<Surface>(surface_of({.shape = shape}, 3, segments));
        skin = {surface->triangles.size(), [surface](std::size_t index) {
                    const auto& [a, b, c] = surface->triangles[index];
                    return triangle_patch(surface->vertices[a], surface->vertices[b], surface->vertices[c]);
                }};
    }
    skin.box = bounds(shape, measures.dimensions);
    skin.round = Body(shape, measures.dimensions);
    return skin;
}

Skin skin_of_box(const Box& box, int dimensions, const std::array<bool, 6>& open) {
    const std::array<Vec3, 8> corners = corners_of(bounds(box, dimensions));
    std::vector<Patch> patches;
    for (int face = 0; face < 2 * dimensions; ++face) {
        if (open.at(face)) continue;
        const int axis = face / 2;
        const int first = (face % 2) << axis;
        const int u = 1 << (axis + 1) % dimensions;
        const int v = dimensions == 3 ? 1 << (axis + 2) % 3 : 0;
        Patch& patch = patches.emplace_back(Patch{
            {corners.at(first), corners.at(first + u), corners.at(first + u + v), corners.at(first + v)},
            2 * (dimensions - 1)});
        patch.normal[axis] = face % 2 == 0 ? -1 : 1;
    }
    return skin_from(std::move(patches));
}

Skin skin_of_mesh(const Mesh& mesh) {
    return {2 * mesh.model->skin.size(),
            [mesh](std::size_t index) {
                const mesh::FacetTree& tree = mesh.model->skin;
                const auto facet = static_cast<uint>(index / 2);
                const auto corner = [&](uint which) {
                    return mesh.middle + tree.corners()[3 * facet + which].position;
                };
                if (index % 2 == 0) return triangle_patch(corner(0), corner(1), corner(2));
                return tree.is_sheet(facet) ? triangle_patch(corner(2), corner(1), corner(0)) : Patch{};
            },
            bounds(mesh, 3)};
}

// Halves a cube for as long as the surface may cross it. An element's cube gets the tangent plane.
void trace_offset(const Body& shape, const Box& cube, const Measures& measures, std::vector<Patch>& patches) {
    const Vec3 centre = centre_of(cube);
    const double radius = glm::length(size_of(cube)) / 2;
    if (!overlap(cube, measures.reach)) return;
    const Proximity way = shape.direction_and_distance(centre, measures.wall_thickness() + 2 * radius);
    const double gap = way.distance - measures.wall_thickness();
    if (std::abs(gap) > radius) return;
    if (size_of(cube).x > 1.5 * element_size * measures.spacing) {
        const std::array<Vec3, 8> corners = corners_of(cube);
        for (const Vec3& corner : std::span(corners).first(1U << measures.dimensions))
            trace_offset(shape, {glm::min(corner, centre), glm::max(corner, centre)}, measures, patches);
        return;
    }
    const Vec3 foot = centre - gap * way.normal;
    const Vec3 u =
        2 * radius *
        (measures.dimensions == 3 ? perpendicular_to(way.normal) : glm::cross(way.normal, Vec3(0, 0, 1)));
    const Vec3 v = measures.dimensions == 3 ? glm::cross(way.normal, u) : Vec3(0);
    const Patch plane{
        {foot - u - v, foot + u - v, foot + u + v, foot - u + v}, 2 * (measures.dimensions - 1), way.normal};
    if (const Patch patch = plane.within(cube, measures.dimensions); patch.count > 0)
        patches.push_back(patch);
}

}  // namespace

Skin skin_of(const Shape& shape, const Measures& measures, const std::array<bool, 6>& open) {
    if (const auto* box = std::get_if<Box>(&shape)) return skin_of_box(*box, measures.dimensions, open);
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return skin_of_outline(*polygon);
    if (const auto* mesh = std::get_if<Mesh>(&shape)) return skin_of_mesh(*mesh);
    const auto* sphere = std::get_if<Sphere>(&shape);
    return skin_of_round(shape, sphere != nullptr ? sphere->radius : std::get<Cylinder>(shape).radius,
                         measures);
}

Skin flipped(Skin skin) {
    skin.patch = [outward = std::move(skin.patch)](std::size_t index) { return outward(index).flipped(); };
    return skin;
}

Skin skin_around(const Body& shape, const Measures& measures) {
    const double size = element_size * measures.spacing;
    // The odd fraction keeps a flat face off those of the cubes.
    const Box window =
        bounds(intersection(grown(shape.extent(), measures.wall_thickness() + 0.37 * size), measures.reach),
               measures.dimensions);
    std::vector<Patch> patches;
    const double side = size * std::exp2(std::ceil(std::log2(largest_of(size_of(window)) / size + 1)));
    if (!is_empty(window))
        trace_offset(shape, bounds(Box{window.min, window.min + side}, measures.dimensions), measures,
                     patches);
    return skin_from(std::move(patches));
}

}  // namespace spume::geometry
