#include "sim/geometry/patch.hpp"

#include <glm/geometric.hpp>

namespace spume::geometry {

std::pair<double, Vec3> Patch::moments() const {
    if (count == 2) {
        const double length = glm::distance(corners[0], corners[1]);
        return {length, length * (corners[0] + corners[1]) / 2.0};
    }
    double area = 0;
    Vec3 moment(0);
    for (int last = 2; last < count; ++last) {
        const double part =
            glm::length(glm::cross(corners[last - 1] - corners[0], corners[last] - corners[0])) / 2;
        area += part;
        moment += part * (corners[0] + corners[last - 1] + corners[last]) / 3.0;
    }
    return {area, moment};
}

Patch Patch::beyond(int axis, double coordinate, double side) const {
    return clipped([&](const Vec3& point) { return side * (point[axis] - coordinate) >= 0; },
                   [&](const Vec3& in, const Vec3& out) {
                       Vec3 point = in + (coordinate - in[axis]) / (out[axis] - in[axis]) * (out - in);
                       point[axis] = coordinate;
                       return point;
                   });
}

Patch Patch::within(const Box& box, int dimensions) const {
    Patch part = *this;
    for (int axis = 0; axis < dimensions; ++axis)
        part = part.beyond(axis, box.min[axis], 1).beyond(axis, box.max[axis], -1);
    return part;
}

}  // namespace spume::geometry
