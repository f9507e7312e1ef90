#include <glm/geometric.hpp>

#include "sim/scene_file/sections.hpp"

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

void complete_polygon(const Entry& entry, Polygon& polygon) {
    std::vector<Point>& vertices = polygon.vertices;
    if (vertices.size() > 1 && vertices.front() == vertices.back()) vertices.pop_back();
    if (vertices.size() < 3) entry.fail("too few vertices; give at least three different ones");
    check_outline(entry, vertices);

    const double area = volume(polygon, 2);  // negative if clockwise
    if (area == 0) entry.fail_as_a_whole("the vertices lie on one line; give an outline with an area");
    if (area < 0) std::reverse(vertices.begin() + 1, vertices.end());
}

Type polygon_keys(Polygon& polygon) {
    const auto vertex = [](Point& place) { return tuple(place, 2, coordinate); };
    return then(list(polygon.vertices, scene_limits::polygon_vertices, vertex),
                [&](const Entry& entry) { complete_polygon(entry, polygon); });
}

Type sphere_keys(Sphere& sphere, int dimensions) {
    return section({{"center", point(sphere.center, dimensions), "m", "A point.", required},
                    {"radius", length(sphere.radius), "m", "A length.", required}});
}

Type cylinder_keys(Cylinder& cylinder) {
    const Keys keys{{"start", point(cylinder.start, 3), "m", "The centre of one end.", required},
                    {"end", point(cylinder.end, 3), "m", "The centre of the other end.", required},
                    {"radius", length(cylinder.radius), "m", "A length.", required}};
    return section(keys, [&](const Entry& entry) {
        if (glm::distance(cylinder.start, cylinder.end) == 0)
            entry.fail_as_a_whole("start and end are the same point; give the centres of the two ends");
    });
}

// As `maybe`, for one alternative of the variant.
template <class Form, class... Parameters, class... Arguments>
Type form(Shape& shape, Type (*describe)(Form&, Parameters...), Arguments... arguments) {
    Type type = describe(prototype<Form>(), arguments...);
    type.read = [=, &shape](const Entry& entry) {
        read_value(entry, describe(shape.emplace<Form>(), arguments...));
    };
    type.write = [=, &shape] {
        auto* const held = std::get_if<Form>(&shape);
        return held ? write_value(describe(*held, arguments...)) : Json();
    };
    type.complete = nullptr;
    return type;
}

}  // namespace

Type box_keys(Box& box, int dimensions) {
    return section({{"min", point(box.min, dimensions), "m", "The lowest corner.", required},
                    {"max", point(box.max, dimensions), "m", "The highest corner.", required}});
}

// It may be flat in at most `flat_axes` axes.
void check_box(const Entry& entry, const Box& box, int dimensions, int flat_axes) {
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
}

Keys shape_rows(Shape& shape, Context& context) {
    const int dimensions = context.scene.dimensions;
    const Type cylinder =
        refused_if(dimensions == 2, "a cylinder needs dimensions: 3; in 2D, a sphere is a disc",
                   form(shape, cylinder_keys));
    const Type mesh = refused_if(dimensions == 2, "a mesh needs dimensions: 3; in 2D, use a polygon",
                                 form(shape, mesh_keys, std::ref(context)));
    const Type polygon =
        refused_if(dimensions == 3, "a polygon needs dimensions: 2; use a box, sphere or cylinder",
                   form(shape, polygon_keys));
    return {
        {"box", form(shape, box_keys, dimensions), "", "A box along the axes.", one_of},
        {"sphere", form(shape, sphere_keys, dimensions), "", "A ball; in 2D, a disc.", one_of},
        {"cylinder", cylinder, "", "`start` and `end` are the centres of its flat ends.", one_of},
        {"mesh", mesh, "", "A shape from an STL, OBJ, PLY, 3MF or glTF file.", one_of},
        {"polygon", polygon, "", "The vertices of an outline that does not cross or touch itself.", one_of},
    };
}

}  // namespace spume::scene_file
