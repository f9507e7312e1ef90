#include "sim/shapes/shape.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "sim/shapes/mesh/model.hpp"

namespace spume {
namespace {

using std::numbers::pi;

Box bounds_of(const Box& box) {
    return box;
}

Box bounds_of(const Sphere& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

// Along each axis, an end's rim reaches the radius times the sine of the angle to the cylinder's axis.
Box bounds_of(const Cylinder& cylinder) {
    const Vec3 cosines = glm::normalize(cylinder.end - cylinder.start);
    const Vec3 rim = cylinder.radius * glm::sqrt(glm::max(1.0 - cosines * cosines, 0.0));
    return {glm::min(cylinder.start, cylinder.end) - rim, glm::max(cylinder.start, cylinder.end) + rim};
}

Box bounds_of(const Polygon& polygon) {
    Box box = no_box;
    for (const glm::dvec2& vertex : polygon.vertices) box = united(box, {{vertex, 0}, {vertex, 0}});
    return box;
}

Box bounds_of(const Mesh& mesh) {
    return {mesh.middle + mesh.model->box.min, mesh.middle + mesh.model->box.max};
}

double volume_of(const Box& box, int dimensions) {
    const Vec3 size = box.max - box.min;
    return size.x * size.y * (dimensions == 2 ? 1 : size.z);
}

double volume_of(const Sphere& sphere, int dimensions) {
    const double disc = pi * sphere.radius * sphere.radius;
    return dimensions == 2 ? disc : disc * sphere.radius * 4 / 3;
}

double volume_of(const Cylinder& cylinder, int /*dimensions*/) {
    return pi * cylinder.radius * cylinder.radius * glm::distance(cylinder.start, cylinder.end);
}

// A fan of triangles about the first vertex, which keeps its digits far from the origin.
double volume_of(const Polygon& polygon, int /*dimensions*/) {
    double area = 0;
    for (const Edge& edge : polygon.edges()) {
        const glm::dvec2 from = edge.from - polygon.vertices.front();
        const glm::dvec2 to = edge.to - polygon.vertices.front();
        area += (from.x * to.y - from.y * to.x) / 2;
    }
    return area;
}

double volume_of(const Mesh& mesh, int /*dimensions*/) {
    return mesh.model->volume;
}

}  // namespace

std::vector<Edge> Polygon::edges() const {
    std::vector<Edge> all;
    for (std::size_t from = 0; from < vertices.size(); from += carved_area.empty() ? 1 : 2)
        all.push_back({vertices[from], vertices[(from + 1) % vertices.size()]});
    return all;
}

Mesh mesh_of(std::shared_ptr<const MeshModel> model) {
    const Vec3 middle = model->offset;
    return {.model = std::move(model), .middle = middle};
}

Box bounds(std::span<const Vec3> points) {
    Box box = no_box;
    for (const Vec3& point : points) box = united(box, {point, point});
    return box;
}

Box bounds(const Shape& shape, int dimensions) {
    Box box = std::visit([](const auto& kind) { return bounds_of(kind); }, shape);
    if (dimensions == 2) box.min.z = box.max.z = 0;
    return box;
}

std::array<Vec3, 8> corners_of(const Box& box) {
    std::array<Vec3, 8> corners{};
    for (unsigned index = 0; index < corners.size(); ++index) {
        corners[index] = glm::mix(box.min, box.max, glm::bvec3(index & 1U, index & 2U, index & 4U));
    }
    return corners;
}

std::vector<std::array<Vec3, 2>> edges_of(const Box& box) {
    const std::array<Vec3, 8> corners = corners_of(box);
    std::vector<std::array<Vec3, 2>> edges;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        for (const std::size_t step : {1, 2, 4}) {
            const std::array edge{corners.at(corner), corners.at(corner | step)};
            if (edge[0] != edge[1] && std::ranges::count(edges, edge) == 0) edges.push_back(edge);
        }
    }
    return edges;
}

bool contains(const Box& outer, const Box& inner) {
    return glm::min(outer.min, inner.min) == outer.min && glm::max(outer.max, inner.max) == outer.max;
}

double volume(const Shape& shape, int dimensions) {
    return std::visit([&](const auto& kind) { return volume_of(kind, dimensions); }, shape);
}

}  // namespace spume
