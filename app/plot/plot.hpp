// A plot as data. draw() in canvas.hpp lays it out, for an SVG file or for the viewer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/picture.hpp"
#include "sim/core/vectors.hpp"

namespace spume::plot {

using render::Colour;

struct Axis {
    std::string quantity{};
    std::string unit{};
    std::optional<Interval> range{};  // none fits the data
    bool is_logarithmic = false;
    bool includes_zero = false;  // in a fitted range
};

// x must not decrease. A y that is not finite leaves a gap.
struct Line {
    std::string name;  // in the legend, unless it is empty
    std::vector<double> x;
    std::vector<double> y;
    Colour colour;
    bool has_markers = false;
    std::string detail{};  // in small print after the name
};

struct Caption {
    std::string text;
    std::string detail;  // in small print under it
};

// Horizontal, from x = 0.
struct Bar {
    double value;
    Interval error_bar;
    Colour colour;
    Caption name;    // to its left
    Caption result;  // to its right
};

struct HeatMap {
    Interval x;
    Interval y;
    std::size_t columns;
    std::vector<float> levels;         // from 0 to 1, in rows from the top
    std::optional<Axis> colour_bar{};  // its range is what the levels 0 and 1 stand for
};

struct Plot {
    std::string title;
    std::string subtitle{};
    Axis x{};
    Axis y{};
    std::vector<Line> lines{};
    std::vector<Bar> bars{};
    std::optional<HeatMap> heat_map{};
    std::optional<double> shaded_from{};  // x
    std::vector<double> cursors{};        // vertical rules, at these x
    std::string placeholder{};            // if any, it is shown instead of the axes and the data
};

}  // namespace spume::plot
