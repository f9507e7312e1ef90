#include "sim/scene/survey.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "sim/scene/material_laws.hpp"
#include "sim/scene/rheology.h"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double slow_speed = 0.1;  // m/s, to allow for in a scene that shows no more
constexpr int speed_samples = 8;    // along each axis

template <class Measure>
double largest_under_gravity(const Scene& scene, Measure measure) {
    double largest = 0;
    for (const Vec3& gravity : scene.gravities()) largest = std::max(largest, measure(gravity));
    return largest;
}

// The furthest that a box reaches in a direction.
double reach(const Box& box, const Vec3& direction) {
    const Vec3 furthest = glm::max(box.min * direction, box.max * direction);
    return furthest.x + furthest.y + furthest.z;
}

// How high, against gravity, the openings let the fluid stand. It errs on the high side.
double filled_top(const Scene& scene, const Vec3& gravity, double top) {
    const Vec3 up = -glm::normalize(gravity);
    double poured = 0;
    double peak_discharge = 0;
    double inlet_area = 0;
    for (const Inlet& inlet : scene.inlets) {
        poured += inlet.volume;
        peak_discharge += inlet.top_speed * inlet.gate.area();
        inlet_area += inlet.gate.area();
    }
    double highest = top;
    double outlet_area = 0;
    for (const Outlet& outlet : scene.outlets) {
        Vec3 surface = outlet.gate.center;
        surface[scene.up_axis()] = outlet.level ? outlet.levels.high : surface[scene.up_axis()];
        highest = std::max(highest, glm::dot(surface, up));
        outlet_area += outlet.gate.area();
    }
    if (poured == 0) return highest;

    const auto tank = std::ranges::find_if(scene.solids, [](const Solid& solid) {
        return solid.container && std::holds_alternative<Box>(solid.shape);
    });
    double rim = -infinity;
    double dam = highest;
    for (auto solid = scene.solids.begin(); solid != scene.solids.end(); ++solid) {
        const double own = reach(bounds(solid->shape, scene.dimensions), up);
        rim = std::max(rim, own);
        if (solid != tank) dam = std::max(dam, own);
    }
    // At most, the fluid rises in a shaft as narrow as the inlets. Above whatever may dam it, it spreads over
    // its tank, and outlets hold it at the head that drives the flow through them (Torricelli).
    const double outflow_speed = peak_discharge / (0.6 * outlet_area);
    double level =
        std::min(top + poured / inlet_area, dam + outflow_speed * outflow_speed / (2 * glm::length(gravity)));
    if (tank != scene.solids.end()) {
        const Box box = bounds(tank->shape, scene.dimensions);
        level = std::min(level,
                         dam + poured * (reach(box, up) + reach(box, -up)) / volume(box, scene.dimensions));
    }
    return std::max(highest, std::min(rim, level));
}

std::vector<Vec3> grid_on(const Box& box) {
    std::vector<Vec3> points;
    for (int sample = 0; sample < speed_samples * speed_samples * speed_samples; ++sample) {
        const glm::ivec3 node =
            glm::ivec3(sample, sample / speed_samples, sample / (speed_samples * speed_samples)) %
            speed_samples;
        points.push_back(box.min + (box.max - box.min) * Vec3(node) / (speed_samples - 1.0));
    }
    return points;
}

double top_speed_of(const Inlet& inlet, const Scene& scene) {
    return inlet.top_speed + (inlet.carrier ? scene.solids[*inlet.carrier].top_speed : 0);
}

// Of fluid that the pressure behind an outlet drives in, towards the air or another outlet (Bernoulli).
double pressed_speed(const Scene& scene) {
    double lowest = 0;
    double highest = density_of_air(scene) > 0 ? 0 : -infinity;
    for (const Outlet& outlet : scene.outlets) {
        lowest = std::min(lowest, outlet.pressures.low);
        if (lets_fluid_in(outlet, scene)) highest = std::max(highest, outlet.pressures.high);
    }
    return std::sqrt(2 * std::max(highest - lowest, 0.0) / scene.densest().density);
}

// With the places that a solid takes it to.
Box swept_bounds(const Opening& opening, const Scene& scene) {
    return united(opening.gate.bounds(), opening.carrier ? scene.solids[*opening.carrier].swept : no_box);
}

}  // namespace

std::optional<double> initial_speed(const Fluid& fluid, int dimensions) {
    const Box box = bounds(fluid.shape, dimensions);
    const Vec3 half_cell = (box.max - box.min) / (2.0 * speed_samples);
    return top_speed_on(fluid.velocity, {box.min + half_cell, box.max - half_cell});
}

std::optional<double> top_speed_on(const VectorFormula& formula, const Box& box) {
    VectorField velocity(formula);
    std::optional<double> largest;
    for (const Vec3& point : grid_on(box)) {
        // The bounds exceed most shapes, and a formula need hold only on the shape.
        const double speed = glm::length(velocity(point));
        if (std::isfinite(speed)) largest = std::max(largest.value_or(0), speed);
    }
    return largest;
}

