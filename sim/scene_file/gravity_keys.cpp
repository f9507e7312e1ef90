// Gravity: numbers, or signals.
#include <charconv>

#include "sim/scene_file/sampling.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

constexpr double strongest = 1e6;  // m/s²

// A plain number keeps its last digit, which the parser of formulas may round.
double first_value(const Signal& signal) {
    const std::string& text = signal.formula;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_plain = !signal.table && error == std::errc{} && end == text.data() + text.size();
    return is_plain ? number : function_of(signal)(0);
}

void check_strength(const Entry& entry, const Vec3& gravity, double time) {
    if (!std::isfinite(glm::length(gravity)))
        entry.fail_as_a_whole(fmt::format("it has no value at t = {:.4g} s; check the formulas", time));
    if (const double largest = largest_of(glm::abs(gravity)); largest > strongest)
        entry.fail_as_a_whole(
            fmt::format("{:g} is out of range; keep each part within {:g}", largest, strongest));
}

VaryingGravity surveyed(const Entry& entry, const std::array<Signal, 3>& signals, const Scene& scene) {
    const auto at = function_of(signals);
    const TimeSamples samples =
        sample_times(signals, scene.time.end, 0, [&](double time) { return glm::dvec4(at(time), 0); });
    std::vector<Vec3> values;
    for (const double time : samples.times) check_strength(entry, values.emplace_back(at(time)), time);
    VaryingGravity gravity{.signals = signals, .shortest_swing = samples.unsteadiness.shortest_swing};
    gravity.extremes.push_back(
        std::ranges::max(values, {}, [](const Vec3& value) { return glm::length(value); }));
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const auto [least, most] =
            std::ranges::minmax(values, {}, [&](const Vec3& value) { return value[axis]; });
        gravity.extremes.insert(gravity.extremes.end(), {least, most});
    }
    return gravity;
}

}  // namespace

Type gravity_keys(Context& context) {
    Scene& scene = context.scene;
    const auto signals =
        std::make_shared<std::array<Signal, 3>>(scene.varying_gravity.value_or(VaryingGravity{}).signals);
    Type type = tuple(*signals, scene.dimensions, signal_keys, std::ref(context));
    type.storage = signals;
    type.complete = [&scene, signals](const Entry& entry) {
        for (int axis = 0; axis < 3; ++axis) scene.gravity[axis] = first_value(signals->at(axis));
        check_strength(entry, scene.gravity, 0);
        const auto varies = [](const Signal& signal) {
            return signal.table || depends_on(signal.formula, "t");
        };
        if (std::ranges::any_of(*signals, varies)) scene.varying_gravity = surveyed(entry, *signals, scene);
    };
    if (!scene.varying_gravity)
        type.write = [&scene] { return write_value(point(scene.gravity, scene.dimensions)); };
    return type;
}

}  // namespace spume::scene_file
