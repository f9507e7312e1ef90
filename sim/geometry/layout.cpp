#include "sim/geometry/layout.hpp"

namespace spume::geometry {
namespace {

Box moved(const Box& box, const Vec3& shift) {
    return {box.min + shift, box.max + shift};
}

Sphere moved(const Sphere& sphere, const Vec3& shift) {
    return {sphere.center + shift, sphere.radius};
}

Cylinder moved(const Cylinder& cylinder, const Vec3& shift) {
    return {cylinder.start + shift, cylinder.end + shift, cylinder.radius};
}

Polygon moved(Polygon polygon, const Vec3& shift) {
    for (glm::dvec2& vertex : polygon.vertices) vertex += glm::dvec2(shift);
    return polygon;
}

Shape relative_to(const Vec3& origin, const Shape& shape) {
    return std::visit([&](const auto& kind) { return Shape(moved(kind, -origin)); }, shape);
}

// The solid's shape, with any open face pushed out of reach.
Shape drawn_shape(const Solid& solid, const Layout& layout) {
    const Box* box = std::get_if<Box>(&solid.shape);
    if (box == nullptr || !solid.container) return solid.shape;
    Box interior = *box;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        if (is_open(solid, axis, 0)) interior.min[axis] = std::min(box->min[axis], layout.reach.min[axis]);
        if (is_open(solid, axis, 1)) interior.max[axis] = std::max(box->max[axis], layout.reach.max[axis]);
    }
    return interior;
}

}  // namespace

Layout::Layout(const Scene& scene)
    : dimensions(scene.dimensions),
      spacing(scene.spacing),
      wall_layers(scene.wall_layers()),
      origin(scene.origin()),
      domain(moved(bounds(scene.domain, dimensions), -origin)),
      reach(bounds(grown(domain, scene.support_radius()), dimensions)) {
    for (const Fluid& fluid : scene.fluids) fluids.push_back(relative_to(origin, fluid.shape));
    for (Solid solid : scene.solids) {
        solid.shape = relative_to(origin, solid.shape);
        solids.push_back({solid, Body(drawn_shape(solid, *this), dimensions)});
        if (solid.container) interiors.push_back(solids.back().drawn);
        for (const Body& piece : barriers_of(solid, *this)) barriers.push_back(piece);
    }
}

std::vector<Box> boxes_of(const Solid& solid, const Layout& layout) {
    const Box& inner = std::get<Box>(solid.shape);
    if (!solid.container) return {inner};
    Box outer = inner;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        if (!is_open(solid, axis, 0)) outer.min[axis] -= layout.wall_thickness();
        if (!is_open(solid, axis, 1)) outer.max[axis] += layout.wall_thickness();
    }
    std::vector<Box> slabs;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        if (!is_open(solid, axis, 0)) slabs.emplace_back(outer).max[axis] = inner.min[axis];
        if (!is_open(solid, axis, 1)) slabs.emplace_back(outer).min[axis] = inner.max[axis];
    }
    return slabs;
}

std::vector<Body> barriers_of(const Solid& solid, const Layout& layout) {
    if (!std::holds_alternative<Box>(solid.shape)) {
        return {Body(solid.shape, layout.dimensions, solid.container ? layout.wall_thickness() : 0)};
    }
    std::vector<Body> pieces;
    for (const Box& box : boxes_of(solid, layout)) pieces.emplace_back(box, layout.dimensions);
    return pieces;
}

}  // namespace spume::geometry
