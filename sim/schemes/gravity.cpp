#include "sim/schemes/gravity.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {

void set_gravity(Constants& constants, const Vec3& gravity, const Scene& scene) {
    const Vec3 slope = scene.held(gravity) / (constants.sound_speed * constants.sound_speed);
    constants.gravity = {gravity, 0};
    constants.hydrostatic_slope = {slope, 0};
    constants.surface_compression = glm::length(slope) * scene.support_radius();
}

Gravity::Gravity(const Scene& scene) : scene_(scene) {
    if (!scene.varying_gravity) return;
    at_ = function_of(scene.varying_gravity->signals);
    tolerance_ = 0.02 * glm::length(geometry::size_of(bounds(scene.gravities())));
}

double Gravity::steady_part(double start, double seconds, double step) const {
    const auto changes = [&] {
        const Vec3 first = at_(start + step / 2);
        for (int taken = 1; taken < seconds / step; ++taken) {
            if (glm::distance(at_(start + std::min((taken + 0.5) * step, seconds)), first) > tolerance_)
                return true;
        }
        return false;
    };
    while (at_ && seconds >= 2 * step && changes()) seconds /= 2;
    return seconds;
}

void Gravity::begin_leg(DeviceState& state, double start, double seconds) const {
    if (!at_) return;
    // Gauss's points.
    const double share = 1 / std::sqrt(12.0);
    const Vec3 mean = (at_(start + (0.5 - share) * seconds) + at_(start + (0.5 + share) * seconds)) / 2.0;
    if (!std::isfinite(glm::length(mean)))
        throw Error(ExitCode::bad_input,
                    fmt::format("gravity has no value at t = {:.6g} s; check its formulas", start));
    if (mean != Vec3(state.constants().gravity))
        state.rebind([&](Arguments& arguments) { set_gravity(arguments.constants, mean, scene_); });
}

}  // namespace spume
