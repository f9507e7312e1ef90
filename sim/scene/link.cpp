#include "sim/scene/link.hpp"

#include "sim/shapes/barrier.h"

namespace spume {

JointCoordinates coordinates_of(const Link& joint, int dimensions) {
    const bool is_flat = dimensions == 2;
    const Vec3 axis = glm::normalize(joint.axis);
    const bool lies_in_plane = is_flat && joint.kind == LinkKind::slider;
    const Vec3 across = lies_in_plane ? Vec3(-axis.y, axis.x, 0) : perpendicular_to(axis);
    const std::array frame{axis, across, glm::cross(axis, across)};

    JointCoordinates coordinates;
    for (std::size_t index = 0; index < frame.size(); ++index) {
        const Vec3& direction = frame.at(index);
        const bool leaves_plane = std::abs(direction.z) > 0.5;
        const bool slides = joint.kind == LinkKind::slider && index == 0;
        const bool turns = joint.kind == LinkKind::ball || (joint.kind == LinkKind::hinge && index == 0);
        if (!is_flat || !leaves_plane) (slides ? coordinates.free : coordinates.held).push_back({direction});
        // A hinge's own turn leaves only its axis in place.
        if (!is_flat || leaves_plane)
            (turns ? coordinates.free : coordinates.held).push_back({direction, index == 0 ? across : axis});
    }
    return coordinates;
}

}  // namespace spume
