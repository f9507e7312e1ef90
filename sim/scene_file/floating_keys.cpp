#include "sim/geometry/mass_properties.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sampling.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

// In the order of Floating::locked. A 2D scene has no use for the empty ones.
Names freedom_names(int dimensions) {
    if (dimensions == 2) return {"x", "y", "", "", "", "angle"};
    return {"x", "y", "z", "roll", "pitch", "yaw"};
}

glm::dmat3 read_inertia(const Entry& entry) {
    std::vector<double> given;
    for (const Entry& item : entry.children()) given.push_back(item.number());
    if (given.size() != 3 && given.size() != 6)
        entry.fail_expecting("[xx, yy, zz], or [xx, yy, zz, xy, xz, yz]");
    given.resize(6);
    const glm::dmat3 inertia(given[0], given[3], given[4], given[3], given[1], given[5], given[4], given[5],
                             given[2]);
    if (given[0] <= 0 || glm::determinant(glm::dmat2(inertia)) <= 0 || glm::determinant(inertia) <= 0)
        entry.fail_as_a_whole(
            "no body has this inertia; give positive moments, and products that are smaller");
    return inertia;
}

Type inertia_tensor(glm::dmat3& inertia, int dimensions) {
    if (dimensions == 2)
        return then(positive(inertia[2][2], 1e30),
                    [&](const Entry& entry) { inertia = glm::dmat3(entry.number()); });
    Type type{.kind = Kind::list, .count = 6, .items = {{.range = {-1e30, 1e30}}}};
    type.read = [&](const Entry& entry) { inertia = read_inertia(entry); };
    type.write = [&] {
        return Json{inertia[0][0], inertia[1][1], inertia[2][2], inertia[0][1], inertia[0][2], inertia[1][2]};
    };
    return type;
}

Type force_keys(std::array<Signal, 3>& force, Context& context) {
    return tuple(force, context.scene.dimensions, signal_keys, std::ref(context));
}

Type torque_keys(std::array<Signal, 3>& torque, Context& context) {
    return context.scene.dimensions == 3 ? force_keys(torque, context) : signal_keys(torque[2], context);
}

// Gives its largest size, and notes how quickly it changes.
double survey_load(const Entry& entry, const std::array<Signal, 3>& signals, Solid& solid,
                   const Scene& scene) {
    const auto load = function_of(signals);
    const TimeSamples samples =
        sample_times(signals, scene.time.end, 0, [&](double time) { return glm::dvec4(load(time), 0); });
    double largest = 0;
    for (const double time : samples.times) {
        const double size = glm::length(load(time));
        if (!std::isfinite(size))
            entry.fail_as_a_whole(fmt::format("it has no value at t = {:.4g} s; check the formulas", time));
        largest = std::max(largest, size);
    }
    double& swing = solid.unsteadiness.shortest_swing;
    swing = std::min(swing, samples.unsteadiness.shortest_swing);
    return largest;
}

void complete_towing(const Entry& owner, Floating& floating, const Solid& solid, const Scene& scene) {
    const Trajectory trajectory(solid, scene);
    const auto moves_it = [&](double time) { return trajectory.shift_at(time) != glm::dvec4(0); };
    if (std::ranges::none_of(scattered_times(scene.time.end), moves_it))
        owner.at("motion").fail_as_a_whole(
            "a floating body follows its motion only in its locked axes, and this moves none of them; add "
            "them "
            "to floating.locked, or remove motion or floating");
    floating.start = trajectory.pose_at(0).from(solid.center);
}

}  // namespace

Type floating_keys(Floating& floating, Solid& solid, Context& context) {
    const int dimensions = context.scene.dimensions;
    constexpr double fastest = scene_limits::initial_speed;
    const Type spin = dimensions == 3 ? tuple(floating.angular_velocity, 3, number, -fastest, fastest)
                                      : number(floating.angular_velocity.z, -fastest, fastest);
    return section({
        {"density", maybe(floating.density, number, 1e-6, 1e6), "kg/m³", "Of the whole shape.", one_of},
        {"mass", only_if(!floating.density, positive(floating.mass, 1e30)), "kg",
         "In the place of `density`. A container, a plate or an open mesh needs it.", one_of},
        {"center_of_mass", point(solid.center, dimensions), "m", "As drawn.",
         derived("that of the uniform shape")},
        {"inertia", inertia_tensor(floating.inertia, dimensions), "kg m²",
         "About the centre of mass. `[xx, yy, zz]`, or with `xy, xz, yz` after them; in 2D, one number.",
         derived("that of the uniform shape")},
        {"velocity", tuple(floating.velocity, dimensions, number, -fastest, fastest), "m/s", "At the start."},
        {"angular_velocity", spin, "degrees/s", "At the start. One number in 2D."},
        {"locked", subset(floating.locked, freedom_names(dimensions)), "",
         "The ways in which it may not move, in the scene's axes. In 2D, `x`, `y` and `angle`."},
        {"friction", number(floating.friction, 0, 10), "", "Coulomb's coefficient against other solids."},
        {"restitution", number(floating.restitution, 0, 1), "",
         "The share of its speed that it bounces back with."},
        {"force", maybe(floating.force, force_keys, std::ref(context)), "N",
         "At the centre of mass: for each of the scene's axes a formula in `t`, or a table."},
        {"torque", maybe(floating.torque, torque_keys, std::ref(context)), "N m",
         "Likewise. One signal in 2D."},
    });
}

void complete_floating(const Entry& entry, Floating& floating, Solid& solid, int dimensions) {
    if (floating.density) {
        if (solid.container || volume(solid.shape, dimensions) == 0)
            entry.at("density").fail(
                "a container, a plate or an open mesh has no volume of its own; give its mass");
        floating.mass = *floating.density * volume(solid.shape, dimensions);
    }
    const MassProperties uniform = mass_properties_of(solid.shape, dimensions);
    if (!entry.find("center_of_mass")) solid.center = uniform.center;
    if (!entry.find("inertia")) floating.inertia = floating.mass * uniform.inertia;

    const Names names = freedom_names(dimensions);
    for (std::size_t index = 0; index < names.size(); ++index)
        floating.locked.at(index) |= names[index].empty();
    for (const Entry& freedom : entry.children_of("locked")) {
        const auto index = static_cast<int>(freedom.choice(names));
        if ((index < 3 ? floating.velocity : floating.angular_velocity)[index % 3] != 0)
            freedom.fail("the body starts with a velocity there; remove one of the two");
    }
    floating.mobility = mobility_of(solid, floating, dimensions);
    const Box box = bounds(solid.shape, dimensions);
    solid.top_speed = glm::length(floating.velocity) + glm::radians(glm::length(floating.angular_velocity)) *
                                                           glm::distance(box.min, box.max) / 2;
}

void complete_drive(const Entry& owner, Floating& floating, Solid& solid, const Scene& scene) {
    if (solid.motion) complete_towing(owner, floating, solid, scene);
    const Entry entry = owner.at("floating");
    const double size = size_of_solid(solid, scene.dimensions);
    double work = 0;
    if (floating.force) work += size * survey_load(entry.at("force"), *floating.force, solid, scene);
    if (floating.torque)
        work += std::numbers::pi * survey_load(entry.at("torque"), *floating.torque, solid, scene);
    solid.forced_speed = speed_from(work, solid, scene);
}

}  // namespace spume::scene_file
