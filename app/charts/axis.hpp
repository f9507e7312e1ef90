#pragma once

#include <vector>

#include "app/charts/svg.hpp"
#include "sim/scene/view.hpp"

namespace spume::charts {

inline constexpr double margin = 20;
inline constexpr double top = 70;  // of a plot, under the title
inline constexpr double below_plot = 60;
inline constexpr std::string_view ink = "#222";
inline constexpr std::string_view small_print = "font-size='11' fill='#666'";

struct Axis {
    Interval range;
    std::vector<double> ticks;
    bool logarithmic = false;
    double start = 0;  // pixels, at the low end
    double end = 0;

    double place(double value) const;
};

Axis linear_axis(Interval range, double start, double end);
// It reaches out to round numbers.
Axis logarithmic_axis(Interval range, double start, double end);

// `detail` goes under it, after Spume's version.
void draw_title(Svg& svg, const std::string& title, const std::string& detail = "");
void draw_x_axis(Svg& svg, const Axis& axis, double bottom, const std::string& quantity);
void draw_y_axis(Svg& svg, const Axis& axis, const Axis& across, const std::string& quantity);

}  // namespace spume::charts
