#include "sim/geometry/layout.hpp"
#include "sim/geometry/joined_spaces.hpp"
#include "sim/geometry/joined_wall.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"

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
    for (glm::dvec2& corner : polygon.carved_area) corner += glm::dvec2(shift);
    return polygon;
}

Mesh moved(Mesh mesh, const Vec3& shift) {
    mesh.middle += shift;
    return mesh;
}

// A box or a cylinder that spans a periodic axis has no ends there. They move out of the fluid's reach by
// whole cells of a lattice that fits the period.
void continue_past_period(Shape& shape, int axis, const Layout& layout) {
    const double tolerance = slack * layout.spacing;
    const double half = layout.domain.max[axis];
    const double cell = 2 * half / std::round(2 * half / layout.spacing);
    const auto stretch = [&](double& low, double& high) {
        if (low > tolerance - half || high < half - tolerance) return;
        high = half + 3 * (layout.wall_layers + 1) * cell;
        low = -high;
    };
    if (auto* box = std::get_if<Box>(&shape)) stretch(box->min[axis], box->max[axis]);
    auto* cylinder = std::get_if<Cylinder>(&shape);
    if (cylinder == nullptr) return;
    auto& [start, end, radius] = *cylinder;
    if (glm::distance(start, end) - std::abs(end[axis] - start[axis]) > slack * tolerance) return;
    start[axis] < end[axis] ? stretch(start[axis], end[axis]) : stretch(end[axis], start[axis]);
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

Shape relative_to(const Vec3& origin, const Shape& shape) {
    return std::visit([&](const auto& kind) { return Shape(moved(kind, -origin)); }, shape);
}

Layout::Layout(const Scene& scene)
    : Measures{.dimensions = scene.dimensions,
               .spacing = scene.spacing,
               .wall_layers = scene.wall_layers(),
               .origin = scene.origin(),
               .domain = moved(bounds(scene.domain, scene.dimensions), -scene.origin()),
               .periodic = scene.periodic} {
    reach = bounds(grown(domain, scene.support_radius()), dimensions);
    // Of a surface on a periodic face and its image on the other, this keeps one.
    const double nudge = 4 * slack * spacing;
    reach = {glm::mix(reach.min, domain.min - nudge, periodic),
             glm::mix(reach.max, domain.max - nudge, periodic)};

    for (const Fluid& fluid : scene.fluids)
        fluids.push_back({relative_to(origin, fluid.shape), fluid.start.relative_to(origin),
                          fluid.pool ? fluid.pool->basin : nullptr});
    const std::vector<Pose> poses = planned_poses(scene, 0);
    for (Solid solid : scene.solids) {
        solid.shape = relative_to(origin, solid.shape);
        solid.center -= origin;
        Pose start = poses[solids.size()];
        start.center -= origin;
        for (int axis = 0; axis < dimensions; ++axis) {
            if (periodic[axis]) continue_past_period(solid.shape, axis, *this);
        }
        solids.push_back(
            {solids.size(), solid, Body(drawn_shape(solid, *this), dimensions, 0, solid.container), start});
    }
    const auto aperture_at_start = [&](const Opening& opening) {
        Aperture aperture = aperture_of(opening.gate, origin);
        if (!opening.carrier) return aperture;
        aperture.centre = {at_start(Vec3(aperture.centre), opening), 0};
        for (real4* axis : {&aperture.direction, &aperture.across, &aperture.upward})
            *axis = {solids[*opening.carrier].start.orientation * Vec3(*axis), 0};
        return aperture;
    };
    std::ranges::transform(scene.inlets, std::back_inserter(inlets), aperture_at_start);
    std::ranges::transform(scene.outlets, std::back_inserter(outlets), aperture_at_start);
    join_containers(*this);
    for (PlacedSolid& placed : solids) {
        if (placed.solid.container) interiors.push_back(placed.at_start(placed.drawn));
        if (!placed.space) placed.pieces = barriers_of(placed.solid, *this);
        for (const Body& piece : placed.pieces) barriers.push_back(placed.at_start(piece));
    }
}

void Layout::cut_joined_walls() {
    for (JoinedSpace& space : joined) {
        space.wall = std::make_shared<JoinedWall>(space.members, *this);
        barriers.push_back(solids[space.members.front()].pieces.emplace_back(space.wall));
    }
}

Layout Layout::for_walls_of(const PlacedSolid& placed) const {
    Layout own(static_cast<const Measures&>(*this));
    if (!placed.solid.moves()) return own;
    const Box drawn = bounds(placed.solid.shape, dimensions);
    const Box all = grown(drawn, wall_thickness() + spacing);
    for (int axis = 0; axis < dimensions; ++axis) {
        if (periodic[axis] && size_of(drawn)[axis] > size_of(domain)[axis] - slack * spacing) continue;
        own.reach.min[axis] = all.min[axis];
        own.reach.max[axis] = all.max[axis];
    }
    return own;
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
        // An open mesh is a sheet, even as a vessel.
        const bool has_shell = is_closed_container(solid);
        return {Body(solid.shape, layout.dimensions, has_shell ? layout.wall_thickness() : 0, has_shell)};
    }
    std::vector<Body> pieces;
    for (const Box& box : boxes_of(solid, layout)) pieces.emplace_back(box, layout.dimensions);
    return pieces;
}

// Each step is as long as the nearest solid allows.
double drop_to_floor(const Layout& layout, const Vec3& point, const Vec3& up, double most) {
    const double touching = 1e-3 * layout.spacing;
    double drop = 0;
    double room = most;
    while (room > touching && drop < most) {
        room = most;
        for (const PlacedSolid& placed : layout.solids) {
            if (placed.solid.moves()) continue;
            for (const Body& piece : placed.pieces)
                room = std::min(room, piece.direction_and_distance(point - drop * up, most).distance);
        }
        drop += room;
    }
    return std::min(drop, most);
}

}  // namespace spume::geometry
