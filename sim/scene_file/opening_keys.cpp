// Inlets and outlets.
#include <utility>

#include "sim/scene/inflow.hpp"
#include "sim/scene_file/sampling.hpp"
#include "sim/scene_file/sections.hpp"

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
        inlet.jumps = samples.jumps;
    }
    double peak_time = scene.time.end / 2;
    for (double earlier = 0; const double time : times) {
        const Flow flow = flow_at(inflow, inlet.varies ? few : all, time);
        inlet.draws = inlet.draws || (inlet.discharge && glm::dot(flow.mean_velocity, direction) < 0);
        inlet.volume += std::max(glm::dot(flow.mean_velocity, direction), 0.0) * inlet.gate.area() *
                        (time - std::exchange(earlier, time));
        if (flow.top_speed > inlet.top_speed) peak_time = time;
        inlet.top_speed = std::max(inlet.top_speed, flow.top_speed);
    }
    inlet.top_speed = std::max(inlet.top_speed, flow_at(inflow, all, peak_time).top_speed);

    if (inlet.volume == 0 && !inlet.varies && !inlet.draws)
        entry.fail_as_a_whole(
            "no fluid would enter; it must flow along `direction`, which points into the scene. For a pump, "
            "give a negative discharge");
    if (inlet.top_speed > scene_limits::initial_speed)
        entry.fail_as_a_whole(
            fmt::format("reaches {:g} m/s; keep to {:g}", inlet.top_speed, scene_limits::initial_speed));
}

void complete_inlet(const Entry& entry, Inlet& inlet, const Scene& scene) {
    complete_gate(entry, inlet.gate, scene);
    check_temperature(entry, inlet.gate.bounds());
    if (inlet.speed) survey_inflow(entry.at("speed"), {Signal{*inlet.speed}}, scene, inlet);
    if (inlet.discharge) survey_inflow(entry.at("discharge"), {*inlet.discharge}, scene, inlet);
    if (inlet.velocity) {
        const auto& [x, y, z] = *inlet.velocity;
        survey_inflow(entry.at("velocity"), {{x}, {y}, {z}}, scene, inlet);
    }
}

Interval range_of(const Entry& entry, const Signal& signal, const Scene& scene, Outlet& outlet) {
    constexpr double most = 1e9;
    const auto value_at = function_of(signal);
    const bool varies = signal.table || depends_on(signal.formula, "t");
    outlet.varies = outlet.varies || varies;
    const auto as_velocity = [&](double time) { return glm::dvec4(value_at(time)); };
    Interval range{most, -most};
    for (const double time :
         varies ? sample_times({&signal, 1}, scene.time.end, scene.spacing, as_velocity).times
                : std::vector{0.0}) {
        const double value = value_at(time);
        if (!(std::abs(value) <= most))
            entry.fail_as_a_whole(fmt::format("it is {:g} at t = {:.6g} s; keep it between {:g} and {:g}",
                                              value, time, -most, most));
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

void complete_outlet(const Entry& entry, Outlet& outlet, const Scene& scene) {
    complete_gate(entry, outlet.gate, scene);
    if (entry.find("pressure"))
        outlet.pressures = range_of(entry.at("pressure"), outlet.pressure, scene, outlet);
    if (outlet.level) outlet.levels = range_of(entry.at("level"), *outlet.level, scene, outlet);
}

// A constant is saved as a number, however it was typed.
Type number_or_signal(Signal& signal, const Context& context) {
    Type type = signal_keys(signal, context);
    type.write = [&signal, as_signal = type.write] {
        return signal.table || depends_on(signal.formula, "t") ? as_signal() : Json(function_of(signal)(0));
    };
    return type;
}

Keys opening_rows(Opening& opening, int dimensions) {
    return joined(gate_rows(opening.gate, dimensions),
                  {{"attached_to", maybe(opening.attached_to, text, Kind::name), "",
                    "The solid that it moves with. It is given as that is drawn."}});
}

template <class SomeOpening>
void attach(const std::vector<Entry>& entries, std::vector<SomeOpening>& openings, const Scene& scene) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto name = entries[index].find("attached_to");
        if (!name) continue;
        const std::size_t solid = solid_named(*name, scene);
        if (scene.solids[solid].moves()) openings[index].carrier = solid;
    }
}

}  // namespace

