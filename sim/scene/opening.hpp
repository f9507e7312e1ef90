// Where fluid enters the scene, leaves it, or is measured as it passes.
#pragma once

#include <optional>
#include <string>

#include "sim/core/vectors.hpp"
#include "sim/scene/solid.hpp"
#include "sim/shapes/aperture.h"

namespace spume {

// A flat rectangle or a disc; in 2D, a line.
struct Gate {
    Vec3 center{0};
    Vec3 direction{0};   // of the flow, as given
    glm::dvec2 size{0};  // m: the width and the height, which is 0 in 2D
    bool is_round = false;

    // Unit vectors along the width, which is horizontal, along the height, and along the flow.
    glm::dmat3 axes() const;
    // In 2D, its length.
    double area() const;
    Box bounds() const;
};

// With its centre relative to `origin`.
Aperture aperture_of(const Gate& gate, const Vec3& origin);

struct Opening {
    std::string where;
    Gate gate;
    std::optional<std::string> attached_to;  // a solid's name
    std::optional<std::size_t> carrier;      // that solid, if it moves
    bool varies = false;                     // with time
};

struct Inlet : Opening {
    std::size_t material = 0;
    // It has one of these three. The formulas are in x, y, z and t.
    std::optional<VectorFormula> velocity;
    std::optional<std::string> speed;
    std::optional<Signal> discharge;  // m3/s; below 0, it is a pump
    std::optional<std::string> temperature;
    double top_speed = 0;  // m/s, as far as samples show it
    double volume = 0;     // m3 that it pours in the run, likewise
    Unsteadiness unsteadiness{};
    std::vector<Interval> jumps{};  // the spans of time within which its flow jumps
    bool draws = false;             // at some time
};

struct Outlet : Opening {
    Signal pressure;              // Pa
    std::optional<Signal> level;  // of still fluid behind it, whose weight adds to the pressure
    // Through the run, as far as samples show it.
    Interval pressures{};
    Interval levels{};
};

}  // namespace spume
