#include "sim/scene_file/read_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "sim/scene_file/keys.hpp"

namespace spume::scene_file {
namespace {

using Point = glm::dvec2;

struct Edge {
    Point from;
    Point to;
};

// 1 if the point is left of the edge, -1 if right, 0 if in line.
int side(const Edge& edge, const Point& point) {
    const Point along = edge.to - edge.from;
    const Point offset = point - edge.from;
    const double cross = along.x * offset.y - along.y * offset.x;
    return (cross > 0) - (cross < 0);
}

bool meet(const Edge& a, const Edge& b) {
    for (int axis = 0; axis < 2; ++axis) {
        const auto [a_min, a_max] = std::minmax(a.from[axis], a.to[axis]);
        const auto [b_min, b_max] = std::minmax(b.from[axis], b.to[axis]);
        if (a_max < b_min || b_max < a_min) return false;
    }
    return side(a, b.from) * side(a, b.to) <= 0 && side(b, a.from) * side(b, a.to) <= 0;
}

void check_outline(const Entry& entry, const std::vector<Point>& vertices) {
    const std::size_t count = vertices.size();
    const auto edge = [&](std::size_t i) { return Edge{vertices[i], vertices[(i + 1) % count]}; };
    for (std::size_t i = 0; i < count; ++i) {
        if (edge(i).from == edge(i).to)
            entry.fail_as_a_whole(fmt::format("vertex {} is repeated; keep one", i));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t end = i == 0 ? count - 1 : count;  // the last edge adjoins the first
        for (std::size_t j = i + 2; j < end; ++j) {
            if (!meet(edge(i), edge(j))) continue;
            entry.fail_as_a_whole(
                fmt::format("the edges from vertices {} and {} cross or touch; list the vertices in order "
                            "round the outline",
                            i, j));
        }
    }
}

Polygon read_polygon(const Entry& entry) {
    Polygon polygon;
    std::vector<Point>& vertices = polygon.vertices;
    for (const Entry& vertex : entry.children()) vertices.emplace_back(vertex.vector());
    if (vertices.size() > 1 && vertices.front() == vertices.back()) vertices.pop_back();
    if (vertices.size() < 3) entry.fail("too few vertices; give at least three different ones");
    check_outline(entry, vertices);

    const double area = volume(polygon, 2);  // negative if clockwise
    if (area == 0) entry.fail_as_a_whole("the vertices lie on one line; give an outline with an area");
    if (area < 0) std::reverse(vertices.begin() + 1, vertices.end());
    return polygon;
}

Cylinder read_cylinder(const Entry& entry) {
    const Cylinder cylinder{entry.at("start").vector(), entry.at("end").vector(),
                            entry.at("radius").number()};
    if (glm::distance(cylinder.start, cylinder.end) == 0) {
        entry.fail_as_a_whole("start and end are the same point; give the centres of the two ends");
    }
    return cylinder;
}

}  // namespace

Vec3 read_direction(const Entry& entry) {
    if (glm::length(entry.vector()) == 0) entry.fail_as_a_whole("it has no length; give a direction");
    return entry.vector();
}

Box read_box(const Entry& entry, int dimensions, int flat_axes) {
    const Box box{entry.at("min").vector(), entry.at("max").vector()};
    int flat = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        if (box.max[axis] < box.min[axis]) {
            entry.fail_as_a_whole(
                fmt::format("min is above max in {} ({} > {}); give the lower corner as min",
                            axis_names[axis], box.min[axis], box.max[axis]));
        }
        if (box.max[axis] == box.min[axis] && ++flat > flat_axes) {
            entry.fail_as_a_whole(fmt::format("no thickness in {}{}; make max greater than min",
                                              axis_names[axis],
                                              flat_axes > 0 ? ", and a plate is flat in one axis only" : ""));
        }
    }
    return box;
}

Shape read_shape(const Entry& owner, int dimensions, Inputs& inputs, int flat_axes) {
    if (const auto mesh = owner.find("mesh")) return inputs.mesh(*mesh);
    if (const auto box = owner.find("box")) return read_box(*box, dimensions, flat_axes);
    if (const auto cylinder = owner.find("cylinder")) return read_cylinder(*cylinder);
    if (const auto polygon = owner.find("polygon")) return read_polygon(*polygon);
    const Entry sphere = owner.at("sphere");
    return Sphere{sphere.at("center").vector(), sphere.at("radius").number()};
}

}  // namespace spume::scene_file
