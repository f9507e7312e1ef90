#pragma once

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/units.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The `temperature` of a fluid, an inlet or a solid, which may have none.
class Temperatures {
  public:
    Temperatures(const std::optional<std::string>& formula, std::string where, const Layout& layout)
        : where_(std::move(where)), layout_(layout) {
        if (formula) field_.emplace(VectorFormula{*formula, "0", "0"});
    }

    std::optional<double> at(const Vec3& position) {
        if (!field_) return std::nullopt;
        const double kelvin = (*field_)(layout_.origin + position).x;
        if (kelvin > 0 && kelvin <= scene_limits::temperature) return kelvin;
        throw Error(
            ExitCode::bad_input,
            fmt::format("{}.temperature: it is {:g} at {} m; give it in kelvin, above 0 and at most {:g}",
                        where_, kelvin, format_point(layout_.origin + position, layout_.dimensions),
                        scene_limits::temperature));
    }

  private:
    std::string where_;
    const Layout& layout_;
    std::optional<VectorField> field_;
};

}  // namespace spume::geometry