double initial_speed(const Scene& scene) {
    double largest = 0;
    for (const Fluid& fluid : scene.fluids) largest = std::max(largest, fluid.top_speed);
    for (const Inlet& inlet : scene.inlets) largest = std::max(largest, top_speed_of(inlet, scene));
    for (const Solid& solid : scene.solids) largest = std::max(largest, solid.top_speed);
    return largest;
}

double relative_speed(const Scene& scene) {
    double largest = 0;
    for (const Fluid& fluid : scene.fluids) largest = std::max(largest, fluid.top_relative_speed);
    for (const Inlet& inlet : scene.inlets) largest = std::max(largest, top_speed_of(inlet, scene));
    for (const Solid& solid : scene.solids) largest = std::max(largest, solid.top_relative_speed);
    return scene.frame_velocity == Vec3(0) ? initial_speed(scene) : largest;
}

Unsteadiness unsteadiness(const Scene& scene) {
    Unsteadiness all;
    const auto include = [&](const Unsteadiness& one) {
        all = {std::min(all.shortest_swing, one.shortest_swing),
               std::max(all.largest_jump, one.largest_jump)};
    };
    for (const Inlet& inlet : scene.inlets) include(inlet.unsteadiness);
    for (const Solid& solid : scene.solids) include(solid.unsteadiness);
    include({.shortest_swing = shortest_shake(scene)});
    return all;
}

double shortest_shake(const Scene& scene) {
    double swing = scene.varying_gravity ? scene.varying_gravity->shortest_swing : infinity;
    for (const Solid& solid : scene.solids) swing = std::min(swing, solid.unsteadiness.shortest_swing);
    return swing;
}

