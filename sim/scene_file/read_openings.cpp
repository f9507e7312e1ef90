#include "sim/scene_file/read_openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/core/limits.hpp"
#include "sim/scene/inflow.hpp"
#include "sim/scene_file/read_materials.hpp"
#include "sim/scene_file/read_shape.hpp"
#include "sim/scene_file/sampling.hpp"

namespace spume::scene_file {
namespace {

// The middles of at most so many cells across the gate, none much narrower than a spacing.
std::vector<Vec3> points_on(const Gate& gate, double most_across, double spacing) {
    const glm::ivec2 cells = glm::clamp(glm::round(gate.size / spacing), 1.0, most_across);
    std::vector<Vec3> points;
    for (int cell = 0; cell < cells.x * cells.y; ++cell) {
        const glm::dvec2 share = (glm::dvec2(cell % cells.x, cell / cells.x) + 0.5) / glm::dvec2(cells) - 0.5;
        if (!gate.is_round || glm::length(share) <= 0.5)
            points.push_back(gate.center + gate.axes() * Vec3(share * gate.size, 0));
    }
    return points;
}

struct Flow {
    double top_speed = 0;
    Vec3 mean_velocity{0};
};

Flow flow_at(Inflow& inflow, const std::vector<Vec3>& points, double time) {
    Flow flow;
    for (const Vec3& point : points) {
        const Vec3 velocity = inflow.at(point, time);
        flow.top_speed = std::max(flow.top_speed, glm::length(velocity));
        flow.mean_velocity += velocity / static_cast<double>(points.size());
    }
    return flow;
}

// Follows the inflow through the run at a few points, and looks all over the gate where it peaks.
void survey_inflow(const Entry& entry, const std::vector<Signal>& signals, const Scene& scene, Inlet& inlet) {
    const auto any_uses = [&](std::string_view variables) {
        return std::ranges::any_of(signals,
                                   [&](const Signal& one) { return depends_on(one.formula, variables); });
    };
    inlet.varies = any_uses("t") || signals.front().table != nullptr;
    const bool has_profile = any_uses("xyz");
    const std::vector<Vec3> few = points_on(inlet.gate, has_profile ? 5 : 1, scene.spacing);
    const std::vector<Vec3> all = points_on(inlet.gate, has_profile ? 256 : 1, scene.spacing);
    const Vec3 direction = inlet.gate.axes()[2];
    Inflow inflow(inlet, inlet.gate.area());

    std::vector<double> times{0, scene.time.end};
    if (inlet.varies) {
        TimeSamples samples = sample_times(signals, scene.time.end, scene.spacing, [&](double time) {
            const Flow flow = flow_at(inflow, few, time);
            return glm::dvec4(flow.mean_velocity, flow.top_speed);
        });
        times = std::move(samples.times);
        inlet.unsteadiness = samples.unsteadiness;
    }
    double peak_time = scene.time.end / 2;
    for (double earlier = 0; const double time : times) {
        const Flow flow = flow_at(inflow, inlet.varies ? few : all, time);
        inlet.volume += glm::dot(flow.mean_velocity, direction) * inlet.gate.area() *
                        (time - std::exchange(earlier, time));
        if (flow.top_speed > inlet.top_speed) peak_time = time;
        inlet.top_speed = std::max(inlet.top_speed, flow.top_speed);
    }
    inlet.top_speed = std::max(inlet.top_speed, flow_at(inflow, all, peak_time).top_speed);

    if (inlet.volume == 0 && !inlet.varies)
        entry.fail_as_a_whole(
            "no fluid would enter; it must flow along `direction`, which points into the scene");
    if (inlet.top_speed > scene_limits::initial_speed)
        entry.fail_as_a_whole(
            fmt::format("reaches {:g} m/s; keep to {:g}", inlet.top_speed, scene_limits::initial_speed));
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
        survey_inflow(*speed, {Signal{inlet.speed.emplace(speed->text())}}, scene, inlet);
    } else if (const auto velocity = entry.find("velocity")) {
        VectorFormula& formulas = inlet.velocity.emplace(VectorFormula{"0", "0", "0"});
        std::ranges::transform(velocity->children(), formulas.begin(), &Entry::text);
        survey_inflow(*velocity, {{formulas[0]}, {formulas[1]}, {formulas[2]}}, scene, inlet);
    } else {
        const Entry discharge = entry.at("discharge");
        survey_inflow(discharge, {inlet.discharge.emplace(inputs.signal(discharge))}, scene, inlet);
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
