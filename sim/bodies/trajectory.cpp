#include "sim/bodies/trajectory.hpp"

#include "sim/bodies/waves.hpp"

namespace spume {
namespace {

// Past its end, which only the viewer reaches, a table keeps its last value.
double value_in(const TimeTable& table, double time) {
    const auto after = std::upper_bound(table.times.begin() + 1, table.times.end() - 1, time);
    const auto row = static_cast<std::size_t>(after - table.times.begin());
    const double share = std::min((time - after[-1]) / (*after - after[-1]), 1.0);
    return table.scale * std::lerp(table.values[row - 1], table.values[row], share);
}

std::function<double(double)> function_of(const Signal& signal) {
    if (signal.table) return [table = signal.table](double time) { return value_in(*table, time); };
    const auto field = std::make_shared<VectorField>(VectorFormula{signal.formula, "0", "0"}, "t");
    return [field](double time) { return (*field)(Vec3(time)).x; };
}

}  // namespace

Trajectory::Trajectory(const Solid& solid, const Scene& scene)
    : center_(solid.center), instant_(1e-7 * scene.time.end) {
    const Motion motion = solid.motion.value_or(Motion{});
    if (const std::optional<Waves>& waves = motion.waves) {
        const Vec3 direction = glm::normalize(waves->direction);
        arm_ = center_ - waves->hinge;
        axis_ = glm::cross(scene.up(), direction);
        translation_and_angle_ = [maker = WaveMaker(*waves, glm::length(scene.gravity)), direction,
                                  draught = waves->draught,
                                  slides = waves->paddle == Paddle::piston](double time) {
            const double stroke = maker.stroke_at(time);
            return slides ? glm::dvec4(stroke * direction, 0)
                          : glm::dvec4(0, 0, 0, std::atan(stroke / draught));
        };
        return;
    }
    arm_ = center_ - motion.center;
    axis_ = glm::normalize(motion.axis);
    translation_and_angle_ = [x = function_of(motion.translation[0]), y = function_of(motion.translation[1]),
                              z = function_of(motion.translation[2]),
                              degrees = function_of(motion.degrees)](double time) {
        return glm::dvec4(x(time), y(time), z(time), glm::radians(degrees(time)));
    };
}

glm::dvec4 Trajectory::shift_at(double time) const {
    const glm::dvec4 given = translation_and_angle_(time);
    return given + glm::dvec4(glm::angleAxis(given.w, axis_) * arm_ - arm_, 0);
}

Pose Trajectory::pose_at(double time) const {
    const glm::dvec4 shift = shift_at(time);
    const double other = time > instant_ ? time - instant_ : time + instant_;
    const glm::dvec4 rate = (shift - shift_at(other)) / (time - other);
    return {center_ + Vec3(shift), glm::angleAxis(shift.w, axis_), Vec3(rate), rate.w * axis_};
}

std::vector<Pose> planned_poses(const Scene& scene, double time) {
    std::vector<Pose> poses;
    for (const Solid& solid : scene.solids) {
        Pose& pose =
            poses.emplace_back(solid.motion ? Trajectory(solid, scene).pose_at(time) : Pose{solid.center});
        if (!solid.floating) continue;
        pose.velocity = solid.floating->velocity;
        pose.spin = glm::radians(solid.floating->angular_velocity);
    }
    return poses;
}

}  // namespace spume
