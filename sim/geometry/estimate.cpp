// Counts particles without making them, so that a scene can be refused before it allocates.
#include <algorithm>

#include "sim/geometry/fluid_sites.hpp"
#include "sim/geometry/geometry.hpp"
#include "sim/geometry/walls.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume {
namespace geometry {
namespace {

// The shapes whose surfaces lie `margin` farther out.
Sphere inflated(const Sphere& sphere, double margin) {
    return {sphere.center, std::max(sphere.radius + margin, 0.0)};
}

Cylinder inflated(const Cylinder& cylinder, double margin) {
    const double height = std::max(glm::distance(cylinder.start, cylinder.end) + 2 * margin, 0.0);
    return {Vec3(0), Vec3(0, 0, height), std::max(cylinder.radius + margin, 0.0)};
}

double wall_count(const Box& box, const Solid& solid, const Layout& layout) {
    const Lattice lattice = wall_lattice(box, solid, layout);
    // Summed axis by axis: as a difference of two volumes, a thin wall would be lost to rounding.
    double walls = 0;
    double core = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double cells = lattice[axis].cell_count(layout.reach.min[axis], layout.reach.max[axis]);
        const double core_cells = lattice[axis].core_count(layout.reach.min[axis], layout.reach.max[axis]);
        walls = walls * cells + core * (cells - core_cells);
        core *= core_cells;
    }
    return walls;
}

double wall_count(const Polygon& polygon, const Solid& solid, const Layout& layout) {
    double outline = 0;
    for (const Edge& edge : edges_in_reach(polygon, solid, layout)) outline += edge.length() / layout.spacing;
    if (solid.container) return outline * layout.wall_layers;
    const double filled = volume(polygon, 2) / (layout.spacing * layout.spacing);
    return std::min(outline * layout.wall_layers, std::max(filled, outline / 2));
}

double wall_count(const Mesh& mesh, const Solid& solid, const Layout& layout) {
    const MeshModel& model = *mesh.model;
    const Box window = grown(layout.reach, layout.wall_thickness());
    double area = 0;
    for (const Triangle& triangle : model.surface.triangles) {
        Box box = no_box;
        for (const uint corner : triangle)
            box = united(box, {mesh.middle + model.surface.vertices[corner],
                               mesh.middle + model.surface.vertices[corner]});
        if (!overlap(box, window)) continue;
        area += std::min(glm::length(model.surface.area_of(triangle)),
                         std::pow(glm::length(size_of(intersection(box, window))), 2));
    }
    const double layer = area / (layout.spacing * layout.spacing);
    if (solid.container) return layer * layout.wall_layers;
    return std::clamp(model.volume / std::pow(layout.spacing, 3), model.has_opening ? layer : layer / 2,
                      layer * layout.wall_layers);
}

template <class Round>
double wall_count(const Round& round, const Solid& solid, const Layout& layout) {
    const double thickness = solid.container ? layout.wall_thickness() : -layout.wall_thickness();
    const double band =
        volume(inflated(round, thickness), layout.dimensions) - volume(round, layout.dimensions);
    // A convex shape has no more surface within a box than the box has.
    const Box visible =
        intersection(grown(bounds(round, layout.dimensions), std::max(thickness, 0.0)), layout.reach);
    if (is_empty(visible)) return 0;
    return std::min(std::abs(band) / std::pow(layout.spacing, layout.dimensions),
                    wall_count(visible, Solid{}, layout));
}

}  // namespace
}  // namespace geometry

ParticleEstimate estimate_particles(const Scene& scene) {
    const geometry::Layout layout(scene);
    ParticleEstimate estimate;
    std::vector<geometry::Body> later;
    for (auto fluid = layout.fluids.rbegin(); fluid != layout.fluids.rend(); ++fluid) {
        const geometry::FluidSites sites(*fluid, layout);
        estimate.fluid += sites.estimate(later);
        later.push_back(sites.body());
    }
    for (const Inlet& inlet : scene.inlets)
        estimate.emitters += std::ceil(inlet.gate.area() * scene.spacing / scene.particle_volume());
    estimate.wall = estimate.emitters * (layout.wall_layers + 1);
    const BodyOrder body_order(scene);
    for (const geometry::PlacedSolid& placed : layout.solids) {
        const geometry::Layout own = layout.for_walls_of(placed);
        const double walls =
            std::visit([&](const auto& kind) { return geometry::wall_count(kind, placed.solid, own); },
                       placed.solid.shape);
        estimate.wall += walls;
        if (body_order.number_of(placed.index) != 0) estimate.wall_of_bodies += walls;
    }
    return estimate;
}

}  // namespace spume
