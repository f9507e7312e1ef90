#include "sim/geometry/ground.hpp"

#include <fmt/format.h>

#include <map>
#include <queue>

#include "sim/core/limits.hpp"
#include "sim/core/message.hpp"
#include "sim/geometry/basin.hpp"
#include "sim/geometry/carving.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/height_field.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

const HeightField& heights_of(const Solid& solid) {
    return *solid.terrain.value_or(Terrain{}).heights;
}

Shape ground_from(const Solid& solid, Surface surface, const Box& extent, double spacing,
                  std::optional<Surface> picture = {}) {
    const auto model = std::make_shared<MeshModel>(std::move(surface), extent);
    model->ground_holds = [heights = solid.terrain.value_or(Terrain{}).heights](const Vec3& point) {
        return point.z < heights->height_at(point);
    };
    if (picture) {
        for (Vec3& vertex : picture->vertices) vertex -= model->offset;
    }
    model->picture = std::move(picture);
    return shape_of({.shape = mesh_of(model), .without = solid.sketch.without}, 3, spacing);
}

// Upright sides under its rim make it a block.
Surface with_sides(Surface ground, double base) {
    std::vector<std::pair<uint, uint>> edges;
    for (const auto& [a, b, c] : ground.triangles) edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    std::ranges::sort(edges);
    // Neighbours share a foot, or the seam between them would be drawn as an edge.
    std::map<uint, uint> feet;
    const auto foot_of = [&](uint top) {
        const auto [found, is_new] = feet.try_emplace(top, static_cast<uint>(ground.vertices.size()));
        if (is_new) ground.vertices.emplace_back(glm::dvec2(ground.vertices[top]), base);
        return found->second;
    };
    for (const auto& [from, to] : edges) {
        if (std::ranges::binary_search(edges, std::pair(to, from))) continue;
        ground.triangles.push_back({from, foot_of(from), foot_of(to)});
        ground.triangles.push_back({from, foot_of(to), to});
    }
    return ground;
}

// Whatever is drawn lower than the ground is buried in it.
double lowest_drawn(const Scene& scene) {
    double lowest = fluid_bounds(scene).min.z;
    for (const Outlet& outlet : scene.outlets) lowest = std::min(lowest, outlet.gate.bounds().min.z);
    return lowest;
}

bool is_still_pond(const Scene& scene) {
    if (scene.fluids.size() != 1 || scene.has_openings() || scene.has_moving_solids() ||
        scene.varying_gravity)
        return false;
    const Fluid& fluid = scene.fluids.front();
    return fluid.pool && fluid.pool->basin && !fluid.pool->basin->spills() && fluid.sketch.without.empty();
}

// The nodes that fluid reaches, in the order of its arrival (Dijkstra).
class Flood {
  public:
    explicit Flood(const HeightField& heights)
        : heights_(heights), is_reached_(static_cast<std::size_t>(heights.nodes().x) * heights.nodes().y) {}

    // Gives how deep the fluid is there at most.
    double start_under(const Box& source) {
        double depth = 0;
        const glm::ivec2 first = heights_.cell_at(source.min);
        const glm::ivec2 last = heights_.cell_at(source.max) + 1;
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                const double own = source.max.z - heights_.node({column, row}).z;
                if (!(own > 0)) continue;
                depth = std::max(depth, own);
                reach({column, row}, 0);
            }
        }
        return depth;
    }

    // With no friction, the front is as fast as a fall from the height `head` makes it.
    Box spread(double head, double gravity, double seconds) {
        Box wet = no_box;
        while (!front_.empty()) {
            const auto [time, column, row] = front_.top();
            front_.pop();
            const Vec3 here = heights_.node({column, row});
            wet = united(wet, {here, here});
            for (int way = 0; way < 9 && time < seconds && here.z < head; ++way) {
                const glm::ivec2 next = glm::clamp({column + way % 3 - 1, row + way / 3 - 1}, glm::ivec2(0),
                                                   heights_.nodes() - 1);
                const Vec3 there = heights_.node(next);
                if (std::isnan(there.z)) continue;
                reach(next, time + glm::length(glm::dvec2(there - here)) /
                                       std::sqrt(2 * gravity * (head - std::min(here.z, there.z))));
            }
        }
        return wet;
    }

  private:
    using Arrival = std::tuple<double, int, int>;

    void reach(const glm::ivec2& node, double time) {
        auto is_reached = is_reached_[static_cast<std::size_t>(node.y) * heights_.nodes().x + node.x];
        if (!is_reached) front_.emplace(time, node.x, node.y);
        is_reached = true;
    }

    const HeightField& heights_;
    std::vector<bool> is_reached_;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> front_;
};

}  // namespace

