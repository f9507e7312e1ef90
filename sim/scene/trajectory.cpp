#include "sim/scene/trajectory.hpp"

#include "sim/scene/waves/wave_maker.hpp"

namespace spume {

Trajectory::Trajectory(const Solid& solid, const Scene& scene)
    : center_(solid.center), instant_(1e-7 * scene.time.end) {
    const Motion motion = solid.motion.value_or(Motion{});
    if (const std::optional<Waves>& waves = motion.waves) {
        const Vec3 direction = glm::normalize(waves->direction);
        arm_ = center_ - waves->hinge;
        axis_ = glm::cross(scene.up(), direction);
        translation_and_angle_ = [stroke_at = waves->maker->stroke_at, direction, draught = waves->draught,
                                  slides = waves->paddle == Paddle::piston](double time, double correction) {
            const double stroke = stroke_at(time) + correction;
            return slides ? glm::dvec4(stroke * direction, 0)
                          : glm::dvec4(0, 0, 0, std::atan(stroke / draught));
        };
    } else {
        arm_ = center_ - motion.center;
        axis_ = glm::normalize(motion.axis);
        translation_and_angle_ = [translation = function_of(motion.translation),
                                  degrees = function_of(motion.degrees)](double time, double /*correction*/) {
            return glm::dvec4(translation(time), glm::radians(degrees(time)));
        };
    }
    for (int axis = 0; solid.floating && axis < 3; ++axis) {
        if (!solid.floating->locked.at(axis)) followed_[axis] = 0;
        if (!solid.floating->locked.at(axis + 3) && axis_[axis] != 0) followed_.w = 0;
    }
}

glm::dvec4 Trajectory::shift_at(double time) const {
    const glm::dvec4 given = translation_and_angle_(time, correction_ ? correction_(time) : 0);
    return followed_ * (given + glm::dvec4(glm::angleAxis(given.w, axis_) * arm_ - arm_, 0));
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
        pose.center = solid.floating->start(solid.center);
        pose.orientation = solid.floating->start.turn;
        pose.velocity += solid.floating->velocity;
        pose.spin += glm::radians(solid.floating->angular_velocity);
    }
    return poses;
}

}  // namespace spume
