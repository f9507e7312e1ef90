#include "sim/scene/inflow.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "sim/core/error.hpp"

namespace spume {

Inflow::Inflow(const Inlet& inlet, double open_area)
    : where_(inlet.where), direction_(inlet.gate.axes()[2]), may_draw_(inlet.discharge.has_value()) {
    if (inlet.discharge) {
        velocity_ = [discharge = function_of(*inlet.discharge), way = direction_ / open_area](
                        const Vec3&, double time) { return discharge(time) * way; };
        return;
    }
    const auto field = std::make_shared<VectorField>(
        inlet.velocity.value_or(VectorFormula{inlet.speed.value_or("0"), "0", "0"}), "xyzt");
    velocity_ = [field, axes = inlet.speed ? glm::dmat3(direction_, Vec3(0), Vec3(0)) : glm::dmat3(1)](
                    const Vec3& point, double time) { return axes * (*field)(point, time); };
}

Vec3 Inflow::at(const Vec3& point, double time) {
    const Vec3 velocity = velocity_(point, time);
    if (!std::isfinite(glm::length(velocity))) {
        throw Error(
            ExitCode::bad_input,
            fmt::format(
                "{}: the inflow is not a finite number at t = {:.6g} s; change its formula so that it "
                "has a value all over the inlet",
                where_, time));
    }
    return may_draw_ ? velocity : velocity - std::min(glm::dot(velocity, direction_), 0.0) * direction_;
}

}  // namespace spume
