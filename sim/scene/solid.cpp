#include "sim/scene/solid.hpp"

#include <algorithm>
#include <cmath>

namespace spume {
namespace {

// Past its end, which only the viewer reaches, a table keeps its last value.
double value_in(const TimeTable& table, double time) {
    const auto after = std::upper_bound(table.times.begin() + 1, table.times.end() - 1, time);
    const auto row = static_cast<std::size_t>(after - table.times.begin());
    const double share = std::min((time - after[-1]) / (*after - after[-1]), 1.0);
    return table.scale * std::lerp(table.values[row - 1], table.values[row], share);
}

}  // namespace

std::function<double(double)> function_of(const Signal& signal) {
    if (signal.table) return [table = signal.table](double time) { return value_in(*table, time); };
    const auto field = std::make_shared<VectorField>(VectorFormula{signal.formula, "0", "0"}, "t");
    return [field](double time) { return (*field)(Vec3(time)).x; };
}

std::function<Vec3(double)> function_of(const std::array<Signal, 3>& signals) {
    return [x = function_of(signals[0]), y = function_of(signals[1]),
            z = function_of(signals[2])](double time) { return Vec3(x(time), y(time), z(time)); };
}

}  // namespace spume
