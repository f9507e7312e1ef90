#include "sim/scene_file/start.hpp"

#include <algorithm>
#include <map>

#include "sim/geometry/body.hpp"
#include "sim/geometry/openings.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sampling.hpp"

namespace spume {
namespace {

using geometry::Body;

Displacement start_of(const Solid& solid, const Scene& scene) {
    if (solid.floating) return solid.floating->start;
    if (!solid.motion) return {};
    Displacement start = Trajectory(solid, scene).pose_at(0).from(solid.center);
    // A channel that spans a period looks the same after a shift along it.
    const Vec3 size = geometry::size_of(bounds(solid.shape, scene.dimensions));
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const double period = scene.period()[axis];
        if (period > 0 && size[axis] > (1 - 1e-6) * period) start.shift[axis] = 0;
    }
    return start;
}

bool starts_as(const Solid& solid, const Displacement& other, const Scene& scene) {
    const Displacement start = start_of(solid, scene);
    return std::ranges::all_of(corners_of(bounds(solid.shape, scene.dimensions)), [&](const Vec3& corner) {
        return glm::distance(start(corner), other(corner)) < 1e-3 * scene.spacing;
    });
}

// What is drawn above an open top is in the container too.
Body space_of(const Solid& container, const Body& content, const Scene& scene) {
    Shape shape = container.shape;
    const int up = scene.up_axis();
    if (Box* box = std::get_if<Box>(&shape); box != nullptr && container.open.at(2 * up + 1))
        box->max[up] = std::max(box->max[up], content.extent().max[up]);
    return {shape, scene.dimensions, 0, true};
}

// The smallest of the containers that hold most of the shape. None if the shape also reaches into a separate
// container that starts with another displacement.
const Solid* container_of(const Shape& shape, const Solid* itself, const Scene& scene) {
    const Body content(shape, scene.dimensions);
    std::vector<std::pair<const Solid*, double>> holders;
    double most = 0;
    for (const Solid& solid : scene.solids) {
        if (!solid.container || &solid == itself) continue;
        if (const double held = shared_volume(content, space_of(solid, content, scene), scene.dimensions);
            held > 0)
            most = std::max(most, holders.emplace_back(&solid, held).second);
    }
    const auto box = [&](const Solid* solid) { return bounds(solid->shape, scene.dimensions); };
    const auto size = [&](const Solid* solid) { return glm::length(geometry::size_of(box(solid))); };
    const Solid* best = nullptr;
    for (const auto& [holder, held] : holders) {
        if (held > 0.97 * most && (best == nullptr || size(holder) < size(best))) best = holder;
    }
    if (best == nullptr) return nullptr;
    const bool is_shared = std::ranges::any_of(holders, [&](const auto& holder) {
        return !geometry::overlap(box(holder.first), box(best)) &&
               !starts_as(*holder.first, start_of(*best, scene), scene);
    });
    return is_shared ? nullptr : best;
}

// Whether the fluids fit the container only at its starting pose, and so must not be moved with it.
bool is_filled_at_start(const Solid& container, std::span<const Solid* const> containers,
                        const Scene& scene) {
    const auto holds_all = [&](const Displacement& place) {
        const Body space = Body(container.shape, scene.dimensions, 0, true).moved(place);
        for (std::size_t index = 0; index < containers.size(); ++index) {
            if (containers[index] != &container) continue;
            const Body fluid(scene.fluids[index].shape, scene.dimensions);
            if (shared_volume(fluid, space, scene.dimensions) <
                0.995 * shared_volume(fluid, fluid, scene.dimensions))
                return false;
        }
        return true;
    };
    return !holds_all({}) && holds_all(start_of(container, scene));
}

}  // namespace

void start_with_containers(Scene& scene) {
    const auto carries = [&](const Solid& solid) { return solid.container && !starts_as(solid, {}, scene); };
    if (std::ranges::none_of(scene.solids, carries)) return;
    std::vector<const Solid*> containers;
    containers.reserve(scene.fluids.size());
    for (const Fluid& fluid : scene.fluids)
        containers.push_back(fluid.pool ? nullptr : container_of(fluid.shape, nullptr, scene));

    std::map<const Solid*, bool> leaves_contents;
    const auto start_in = [&](const Solid* container, const Shape& shape) -> Displacement {
        if (container == nullptr || !carries(*container)) return {};
        if (!leaves_contents.contains(container))
            leaves_contents[container] = is_filled_at_start(*container, containers, scene);
        const Displacement start = start_of(*container, scene);
        const bool has_domain = scene.domain.max.x > scene.domain.min.x;
        const bool is_lost =
            has_domain && !geometry::overlap(start(bounds(shape, scene.dimensions)), scene.domain);
        return leaves_contents[container] || is_lost ? Displacement{} : start;
    };
    // Floating containers first, since they carry others in turn.
    for (const bool is_container : {true, false}) {
        for (Solid& solid : scene.solids) {
            if (!solid.floating || solid.motion || solid.container != is_container) continue;
            solid.floating->start = start_in(container_of(solid.shape, &solid, scene), solid.shape);
            solid.swept = solid.floating->start(bounds(solid.shape, scene.dimensions));
        }
    }
    for (std::size_t index = 0; Fluid & fluid : scene.fluids)
        fluid.start = start_in(containers[index++], fluid.shape);
}

void survey_covered_inlets(Scene& scene) {
    if (std::ranges::none_of(scene.inlets, [](const Inlet& inlet) { return inlet.discharge.has_value(); }))
        return;
    const geometry::Layout layout(scene);
    for (Inlet& inlet : scene.inlets) {
        const double share = inlet.discharge ? geometry::open_share(inlet, layout) : 1;
        if (share == 0) continue;  // the set-up refuses it
        inlet.top_speed /= share;
        inlet.unsteadiness.largest_jump /= share;
    }
}

}  // namespace spume
