#include "sim/scene/read_openings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/openings/inflow.hpp"
#include "sim/scene/limits.hpp"
#include "sim/scene/read_materials.hpp"
#include "sim/scene/read_shape.hpp"

namespace spume::scene_file {
namespace {

// On a coarse grid over the inlet and the run.
double top_speed_of(const Entry& entry, const Inlet& inlet, const Scene& scene) {
    constexpr int across = 5;
    const int instants = inlet.varies ? 101 : 1;
    const glm::dmat3 axes = inlet.gate.axes();
    Inflow inflow(inlet, inlet.gate.area());
    double fastest = 0;
    double most_inward = 0;
    for (int sample = 0; sample < across * across * instants; ++sample) {
        const glm::ivec3 node(sample % across, sample / across % across, sample / (across * across));
        const glm::dvec2 share = (glm::dvec2(node) + 0.5) / double{across} - 0.5;
        if (inlet.gate.is_round && glm::length(share) > 0.5) continue;
        const Vec3 velocity = inflow.at(inlet.gate.center + axes * Vec3(share * inlet.gate.size, 0),
                                        scene.time.end * node.z / instants);
        fastest = std::max(fastest, glm::length(velocity));
        most_inward = std::max(most_inward, glm::dot(velocity, axes[2]));
    }
    if (most_inward == 0 && !inlet.varies)
        entry.fail_as_a_whole(
            "no fluid would enter; it must flow along `direction`, which points into the scene");
    if (fastest > scene_limits::initial_speed)
        entry.fail_as_a_whole(
            fmt::format("reaches {:g} m/s; keep to {:g}", fastest, scene_limits::initial_speed));
    return fastest;
}

}  // namespace

Gate read_gate(const Entry& entry, const Scene& scene) {
    Gate gate{.center = entry.at("center").vector(), .direction = read_direction(entry.at("direction"))};
    const auto size = entry.find("size");
    const auto radius = entry.find("radius");
    if (size && radius) entry.fail_as_a_whole("has size and radius; keep one");
    if (!size && !radius) entry.fail("a key is missing; add one of size, radius");
    gate.is_round = radius.has_value();
    gate.size = size ? glm::dvec2(size->vector()) : glm::dvec2(2 * entry.at("radius").number());
    const double narrowest = std::min(gate.size.x, gate.size[scene.dimensions - 2]);
    if (narrowest < (1 - 1e-9) * scene.spacing) {
        entry.at(size ? "size" : "radius")
            .fail_as_a_whole(
                fmt::format("an opening {:g} m across is narrower than the spacing of {:g} m; widen it "
                            "or use a finer spacing",
                            narrowest, scene.spacing));
    }
    if (scene.dimensions == 2) gate.size.y = 0;
    return gate;
}

Inlet read_inlet(const Entry& entry, const Scene& scene, const Inputs& inputs) {
    Inlet inlet{
        .where = entry.where(), .material = read_material(entry, scene), .gate = read_gate(entry, scene)};
    inlet.temperature = read_temperature(entry, inlet.gate.bounds());
    if (const auto speed = entry.find("speed")) {
        inlet.varies = depends_on_time(inlet.speed.emplace(speed->text()));
        inlet.top_speed = top_speed_of(*speed, inlet, scene);
    } else if (const auto velocity = entry.find("velocity")) {
        VectorFormula& formulas = inlet.velocity.emplace(VectorFormula{"0", "0", "0"});
        std::ranges::transform(velocity->children(), formulas.begin(), &Entry::text);
        inlet.varies = std::ranges::any_of(formulas, depends_on_time);
        inlet.top_speed = top_speed_of(*velocity, inlet, scene);
    } else {
        const Signal& discharge = inlet.discharge.emplace(inputs.signal(entry.at("discharge")));
        inlet.varies = discharge.table != nullptr || depends_on_time(discharge.formula);
        inlet.top_speed = top_speed_of(entry.at("discharge"), inlet, scene);
    }
    return inlet;
}

Outlet read_outlet(const Entry& entry, const Scene& scene) {
    Outlet outlet{.where = entry.where(), .gate = read_gate(entry, scene)};
    entry.read("pressure", outlet.pressure);
    if (const auto level = entry.find("level")) outlet.level = level->number();
    return outlet;
}

}  // namespace spume::scene_file