void attach_openings(const Entry& root, Scene& scene) {
    attach(root.children_of("inlets"), scene.inlets, scene);
    attach(root.children_of("outlets"), scene.outlets, scene);
}

Keys gate_rows(Gate& gate, int dimensions) {
    // A disc keeps its diameter as its size.
    Type radius = length(gate.size.x);
    radius.read = [&](const Entry& entry) { gate.size = glm::dvec2(2 * entry.number()); };
    radius.write = [&] { return gate.is_round ? Json(gate.size.x / 2) : Json(); };
    return {
        {"center", point(gate.center, dimensions), "m", "A point.", required},
        {"direction", direction(gate.direction, dimensions), "",
         "Of the flow through it: into the scene at an inlet, and out of it at an outlet.", required},
        {"size", only_if(!gate.is_round, tuple(gate.size, dimensions - 1, length)), "m",
         "`[width, height]`, with the width horizontal. In 2D, one length. At least a spacing.",
         by_default("none")},
        {"radius", radius, "m", "In the place of `size`."},
    };
}

void complete_gate(const Entry& entry, Gate& gate, const Scene& scene) {
    const auto size = entry.find("size");
    const auto radius = entry.find("radius");
    if (size && radius) entry.fail_as_a_whole("has size and radius; keep one");
    if (!size && !radius) entry.fail("a key is missing; add one of size, radius");
    gate.is_round = radius.has_value();
    const double narrowest = std::min(gate.size.x, gate.size[scene.dimensions - 2]);
    if (narrowest < (1 - 1e-9) * scene.spacing) {
        entry.at(size ? "size" : "radius")
            .fail_as_a_whole(
                fmt::format("an opening {:g} m across is narrower than the spacing of {:g} m; widen it "
                            "or use a finer spacing",
                            narrowest, scene.spacing));
    }
    if (scene.dimensions == 2) gate.size.y = 0;
}

Type inlet_keys(Inlet& inlet, Context& context) {
    const Scene& scene = context.scene;
    const Keys keys{
        material_row(inlet.material, scene),
        {"speed", maybe(inlet.speed, text, Kind::flow), "m/s",
         "Along `direction`: a formula in the coordinates and `t`.", one_of},
        {"velocity", maybe(inlet.velocity, formulas, scene.dimensions, Kind::flow), "m/s",
         "A formula in the coordinates and `t` for each axis.", one_of},
        {"discharge", maybe(inlet.discharge, signal_keys, std::ref(context)), "m³/s; in 2D, m²/s",
         "A formula in `t`, or a table. It is spread evenly over the open part. Below 0, it is a pump.",
         one_of},
        {"temperature", maybe(inlet.temperature, text, Kind::formula), "K", "A formula in the coordinates.",
         by_default("293.15")},
    };
    return section(joined(opening_rows(inlet, scene.dimensions), keys),
                   [&](const Entry& entry) { complete_inlet(entry, inlet, scene); });
}

Type outlet_keys(Outlet& outlet, Context& context) {
    const Keys keys{
        {"pressure", number_or_signal(outlet.pressure, context), "Pa",
         "The gauge pressure behind it: a number, a formula in `t`, or a table.", by_default("0")},
        {"level", maybe(outlet.level, number_or_signal, std::ref(context)), "m",
         "The height of a reservoir behind it, likewise. Its weight adds to `pressure`. Without it, the flow "
         "falls "
         "freely out."},
    };
    return section(joined(opening_rows(outlet, context.scene.dimensions), keys),
                   [&](const Entry& entry) { complete_outlet(entry, outlet, context.scene); });
}

}  // namespace spume::scene_file
