#include <glm/geometric.hpp>

#include "sim/geometry/carving.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::scene_file {
namespace {

using Point = glm::dvec2;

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

Type angles(Vec3& degrees, int dimensions) {
    return dimensions == 3 ? tuple(degrees, 3, number, -360, 360) : number(degrees.z, -360, 360);
}

Type turned_box_keys(Box& box, std::optional<Vec3>& rotate, int dimensions) {
    return section(
        joined(box_keys(box, dimensions).keys,
               {{"rotate", maybe(rotate, angles, dimensions), "degrees",
                 "About x, y and z in turn, through its middle. In 2D one number, anticlockwise."}}));
}

Keys form_rows(Sketch& sketch, Context& context) {
    Shape& shape = sketch.shape;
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
        {"box", form(shape, turned_box_keys, std::ref(sketch.rotate), dimensions), "", "A box.", one_of},
        {"sphere", form(shape, sphere_keys, dimensions), "", "A ball; in 2D, a disc.", one_of},
        {"cylinder", cylinder, "", "`start` and `end` are the centres of its flat ends.", one_of},
        {"mesh", mesh, "", "A shape from an STL, OBJ, PLY, 3MF or glTF file.", one_of},
        {"polygon", polygon, "", "The vertices of an outline that does not cross or touch itself.", one_of},
    };
}

Type cutter_keys(Sketch& cutter, Context& context) {
    return section(form_rows(cutter, context), [&](const Entry& entry) {
        if (const auto* box = std::get_if<Box>(&cutter.shape))
            check_box(entry.at("box"), *box, context.scene.dimensions);
        if (volume(cutter.shape, context.scene.dimensions) == 0)
            entry.fail("an open mesh cuts nothing out; close it");
    });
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

Keys shape_rows(Sketch& sketch, Context& context, const Keys& instead, bool is_replaced) {
    Keys keys = form_rows(sketch, context);
    for (Key& key : keys) key.type.applies = !is_replaced;
    const Type without = list(sketch.without, scene_limits::cutters, cutter_keys, std::ref(context));
    return joined(joined(keys, instead), {{"without", only_if(!sketch.without.empty(), without), "",
                                           "Shapes that are cut out of it."}});
}

Shape complete_shape(const Entry& owner, const Sketch& sketch, const Scene& scene, int flat_axes) {
    if (const auto* box = std::get_if<Box>(&sketch.shape))
        check_box(owner.at("box"), *box, scene.dimensions, flat_axes);
    if (sketch.without.empty()) return geometry::shape_of(sketch, scene.dimensions, scene.spacing);
    const auto* mesh = std::get_if<Mesh>(&sketch.shape);
    if (mesh != nullptr && !mesh->model->overlaps.empty())
        owner.at("without").fail(
            "the parts of this mesh overlap, so it cannot be cut; unite them, and export it again");
    Shape shape = geometry::shape_of(sketch, scene.dimensions, scene.spacing);
    if (surface_of({.shape = shape}, scene.dimensions).triangles.empty())
        owner.at("without").fail_as_a_whole("it leaves nothing of the shape; cut less away");
    return shape;
}

}  // namespace spume::scene_file