Shape bare_ground(const Solid& terrain, const Box& extent, double spacing) {
    return ground_from(terrain, {}, extent, spacing);
}

Box floodable_part(const Solid& terrain, const Scene& scene) {
    Flood flood(heights_of(terrain));
    Box sources = fluid_bounds(scene);
    double depth = 0;
    for (const Box& source : sources_of_fluid(scene)) depth = std::max(depth, flood.start_under(source));
    for (const Outlet& outlet : scene.outlets) {
        if (!outlet.level) continue;
        Box source = outlet.gate.bounds();
        source.max.z = outlet.levels.high;
        sources = united(sources, source);
        depth = std::max(depth, flood.start_under(source));
    }
    // The front of a dam break can climb twice as high as the water stood.
    const double gravity = std::max(strongest_gravity(scene), 1e-9);
    const double rise = std::pow(initial_speed(scene), 2) / (2 * gravity);
    const double head = sources.max.z + std::max(depth, 10 * scene.spacing) + rise;
    const double highest_bank = is_still_pond(scene) && rise == 0 ? sources.max.z + scene.spacing : head;
    // A sideways gravity tilts what is level, so any of the ground may flood.
    const bool is_tilted = std::ranges::any_of(
        scene.gravities(), [](const Vec3& each) { return each.x != 0 || each.y != 0 || each.z >= 0; });
    Box part = united(
        sources, is_tilted ? heights_of(terrain).box() : flood.spread(highest_bank, gravity, scene.time.end));
    part.max.z = is_tilted ? std::max(part.max.z, head) : head;
    for (int axis = 0; axis < 2; ++axis) {
        if (!scene.periodic[axis]) continue;
        part.min[axis] = heights_of(terrain).box().min[axis];
        part.max[axis] = heights_of(terrain).box().max[axis];
    }
    return part;
}

Shape ground_in_domain(const Solid& terrain, const Scene& scene) {
    const HeightField& heights = heights_of(terrain);
    const Box window = grown(scene.domain, scene.support_radius());
    const glm::dvec2 cells = heights.cell_at(window.max) - heights.cell_at(window.min) + 1;
    // Most of them may be above the domain.
    const double share = static_cast<double>(heights.surface_in(window, 100).triangles.size()) /
                         (std::min(cells.x, 100.0) * std::min(cells.y, 100.0));
    if (share * cells.x * cells.y > scene_limits::triangles) {
        scene_file::refuse(
            terrain.where,
            fmt::format("the fluid could reach over {} triangles of this terrain; give a smaller "
                        "`domain`, or a coarser spacing",
                        scene_limits::triangles));
    }
    Surface surface = heights.surface_in(window);
    Box extent = surface.vertices.empty() ? heights.box() : bounds(surface.vertices);
    const Box seen = intersection(window, heights.box());
    extent = united(extent, {{glm::dvec2(seen.min), extent.min.z}, {glm::dvec2(seen.max), extent.max.z}});
    extent.min.z = std::min(extent.min.z, lowest_drawn(scene)) - 0.01 * scene.spacing;

    // Pictures show the hills around it too.
    Box view = grown(window, 0.1 * largest_of(size_of(window)));
    view.max.z = HUGE_VAL;
    Surface picture = heights.surface_in(view, 400);
    const double base = bounds(picture.vertices).min.z - 2 * scene.spacing;
    return ground_from(terrain, std::move(surface), extent, scene.spacing,
                       with_sides(std::move(picture), base));
}

}  // namespace spume::geometry