Interval range_on(const std::string& formula, const Box& box) {
    VectorField field({formula, "0", "0"});
    Interval range{infinity, -infinity};
    for (const Vec3& point : grid_on(box)) {
        if (const double value = field(point).x; std::isfinite(value))
            range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

Interval temperature_range(const Scene& scene) {
    Interval all{infinity, -infinity};
    const auto include = [&](const std::optional<std::string>& formula, const Box& box) {
        const Interval own = formula ? range_on(*formula, box) : Interval{room_temperature, room_temperature};
        all = {std::min(all.low, std::max(own.low, 1.0)), std::max(all.high, own.high)};
    };
    for (const Fluid& fluid : scene.fluids) include(fluid.temperature, bounds(fluid.shape, scene.dimensions));
    for (const Inlet& inlet : scene.inlets) include(inlet.temperature, inlet.gate.bounds());
    if (scene.fluids.empty() && scene.inlets.empty()) include(std::nullopt, {});
    for (const Solid& solid : scene.solids) {
        if (solid.temperature) include(solid.temperature, bounds(solid.shape, scene.dimensions));
    }
    return all;
}

bool has_varying_viscosity(const Scene& scene) {
    return scene.solver.smagorinsky > 0 || std::ranges::any_of(scene.used_materials(), [&](std::size_t used) {
               return scene.materials[used].rheology || scene.materials[used].arrhenius;
           });
}

bool is_closed_container(const Solid& solid) {
    const Mesh* mesh = std::get_if<Mesh>(&solid.shape);
    return solid.container && std::ranges::count(solid.open, true) == 0 &&
           (mesh == nullptr || mesh->model->is_watertight());
}

Box swept_bounds(const Solid& solid, const Scene& scene) {
    return united(bounds(solid.shape, scene.dimensions), solid.swept);
}

Box starting_bounds(const Fluid& fluid, int dimensions) {
    return fluid.start(bounds(fluid.shape, dimensions));
}

std::vector<Box> sources_of_fluid(const Scene& scene) {
    std::vector<Box> sources;
    sources.reserve(scene.fluids.size() + scene.inlets.size());
    for (const Fluid& fluid : scene.fluids) sources.push_back(bounds(fluid.shape, scene.dimensions));
    for (const Inlet& inlet : scene.inlets) sources.push_back(swept_bounds(inlet, scene));
    if (!sources.empty()) return sources;
    for (const Outlet& outlet : scene.outlets) {
        if (outlet.level) sources.push_back(swept_bounds(outlet, scene));
    }
    return sources;
}

Box fluid_bounds(const Scene& scene) {
    Box all = no_box;
    for (const Box& source : sources_of_fluid(scene)) all = united(all, source);
    return all;
}

Box liquid_bounds(const Scene& scene) {
    const auto is_gas = [&](const auto& source) {
        return modulus_of_gas(scene.materials[source.material], scene) > 0;
    };
    Scene liquids = scene;
    std::erase_if(liquids.fluids, is_gas);
    std::erase_if(liquids.inlets, is_gas);
    return fluid_bounds(liquids);
}

Box contents_bounds(const Scene& scene, double container_wall) {
    Box contents = fluid_bounds(scene);
    for (const Fluid& fluid : scene.fluids)
        contents = united(contents, starting_bounds(fluid, scene.dimensions));
    for (const Outlet& outlet : scene.outlets) contents = united(contents, outlet.gate.bounds());
    for (const Solid& solid : scene.solids)
        contents = united(contents,
                          geometry::grown(swept_bounds(solid, scene), solid.container ? container_wall : 0));
    return contents;
}

double size_of_solid(const Solid& solid, int dimensions) {
    return glm::length(geometry::size_of(bounds(solid.shape, dimensions)));
}

double speed_from(double work, const Solid& solid, const Scene& scene) {
    const double displaced =
        solid.container ? 0 : scene.densest().density * volume(solid.shape, scene.dimensions);
    return std::sqrt(2 * work / (solid.floating.value_or(Floating{}).mass + displaced / 2));
}

double strongest_gravity(const Scene& scene) {
    return largest_under_gravity(scene, [](const Vec3& gravity) { return glm::length(gravity); });
}

double driving_gravity(const Scene& scene) {
    return largest_under_gravity(
        scene, [&](const Vec3& gravity) { return glm::distance(gravity, scene.held(gravity)); });
}

double fall_height(const Scene& scene, const Vec3& gravity) {
    if (glm::length(gravity) == 0) return 0;
    const Vec3 down = glm::normalize(gravity);
    double top = -infinity;
    double bottom = scene.solids.empty() ? reach(scene.domain, down) : -infinity;
    for (const Box& box : sources_of_fluid(scene)) {
        top = std::max(top, reach(box, -down));
        bottom = std::max(bottom, reach(box, down));
    }
    for (const Solid& solid : scene.solids) {
        const Box box = bounds(solid.shape, scene.dimensions);
        if (solid.floating) top = std::max(top, -reach(box, down));
        bottom = std::max(bottom, reach(box, down));
    }
    return std::max(filled_top(scene, gravity, top) + bottom, 0.0);
}

double fall_speed(const Scene& scene) {
    return largest_under_gravity(scene, [&](const Vec3& gravity) {
        return std::sqrt(2 * glm::length(gravity) * fall_height(scene, gravity));
    });
}

double stream_width(const Scene& scene) {
    const Vec3 size = geometry::size_of(geometry::intersection(fluid_bounds(scene), scene.domain));
    const double across = largest_of(glm::mix(size, Vec3(0), scene.periodic));
    return across > 0 ? across : largest_of(size);
}

double terminal_speed(const Scene& scene) {
    const double drive = driving_gravity(scene);
    if (drive == 0) return 0;
    if (std::ranges::count(scene.solids, WallKind::no_slip, &Solid::wall) == 0) return infinity;
    const double width = stream_width(scene);
    double laminar = 0;
    for (const std::size_t used : scene.used_materials()) {
        // The shear rate at which the walls of a channel bear the fluid's weight.
        const Material& material = scene.materials[used];
        double rate = 1e-6;
        while (rate < 1e9 && rate * viscosity_at(material, rate) < material.density * drive * width / 2)
            rate *= 1.05;
        laminar = std::max(laminar, rate * width / 4);
    }
    // A turbulent stream is some 25 times as fast as its friction velocity.
    return std::min(laminar, 25 * std::sqrt(drive * width));
}

double flow_speed(const Scene& scene) {
    // That of a dam break.
    const double front_speed = largest_under_gravity(scene, [&](const Vec3& gravity) {
        return 2 * std::sqrt(glm::length(scene.held(gravity)) * fall_height(scene, gravity));
    });
    // That of the shortest ripple.
    double ripple_speed = 0;
    for (const std::size_t used : scene.used_materials()) {
        const double tension = scene.materials[used].surface_tension;
        ripple_speed =
            std::max(ripple_speed, std::sqrt(tension / (scene.densest().density * scene.support_radius())));
    }
    const double driven_speed = std::min(terminal_speed(scene), driving_gravity(scene) * scene.time.end);
    double forced_speed = 0;
    for (const Solid& solid : scene.solids) forced_speed = std::max(forced_speed, solid.forced_speed);
    const double speed = std::max(
        {front_speed, forced_speed, relative_speed(scene), driven_speed, pressed_speed(scene), ripple_speed});
    return speed > 0 ? speed : slow_speed;
}

double least_sound_speed(const Scene& scene) {
    return 10 * std::max(flow_speed(scene), slow_speed);
}

double flow_sound_speed(const Scene& scene) {
    return scene.is_implicit() ? least_sound_speed(scene) : scene.solver.sound_speed;
}

double admitted_speed(const Scene& scene) {
    return std::min(flow_speed(scene), flow_sound_speed(scene) / 10);
}

double likely_shear_rate(const Scene& scene) {
    return flow_sound_speed(scene) / 10 / (10 * scene.spacing);
}

}  // namespace spume
