// Prescribed motion, wave makers included.
#include <utility>

#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sampling.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

Type waves_keys(Waves& waves, int dimensions) {
    const bool is_irregular = waves.spectrum != WaveSpectrum::regular;
    return section({
        {"type", choice(waves.paddle, {"piston", "flap"}), "", "A piston slides, and a flap swings."},
        {"height", length(waves.height), "m", "From trough to crest. Of a spectrum, the significant height.",
         required},
        {"period", duration(waves.period), "s", "Of the waves, or of a spectrum's peak.", required},
        {"depth", length(waves.depth), "m", "Of the still water at the paddle.", required},
        {"direction", direction(waves.direction, dimensions), "", "In which the waves travel. It is level."},
        {"hinge", only_if(waves.paddle == Paddle::flap, point(waves.hinge, dimensions)), "m",
         "A point on a flap's axis.", derived("the lower edge that faces the water")},
        {"ramp", number(waves.ramp, 0, 1e9), "s", "The time in which the stroke rises from rest.",
         by_default("one period")},
        {"spectrum", choice(waves.spectrum, {"regular", "jonswap"}), "",
         "One frequency, or an irregular sea."},
        {"gamma", only_if(is_irregular, number(waves.gamma, 1, 20)), "",
         "How sharp the peak is. JONSWAP only."},
        {"seed", only_if(is_irregular, integer(waves.seed, 0, 4294967295)), "",
         "Gives the same sea on every machine. JONSWAP only."},
    });
}

void complete_waves(const Entry& entry, Waves& waves, const Solid& solid, const Scene& scene) {
    if (glm::length(scene.gravity) == 0) entry.fail("waves need gravity; give the scene some");
    if (!entry.find("ramp")) waves.ramp = waves.period;
    if (waves.direction[scene.up_axis()] != 0)
        entry.at("direction").fail_as_a_whole("waves travel level; make its last entry 0");
    if (waves.height >= waves.depth) entry.fail_as_a_whole("the height is not less than the depth; lower it");
    for (const std::string_view key : {"gamma", "seed"}) {
        if (entry.find(key) && waves.spectrum == WaveSpectrum::regular)
            entry.at(key).fail("regular waves have none; add spectrum: jonswap, or remove it");
    }

    if (!entry.find("hinge")) {
        // The middle of the lower edge that faces the water.
        const Box box = bounds(solid.shape, scene.dimensions);
        waves.hinge = glm::mix(box.min, box.max, (1.0 + glm::sign(waves.direction) - scene.up()) / 2.0);
    } else if (waves.paddle != Paddle::flap) {
        entry.at("hinge").fail("a piston has none; add type: flap, or remove it");
    }
    waves.draught = (fluid_bounds(scene).max - waves.hinge)[scene.up_axis()];
    if (waves.paddle == Paddle::flap && waves.draught < waves.height)
        entry.fail_as_a_whole("the flap's hinge is not under the waves; lower it, or the flap");
}

// Finds a jump by bisection: keeps the half of the span in which a point moves further, and gives its speed
// there.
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

// Samples the motion for the box that it sweeps and for its top speed, and refuses a jump.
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
            // Between samples that nearly coincide, the distance is mostly rounding.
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

}  // namespace

Type motion_keys(Motion& motion, Context& context) {
    const int dimensions = context.scene.dimensions;
    const Type axis = refused_if(
        dimensions == 2, "in 2D a solid turns in its plane, anticlockwise for positive degrees; remove it",
        direction(motion.axis, 3));
    const Type rotation = section({
        {"center", point(motion.center, dimensions), "m", "A point on the axis.",
         derived("the centre of mass")},
        {"degrees", signal_keys(motion.degrees, context), "",
         "A formula in `t`, or a table. Anticlockwise, seen from where the axis points; in 2D, from x to y.",
         required},
        {"axis", axis, "", "The direction of the axis.", required},
    });
    return section({
        {"translation",
         only_if(!motion.waves, tuple(motion.translation, dimensions, signal_keys, std::ref(context))), "m",
         "For each axis a formula in `t`, or a table."},
        {"rotation", only_if(!motion.waves, rotation), "", "A turn about one axis.", derived("none")},
        {"waves", maybe(motion.waves, waves_keys, dimensions), "",
         "A wave maker's stroke, in the place of the others."},
    });
}

void complete_motion(const Entry& entry, Motion& motion, Solid& solid, const Scene& scene) {
    if (entry.children().empty()) entry.fail("it is empty; give translation, rotation or waves");
    if (motion.waves) {
        if (entry.children().size() > 1)
            entry.fail_as_a_whole("waves set the whole motion; remove translation and rotation");
        complete_waves(entry.at("waves"), *motion.waves, solid, scene);
    }
    if (!entry.has("rotation", "center")) motion.center = solid.center;
    survey_motion(entry, scene, solid);
}

}  // namespace spume::scene_file
