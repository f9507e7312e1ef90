#include "sim/geometry/surface.hpp"

#include "sim/geometry/links.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

#include "sim/shapes/mesh/model.hpp"

namespace spume {

namespace {

using Index = std::uint32_t;

void add_quad(Surface& surface, Index a, Index b, Index c, Index d) {
    surface.triangles.push_back({a, b, c});
    surface.triangles.push_back({a, c, d});
}

Surface box_surface(const Box& box, const std::array<bool, 6>& open) {
    const std::array<Vec3, 8> corners = corners_of(box);
    Surface surface{.vertices = {corners.begin(), corners.end()}};
    for (Index axis = 0; axis < 3; ++axis) {
        const Index across = 1U << axis;
        const Index u = 1U << (axis + 1) % 3;
        const Index v = 1U << (axis + 2) % 3;
        if (!open.at(std::size_t{2} * axis)) add_quad(surface, 0, v, u + v, u);
        if (!open.at(2 * axis + 1)) add_quad(surface, across, across + u, across + u + v, across + v);
    }
    return surface;
}

// Turns a profile of (radius, height) pairs about the axis. The profile runs between two poles on the axis.
Surface revolved(const Vec3& start, const Vec3& end, const std::vector<glm::dvec2>& profile, Index segments) {
    const Vec3 axis = glm::normalize(end - start);
    const Vec3 u = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const Vec3 v = glm::cross(axis, u);
    Surface surface{.vertices = {start, end}};
    for (const glm::dvec2& point : profile) {
        for (Index step = 0; step < segments; ++step) {
            const double angle = 2 * std::numbers::pi * step / segments;
            surface.vertices.push_back(start + point.y * axis +
                                       point.x * (std::cos(angle) * u + std::sin(angle) * v));
        }
    }
    const auto at = [&](Index ring, Index step) { return 2 + ring * segments + step % segments; };
    const auto last = static_cast<Index>(profile.size() - 1);
    for (Index step = 0; step < segments; ++step) {
        surface.triangles.push_back({0, at(0, step + 1), at(0, step)});
        surface.triangles.push_back({1, at(last, step), at(last, step + 1)});
        for (Index ring = 0; ring < last; ++ring) {
            add_quad(surface, at(ring, step), at(ring, step + 1), at(ring + 1, step + 1), at(ring + 1, step));
        }
    }
    return surface;
}

// Positive if a, b, c turn anticlockwise.
double turn(const Vec3& a, const Vec3& b, const Vec3& c) {
    return glm::cross(b - a, c - a).z;
}

// Cuts one ear after another off the outline.
Surface filled(const std::vector<glm::dvec2>& outline) {
    Surface surface;
    for (const glm::dvec2& vertex : outline) surface.vertices.emplace_back(vertex, 0);
    const std::vector<Vec3>& points = surface.vertices;
    std::vector<Index> left(outline.size());
    std::iota(left.begin(), left.end(), 0);
    for (std::size_t at = 0, misses = 0; left.size() >= 3 && misses < left.size(); at %= left.size()) {
        const Index a = left[(at + left.size() - 1) % left.size()];
        const Index b = left[at];
        const Index c = left[(at + 1) % left.size()];
        const auto is_inside = [&](Index other) {
            const Vec3& p = points[other];
            return other != a && other != b && other != c && turn(points[a], points[b], p) >= 0 &&
                   turn(points[b], points[c], p) >= 0 && turn(points[c], points[a], p) >= 0;
        };
        if (turn(points[a], points[b], points[c]) > 0 && std::ranges::none_of(left, is_inside)) {
            surface.triangles.push_back({a, b, c});
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
            misses = 0;
        } else {
            ++at;
            ++misses;
        }
    }
    return surface;
}

struct Triangulator {
    const Solid& solid;
    int dimensions;
    Index segments;

    Surface operator()(const Box& box) const {
        if (dimensions == 3) return box_surface(box, solid.open);
        return {{box.min, {box.max.x, box.min.y, 0}, box.max, {box.min.x, box.max.y, 0}},
                {{0, 1, 2}, {0, 2, 3}}};
    }

