#pragma once

#include "sim/shapes/displacement.hpp"

namespace spume {

// Where a solid is, and how it moves.
struct Pose {
    Vec3 center{0};                      // of mass
    glm::dquat orientation{1, 0, 0, 0};  // from how it was drawn
    Vec3 velocity{0};
    Vec3 spin{0};  // rad/s

    // `arm` leads from the centre to a point of the solid, as drawn.
    Vec3 place_of(const Vec3& arm) const { return center + orientation * arm; }
    Vec3 velocity_of(const Vec3& arm) const { return velocity + glm::cross(spin, orientation * arm); }
    // What takes the solid from its drawing to here.
    Displacement from(const Vec3& drawn_center) const {
        return {orientation, center - orientation * drawn_center};
    }
};

// Of the fluid on a solid.
struct Load {
    Vec3 force{0};
    Vec3 torque{0};  // about the centre of mass
};

}  // namespace spume
