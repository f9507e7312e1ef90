#include "sim/scene_file/read_motion.hpp"

#include <fmt/format.h>

#include <utility>
#include "sim/core/limits.hpp"
#include "sim/geometry/mass_properties.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/read_shape.hpp"
#include "sim/scene_file/sampling.hpp"

namespace spume::scene_file {
namespace {

Waves read_waves(const Entry& entry, const Scene& scene, const Solid& solid) {
    if (glm::length(scene.gravity) == 0) entry.fail("waves need gravity; give the scene some");
    Waves waves;
    entry.read("type", waves.paddle, paddle_names);
    entry.read("spectrum", waves.spectrum, wave_spectrum_names);
    entry.read("height", waves.height);
    entry.read("period", waves.period);
    entry.read("depth", waves.depth);
    entry.read("gamma", waves.gamma);
    entry.read("ramp", waves.ramp = waves.period);
    if (const auto seed = entry.find("seed")) waves.seed = static_cast<std::uint32_t>(seed->number());
    if (const auto direction = entry.find("direction")) {
        waves.direction = read_direction(*direction);
        if (waves.direction[scene.up_axis()] != 0)
            direction->fail_as_a_whole("waves travel level; make its last entry 0");
    }
    if (waves.height >= waves.depth) entry.fail_as_a_whole("the height is not less than the depth; lower it");
    for (const std::string_view key : {"gamma", "seed"}) {
        if (entry.find(key) && waves.spectrum == WaveSpectrum::regular)
            entry.at(key).fail("regular waves have none; add spectrum: jonswap, or remove it");
    }

    // The middle of the lower edge that faces the water.
    const Box box = bounds(solid.shape, scene.dimensions);
    waves.hinge = glm::mix(box.min, box.max, (1.0 + glm::sign(waves.direction) - scene.up()) / 2.0);
    if (const auto hinge = entry.find("hinge")) {
        if (waves.paddle != Paddle::flap) hinge->fail("a piston has none; add type: flap, or remove it");
        waves.hinge = hinge->vector();
    }
    waves.draught = (fluid_bounds(scene).max - waves.hinge)[scene.up_axis()];
    if (waves.paddle == Paddle::flap && waves.draught < waves.height)
        entry.fail_as_a_whole("the flap's hinge is not under the waves; lower it, or the flap");
    return waves;
}

Motion read_motion(const Entry& entry, const Scene& scene, const Inputs& inputs, const Solid& solid) {
    Motion motion{.center = solid.center};
    if (entry.children().empty()) entry.fail("it is empty; give translation, rotation or waves");
    if (const auto waves = entry.find("waves")) {
        if (entry.children().size() > 1)
            entry.fail_as_a_whole("waves set the whole motion; remove translation and rotation");
        motion.waves = read_waves(*waves, scene, solid);
    }
    for (int axis = 0; const Entry& component : entry.children_of("translation"))
        motion.translation.at(axis++) = inputs.signal(component);
    if (const auto rotation = entry.find("rotation")) {
        if (const auto center = rotation->find("center")) motion.center = center->vector();
        if (const auto axis = rotation->find("axis")) motion.axis = read_direction(*axis);
        motion.degrees = inputs.signal(rotation->at("degrees"));
    }
    return motion;
}

// The mean speed of a point in the briefest of ever halved spans that keep the larger part of its way.
double sharpest_speed(Trajectory& trajectory, const Vec3& arm, double start, double end) {
    const auto way = [&](double from, double to) {
        return glm::distance(trajectory.pose_at(from).place_of(arm), trajectory.pose_at(to).place_of(arm));
    };
    for (int round = 0; round < 20; ++round) {
        const double middle = (start + end) / 2;
        (way(start, middle) > way(middle, end) ? end : start) = middle;
    }
    return way(start, end) / (end - start);
}

TimeSamples sample_motion(const Solid& solid, const Trajectory& trajectory, const Vec3& arm,
                          const Scene& scene) {
    const Motion motion = solid.motion.value_or(Motion{});
    if (const std::optional<Waves>& waves = motion.waves) {
        // A spectrum reaches three times its peak's frequency.
        const double period = waves->period / (waves->spectrum == WaveSpectrum::regular ? 1 : 3);
        return {scattered_times(scene.time.end), {.shortest_swing = period / 2}};
    }
    const auto& [x, y, z] = motion.translation;
    return sample_times(std::array{x, y, z, motion.degrees}, scene.time.end, scene.spacing, [&](double time) {
        const Pose pose = trajectory.pose_at(time);
        return glm::dvec4(pose.velocity_of(arm), glm::dot(pose.spin, trajectory.axis()) * glm::length(arm));
    });
}

// Looks along the motion for where it leads and how fast.
void survey_motion(const Entry& entry, const Scene& scene, Solid& solid) {
    constexpr double jump_speed = 1e4;  // m/s
    const std::array<Vec3, 8> corners = corners_of(bounds(solid.shape, scene.dimensions));
    Trajectory trajectory(solid, scene);
    const TimeSamples samples = sample_motion(solid, trajectory, corners.front() - solid.center, scene);
    solid.unsteadiness = samples.unsteadiness;
    Pose before = trajectory.pose_at(0);
    for (double earlier = 0; const double time : samples.times) {
        const double interval = time - std::exchange(earlier, time);
        const Pose pose = trajectory.pose_at(time);
        for (const Vec3& corner : corners) {
            const Vec3 arm = corner - solid.center;
            const Vec3 place = pose.place_of(arm);
            double speed = glm::length(pose.velocity_of(arm));
            // Between samples that nearly coincide, the way is mostly rounding.
            if (glm::distance(place, before.place_of(arm)) >
                2 * interval * std::max(speed, solid.top_speed) + 1e-6 * scene.spacing)
                speed = sharpest_speed(trajectory, arm, time - interval, time);
            if (!(speed < jump_speed))
                entry.fail_as_a_whole(fmt::format(
                    "it has no value, or it jumps, at t = {:.4g} s; check the formulas and tables", time));
            solid.swept = united(solid.swept, {place, place});
            solid.top_speed = std::max(solid.top_speed, speed);
        }
        before = pose;
    }
}

glm::dmat3 read_inertia(const Entry& entry, int dimensions) {
    if (dimensions == 2) return glm::dmat3(entry.number());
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

Floating read_floating(const Entry& entry, int dimensions, const MassProperties& uniform, Solid& solid) {
    Floating floating;
    entry.read("mass", floating.mass);
    if (const auto density = entry.find("density")) {
        if (solid.container || volume(solid.shape, dimensions) == 0)
            density->fail("a container, a plate or an open mesh has no volume of its own; give its mass");
        floating.density = density->number();
        floating.mass = density->number() * volume(solid.shape, dimensions);
    }
    if (const auto center = entry.find("center_of_mass")) solid.center = center->vector();
    const auto inertia = entry.find("inertia");
    floating.inertia = inertia ? read_inertia(*inertia, dimensions) : floating.mass * uniform.inertia;
    if (const auto velocity = entry.find("velocity")) floating.velocity = velocity->vector();
    if (const auto spin = entry.find("angular_velocity"))
        floating.angular_velocity = dimensions == 3 ? spin->vector() : Vec3(0, 0, spin->number());
    entry.read("friction", floating.friction);

    const std::array<std::string_view, 6> names = freedom_names(dimensions);
    std::ranges::transform(names, floating.locked.begin(), &std::string_view::empty);
    for (const Entry& freedom : entry.children_of("locked")) {
        const auto index = static_cast<int>(freedom.choice(names));
        floating.locked.at(index) = true;
        if ((index < 3 ? floating.velocity : floating.angular_velocity)[index % 3] != 0)
            freedom.fail("the body starts with a velocity there; remove one of the two");
    }
    floating.mobility = mobility_of(solid, floating, dimensions);
    const Box box = bounds(solid.shape, dimensions);
    solid.top_speed = glm::length(floating.velocity) + glm::radians(glm::length(floating.angular_velocity)) *
                                                           glm::distance(box.min, box.max) / 2;
    return floating;
}

void read_sliding(const Entry& owner, int dimensions, Solid& solid) {
    const Entry entry = owner.at("surface_velocity");
    if (owner.find("wall") && solid.wall == WallKind::free_slip)
        entry.fail("a free-slip wall cannot drag the fluid along; set wall: no_slip");
    solid.wall = WallKind::no_slip;
    VectorFormula formula{"0", "0", "0"};
    std::ranges::transform(entry.children(), formula.begin(), &Entry::text);
    const std::optional<double> speed = top_speed_on(formula, bounds(solid.shape, dimensions));
    if (!speed || *speed > scene_limits::initial_speed)
        entry.fail_as_a_whole("it is not a finite speed on the solid; check the formulas");
    solid.top_speed += *speed;
    solid.surface_velocity = formula;
}

}  // namespace

void read_movement(const Entry& entry, const Scene& scene, const Inputs& inputs, Solid& solid) {
    const MassProperties uniform = mass_properties_of(solid.shape, scene.dimensions);
    solid.center = uniform.center;
    if (const auto motion = entry.find("motion")) {
        if (entry.find("floating")) entry.fail_as_a_whole("has motion and floating; keep one");
        solid.motion = read_motion(*motion, scene, inputs, solid);
        survey_motion(*motion, scene, solid);
    }
    if (const auto floating = entry.find("floating"))
        solid.floating = read_floating(*floating, scene.dimensions, uniform, solid);
    if (entry.find("surface_velocity")) read_sliding(entry, scene.dimensions, solid);
}

Absorber read_absorber(const Entry& entry, const Scene& scene) {
    Absorber absorber{.where = entry.where(), .box = read_box(entry.at("box"), scene.dimensions)};
    const Box fluid = fluid_bounds(scene);
    const Vec3 size = absorber.box.max - absorber.box.min;
    if (const auto direction = entry.find("direction")) {
        absorber.direction = read_direction(*direction);
    } else {
        const Vec3 outward =
            (1.0 - scene.up()) * (absorber.box.min + absorber.box.max - fluid.min - fluid.max);
        const int axis = std::abs(outward.x) >= std::abs(outward.y) ? 0 : 1;
        absorber.direction[axis] = outward[axis] < 0 ? -1 : 1;
    }
    // A long wave then comes back with 4% of its height.
    const double wave_speed =
        std::sqrt(glm::length(scene.gravity) * (fluid.max - fluid.min)[scene.up_axis()]);
    entry.read("strength", absorber.strength = 10 * wave_speed /
                                               glm::dot(size, glm::abs(glm::normalize(absorber.direction))));
    if (absorber.strength == 0) entry.fail("without gravity there is no default strength; give one, in 1/s");
    return absorber;
}

}  // namespace spume::scene_file
