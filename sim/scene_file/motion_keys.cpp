// Prescribed motion.
#include <utility>

#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sampling.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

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
        const double period = waves->period / (waves->has_peak() ? 3 : 1);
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
        {"waves", maybe(motion.waves, waves_keys, std::ref(context)), "",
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
    if (!motion.waves || !motion.waves->absorb) return;
    // What comes back may take as long a stroke again, or may be of any other source.
    const Box drawn = bounds(solid.shape, scene.dimensions);
    const Vec3 stroke = glm::max(glm::max(solid.swept.max - drawn.max, drawn.min - solid.swept.min),
                                 motion.waves->depth / 4 * glm::abs(glm::normalize(motion.waves->direction)));
    solid.swept = {solid.swept.min - stroke, solid.swept.max + stroke};
}

}  // namespace spume::scene_file