    Surface operator()(const Sphere& sphere) const {
        std::vector<glm::dvec2> circle;
        for (Index step = 0; step < segments; ++step) {
            const double angle = 2 * std::numbers::pi * step / segments;
            circle.push_back(sphere.radius * glm::dvec2(std::sin(angle), -std::cos(angle)));
        }
        if (dimensions == 2) {
            for (glm::dvec2& point : circle) point += glm::dvec2(sphere.center);
            return filled(circle);
        }
        std::vector<glm::dvec2> meridian(circle.begin() + 1, circle.begin() + segments / 2);
        for (glm::dvec2& point : meridian) point.y += sphere.radius;
        const Vec3 to_pole(0, 0, sphere.radius);
        return revolved(sphere.center - to_pole, sphere.center + to_pole, meridian, segments);
    }

    Surface operator()(const Cylinder& cylinder) const {
        const double length = glm::distance(cylinder.start, cylinder.end);
        return revolved(cylinder.start, cylinder.end, {{cylinder.radius, 0}, {cylinder.radius, length}},
                        segments);
    }

    Surface operator()(const Polygon& polygon) const {
        if (polygon.carved_area.empty()) return filled(polygon.vertices);
        Surface surface;
        for (const glm::dvec2& corner : polygon.carved_area) surface.vertices.emplace_back(corner, 0);
        for (Index first = 0; first < surface.vertices.size(); first += 3)
            surface.triangles.push_back({first, first + 1, first + 2});
        return surface;
    }

    Surface operator()(const Mesh& mesh) const {
        Surface surface = mesh.model->picture.value_or(mesh.model->surface);
        for (Vec3& vertex : surface.vertices) vertex += mesh.middle;
        return surface;
    }
};

}  // namespace

Surface surface_of(const Solid& solid, int dimensions, std::uint32_t segments) {
    return std::visit(Triangulator{solid, dimensions, segments}, solid.shape);
}

std::vector<Edge> outline_of(const Shape& shape, std::uint32_t segments) {
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->edges();
    const std::vector<Vec3> vertices = surface_of({.shape = shape}, 2, segments).vertices;
    return Polygon{{vertices.begin(), vertices.end()}}.edges();
}

SolidsFrame drawn_solids(const Scene& scene) {
    SolidsFrame frame;
    for (Index index = 0; const Solid& solid : scene.solids)
        frame.add(surface_of(solid, scene.dimensions), index++);
    return frame;
}

SolidsFrame solids_at(SolidsFrame frame, const Scene& scene, const std::vector<Pose>& poses,
                      const std::vector<Vec3>& line_nodes) {
    const bool has_loads = !frame.pressure.empty();
    for (std::size_t vertex = 0; vertex < frame.solid.size(); ++vertex) {
        const Solid& solid = scene.solids[frame.solid[vertex]];
        const Pose& pose = poses[frame.solid[vertex]];
        const Vec3 arm = frame.surface.vertices[vertex] - solid.center;
        if (solid.moves()) frame.surface.vertices[vertex] = pose.place_of(arm);
        frame.velocity.push_back(pose.velocity_of(arm));
        if (has_loads) frame.shear_stress[vertex] = pose.orientation * frame.shear_stress[vertex];
    }
    for (auto index = static_cast<Index>(scene.solids.size());
         const auto& stroke : strokes_of_links(scene, poses, line_nodes)) {
        for (std::size_t point = 0; point < stroke.size(); ++point) {
            const auto vertex = static_cast<Index>(frame.solid.size());
            if (point > 0) frame.segments.push_back({vertex - 1, vertex});
            frame.surface.vertices.push_back(stroke[point]);
            frame.velocity.emplace_back(0);
            frame.solid.push_back(index);
        }
        ++index;
    }
    if (!has_loads) return frame;
    frame.pressure.resize(frame.solid.size());
    frame.max_pressure.resize(frame.solid.size());
    frame.shear_stress.resize(frame.solid.size(), Vec3(0));
    return frame;
}

}  // namespace spume
