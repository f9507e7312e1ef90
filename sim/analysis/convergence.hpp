// How a figure depends on the spacing: Richardson's extrapolation, with Roache's band of error (Celik et al.
// 2008).
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace spume {

struct Convergence {
    enum Verdict { converges, settled, oscillates, unconverged } verdict = unconverged;
    std::optional<double> order{};
    std::optional<double> extrapolated{};
    std::optional<double> band{};  // on either side of the finest run's value
};

inline constexpr std::array<std::string_view, 4> verdict_names{"converges", "settled", "oscillates",
                                                               "not converged"};

// From the finest spacing to the coarsest. `scale` is what a small change is small against.
Convergence convergence_of(const std::array<double, 3>& spacings, const std::array<double, 3>& values,
                           double scale);

}  // namespace spume
