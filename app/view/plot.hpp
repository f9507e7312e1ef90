#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <span>
#include <string>

#include "sim/analysis/sample.hpp"

namespace spume::view {

struct Curve {
    std::string name;
    std::function<std::optional<double>(const Sample&)> value;  // none leaves a gap
};

// Curves over time, of one unit.
struct Plot {
    std::string title;
    std::vector<Curve> curves;
};

struct TimeAxis {
    double now = 0;
    double end = 0;
};

// Under the pointer it shows the values. Says whether it was clicked.
bool draw_plot(const Plot& plot, std::span<const Sample> history, const TimeAxis& time, glm::vec2 size);

}  // namespace spume::view
