#include "sim/scene/opening.hpp"

#include <glm/geometric.hpp>
#include <numbers>

namespace spume {

glm::dmat3 Gate::axes() const {
    const Vec3 along = glm::normalize(direction);
    const Vec3 level = glm::cross(Vec3(0, 0, 1), along);
    const Vec3 across = glm::length(level) > 1e-9 ? glm::normalize(level) : Vec3(1, 0, 0);
    return {across, glm::cross(along, across), along};
}

double Gate::area() const {
    if (size.y == 0) return size.x;
    return size.x * size.y * (is_round ? std::numbers::pi / 4 : 1);
}

Box Gate::bounds() const {
    const Vec3 across = axes()[0] * size.x / 2.0;
    const Vec3 upward = axes()[1] * size.y / 2.0;
    const Vec3 half =
        is_round ? glm::sqrt(across * across + upward * upward) : glm::abs(across) + glm::abs(upward);
    return {center - half, center + half};
}

Aperture aperture_of(const Gate& gate, const Vec3& origin) {
    const glm::dmat3 axes = gate.axes();
    return {.centre = {gate.center - origin, 0},
            .direction = {axes[2], 0},
            .across = {2 / gate.size.x * axes[0], 0},
            .upward = {gate.size.y > 0 ? 2 / gate.size.y * axes[1] : Vec3(0), 0},
            .is_round = gate.is_round ? 1.0 : 0.0};
}

}  // namespace spume
