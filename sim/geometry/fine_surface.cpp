#include "sim/geometry/fine_surface.hpp"

#include <map>
#include <unordered_map>

#include "sim/geometry/surface.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

using Vertex = std::uint32_t;

Vertex add_vertex(Surface& surface, const Vec3& point) {
    surface.vertices.push_back(point);
    return static_cast<Vertex>(surface.vertices.size() - 1);
}

// Every frame repeats the surface, so detail that is far below the spacing would fill the disk.
Surface clustered(const Surface& surface, double cell) {
    Surface coarse;
    std::map<std::array<double, 3>, Vertex> vertex_in;
    std::vector<Vertex> renamed;
    for (const Vec3& point : surface.vertices) {
        const Vec3 place = glm::floor(point / cell);
        const auto [found, is_new] = vertex_in.try_emplace({place.x, place.y, place.z}, 0);
        if (is_new) found->second = add_vertex(coarse, point);
        renamed.push_back(found->second);
    }
    for (const auto& [a, b, c] : surface.triangles)
        coarse.triangles.push_back({renamed[a], renamed[b], renamed[c]});
    return coarse;
}

void reverse(Surface& surface) {
    for (Triangle& triangle : surface.triangles) std::swap(triangle[1], triangle[2]);
}

// A little towards the fluid, since two sides in one plane would be drawn through each other.
Surface lifted(Surface surface, double spacing) {
    SolidsFrame own;
    own.add(surface, 0);
    for (std::size_t vertex = 0; const Vec3& area : vertex_areas(own, 3))
        surface.vertices[vertex++] += 0.01 * spacing * glm::normalize(area);
    return surface;
}

// It drops triangles of no area.
Surface split_at_folds(const Surface& surface) {
    constexpr double cosine_of_30_degrees = 0.866;
    Surface split;
    std::vector<std::vector<std::pair<Vec3, Vertex>>> copies(surface.vertices.size());
    for (Triangle triangle : surface.triangles) {
        if (glm::length(surface.area_of(triangle)) == 0) continue;
        const Vec3 normal = glm::normalize(surface.area_of(triangle));
        for (Vertex& vertex : triangle) {
            auto& known = copies[vertex];
            auto copy = std::ranges::find_if(
                known, [&](const auto& each) { return glm::dot(each.first, normal) > cosine_of_30_degrees; });
            if (copy == known.end())
                copy = known.emplace(copy, normal, add_vertex(split, surface.vertices[vertex]));
            vertex = copy->second;
        }
        split.triangles.push_back(triangle);
    }
    return split;
}

// Halves the longest edge of each triangle until none is too long. Neighbours halve the same edges.
void refine(Surface& surface, double longest, const Box& reach) {
    std::vector<Triangle> waiting = std::exchange(surface.triangles, {});
    std::unordered_map<std::uint64_t, Vertex> middles;
    while (!waiting.empty()) {
        Triangle triangle = waiting.back();
        waiting.pop_back();
        const auto corner = [&](int index) { return surface.vertices[triangle[index % 3]]; };
        const auto length = [&](int edge) { return glm::distance(corner(edge), corner(edge + 1)); };
        std::ranges::rotate(triangle, triangle.begin() + std::ranges::max({0, 1, 2}, {}, length));
        if (length(0) <= longest || !overlap(bounds(std::array{corner(0), corner(1), corner(2)}), reach)) {
            surface.triangles.push_back(triangle);
            continue;
        }
        const auto [a, b, c] = triangle;
        const auto [middle, is_new] =
            middles.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b), 0);
        if (is_new) middle->second = add_vertex(surface, (corner(0) + corner(1)) / 2.0);
        waiting.insert(waiting.end(), {{a, middle->second, c}, {middle->second, b, c}});
    }
}

void add_outline(SolidsFrame& frame, Vertex solid, const Scene& scene, const Box& reach) {
    const auto add_edge = [&](Vertex from, Vertex to, const auto& within) -> void {
        const std::array ends{frame.surface.vertices[from], frame.surface.vertices[to]};
        if (glm::distance(ends[0], ends[1]) <= longest_fine_edge * scene.spacing ||
            !overlap(bounds(ends), reach))
            return frame.segments.push_back({from, to});
        const Vertex middle = add_vertex(frame.surface, (ends[0] + ends[1]) / 2.0);
        within(from, middle, within);
        within(middle, to, within);
    };
    constexpr std::array face_of_box_edge{2, 1, 3, 0};
    const Solid& drawn = scene.solids[solid];
    for (std::size_t index = 0; const Edge& edge : outline_of(drawn.shape)) {
        if (std::holds_alternative<Box>(drawn.shape) && drawn.open.at(face_of_box_edge.at(index++))) continue;
        const Vertex from = add_vertex(frame.surface, {edge.from, 0});
        const Vertex to = add_vertex(frame.surface, {edge.to, 0});
        drawn.container ? add_edge(to, from, add_edge) : add_edge(from, to, add_edge);
    }
    frame.solid.resize(frame.surface.vertices.size(), solid);
}

Surface facing_fluid(const Solid& solid, double spacing) {
    constexpr std::size_t many_triangles = 200'000;
    Surface surface = surface_of(solid, 3);
    if (surface.triangles.size() > many_triangles) surface = clustered(surface, spacing / 2);
    const Vec3 middle = centre_of(bounds(surface.vertices));
    double volume = 0;
    for (const Triangle& triangle : surface.triangles) volume += surface.volume_under(triangle, middle);
    if (solid.container && volume > 0) reverse(surface);
    return split_at_folds(surface);
}

}  // namespace

SolidsFrame fine_solids(const Scene& scene, const Box& reach) {
    SolidsFrame frame;
    for (Vertex index = 0; index < scene.solids.size(); ++index) {
        const Solid& solid = scene.solids[index];
        if (scene.dimensions == 2) {
            frame.add(surface_of(solid, 2), index);
            add_outline(frame, index, scene, reach);
            continue;
        }
        Surface surface = facing_fluid(solid, scene.spacing);
        refine(surface, longest_fine_edge * scene.spacing, reach);
        const auto* mesh = std::get_if<Mesh>(&solid.shape);
        const bool is_sheet = mesh != nullptr && mesh->model->has_opening && !solid.container;
        const bool is_flat = is_sheet || volume(solid.shape, 3) == 0;
        frame.add(is_flat ? lifted(surface, scene.spacing) : surface, index);
        if (!is_sheet) continue;
        // It has a pressure on either side.
        reverse(surface);
        frame.add(lifted(surface, scene.spacing), index);
    }
    return frame;
}

std::vector<Vec3> vertex_areas(const SolidsFrame& frame, int dimensions) {
    const std::vector<Vec3>& points = frame.surface.vertices;
    std::vector<Vec3> areas(points.size(), Vec3(0));
    for (const auto& ends : frame.segments) {
        for (const Vertex end : ends)
            areas[end] += glm::cross(points[ends[1]] - points[ends[0]], Vec3(0, 0, 0.5));
    }
    if (dimensions == 2) return areas;
    for (const Triangle& triangle : frame.surface.triangles) {
        for (const Vertex corner : triangle) areas[corner] += frame.surface.area_of(triangle) / 3.0;
    }
    return areas;
}

}  // namespace spume::geometry
