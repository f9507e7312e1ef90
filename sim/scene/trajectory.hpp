#pragma once

#include <functional>
#include <glm/vec4.hpp>

#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// Where a solid with a `motion` is at any time: if it floats, as far as it is locked. One instance serves one
// thread.
class Trajectory {
  public:
    Trajectory(const Solid& solid, const Scene& scene);

    // Of length 1.
    const Vec3& axis() const { return axis_; }
    // How far the centre of mass is from where it was drawn; in w, the angle about the axis in radians.
    glm::dvec4 shift_at(double time) const;
    Pose pose_at(double time) const;
    // A wave maker's stroke is longer by this, at each time.
    void correct_stroke(std::function<double(double)> correction) { correction_ = std::move(correction); }

  private:
    Vec3 center_;
    Vec3 arm_{0};  // from the axis to the centre
    Vec3 axis_{0, 0, 1};
    glm::dvec4 followed_{1};  // 0 for each part of the shift that a floating solid is free in
    double instant_;
    std::function<glm::dvec4(double time, double correction)> translation_and_angle_;
    std::function<double(double)> correction_;
};

// Of every solid. A floating one is as the scene starts it.
std::vector<Pose> planned_poses(const Scene& scene, double time);

}  // namespace spume
